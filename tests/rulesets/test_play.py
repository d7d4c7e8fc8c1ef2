"""Playing a rule set."""

import tomllib

from django.test import Client

from tests.events.club import Console
from tests.players import Game, Player, soup, words
from tests.reading import latest, stored
from tests.rulesets.games import HEAD, STORM, THREE_FORDS, brought, counters, headline, key, opened, table, text


def test_a_result_waits_to_be_applied_and_can_be_changed(game):
    game.red.do("roll-combat", attack=4, defense=4, guns=2, dice="4")
    boxes = {box["name"]: box["value"] for box in game.blue.panel("rolls").select("input")}
    assert (headline(game.blue), boxes) == ("EX", {"move_blue_losses": "1", "move_red_losses": "1"})
    assert counters(game) == {"blue_losses": 0, "red_losses": 0, "morale": 0, "powder": 2}
    result = key(game, "roll")
    game.blue.do("apply-result", result=result, move_red_losses=3, move_morale=1)
    assert counters(game) == {"blue_losses": 1, "red_losses": 3, "morale": 0, "powder": 2}
    assert "no longer there" in game.red.refused("apply-result", result=result)
    game.blue.undo()
    assert (counters(game)["red_losses"], headline(game.red)) == (0, "EX")


def test_the_shared_tablet_attacks_for_the_side_whose_phase_it_is(game):
    game.table.do("next-phase", turn=1, phase="phase1")
    game.table.do("roll-combat", attack=8, defense=2, dice="2")
    game.table.do("apply-result", result=key(game, "roll"))
    assert (counters(game)["blue_losses"], counters(game)["red_losses"]) == (2, 0)


def test_a_counter_goes_below_zero_and_stops_at_its_limits(game):
    game.blue.do("count", name="morale", delta=-1)
    assert "Only Blue" in game.red.refused("count", name="morale", delta=1)
    assert "cannot go below −3" in game.blue.refused("count", name="morale", delta=-3)
    assert "cannot go above 3" in game.blue.refused("set-counter", name="morale", value=4)
    game.red.do("roll-combat", attack=1, defense=2, dice="1")
    assert "Morale: −1 → −3" in words(soup(game.red.do("apply-result", result=key(game, "roll"))))


def test_an_attack_below_the_table_rolls_nothing(game):
    assert "below 1-2" in game.blue.refused("roll-combat", attack=1, defense=3)


def test_six_sides_each_have_a_seat_and_a_colour():
    sides = '["Red", "Österreich", "Россия", "United States North", "United States South", "7th Army"]'
    source = HEAD.replace('["Blue", "Red"]', sides) + "[counters.losses]\neach = true\n"
    game = opened(source + table("1-6 Hit", "results.Hit.moves.defender.losses = 1"))
    roles = list(game.links)[:6]
    assert roles == ["red", "osterreich", "side3", "united_stat", "side5", "side6"]
    game.side6.do("roll-t")
    game.red.do("apply-result", result=key(game, "roll"))
    assert [name for name, value in counters(game).items() if value] == ["red_losses"]
    sheet = game.side3.page().select_one('link[href$="sides.css"]')["href"]
    assert len({line.partition("{")[2] for line in Client().get(sheet).text.splitlines()}) == 6


def test_turns_have_labels_and_events_and_old_lines_read_in_either_language(game):
    assert "Dawn" in game.red.reads("status") and game.red.reads("events") == ""
    game.blue.do("roll-combat", attack=8, defense=2, dice="2")
    game.blue.do("end-turn", turn=1)
    assert "Turn 2, Midi à l'ombre The river rises" in latest(game.red)
    french = text(Player(game.links["red"], Client(HTTP_ACCEPT_LANGUAGE="fr")).sit(), "log/")
    assert all(each in french for each in ("Tour 1, Aube", "Le défenseur est éliminé", "La rivière monte", "Bleu"))
    game.blue.do("end-turn", turn=2)
    assert "1815" in game.red.reads("status")
    game.blue.do("end-turn", turn=3)
    assert "The game is over" in game.red.reads("status")


