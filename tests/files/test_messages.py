"""A message's file: who gets it, in what form, and within which limits."""

import io

import pytest
from django.test import Client
from PIL import Image

from tests.files.samples import BLUE, PLACE, RED, files_of, links_to_files, named, photograph, picture, vassal_log
from tests.mail.test_by_mail import leave, letter
from tests.players import Game, soup, words
from tracker.models import Attachment, AttachmentPiece

pytestmark = pytest.mark.django_db
LOG = vassal_log()


def is_near(colour, wanted):
    return all(abs(got - meant) < 25 for got, meant in zip(colour, wanted, strict=False))


def test_a_file_comes_back_byte_for_byte_and_only_as_a_download(game):
    large = vassal_log(size=1_200_000)
    game.axis.do("hand-over", text="Yours", file=named("Tour 1 été.vlog", large))
    [link] = links_to_files(game.soviet)
    reply = game.soviet.client.get(link, headers={"Accept-Encoding": "gzip"})
    assert reply.content == large
    assert (reply["Content-Type"], reply["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert reply["Content-Disposition"] == "attachment; filename*=utf-8''Tour%201%20%C3%A9t%C3%A9.vlog"
    assert "sandbox" in reply["Content-Security-Policy"]
    assert "Tour 1 été.vlog 1.2 MB" in game.soviet.reads("log")
    assert letter(game.axis)[1:] == ["File: Tour 1 été.vlog", "> Yours"]
    assert "File: Tour 1 été.vlog" in game.soviet.get("log.txt").text
    assert game.soviet.client.get(link.replace("/file/", "/thumbnail/")).status_code == 404


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("../a.html", "a.html"),
        ("C:\\Games\\turn.vlog", "turn.vlog"),
        ("map\u202egpj.exe", "mapgpj.exe"),
        ('<b>"x".svg', "_b__x_.svg"),
        (". . .", "file"),
        ("é" * 120 + ".pdf", "é" * 80 + ".pdf"),
        ("not a picture.jpg", "not a picture.jpg"),
    ],
)
def test_any_name_and_any_markup_are_harmless(game, sent, kept):
    markup = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    game.axis.do("write", file=named(sent, markup))
    link = game.soviet.panel("log").select_one("a.sent-file")
    assert (words(link), link.img, link.has_attr("download")) == (f"{kept} 1 kB", None, True)
    reply = game.soviet.get(link["href"])
    assert (reply.content, reply["Content-Type"]) == (markup, "application/octet-stream")
    assert reply["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize(
    ("format_name", "name", "kept"),
    [
        ("JPEG", "IMG_1.JPG", "IMG_1.JPG"),
        ("PNG", "map.png", "map.png"),
        ("WEBP", "map.webp", "map.jpg"),
        ("HEIF", "IMG_2.HEIC", "IMG_2.jpg"),
        ("AVIF", "map.html", "map.jpg"),
    ],
)
def test_a_photograph_is_turned_upright_and_loses_its_location(game, format_name, name, kept):
    sent = photograph(format_name)
    assert PLACE.encode() in sent
    game.axis.do("write", file=named(name, sent + (b"<script>" if format_name == "JPEG" else b"")))
    link = game.soviet.panel("log").select_one("a.sent-file")
    assert link["data-picture"] == kept
    for address in (link["href"], link.img["src"]):
        reply = game.soviet.get(address)
        shown = Image.open(io.BytesIO(reply.content))
        assert reply["Content-Type"] == Image.MIME[shown.format]
        assert (
            shown.size == (40, 60) and is_near(shown.getpixel((20, 5)), RED) and is_near(shown.getpixel((20, 55)), BLUE)
        )
        assert not shown.getexif() and PLACE.encode() not in reply.content and b"script" not in reply.content


