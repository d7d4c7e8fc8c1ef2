"""Late taps, Redo, and what a device remembers."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, counter, press, settle, tab
from tests.browser.test_maker import paste, paste_box
from tests.remote import RemoteGame
from tests.rulesets.maker.charts import PLAIN


def test_next_that_is_tapped_offline_is_refused_aloud_once_the_others_have_played_on(screens, server):
    with RemoteGame(server) as game:
        game.axis.do("start-turn", turn=1)
        page = screens.seat(game.links["soviet"], viewport=PHONE)
        page.context.set_offline(True)
        page.get_by_role("button", name="Next: Axis movement").click()
        game.axis.do("set-phase", turn=1, phase="soviet_movement")
    page.context.set_offline(False)
    expect(page.get_by_text("The game has moved on.")).to_be_visible()
    expect(page.locator("#p-status")).to_contain_text("Soviet movement")


def test_redo_shows_after_an_undo_and_goes_with_the_next_change(screens):
    page = screens.seat(screens.start()["Table"])
    press(page, "Increase Soviet step losses")
    for key, losses in (("u", "0"), ("r", "1"), ("u", "0")):
        expect(page.locator("#undo:enabled, #redo")).to_have_count(1)
        page.keyboard.press(key)
        expect(counter(page)).to_have_text(losses)
        settle(page)
    expect(page.locator("#entries .kind-change.undone")).to_have_count(1)
    press(page, "Increase Axis step losses")
    expect(page.locator("#redo")).to_have_count(0)


def test_one_tablet_undoes_a_roll_with_one_confirmation(screens):
    page = screens.seat(screens.start()["Table"])
    press(page, "Start the turn")
    press(page, "Undo")
    page.get_by_role("dialog").get_by_role("button", name="Undo it").click()
    expect(counter(page, "Axis supply points")).to_have_text("0")


def test_the_padlock_is_remembered_in_a_new_tab_and_the_box_says_who_reads_it(screens):
    page = screens.seat(screens.start()["Axis"])
    expect(page.get_by_label("Message", exact=True)).to_have_attribute("placeholder", "To everyone")
    page.locator(".rail .chat .chip").click()
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_role("checkbox", name="My side only")).to_be_checked()
    expect(other.get_by_label("Message", exact=True)).to_have_attribute("placeholder", "To my side only")


def test_hexes_to_seal_and_a_rulebook_s_name_survive_a_reload(screens):
    page = screens.seat(screens.start()["Soviet"] + "#over")
    page.get_by_label("Hexes to seal").fill("P2814 N4040")
    page.reload()
    expect(page.get_by_label("Hexes to seal")).to_have_value("P2814 N4040")
    page.evaluate("location.hash = 'more/rulebook'")
    page.get_by_text("One check for the whole club").click()
    name = page.locator("[data-pane='more/rulebook']").get_by_label("Name", exact=True)
    name.fill("Club values")
    page.reload()
    expect(name).to_have_value("Club values")


def test_lines_that_are_pasted_into_a_box_stay_apart(screens):
    page = screens.seat(screens.start()["Table"])
    tab(page, "Losses")
    box = page.get_by_label("Lost units: Soviet")
    box.evaluate("""(box) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "1 Army\\n2 Army\\n3 Army");
      box.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
    }""")
    expect(box).to_have_value("1 Army, 2 Army, 3 Army")


def test_a_device_that_has_lost_its_memory_of_the_rolls_says_so(screens):
    page = screens.seat(screens.start()["Table"])
    press(page, "Start the turn")
    page.reload()
    settle(page)
    expect(page.locator("#forgotten")).to_be_hidden()
    page.goto(f"{screens.url}/health")
    page.evaluate("localStorage.clear()")
    page.go_back()
    expect(page.locator("#forgotten")).to_be_visible()


def test_the_maker_keeps_its_draft_without_the_browser_and_saving_twice_makes_one_game(screens):
    page = screens.open("/make/")
    name = page.get_by_label("Name of the game")
    page.locator("#maker[data-driven]").wait_for()
    name.fill("The Mill Bridge")
    paste(paste_box(page), PLAIN)
    expect(page.locator("#maker-preview .face")).to_have_count(6)
    page.goto(f"{screens.url}/health")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.goto(f"{screens.url}/make/")
    expect(page.get_by_label("row 3, column 4")).to_have_value("DE")

    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url("**/rules/*/")
    page.go_back()
    page.locator("#maker[data-driven]").wait_for()
    page.get_by_label("row 3, column 4").fill("EX")
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url("**/rules/*/")
    page.goto(screens.url)
    expect(page.get_by_role("button", name="Start The Mill Bridge")).to_have_count(1)
    page.get_by_role("link", name="Make a game").click()
    page.locator("#maker[data-driven]").wait_for()
    expect(name).to_have_value("")
