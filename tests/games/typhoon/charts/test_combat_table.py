"""The combat results table: its cells, its columns and its asterisk."""

from tests.games.typhoon.charts.asking import ask, rows, words

# As on the card, but for the die column and the attacker's 2R in row 10 at 1-2.
CARD = """
die       1-4  1-3  1-2  3-4  1-1  3-2  2-1  3-1  4-1  5-1  6-1  7-1  8-1  9-1  10-1
0    Att  1    .    .    1    .    .    .    .    .    .    .    .    .    .    .
0    Def  R    R    1R   2    2R   2R   2R   3R   3R   4R   E    E    E    E    E
1    Att  R    1    1    *    .    .    .    .    .    .    .    .    .    .    .
1    Def  .    R    1    1    1R   2R   2R   3R   3R   3R   4R   E    E    E    E
2    Att  R    R    1*   1    1*   1*   1*   .    *    .    .    .    .    .    .
2    Def  .    .    R    1    2    2    2    2R   3R   3R   3R   4R   E    E    E
3    Att  R    R    .    1*   2    .    .    1*   .    *    .    .    .    .    .
3    Def  .    .    .    R    1    R    1    2    2R   3R   3R   3R   4R   E    E
4    Att  R    R    R    .    1*   2    1    1    1*   .    *    .    .    .    .
4    Def  .    .    .    .    R    1    1    1    2    2R   3R   3R   3R   E    E
5    Att  R*   R    R    R    .    1*   2    2    .    1*   .    *    .    .    .
5    Def  .    .    .    .    .    R    1    1    1    2    2R   3R   3R   3R   E
6    Att  2R   R*   R    R    R    .    1*   .    2    .    1*   .    *    .    .
6    Def  .    .    .    .    .    .    R    R    1    1    2    2R   3R   3R   E
7    Att  2R   2R   R*   R*   R    R    .    .    .    1    1    1*   .    *    .
7    Def  .    .    .    .    .    .    R    R    R    1    1    2    2R   3R   3R
8    Att  2R   2R   2R   1R   R*   R    .    1*   .    .    .    1    1    .    .
8    Def  .    .    .    .    .    .    .    R    R    R    R    1    2    2R   3R
9    Att  3R   2R   2R   2R   1R   R*   R*   .    1*   .    .    .    1*   .    .
9    Def  .    .    .    .    .    .    .    .    R    R    R    R    1    1R   2R
10   Att  E    3R   2R   2R   2R   1R   1R   R*   .    1*   1*   .    .    1    .
10   Def  .    .    .    .    .    .    .    .    .    R    R    R    R    1    2R
11   Att  E    E    3R   2R   2R   2R   1R   1R   R    .    .    1    .    1    .
11   Def  .    .    .    .    .    .    .    .    .    .    .    R    R    R    1R
"""
HEAD, *LINES = rows(CARD)
COLUMNS = HEAD[1:]
CELLS = {
    (int(ours[0]), column): (attacker, defender)
    for ours, theirs in zip(LINES[::2], LINES[1::2], strict=True)
    for column, attacker, defender in zip(COLUMNS, ours[2:], theirs[2:], strict=True)
}


def loss(code, extra=0):
    steps = int("".join(filter(str.isdigit, code)) or 0) + (extra if "*" in code else 0)
    return {"steps": steps, "retreat": "R" in code, "eliminated": code == "E"}


def land_on(row, column, drm=0, **conditions):
    """Cancels `drm` with air support, and uses 1 more of it to reach the two end rows."""
    die = min(10, max(1, row))
    air = row - die - drm
    attack, defense = column.split("-")
    support = {"attack_air": max(0, -air), "defense_air": max(0, air)}
    return ask("combat", attack=attack, defense=defense, die=die, **support, **conditions)