@pytest.mark.parametrize(("mode", "format_name"), [("P", "PNG"), ("LA", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG")])
def test_a_picture_of_any_depth_keeps_its_size_and_its_grey(game, mode, format_name):
    grey = Image.new("L", (900, 300), 128)
    image = Image.new(mode, grey.size, 128 * 257) if mode == "I;16" else grey.convert(mode)
    image.save(file := io.BytesIO(), format_name)
    game.axis.do("write", file=named("map", file.getvalue()))
    link = game.soviet.panel("log").select_one("a.sent-file")
    full, small = (Image.open(io.BytesIO(game.soviet.get(each).content)) for each in (link["href"], link.img["src"]))
    assert (full.size, small.size) == ((900, 300), (400, 133))
    assert all(is_near(each.convert("RGB").getpixel((9, 9)), (128, 128, 128)) for each in (full, small))


def test_a_file_that_cannot_go_is_refused_with_its_cause_and_leaves_nothing(game, settings):
    settings.LIMITS = settings.LIMITS | {"FILE_MB": 1, "MEGAPIXELS": 1}
    whole, version = photograph(size=(600, 400)), game.axis.seen()
    for data, cause in (
        (whole[: len(whole) // 2], "damaged or cut short"),
        (whole[:30], "damaged or cut short"),
        (b"", "is empty"),
        (picture(size=(1001, 1000)), "more than 1 million pixels"),
        (bytes(1_000_001), "larger than 1 MB"),
        (bytes(2_100_000), "larger than 1 MB"),
    ):
        assert cause in game.axis.refused("hand-over", text="Yours", file=named("a.jpg", data))
    assert "1000 fit" in game.axis.refused("write", text="x" * 1001, file=named("a", LOG))
    assert "Only a message" in game.axis.refused("count", name="axis_losses", delta=1, file=named("a", LOG))
    assert "this is needed" in game.axis.refused("write")
    assert game.axis.seen() == version
    assert "only watches" in game.spectator.refused("write", file=named("a", LOG))
    assert not Attachment.objects.exists() and not AttachmentPiece.objects.exists()


def test_a_game_and_the_server_have_their_limits_and_secret_files_count_apart(game, settings):
    settings.LIMITS = settings.LIMITS | {"GAME_FILES_MB": 2, "SERVER_FILES_MB": 5}

    def megabyte():
        return named("a", bytes(1_000_000))

    game.axis.do("write", to="team", file=megabyte())
    assert "1 MB for a side's eyes only" in game.axis.refused("write", to="private", file=named("a", b"x"))
    game.soviet.do("write", to="team", file=megabyte())
    game.soviet.do("write", file=megabyte())
    game.axis.do("write", file=megabyte())
    assert "This game has no room for this file: it keeps 2 MB" in game.axis.refused("write", file=named("a", b"x"))
    other = Game()
    other.axis.do("write", file=megabyte())
    assert "Staffwork has no room for this file: it keeps 5 MB" in other.axis.refused("write", file=named("a", b"x"))


def test_a_retry_counts_once_and_another_file_makes_another_hand_over(game):
    for _ in range(2):
        game.axis.do("hand-over", tap="once", file=named("a.vlog", LOG))
    assert "changes nothing" in game.axis.refused("hand-over", file=named("a.vlog", LOG))
    game.axis.do("hand-over", file=named("a.vlog", vassal_log(1)))
    assert files_of(game.soviet) == [LOG, vassal_log(1)] and Attachment.objects.count() == 2


def test_a_file_has_the_secrecy_of_its_message(game):
    game.axis.do("write", file=named("open.vlog", b"open"))
    game.axis.do("write", to="team", file=named("team.png", picture("PNG")))
    game.axis.do("write", to="private", file=named("note.vlog", b"note"))
    tails = [link.removeprefix(game.axis.url) for link in links_to_files(game.axis)]
    tails.append(tails[1].replace("file/", "thumbnail/"))

    def gets(player):
        return [player.get(tail).status_code == 200 for tail in tails]

    assert gets(game.axis) == [True, True, True, True]
    assert gets(game.table.look("axis")) == [True, False, True, False]
    for player in (game.soviet, game.table, game.gm, game.spectator):
        assert gets(player) == [True, False, False, False]
    # A device that is new to the link gets the door, as for any page.
    assert [soup(Client().get(game.axis.url + tail).text).form["id"] for tail in tails] == ["door"] * 4
    assert Game().axis.get(tails[0]).status_code == 404


def test_since_you_left_has_the_latest_file_and_the_replay_each_at_its_place(game):
    leave(game.soviet)
    game.axis.do("write", file=named("first.vlog", b"first"))
    game.axis.do("end-turn", turn=1)
    game.axis.do("hand-over", file=named("second.vlog", b"second"))
    assert game.soviet.client.get(game.soviet.page().find(id="latest-file")["href"]).content == b"second"
    places = soup(game.soviet.get("replay/").text).select("details .links a")
    assert [words(place) for place in places] == ["first.vlog Turn 1 · Axis", "second.vlog Turn 2 · Axis"]
    shown = [soup(game.soviet.get(f"replay/{place['href']}").text).select_one("a.sent-file") for place in places]
    assert [game.soviet.client.get(link["href"]).content for link in shown] == [b"first", b"second"]


def test_deleting_a_game_deletes_its_files_and_no_others(game, django_capture_on_commit_callbacks):
    other = Game()
    for each in (game, other):
        each.axis.do("write", file=named("a.vlog", LOG))
    game.gm.do("archive", archived=True)
    with django_capture_on_commit_callbacks(execute=True):
        game.gm.client.post(f"{game.gm.url}delete/")
    assert (Attachment.objects.count(), AttachmentPiece.objects.count(), files_of(other.axis)) == (1, 1, [LOG])
