import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.screens import Screens, press, start_on_two_devices
from tests.cluster.proxy import Nginx, SecureDevice, SecureGame
from tests.files.samples import named
from tests.hosting.playing import play_a_turn, reason, tap
from tests.server import PATIENCE, Server, wait_for

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def site(addresses, tmp_path_factory):
    nginx = Nginx()
    settings = addresses | {"STAFFWORK_PUBLIC_URL": nginx.url}
    with Server(tmp_path_factory.mktemp("site"), "--workers", "2", **settings) as server, nginx.before(server):
        yield nginx, server


@pytest.fixture
def nginx(site):
    return site[0]


@pytest.fixture
def server(site):
    return site[1]


def test_pages_taps_and_sockets_work_in_a_browser(browser, nginx):
    with Screens(browser, nginx.url) as screens:
        home = screens.open(ignore_https_errors=True)
        seats = start_on_two_devices(home)
        assert nginx.url + seats["Axis"] in home.content()
        axis, soviet = (screens.seat(seats[side], ignore_https_errors=True) for side in ("Axis", "Soviet"))
        press(axis, "Increase Soviet step losses")
        expect(soviet.get_by_role("status", name="Soviet step losses", exact=True)).to_have_text(
            "1", timeout=PATIENCE * 1000
        )
        assert {cookie["secure"] for cookie in axis.context.cookies()} == {True}


def test_no_log_holds_a_link_even_when_things_go_wrong(nginx, server):
    with SecureGame(nginx) as game:
        play_a_turn(game)
        axis = game.axis
        referrer = {"Referer": nginx.url + axis.url}
        assert axis.client.request("GET", "/static/logo.svg", headers=referrer).status_code == 200
        assert axis.client.get("/", {"next": axis.url}).status_code == 200
        assert axis.get("nowhere/").status_code == 404
        assert axis.post("write", text="long " * 100_000).status_code == 422
        plain = httpx.get(f"http://localhost:{nginx.plain_port}{axis.url}", trust_env=False, headers=referrer)
        assert (plain.status_code, plain.headers["Location"]) == (301, nginx.url + axis.url)
        assert httpx.get(f"http://localhost:{nginx.port}{axis.url}", trust_env=False).status_code == 400
        server.stop()
        try:
            assert tap(axis).status_code == 502
        finally:
            server.start()
    wait_for(lambda: "POST /s/sw_... 502" in nginx.logs())
    assert "GET /s/sw_... 101" in nginx.logs()
    logs = nginx.logs() + server.log.read_text()
    assert [link for link in (game.seats_url, *game.links.values()) if link.split("/")[2] in logs] == []


def test_the_deployment_checks_pass(server):
    assert "no issues" in server.says("check", "--deploy", "--fail-level", "WARNING")


def test_only_health_is_served_without_https(nginx, server):
    assert server.get("/health").status_code == 200
    assert server.get("/charts/typhoon/").headers["Location"] == f"{nginx.url}/charts/typhoon/"
    device = SecureDevice(nginx)
    assert device.get("/health").status_code == 200
    assert device.get("/").headers["Strict-Transport-Security"] == f"max-age={180 * 24 * 3600}"
    assert server.get("/", headers={"Host": "elsewhere.test", "X-Forwarded-Proto": "https"}).status_code == 400


def test_an_upload_past_the_limit_gets_staffwork_s_words_and_not_nginx_s(nginx):
    device = SecureDevice(nginx)
    device.get("/")
    reply = device.post("/import/", {"file": named("game.json", bytes(103_000_000))})
    assert reply.status_code == 413
    assert "100000 kB" in reason(reply).replace(",", "")


def test_limits_count_each_client_and_not_the_proxy(tmp_path):
    nginx = Nginx()
    settings = {"STAFFWORK_PUBLIC_URL": nginx.url, "STAFFWORK_MAX_GAMES_A_MINUTE": "3"}
    with Server(tmp_path, **settings) as server, nginx.before(server):
        busy, other = SecureDevice(nginx, "127.0.0.2"), SecureDevice(nginx, "127.0.0.3")
        for device in (busy, other):
            device.get("/")
        # Whatever a client says of its own address counts for nothing.
        claims = ({"X-Forwarded-For": f"127.0.1.{number}"} for number in range(100))
        assert any(busy.post("/start/typhoon/", headers=claim).status_code == 429 for claim in claims)
        assert other.post("/start/typhoon/").status_code == 302
