"""A page has a long ledger's last five turns, and fetches the rest."""

from tests.players import soup, words


def lines(html):
    return [words(row) for row in html.select("tbody tr")]


def test_the_fold_loses_no_line_and_carries_odd_steps_over(game):
    game.gm.arrange("save-settings", soviet_steps_per_vp=4, axis_steps_per_vp=3)
    game.gm.arrange("hold", place="kalinin", axis="true")
    for turn, steps in ((2, 7), (3, 1), (7, 4)):
        game.gm.arrange("set-turn", turn=turn)
        game.gm.arrange("count", name="soviet_losses", delta=steps)
    recent = game.spectator.panel("ledger-lines")
    assert lines(recent) == ["7 12 Oct Soviet step losses +1 0 +1 +1", "3 4 Oct 1 Soviet step lost +1 0 +1 +1"]
    assert lines(soup(game.spectator.get(recent.find(attrs={"hx-get": True})["hx-get"]).text)) == [
        "2 2 Oct 7 Soviet steps lost +1 0 +1 +1",
        "1 30 Sep The Axis takes Kalinin +5 +1 +3 +2",
    ]
