import pytest

from tests.games.typhoon.reading import chore, counters, game_on, letters, lost_key, lost_units, totals
from tests.reading import latest

pytestmark = pytest.mark.django_db
POINTS = ("Soviet type A replacements", "Soviet NKVD replacements", "Soviet air replacements")


def rolled(die, turn=1, weather="dry", owed=0, **options):
    soviet = game_on(turn, weather, **options).soviet
    if owed:
        soviet.do("count", name="mandated_attacks", delta=owed)
    chore(soviet, "replacements", turn, die)
    return soviet


def credited(player):
    return (*counters(player, "Soviet strongpoints", "Soviet infantry replacements"), "".join(letters(player)))


@pytest.mark.parametrize(
    ("scenario", "weather", "owed", "die", "expected"),
    [
        (4, "dry", 0, 1, (4, 1, "SN")),
        (4, "mud", 0, 10, (0, 3, "RN")),
        (4, "dry", 2, 5, (2, 2, "VR")),
        (5, "dry", 0, 5, (3, 4, "VRN")),
        (5, "frost", 0, 8, (2, 5, "AR")),
        (5, "snow", 0, 10, (1, 6, "ARN")),
        (5, "mud", 2, 4, (6, 2, "VA")),
        (5, "dry", 3, 1, (6, 2, "SV")),
    ],
)
def test_the_roll_credits_the_tracks_with_its_modifiers(scenario, weather, owed, die, expected):
    assert credited(rolled(die, 7, weather, owed, scenario=scenario)) == expected


def test_the_roll_waits_for_the_weather(game):
    assert "weather first" in game_on(3).soviet.refused("do-chore", turn=3, chore="replacements", dice="5")
    assert "Weather: Dry" in game.soviet.do("do-chore", turn=1, chore="replacements", dice="5")


def test_the_short_scenarios_leave_replacements_to_the_players():
    soviet = rolled("", 26, scenario=2)
    assert credited(soviet) == (0, 0, "")
    assert "by hand" in latest(soviet)


@pytest.mark.parametrize(("turn", "todo", "owed"), [(5, "R", 0), (6, "MR", 0), (19, "MR", 0), (20, "R", 1)])
def test_the_letter_m_is_nothing_then_panic_then_a_mandated_attack(turn, todo, owed):
    soviet = rolled(10, turn)
    assert credited(soviet) == (2, 7, todo)
    assert soviet.counter("Mandated attacks owed") == owed


def test_a_letter_stays_over_the_turns_until_its_choice_is_made():
    soviet = rolled(1)
    soviet.do("end-turn", turn=1)
    waiting = letters(soviet)
    assert list(waiting) == ["S", "N"]
    soviet.do("choose", todo=waiting["S"], option="stack_supplied")
    assert list(letters(soviet)) == ["N"]


@pytest.mark.parametrize(
    ("die", "letter", "option", "expected"),
    [
        (3, "A", "type_a_step", (1, 0, 0)),
        (1, "N", "nkvd_step", (0, 1, 0)),
        (3, "V", "air_step", (0, 0, 1)),
        (3, "V", "moscow_air", (0, 0, 0)),
        (2, "R", "garrison", (0, 0, 0)),
        (3, "A", "pass", (0, 0, 0)),
    ],
)
def test_a_letter_credits_only_what_was_chosen(die, letter, option, expected):
    soviet = rolled(die)
    soviet.do("choose", todo=letters(soviet)[letter], option=option)
    assert counters(soviet, *POINTS) == expected
    assert letter not in letters(soviet)


def test_a_letter_offers_only_its_own_choices():
    soviet = rolled(1)
    assert "letter S offers" in soviet.refused("choose", todo=letters(soviet)["S"], option="type_a_step")
    assert "S" in letters(soviet)


