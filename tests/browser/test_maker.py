"""From a pasted table to a roll on a second device, the grid's editor, and a table added in mid-game."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, links, press, settle, tab
from tests.browser.test_access import faults
from tests.rulesets.maker.charts import FIRE, PLAIN

MAX_TAPS = 12
# What a browser does when the clipboard holds these forms of a text.
PASTE = """(box, forms) => {
  const clipboardData = new DataTransfer();
  for (const [type, text] of Object.entries(forms)) clipboardData.setData(type, text);
  box.focus();
  if (!box.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }))) return;
  box.value = forms["text/plain"];
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
}"""


def paste(box, text, html=None):
    box.evaluate(PASTE, {"text/plain": text} | ({"text/html": html} if html else {}))


def paste_box(page):
    page.locator("#maker[data-driven]").wait_for()
    return page.get_by_role("textbox", name="Paste a table")


def cell(page, row, column):
    return page.get_by_label(f"row {row}, column {column}", exact=True)


def open_add_a_table(page):
    tab(page, "More")
    page.get_by_role("link", name="Rulebook").first.tap()
    page.get_by_role("link", name="Add a table").tap()


def test_each_marker_of_a_cup_has_a_line_of_its_own(screens):
    page = screens.open("/make/example/")
    page.get_by_role("heading", name="Boxes and cups").click()
    counts = [each.bounding_box() for each in page.locator("#draft [name^='cups.'][name$='count']:visible").all()]
    assert len(counts) == len({each["y"] for each in counts}) == 4
    assert len({each["x"] for each in counts}) == 1


def test_a_pasted_table_is_rolled_and_seen_on_a_second_device(screens):
    page, taps = screens.open(has_touch=True), []

    def tap(control):
        taps.append(control)
        control.tap()

    tap(page.get_by_role("link", name="Make a game"))
    page.get_by_label("Name of the game").fill("The Mill Bridge")
    tap(box := paste_box(page))
    # The system's own Paste.
    taps.append(box)
    paste(box, PLAIN)
    expect(page.locator("#maker-preview .face")).to_have_count(6)
    page.reload()
    expect(page.get_by_label("Name of the game")).to_have_value("The Mill Bridge")
    expect(cell(page, 3, 4)).to_have_value("DE")
    assert not faults(page)
    tap(page.get_by_role("button", name="Start the game"))
    other = screens.seat(links(page)["Red"], viewport=PHONE)
    # Scanning its code.
    taps.append(other)
    tap(page.locator(".seats").get_by_role("link", name="Table", exact=True))
    settle(page)
    tap(page.get_by_role("radio", name="3-1"))
    tap(page.get_by_role("button", name="Real die 5: DE"))
    expect(other.locator("#p-rolls .headline")).to_have_text("DE")
    assert len(taps) <= MAX_TAPS

    open_add_a_table(page)
    paste(paste_box(page), FIRE)
    page.get_by_role("button", name="The dice are down the side").tap()
    expect(page.locator("#finish")).to_contain_text("Ready to play")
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
    open_add_a_table(page)
    page.locator("#maker[data-driven]").wait_for()
    expect(page.locator("#finish")).to_contain_text("It needs a table.")


def test_a_web_page_s_table_keeps_its_cells_and_the_grid_takes_edits_and_undoes_them(screens):
    page = screens.open("/make/")
    rows = [["Die", "1-1", "2-1"], ["1-3", "A back 1", "No effect"], ["4-6", "No effect", "D back 2"]]
    html = "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows) + "</table>"
    paste(paste_box(page), "\n".join(map(" ".join, rows)), html)
    expect(cell(page, 2, 2)).to_have_value("D back 2")

    paste(cell(page, 1, 1), "AE\tAR\nEX\tDE")
    expect(cell(page, 2, 2)).to_have_value("DE")
    page.get_by_text("Edit the grid").click()
    cell(page, 1, 1).click()
    page.get_by_role("button", name="Column: Delete").click()
    expect(cell(page, 1, 1)).to_have_value("AR")
    for before in ("AE", "A back 1"):
        page.locator("#maker:not([aria-busy])").wait_for()
        page.get_by_role("button", name="Undo").click()
        expect(cell(page, 1, 1)).to_have_value(before)
