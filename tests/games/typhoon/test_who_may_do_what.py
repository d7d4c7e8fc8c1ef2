import pytest

from tests.games.typhoon.reading import air_keys, chore, letters, losses, lost_key, totals, turn
from tests.reading import stored
from tracker.engine.registry import KINDS


def own_business(game, side):
    """Taps that only this side, or someone who speaks for it, may make. In this order they all succeed."""
    gm = game.gm
    gm.do("add-air", side=side, units="Biplane", role="fighter", rating=1, support=0)
    gm.do("lose-units", side=side, names="Lost one", box="cadre")
    gm.do("launch")
    plane, unit = air_keys(gm)["Biplane #1"], lost_key(gm, "Lost one")
    taps = [
        ("count", {"name": f"{side}_infantry", "delta": 1}),
        ("set-counter", {"name": f"{side}_air", "value": 2}),
        ("add-air", {"side": side, "units": "Biplane", "role": "fighter", "rating": 1, "support": 0}),
        ("move-air", {"units": plane, "box": "destroyed"}),
        ("replace-air", {"units": plane}),
        ("rate-air", {"units": plane, "rating": 2}),
        ("commit", {"mission": gm.keys("mission")[0], "side": side}),
        ("remove-air", {"units": plane}),
        ("lose-units", {"side": side, "names": "Another"}),
        ("move-unit", {"unit": unit, "to": "active"}),
        ("return-unit", {"unit": unit}),
    ]
    if side == "axis":
        return [*taps, ("draw-plan", {}), ("reveal-plan", {})]
    gm.do("start-turn", turn=1, dice="1")
    owed = [("count", {"name": name, "delta": 1}) for name in ("strongpoints", "mandated_attacks")]
    return [*taps, *owed, ("choose", {"todo": letters(gm)["N"], "option": "nkvd_step"})]


@pytest.mark.parametrize(("side", "other"), [("axis", "soviet"), ("soviet", "axis")])
def test_a_side_cannot_touch_the_other_s_sheet_or_replacements(game, side, other):
    for action, values in own_business(game, side):
        assert getattr(game, other).refused(action, **values) == f"Only {side.title()} can do that.", action
        getattr(game, side).do(action, **values)


@pytest.mark.parametrize("side", ["axis", "soviet"])
@pytest.mark.parametrize("role", ["table", "gm"])
def test_the_table_and_the_game_master_act_for_both_sides(game, role, side):
    for action, values in own_business(game, side):
        assert getattr(game, role).post(action, **values).status_code == 200, action


@pytest.mark.parametrize("role", ["axis", "soviet", "table", "gm"])
def test_every_player_changes_the_shared_tracks(game, role):
    player = getattr(game, role)
    player.do("count", name="axis_losses", delta=1)
    player.do("count", name="soviet_losses", delta=2)
    player.do("hold", place="kalinin", axis=True)
    player.do("end-turn", turn=1)
    assert (losses(player), totals(player), turn(player)) == ((1, 2), (5, 1, 3, 2), 2)


def test_a_rolled_procedure_changes_the_other_side_s_tracks(game):
    chore(game.axis, "weather", 1)
    chore(game.axis, "replacements", 1, 9)
    assert game.axis.counter("Soviet infantry replacements") == 6


def test_a_spectator_only_watches(game):
    before = stored(game)
    assert {game.spectator.post(action).status_code for action in KINDS["typhoon"].actions} == {403}
    assert stored(game) == before


def test_a_side_is_not_offered_the_other_s_buttons(game):
    buttons = {button.get("aria-label") for button in game.axis.page().find_all("button")}
    assert "Increase Axis infantry replacements" in buttons
    assert "Increase Soviet infantry replacements" not in buttons
