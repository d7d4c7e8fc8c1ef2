"""A damaged or oversized scenario gets a message that names the place, and stores nothing."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.core.inputs import thrown_away
from tests.forms.files import Opened, not_imported, problem, row_counts, upload
from tests.length import FULL
from tests.scenarios.prepared import save

pytestmark = pytest.mark.django_db
GONE = object()
JUNK = (
    GONE,
    None,
    True,
    -1,
    0,
    7,
    999,
    2**40,
    1.5,
    "",
    "x",
    "Z99",
    "red",
    "axis",
    "gm",
    "é" * 5000,
    [],
    [[]],
    {"a": 1},
)


def sample(kind):
    return json.loads((Path(__file__).parents[1] / f"record/scenario-1/{kind}.json").read_bytes())


def spoiled(kind, path, value):
    document = inside = sample(kind)
    for step in path[:-1]:
        inside = inside[step]
    if value is GONE:
        del inside[path[-1]]
    else:
        inside[path[-1]] = value
    return document


CASES = [
    ("typhoon", ["version"], 2, "has format 2"),
    ("typhoon", ["kind"], "chess", "does not have the game “chess”"),
    ("typhoon", ["name"], " ", "$.name"),
    ("typhoon", ["briefing"], "x" * 4001, "$.briefing"),
    ("typhoon", ["rows"], [], "$.rows"),
    ("typhoon", ["holds"], "rulebook", "no part of a set-up"),
    ("typhoon", ["rows", "clock"], GONE, "damaged at clock"),
    ("typhoon", ["rows", "clock", 0, "turn"], 99, "clock, row 1"),
    ("typhoon", ["rows", "dragons"], [], "“dragons”, which Staffwork"),
    ("typhoon", ["rows", "airunit", 1, "box"], "moon", "airunit, row 2 (box cannot be “moon”)"),
    ("typhoon", ["rows", "airunit", 0, "colour"], "red", "“airunit.colour”, which Staffwork"),
    ("typhoon", ["rows", "counter", 0, "value"], -1, "counter, row 1"),
    ("typhoon", ["rows", "reminder", 0, "side"], "blue", "reminder, row 1 (side cannot be “blue”)"),
    (
        "typhoon",
        ["rows", "settingvalue"],
        [{"name": "drm_limit", "value": 999}],
        "settingvalue, row 1 (drm_limit cannot be “999”)",
    ),
    ("typhoon", ["rows", "settingvalue"], [{"name": "drm_limit", "value": 4}] * 2, "damaged at settingvalue"),
    ("typhoon", ["rows", "settingvalue"], [{"name": "combat 99 0", "cell": "1/1"}], "row 1 (combat 99 0 cannot"),
    (
        "typhoon",
        ["rows", "settingvalue"],
        [{"name": "combat 0 0", "cell": "win"}],
        "row 1 (combat 0 0 cannot be “win”)",
    ),
    (
        "typhoon",
        ["rows", "victoryplan"],
        [{"owner": "axis", "plan": "hitler"}],
        "victoryplan has rows that are no part",
    ),
    ("typhoon", ["rows", "entrant"], [{"side": "axis", "name": "Anna"}], "entrant has rows that are no part"),
    (
        "typhoon",
        ["rows", "reminder"],
        [{"turn": 1, "text": "x"}] * 1001,
        "reminder has 1001 rows, and a game holds 1000",
    ),
    ("marmitages", ["rows", "force", 1], GONE, "damaged at force"),
    ("marmitages", ["rows", "piece", 0, "line"], "armyline-9", "piece, row 1 (line cannot be “armyline-9”)"),
    ("marmitages", ["rows", "piece", 0, "item"], "armor", "The piece in B2 does not match"),
    ("marmitages", ["rows", "sector", 0, "place"], "L12", "L12 is off the table"),
]


@pytest.mark.parametrize(("kind", "path", "value", "place"), CASES, ids=[case[-1] for case in CASES])
def test_a_refusal_names_the_place(kind, path, value, place):
    assert place in not_imported(spoiled(kind, path, value))


def test_a_file_that_is_cut_short_or_holds_too_much_is_refused(settings):
    data = json.dumps(sample("typhoon"), indent=1).encode()
    assert "it breaks at line 3" in not_imported(data[: data.index(b'"version"') + 4])
    settings.LIMITS = settings.LIMITS | {"UPLOAD_KB": 20}
    assert "has 2000 rows" in not_imported(spoiled("typhoon", ["rows", "reminder"], [{}] * 2000))
    before, reply = row_counts(), upload(data + b" " * 20_000)
    assert (reply.status_code, row_counts()) == (413, before) and "20 kB" in reply.text


@pytest.mark.parametrize("kind", ["typhoon", "marmitages"])
def test_any_damage_is_refused_by_its_place_or_gives_a_game_that_works(kind, client):
    random, rows, before = Random(kind), sample(kind)["rows"], row_counts()
    cells = [("rows", track, n, name) for track in rows for n, row in enumerate(rows[track]) for name in row]
    paths = [*cells, *{path[:depth] for path in cells for depth in (2, 3)}]
    for path in random.choices(sorted(paths, key=str), k=60 if FULL else 15):
        value = random.choice(JUNK)
        with thrown_away():
            reply = upload(spoiled(kind, path, value), client)
            if reply.status_code == 302:
                assert client.get(save(Opened(client, reply.url).gm, deployment="true")).status_code == 200
                continue
            assert (reply.status_code, row_counts()) == (422, before), (path, value)
            # A row that others need is missed where they name it, and the game's own checks name a sector or a turn.
            places = (*rows, "$.rows", "The piece in", "off the table", "outside scenario")
            assert any(place in problem(reply) for place in places), (path, value, problem(reply))
