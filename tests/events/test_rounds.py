"""An event's rounds, results and standings."""

import pytest
from django.test import Client

from tests.events.club import event_of, seat_behind
from tests.forms.files import row_counts
from tests.players import Game, soup, words
from tests.rulesets.games import HEAD, brought
from tests.scenarios.prepared import save, token

pytestmark = pytest.mark.django_db
FOUR = ["Ann", "Ben", "Cleo", "Dan"]


def proposal(console, query=""):
    """The pairing's page: its tables, and the fields that its forms send."""
    page = soup(console.get(f"rounds/next/?{query}").text)
    tables = [[name.text for name in table.select(".chip b")] for table in page.select("#seating li")]
    return tables, {field["name"]: field["value"] for field in page.select("[form=start][type=hidden]")}


def with_swap(console, fields, *names):
    query = "&".join([*(f"{k}={v}" for k, v in fields.items()), *(f"swap={console.players()[name]}" for name in names)])
    return proposal(console, query)


def test_each_round_has_the_room_s_table_numbers_and_alone_is_on_the_wall():
    console = event_of(FOUR, "typhoon")
    winners = [first for first, _ in console.tables(1)]
    console.give_results(1)
    console.do("rounds/", game="marmitages", prepared="marmitages-mill-ridge")
    assert console.titles() == [f"Mill Ridge, 1918, round 2, table {table}" for table in (1, 2)]
    assert set(console.tables(2)[0]) == set(winners)
    wall = soup(Client().get(console.wall()).text)
    assert [words(card.h2) for card in wall.select("#games > li")] == ["Table 1", "Table 2"]
    assert "Round 2" in words(wall.h1) and "British" in words(wall.find(id="games"))
    assert "opponents' points, then by the result between the two" in words(wall.find(id="ranking"))


def test_the_next_round_waits_for_every_result():
    console = event_of(FOUR, "typhoon")
    console.do("result/", round=1, table=1, winner="draw")
    assert console.refused("rounds/", game="typhoon") == "Round 1 has no result yet at table 2."


@pytest.mark.parametrize(
    ("players", "fields", "reason"),
    [
        (["Ann"], {"game": "typhoon"}, "at least 2 players"),
        (FOUR, {}, "which game"),
        (FOUR, {"game": "chess"}, "“chess”"),
        (FOUR, {"game": "marmitages", "blue": "A", "red": "a"}, "different names"),
        (FOUR, {"game": "typhoon", "line_up": "1 1 1 1"}, "Pair the round again"),
    ],
)
def test_a_round_that_is_refused_leaves_nothing(players, fields, reason):
    console = event_of(players)
    before = row_counts()
    assert reason in console.refused("rounds/", **fields) and row_counts() == before


def test_the_pairing_is_shown_and_swapped_before_anything_is_made():
    console = event_of([*FOUR, "Eve"])
    before = row_counts()
    ([a, b], [c, d], [bye]), fields = proposal(console)
    tables, fields = with_swap(console, fields, a, bye)
    tables, fields = with_swap(console, fields, c, d)
    assert tables == [[bye, b], [d, c], [a]] and row_counts() == before
    console.do("rounds/", **fields)
    assert console.tables(1) == tables and console.points()[a] == 1
    assert "Round 1 has already started" in console.refused("rounds/", **fields)
    assert console.get("rounds/next/?round=1").url == console.url


def test_a_pairing_that_a_correction_has_overtaken_is_not_started():
    console = event_of(FOUR, "typhoon")
    console.give_results(1)
    _, fields = proposal(console)
    console.do("result/", round=1, table=1, winner="soviet")
    assert "Pair the round again" in console.refused("rounds/", **fields)


def test_the_next_round_is_offered_as_the_last_was_played_and_sets_the_clock_back():
    console = event_of(FOUR, "typhoon", scenario=4, system="all", strict="true")
    console.do("round/", minutes=45)
    console.give_results(1)
    page = soup(console.get("rounds/next/").text)
    assert {box["name"]: box["value"] for box in page.select("#start [checked][value]:not([value=''])")} == {
        "scenario": "4",
        "strict": "true",
    }
    assert proposal(console)[1]["system"] == "all"
    console.do("rounds/")
    assert "Strict" in console.open(max(console.cards())).gm.reads("status")
    clock = soup(console.get().text).find(role="timer")
    assert clock.text == "45:00" and clock.has_attr("data-held")


def test_players_come_late_sit_a_round_out_and_drop():
    console = event_of(FOUR, "typhoon")
    console.give_results(1)
    console.do("players/", players="Eve")
    console.change("Ann", "sit-out")
    console.change("Ben", "drop")
    for number, playing in ((2, {"Cleo", "Dan", "Eve"}), (3, {"Ann", "Cleo", "Dan", "Eve"})):
        before = console.points()
        console.do("rounds/")
        assert {name for table in console.tables(number) for name in table} == playing
        console.give_results(number)
        winners = [table[0] for table in console.tables(number)]
        assert console.points() == {name: points + (name in winners) for name, points in before.items()}
    assert "Ben" in console.points()


