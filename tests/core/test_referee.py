"""A game master who plays neither side, and sees the secrets of both."""

import pytest

from tests.forms.files import imported, log_rows, whole
from tests.games.marmitages.field import sectors
from tests.games.typhoon.reading import plan
from tests.players import Game, Player
from tests.reading import entries, latest, stored

pytestmark = pytest.mark.django_db


def refereed(player):
    return "Refereed" in player.reads("status")


def test_a_game_is_refereed_at_once_while_no_player_has_sat_down(game):
    game.gm.do("referee")
    assert all(map(refereed, (game.axis, game.soviet, game.spectator)))
    assert any("The game master referees this game" in entry for entry in entries(game.axis))


def test_after_that_each_side_must_agree_and_the_game_master_cannot_for_them(game):
    game.axis.do("draw-plan", marker="hitler")
    game.gm.do("referee")
    game.gm.refused("answer", request=game.axis.panel("request").div["id"].removeprefix("request-"), agree=True)
    game.soviet.answer()
    assert not refereed(game.axis) and plan(game.gm) is None
    game.axis.answer(agree=False)
    assert not refereed(game.axis)
    game.gm.do("referee")
    game.axis.answer()
    game.soviet.answer()
    assert refereed(game.soviet) and plan(game.gm) == plan(game.axis) is not None
    game.gm.do("roll-back", turn=1)
    assert refereed(game.soviet)


def test_the_game_master_cannot_agree_by_borrowing_a_side_s_seat(game):
    game.axis.do("draw-plan", marker="hitler")
    game.soviet.do("write", text="Hello")
    game.gm.do("referee")
    number = game.axis.panel("request").div["id"].removeprefix("request-")
    for side in ("axis", "soviet"):
        reply = game.gm.client.post(f"{game.gm.url}look/", {"side": side})
        if reply.status_code == 302:
            Player(reply.url, game.gm.client).post("answer", request=number, agree=True)
    assert not refereed(game.axis)


def test_only_a_game_master_who_has_played_no_side_can_referee(game):
    for role in ("axis", "table", "spectator"):
        getattr(game, role).refused("referee")
    assert "this device has sat as Axis" in Player(game.links["gm"], game.axis.client).sit().refused("referee")
    assert "Only a referee" in game.gm.refused("whisper", side="axis", text="Psst")
    assert "Only a referee" in game.gm.refused("roll-in-secret", handful="1d6")


def test_the_referee_alone_sees_both_deployments_on_one_map():
    game = Game("marmitages", fog_of_war="true", referee="true")
    game.gm.arrange("open-deployment")
    game.blue.arrange("place-unlisted", side="blue", item="infantry", to="B2", anywhere=True)
    game.red.arrange("place-unlisted", side="red", item="infantry", to="C5", anywhere=True)
    maps = {role: sectors(getattr(game, role).panel("battlefield")) for role in game.links}
    seen = {role: {name for name, held in found.items() if "infantry" in held.lower()} for role, found in maps.items()}
    assert seen == {"gm": {"B2", "C5"}, "blue": {"B2"}, "red": {"C5"}, "table": set(), "spectator": set()}


@pytest.fixture
def with_secrets():
    game = Game(referee="true")
    game.axis.do("draw-plan", marker="hitler")
    game.gm.do("whisper", side="soviet", text="<b>Siberians")
    game.gm.do("roll-in-secret", handful="2d6", reason="Partisans", dice="3 4")
    return game


def who_reads(game, text):
    return {role for role in game.links if text in str(log_rows(getattr(game, role)))}


def test_a_private_message_reaches_one_side_and_a_secret_roll_none(with_secrets):
    game = with_secrets
    assert "For Soviet alone: <b>Siberians" in game.soviet.reads("announcement")
    assert "Rolled 2d6: 7" in latest(game.gm)
    assert (who_reads(game, "Siberians"), who_reads(game, "Partisans")) == ({"soviet", "gm"}, {"gm"})
    game.axis.refused("whisper", side="soviet", text="Psst")
    game.axis.refused("roll-in-secret", handful="1d6")


@pytest.mark.parametrize("export", [whole, lambda game: game.gm.get("export.json").json()], ids=["whole", "seat's"])
def test_a_refereed_game_moves_with_each_secret_in_its_place(with_secrets, export):
    copy = imported(export(with_secrets))
    assert refereed(copy.axis) and stored(copy) == stored(with_secrets)
    assert (who_reads(copy, "Siberians"), who_reads(copy, "Partisans")) == ({"soviet", "gm"}, {"gm"})
    copy.gm.do("roll-in-secret", handful="1d6")


def test_a_side_s_export_has_only_what_that_side_was_told(with_secrets):
    copy = imported(with_secrets.soviet.get("export.json").content)
    assert "soviet" in who_reads(copy, "Siberians") and not who_reads(copy, "Partisans") and plan(copy.gm) is None
