"""What an owner enters from their rulebook: confirmed values, changed cells, supply and the sealed orders."""

import pytest

from rules.settings import open_values
from rules.typhoon.settings import DEFAULTS
from tests.games.typhoon.reading import apply, chore, counters, game_on, proposed, sheet, weather
from tests.games.typhoon.test_air_missions import BF109, HEINKEL, YAK, Sortie
from tests.players import Game, seat_at, soup, words
from tests.reading import latest
from tracker.engine.board import Board, Viewpoint
from tracker.engine.registry import KINDS

pytestmark = pytest.mark.django_db
HOUSE = "house rule"
# Columns of the combat table.
ONE_TO_TWO, THREE_TO_ONE = 2, 7
NO_RETREAT = {"no_retreat_drm": 1, "no_retreat_steps": 1, "no_retreat_hexes": 0}


def chart(player, slug, **values):
    return words(soup(player.get(f"chart/{slug}/", **values).text))


def mend(game, table, line, result, column=0):
    game.gm.do("mend-cell", table=table, line=line, column=column, result=result)


def test_the_die_column_is_the_first_open_value():
    assert open_values(DEFAULTS)[:3] == ["rows_from_one", "drm_limit", "attack_supply_cost"]


def test_confirming_every_open_value_takes_its_mark_away():
    def marked(gm):
        """Each place that shows a mark, with the words that come before it."""
        gm.do("set-turn", turn=2)
        chore(gm, "weather", 2)
        found = {"no roll inferred": latest(gm), "no weather roll inferred": gm.reads("due")}
        gm.do("attack", attack=2, defense=4, modifier=5, dice="7")
        found |= dict.fromkeys(("limited to +3 series", "row 10 inferred", "read as 2R"), latest(gm))
        gm.do("roll-overrun", attack=4, defense=2, dice="5")
        found |= {"for an overrun. series": latest(gm), "no minimum odds": chart(gm, "overrun")}
        found |= dict.fromkeys(("lost the die column", "Our copy shows 2", "±3. series"), chart(gm, "combat"))
        found |= {"(18.4.8) inferred": gm.reads("track"), "scenario 5 inferred": chart(gm, "turn")}
        return {mark: mark in text for mark, text in found.items()}

    assert all((before := marked(Game().gm)).values()), before
    gm = Game().gm
    for name in open_values(DEFAULTS):
        gm.arrange("check-value", name=name, value=5 if (value := getattr(DEFAULTS, name)) is None else value)
    assert not any((after := marked(gm)).values()), after
    assert "start at 1-4. series" in chart(gm, "combat")


def test_the_mended_cell_can_be_read_as_scanned(game):
    game.gm.do("check-value", name="cell_reads_2r", value=False)
    game.table.do("attack", attack=2, defense=4, dice="10")
    assert "Soviet" not in latest(game.table) and "Attacker loses 2 steps" in latest(game.table)
    assert "retreats" not in latest(game.table) and HOUSE not in latest(game.table)


def test_a_changed_cell_of_each_ground_table_is_rolled_and_marked():
    game = game_on(7)
    mend(game, "weather", 0, "frost-storm", column=1)
    mend(game, "replacements/5", 4, "9, 8 n")
    mend(game, "combat", 5, " r 2 * / – ", THREE_TO_ONE)
    mend(game, "overrun", 4, "failed")
    mend(game, "surrender", 8, "surrenders")
    table = game.table
    assert "Frost Storm" in table.reads("chores")
    assert HOUSE in chart(table, "weather") and HOUSE in chart(table, "replacements")
    assert HOUSE in chart(table, "overrun") and "2R*/– house rule" in chart(table, "combat")
    chore(table, "weather", 7, "1")
    assert weather(table) == "Frost with storm" and HOUSE in latest(table)
    chore(table, "replacements", 7, "4")
    assert counters(table, "Soviet strongpoints", "Soviet infantry replacements") == (9, 8)
    assert HOUSE in latest(table)
    table.do("set-weather", weather="dry")
    for action, values, result in (
        ("attack", {"attack": 12, "defense": 4, "dice": "5"}, "Attacker loses 2 steps, retreats"),
        ("roll-overrun", {"odds": 8, "dice": "5"}, "The overrun fails"),
        ("roll-surrender", {"dice": "9"}, "The hex surrenders"),
    ):
        table.do(action, **values)
        assert result in latest(table) and HOUSE in latest(table)
    table.do("roll-overrun", odds=8, dice="6")
    assert "retreats 2 hexes" in latest(table) and HOUSE not in latest(table)


def test_scenario_4_has_a_replacement_table_of_its_own():
    game = Game(scenario=4)
    mend(game, "replacements/4", 0, "0/7/-")
    chore(game.table, "replacements", 1, "1")
    assert counters(game.table, "Soviet strongpoints", "Soviet infantry replacements") == (0, 7)


