import pytest

from tests.games.typhoon.reading import apply, game_on, losses, proposed

pytestmark = pytest.mark.django_db
LOSS, RETREAT, FAILS = "loses 1 step", "retreats 2 hexes", "fails"


@pytest.mark.parametrize(
    ("factors", "die", "outcome"),
    [
        ({}, 1, LOSS),
        ({}, 8, RETREAT),
        ({}, 9, FAILS),
        ({"terrain": "hills", "woods": True}, 6, RETREAT),
        ({"woods": True}, 7, FAILS),
        ({"terrain": "hills", "river": True}, 5, RETREAT),
        ({"attack": 18}, 2, LOSS),
        ({"attack": 24}, 3, LOSS),
        ({"attack": 24}, 4, RETREAT),
    ],
)
def test_an_overrun_follows_its_table(game, factors, die, outcome):
    game.axis.do("roll-overrun", **{"attack": 14, "defense": 2} | factors, dice=die)
    assert outcome in game.axis.panel("results").select_one(".headline").text
    apply(game.axis)
    assert losses(game.axis) == (0, int(outcome == LOSS))


def test_a_soviet_overrun_costs_the_axis_the_step(game):
    game.soviet.do("roll-overrun", defender="axis", attack=14, defense=2, dice="1")
    assert proposed(game.soviet) == ("1", "0")


@pytest.mark.parametrize(
    ("weather", "storm", "factors", "reason"),
    [
        ("mud", False, {}, "mud"),
        ("snow", False, {}, "snow"),
        ("arctic", False, {}, "arctic"),
        ("dry", True, {}, "storm"),
        ("frost", False, {"supplied": False}, "supply"),
        ("dry", False, {"terrain": "marsh"}, "marsh"),
        ("dry", False, {"settlement": "city"}, "city"),
        ("dry", False, {"major_river": True}, "major river"),
        ("dry", False, {"fortified": True}, "fortifications"),
    ],
)
def test_a_banned_overrun_says_why(weather, storm, factors, reason):
    axis = game_on(7, weather, storm=storm).axis
    assert reason in axis.refused("roll-overrun", attack=14, defense=2, **factors).lower()


def test_lingering_mud_bans_an_overrun_only_in_woods():
    axis = game_on(7, "dry", previous="mud").axis
    assert "No overrun" in axis.refused("roll-overrun", attack=14, defense=2, woods=True)
    axis.do("roll-overrun", attack=14, defense=2, dice="1")
    assert proposed(axis) == ("0", "1")


def test_low_odds_get_a_warning_and_not_a_refusal(game):
    game.axis.do("roll-overrun", attack=4, defense=2, dice="5")
    assert "below 5-1" in game.axis.reads("results")


@pytest.mark.parametrize(
    ("in_command", "die", "outcome"),
    [(False, 3, "surrenders"), (False, 4, "holds out"), (True, 2, "surrenders"), (True, 3, "holds out")],
)
def test_a_hex_surrenders_on_3_or_less_and_a_headquarters_adds_1(game, in_command, die, outcome):
    game.soviet.do("roll-surrender", in_command=in_command, dice=die)
    assert f"The hex {outcome}" in game.soviet.reads("results")


def test_the_steps_that_surrender_go_on_the_soviet_loss_track(game):
    game.soviet.do("roll-surrender", dice="1")
    assert proposed(game.soviet) == ("0", "")
    apply(game.soviet, soviet_steps=4)
    assert losses(game.soviet) == (0, 4)
