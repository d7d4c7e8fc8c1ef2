"""Attacks whose odds are tapped, and those declared by hex alone."""

from urllib.parse import parse_qsl

import pytest

from tests.games.typhoon.reading import apply, game_on, losses
from tests.players import soup, words
from tests.reading import latest

pytestmark = pytest.mark.django_db


def strip(player, tool="attack", **values):
    return [words(face) for face in soup(player.get(f"tool/{tool}-chances/", **values).text).select(".face")]


def opened(player, place=0):
    return dict(parse_qsl(player.panel("attacks").select("[data-fill]")[place]["data-fill"]))


def test_the_strip_is_the_card_s_column(game):
    game.table.answer_values(rows_from_one=0)
    column = ["· 3R", "* 3R", "· 2R", "1* 2", "· 1", "1 1", "· R", "· R", "1* R", "· ·"]
    assert strip(game.table, odds="5-1", net=1) == [f"{die} {cell}" for die, cell in enumerate(column, 1)]
    assert strip(game.table, attack="8+7", defense=3, river=True) == strip(game.table, odds="5-1", net=1)
    assert strip(game.table, "overrun", odds=9)[1:3] == ["2 1 step, retreat", "3 retreat"]


def test_a_tapped_modifier_is_the_net_one(game):
    game.table.do("attack", odds="4-1", attack_air=2, net=-1, dice="4")
    assert "4 − 1 tapped modifier = 3" in latest(game.table)
    assert "stands in for: −2 attacker's air support" in latest(game.table)


def test_an_asterisk_asks_about_what_tapped_odds_leave_unsaid(game):
    game.table.do("count", name="mandated_attacks", delta=1)
    game.table.do("attack", odds="2-1", defender="axis", strongpoint=True, dice="1")
    assert [box["value"] for box in game.table.panel("results").select("[name=asterisk]")] == ["unsupplied", "mandated"]
    apply(game.table, asterisk="mandated,fortified")
    assert losses(game.table) == (2, 3)
    assert game.table.counter("Mandated attacks owed") == 0


@pytest.mark.parametrize("values", [{"attack": 8, "defense": 4, "dice": "2"}, {"odds": "2-1", "dice": "3"}])
def test_it_asks_nothing_of_a_worked_attack_or_without_an_asterisk(game, values):
    game.table.do("attack", **values)
    assert not game.table.panel("results").select("[name=asterisk]")


def test_a_result_that_changes_nothing_does_not_wait_to_be_applied(game):
    game.table.do("attack", odds="2-1", dice="7")
    assert "not applied" not in game.table.reads("due")
    game.table.do("attack", odds="2-1", dice="8")
    assert len(game.table.panel("results").select(".result")) == 1
    game.table.do("end-turn", turn=1, asks=True)
    assert not game.table.panel("results").select(".result")


@pytest.mark.parametrize("typed", ["p2814N4040", "P2814 N4040", "P2814, N4040,"])
def test_several_hexes_are_declared_at_once(game, typed):
    game.axis.do("attack", hex=typed, then="declare")
    assert [opened(game.soviet, place)["hex"] for place in (0, 1)] == ["P2814", "N4040"]
    assert game.axis.refused("roll-attack", attack=game.axis.keys("attack")[0], skip=True).startswith("Attack:")


def test_a_declaration_needs_a_hex_that_fits_or_odds(game):
    assert "its hex or its odds" in game.axis.refused("attack", then="declare")
    assert game.axis.refused("attack", hex="Tula, " + "x" * 21, then="declare").startswith("Hex:")
    assert game.axis.keys("attack") == []


def test_the_defender_s_answer_outlasts_the_strengths_and_their_own_guns(game):
    game.axis.do("attack", hex="P2814", then="declare")
    game.soviet.do("defend", attack=game.axis.keys("attack")[0], order="no_retreat")
    game.axis.do("attack", **opened(game.axis), attack=12, defense=4, then="declare")
    game.soviet.do("attack", **opened(game.soviet), defense_artillery=2, then="declare")
    assert "The defender is ready" in game.axis.reads("attacks")
    game.axis.do("attack", **opened(game.axis) | {"attack": 20}, then="declare")
    assert "The defender has not answered" in game.axis.reads("attacks")


def costs(player):
    return {
        words(row.th): [words(cell) for cell in row.select("td")] for row in player.panel("moving").select("tbody tr")
    }


def test_today_s_costs_and_bans_are_the_card_s():
    mud, arctic = game_on(7, "mud").table, game_on(40, "arctic").table
    some = ("Clear", "Hills", "Swamp", "Motorway", "Minor road, clear", "Woods", "River", "Lake")
    assert [" ".join(costs(mud)[name]) for name in some] == [
        "2 3†", "3 3", "3 ✕", "1 ½", "as the hex as the hex", "+1 +2", "+2 +2", "✕ ✕",
    ]  # fmt: skip
    assert [" ".join(costs(arctic)[name]) for name in some] == [
        "2 2", "3 3", "2 3", "1 ½", "1 1", "+1 +2", "– –", "2 2",
    ]  # fmt: skip
    assert "Not today Infiltration Overrun Combined arms bonus" in mud.reads("allowed")
    assert "Axis motorized full ½ ✕" in arctic.reads("allowed")


def test_air_support_shows_before_the_roll(game):
    assert "−4 attacker" in game.table.get("tool/attack-chances/", attack_air=4).text


def test_a_result_that_changed_nothing_does_not_come_back(game):
    game.table.do("attack", odds="2-1", dice="7")
    game.table.do("attack", odds="2-1", dice="3")
    [shown] = game.table.keys("result")
    game.table.do("apply-result", result=shown, asks=True)
    assert game.table.keys("result") == []