def test_a_letter_is_spent_once():
    soviet = rolled(1)
    key = letters(soviet)["N"]
    soviet.do("choose", todo=key, option="nkvd_step")
    assert "no longer there" in soviet.refused("choose", todo=key, option="nkvd_step")
    assert counters(soviet, *POINTS) == (0, 1, 0)


def test_draws_from_the_pools_go_into_the_ledger_at_the_players_prices():
    soviet = game_on(1, "dry").soviet
    soviet.do("save-settings", vp_armor_pool=2, vp_special_pool=1)
    chore(soviet, "replacements", 1, 8)
    waiting = letters(soviet)
    soviet.do("choose", todo=waiting["A"], option="armor_pool")
    soviet.do("choose", todo=waiting["R"], option="special_pool")
    assert totals(soviet) == (3, 3, 3, 3)


def test_the_loss_track_does_not_stop_at_9(game):
    game.axis.do("count", name="soviet_losses", delta=9)
    game.axis.do("count", name="soviet_losses", delta=1)
    assert game.soviet.counter("Soviet step losses") == 10


def lose(player, box, unit_class="ordinary", **points):
    player.do("lose-units", side="soviet", names="316 Rifle", box=box, unit_class=unit_class)
    for kind, amount in points.items():
        player.do("count", name=f"soviet_{kind}", delta=amount)
    return lost_key(player, "316 Rifle")


def test_several_lost_units_are_named_at_once(game):
    game.soviet.do("lose-units", side="soviet", names="316 Rifle, 4 Tank; 50 Cavalry")
    assert lost_units(game.axis, "soviet") == {"Eliminated": ["316 Rifle", "4 Tank", "50 Cavalry"]}


@pytest.mark.parametrize(("unit_class", "cost"), [("ordinary", 1), ("costly", 2)])
def test_leaving_cadre_spends_the_printed_infantry_points(game, unit_class, cost):
    game.soviet.do("move-unit", unit=lose(game.soviet, "cadre", unit_class, infantry=5), to="active")
    assert lost_units(game.soviet, "soviet") == {"Active": ["316 Rifle"]}
    assert game.soviet.counter("Soviet infantry replacements") == 5 - cost


def test_a_unit_stays_in_cadre_without_the_points(game):
    unit = lose(game.soviet, "cadre", "costly", infantry=1)
    assert "2 needed, only 1 left" in game.soviet.refused("move-unit", unit=unit, to="active")
    assert lost_units(game.soviet, "soviet") == {"Cadre": ["316 Rifle"]}


@pytest.mark.parametrize(
    ("box", "unit_class", "to", "expected"),
    [("eliminated", "ordinary", "cadre", (1, 3)), ("cadre", "type_a", "active", (3, 1))],
)
def test_the_player_enters_a_cost_that_the_cards_do_not_give(game, box, unit_class, to, expected):
    unit = lose(game.soviet, box, unit_class, infantry=3, type_a=3)
    assert game.soviet.refused("move-unit", unit=unit, to=to).startswith("Cost:")
    game.soviet.do("move-unit", unit=unit, to=to, cost=2)
    assert counters(game.soviet, "Soviet infantry replacements", "Soviet type A replacements") == expected


def test_moving_down_is_free_whatever_the_cost_box_says(game):
    game.soviet.do("move-unit", unit=lose(game.soviet, "cadre", infantry=1), to="eliminated", cost=1)
    assert lost_units(game.soviet, "soviet") == {"Eliminated": ["316 Rifle"]}
    assert game.soviet.counter("Soviet infantry replacements") == 1


def test_an_active_unit_goes_back_to_the_map(game):
    game.soviet.do("return-unit", unit=lose(game.soviet, "active"))
    assert lost_units(game.soviet, "soviet") == {}
    assert "316 Rifle returns to the map" in latest(game.soviet)


def test_the_axis_has_no_nkvd(game):
    assert "NKVD" in game.axis.refused("lose-units", side="axis", names="7 Panzer", unit_class="nkvd")