def test_a_side_s_box_is_its_own(game):
    guards = key(game, "unit", name="Guards")
    assert "Only Blue" in game.red.refused("move-unit", unit=guards, box="routed")
    game.blue.do("move-unit", unit=guards, box="routed")
    assert "Only Blue" in game.red.refused("move-unit", unit=guards, box="reserve")
    game.red.do("add-units", box="routed", units="1/4,  Old  Militia\nTrain")
    game.red.do("remove-unit", unit=key(game, "unit", name="Train"))
    assert game.spectator.reads("boxes") == "Reserve · 1 Hussars Routed · 3 Guards 1/4 Old Militia"


def test_a_cup_gives_each_marker_once_until_it_is_refilled(game):
    for _ in range(4):
        game.blue.do("draw", cup="fate")
    assert sorted(words(each) for each in game.red.panel("cups").select("li b")) == ["Ambush", "Lull", "Lull", "Panic"]
    assert game.red.refused("draw", cup="fate") == "Fate is empty."
    game.blue.do("return-marker", marker=key(game, "marker", kind=2))
    assert "not in Fate" in game.red.refused("draw", cup="fate", marker=1)
    assert "Drawn from Fate: Panic" in words(soup(game.red.do("draw", cup="fate")))
    game.red.do("refill", cup="fate")
    assert "4 left" in game.blue.reads("cups")


def test_a_secret_draw_counts_in_its_owner_s_chances_alone_until_it_is_shown(game):
    assert "Only a side" in game.table.refused("draw", cup="fate", secret=True)
    game.red.do("draw", cup="fate", secret=True, marker=1)
    ours, theirs = (words(player.panel("cups").select("details")[-1]) for player in (game.red, game.blue))
    assert ("Ambush" in ours, "67%" in ours, "Ambush" in theirs, "50%" in theirs) == (False, True, True, True)
    assert "3 left" in game.blue.reads("cups") and "Red holds 1 face down" in game.blue.reads("cups")
    for player in (game.blue, game.table, game.gm):
        assert "no longer there" in player.refused("show-marker", marker=key(game, "marker"))
    game.blue.do("refill", cup="fate")
    game.red.answer(agree=False)
    game.red.do("show-marker", marker=key(game, "marker"))
    assert "Shown from Fate: Ambush" in latest(game.blue) and "face down" not in game.blue.reads("cups")


def test_a_large_cup_groups_its_chances_and_crowded_boxes_have_one_form_each():
    boxes = "".join(f"boxes.b{n}.units = {list(range(10))}\n" for n in range(11))
    game = opened(f"{HEAD}{boxes}cups.c.markers = {[*range(15), *[0] * 5]}")
    assert "30% 0 5% each: 1, 2, 3," in game.red.reads("cups")
    [form] = game.red.panel("boxes").select('#box-b0 [data-do="move-unit"]')
    game.red.do("move-unit", unit=form.option["value"], box=form.button["value"])
    assert "b1 · 11" in game.blue.reads("boxes")


def test_a_cup_can_be_one_side_s_and_always_secret():
    game = opened(
        HEAD + "[cups.c]\nside = 'Red'\nsecret = true\nmarkers = ['Spy']\n[cups.o]\nsecret = false\nmarkers = ['Flag']"
    )
    assert "Only Red" in game.blue.refused("draw", cup="c")
    game.red.do("draw", cup="c")
    game.red.do("draw", cup="o", secret=True)
    assert [each in text(game.blue, "log/") for each in ("Spy", "Flag")] == [False, True]


def test_a_secret_counter_shows_to_its_side_a_look_and_a_referee():
    game = Game(brought(THREE_FORDS), referee="true")
    look = game.table.look("red")
    look.do("count", name="powder", delta=1)
    shown = {role: getattr(game, role).panel("counter-powder").output.text for role in game.links}
    assert shown == {"blue": "?", "red": "3", "table": "?", "gm": "3", "spectator": "?"}
    assert "is secret" in game.gm.refused("count", name="powder", delta=1)


