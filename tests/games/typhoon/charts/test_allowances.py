"""The movement allowance chart, and the chart of what supply and weather allow."""

from itertools import product

from tests.games.typhoon.charts.asking import WEATHERS, ask, rows, words

PHASES = ("movement", "reaction", "motorized_movement")
NO = None
SHARES = {
    "axis_motorized": (1, 0.5, 0.5),
    "axis_foot": (1, NO, NO),
    "axis_cavalry": (1, NO, 0.5),
    "axis_msu": (1, NO, NO),
    "soviet_hq": (1, NO, NO),
    "soviet_motorized": (0.5, 0.5, 1),
    "soviet_cavalry": (1, NO, 0.5),
    "soviet_foot": (1, NO, NO),
    "soviet_activated": (NO, NO, 1),
    "soviet_msu": (1, NO, NO),
    "soviet_train": (1, NO, 1),
}
# Out of supply, the five weathers, then storm. A allows, N bans, P may allow, M defers, and digits are notes.
ACTIONS = rows("""
movement            A1  A  A   A2  A    A2   M
motorized_movement  A1  A  A   A3  A45  A45  M
reaction            N   A  A   A3  A    A    M
infiltration        A   A  N   A   A    A    M
one_hex             P   A  A   A   A    A    M
rail                N   A  A   A   A6   A6   M
strategic           N   A  A   A   A    A    M
zoc                 A   A  A7  A8  A78  A78  M
overrun             N   A  N   A   N    N    N
combined_arms       A   A  N   A   N    N    M
panzer_integrity    N   A  A   A   A    A    M
""")
NOTES = {
    "1": "drops by 2",
    "2": "motorized and artillery units have 1 less",
    "3": "Axis motorized units have 1 less",
    "4": "Soviet ski unit",
    "5": "Closed to Axis motorized",
    "6": "3 stacking points",
    "7": "towns, cities and connected road",
    "8": "terrain that the weather has opened",
    "P": "has the points to enter",
}


def allowance(unit, phase, printed=7, **conditions):
    return ask("allowance", unit=unit, phase=phase, printed=printed, **conditions)


def points(unit, phase, **conditions):
    """In Dry, Mud, Frost, Snow and Arctic."""
    return [allowance(unit, phase, weather=weather, **conditions)["allowance"] for weather in WEATHERS]


def test_every_unit_gets_its_printed_share_and_keeps_the_fraction():
    for unit, shares in SHARES.items():
        for phase, share in zip(PHASES, shares, strict=True):
            reply = allowance(unit, phase)
            assert (reply["allowed"], reply["allowance"]) == (share is not NO, share and 7 * share), (unit, phase)


def test_out_of_supply_takes_2_off_before_halving_and_bans_reaction():
    for unit, shares in SHARES.items():
        for phase, share in zip(PHASES, shares, strict=True):
            expected = NO if phase == "reaction" else share and 5 * share
            assert allowance(unit, phase, supplied=False)["allowance"] == expected, (unit, phase)


def test_the_cold_slows_axis_motorized_units_and_snow_closes_their_second_move():
    assert points("axis_motorized", "movement") == [7, 7, 6, 7, 6]
    assert points("axis_motorized", "reaction") == [3.5, 3.5, 3, 3.5, 3.5]
    assert points("axis_motorized", "motorized_movement") == [3.5, 3.5, 3, NO, NO]


def test_the_cold_slows_axis_artillery_but_not_soviet():
    assert points("axis_foot", "movement", artillery=True) == [7, 7, 6, 7, 6]
    assert points("soviet_foot", "movement", artillery=True) == [7] * 5


def test_weather_leaves_every_other_allowance_alone():
    for unit in sorted(set(SHARES) - {"axis_motorized"}):
        for phase, share in zip(PHASES, SHARES[unit], strict=True):
            assert points(unit, phase) == [share and 7 * share] * 5, (unit, phase)


def test_reductions_add_up_and_stop_at_zero():
    assert allowance("axis_motorized", "movement", weather="frost", supplied=False)["allowance"] == 4
    assert allowance("axis_foot", "movement", printed=1, supplied=False)["allowance"] == 0


def test_soviet_ski_units_join_the_motorized_phase_in_snow_at_no_invented_rate():
    replies = [allowance("soviet_foot", "motorized_movement", ski=True, weather=weather) for weather in WEATHERS]
    assert [reply["allowed"] for reply in replies] == [False, False, False, True, True]
    assert replies[3]["allowance"] is None
    assert "[not on the cards]" in words(replies[3])
    assert not allowance("axis_foot", "motorized_movement", ski=True, weather="snow")["allowed"]


def test_units_that_the_snow_note_does_not_name_get_a_warning():
    assert "[not on the cards]" in words(allowance("soviet_cavalry", "motorized_movement", weather="snow"))
    assert "[not on the cards]" not in words(allowance("soviet_cavalry", "motorized_movement", weather="frost"))
    assert "[not on the cards]" not in words(allowance("soviet_motorized", "motorized_movement", weather="snow"))


def test_an_armored_train_is_reminded_to_move_only_once():
    for phase in ("movement", "motorized_movement"):
        assert "only one of its two phases" in words(allowance("soviet_train", phase))


def test_every_action_is_allowed_or_banned_as_printed_and_shows_its_notes():
    for action, unsupplied, *by_weather, in_storm in ACTIONS:
        for (weather, cell), storm, supplied in product(
            zip(WEATHERS, by_weather, strict=True), (False, True), (True, False)
        ):
            marks = cell + in_storm * storm + unsupplied * (not supplied)
            reply = ask("action", action=action, weather=weather, storm=storm, supplied=supplied)
            shown = {mark for mark, note in NOTES.items() if note in words(reply)}
            expected = (False, set()) if "N" in marks else (True, set(marks) & set(NOTES))
            assert (reply["allowed"], shown) == expected, (action, weather, storm, supplied)


def test_lingering_mud_bans_in_woods_what_mud_bans():
    for action, _, _, in_mud, *_ in ACTIONS:
        reply = ask("action", action=action, lingering_mud=True, woods=True)
        assert reply["allowed"] == (in_mud != "N"), action
        assert "[series]" in words(reply)
        assert ask("action", action=action, lingering_mud=True)["allowed"] is True