def test_a_changed_cell_of_each_air_table_is_rolled_and_marked(game):
    mend(game, "air-initiative", 5, "soviet")
    mend(game, "air-combat", 9, "destroyed", column=2)
    mend(game, "anti-aircraft", 7, "none")
    mend(game, "moscow-bombing", 9, "victory_point")
    sortie = Sortie(game, "bombing")
    sortie.commit("axis", [BF109], [HEINKEL])
    sortie.commit("soviet", [YAK])
    for action, values, result in (
        ("roll-initiative", {"dice": "6"}, "Initiative: Soviet"),
        ("dogfight", {"stage": "dogfight", "dice": "10 10"}, "Destroyed"),
        ("flak", {"side": "soviet", "dice": "8"}, "No effect"),
        ("bomb", {"dice": "10"}, "gains 1 VP"),
    ):
        sortie.do(action, **values)
        assert result in latest(game.table) and HOUSE in latest(game.table)
    assert game.table.reads("bombing-table").count("+1 VP") == 3


@pytest.mark.parametrize(("side", "unit"), [("axis", "Ju 87"), ("soviet", "Il-2")])
def test_a_changed_cell_of_each_readiness_table_is_rolled_and_marked(game, side, unit):
    mend(game, f"air-readiness/{side}-flown", 9, "ready")
    mend(game, f"air-readiness/{side}-damaged", 9, "flown")
    game.gm.do("add-air", side=side, units=f"2 {unit}")
    for box, key in zip(("flown", "damaged"), game.gm.keys("air"), strict=True):
        game.gm.arrange("move-air", units=key, box=box)
    assert game.gm.reads(f"{side}-sheet").count(f", 10 {HOUSE}") == 2
    chore(game.gm, f"{side}_air", 1, "10 10")
    assert sheet(game.gm, side) == {"Ready": [f"{unit} #1"], "Flown": [f"{unit} #2"]}
    assert latest(game.gm).count(HOUSE) == chart(game.gm, "air-readiness").count(HOUSE) == 2


def test_the_outlook_follows_a_changed_cell():
    game = game_on(4)
    before = chart(game.gm, "outlook")
    mend(game, "weather", 4, "mud")
    assert chart(game.gm, "outlook") != before


@pytest.mark.parametrize(
    ("table", "typed", "form"),
    [
        *(("combat", typed, "1*/2R") for typed in ("2R", "1/2*", "10/1", "ER/-", "1/2/3")),
        *(("replacements/5", typed, "3/1/SA") for typed in ("3", "3/1/X", "100/1/S")),
    ],
)
def test_a_mistyped_cell_is_refused_with_the_form_that_it_takes(game, table, typed, form):
    assert form in game.gm.refused("mend-cell", table=table, line=1, result=typed)


def test_every_printed_cell_can_be_spelled_and_read_back():
    tables = KINDS["typhoon"].printed(DEFAULTS)
    assert len({table.key for table in tables}) == len({table.title for table in tables}) == 14
    for table in tables:
        cells = {cell for row in table.cells for cell in row}
        assert len({table.spell(cell) for cell in cells}) == len(cells)
        assert all(len(table.spell(cell)) <= 40 for cell in cells)
        assert not table.read or all(table.read(table.spell(cell)) == cell for cell in cells)


def supplied(points, cost):
    table = Game().table
    if cost:
        table.arrange("save-settings", attack_supply_cost=cost)
    table.arrange("count", name="axis_supply", delta=points)
    return table


def test_apply_spends_the_supply_that_an_attack_costs_until_none_is_left():
    table = supplied(5, cost=2)
    for adjusted, left in (({}, 3), ({"supply": 0}, 3), ({}, 1), ({"supply": 2}, 0)):
        table.do("attack", attack=12, defense=4, dice="9")
        assert f"Supply − {min(2, table.counter('Axis supply points'))}" in words(
            table.panel("results").select_one(".apply")
        )
        assert not table.panel("results").select(".idle")
        apply(table, **adjusted)
        assert table.counter("Axis supply points") == left
    assert "costs 2, with only 1 left" in latest(table)


@pytest.mark.parametrize(
    ("cost", "attack", "answer"),
    [
        (None, {}, {}),
        (2, {"attack_supply": False}, {}),
        (2, {"defender": "axis"}, {}),
        (2, {}, {"asterisk": "unsupplied", "supply": 2}),
    ],
)
def test_no_supply_is_spent_without_a_cost_or_without_attack_supply(cost, attack, answer):
    table = supplied(5, cost)
    table.do("attack", odds="3-1", dice="3", **attack)
    apply(table, **answer)
    assert table.counter("Axis supply points") == 5


def ordered(order, **settings):
    game = Game()
    game.gm.arrange("save-settings", **settings)
    game.axis.do("attack", attack=12, defense=4, then="declare")
    [key] = game.axis.keys("attack")
    game.soviet.do("defend", attack=key, order=order)
    return game, key


