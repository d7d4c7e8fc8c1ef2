"""The two Soviet replacement tables."""

from itertools import product

from tests.games.typhoon.charts.asking import FACES, WEATHERS, ask, rows, words

# Die, strongpoints, infantry, letters.
CARDS = {
    4: """
        1   4  1  SN
        2   3  1  SA
        3   3  1  SR
        4   3  1  SV
        5   2  2  VR
        6   1  2  RA
        7   1  2  RN
        8   1  3  VR
        9   1  3  AR
        10  0  4  AR
        11  0  3  RN
    """,
    5: """
        0   6  2  SV
        1   8  2  SN
        2   5  3  SR
        3   6  2  VA
        4   5  3  VS
        5   3  4  VRN
        6   2  4  AS
        7   2  4  VRN
        8   2  5  AR
        9   1  6  AR
        10  2  7  MR
        11  1  6  ARN
    """,
}
TABLES = {
    scenario: {int(die): (int(forts), int(infantry), sorted(letters)) for die, forts, infantry, letters in rows(card)}
    for scenario, card in CARDS.items()
}


def roll(scenario, die, **conditions):
    reply = ask("replacements", scenario=scenario, die=die, **conditions)
    return reply["drm"], (reply["strongpoints"], reply["infantry"], reply["events"])


def test_every_row_is_as_printed_and_mud_and_snow_add_1():
    for scenario, weather, die in product(TABLES, WEATHERS, FACES):
        drm = int(weather in ("mud", "snow"))
        assert roll(scenario, die, weather=weather) == (drm, TABLES[scenario][die + drm]), (scenario, weather, die)


def test_each_mandated_attack_owed_takes_1_off_the_campaigns_roll():
    for owed, die in product((1, 4), FACES):
        assert roll(5, die, mandated_attacks=owed) == (-owed, TABLES[5][max(0, die - owed)]), (owed, die)
    assert roll(5, 6, mandated_attacks=2, weather="snow") == (-1, TABLES[5][5])


def test_scenario_4_ignores_mandated_attacks():
    assert roll(4, 6, mandated_attacks=2) == (0, TABLES[4][6])


def test_every_letter_is_spelled_out():
    for die, gists in {
        1: ("general supply", "NKVD step"),
        3: ("type A step", "armor pool", "air step", "Moscow air units"),
        10: ("Moscow Panic", "mandated attack", "special pool", "garrison hex"),
    }.items():
        said = words(ask("replacements", scenario=5, die=die))
        assert all(gist in said for gist in gists), said
