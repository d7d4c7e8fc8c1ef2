"""What the game master does from a game's own screen."""

import pytest

from tests.forms.files import row_counts
from tests.games.marmitages.field import battle
from tests.players import Game
from tests.reading import entries, latest, stored

pytestmark = pytest.mark.django_db


def test_a_correction_shows_its_reason_to_everyone(game):
    game.axis.page()
    game.gm.do("set-counter", name="soviet_infantry", value=5, reason="Miscounted")
    assert latest(game.axis) == "Game master T1 Soviet infantry replacements: 0 → 5 Reason: Miscounted"
    game.gm.do("hold", place="orel", axis=True, why="Taken last week")
    assert latest(game.axis).endswith("Reason: Taken last week")


def test_the_reason_for_a_secret_move_is_secret_too(game):
    game.axis.do("remind", turn=2, text="Attack", private=True, why="Tula is empty")
    assert "Tula is empty" in latest(game.axis)
    assert "Tula is empty" not in game.soviet.get().text


def test_a_pause_stops_the_players_but_not_the_game_master(game):
    game.gm.do("pause", paused=True)
    assert "paused" in game.axis.reads("status").lower()
    assert game.table.refused("count", name="axis_losses", delta=1) == "The game master has paused the game."
    assert game.gm.refused("pause", paused=True) == "That changes nothing."
    game.gm.do("count", name="axis_losses", delta=1)
    game.gm.do("pause")
    game.axis.do("count", name="axis_losses", delta=1)
    assert game.axis.counter("Axis step losses") == 2


def test_an_announcement_outlasts_the_turn_and_the_next_announcement(game):
    for text in ("Lunch at one", "Prizes at six"):
        game.gm.do("announce", text=text)
    game.axis.do("end-turn", turn=1)
    banners = "The game master: Prizes at six Got it The game master: Lunch at one Got it"
    assert game.spectator.reads("announcement") == banners


def test_a_roll_back_restores_the_turn_s_start_with_its_secrets_and_keeps_the_log(game):
    game.axis.do("draw-plan", marker="hitler")
    game.axis.do("end-turn", turn=1)
    start = stored(game)
    game.axis.do("start-turn", turn=2)
    game.axis.do("reveal-plan")
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    game.soviet.do("write", text="Good move")
    game.axis.do("end-turn", turn=2)
    game.gm.do("roll-back", turn=2, why="Wrong weather")
    assert stored(game) == start
    assert "Rolled back to the start of turn 2" in latest(game.axis) and latest(game.axis).endswith("Wrong weather")
    assert sum("undone" in entry for entry in entries(game.axis)) == 3
    assert "Soviet T2 Good move" in entries(game.axis)
    assert "Siberians" not in game.gm.get().text


def test_a_roll_back_reaches_only_a_turn_that_stands():
    game = Game(turn=13)
    start = stored(game)
    game.gm.do("end-turn", turn=13)
    game.gm.do("roll-back", turn=13)
    for turn in (12, 14):
        assert f"has not played turn {turn}" in game.gm.refused("roll-back", turn=turn)
    assert stored(game) == start


def test_a_battle_rolls_back_past_both_halves_of_a_turn():
    field = battle({"C2": "infantry"})
    start = stored(field.game)
    field.move("C2", "C3")
    field.end_turn()
    field.do("roll-back", turn=1)
    assert stored(field.game) == start


def test_an_archived_game_can_be_read_and_reopened(game):
    game.gm.do("archive", archived=True)
    assert "archived" in game.gm.refused("count", name="axis_losses", delta=1)
    assert game.axis.get("report/").status_code == 200
    game.gm.do("archive")
    game.axis.do("count", name="axis_losses", delta=1)


def test_deleting_takes_two_steps_and_leaves_nothing_but_the_other_games():
    kept = Game()
    kept.axis.do("draw-plan")
    before, game = row_counts(), Game()
    game.table.look("axis").do("draw-plan")
    assert game.gm.client.post(f"{game.gm.url}delete/").status_code == 422
    game.gm.do("archive", archived=True)
    assert game.gm.client.post(f"{game.gm.url}delete/").url == "/"
    assert game.table.get().status_code == 404
    assert row_counts() == before
