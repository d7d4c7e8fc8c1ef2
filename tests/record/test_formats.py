"""Files that a released Staffwork wrote. They are never edited, and every later release opens them whole."""

import json
from pathlib import Path

import pytest

from tests.marmitages.field import sectors
from tests.reading import stored
from tests.record.files import imported, whole

pytestmark = pytest.mark.django_db
HERE = Path(__file__).parent


def holds(new, old):
    """Every old value is there. A later release may have added columns."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


@pytest.mark.parametrize("path", sorted(HERE.glob("format-*/*.json")), ids=lambda path: path.stem)
def test_every_value_and_entry_is_kept_and_every_page_opens(path):
    document, game = json.loads(path.read_bytes()), imported(path.read_bytes())
    state = stored(game)
    assert holds(state, document["state"])
    assert all(state[track].keys() == rows.keys() for track, rows in document["state"].items())
    assert holds(whole(game)["log"][: len(document["log"])], document["log"])
    for page in ("log/", "replay/?number=8", "report/", "print/"):
        assert game.gm.client.get(game.gm.url + page).status_code == 200


def test_a_campaign_of_format_1_keeps_its_secrets_and_can_be_taken_back():
    game = imported((HERE / "format-1/typhoon.json").read_bytes())
    assert game.table.reads("status").startswith("Turn 35 ")
    for secret in ("Hold Tula", "Counterattack at Klin"):
        assert secret in game.soviet.get().text and secret not in game.axis.get().text
    game.gm.do("roll-back", turn=34)
    assert game.table.counter("Soviet step losses") == 0


def test_a_battle_of_format_1_goes_on_from_its_open_assault():
    game = imported((HERE / "format-1/marmitages.json").read_bytes())
    assert sectors(game.table.page())["C4"] == "Difficult ground, churned, Wire, Red: Infantry"
    form = game.table.panel("clashes").form
    game.table.do("apply-losses", clash=form["data-with"].removeprefix("clash="), pieces=form.input["value"])
    assert sectors(game.table.page())["C4"] == "Difficult ground, churned, Wire"
