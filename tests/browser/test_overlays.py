"""What lies over a screen can be read, and stays beside what it is about."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TABLET, counter, settle

UPRIGHT = {"width": TABLET["height"], "height": TABLET["width"]}
IS_BESIDE = """([overlay, control]) => {
  const [a, b] = [overlay, control].map((each) => each.getBoundingClientRect());
  const gap = Math.max(a.top - b.bottom, b.top - a.bottom);
  return a.left < b.right && b.left < a.right && a.right <= innerWidth && gap >= 0 && gap < 60;
}"""


def expect_beside(overlay, control):
    expect(overlay).to_be_visible()
    overlay.page.wait_for_function(IS_BESIDE, arg=[overlay.element_handle(), control.element_handle()])


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_a_request_and_its_answers_show_whole_without_unfolding(screens, locale):
    seats = screens.start()
    axis, soviet = (screens.seat(seats[side], locale=locale) for side in ("Axis", "Soviet"))
    for control in ("#p-next-step .primary", "#undo"):
        axis.locator(control).click()
        settle(axis)
    for page, buttons in ((axis, 1), (soviet, 2)):
        expect(page.locator("#p-request button")).to_have_count(buttons)
        for viewport in (TABLET, {"width": 1100, "height": 800}, UPRIGHT, PHONE):
            page.set_viewport_size(viewport)
            for button in page.locator("#p-request button").all():
                expect(button).to_be_in_viewport(ratio=0.95)
            assert page.locator("#p-request .grow").evaluate("words => words.scrollHeight <= words.clientHeight + 2")


def test_a_refusal_follows_its_control_when_the_tablet_is_turned(screens):
    page = screens.seat(screens.start()["Table"], has_touch=True)
    less = page.get_by_role("button", name="Decrease Soviet step losses")
    less.tap()
    for viewport in (TABLET, UPRIGHT, TABLET):
        page.set_viewport_size(viewport)
        expect_beside(page.locator("#refusal"), less)


def test_the_keypad_follows_its_box_when_the_tablet_is_turned(screens):
    page = screens.seat(screens.start()["Table"] + "#combat/attack", has_touch=True)
    box = page.locator("#attack-form [name=hex]")
    box.tap()
    for viewport in (TABLET, UPRIGHT, TABLET):
        page.set_viewport_size(viewport)
        expect_beside(page.locator("#keypad"), box)


def test_why_a_tap_had_to_wait_is_forgotten_once_it_is_saved(screens):
    page = screens.seat(screens.start()["Table"])
    busy = {"status": 503, "headers": {"Staffwork-Refusal": "1"}, "body": "The disk is full."}
    page.route("**/count/", lambda route: route.fulfill(**busy))
    page.get_by_role("button", name="Increase Soviet step losses").click()
    expect(page.locator("#waiting")).to_contain_text("The disk is full.")
    page.unroute("**/count/")
    settle(page)
    expect(counter(page)).to_have_text("1")
    expect(page.locator("#waiting [data-reason]")).to_be_empty()
