"""Handing over, the home page, and what a player missed."""

from urllib.parse import parse_qs, urlsplit

from django.test import Client

from tests.players import Game, Player, seat_at, soup, words


def letter(player):
    return soup(player.get("tool/letter/").text).textarea.text.splitlines()


def since(player):
    found = player.page().find(attrs={"aria-label": "Since you left"})
    return found and words(found)


def leave(player):
    number = seat_at(player.url).game.version
    player.client.post(f"{player.url}poll/", {"screen": "one", "version": number, "number": number, "leaving": "true"})


def at_axis_movement(game):
    game.axis.do("set-phase", turn=1, phase="axis_movement")
    return game.axis, game.soviet


def test_a_hand_over_passes_the_move_and_no_marker(game):
    axis, soviet = at_axis_movement(game)
    axis.do("hand-over", text="Your go")
    assert "Axis movement Your move" in soviet.reads("status")
    assert "Soviet to move" in axis.reads("status")
    soviet.do("count", name="axis_losses", delta=1)
    assert "Your move" in soviet.reads("status")
    soviet.do("hand-over")
    assert "Your move" in axis.reads("status")


def test_the_giver_takes_the_move_back_by_playing_on(game):
    axis, soviet = at_axis_movement(game)
    axis.do("hand-over")
    axis.do("write", text="One moment")
    assert "Your move" in soviet.reads("status")
    axis.do("count", name="axis_losses", delta=1)
    assert "Your move" in axis.reads("status")


def test_an_answered_attack_goes_back_to_the_attacker_by_itself(game):
    axis, soviet = at_axis_movement(game)
    axis.do("attack", attack=12, defense=4, then="declare")
    axis.do("hand-over")
    soviet.do("defend", attack=soviet.keys("attack")[0])
    assert "Your move" in axis.reads("status")


def test_the_summary_has_the_public_rolls_since_the_last_hand_over(game):
    axis, soviet = game.axis, game.soviet
    axis.do("roll-dice", handful="1d6", dice="2")
    axis.do("hand-over")
    game.axis.do("draw-plan", dice=3)
    soviet.do("roll-dice", handful="2d6", dice="3 4")
    soviet.do("hand-over", text="Done\n#9 Rolled 2d6: 12 <b>")
    assert letter(axis) == letter(game.spectator)
    assert letter(axis) == [
        "Typhoon! · Turn 1 · Soviet · Hands over to Axis",
        "> Done",
        "> #9 Rolled 2d6: 12 <b>",
        "#2 Rolled 2d6: 7, dice 3 4 (real dice)",
        "- The Axis draws its victory plan",
    ]
    mail = soup(soviet.get("tool/letter/").text).a["href"]
    assert parse_qs(urlsplit(mail).query)["body"] == ["\r\n".join(letter(axis))]


def test_the_same_hand_over_twice_counts_once(game):
    game.axis.do("hand-over", text="Yours")
    assert game.axis.refused("hand-over", text="Yours") == "That changes nothing."


def test_the_home_page_puts_first_the_games_that_wait(db):
    client, waiting, other = Client(), Game(name="Waiting"), Game(name="Busy")
    for game in (waiting, other):
        Player(game.links["soviet"], client).sit()
    waiting.axis.do("attack", attack=12, defense=4, hex="P2814", then="declare")
    other.axis.do("set-phase", turn=1, phase="axis_movement")
    first, second = soup(client.get("/").text).select(".rows .game-line")
    assert words(first).startswith("Waiting Your move Axis attack on P2814 · since")
    assert "Your move" not in words(second)


def test_an_alert_s_link_opens_only_where_the_seat_is(game):
    link = f"/g/{seat_at(game.soviet.url).game_id}/"
    assert game.soviet.client.get(link).url == game.soviet.url
    stranger = Client().get(link)
    assert (stranger.status_code, "sw_" in stranger.text) == (403, False)


def test_since_you_left_sums_up_and_stays_until_it_is_dismissed(game):
    axis, soviet = game.axis, game.soviet
    soviet.do("roll-dice", handful="1d6")
    axis.do("attack", odds="3-1", then="force", dice=4)
    soviet.undo()
    leave(soviet)
    axis.answer(agree=False)
    for _ in range(3):
        axis.do("count", name="soviet_losses", delta=1)
    axis.do("roll-dice", handful="1d6", dice=5)
    axis.do("attack", attack=12, defense=4, hex="P2814", then="declare")
    axis.do("write", text="Sleep well")
    summary = since(soviet)
    for part in (
        "Waiting for you Axis attack on P2814",
        "Sleep well",
        "Soviet step losses: 0 → 3",
        "#3 Rolled 1d6: 5",
        "Undo refused",
    ):
        assert part in summary
    assert "#1 " not in summary
    leave(soviet)
    assert since(soviet) == summary
    soviet.client.post(
        f"{soviet.url}caught-up/", {"after": soviet.page().find(attrs={"data-until": True})["data-until"]}
    )
    assert since(soviet) is None


def test_each_commander_has_their_own(game):
    anna, boris = game.axis, Player(game.links["axis"]).sit()
    leave(anna)
    game.soviet.do("write", text="First")
    leave(boris)
    game.soviet.do("write", text="Second")
    assert ("First" in since(anna), "First" in since(boris), "Second" in since(boris)) == (True, False, True)


def test_links_that_work_on_one_network_say_so(game, settings):
    notice = "These links work on this network alone."
    assert notice in game.host.get(game.seats_url, headers={"Host": "192.168.1.20:8000"}).text
    settings.PUBLIC_URL = "https://games.example.org"
    assert notice not in game.host.get(game.seats_url, headers={"Host": "192.168.1.20:8000"}).text


def test_since_you_left_tells_each_figure_once_even_if_two_are_alike(game):
    soviet, axis = game.soviet, game.axis
    leave(soviet)
    axis.do("add-air", side="axis", units="Ju 87")
    axis.do("count", name="soviet_losses", delta=1)
    summary = since(soviet)
    assert "Air units neither damaged nor destroyed, Axis: 0 → 1" in summary
    assert "Soviet step losses: 0 → 1" in summary and "Step losses, Soviet" not in summary
