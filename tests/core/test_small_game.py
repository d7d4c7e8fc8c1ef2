"""A game that declares a sequence, two counters and a table gets everything else from the core."""

from pathlib import Path

import pytest

from tests.core import test_random_play as random_play
from tests.forms.files import imported, whole
from tests.mill import MILL
from tests.players import Game, soup, words
from tests.reading import latest, stored
from tracker.engine.registry import KINDS


@pytest.fixture
def mill(db, monkeypatch):
    monkeypatch.setitem(KINDS, "mill", MILL)
    return Game("mill")


def tap_next(player):
    button = player.page().find(id="next-phase")
    player.do(button["data-do"], **dict(pair.split("=") for pair in button["data-with"].split("&")))


def test_the_one_button_goes_round_three_sides_to_the_end(mill):
    seen = []
    for _ in range(4):
        seen.append(mill.green.reads("status"))
        tap_next(mill.table)
    assert seen == [
        "Turn 1 Blue moves Blue to move",
        "Turn 1 Red moves Red to move",
        "Turn 1 Green moves Your move",
        "Turn 2 Blue moves Blue to move",
    ]
    assert "moved on" in mill.red.refused("next-phase", turn=2, phase="blue")
    mill.gm.do("set-turn", turn=8, side="green")
    tap_next(mill.green)
    assert mill.blue.reads("status") == "Turn 8 The game is over"


def test_its_table_has_a_form_a_roll_a_page_and_an_api(mill, client):
    form = mill.blue.page().find("form", attrs={"data-do": "roll-combat"})
    assert {box["name"] for box in form.select("input")} == {"column", "attack", "defense", "river", "guns"}
    # 9 against 2 is 4-1, and 2-1 across the river. Three batteries add 2 at most.
    attack = {"attack": 9, "defense": 2, "river": "true", "guns": 3}
    mill.blue.do("roll-combat", dice="3", **attack)
    assert "Combat: DR 9 against 2 River: column shift −1 Column 2-1" in latest(mill.red)
    assert "Die 3 + 3 Batteries = 6, modifier limited to +2: 5" in latest(mill.red)
    answer = client.get("/api/v1/mill/combat", attack | {"die": 4}).json()
    assert (answer["column"], answer["result"], [each["chance"] for each in answer["chances"]]) == (
        "2-1",
        "DE",
        [0.5, 0.5],
    )
    cell = soup(client.get("/charts/mill/combat/", attack | {"die": 4}).text).select_one(".lit-cell")
    assert (cell.parent.th.text, cell.text) == ("6 or more", "DE")
    assert "below 1-2" in mill.blue.refused("roll-combat", attack=1, defense=2, river=True)


def test_it_is_replayed_reported_and_exported(mill):
    mill.red.do("count", name="carts", delta=4)
    assert "Only Red" in mill.green.refused("count", name="carts", delta=1)
    for page in ("replay/?number=99", "print/", "report/"):
        assert "Red carts 4" in words(soup(mill.green.client.get(mill.green.url + page).text)), page
    assert stored(imported(whole(mill))) == stored(mill)
    assert ".side-green { --side: var(--side-3); }" in mill.green.client.get("/charts/mill/sides.css").text


def test_it_stands_up_to_random_play(mill, monkeypatch):
    random_play.play_at_random(monkeypatch, "mill", [random_play.new_game])


def test_the_docs_show_this_very_game():
    root = Path(__file__).parents[2]
    source = (root / "tests/mill.py").read_text().partition("\n\n")[2]
    assert source in (root / "docs/adding-a-game.md").read_text()
