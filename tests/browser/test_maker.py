"""From a pasted table to a roll on a second device, and a table added in mid-game."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, links, press, settle
from tests.browser.test_access import faults
from tests.rulesets.maker.charts import FIRE, PLAIN

MAX_TAPS = 15
PASTE = """(box, text) => {
  box.value = text;
  box.dispatchEvent(new InputEvent("input", {bubbles: true, inputType: "insertFromPaste"}));
}"""


def test_each_marker_of_a_cup_has_a_line_of_its_own(screens):
    page = screens.open("/make/example/")
    page.get_by_role("heading", name="Boxes and cups").click()
    counts = [each.bounding_box() for each in page.get_by_label("How many").all() if each.is_visible()]
    assert len(counts) == len({each["y"] for each in counts}) == 4
    assert len({each["x"] for each in counts}) == 1


def test_a_pasted_table_is_rolled_and_seen_on_a_second_device(screens):
    page, taps = screens.open(has_touch=True), []

    def tap(control):
        taps.append(control)
        control.tap()

    def paste(text):
        tap(box := page.get_by_role("textbox", name="Paste a table"))
        # The system's own Paste.
        taps.append(box)
        box.evaluate(PASTE, text)

    tap(page.get_by_role("link", name="Make a game"))
    page.get_by_label("Name of the game").fill("The Mill Bridge")
    paste(PLAIN)
    expect(page.locator("#maker-preview .face")).to_have_count(6)
    page.reload()
    expect(page.get_by_label("Name of the game")).to_have_value("The Mill Bridge")
    expect(page.get_by_label("row 3, column 4")).to_have_value("DE")
    assert not faults(page)
    tap(page.get_by_role("button", name="Start the game"))
    other = screens.seat(links(page)["Red"], viewport=PHONE)
    # Scanning its code.
    taps.append(other)
    tap(page.locator(".seats").get_by_role("link", name="Table", exact=True))
    settle(page)
    for name, figure in (("Attack", "9"), ("Defense", "3")):
        tap(page.get_by_role("textbox", name=name, exact=True))
        tap(page.locator("#keypad").get_by_role("button", name=figure, exact=True))
    tap(page.get_by_role("button", name="Close the keypad"))
    tap(page.get_by_role("button", name="Real die 5: DE"))
    expect(other.locator("#p-rolls .headline")).to_have_text("DE")
    assert len(taps) <= MAX_TAPS

    page.get_by_role("link", name="Add a table").tap()
    page.locator("#maker[data-driven]").wait_for()
    paste(FIRE)
    page.get_by_role("button", name="Add it to the game").tap()
    expect(other.locator("#p-request")).to_contain_text("Musketry table")

    press(other, "Refuse")
    expect(page.locator("#p-request .banner")).to_have_count(0)
    page.get_by_role("button", name="Add it to the game").tap()
    other.get_by_role("button", name="See it").click()
    with page.expect_navigation():
        other.get_by_role("button", name="Agree").click()
    settle(page)
    expect(page.get_by_role("link", name="Musketry table").first).to_be_visible()
    page.get_by_role("link", name="Add a table").tap()
    page.locator("#maker[data-driven]").wait_for()
    expect(page.locator("#finish")).to_contain_text("It needs a table.")
