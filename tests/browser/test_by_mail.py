"""Players who are seldom online together, and teams."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.screens import ANSWERS, PHONE, press, settle, tab
from tests.remote import RemoteGame


def over(page):
    page.get_by_role("link", name="Hand over").click()
    return page.locator('[data-pane="over"]')


def aim(page, hex):
    tab(page, "Combat")
    page.locator("#attack-form").get_by_label("Hex", exact=True).fill(hex)
    page.locator("#attack-form").get_by_role("radio", name="3-1", exact=True).check()


def roll(page, hex, die):
    aim(page, hex)
    page.locator(f'#attack-form .face[value="{die}"]').click()
    settle(page)


def leave_orders(page, turn):
    expect(over(page)).to_contain_text(f"Standing orders for turn {turn}")
    for name in ("Do not wait for my reaction", "Answer automatically"):
        press(page, name)
        expect(page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")


def fight(page, side, hex):
    """An attack with air support, during which the game never waits for the other side."""
    aim(page, hex)
    for step in ("Declare", "Air support", f"Commit face down: {side}", "No fire"):
        if step.startswith("Commit"):
            page.locator(".hangars .piece").click()
        press(page, step, exact=True)
        expect(page.locator(".waited-for")).to_contain_text("Your move")
    press(page, f"Next: {side} combat")
    press(page, f"Roll: {side} attack on {hex}")


def test_a_turn_in_two_hand_overs_with_never_two_pages_open(screens, server):
    with RemoteGame(server) as game:
        game.axis.answer_values(**ANSWERS["typhoon"])
        game.axis.do("add-air", side="axis", units="Ju 87")
        game.soviet.do("add-air", side="soviet", units="Il-2")
        game.soviet.do("answer-automatically")
        game.soviet.do("waive-reaction")
        game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")

    axis = screens.seat(game.links["axis"])
    press(axis, "Start the turn")
    fight(axis, "Axis", "P2814")
    leave_orders(axis, 1)
    axis.get_by_placeholder("A message, if you like").fill("Your turn")
    press(axis, "Hand over to Soviet")
    summary = axis.get_by_role("textbox", name="Summary").input_value()
    assert "P2814 3-1" in summary and "No Retreat" in summary
    axis.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    press(axis, "Copy", exact=True)
    assert axis.evaluate("window.copied") == summary
    mail = parse_qs(urlsplit(axis.get_by_role("link", name="E-mail").get_attribute("href")).query)
    assert mail["body"][0].splitlines() == summary.splitlines()
    axis.goto("about:blank")

    soviet = screens.seat(game.links["soviet"], viewport=PHONE)
    missed = soviet.get_by_role("region", name="Since you left")
    soviet.reload()
    settle(soviet)
    for news in ("Waiting for you", "Your turn", "P2814 3-1"):
        expect(missed).to_contain_text(news)
    with soviet.expect_response("**/caught-up/"):
        soviet.locator("#missed").get_by_role("button", name="Got it").click()
    soviet.reload()
    settle(soviet)
    expect(missed).to_have_count(0)
    fight(soviet, "Soviet", "N4040")
    leave_orders(soviet, 2)
    soviet.get_by_label("Hexes to seal").fill("p2815")
    press(soviet, "Additional Retreat")
    expect(soviet.locator("#seals")).to_contain_text("P2815 · Additional Retreat")
    end_turn(soviet)
    press(soviet, "Hand over to Axis")
    soviet.goto("about:blank")

    axis.goto(screens.url + game.links["axis"])
    expect(axis.get_by_role("region", name="Since you left")).to_contain_text("N4040 3-1")
    expect(axis.locator("#p-status")).to_contain_text("Turn 2")
    expect(axis.locator(".waited-for")).to_contain_text("Your move")
    expect(axis.locator("#entries > li", has_text="Hands over to")).to_have_count(2)


def end_turn(page):
    for step in ("Next: Soviet movement", "Next: Soviet surrender"):
        press(page, step)
    page.locator("#finish-turn").click()
    page.get_by_role("dialog").get_by_role("button", name="End the turn").click()
    settle(page)
    over(page)


def name(page, player):
    over(page).get_by_label("Your name").fill(player)
    press(page, "Use this name")


def test_a_turn_of_two_against_two(screens, server):
    with RemoteGame(server) as game:
        clara, dmitri = game.soviet, game.join("soviet")
        for player, called in ((clara, "Clara"), (dmitri, "Dmitri")):
            player.do("name-me", player=called)
        clara.answer_values(**ANSWERS["typhoon"])
        clara.do("answer-automatically")
        clara.do("write", text="Hold Tula", to="team")

        anna = screens.seat(game.links["axis"])
        name(anna, "Anna")
        press(anna, "Invite a team-mate")
        ben = screens.open(urlsplit(anna.locator("[id^=invitation-] [data-copy]").input_value()).path)
        ben.get_by_label("Your name").fill("Ben")
        ben.get_by_role("button", name="Join the team").click()
        settle(ben)
        expect(anna.locator("#entries")).to_contain_text("A team-mate joined Axis by invitation.")
        expect(anna.locator("#entries .kind-alert", has_text="Axis")).to_have_count(0)

        anna.locator(".rail .chat .chip").click()
        anna.locator(".rail .chat").get_by_label("Message").fill("You take the north")
        anna.keyboard.press("Enter")
        expect(ben.locator("#entries")).to_contain_text("You take the north")
        expect(ben.locator("#entries")).not_to_contain_text("Hold Tula")
        assert "You take the north" not in dmitri.get().text

        press(anna, "Start the turn")
        roll(anna, "P2814", 5)
        roll(ben, "N4040", 4)
        for page, own, other in ((anna, "Anna", "Ben"), (ben, "Ben", "Anna")):
            first, second = (page.locator(".result", has_text=f"Rolled by {each}") for each in (own, other))
            assert first.bounding_box()["y"] < second.bounding_box()["y"]
        for page in (anna, ben):
            page.locator(".result.own .apply").click()
            over(page)
            press(page, "I am done")
        expect(anna.locator(".waited-for")).to_contain_text("Anna, Ben")
        press(ben, "Hand over to Soviet")

        dmitri.do("set-phase", turn=1, phase="soviet_movement")
        for player in (clara, dmitri):
            player.do("i-am-done")
        expect(anna.locator(".waited-for")).to_contain_text("Clara, Dmitri")
        clara.do("end-turn", turn=1)
        clara.do("hand-over")
        expect(ben.locator(".waited-for")).to_contain_text("Your move")
