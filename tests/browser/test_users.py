"""An evening of each kind of user: around one tablet, far apart, and running a club's tables."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screens, counter, declare, links, press, settle, strength, tab

MORE = "Increase Soviet step losses"


@pytest.fixture
def home_network(browser, server):
    with Screens(browser, f"http://table.test:{server.port}") as opened:
        yield opened


def test_two_players_keep_a_secret_on_one_tablet_over_plain_http(home_network):
    tablet = home_network.seat(home_network.start()["Table"], has_touch=True)
    tab(tablet, "Victory")
    press(tablet, "Draw the plan")
    expect(tablet.get_by_text("Your secret plan")).to_have_count(0)
    tablet.get_by_role("button", name="Secrets of Axis").tap()
    tablet.get_by_role("button", name="Show them").tap()
    expect(tablet.get_by_text("only Axis should look")).to_be_visible()
    expect(tablet.get_by_text("Your secret plan")).to_be_visible()

    settle(tablet)
    tablet.get_by_role("button", name="Hide and hand back").tap()
    expect(tablet.get_by_text("stays secret until")).to_be_visible()
    expect(tablet.locator("#entries")).to_contain_text("Looked at the secrets of Axis")
    expect(tablet.get_by_role("region", name="Since you left")).to_have_count(0)
    tablet.go_back()
    expect(tablet.get_by_text("stays secret until")).to_be_visible()
    assert "Your secret plan" not in tablet.content()

    tab(tablet, "More")
    expect(tablet.get_by_text("will not keep the screen awake")).not_to_have_attribute("hidden", "")
    tablet.get_by_role("link", name="Large type").tap()
    assert counter(tablet).bounding_box()["height"] > 60


def test_remote_players_see_each_other_talk_and_catch_up_in_two_languages(screens):
    seats = screens.start()
    axis, soviet = screens.seat(seats["Axis"]), screens.seat(seats["Soviet"], viewport=PHONE, locale="fr-FR")
    axis.get_by_label("Message").fill("<b>Bonsoir</b>")
    press(axis, "Send")
    expect(soviet.locator("#p-last")).to_contain_text("<b>Bonsoir</b>")
    here = axis.locator("#p-presence").inner_html()

    soviet.goto("about:blank")
    expect(axis.locator("#p-presence")).not_to_have_js_property("innerHTML", here)
    press(axis, "Start the turn")
    press(axis, "Next: Axis movement")
    expect(axis).to_have_title(re.compile("^● Your move"))
    press(axis, MORE)

    soviet.goto(screens.url + seats["Soviet"])
    expect(soviet.locator("#missed")).to_contain_text(re.compile(r"Pertes.*0 → 1"))
    expect(soviet).to_have_title(re.compile("Axe"))


def test_a_socket_that_dies_without_a_word_is_replaced(screens):
    seats = screens.start()
    axis, soviet, lines, dead = screens.device(), screens.seat(seats["Soviet"]), [], []

    def relay(line):
        lines.append(line)
        line.connect_to_server().on_message(lambda message: line in dead or line.send(message))

    axis.route_web_socket(re.compile("/live/"), relay)
    axis.clock.install()
    axis.goto(screens.url + seats["Axis"])
    settle(axis)
    dead += lines
    press(soviet, MORE)
    # One heartbeat, and the time allowed for its answer.
    axis.clock.run_for(15_000)
    expect(counter(axis)).to_have_text("1", timeout=60_000)
    assert len(lines) > len(dead)


def test_a_server_killed_in_mid_turn_loses_no_tap_and_no_typing(browser, own_server):
    with Screens(browser, own_server.url) as screens:
        seats = screens.start()
        axis, soviet = screens.seat(seats["Axis"]), screens.seat(seats["Soviet"])
        press(axis, "Start the turn")
        press(axis, MORE)
        tab(soviet, "Combat")
        strength(soviet, "Attack").press_sequentially("8+6")

        own_server.kill()
        axis.get_by_role("button", name=MORE).click()
        expect(axis.get_by_text("Taps waiting to be sent: 1")).to_be_visible()
        expect(soviet.get_by_text("Not connected")).to_be_visible()

        own_server.start()
        settle(axis)
        for page in (axis, soviet):
            expect(counter(page)).to_have_text("2")
            expect(counter(page, "Axis supply points")).to_have_text("8")
        expect(strength(soviet, "Attack")).to_have_value("8+6")


def test_a_tap_whose_reply_is_lost_counts_once(screens):
    page, tries = screens.seat(screens.start()["Axis"]), []

    def lose_the_first_reply(route):
        tries.append(route.fetch())
        route.abort() if len(tries) == 1 else route.fulfill(response=tries[-1])

    page.route("**/do/count/", lose_the_first_reply)
    press(page, MORE)
    page.reload()
    expect(counter(page)).to_have_text("1")
    assert len(tries) == 2


def test_a_game_master_runs_two_tables_from_the_console(screens):
    console = screens.open()
    console.on("dialog", lambda question: question.accept())
    console.get_by_role("button", name="Game master's console").click()
    console.locator("form[action$='tables/typhoon/'] [name=count]").fill("2")
    console.get_by_role("button", name="Make the tables: Typhoon!").click()
    address = re.match(r".*/console/[^/]+/", console.url)[0]
    console.goto(f"{address}sheets/")
    expect(console.locator(".seats")).to_have_count(2)
    axis = screens.seat(links(console)["Axis"])
    console.goto(address)
    card = console.locator("#games > li").filter(has_text=axis.locator("h1").text_content().split(" · ")[0])

    press(axis, "Start the turn")
    expect(card).to_contain_text("Dry")
    press(axis, "Ask to undo")
    card.get_by_role("button", name="Agree").click()
    expect(counter(axis, "Axis supply points")).to_have_text("0")

    card.get_by_role("button", name="Pause").click()
    expect(axis.locator("#p-status")).to_contain_text("Paused")
    press(axis, MORE)
    expect(axis.get_by_role("alert").filter(has_text="paused the game")).to_be_visible()

    console.get_by_role("textbox", name="To every table").fill("Lunch at one")
    console.keyboard.press("Enter")
    expect(axis.locator("#p-announcement")).to_contain_text("Lunch at one")

    card.get_by_text("More", exact=True).click()
    card.get_by_role("button", name="Replace the link: Axis").click()
    expect(axis.get_by_text("This link no longer opens a seat")).to_be_visible()
    console.wait_for_url("**/sheets/?games=*")
    screens.seat(links(console)["Axis"])


def test_a_phone_shows_unread_chat_and_the_title_calls_for_an_answer(screens):
    seats = screens.start()
    axis, soviet = screens.seat(seats["Axis"]), screens.seat(seats["Soviet"], viewport=PHONE)
    axis.get_by_label("Message", exact=True).fill("Wait!")
    press(axis, "Send")
    press(axis, MORE)
    log = soviet.locator(".tabs").get_by_role("link", name="Log 1 New message")
    expect(soviet).to_have_title(re.compile("^✉ New message"))
    log.click()
    expect(soviet).to_have_title(re.compile("^Axis to move"))

    tab(axis, "Combat")
    declare(axis, "12", "4")
    expect(soviet).to_have_title(re.compile("^● Your move"))


def test_taps_that_waited_and_are_then_refused_are_named(screens):
    seats = screens.start()
    axis, master = screens.seat(seats["Axis"]), screens.seat(seats["Game master"] + "#more/master")
    axis.context.set_offline(True)
    for name in ("Start the turn", MORE):
        axis.get_by_role("button", name=name).first.click()
    press(master, "Pause")
    axis.context.set_offline(False)
    reason = "The game master has paused the game."
    expect(axis.get_by_role("alert").locator("li")).to_have_text([f"Start the turn · {reason}", f"{MORE} · {reason}"])
