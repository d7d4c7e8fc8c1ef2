"""A page is on screen before its scripts have come, as on a slow network."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.screens import settle
from tests.files.samples import vassal_log
from tests.remote import Device
from tests.server import wait_for


@contextmanager
def scripts_held_up(page, script="dom.js"):
    """For the next page to load. A module runs only once its imports have come, and most import dom.js."""
    requests = []
    page.route(f"**/js/{script}", lambda request: requests.append(request), times=1)
    try:
        yield
    finally:
        wait_for(lambda: page.wait_for_timeout(10) or requests)[0].continue_()


def new_event(server):
    """Returns its console's path."""
    master = Device(server.url)
    with master.http:
        master.get("/")
        console = master.post("/console/", {"new": "true", "name": "Winter night"}).url
        master.post(f"{console}players/", {"players": "Ann\nBen"})
    return urlsplit(str(console)).path


def test_a_page_is_dimmed_until_it_can_take_a_result(screens, server):
    page = screens.open(f"{new_event(server)}rounds/next/")
    page.get_by_role("button", name="Start round 1").click()
    page.get_by_role("link", name="Results").click()
    page.wait_for_url("**/results/")
    with scripts_held_up(page):
        page.reload(wait_until="commit")
        expect(page.locator("body")).to_have_css("opacity", "0.5")
    page.locator(".contender").filter(has_text="Ben").click()
    expect(page.locator("#standings tr").filter(has_text="Ben").locator("b")).to_have_text("1")
    expect(page.locator("body")).to_have_css("opacity", "1")


def test_a_box_cannot_be_ticked_before_the_page_can_act_on_it(screens, server):
    page = screens.open(f"{new_event(server)}rounds/next/")
    names, swap = page.locator("#seating .chip b"), page.locator("#seating").get_by_role("checkbox")
    seated = names.all_inner_texts()
    with scripts_held_up(page):
        page.reload(wait_until="commit")
        expect(names).to_have_text(seated)
        # Playwright would otherwise wait until the box takes the tap.
        swap.first.click(force=True)
        assert not swap.first.is_checked()
    swap.first.click()
    expect(swap.first).to_have_attribute("checked", "")
    swap.last.click()
    expect(names).to_have_text(seated[::-1])


def test_a_message_that_is_entered_too_soon_stays_in_its_box_and_out_of_the_address(screens):
    page = screens.seat(screens.start()["Axis"])
    addresses, message = [], page.locator("form.chat [name=text]")
    page.on("request", lambda request: addresses.append(request.url))
    with scripts_held_up(page):
        page.reload(wait_until="commit")
        message.fill("Tula")
        message.press("Enter")
    settle(page)
    assert not [address for address in addresses if "Tula" in address]
    expect(message).to_have_value("Tula")
    message.press("Enter")
    expect(page.locator("#entries")).to_contain_text("Tula")


def test_secrets_can_be_hidden_before_the_scripts_have_come(screens):
    page = screens.seat(screens.start()["Table"] + "#more")
    page.get_by_role("button", name="Secrets of Axis").click()
    page.route("**/js/dom.js", lambda request: None, times=1)
    page.get_by_role("button", name="Show them").click(no_wait_after=True)
    page.get_by_role("button", name="Hide and hand back").click()
    expect(page.locator("body")).to_have_attribute("data-role", "table")


def test_a_page_that_has_lost_a_script_stays_dimmed_and_loads_again(screens, server):
    page = screens.device()
    for address in ("**/js/console-forms.js", "**/health"):
        page.route(address, lambda request: request.abort())
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/health")):
        page.goto(f"{screens.url}{new_event(server)}players/")
    expect(page.locator("body")).to_have_css("opacity", "0.5")
    with page.expect_navigation():
        page.unroute_all()
    page.locator("textarea").fill("Cleo")
    page.get_by_role("button", name="Add the players").click()
    expect(page.locator("summary").filter(has_text="Cleo")).to_be_visible()


def test_a_first_visit_to_a_seat_gets_over_a_script_that_is_lost_once(screens):
    page = screens.device()
    page.route("**/js/after-paint.js", lambda request: request.abort(), times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/after-paint.js")):
        page.goto(screens.url + screens.start()["Table"])
    settle(page)


def warning(page):
    """The words that lie over a page which has given up on a script."""
    page.locator("html.lost-script").wait_for()
    return page.evaluate("getComputedStyle(document.documentElement, '::after').content")


def test_a_script_that_is_blocked_for_good_gets_one_reload_and_then_a_warning(screens):
    page, loads = screens.device(), []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    page.route("**/js/dom.js", lambda request: request.abort())
    page.goto(screens.url)
    assert "content blocker" in warning(page)
    assert len(loads) == 2


def test_a_lost_script_does_not_send_a_form_again(screens):
    page, posts = screens.open(), []
    page.get_by_role("link", name="Continue a game from another device").click()
    page.locator("[name=code]").fill("WRONG")
    page.wait_for_load_state()
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.route("**/js/dom.js", lambda request: request.abort())
    page.locator("[name=code]").press("Enter")
    assert "did not load" in warning(page)
    assert len(posts) == 1


def test_a_message_that_is_sent_too_soon_goes_once_it_can_take_its_file(screens):
    page = screens.seat(screens.start()["Axis"])
    chat = page.locator("form.chat")
    with scripts_held_up(page, "upload.js"):
        page.reload()
        chat.get_by_label("Message").fill("My move")
        chat.locator("[name=file]").set_input_files({"name": "1.vlog", "mimeType": "", "buffer": vassal_log()})
        chat.get_by_role("button", name="Send", exact=True).click()
        assert chat.get_by_label("Message").input_value() == "My move"
    expect(page.locator("#entries")).to_contain_text("1.vlog")
    expect(page.locator("#entries").get_by_text("My move")).to_have_count(1)
