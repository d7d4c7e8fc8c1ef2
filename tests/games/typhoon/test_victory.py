import pytest
from django.template.loader import render_to_string

from tests.games.typhoon.reading import game_on, plan, totals, turn
from tests.players import Game, soup, words
from tests.reading import latest
from tracker.engine.board import Board, Viewpoint
from tracker.models import Game as Row

pytestmark = pytest.mark.django_db
PLANS = ("Hitler", "von Bock", "Compromise", "Hoepner")
CARD = {
    "babushkin": (0, 4, 2, 1),
    "bryansk": (0, 1, 2, 3),
    "kalinin": (5, 1, 3, 2),
    "kaluga": (1, 1, 2, 4),
    "kolomna": (3, 1, 2, 0),
    "kuntsevo": (0, 4, 2, 1),
    "kursk": (2, 0, 3, 3),
    "lyubertsy": (2, 4, 2, 0),
    "ordzhonikidzegrad": (0, 1, 1, 2),
    "orel": (0, 1, 2, 3),
    "rzhev": (2, 2, 2, 4),
    "serpukhov": (0, 1, 2, 4),
    "tula": (5, 1, 3, 3),
    "vyshny-volochek": (4, 0, 2, 0),
    "vyazma": (0, 1, 2, 3),
    "yaroslavl": (6, 0, 3, 0),
    "yelets": (3, 0, 1, 0),
    "zagorsk": (3, 1, 1, 0),
    "offensive_16th_army": (2, 0, 0, 4),
    "offensive_voronezh": (4, 0, 0, 0),
}


def lines(player):
    return [words(row) for row in player.panel("ledger-lines").select("tbody tr")]


def test_every_objective_scores_as_on_the_card(game):
    expected = (0, 0, 0, 0)
    for place, points in CARD.items():
        game.axis.do("hold", place=place, axis=True)
        expected = tuple(map(sum, zip(expected, points, strict=True)))
        assert totals(game.soviet) == expected, place


@pytest.mark.parametrize(("item", "expected"), [("moscow_hexes", (0, 12, 9, 3)), ("red_stars", (6, 6, 3, 3))])
def test_moscow_hexes_and_red_stars_score_one_by_one(game, item, expected):
    game.axis.do("tally", item=item, delta=3)
    assert "must stay from 0" in game.axis.refused("tally", item=item, delta=-4)
    assert totals(game.axis) == expected


def test_a_place_taken_and_retaken_leaves_two_dated_lines(game):
    game.axis.do("hold", place="kalinin", axis=True)
    game.axis.do("set-turn", turn=13)
    game.soviet.do("hold", place="kalinin", axis=False)
    assert lines(game.spectator) == [
        "13 24 Oct The Soviets retake Kalinin −5 −1 −3 −2",
        "1 30 Sep The Axis takes Kalinin +5 +1 +3 +2",
    ]
    assert totals(game.spectator) == (0, 0, 0, 0)


def test_a_place_scores_once_when_both_players_tap_it(game):
    game.axis.do("hold", place="tula", axis=True)
    game.soviet.refused("hold", place="tula", axis=True)
    assert totals(game.axis) == CARD["tula"]


def test_step_losses_score_once_priced_and_never_for_von_bock(game):
    game.axis.do("count", name="soviet_losses", delta=14)
    game.axis.do("count", name="axis_losses", delta=3)
    assert totals(game.axis) == (0, 0, 0, 0)
    assert "how many Soviet steps lost give the Axis 1 VP?" in game.axis.reads("totals")
    game.axis.do("save-settings", soviet_steps_per_vp=4, axis_steps_per_vp=3)
    assert totals(game.axis) == (2, 0, 2, 2)
    assert "Left out" not in game.axis.reads("totals")


def test_step_losses_are_dated_by_turn_and_odd_steps_carry_over(game):
    game.gm.do("count", name="soviet_losses", delta=2)
    game.gm.do("count", name="soviet_losses", delta=5)
    game.gm.do("set-turn", turn=2)
    game.gm.do("count", name="axis_losses", delta=3)
    game.gm.do("count", name="soviet_losses", delta=9)
    game.gm.undo()
    game.gm.do("set-turn", turn=3)
    game.gm.do("count", name="soviet_losses", delta=1)
    game.gm.do("save-settings", soviet_steps_per_vp=4, axis_steps_per_vp=3)
    assert lines(game.spectator) == [
        "3 4 Oct Soviet step losses +1 0 +1 +1",
        "2 2 Oct 3 Axis steps lost −1 0 −1 −1",
        "1 30 Sep 7 Soviet steps lost +1 0 +1 +1",
    ]
    assert totals(game.spectator) == (1, 0, 1, 1)


def test_a_penalty_waits_for_its_price_and_then_counts_under_every_plan(game):
    game.axis.do("award", item="axis_withdrawal")
    assert totals(game.axis) == (0, 0, 0, 0)
    assert "Axis withdrawal missed" in game.axis.reads("totals")
    game.axis.do("save-settings", vp_axis_withdrawal=-2)
    assert totals(game.axis) == (-2, -2, -2, -2)


def test_a_free_line_needs_its_points_and_can_be_struck_out(game):
    assert game.axis.refused("award", item="other").startswith("Axis VP")
    game.axis.do("award", item="other", points=3, note="House rule")
    assert totals(game.axis) == (3, 3, 3, 3)
    button = game.axis.panel("ledger-lines").find(attrs={"data-do": "strike-line"})
    game.axis.do("strike-line", line=button["data-with"].removeprefix("line="))
    assert lines(game.axis) == []