def test_a_latecomer_plays_the_bye():
    console = event_of(FOUR[:3], "typhoon", scenario=4)
    [bye] = console.tables(1)[1]
    console.do("players/", players="Dan")
    console.change("Dan", "bye")
    assert console.tables(1)[1:] == [[bye, "Dan"]] and console.points()[bye] == 0
    assert "table 2" in seat_behind(console.link_of("Dan")).page().h1.text
    assert "no bye" in console.refused(f"players/{console.players()['Dan']}/bye/")


def test_a_result_comes_from_the_game_and_a_correction_goes_back_to_it():
    console = event_of(FOUR[:2], "typhoon")
    [[axis, soviet]] = console.tables(1)
    loser = seat_behind(console.link_of(axis))
    loser.do("finish", winner="soviet")
    assert console.points() == {soviet: 1, axis: 0}
    console.do("result/", round=1, table=1, winner="draw")
    console.do("result/", round=1, table=1, winner="draw")
    assert console.points() == {soviet: 0.5, axis: 0.5}
    assert loser.reads("log").count("The result is corrected: Victory: Soviet → Drawn game") == 1
    console.change(axis, "rename", name="Zed")
    console.do("result/", round=1, table=1, winner="no-result")
    assert console.points() == {soviet: 0, "Zed": 0} and "Weather" in loser.reads("status")


def test_where_nobody_came_nobody_scores_and_the_event_goes_on():
    console = event_of(FOUR[:2], "typhoon")
    console.do("result/", round=1, table=1, winner="no-show")
    assert set(console.points().values()) == {0} and console.file("pairings.csv")[0][4] == "Nobody came"
    assert "paused" in seat_behind(console.link_of("Ann")).refused("finish")
    console.do("rounds/")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"table": 3}, "Round 1 has no table 3."),
        ({"round": 2}, "no table 1"),
        ({"winner": "red"}, "axis, soviet, draw"),
        ({"winner": ""}, "needed"),
    ],
)
def test_a_result_for_no_table_or_no_side_is_refused(fields, reason):
    console = event_of(FOUR, "typhoon")
    assert reason in console.refused("result/", **{"round": 1, "table": 1, "winner": "axis"} | fields)


def test_a_result_outlasts_its_game_and_can_still_be_corrected():
    console = event_of(FOUR[:2], "marmitages")
    [[blue, red]], [game] = console.tables(1), console.cards()
    console.do(f"games/{game}/archive/", archived="true")
    console.do("result/", round=1, table=1, winner="red")
    console.do(f"games/{game}/delete/")
    assert console.points() == {red: 1, blue: 0}
    console.do("result/", round=1, table=1, winner="blue")
    assert console.points() == {red: 0, blue: 1} and "You won" in Client().get(console.link_of(blue)).text


def test_a_round_that_is_taken_back_keeps_only_the_games_that_were_opened():
    console = event_of(FOUR, "typhoon")
    seat_behind(console.link_of(console.tables(1)[1][0]))
    console.do("rounds/take-back/", round=1)
    assert console.file("pairings.csv") == [] and console.titles() == []
    assert [row.text for row in soup(console.client.get("/").text).select(".rows .headline")] == [
        "Typhoon!, round 1, table 2"
    ]
    assert "latest round" in console.refused("rounds/take-back/", round=1)
    console.do("rounds/", game="typhoon")
    assert len(console.tables(1)) == 2


def test_a_game_of_three_sides_is_seated_by_hand():
    console, kind = event_of(FOUR), brought(HEAD.replace('"Red"', '"Red", "Green"'))
    assert "seated by hand" in console.refused("rounds/", game=kind)
    ([a, b, c], [d]), fields = proposal(console, f"game={kind}")
    console.do("rounds/", **with_swap(console, fields, c, d)[1])
    console.do("result/", round=1, table=1, winner="green")
    assert console.file("pairings.csv") == [["1", "1", a, b, d, d], ["1", "", c, "", "Bye", ""]]


