"""The example rule set, played as Typhoon! is."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, counter, links, press, settle, tab


@pytest.fixture
def seats(screens):
    page = screens.open("/make/example/")
    page.get_by_role("button", name="Start the game").click()
    return links(page)


def test_an_attack_on_a_phone_takes_four_taps(screens, seats):
    page = screens.seat(seats["Blue"] + "#play/assault", viewport=PHONE, has_touch=True)
    form = page.locator("#roll-assault")
    # 3-1 up the bank is 2-1, where a 4 is D1*.
    for control in (
        form.get_by_role("radio", name="3-1"),
        form.get_by_label("Up the bank"),
        form.get_by_role("button", name="Real die 4: D1*"),
        page.get_by_role("button", name=re.compile("^Apply")),
    ):
        control.tap()
    settle(page)
    expect(page.locator("#p-counter-red_losses output")).to_have_text("1")


def test_one_tap_starts_the_turn_and_a_hand_and_a_secret_counter_open_their_look(screens, seats):
    page = screens.seat(seats["Table"], has_touch=True)
    press(page, "Start the turn")
    tab(page, "Cards")
    expect(page.locator("#deck-orders")).to_contain_text("Blue holds 2 · Red holds 2")
    expect(page.locator(".playing-card")).to_have_count(0)
    page.locator("#p-counter-powder button").tap()
    page.get_by_role("button", name="Show them").tap()
    expect(counter(page, "Powder")).not_to_have_text("?")
    settle(page)
    tab(page, "Cards")
    expect(page.locator(".playing-card")).to_have_count(2)
    page.get_by_role("button", name=re.compile("^Play ")).first.tap()
    expect(page.locator(".drawn")).to_contain_text("Red plays")


def test_a_look_ends_as_its_side_passes_the_move(screens, seats):
    page = screens.seat(seats["Table"])
    press(page, "Start the turn")
    tab(page, "Cards")
    page.get_by_role("button", name="Secrets of Blue").click()
    page.get_by_role("button", name="Show them").click()
    expect(page.locator(".playing-card")).to_have_count(2)
    settle(page)
    page.get_by_role("button", name="Next: Red's turn").click()
    expect(page.locator("body")).to_have_attribute("data-role", "table")
    expect(page.locator(".playing-card")).to_have_count(0)
