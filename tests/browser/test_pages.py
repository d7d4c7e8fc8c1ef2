"""Charts, the log, the seats page and the settings, under a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import press, settle, start_on_two_devices, tab

# Every row, except in the turn track, which scrolls inside its card and opens on today.
IN_SIGHT = """part => [...part.querySelectorAll("tr, li")].every(row => {
  const { x, y, height } = row.getBoundingClientRect();
  const top = document.elementsFromPoint(x + 9, y + height / 2).find(each => !each.matches(".shield"));
  return part.matches(":has(tr:nth-child(30))") || part.contains(top);
}) && part.getBoundingClientRect().top < 200 && part.scrollWidth <= part.clientWidth + 1"""


def tap(target):
    """Where it lies, with no scrolling."""
    expect(target).to_be_in_viewport(ratio=1)
    box = target.bounding_box()
    target.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("title", ["Typhoon!", "Marmitages"])
def test_any_chart_s_table_is_two_taps_away_whichever_was_open_before(screens, title):
    page = screens.seat(screens.start(title)["Table"])
    for route in page.locator("[data-index] a[href^='#']").evaluate_all("links => links.map(link => link.hash)"):
        tap(page.locator(".tabs").get_by_role("link", name="Charts"))
        tap(page.locator(f"[data-index] a[href='{route}']"))
        expect(page.locator("#chart [aria-current=page]")).to_have_attribute("href", route)
        assert page.locator("#chart :is(.scroll, .outlook)").first.evaluate(IN_SIGHT), route


def test_a_table_and_its_strip_are_the_controls(screens):
    page = screens.seat(screens.start()["Table"] + "#charts/move-cost")
    answer = page.locator("#chart .headline")
    for heading, cost in (("Hills", 2), ("Mud", 3), ("River", 5), ("River", 3)):
        page.locator("#chart th").get_by_text(heading, exact=True).click()
        expect(answer).to_have_text(f"{cost} MP")
    page.goto(page.url.replace("move-cost", "surrender"))
    page.locator("#chart").get_by_role("button", name="Real die 3").click()
    expect(page.locator("#chart .lit-cell")).to_contain_text("surrenders")
    page.locator("#chart").get_by_role("link", name="Combat").click()
    expect(page.locator("#chart caption").first).to_contain_text("Combat results")
    expect(page.locator("#chart input")).to_have_count(0)
    page.get_by_role("link", name="Work it out and roll").click()
    expect(page.locator("body")).to_have_attribute("data-tab", "combat")


def test_the_log_merges_counter_taps_and_never_hides_an_alert(screens):
    seats = screens.start(first_game=True)
    for _ in range(2):
        page = screens.seat(seats["Axis"] + "#log")
    for _ in range(3):
        press(page, "Increase Soviet step losses")
    shown = page.locator("#entries > li:visible")
    expect(shown).to_contain_text(["Soviet step losses: 0 → 3", "(device 2)", "Scenario 5"], use_inner_text=True)
    expect(shown).to_have_count(3)
    expect(shown.first.locator("time")).to_contain_text(":")
    press(page, "Soviet step losses: 0 → 3")
    expect(shown).to_have_count(5)
    page.get_by_label("Devices").check()
    expect(shown).to_have_count(6)
    # Case, accents and a Japanese keyboard's wide letters make no difference.
    page.get_by_label("Search the log").fill("SCÉ\N{FULLWIDTH LATIN SMALL LETTER N}ario")
    expect(shown).to_have_count(2)
    expect(shown.first).to_contain_text("(device 2)")
    tab(page, "Charts")
    expect(shown).to_have_count(6)


def test_the_seats_page_hands_out_the_sides_and_the_other_seats_when_asked(screens):
    page = screens.open()
    expect(page.get_by_role("button", name="Try a demo")).to_have_count(2)
    start_on_two_devices(page)
    expect(page.locator(".seats li:has(.qr:visible) h2")).to_have_text(["Axis", "Soviet"])
    expect(page.locator(".seats h2 a:visible")).to_have_count(5)
    page.get_by_label("Show every seat's code").check()
    expect(page.locator(".seats .qr:visible")).to_have_count(5)
    page.locator(".side-table").get_by_role("button", name="Copy").click()
    page.get_by_text("Rename the game").click()
    page.get_by_label("Name", exact=True).clear()
    page.keyboard.press("ControlOrMeta+v")
    assert (
        page.get_by_label("Name", exact=True)
        .input_value()
        .endswith(page.get_by_role("link", name="Table").get_attribute("href"))
    )


def test_settings_offer_to_save_only_what_has_changed(screens):
    page = screens.seat(screens.start()["Table"] + "#more/rulebook")
    page.locator("#settings details:has(#set-supply_carries_over) > summary").click()
    save = page.get_by_role("button", name="Save the settings")
    expect(save).to_be_hidden()
    for change, logged in (("check", "yes"), ("uncheck", "no")):
        getattr(page.get_by_role("checkbox", name="Unspent Axis supply points carry over"), change)()
        save.click()
        settle(page)
        expect(page.locator("#entries > li").first).to_contain_text(f"carry over”: {logged}")
        expect(save).to_be_hidden()


def test_a_mark_explains_itself_at_a_tap(screens):
    page = screens.seat(screens.start()["Table"] + "#more/rulebook")
    page.locator("#settings details:has(#set-drm_limit) > summary").click()
    page.locator("#setting-drm_limit .standing").click()
    explanation = page.get_by_role("status").filter(has_text="series · The rule in later games")
    expect(explanation).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(explanation).to_be_hidden()


def test_a_device_remembers_its_way_of_entering_an_attack(screens):
    page = screens.seat(screens.start()["Table"] + "#combat/attack")
    odds, box = page.get_by_role("radio", name="3-1", exact=True), page.locator("#attack-form [name=attack]")
    for switch, shown, folded in (("Work it out", box, odds), ("Tap the odds instead", odds, box)):
        page.locator("#attack-form").get_by_text(switch).click()
        expect(shown).to_be_visible()
        page.reload()
        settle(page)
        expect(shown).to_be_visible()
        expect(folded).to_be_hidden()


def test_the_log_has_one_line_for_a_run_of_changes_to_a_list(screens):
    page = screens.seat(screens.start("Marmitages")["Table"])
    press(page, "Go on to the armies")
    for item in ("infantry", "infantry", "cavalry"):
        page.locator(f"#blue-{item} [data-delta='1']").click()
        settle(page)
    tab(page, "Log")
    expect(page.locator("#entries > li:visible").first).to_contain_text("Points on the list (Entente): 0 → 3")