def test_every_cell_gives_the_printed_result():
    assert len(CELLS) == 12 * 15
    for (row, column), (attacker, defender) in CELLS.items():
        reply = land_on(row, column)
        got = [reply[key] for key in ("row", "column", "attacker", "defender", "armor_attrition")]
        assert got == [row, column, loss(attacker), loss(defender), "*" in attacker]


def test_only_cells_with_an_asterisk_cost_the_extra_steps():
    for (row, column), (attacker, defender) in CELLS.items():
        reply = land_on(row, column, 3, attack_supply=False, strongpoint=True, defender="axis", mandated=True)
        assert (reply["attacker"], reply["defender"]) == (loss(attacker, 3), loss(defender)), (row, column)


def test_each_condition_of_the_asterisk_costs_one_step():
    for conditions, drm, steps in (
        ({}, 0, 0),
        ({"attack_supply": False}, 2, 1),
        ({"strongpoint": True}, 1, 1),
        ({"fortified_line": True}, 1, 1),
        ({"strongpoint": True, "fortified_line": True}, 2, 1),
        ({"mandated": True, "defender": "axis"}, 0, 1),
        ({"mandated": True, "defender": "soviet"}, 0, 0),
        ({"attack_supply": False, "fortified_line": True}, 3, 2),
    ):
        assert land_on(2, "4-1", drm, **conditions)["attacker"] == loss("*", steps), conditions


def test_armor_attrition_is_recalled_only_with_an_asterisk_and_a_lost_step():
    assert "Armor attrition" in words(land_on(2, "1-1"))
    assert "Armor attrition" not in words(land_on(2, "4-1"))
    assert "Armor attrition" not in words(land_on(3, "1-1"))


def test_odds_round_in_the_defenders_favour():
    for below, column in zip([None, *COLUMNS], COLUMNS, strict=False):
        attack, defense = (10 * int(number) for number in column.split("-"))
        assert ask("combat", attack=attack, defense=defense)["column"] == column
        assert ask("combat", attack=attack - 0.5, defense=defense).get("column") == below


def test_odds_above_the_last_column_use_it():
    reply = ask("combat", attack=500, defense=1)
    assert (reply["column"], reply["points_to_next_column"]) == ("10-1", None)


def test_an_attack_below_the_first_column_cannot_be_declared():
    reply = ask("combat", attack=1, defense=5, die=1)
    assert reply["allowed"] is False
    assert "[series]" in reply["summary"]
    assert not {"column", "attacker", "chances"} & set(reply)


def test_a_roll_past_either_end_uses_that_row():
    assert ask("combat", attack=1, defense=1, die=1, attack_air=3)["row"] == 0
    assert ask("combat", attack=1, defense=1, die=10, defense_air=3)["row"] == 11


def test_the_row_and_the_mended_cell_show_their_standing():
    assert "row 10 [inferred]" in words(land_on(10, "1-3"))
    assert "2R [inferred]" in words(land_on(10, "1-2"))
    assert "2R [inferred]" not in words(land_on(10, "1-3"))


def test_the_preview_says_how_far_off_the_next_column_is():
    reply = ask("combat", attack=17, defense=5)
    assert reply["points_to_next_column"] == 3
    assert "3 more points reach 4-1" in words(reply)
    assert not {"row", "attacker", "defender"} & set(reply)


def test_expected_losses_are_the_mean_of_the_column():
    for column in COLUMNS:
        attack, defense = column.split("-")
        ours, theirs = ([loss(CELLS[row, column][side]) for row in range(1, 11)] for side in (0, 1))
        assert ask("combat", attack=attack, defense=defense)["expected"] == {
            "attacker_steps": sum(each["steps"] for each in ours) / 10,
            "defender_steps": sum(each["steps"] for each in theirs) / 10,
            "attacker_eliminated": sum(each["eliminated"] for each in ours) / 10,
            "defender_eliminated": sum(each["eliminated"] for each in theirs) / 10,
            "hex_cleared": sum(each["eliminated"] or each["retreat"] for each in theirs) / 10,
        }