def test_a_cell_is_mended_in_mid_game_by_consent_and_can_be_undone(game):
    game.blue.do("roll-raid", dice="1 1")
    game.blue.do("mend-cell", table="combat", line=1, column=1, result="DE")
    assert stored(game)["settingvalue"] == {}
    game.red.answer()
    assert "- → DE in Combat, row 2, column 1-1" in latest(game.red)

    def results():
        asked = (f"chart/combat/?part=answer&attack=1&defense=1&die={die}" for die in (2, 3))
        return [
            text(game.red, path).startswith("DE · The defender") or "2 DE" in text(game.red, path)[:12]
            for path in asked
        ]

    assert results() == [True, False]
    grid = tomllib.loads(game.red.get("ruleset.toml").text)["tables"]["combat"]["grid"]
    assert "2" in [line.split()[0] for line in grid.splitlines()]
    game.blue.undo()
    game.red.answer()
    assert results() == [False, False]


def test_a_table_is_added_in_mid_game_by_consent_and_can_be_undone(game):
    other = opened()
    game.blue.do("roll-raid", dice="1 1")
    game.blue.do("add-table", source=STORM)
    assert "no action" in game.blue.refused("roll-storm")
    asked = words(game.red.panel("request"))
    assert "Blue asks: New table: Storm" in asked and "1–4 Calm 5–6 Gale" in asked
    game.gm.answer()
    assert "New table: Storm" in latest(game.red) and game.red.page().find(id="roll-storm")
    game.red.do("roll-storm", dice="5")
    game.red.do("apply-result", result=key(game, "roll"))
    assert counters(game)["morale"] == -1
    assert "no action" in other.blue.refused("roll-storm")
    for _ in range(3):
        game.gm.undo()
    assert "no action" in game.blue.refused("roll-storm") and not game.red.page().find(id="roll-storm")


def test_a_bad_table_is_refused_before_anybody_is_asked(game):
    game.blue.do("roll-raid", dice="1 1")
    assert "taken" in game.blue.refused("add-table", source=table("1-6 x", name="raid"))
    assert "Table “t”, row 4-6" in game.blue.refused("add-table", source=table("1-2 x\n4-6 y"))
    assert "“turns” is not one of" in game.blue.refused("add-table", source="turns = 9")
    assert "no table" in game.blue.refused("add-table", source="# Nothing")


def test_a_hand_over_lists_the_rolls_and_no_secret(game):
    game.blue.do("roll-combat", attack=9, defense=4, guns=1, dice="3")
    game.blue.do("draw", cup="fate", secret=True, marker=1)
    game.blue.do("hand-over")
    letter = text(game.red, "tool/letter/")
    assert "#1 Combat 2-1 +1, die 3: DE · The defender is eliminated" in letter
    assert "#2 Blue draws from Fate, in secret" in letter and "Ambush" not in letter


def test_a_strict_game_takes_no_real_die_or_marker():
    game = Game(brought(THREE_FORDS), strict="true")
    assert "only the server rolls" in game.blue.refused("roll-raid", dice="6 6")
    assert "only the server rolls" in game.blue.refused("draw", cup="fate", marker=0)
    game.blue.do("roll-raid")
    game.blue.do("draw", cup="fate")


def test_the_console_makes_tables_and_the_wall_shows_their_public_counters(folder):
    (folder / "fords.toml").write_text(THREE_FORDS, "utf-8")
    console = Console()
    first, _ = console.make("fords", count=2)
    first.blue.do("count", name="morale", delta=-2)
    assert console.titles() == ["Three Fords, table 1", "Three Fords, table 2"]
    for path in (console.url, console.wall(), f"{console.url}results/", f"{console.url}results.csv"):
        page = console.client.get(path).text
        assert "Morale −2" in page and "Powder" not in page, path
