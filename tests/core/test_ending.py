"""Any game can end, at any point, and its result can be corrected."""

import pytest

from tests.events.club import Console
from tests.forms.files import imported, not_imported, whole
from tests.players import Game, words
from tests.reading import latest, stored
from tests.rulesets.games import HEAD, THREE_FORDS, brought, opened

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["typhoon", "marmitages", "a rule set"])
def duel(request):
    """A new game, the names of its two sides in addresses, and their players."""
    game = Game(brought(THREE_FORDS) if request.param == "a rule set" else request.param)
    first, second = list(game.links)[:2]
    return game, first, second, getattr(game, first), getattr(game, second)


def result(game):
    return words(game.spectator.panel("status").select_one(".phase b"))


def victory(player):
    return "Victory: " + player.page().h1.text.split(" · ")[-1]


def test_a_side_concedes_at_once_and_the_result_survives_an_export(duel):
    game, _, second, loser, winner = duel
    loser.do("finish", winner=second)
    assert result(game) == result(imported(whole(game))) == victory(winner)
    assert f"The game ends: {victory(winner)}" in winner.reads("log")


@pytest.mark.parametrize("claim", ["own victory", "draw"])
def test_any_other_result_waits_for_the_other_side(duel, claim):
    game, first, _, claimant, other = duel
    before = result(game)
    claimant.do("finish", winner="draw" if claim == "draw" else first)
    assert result(game) == before
    other.answer()
    assert result(game) == ("Drawn game" if claim == "draw" else victory(claimant))


def test_the_game_master_rules_on_a_paused_game_corrects_it_and_undoes_it(duel):
    game, first, _, one, _ = duel
    before = stored(game)
    game.gm.do("pause", paused=True)
    game.gm.do("finish", winner=first)
    game.gm.do("finish", winner="draw")
    assert f"The result is corrected: {victory(one)} → Drawn game" in latest(one) and result(game) == "Drawn game"
    assert "changes nothing" in game.gm.refused("finish", winner="draw")
    game.gm.undo()
    assert result(game) == victory(one)
    game.gm.undo()
    assert stored(game) == before


def test_the_sides_correct_a_result_only_together(duel):
    game, first, second, one, other = duel
    one.do("finish", winner=second)
    one.do("finish", winner=first)
    assert result(game) == victory(other)
    other.answer()
    assert result(game) == victory(one)


def test_an_unknown_winner_is_refused_with_the_choices(game):
    assert "axis, soviet, draw" in game.gm.refused("finish", winner="blue")


def test_an_early_end_shows_no_secret_plan_and_asks_for_no_victory_level(game):
    game.axis.do("draw-plan", marker="hoepner")
    game.gm.do("finish", winner="soviet")
    assert "Hoepner plan" not in words(game.soviet.page()) and "stays secret" in game.soviet.reads("totals")
    assert game.soviet.reads("due") == "Victory: Soviet After-action report"


def test_setting_the_turn_takes_the_result_away(game):
    game.gm.do("finish", winner="soviet")
    game.gm.do("set-turn", turn=1)
    assert result(game) == "Weather"


def test_a_home_made_game_that_runs_out_of_turns_asks_for_its_winner():
    game = opened(HEAD)
    for turn in (1, 2, 3):
        game.table.do("end-turn", turn=turn)
    assert game.table.reads("next-step") == "Name the winner"
    game.table.do("finish", winner="red")
    assert (result(game), game.table.reads("next-step")) == ("Victory: Red", "")


def test_of_three_sides_the_other_loser_agrees():
    game = opened(HEAD.replace('"Red"', '"Red", "Green"'))
    game.blue.do("finish", winner="red")
    assert "Victory" not in result(game)
    game.green.answer()
    assert result(game) == "Victory: Red"


@pytest.mark.parametrize("action", ["finish", "set-turn"])
def test_at_an_event_the_players_cannot_set_a_ruling_aside(action):
    [game] = Console().make()
    game.gm.do("finish", winner="soviet")
    game.axis.do(action, winner="axis", turn=1)
    assert "someone else" in game.soviet.refused("answer", request=game.soviet.request(), agree=True)
    assert result(game) == "Victory: Soviet"
    game.gm.answer()
    assert result(game) != "Victory: Soviet"


def test_in_a_strict_game_only_an_event_s_game_master_rules():
    private, [at_event] = Game(strict="true"), Console().make(strict="true")
    assert private.axis and at_event.axis
    assert "strict game" in private.gm.refused("finish", winner="soviet")
    assert "strict game" in at_event.table.refused("finish", winner="soviet")
    at_event.gm.do("finish", winner="soviet")
    assert result(at_event) == "Victory: Soviet"


def test_an_export_that_names_an_unknown_winner_is_refused(game):
    game.gm.do("finish", winner="soviet")
    document = whole(game)
    next(entry for entry in document["log"][::-1] if entry["changes"])["changes"][0]["after"]["winner"] = "finland"
    assert "finland" in not_imported(document)


def test_a_result_takes_the_start_of_the_turn_off_every_screen(game):
    assert 'id="p-chores"' in game.gm.do("finish", winner="axis")