def test_only_the_axis_sees_the_plan_that_it_draws(game):
    game.axis.do("draw-plan")
    assert plan(game.axis) in PLANS
    assert [plan(player) for player in (game.soviet, game.table, game.gm, game.spectator)] == [None] * 4
    assert "draws its victory plan" in game.soviet.reads("log")


def test_the_console_s_picture_marks_the_plan_only_once_it_is_revealed(game):
    def picture():
        return words(soup(render_to_string("typhoon/thumb.html", {"view": Viewpoint(Board(Row.objects.get()), "")})))

    game.axis.do("hold", place="kalinin", axis=True)
    game.axis.do("draw-plan", marker="hitler")
    assert picture() == "Hitler 5 von Bock 1 Compromise 3 Hoepner 2 Axis losses 0 Soviet losses 0"
    game.axis.do("reveal-plan")
    assert picture().startswith("Hitler 5 The Axis plan von Bock")


def test_the_plan_can_be_drawn_again_at_the_players_price(game):
    game.axis.do("save-settings", vp_redraw=-3)
    game.axis.do("draw-plan", draws=0, marker="hitler")
    assert totals(game.axis) == (0, 0, 0, 0)
    game.axis.do("draw-plan", draws=1, marker="hoepner")
    assert (plan(game.axis), totals(game.axis)) == ("Hoepner", (-3, -3, -3, -3))


def test_team_mates_who_both_draw_get_one_plan(game):
    game.axis.do("draw-plan", draws=0, marker="hitler")
    assert "just been drawn" in game.axis.refused("draw-plan", draws=0, marker="hoepner")
    assert plan(game.axis) == "Hitler"


def test_a_forgotten_plan_is_drawn_when_turn_20_ends():
    game = game_on(20)
    assert plan(game.axis) is None
    game.soviet.do("end-turn", turn=20)
    assert plan(game.axis) in PLANS
    assert plan(game.soviet) is None


def test_the_soviets_cannot_supply_the_die_of_a_forgotten_plan():
    game = game_on(20)
    assert game.soviet.refused("end-turn", turn=20, dice="1").startswith("Dice:")
    assert (turn(game.axis), plan(game.axis)) == (20, None)


@pytest.mark.parametrize("options", [{"turn": 21}, {"scenario": 1, "turn": 25}])
def test_a_game_that_starts_after_turn_20_has_its_plan_at_once(options):
    game = Game(**options)
    assert plan(game.axis) in PLANS
    assert plan(game.gm) is None


@pytest.mark.parametrize(("start", "public"), [(25, None), (38, "Hitler")])
def test_a_moved_over_game_takes_its_real_plan_once_and_at_no_cost(start, public):
    game = game_on(start)
    game.gm.do("save-settings", vp_redraw=-3)
    assert "had a plan on cardboard" in game.axis.reads("totals")
    game.axis.do("draw-plan", marker="hitler")
    assert (plan(game.axis), plan(game.soviet), totals(game.axis)) == ("Hitler", public, (0, 0, 0, 0))
    game.axis.post("draw-plan", marker="hoepner")
    assert (plan(game.axis), totals(game.axis)[0]) == (("Hitler", 0) if public else ("Hoepner", -3))


def test_the_plan_of_a_moved_over_game_stands_once_its_first_turn_is_over():
    game = game_on(38)
    game.axis.do("end-turn", turn=38)
    assert "too late" in game.axis.refused("draw-plan", marker="hitler")


def test_the_button_that_will_reveal_the_plan_says_so():
    assert ["reveal the plan" in game_on(n).soviet.reads("phases") for n in (33, 34, 35)] == [False, True, False]


def test_the_plan_can_change_until_turn_34_ends_and_is_then_revealed():
    game = game_on(33)
    game.soviet.do("end-turn", turn=33)
    game.axis.do("draw-plan", marker="compromise")
    assert plan(game.soviet) is None
    game.soviet.do("end-turn", turn=34)
    game.axis.answer()
    assert plan(game.soviet) == plan(game.spectator) == "Compromise"
    assert "too late" in game.axis.refused("draw-plan")


def test_a_mistyped_turn_does_not_reveal_the_plan():
    game = game_on(21)
    game.soviet.do("set-turn", turn=41)
    assert plan(game.soviet) is None


def test_the_axis_may_reveal_its_plan_early(game):
    assert game.axis.refused("reveal-plan") == "Draw the plan first."
    game.axis.do("draw-plan", marker="von_bock")
    game.axis.do("reveal-plan")
    assert plan(game.soviet) == "von Bock"


def test_a_scenario_that_ends_earlier_reveals_the_plan_and_gives_the_verdict():
    game = game_on(12, scenario=4)
    game.axis.do("save-settings", axis_victory=7, soviet_victory=3)
    game.axis.do("draw-plan", marker="hoepner")
    for place in ("orel", "rzhev"):
        game.axis.do("hold", place=place, axis=True)
    game.soviet.do("end-turn", turn=12)
    game.axis.answer()
    assert "7 VP under the Hoepner plan: Axis victory" in latest(game.soviet)


def test_the_game_master_corrects_a_plan_only_once_it_is_revealed():
    assert "revealed" in game_on(25).gm.refused("correct-plan", plan="hitler")
    game = game_on(38)
    game.axis.do("draw-plan", marker="hoepner")
    assert "game master" in game.axis.refused("correct-plan", plan="hitler")
    game.gm.do("correct-plan", plan="hitler")
    assert plan(game.soviet) == "Hitler"