def test_both_files_have_their_columns_and_keep_names_as_text():
    names = ["=1+1", "<b>x", "@Lee, Ann"]
    console = event_of(names, "typhoon")
    console.do("rename/", name='<i>"Cup"')
    console.do("result/", round=1, table=1, winner="draw")
    (*_, first, second, drawn), bye = console.file("pairings.csv")
    assert drawn == "Drawn game" and bye == ["1", "", bye[2], "", "Bye"]
    assert {first, second, bye[2]} == {"'=1+1", "<b>x", "'@Lee, Ann"}
    best, *level = console.file("standings.csv")
    assert best == ["1", bye[2], "1", "0", ""]
    assert sorted(level) == sorted(["2", name, "0.5", "0.5", "0.5"] for name in (first, second))
    own = console.link_of("<b>x")
    pages = [console.url + path for path in ("", "summary/", "results/", "players/", "players/links/", "rounds/next/")]
    for path in (*pages, console.wall(), own, f"{own}standings/"):
        html = console.client.get(path).text
        assert "&lt;b&gt;x" in html and "<b>x" not in html and '<i>"' not in html, path


def test_a_stand_in_gives_up_the_bye_and_cannot_sit_at_two_tables():
    console = event_of([*FOUR, "Eve"], "typhoon")
    ([first, _], [other, _], [bye]), [game, _] = console.tables(1), console.cards()
    path = f"games/{game}/name-players/"
    assert "already plays at table 2" in console.refused(path, axis_player=first, soviet_player=other)
    console.do(path, axis_player=first, soviet_player=bye)
    console.give_results(1, "soviet")
    assert console.points()[bye] == 1 and len(console.tables(1)) == 2


def test_only_somebody_who_is_waiting_is_offered_the_bye():
    console = event_of(FOUR)
    console.change("Dan", "sit-out")
    console.do("rounds/", game="typhoon")
    console.do("players/", players="Eve")

    def offers():
        return [words(button) for button in soup(console.get().text).select("[data-to$='/bye/'] button")]

    assert offers() == ["Make a table against Eve"]
    console.change(console.tables(1)[1][0], "drop")
    assert offers() == []


def test_a_closed_event_keeps_its_standings_while_its_games_go_on():
    console = event_of(FOUR, "typhoon")
    [[winner, _], [loser, late_winner]], [game, _] = console.tables(1), console.cards()
    seat = seat_behind(console.link_of(loser))
    console.do("result/", round=1, table=1, winner="axis")
    console.do("close/", closed="true")
    final = console.file("standings.csv")
    seat.do("finish", winner="soviet")
    console.open(game).gm.do("name-players", axis_player="Zed")
    assert "closed" in console.refused("result/", round=1, table=1, winner="draw")
    assert console.file("standings.csv") == final
    console.do("close/")
    assert {name for name, points in console.points().items() if points} == {winner, late_winner}


def test_a_side_called_draw_can_win_and_can_draw():
    console = event_of(FOUR, brought(HEAD.replace('"Blue"', '"Draw"')))
    draw = soup(console.get().text).find("button", string="½")["value"]
    console.do("result/", round=1, table=1, winner="draw")
    console.do("result/", round=1, table=2, winner=draw)
    assert [console.points()[name] for table in console.tables(1) for name in table] == [1, 0, 0.5, 0.5]


def test_a_result_from_a_screen_that_shows_other_players_is_refused():
    console = event_of(FOUR, "typhoon")
    fields = {
        box["name"]: box["value"] for box in soup(console.get().text).select_one("fieldset.match").select("input")
    }
    console.do("rounds/take-back/", round=1)
    console.do("rounds/", game="typhoon")
    assert "other players" in console.refused("result/", winner="axis", **fields)


def test_a_request_in_an_earlier_round_stays_on_the_console_until_it_is_answered():
    console = event_of(FOUR[:2], "typhoon")
    seat = seat_behind(console.link_of("Ann"))
    console.give_results(1)
    assert "Everybody has played everybody" in console.get().text
    console.do("rounds/")
    seat.do("finish", winner="draw")
    assert len(console.cards()) == 2 and len(soup(Client().get(console.wall()).text).select("#games > li")) == 1
    console.do(f"games/{min(console.cards())}/answer/", request=seat.request())
    assert console.titles() == ["Typhoon!, round 2, table 1"]


def test_the_pairing_names_the_sides_as_the_scenario_does():
    page = event_of(FOUR).get("rounds/next/?game=marmitages&prepared=marmitages-mill-ridge").text
    assert [side.text for side in soup(page).select("#seating small")] == ["British", "Germans"] * 2


def test_closing_asks_first_and_names_a_missing_result():
    console = event_of(FOUR[:2], "typhoon")
    question = console.tap("close/", closed="true")
    assert question.status_code == 409 and "no result yet at table 1" in question.text


def test_a_browser_that_opens_the_pairing_first_is_offered_the_event_s_scenarios():
    console, scenario = event_of(FOUR), token(save(Game("marmitages").gm, name="Ridge"))
    console.make("marmitages", prepared=scenario)
    page = soup(Client().get(f"{console.url}rounds/next/?game=marmitages").text)
    assert page.select_one(f"[name=prepared][value='{scenario}']")
