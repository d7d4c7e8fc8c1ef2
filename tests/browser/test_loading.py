"""A page is on screen before its scripts have come, as on a slow network."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.screens import settle
from tests.remote import Device
from tests.server import wait_for


@contextmanager
def scripts_held_up(page):
    """For the next page to load. Every page's modules import this one."""
    requests = []
    page.route("**/js/dom.js", lambda request: requests.append(request), times=1)
    yield
    wait_for(lambda: page.wait_for_timeout(10) or requests)[0].continue_()


def tap_at_once(control):
    """Playwright's own tap would wait until the control takes it."""
    expect(control).to_be_visible()
    control.click(force=True)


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
    address, winner = page.url, page.locator(".contender").filter(has_text="Ben")
    with scripts_held_up(page):
        page.reload(wait_until="commit")
        tap_at_once(winner)
        expect(page.locator("body")).to_have_css("opacity", "0.5")
    winner.click()
    expect(page.locator("#standings tr").filter(has_text="Ben").locator("b")).to_have_text("1")
    expect(page.locator("body")).to_have_css("opacity", "1")
    assert page.url == address


def test_a_box_cannot_be_ticked_before_the_page_can_act_on_it(screens, server):
    page = screens.open(f"{new_event(server)}rounds/next/")
    names, swap = page.locator("#seating .chip b"), page.locator("#seating").get_by_role("checkbox")
    seated = names.all_inner_texts()
    with scripts_held_up(page):
        page.reload(wait_until="commit")
        tap_at_once(swap.first)
        assert not swap.first.is_checked()
    swap.first.click()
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
    page.route("**/js/look.js", lambda request: None)
    page.get_by_role("button", name="Show them").click(no_wait_after=True)
    page.get_by_role("button", name="Hide and hand back").click()
    settle(page)
    expect(page.locator("body")).to_have_attribute("data-role", "table")
