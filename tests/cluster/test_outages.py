from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Screens, settle
from tests.hosting.playing import losses, pushed_losses, reason, tap
from tests.server import PATIENCE, Server, wait_for

NO_DATABASE = "The server cannot reach its database. Try again in a moment."
MORE = "Increase Soviet step losses"
LONG = {"timeout": PATIENCE * 1000}

pytestmark = pytest.mark.cluster


@pytest.fixture
def pages(browser, workers, game):
    """The Axis on one worker and the Soviets on the other."""
    with Screens(browser, "") as screens:
        yield [
            screens.seat(worker.url + game.links[side])
            for worker, side in zip(workers, ("axis", "soviet"), strict=True)
        ]


def shows(page, number):
    counter = page.get_by_role("status", name="Soviet step losses", exact=True)
    expect(counter).to_have_attribute("data-value", str(number), **LONG)


def health(worker):
    reply = worker.get("/health")
    return reply.status_code, reply.json()


def back_to_normal(pages, workers, number):
    """Without a reload, both screens catch up and are live again."""
    for page in pages:
        shows(page, number)
        expect(page.locator(".banner.warning:visible")).to_have_count(0, **LONG)
        settle(page)
    pages[1].get_by_role("button", name=MORE).click()
    shows(pages[0], number + 1)
    assert [health(worker) for worker in workers] == [(200, {"database": True, "push": True})] * 2


def test_while_redis_is_down_taps_count_and_the_screens_poll_for_them(pages, workers, redis, game):
    with redis.down():
        pages[0].get_by_role("button", name=MORE).click()
        for page in pages:
            shows(page, 1)
        assert losses(game.soviet) == 1
        assert health(workers[0]) == (503, {"database": True, "push": False})
    back_to_normal(pages, workers, 1)


def test_the_first_tap_after_a_redis_restart_is_pushed(game, redis):
    socket = game.listen(game.soviet)
    tap(game.axis)
    assert pushed_losses(socket) == losses(game.soviet) == 1
    with redis.down():
        pass
    socket = game.listen(game.soviet)
    tap(game.axis)
    assert pushed_losses(socket) == 2


def test_while_postgresql_is_down_a_tap_waits_and_says_why(pages, workers, postgres, game):
    player = game.table
    with postgres.down():
        pages[0].get_by_role("button", name=MORE).click()
        expect(pages[0].locator("#waiting")).to_have_text(f"Taps waiting to be sent: 1 {NO_DATABASE}", **LONG)
        for reply in (player.get(), game.host.get("/"), game.host.post("/start/typhoon/")):
            assert reply.status_code == 503
            assert NO_DATABASE in reason(reply)
        assert health(workers[0]) == (503, {"database": False, "push": True})
    back_to_normal(pages, workers, 1)


def test_no_tap_is_wrongly_acknowledged_when_postgresql_crashes_under_load(game, postgres):
    players, enough = [game.axis, game.soviet] * 2, Event()
    acknowledged, refused = [], set()

    def keep_tapping(finger):
        """As a screen does, it sends a tap again until it is acknowledged."""
        for number in range(10_000):

            def answered(key=f"tap-{finger}-{number}"):
                reply = tap(players[finger], tap=key)
                if reply.status_code != 200:
                    assert (reply.status_code, reason(reply)) == (503, NO_DATABASE)
                    refused.add(finger)
                return reply.status_code == 200 and key

            acknowledged.append(wait_for(answered))
            if enough.is_set():
                break

    with ThreadPoolExecutor(len(players)) as pool:
        tapping = [pool.submit(keep_tapping, finger) for finger in range(len(players))]

        def until_tapped(condition):
            wait_for(lambda: condition() or any(each.done() for each in tapping))

        try:
            for crash in range(1, 6):
                wanted = len(acknowledged) + 10 + crash
                until_tapped(lambda wanted=wanted: len(acknowledged) >= wanted)
                refused.clear()
                with postgres.down():
                    until_tapped(lambda: len(refused) == len(players))
        finally:
            enough.set()
    for each in tapping:
        each.result()
    assert losses(game.axis) == len(acknowledged) > 50


def test_a_server_started_without_its_database_says_so_and_keeps_the_password(tmp_path, addresses, postgres):
    server = Server(tmp_path, **addresses)
    with postgres.down():
        for command in (server.serve, ["games"]):
            said = server.refuses(*command)
            assert said.startswith("Staffwork cannot use its database (")
            assert postgres.password not in said
