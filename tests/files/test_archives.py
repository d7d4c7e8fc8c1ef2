"""A game goes out with its files, and comes in again."""

import io
import json
from hashlib import sha256
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.files.samples import PLACE, files_of, named, photograph, vassal_log
from tests.forms.files import imported, not_imported, upload
from tests.players import Game
from tracker.models import Attachment

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    game = Game()
    game.axis.do("hand-over", file=named("été.vlog", vassal_log()))
    game.axis.do("write", to="team", file=named("plan.pdf", b"Axis plan"))
    game.soviet.do("write", to="team", file=named("plan.pdf", b"Soviet plan"))
    return game


def members_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(members, method=ZIP_DEFLATED):
    with ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_the_whole_game_comes_back_with_each_file_and_its_secrecy(game):
    game.soviet.do("write", file=named("map.jpg", photograph()))
    game.gm.client.post(f"{game.gm.url}export-whole/")
    for side in (game.axis, game.soviet):
        side.answer()
    reply = game.gm.client.post(f"{game.gm.url}export-whole/")
    assert reply["Content-Disposition"] == 'attachment; filename="typhoon-whole.zip"'
    copy = imported(reply.content)
    for role, count in (("axis", 3), ("soviet", 3), ("spectator", 2)):
        assert files_of(getattr(copy, role)) == files_of(getattr(game, role))
        assert len(files_of(getattr(copy, role))) == count


def test_a_seat_s_export_holds_only_its_files_and_is_plain_json_if_it_has_none(game):
    members = members_of(game.soviet.get("export/").content)
    assert [name.rpartition("/")[2] for name in members] == ["game.json", "été.vlog", "plan.pdf"]
    assert b"Axis plan" not in members.values()
    other = Game()
    other.axis.do("write", to="team", file=named("plan.pdf", b"Axis plan"))
    assert other.soviet.get("export/")["Content-Type"].startswith("application/json")


def test_a_game_that_comes_without_its_files_says_so(game):
    copy = imported(game.soviet.get("export.json").content)
    assert "été.vlog was not imported with this game." in copy.soviet.reads("log") and files_of(copy.soviet) == []


def test_an_archive_may_be_unpacked_and_packed_again(game):
    members = members_of(game.soviet.get("export/").content)
    again = {f"typhoon-soviet/{name}".replace("é", "e\u0301"): data for name, data in members.items()}
    again |= {f"__MACOSX/{name.rpartition('/')[0]}/._{name.rpartition('/')[2]}": b"fork" for name in again}
    assert files_of(imported(packed(again | {"typhoon-soviet/files/.DS_Store": b"x"})).soviet) == files_of(game.soviet)


def test_a_bad_archive_names_its_fault_and_leaves_nothing(game, settings):
    data = game.soviet.get("export/").content
    members, before = members_of(data), Attachment.objects.count()
    last = list(members)[-1]
    for bad, cause in (
        (data[: len(data) // 2], "damaged, cut short"),
        (data.replace(b"Soviet plan", b"Soviet flan"), "damaged, cut short"),
        (vassal_log(), "has no game.json"),
        (packed(members | {last: b"Soviet flan"}), "“plan.pdf” is not the file that was sent"),
        (packed(members | {last: bytes(10**7)}), "“plan.pdf” is not the file that was sent"),
        (packed(members, ZIP_BZIP2), "packed in an unusual way"),
        (packed({f"{number}{'x' * 60_000}": b"" for number in range(90)}), "more files than a game can"),
    ):
        assert cause in not_imported(bad)
    settings.LIMITS = settings.LIMITS | {"GAME_FILES_MB": 0}
    assert "no room for this file" in upload(data).text
    settings.LIMITS = settings.LIMITS | {"GAME_FILES_MB": 1, "UPLOAD_KB": 50}
    assert "50 kB" in upload(packed({"game.json": b" " * 10**6})).text
    assert Attachment.objects.count() == before


def test_a_picture_that_was_put_into_an_archive_is_written_again(game):
    members, smuggled = members_of(game.spectator.get("export/").content), photograph()
    document = json.loads(members["game.json"])
    [entry] = [entry for entry in document["log"] if "file" in entry]
    entry["file"] = {
        "name": "../a.html",
        "size": len(smuggled),
        "sha256": sha256(smuggled).hexdigest(),
        "picture": False,
    }
    copy = imported(packed(members | {"game.json": json.dumps(document), list(members)[-1]: smuggled}))
    [kept] = files_of(copy.axis)
    assert PLACE.encode() not in kept and "a.jpg" in copy.axis.reads("log")
