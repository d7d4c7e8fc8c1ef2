"""A side's secrets on the shared tablet leave the screen, whatever the network does."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.screens import counter, press, settle, tab

SECRET = "Your secret plan"


@pytest.fixture
def tablet(screens):
    page = screens.device()
    page.clock.install()
    page.goto(screens.url + screens.start()["Table"])
    settle(page)
    tab(page, "Victory")
    press(page, "Draw the plan")
    return page


def look(tablet):
    tablet.get_by_role("button", name="Secrets of Axis").click()
    tablet.get_by_role("button", name="Show them").click()
    expect(tablet.get_by_text(SECRET)).to_be_visible()
    settle(tablet)
    return tablet.url.partition("#")[0]


def back_at_the_table(tablet):
    expect(tablet.locator("body")).to_have_attribute("data-role", "table")
    assert SECRET not in tablet.content()


def test_handing_back_offline_hides_at_once_and_keeps_the_last_tap(tablet):
    lent = look(tablet)
    tablet.context.set_offline(True)
    tablet.get_by_label("Increase Soviet step losses").click()
    tablet.get_by_role("button", name="Hide and hand back").click()
    expect(tablet.get_by_text(SECRET)).to_be_hidden()
    expect(tablet.get_by_text("The secrets are hidden")).to_be_visible()
    tablet.context.set_offline(False)
    back_at_the_table(tablet)
    expect(counter(tablet)).to_have_text("1")
    tablet.context.clear_cookies(name="staffwork_handed_back")
    tablet.goto(lent)
    back_at_the_table(tablet)


def test_a_look_that_the_server_never_saw_end_does_not_open_again(tablet):
    lent = look(tablet)
    tablet.context.set_offline(True)
    tablet.get_by_role("button", name="Hide and hand back").click()
    with pytest.raises(Error):
        tablet.reload()
    tablet.context.set_offline(False)
    other_tab = tablet.context.new_page()
    other_tab.goto(f"{lent}print/")
    back_at_the_table(other_tab)


@pytest.mark.parametrize("page", ["", "print/", "replay/?number=99"])
def test_every_page_of_a_look_ends_when_left_alone(tablet, page):
    tablet.goto(look(tablet) + (page or "?#victory"))
    expect(tablet.get_by_text(SECRET)).to_be_visible()
    expect(tablet.get_by_role("button", name="Hide and hand back")).to_be_visible()
    tablet.clock.fast_forward(91_000)
    back_at_the_table(tablet)


def test_asking_for_secrets_offline_says_why_not_and_stays_in_the_game(tablet):
    tablet.context.set_offline(True)
    tablet.get_by_role("button", name="Secrets of Axis").click()
    tablet.get_by_role("button", name="Show them").click()
    expect(tablet.get_by_role("alert").filter(has_text="That needs the server")).to_be_visible()
    back_at_the_table(tablet)


def test_back_and_forward_do_not_return_to_a_look_that_was_left(tablet):
    look(tablet)
    tab(tablet, "More")
    tablet.get_by_role("link", name="Home page").click()
    expect(tablet.locator(".hero")).to_be_visible()
    tablet.go_back()
    back_at_the_table(tablet)

    settle(tablet)
    tab(tablet, "Victory")
    look(tablet)
    tablet.go_back()
    back_at_the_table(tablet)
    tablet.go_forward()
    back_at_the_table(tablet)