@pytest.mark.parametrize(
    ("order", "settings", "die", "result", "steps"),
    [
        # 3-1 reads -/3R on 1, -/2R on 2, 1*/2 on 3 and -/R on 6.
        ("no_retreat", NO_RETREAT, 1, "Defender loses 3 steps Sealed order: No Retreat. 12", ("0", "3")),
        ("no_retreat", NO_RETREAT, 2, "Die 2 + 1 No Retreat = 3", ("1", "2")),
        ("none", NO_RETREAT, 2, "loses 2 steps, retreats 2 hexes", ("0", "2")),
        ("additional_retreat", NO_RETREAT, 2, "Apply its effect from your rulebook", ("0", "2")),
        ("additional_retreat", {"additional_retreat_steps": -1}, 6, "Part of its effect is not entered", ("0", "0")),
        ("additional_retreat", {"additional_retreat_hexes": 4}, 2, "loses 2 steps, retreats 4 hexes", ("0", "2")),
    ],
)
def test_an_order_does_what_the_players_entered_and_no_more(order, settings, die, result, steps):
    game, key = ordered(order, **settings)
    game.axis.do("roll-attack", attack=key, dice=die)
    assert result in latest(game.axis)
    assert proposed(game.axis) == steps


def test_only_the_defender_s_chances_count_a_sealed_order():
    game, key = ordered("none", **NO_RETREAT)
    game.gm.answer_values(rows_from_one=0)

    def chances(player):
        tool = player.get("tool/attack-chances/", attack=12, defense=4, declared=key)
        return str(player.panel("attacks").section), tool.text

    others = (game.axis, game.table, game.gm, game.spectator)
    before = [chances(player) for player in others]
    game.soviet.do("defend", attack=key, order="no_retreat")
    assert [chances(player) for player in others] == before
    row, strip = chances(game.soviet)
    assert "3-1 +1 The defender is ready. clears the hex 0% · with your order" in words(soup(row))
    assert "With your sealed order: No Retreat" in strip
    assert 'data-net="0"' in strip


def test_the_turn_track_shows_the_schedule_that_a_seat_may_see(game):
    game.table.do("remind", turn=4, text="<b>Two</b> divisions")
    sent = game.soviet.do("remind", turn=4, text="Siberians", private=True)
    assert 'id="p-track"' in sent
    theirs, ours = (player.panel("track").select("li")[3] for player in (game.axis, game.soviet))
    assert words(theirs).endswith("<b>Two</b> divisions")
    assert words(ours).endswith("Soviet · Siberians")
    assert [len(box.select(".scheduled .side-soviet")) for box in (theirs, ours)] == [0, 1]


def test_a_referee_reads_both_sides_secrets_and_nobody_else_does():
    game = Game(turn=21)
    game.gm.do("referee")
    game.axis.do("draw-plan", marker="hoepner")
    game.axis.do("attack", attack=12, defense=4, then="declare")
    game.soviet.do("defend", attack=game.axis.keys("attack")[0], order="no_retreat")
    Sortie(game).commit("axis", [BF109], [HEINKEL])
    secrets = ("Hoepner 0 Secret plan", "Secret: No Retreat", f"Fighters · {BF109} Bombers · {HEINKEL}")
    for player, sees in ((game.gm, True), (game.table, False), (game.spectator, False)):
        screen = words(player.panels("totals", "attacks", "missions"))
        assert [secret in screen for secret in secrets] == [sees] * 3
    assert "Correct the plan" not in game.gm.reads("totals") and "under the" not in game.gm.reads("totals")


def outcome(game):
    view = Viewpoint(Board(seat_at(game.links["spectator"]).game), "spectator")
    found = KINDS["typhoon"].outcome(view)
    return str(found.score), found.points, found.losses, found.winner, found.is_draw


@pytest.mark.parametrize(
    ("levels", "winner", "drawn"),
    [
        ({"axis_decisive": 9}, "", False),
        ({"axis_victory": 6}, "", False),
        ({"axis_victory": 5}, "axis", False),
        ({"soviet_decisive": 5}, "soviet", False),
        ({"axis_victory": 6, "soviet_victory": 4}, "", True),
    ],
)
def test_the_outcome_keeps_the_plan_secret_and_names_a_winner_only_by_the_levels(levels, winner, drawn):
    game, losses = Game(scenario=4, turn=12), {"axis": 2, "soviet": 0}
    game.gm.arrange("save-settings", **levels)
    game.gm.arrange("draw-plan", marker="hitler")
    game.gm.arrange("hold", place="kalinin", axis=True)
    game.gm.arrange("count", name="axis_losses", delta=2)
    assert outcome(game) == ("1 to 5 VP", 2, losses, "", False)
    game.gm.arrange("end-turn", turn=12)
    assert outcome(game) == ("5 VP", 5, losses, winner, drawn)
