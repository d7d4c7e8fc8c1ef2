"""Decks, cups that change, and objectives. Each figure is read off winter-road.toml."""

from tests.events.club import Console
from tests.forms.files import imported, whole
from tests.players import Game, soup, words
from tests.reading import latest, stored
from tests.rulesets.games import HEAD, WINTER_ROAD, brought, key, opened, text
from tests.scenarios.prepared import save, started

MARCH, AMBUSH, FEINT, THAW = range(4)


def hand(player):
    return sorted(words(card.b) for card in player.panel("decks").select(".playing-card[id]"))


def large(player):
    return words(player.panel("decks").select_one(".drawn"))


def draw(game, side, kind):
    getattr(game, side).do("draw-card", deck="orders", real=kind)
    return key(game, "card", kind=kind, owner=side)


def test_a_hand_is_its_side_s_alone_and_its_size_is_public(road):
    draw(road, "red", AMBUSH)
    assert (hand(road.red), hand(road.blue), hand(road.table), hand(road.gm)) == (["Ambush"], [], [], [])
    assert "Ambush Fire first." in large(road.red) and "5 left Blue holds 0 · Red holds 1" in road.blue.reads("decks")
    chances = [words(player.panel("decks").select_one(".bars")) for player in (road.red, road.blue)]
    assert chances == ["80% Forced march 20% Feint", "67% Forced march 17% Ambush 17% Feint"]
    assert hand(road.table.look("red")) == ["Ambush"]
    for action in ("play-card", "discard-card", "show-card", "return-card"):
        assert "no longer there" in road.blue.refused(action, card=key(road, "card"))


def test_a_card_is_shown_played_discarded_and_picked_up(road):
    card = draw(road, "red", AMBUSH)
    road.red.do("show-card", card=card)
    assert large(road.blue) == "Red shows Ambush Ambush Fire first." and "Ambush" in hand(road.red)
    road.red.do("play-card", card=card)
    assert "Red plays Ambush" in latest(road.blue) and hand(road.red) == []
    road.blue.do("discard-card", card=draw(road, "blue", FEINT))
    assert "4 left" in road.red.reads("decks") and "Discards · 2" in road.red.reads("decks")
    road.blue.do("move-card", card=key(road, "card", kind=AMBUSH), to="hand")
    assert hand(road.blue) == ["Ambush"] and "Blue picks up Ambush" in latest(road.red)
    road.blue.do("return-card", card=key(road, "card", kind=AMBUSH))
    road.red.do("reshuffle", deck="orders")
    assert "6 left" in road.red.reads("decks") and not stored(road)["card"]


def test_a_card_is_passed_or_taken_at_random_and_only_those_two_sides_learn_which():
    game = opened(WINTER_ROAD.replace('"Red"]', '"Red", "Green"]'))
    game.red.do("pass-card", card=draw(game, "red", AMBUSH), to="blue")
    assert (hand(game.red), hand(game.blue)) == ([], ["Ambush"])
    game.red.do("take-card", deck="orders", holder="blue")
    assert hand(game.red) == []
    game.blue.answer()
    assert (hand(game.red), hand(game.blue)) == (["Ambush"], [])
    assert "Ambush" not in text(game.green, "log/") and "Red takes a card at random from Blue" in latest(game.green)
    assert "no card to take" in game.red.refused("take-card", deck="orders", holder="blue")


def test_an_empty_pile_reshuffles_by_itself_and_the_log_says_so(road):
    road.blue.do("play-card", card=draw(road, "blue", FEINT))
    road.red.do("draw-card", deck="orders", count=5)
    assert hand(road.red) == ["Ambush", *["Forced march"] * 4]
    road.blue.do("draw-card", deck="orders")
    assert hand(road.blue) == ["Feint"] and "its discards were shuffled back in" in latest(road.red)
    assert road.blue.refused("draw-card", deck="orders") == "Orders has no card left to draw."
    assert "Orders has no card left to draw." in words(soup(road.blue.do("start-turn", turn=1)))


def test_cards_enter_by_turn_or_by_hand_and_one_leaves_once_it_is_played(road):
    assert "not in Orders" in road.blue.refused("draw-card", deck="orders", real=THAW)
    road.blue.do("end-turn", turn=1)
    assert "Added to Orders: Thaw" in words(soup(road.blue.do("end-turn", turn=2)))
    road.blue.do("discard-card", card=draw(road, "blue", THAW))
    road.blue.do("reshuffle", deck="orders")
    road.blue.do("play-card", card=draw(road, "blue", THAW))
    assert "changes nothing" in road.blue.refused("reshuffle", deck="orders")
    road.red.do("bring-in-cards", deck="orders", group="total war")
    assert "8 left" in road.blue.reads("decks") and "Removed from the game · 1" in road.blue.reads("decks")


