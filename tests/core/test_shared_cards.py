"""What one player enters on a shared card is what the other applies."""

from tests.games.typhoon.reading import losses


def enter(player, box, *values):
    return player.client.post(f"{player.url}enter/", {"control": box, "value": values}, headers={"HX-Request": "true"})


def test_an_entry_counts_even_if_the_screen_that_applies_it_is_behind(game):
    game.gm.do("count", name="axis_supply", delta=5)
    game.gm.do("attack", attack=12, defense=4, dice="3", then="force")
    [result] = game.gm.keys("result")
    enter(game.axis, f"{result} supply", "2")
    assert game.soviet.panel("drafts").i["data-values"] == '["2"]'
    game.soviet.do("apply-result", result=result, supply=0, shared=f"supply {result} supply")
    assert (game.soviet.counter("Axis supply points"), losses(game.soviet)) == (3, (1, 2))


def test_only_a_player_of_a_running_game_enters_anything(game):
    assert enter(game.spectator, "turn-1 weather", "3").status_code == 403
    assert enter(game.axis, "turn-1 weather", "3" * 501).status_code == 422
    game.gm.do("pause", paused=True)
    assert enter(game.axis, "turn-1 weather", "3").status_code == 422
    assert game.axis.panel("drafts").i is None


def test_a_screen_s_tap_is_refused_if_the_card_was_changed_before_it_arrived(game):
    game.gm.do("attack", attack=12, defense=4, dice="3", then="force")
    [result] = game.gm.keys("result")
    tap = {"result": result, "shared": f"axis_steps {result} axis_steps"} | game.soviet.seen()
    enter(game.axis, f"{result} axis_steps", "0")
    assert "changed that after you tapped" in game.soviet.refused("apply-result", axis_steps=1, **tap)
    game.soviet.do("apply-result", axis_steps=0, **tap)
    assert losses(game.soviet) == (0, 2)
