"""Export, and import of a sound file."""

import json
import re

import pytest

from tests.forms.files import imported, not_imported, upload, whole
from tests.games.typhoon.busy_turn import a_busy_turn
from tests.games.typhoon.reading import plan
from tests.players import Game
from tests.reading import entries, latest, stored
from tests.server import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def secretive(game):
    game.axis.do("draw-plan", marker="hoepner")
    game.soviet.do("write", text="Hold Tula", to="private")
    game.soviet.do("count", name="axis_losses", delta=3)
    return game


def test_an_import_is_a_new_game_with_new_seats_and_the_same_secrets(secretive):
    document = whole(secretive)
    copy = imported(document)
    assert "secrets are missing" not in copy.host.get(copy.seats_url).text
    assert "sw_" not in json.dumps(document)
    assert not set(copy.links.values()) & set(secretive.links.values())
    assert (plan(copy.axis), plan(copy.soviet)) == ("Hoepner", None)
    assert "Hold Tula" in copy.soviet.reads("notes") and "Hold Tula" not in copy.axis.get().text
    copy.axis.undo()
    assert (copy.axis.counter("Axis step losses"), secretive.axis.counter("Axis step losses")) == (0, 3)


def test_every_track_survives_and_can_be_rolled_back_after_an_import():
    game = Game(turn=34)
    for action, values in a_busy_turn(game.gm):
        if action == "start-turn":
            start = stored(game)
        game.gm.do(action, **values)
    copy = imported(whole(game))
    assert stored(copy) == stored(game)
    copy.gm.do("roll-back", turn=34)
    assert stored(copy) == start | {"reminder": stored(game)["reminder"]}


def test_exporting_both_sides_secrets_is_logged(secretive):
    assert whole(secretive)["scope"] == "whole"
    assert "Exported the whole game" in latest(secretive.axis)


@pytest.mark.parametrize(
    ("role", "name", "secrets"),
    [("axis", "Axis", ["hoepner"]), ("soviet", "Soviet", ["hold tula"]), ("gm", "Game master", [])],
)
def test_a_seat_s_export_holds_what_it_may_see_and_says_so(secretive, role, name, secrets):
    reply = getattr(secretive, role).get("export.json")
    assert [secret for secret in ("hoepner", "hold tula") if secret in reply.text.lower()] == secrets
    assert reply.json()["scope"] == role
    assert f"Only what this seat may see: {name}." in reply.json()["note"]
    copy = imported(reply.content)
    assert "other secrets are missing" in copy.host.get(copy.seats_url).text
    assert f"Imported from what one seat saw ({name})" in latest(copy.table)
    assert copy.table.counter("Axis step losses") == 3


def test_a_game_imported_without_its_plan_can_draw_another(secretive):
    copy = imported(secretive.soviet.get("export.json").content)
    assert "Your plan was not in the file" in copy.axis.reads("totals")
    copy.axis.do("draw-plan", marker="hitler")
    assert plan(copy.axis) == "Hitler"
    assert "The Axis draws its victory plan" in latest(copy.soviet)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_that_an_editor_saved_again_still_imports(game, encoding):
    game.axis.do("write", text="Déjà vu")
    text = json.dumps(whole(game), indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert any("Déjà vu" in entry for entry in entries(imported(text.encode(encoding)).axis))


def test_a_column_that_an_older_export_lacks_takes_its_default(game):
    text = game.gm.get("export.json").text
    older = text.replace(',"parade_settled":false', "")
    assert older != text
    assert stored(imported(older.encode())) == stored(game)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": "other"}, "not a Staffwork export"),
        ({"version": 2}, "has format 2, and this Staffwork reads format 1"),
        ({"version": "1"}, "damaged at its start (version)"),
        ({"kind": "chess"}, "does not have the game “chess”"),
        ({"log": []}, "damaged at its start (log)"),
        ({"state": {}}, "damaged at its state (clock)"),
    ],
)
def test_a_file_of_another_kind_is_refused_by_name(game, change, reason):
    assert reason in not_imported(whole(game) | change)


def test_importing_nothing_asks_for_the_file(client):
    assert "Choose the exported file" in client.post("/import/").text


def test_the_reference_names_every_field_and_its_example_imports(secretive):
    secretive.axis.do("roll-dice", handful="d6")
    reference, document = (ROOT / "docs/export-format.md").read_text("utf-8"), whole(secretive)
    parts = [part for entry in document["log"] for name in ("lines", "dice", "changes") for part in entry[name]]
    names = {name for each in (document, *document["log"], *parts) for name in each}
    assert not [name for name in names if f"`{name}`" not in reference]
    assert upload(re.search(r"```json\n(.*?)```", reference, re.DOTALL)[1].encode()).status_code == 302
