"""Damaged exports, spreadsheets and dice get a clear refusal that stores nothing, or else make a game that works."""

import json
import os
import re
from copy import deepcopy
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.core.inputs import stored_game, thrown_away
from tests.forms.files import Opened, not_imported, problem, row_counts, upload, whole
from tests.games.marmitages.field import battle, deploying
from tests.games.typhoon.busy_turn import a_busy_turn
from tests.players import Game, soup, words
from tests.reading import stored

pytestmark = pytest.mark.django_db
EFFORT = int(os.environ.get("STAFFWORK_RANDOM_GAMES", 1))
GONE = object()
JUNK = (
    GONE,
    None,
    True,
    False,
    0,
    1,
    -1,
    99,
    40_000,
    2**70,
    1.5,
    1e300,
    "",
    "x",
    "axis",
    "red",
    "T20",
    "é" * 300,
    [],
    {},
)
JUNK += ([[]], {"key": "{a}{a}"}, {"date": "0001-01-01"}, "change", "undo", "9999-12-31T23:59:59-23:00")


def typhoon():
    game = Game(turn=34)
    for action, values in a_busy_turn(game.gm):
        game.gm.do(action, **values)
    return whole(game)


def marmitages():
    field = battle({"C3": "infantry armor"}, {"C4": "infantry wire"}, {"C4": "dense"})
    field.fire("D5:1", mode="interdiction")
    field.do("assault", **field.order("C3", "C4", dice="3 2"))
    return whole(field.game)


