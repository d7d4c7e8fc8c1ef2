"""One answer to whose move it is: in the header, the tab's title, the home page and the console."""

import pytest

from tests.events.club import Console
from tests.games.marmitages.field import Field, battle
from tests.games.typhoon.test_air_missions import BF109, STUKA, YAK, Sortie
from tests.players import soup, words

pytestmark = pytest.mark.django_db


def header(player):
    return words(player.panel("status").select_one(".phase small"))


def test_every_screen_waits_for_the_soviet_who_has_the_initiative_and_then_owes_flak():
    console = Console()
    [game] = console.make()
    game.axis.do("set-phase", turn=1, phase="interdiction")
    sortie = Sortie(game, "interdiction")
    assert header(game.table).startswith("Axis, Soviet to move")
    sortie.commit("axis", [BF109], [STUKA])
    sortie.commit("soviet", [YAK])
    steps = (
        ("roll-initiative", {"dice": "8"}, "Air combat"),
        ("dogfight", {"stage": "dogfight", "dice": "10 10"}, "Anti-aircraft fire"),
    )
    for action, values, what in steps:
        sortie.do(action, **values)
        waiting = f"Soviet to move · Interdiction · {what}"
        assert (header(game.axis), header(game.soviet)) == (waiting, f"Your move · Interdiction · {what}")
        titles = [player.panel("status").p["data-title"].split(" · ")[0] for player in (game.axis, game.soviet)]
        assert titles == ["Soviet to move", "● Your move"]
        assert waiting in words(soup(game.axis.client.get("/").text)) and waiting in words(console.cards()[game.number])
    sortie.do("flak", side="soviet", hold_fire=True)
    assert header(game.axis) == "Your move"


def test_a_request_waits_for_whoever_must_agree(game):
    game.axis.do("roll-surrender")
    game.axis.undo()
    assert header(game.axis).startswith("Soviet to move · consent to undo: ")


def test_a_battle_waits_for_the_bare_half_then_the_loser_then_the_pursuer():
    field = Field()
    field.game.blue.do("roll-terrain", side="blue")
    assert header(field.gm) == "Red to move"
    field = battle({"C3": "infantry"}, {"C4": "infantry"})
    field.assault("C3", "C4", "6 1")
    assert header(field.gm) == "Red to move · Losses"
    field.accept()
    assert header(field.gm) == "Blue to move · Pursuit"
