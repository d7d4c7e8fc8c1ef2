"""What the commonest jobs cost on a tablet, from the main screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import press, settle, tab

# The card's 3-1 column from row 3 down, as steps lost by the attacker and the defender.
THREE_TO_ONE = dict(enumerate([(1, 2), (1, 1), (2, 1), (0, 0), (0, 0), (1, 0), (0, 0), (0, 0), (1, 0)], 3))


class Finger:
    """Counts each tap and each typed digit. It cannot scroll, and types only where the focus is."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        expect(target).to_be_in_viewport(ratio=0.9)
        target.tap()
        self.taps += 1
        settle(self.page)

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name, exact=True))

    def type(self, digits):
        self.page.keyboard.type(digits)
        self.taps += len(digits)


def sit(screens, seat):
    return Finger(screens.seat(screens.start()[seat], has_touch=True))


def fight(finger, attack, defense, die=""):
    """Across a river into hills, which is +2."""
    page, form = finger.page, finger.page.locator("#attack-form")
    finger.tap(page.locator(".tabs").get_by_role("link", name="Combat"))
    finger.type(attack)
    finger.tap(form.get_by_role("textbox", name="Defense", exact=True))
    finger.type(defense)
    for modifier in ("Hills", "River"):
        finger.tap(form.locator("label").filter(has=page.get_by_text(modifier, exact=True)))
    if die:
        finger.tap(form.get_by_label("Real die"))
        finger.type(die)
    finger.press("Roll the attack")
    finger.press("Apply")
    expect(page.locator("#p-last")).to_contain_text("Combat applied")


def losses(page):
    return tuple(
        int(page.get_by_label(f"{side} step losses", exact=True).text_content()) for side in ("Axis", "Soviet")
    )


@pytest.mark.parametrize("seat", ["Table", "Axis", "Soviet"])
def test_a_combat_with_two_modifiers_and_its_losses_takes_at_most_10_taps(screens, seat):
    finger = sit(screens, seat)
    fight(finger, "12", "4")
    die = int(re.search(r"Server dice: (\d+)", finger.page.locator("#entries .dice").text_content())[1])
    lost = THREE_TO_ONE[min(die + 2, 11)]
    assert losses(finger.page) == (lost[::-1] if seat == "Soviet" else lost)
    assert finger.taps <= 10


def test_a_small_combat_with_a_real_die_takes_at_most_10_taps(screens):
    finger = sit(screens, "Table")
    fight(finger, "9", "3", die="1")
    assert losses(finger.page) == THREE_TO_ONE[3]
    assert finger.taps <= 10


def test_the_start_of_a_turn_takes_at_most_2_taps(screens):
    finger = sit(screens, "Table")
    press(finger.page, "Start the turn")
    press(finger.page, "End the turn")
    finger.press("Start the turn")
    briefing = finger.page.locator("#p-briefing")
    for gist in ("Weather: Dry", "→ 12", "Soviet replacements:", "Air readiness, Axis", "Air readiness, Soviet"):
        expect(briefing.get_by_text(gist)).to_be_in_viewport()
    assert finger.taps <= 2


def test_the_next_phase_opens_its_own_tool(screens):
    page = screens.seat(screens.start()["Table"])
    press(page, "Start the turn")
    for phase, opens in (("interdiction", False), ("movement", False), ("attack declaration", True)):
        press(page, f"Next: Axis {phase}")
        assert page.locator("#attack-form").is_visible() == opens, phase


def test_what_is_typed_or_ticked_beside_a_button_goes_with_it(screens):
    page = screens.seat(screens.start()["Table"])
    page.locator("#chore-replacements input").fill("9")
    press(page, "Start the turn")
    expect(page.locator("#p-briefing")).to_contain_text("strongpoints 1, infantry 6")
    tab(page, "Air")
    page.locator("#soviet-moscow").check()
    press(page, "+ MiG-3")
    expect(page.locator("#p-soviet-sheet .piece")).to_contain_text("★")


def test_the_return_key_leads_to_the_roll_without_making_it(screens):
    page = screens.seat(screens.start()["Table"])
    tab(page, "Combat")
    page.keyboard.type("12\n4\n")
    expect(page.get_by_role("button", name="Roll the attack")).to_be_focused()
    expect(page.locator("#p-results .card")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#p-results")).to_contain_text("12 against 4: 3-1")


def test_both_boxes_for_a_side_s_readiness_hold_the_same_dice_until_the_turn_ends(screens):
    page = screens.seat(screens.start()["Table"])
    page.locator("#chore-axis_air input").fill("9 9")
    expect(page.locator("#p-axis-readiness input")).to_have_value("9 9")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "End the turn")
    for box in ("#chore-axis_air input", "#p-axis-readiness input"):
        expect(page.locator(box)).to_have_value("")