def places(value):
    """Each container in a document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def put(container, key, junk):
    if junk is GONE:
        del container[key]
    else:
        container[key] = deepcopy(junk)


def damage_one_value(document, random):
    container, key = random.choice(list(places(random.choice([document, *document["log"]]))))
    put(container, key, junk := random.choice(JUNK))
    return key, junk


def damage_one_row(document, random):
    """The same edit wherever the row appears, so that the log still adds up."""
    changes = [change for entry in document["log"] for change in entry["changes"]]
    track = random.choice(sorted({change["track"] for change in changes}))
    chosen = random.choice([change for change in changes if change["track"] == track])
    same = [change for change in changes if (change["track"], change["key"]) == (track, chosen["key"])]
    column, junk = random.choice(list(chosen["before"] or chosen["after"])), random.choice(JUNK)
    if random.random() < 0.2:
        document["state"][track].pop(chosen["key"], None)
        for entry in document["log"]:
            entry["changes"] = [change for change in entry["changes"] if change not in same]
        return track, "removed"
    for row in (document["state"][track].get(chosen["key"]), *(c[end] for c in same for end in ("before", "after"))):
        if row:
            put(row, column, junk)
    return track, column, junk


def check_refused_or_playable(client, document, random):
    before, reply = row_counts(), upload(document, client)
    if reply.status_code != 302:
        assert (reply.status_code, row_counts()) == (422, before)
        assert re.search("damaged at|not a Staffwork|has format|does not have the game|does not know", problem(reply))
        return
    game = Opened(client, reply.url)
    side = getattr(game, next(iter(game.links)))
    moments = [f"replay/?number={random.randrange(len(document['log']))}" for _ in range(EFFORT)]
    for path in ("report/", "log.csv", "tool/luck/", *moments):
        assert side.client.get(side.url + path).status_code == 200, path
    assert game.gm.post("roll-back", turn=document["log"][0]["turn"]).status_code in (200, 422)


@pytest.mark.parametrize("make", [typhoon, marmitages])
def test_an_export_with_a_wrong_value(client, make):
    text = json.dumps(make())

    @settings(max_examples=25 * EFFORT)
    @given(st.sampled_from([damage_one_value, damage_one_row]), st.integers(0, 2**32))
    def check(damage, seed):
        document, random = json.loads(text), Random(seed)
        print(damage(document, random))
        with thrown_away():
            check_refused_or_playable(client, document, random)

    check()


def test_an_export_that_is_cut_short_or_holds_stray_bytes(game):
    data = game.gm.get("export.json").content

    @settings(max_examples=25 * EFFORT)
    @given(st.integers(0, len(data) - 1), st.sampled_from([None, b"\0", b"\xff", b'"', b"\xed\xa0\x80"]))
    def check(at, stray):
        assert re.search(
            "not a whole JSON file|no export|not a Staffwork export",
            not_imported(data[:at] + (stray + data[at:] if stray else b"")),
        )

    check()


@pytest.mark.parametrize("value", ["NaN", "1e999", "9" * 5000, r'"\u0000"', r'"\ud800"'])
def test_a_value_that_no_database_takes_is_refused(game, value):
    text = game.gm.get("export.json").text.replace('"values":{', f'"values":{{"x":{value},', 1)
    assert "no export does" in not_imported(text.encode())


def test_a_missing_entry_is_named(game):
    for _ in range(3):
        game.gm.do("count", name="axis_losses", delta=1)
    document = whole(game)
    del document["log"][3]
    assert "damaged at log entry 4 " in not_imported(document)


PIECES = [
    b'"',
    b";",
    b",",
    b"\t",
    b"\n",
    b"\r",
    b"\0",
    b"\x81",
    b"\xff\xfe",
    b"\xe9",
    b"-",
    b"9" * 12,
    b"Total",
    b"\x1b",
]


@pytest.mark.parametrize(
    ("make", "side", "loader", "sample"),
    [
        (Game, "axis", "load-roster", b"Aircraft;Number;Role;Rating\nJu 87;2\nFw 190;1;fighter;5\n"),
        (lambda: deploying().game, "blue", "load-army", b"Unit,Number,Name,Price\nInfantry,4\nOther,1,Mine,2.5\n"),
    ],
    ids=["roster", "army"],
)
def test_a_damaged_spreadsheet(make, side, loader, sample):
    game = make()
    player, before = getattr(game, side), stored(game)
    edits = st.tuples(st.integers(0, len(sample)), st.integers(0, 3), st.sampled_from(PIECES) | st.binary(max_size=3))

    @settings(max_examples=40 * EFFORT)
    @given(st.lists(edits, min_size=1, max_size=3))
    def check(changes):
        data = sample
        for at, length, piece in changes:
            data = data[:at] + piece + data[at + length :]
        sent = {"side": side, "file": SimpleUploadedFile("list.csv", data)}
        reply = player.client.post(f"{player.url}preview/{loader}/", sent, headers={"HX-Request": "true"})
        assert stored(game) == before
        if reply.status_code == 200:
            with thrown_away():
                player.do(loader, **{field["name"]: field["value"] for field in soup(reply.text).select("input")})
        else:
            assert reply.status_code == 422
            assert re.search(r"Line \d+: \S|No row names|no row under|Save it as CSV", words(soup(reply.text)))
            player.post(loader, side=side, cells=data.decode("latin-1"))
            assert stored(game) == before

    check()


def test_damaged_dice(game):
    player, typed = game.axis, st.text("0123456789dD+-−, .x½٣\0\n", max_size=8)

    @settings(max_examples=60 * EFFORT)
    @given(typed | st.from_regex(r"[0-9]{0,2}d[0-9]{1,3}([+-][0-9])?", fullmatch=True), st.just("") | typed)
    @example("9999d9999", "")
    @example("0d6", "")
    @example("2d6", "7 1")
    def check(handful, dice):
        version, reply = stored_game(game).version, player.post("roll-dice", handful=handful, dice=dice)
        if reply.status_code == 200:
            count, sides, bonus, total = re.search(r"Rolled (\d+)d(\d+)(\S*): (−?\d+)", reply.text).groups()
            rolled = int(total.replace("−", "-")) - int(bonus.replace("−", "-") or 0)
            assert 1 <= int(count) <= rolled <= int(count) * int(sides)
        else:
            assert (reply.status_code, stored_game(game).version) == (422, version)
            assert reply.text.startswith("Dice")

    check()


def test_a_bug_of_ours_is_not_called_a_damaged_file(game, monkeypatch):
    document, before = whole(game), row_counts()
    monkeypatch.setattr("tracker.record.history.apply", lambda state, changes: state.no_such_thing)
    with pytest.raises(AttributeError):
        upload(document)
    assert row_counts() == before
