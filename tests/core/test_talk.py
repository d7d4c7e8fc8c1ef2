"""Chat, notes, "since you left" and free dice."""

import pytest

from tests.players import soup, words
from tests.reading import entries, latest


def missed(player, after):
    return [words(line) for line in soup(player.get("missed/", after=after).text).select(".said")]


def luck(player):
    """Each figure's caption and its count of each face."""
    figures = soup(player.get("tool/luck/").text).select("figure")
    return [(words(f.figcaption), [int(words(bar.small).split()[0]) for bar in f.select("li")]) for f in figures]


def test_chat_reaches_everyone_and_undo_passes_over_it(game):
    game.axis.do("count", name="axis_losses", delta=1)
    game.soviet.do("write", text="Ouch {n}")
    game.axis.undo()
    assert "Soviet T1 Ouch {n}" in entries(game.spectator)
    assert game.axis.counter("Axis step losses") == 0


def test_a_note_is_for_everyone_and_a_private_one_for_the_side(game):
    game.axis.do("write", text="Resume on Sunday", to="note")
    game.axis.do("write", text="Drive on Tula", to="private")
    game.axis.do("write", text="Good evening")
    notes = {role: [words(n) for n in getattr(game, role).panel("notes").select(".said")] for role in game.links}
    assert notes.pop("axis") == ["Drive on Tula", "Resume on Sunday"]
    assert list(notes.values()) == [["Resume on Sunday"]] * 4
    assert game.table.refused("write", text="Mine", to="private") == "Only a side has private notes."


def test_since_you_left_lists_what_the_others_did_in_the_open(game):
    game.soviet.do("write", text="Already seen")
    game.axis.do("count", name="axis_losses", delta=1)
    game.axis.do("write", text="Drive on Tula", to="private")
    game.soviet.do("write", text="My own words")
    game.table.look("soviet")
    # Entries 1 to 3 are the start, the Soviet device and the first message.
    assert missed(game.soviet, 3)[0] == "Looked at the secrets of Soviet."
    assert not [line for line in missed(game.soviet, 3) if "Tula" in line or "My own words" in line]
    assert "Axis step losses: 0 → 1" in game.soviet.get("missed/", after=3).text
    game.soviet.client.post(f"{game.soviet.url}caught-up/", {"after": 99})
    assert missed(game.soviet, 99) == []


def test_a_free_roll_shows_its_dice_and_reason_and_cannot_be_undone(game):
    game.axis.do("roll-dice", handful=" 3D6 - 1", dice="6, 1, 4", reason="Who buys")
    assert latest(game.soviet) == "Axis T1 Rolled 3d6−1: 10 Reason: Who buys Real dice: 6, 1, 4"
    assert game.axis.panel("last").select("[data-do=undo]") == []


@pytest.mark.parametrize(
    ("handful", "dice", "said"),
    [
        ("d%", "00", "1d100: 100"),
        ("D %", "0", "1d100: 100"),
        ("d100+5", "07", "1d100+5: 12"),
        ("d4+d6", "4 6", "1d4+1d6: 10"),
        ("2d6 - d4 + 1", "6 5 3", "2d6−1d4+1: 9"),
        *(("2d6", typed, "2d6: 7") for typed in ("4+3", "4*3", "4#3#", "4/3", "4-3", "4 + 3", "4E+00+3")),
    ],
)
def test_dice_are_read_as_players_write_them(game, handful, dice, said):
    game.axis.do("roll-dice", handful=handful, dice=dice)
    assert f"Rolled {said} " in latest(game.soviet)


def test_dice_that_cannot_be_rolled_are_refused(game):
    for handful in ("d4+", "3+4", "d%5", "30d6+30d4", "d6++1"):
        assert game.axis.refused("roll-dice", handful=handful).startswith("Dice to roll")
    assert "4 sides and cannot show 6" in game.axis.refused("roll-dice", handful="d4+d6", dice="6 4")
    assert "cannot show −3" in game.axis.refused("roll-dice", handful="2d6", dice="4 -3")


def test_the_spread_counts_each_side_s_open_dice(game):
    assert "Once dice are rolled" in game.axis.get("tool/luck/").text
    game.axis.do("roll-dice", handful="4d6", dice="6 6 5 1")
    game.soviet.do("roll-dice", handful="d6", dice="2")
    game.table.do("roll-dice", handful="d100", dice="42")
    game.axis.do("draw-plan")
    (axis, faces), (soviet, _), (shared, bars) = luck(game.axis)
    # A d6 has a variance of 35/12, so two standard errors of four dice are 1.7.
    assert axis.startswith("Axis · 4 × d6, mean 4.5 ") and "near 3.5, and usually from 1.8 to 5.2." in axis
    assert faces == [1, 0, 0, 0, 1, 2]
    assert soviet.startswith("Soviet · 1 × d6, mean 2 ")
    assert shared.startswith("For both sides · 1 × d100, mean 42 ") and bars == []


def test_a_roll_that_was_undone_still_counts_once_in_the_spread(game):
    game.axis.do("attack", attack=12, defense=4, dice="3")
    game.gm.undo()
    assert [faces for _, faces in luck(game.soviet)] == [[0, 0, 1, 0, 0, 0, 0, 0, 0, 0]]