def test_a_side_s_deck_is_dealt_to_it_alone_and_an_event_is_turned_up():
    decks = "[decks.own]\nside = 'Red'\ncards = [{ name = 'Spy', count = 9 }]\n[decks.events]\ncards = ['Flood']\n"
    game = opened(HEAD + decks + "[[turn_start]]\ndeal = { deck = 'own', count = 2 }")
    game.table.do("start-turn", turn=1)
    game.table.do("draw-card", deck="own")
    assert (hand(game.red), hand(game.blue)) == (["Spy"] * 3, [])
    assert "Only Red" in game.blue.refused("draw-card", deck="own")
    assert "whose hand" in game.table.refused("draw-card", deck="events")
    game.table.do("turn-up-card", deck="events")
    assert "Turned up from events: Flood" in large(game.spectator)


def test_a_strict_game_takes_no_real_card():
    game = Game(brought(WINTER_ROAD), strict="true")
    assert "only the server rolls" in game.blue.refused("draw-card", deck="orders", real=0)


def markers(game):
    return sorted(words(bar.span) for bar in game.spectator.panel("cups").select(".bars li"))


def test_a_cup_gains_and_loses_markers_by_turn_and_by_hand(road):
    assert markers(road) == ["I Corps", "II Corps", "Raiders"]
    road.blue.do("add-marker", cup="activation", called="guards")
    road.blue.do("add-marker", cup="activation", called="III  Corps")
    road.blue.do("draw", cup="activation", marker=1)
    road.blue.do("remove-marker", cup="activation", marker=1)
    assert markers(road) == ["Guards", "I Corps", "III Corps", "Raiders"] and not stored(road)["marker"]
    road.blue.do("end-turn", turn=1)
    assert "Removed from Activation: Raiders" in words(soup(road.blue.do("end-turn", turn=2)))
    assert markers(road) == ["Guards", "I Corps", "III Corps"] and "3 left" in road.red.reads("cups")


def test_a_cup_s_count_does_not_tell_whether_a_marker_that_has_left_is_face_down(road):
    road.red.do("draw", cup="activation", secret=True, marker=3)
    road.gm.do("set-turn", turn=3)
    assert "2–3 left" in road.blue.reads("cups")
    for _ in range(3):
        road.blue.do("draw", cup="activation")
    assert sorted(words(each) for each in road.blue.panel("cups").select("li b")) == ["Guards", "I Corps", "II Corps"]


def test_objectives_feed_a_dated_ledger_the_console_and_the_report(folder):
    (folder / "road.toml").write_text(WINTER_ROAD, "utf-8")
    console = Console()
    [game] = console.make("road", count=1)
    game.blue.do("hold", place="The ford", side="blue")
    game.blue.do("end-turn", turn=1)
    game.blue.do("hold", place="The mill", side="blue")
    game.red.do("award", side="red", points=2, note="<b>Prisoners")
    rows = [words(row) for row in game.spectator.panel("objectives").select("tbody tr")]
    assert rows == [
        "2 <b>Prisoners +2",
        "2 Blue takes The mill +3 −3",
        "1 Blue takes The ford +1",
        "Held at the start +3",
    ]
    assert "VP: Blue 4, Red 2" in words(soup(console.client.get(console.url).text))
    assert all(each in text(game.red, "report/") for each in ("Victory points", "Blue takes The mill"))
    game.red.do("strike-line", line=key(game, "ledgerline"))
    game.red.do("hold", place="The ford")
    assert "Nobody holds The ford · VP: Blue 3, Red 0" in latest(game.blue)


def test_a_scenario_keeps_conditions_places_markers_and_groups_and_no_hand(road):
    road.gm.do("set-condition", condition="weather", value="Snow")
    road.gm.do("hold", place="The ford", side="blue")
    road.gm.do("add-marker", cup="activation", called="Partisans")
    road.gm.do("bring-in-cards", deck="orders", group="Total war")
    road.gm.do("start-turn", turn=1, dice="1")
    copy = started(save(road.red))
    assert "Snow" in copy.red.reads("status") and "Blue 1 Red 3" in copy.red.reads("objectives")
    assert "Partisans" in markers(copy) and "8 left" in copy.red.reads("decks")
    assert "Start the turn" in copy.red.reads("next-step")


def test_an_export_has_the_hands_that_its_seat_sees_and_its_game_goes_on(road):
    draw(road, "red", AMBUSH)
    road.blue.do("start-turn", turn=1, dice="5")
    assert stored(imported(whole(road))) == stored(road)
    assert "Blue holds 2 · Red holds 2" in text(road.spectator, "replay/?number=999")
    copy = imported(road.blue.get("export.json").content)
    assert (hand(copy.blue), hand(copy.red)) == (hand(road.blue), [])
    copy.gm.do("take-card", deck="orders", holder="red", side="blue")
    assert len(hand(copy.blue)) == 3
