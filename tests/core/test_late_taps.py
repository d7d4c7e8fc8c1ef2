"""A tap that arrives late acts on the moment that it was made in, or is refused aloud."""

import pytest

from tests.games.typhoon.reading import phase
from tests.games.typhoon.test_air_missions import BF109, Sortie
from tests.players import Player
from tests.reading import stored

MOVED_ON = "The game has moved on."


def test_next_that_was_tapped_offline_does_not_take_the_game_back(game):
    game.axis.do("start-turn", turn=1)
    button = game.soviet.page().find(id="next-phase")
    values = dict(pair.split("=") for pair in button["data-with"].split("&"))
    for later in ("axis_movement", "axis_combat"):
        game.axis.do("set-phase", turn=1, phase=later)
    assert game.soviet.refused("set-phase", **values) == MOVED_ON
    assert phase(game.axis) == "Axis combat"


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("set-phase", {"turn": 1, "phase": "axis_movement"}),
        ("end-turn", {"turn": 1}),
        ("hand-over", {}),
        ("i-am-done", {"turn": 1, "phase": "weather"}),
        ("attack", {"odds": "3-1", "then": "force"}),
    ],
)
def test_a_tap_that_depends_on_the_phase_is_refused_once_it_has_changed(game, action, values):
    Player(game.links["axis"]).sit()
    game.axis.answer_values(rows_from_one=0, attack_supply_cost=0)
    seen = game.axis.seen()
    game.soviet.do("set-phase", turn=1, phase="soviet_combat")
    before = stored(game)
    assert game.axis.refused(action, **values, **seen) == MOVED_ON
    assert stored(game) == before


def test_a_late_loss_adds_up_within_its_turn_and_chat_always_arrives(game):
    seen = game.axis.seen()
    game.soviet.do("count", name="soviet_losses", delta=2)
    game.soviet.do("set-phase", turn=1, phase="soviet_combat")
    game.axis.do("count", name="soviet_losses", delta=1, **seen)
    assert game.axis.counter("Soviet step losses") == 3
    game.soviet.do("end-turn", turn=1)
    assert game.axis.refused("count", name="soviet_losses", delta=1, **seen) == MOVED_ON
    game.axis.do("write", text="Back on line", **seen)


def test_a_device_s_own_queue_of_taps_goes_through(game):
    seen = game.axis.seen()
    game.axis.do("set-phase", turn=1, phase="axis_movement", **seen)
    game.axis.do("set-phase", turn=1, phase="axis_combat", during="axis_movement", **seen)
    assert phase(game.soviet) == "Axis combat"


def test_a_late_roll_does_not_settle_an_attack_that_has_changed(game):
    game.axis.answer_values(rows_from_one=0, attack_supply_cost=0)
    game.axis.do("attack", attack=12, defense=4, hex="M2829", then="declare")
    [attack], seen = game.axis.keys("attack"), game.axis.seen()
    game.soviet.do("attack", attack=12, defense=4, defense_artillery=4, hex="M2829", declared=attack, then="declare")
    assert "changed that after you tapped" in game.axis.refused("roll-attack", attack=attack, skip=True, **seen)


def test_a_secret_move_never_refuses_the_other_side_s_tap(game):
    seen = game.axis.seen()
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    game.axis.do("set-phase", turn=1, phase="axis_movement", **seen)
    assert phase(game.soviet) == "Axis movement"


def test_a_late_order_does_not_replace_the_one_that_a_team_mate_has_sealed_since(game):
    mate = Player(game.links["soviet"]).sit()
    game.axis.do("attack", attack=12, defense=4, hex="M2829", then="declare")
    [attack] = game.axis.keys("attack")
    game.soviet.do("defend", attack=attack, order="no_retreat")
    seen = game.soviet.seen()
    mate.do("defend", attack=attack, order="additional_retreat")
    before = stored(game)
    assert "changed that after you tapped" in game.soviet.refused("defend", attack=attack, order="no_retreat", **seen)
    assert stored(game) == before
    game.soviet.do("defend", attack=attack, order="no_retreat", **game.soviet.seen())


def test_a_late_choice_of_aircraft_gives_way_to_a_team_mate_s_but_not_to_the_enemy_s(game):
    mate, sortie = Player(game.links["axis"]).sit(), Sortie(game, purpose="support")
    sortie.commit("axis")
    seen, seen_by_soviet = game.axis.seen(), game.soviet.seen()
    mate.do("commit", **sortie.choice("axis", [BF109], []))
    assert "changed that after you tapped" in game.axis.refused("commit", **sortie.choice("axis", [], []), **seen)
    game.soviet.do("commit", **sortie.choice("soviet", [], []), **seen_by_soviet)
