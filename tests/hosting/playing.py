"""A little play, for tests whose subject is the server."""

from tests.players import soup, words
from tests.remote import until


def tap(player, **values):
    return player.post("count", name="soviet_losses", delta=1, **values)


def losses(player):
    return player.counter("Soviet step losses")


def reason(reply):
    return words(soup(reply.text))


def pushed_losses(socket):
    return int(soup(until(socket, "p-soviet_losses")[-1]).find(id="p-soviet_losses").output.text)


def play_a_turn(game):
    """The sides each see the other's taps arrive, and not the other's secret."""
    axis, soviet = game.listen(game.axis), game.listen(game.soviet)
    game.axis.do("add-air", side="axis", units="4 Ju 87")
    game.axis.do("start-turn", turn=1)
    game.axis.do("write", text="Drive on Tula", to="private")
    game.axis.do("attack", attack=12, defense=4, then="force")
    game.axis.do("count", name="soviet_losses", delta=2)
    heard = until(soviet, "Soviet step losses: 0 → 2")
    game.soviet.do("end-turn", turn=1)
    assert "Drive on Tula" in "".join(until(axis, "<b>Turn 2</b>"))
    assert "Drive on Tula" not in "".join(heard + until(soviet, "<b>Turn 2</b>"))
    for player in (game.axis, game.soviet):
        assert player.reads("status").startswith("Turn 2 ")
        assert losses(player) == 2
