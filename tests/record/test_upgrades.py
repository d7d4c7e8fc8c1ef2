"""A stored database and an export of the same game are upgraded alike, and the names in them stay."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.forms.files import imported, whole
from tests.record.released import Club, links_in
from tests.rulesets.games import THREE_FORDS
from tracker.engine.registry import KINDS
from tracker.rulesets.building import from_source

HERE = Path(__file__).parent
# Each release's database, and the folder of the exports that were made from it.
RELEASES = {
    "format-1/database": "format-1",
    "release-1.1.0/database": "release-1.1.0/exports",
    "release-1.2.0/database": "release-1.2.0/exports",
}
NAMES = json.loads((HERE / "released-names.json").read_bytes())


def rows_in(log):
    """Every row that a log's entries hold, before and after."""
    return [change[when] for entry in log for change in entry["changes"] for when in ("before", "after")]


def rolls_in(rows):
    return [(row["roll"], row.get("fates")) for row in rows if row and "roll" in row]


@pytest.mark.parametrize(("database", "exports"), RELEASES.items())
def test_the_migration_and_the_import_give_the_same_rolls_and_routines(db, tmp_path, database, exports):
    rolls, routines = [], []
    with ExitStack() as opened:
        club = Club(HERE / database, tmp_path, opened)
        for name in links_in(HERE / database)["games"]:
            then = json.loads((HERE / exports / f"{name}.json").read_bytes())
            migrated, read = club.whole_export(name), whole(imported(then))
            for track, rows in migrated["state"].items():
                assert rolls_in(rows.values()) == rolls_in(map(read["state"][track].get, rows)), (name, track)
            logs = [each["log"][: len(then["log"])] for each in (migrated, read)]
            assert rolls_in(rows_in(logs[0])) == rolls_in(rows_in(logs[1])), name
            assert [entry["routine"] for entry in logs[0]] == [entry["routine"] for entry in logs[1]], name
            rolls += rolls_in(rows_in(logs[0]))
            routines += [entry["routine"]["kind"] for entry in logs[0] if entry["routine"]]
    assert any(roll.get("outcome") for roll, _ in rolls)
    assert "devices" in routines


def test_the_cards_and_the_roll_back_of_release_1_2_go_on(tmp_path):
    with ExitStack() as opened:
        club = Club(HERE / "release-1.2.0/database", tmp_path, opened)
        for name in club.links["games"]:
            club.check_whole(name, json.loads((HERE / f"release-1.2.0/exports/{name}.json").read_bytes()))
        # A Bf 109 has fired at a Yak-1 on the +1 column, and rolled 1.
        assert "Yak-1 #1 3/0 Destroyed" in club.game("typhoon").soviet.reads("missions")
        assert "Left out, for you to add as a modifier: Wire" in club.game("marmitages").red.reads("clashes")
        game = club.game("rolled-back")
        assert game.axis.counter("Soviet step losses") == 0
        game.gm.redo()
        assert game.axis.counter("Soviet step losses") == 3
        assert "Redid: everything since the start of turn 2" in game.axis.reads("log")


@pytest.mark.parametrize("slug", NAMES)
def test_a_released_track_action_or_field_keeps_its_name(slug):
    """These come from Python names, so a rename would break stored games, or a tap that crosses an upgrade."""
    kind, released = KINDS.get(slug) or from_source(THREE_FORDS), NAMES[slug]
    assert set(released["tracks"].split()) <= kind.tracks.keys()
    for name, fields in released["actions"].items():
        assert set(fields.split()) <= kind.actions[name].form(kind).base_fields.keys(), name
