"""The overrun and surrender tables."""

from tests.games.typhoon.charts.asking import FACES, WEATHERS, ask, by_weather, words


def overrun(**conditions):
    return ask("overrun", **{"attack": 12, "defense": 2} | conditions)


def test_every_modified_roll_gives_the_printed_result():
    for modifier in (-3, 0, 3):
        for die in FACES:
            total = die + modifier
            expected = "loss_and_retreat" if total <= 1 else "failed" if total >= 9 else "retreat"
            assert overrun(die=die, modifier=modifier)["result"] == expected, (die, modifier)


def test_every_modifier_is_as_printed():
    for conditions, drm in (
        ({}, 0),
        ({"settlement": "town"}, 0),
        ({"terrain": "hills"}, 2),
        ({"woods": True}, 2),
        ({"terrain": "hills", "woods": True}, 2),
        ({"river": True}, 2),
        ({"artillery_alone": True}, -1),
        ({"overrun_marker": True}, -1),
        ({"artillery_alone": True, "overrun_marker": True}, -2),
    ):
        assert overrun(**conditions)["drm"] == drm, conditions


def test_the_two_odds_modifiers_do_not_add_up():
    drms = {attack: overrun(attack=attack)["drm"] for attack in (17.5, 18, 23.5, 24, 200)}
    assert drms == {17.5: 0, 18: -1, 23.5: -1, 24: -2, 200: -2}


def test_a_river_adds_to_the_ground_and_the_sum_is_limited():
    assert overrun(woods=True, river=True)["drm"] == 3
    assert overrun(woods=True, river=True, attack=24)["drm"] == 2
    assert overrun(attack=24, artillery_alone=True, overrun_marker=True)["drm"] == -3
    assert overrun(woods=True, river=True, die=5)["result"] == "retreat"


def test_only_calm_dry_and_frost_turns_allow_an_overrun():
    assert {w: overrun(weather=w)["allowed"] for w in WEATHERS} == by_weather(True, False, True, False, False)
    assert not any(overrun(weather=weather, storm=True)["allowed"] for weather in WEATHERS)


def test_a_banned_overrun_says_why_and_has_no_result():
    for conditions, reason in (
        ({"weather": "mud"}, "Mud"),
        ({"storm": True}, "storm"),
        ({"supplied": False}, "out of supply"),
        ({"major_river": True}, "Major river"),
        ({"settlement": "city"}, "City"),
        ({"settlement": "major_city"}, "Major city"),
        ({"terrain": "marsh"}, "Marsh"),
        ({"terrain": "swamp", "weather": "frost"}, "Swamp"),
        ({"fortified": True}, "fortifications"),
        ({"woods": True, "lingering_mud": True}, "lingering mud [series]"),
    ):
        reply = overrun(die=5, **conditions)
        assert (reply["allowed"], "result" in reply) == (False, False), conditions
        assert reason in reply["summary"]


def test_lingering_mud_leaves_open_ground_dry():
    assert overrun(lingering_mud=True)["allowed"] is True


def test_low_odds_get_a_warning_and_are_still_resolved():
    low = overrun(attack=9, die=5)
    assert low["result"] == "retreat"
    assert "below 5-1" in words(low)
    assert "[series]" in words(low)
    assert "below" not in words(overrun(attack=10, die=5))


def test_a_hex_surrenders_on_3_or_less():
    assert [die for die in FACES if ask("surrender", die=die)["surrenders"]] == [1, 2, 3]


def test_command_adds_1_to_the_surrender_roll():
    assert [die for die in FACES if ask("surrender", die=die, in_command=True)["surrenders"]] == [1, 2]
