"""Names, invitations, team chat and "I am done"."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.forms.files import imported, whole
from tests.players import Game, Player, soup
from tests.secrecy import assert_secret
from tracker.models import Invitation


def invitation(player):
    player.do("invite")
    return "/join/" + soup(player.get("tool/team/").text).select("[data-copy]")[-1]["value"].split("/join/")[1]


def join(link):
    client = Client()
    return Player(client.post(link).url, client)


def alarms(game):
    return len(game.spectator.panel("log").select(".kind-alert"))


def test_a_name_is_given_once_for_a_browser(game):
    game.axis.do("name-me", player="  Anna <b> ")
    game.axis.do("write", text="Hello")
    assert "Anna <b> (Axis) T1 Hello" in game.soviet.reads("log")
    assert "Anna <b>" in game.soviet.reads("presence")
    other = Game()
    Player(other.links["soviet"], game.axis.client).sit().do("write", text="Again")
    assert "Anna <b> (Soviet) T1 Again" in other.axis.reads("log")


def test_invitations_are_numbered_once_there_are_two(game):
    for headings in ([], ["Invitation 1", "Invitation 2"]):
        invitation(game.axis)
        assert [each.text for each in soup(game.axis.get("tool/team/").text).select("[id^=invitation-] b")] == headings


def test_an_invited_team_mate_raises_no_alarm_and_a_stranger_does(game):
    link = invitation(game.axis)
    preview = Client().get(link)
    assert (preview.status_code, game.axis.url in preview.text) == (200, False)
    mate = join(link)
    assert mate.url == game.axis.url
    assert mate.client.get(link).url == mate.url
    assert "Invited a team-mate." in game.soviet.reads("log")
    assert "A team-mate joined Axis by invitation." in game.soviet.reads("log")
    assert alarms(game) == 0
    assert Client().post(link).status_code == 410
    Player(game.axis.url).sit()
    assert alarms(game) == 1


@pytest.mark.parametrize("end", ["expiry", "cancelling", "a new link"])
def test_an_invitation_ends(game, end):
    link = invitation(game.axis)
    if end == "expiry":
        Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    elif end == "cancelling":
        game.axis.do("cancel-invitations")
    else:
        game.axis.client.post(f"{game.axis.url}replace-link/")
    assert Client().post(link).status_code == 410


def test_a_look_neither_invites_nor_reads_team_chat(game):
    link = invitation(game.axis)
    game.axis.do("write", text="a private note", to="private")
    game.axis.do("write", text="go for Tula", to="team")
    look = game.table.look("axis")
    assert "go for Tula" in join(invitation(game.axis)).get().text
    for path in (
        "",
        "log/",
        "log.csv",
        "export.json",
        "replay/?number=999",
        "missed/?after=0",
        "tool/team/",
        "tool/hand-over-pane/",
    ):
        seen = look.get(path).text
        assert ("go for Tula" in seen, link in seen) == (False, False), path
    assert "a private note" in look.get().text
    for action, values in (("invite", {}), ("write", {"text": "x", "to": "team"}), ("name-me", {"player": "Eve"})):
        assert "during a look" in look.refused(action, **values)


def test_team_chat_survives_an_export(game):
    game.axis.do("write", text="go for Tula", to="team")
    copy = imported(document := whole(game))
    assert ("go for Tula" in copy.axis.get().text, "go for Tula" in copy.soviet.get().text) == (True, False)
    assert [entry["owner"] for entry in document["log"] if entry["owner"]] == ["axis_team"]


@pytest.mark.long
def test_team_chat_leaves_no_trace_elsewhere(server):
    def story(game, lines):
        for line in lines:
            game.axis.do("write", text=line, to="team")
        game.axis.do("hand-over", text="Yours")

    assert_secret(server, story, [], ["go for Tula", "no, Kalinin"], owner="axis", routes=["tool/letter/"])


def test_the_phase_shows_who_is_done_until_it_changes(game):
    anna, mate = game.axis, join(invitation(game.axis))
    anna.do("name-me", player="Anna")
    anna.do("i-am-done")
    mate.do("i-am-done")
    assert "✓ Anna, Axis 2" in game.soviet.reads("status")
    anna.do("i-am-done", not_yet=True)
    assert "✓ Axis 2" in game.soviet.reads("status")
    anna.do("set-phase", turn=1, phase="axis_movement")
    assert "✓" not in game.soviet.reads("status")


def test_a_side_that_is_handed_the_move_again_is_no_longer_done(game):
    for player in (game.axis, game.soviet):
        player.do("i-am-done")
    game.soviet.do("hand-over")
    assert game.soviet.reads("status").endswith("✓ Soviet 1")


def test_a_seat_s_own_link_reaches_only_its_team(game):
    for action, to in (("write", "chat"), ("write", "note"), ("hand-over", "soviet")):
        game.axis.do(action, text=f"See {game.axis.url}", to=to)
    assert game.axis.url not in game.soviet.get().text and "See /s/sw_…/" in game.soviet.reads("log")
    assert f"See {game.axis.url}" in game.axis.do("write", text=f"See {game.axis.url}", to="team")
