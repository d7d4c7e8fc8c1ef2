"""The schedule of reinforcements and withdrawals."""

import pytest

from tests.players import Game, soup, words
from tests.reading import latest

pytestmark = pytest.mark.django_db


def lines(player):
    return [words(row) for row in soup(player.get("tool/schedule/").text).select("li[id]")]


def due(player):
    return [words(row.span) for row in player.panel("reminders").select("li[id^=reminder-]")]


@pytest.mark.parametrize(
    "cells",
    [
        "3\tAxis\tA division\n2\t\tMud",
        "3, German, A division\n2, both, Mud",
        "Text;Turn;Side\nA division;GT 3;axis\nMud;T2;",
        "Tour;Camp;Événement\nTour 3;Axe;A division\n2;les deux;Mud",
    ],
)
def test_a_sheet_is_read_with_or_without_a_header_in_either_language(game, cells):
    game.soviet.do("load-schedule", cells=cells)
    assert lines(game.axis) == ["Turn 2 Mud", "Turn 3 Axis A division"]
    assert "2 lines join the schedule" in latest(game.axis)


def test_a_side_goes_by_the_name_that_the_players_gave_it():
    gm = Game("marmitages", blue="Français", red="Ottomans").gm
    gm.do("load-schedule", cells="1;francais;Tanks\n2;OTTOMANS;<b>Guns\n3;red;Gas")
    assert lines(gm) == ["Turn 1 Français Tanks", "Turn 2 Ottomans <b>Guns", "Turn 3 Ottomans Gas"]


@pytest.mark.parametrize(
    ("line", "reason"), [("99;Axis;Late", "Turn"), ("4;Finns;Skis", "“Finns” is not one of"), ("4;Axis;", "Text")]
)
def test_a_bad_line_is_named_and_nothing_is_loaded(game, line, reason):
    refusal = game.axis.refused("load-schedule", cells=f"3;Axis;A division\n{line}")
    assert "Line 2" in refusal and reason in refusal and lines(game.axis) == []


def test_loading_again_adds_only_the_new_lines_and_a_line_can_be_dropped(game):
    game.axis.do("load-schedule", cells="3;Axis;A division")
    assert "already has all" in game.axis.refused("load-schedule", cells="3;Axis;A division")
    game.axis.do("load-schedule", cells="3;Axis;A division\n3;Soviet;A division")
    assert lines(game.axis) == ["Turn 3 Axis A division", "Turn 3 Soviet A division"]
    game.axis.do("drop-reminder", reminder=game.axis.keys("later")[0])
    assert lines(game.axis) == ["Turn 3 Soviet A division"]


def test_a_line_is_on_the_track_comes_due_and_stays_until_it_is_ticked(game):
    game.gm.do("load-schedule", cells="2;Soviet;Siberians")
    assert "Siberians" in str(game.axis.panel("track")) and due(game.soviet) == []
    game.gm.do("end-turn", turn=1)
    assert "Due for Soviet: Siberians" in latest(game.axis)
    game.gm.do("end-turn", turn=2)
    assert "Siberians" not in latest(game.axis) and due(game.soviet) == ["Turn 2 Soviet Siberians"]
    game.soviet.do("tick-reminder", reminder=game.soviet.keys("reminder")[0])
    assert due(game.soviet) == [] and lines(game.axis) == ["Turn 2 Soviet Siberians Done"]


def test_a_line_comes_due_once_in_a_battle_s_turn_of_two_halves():
    gm = Game("marmitages").gm
    gm.arrange("load-schedule", cells="1;;Fog lifts")
    gm.arrange("open-deployment")
    gm.arrange("ready")
    gm.do("end-turn", turn=0, phase="bombardment")
    gm.do("end-turn", turn=1, phase="blue")
    assert gm.reads("log").count("Due: Fog lifts") == 1 and due(gm) == ["Turn 1 Fog lifts"]
