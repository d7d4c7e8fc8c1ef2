"""A turn of each game on the shared tablet, with the other seats played over HTTP."""

from contextlib import contextmanager
from urllib.parse import parse_qsl

import pytest

from tests.games.marmitages.field import sectors
from tests.remote import RemoteGame

pytestmark = pytest.mark.engines
PLAN = "Your secret plan"


def look(screen, side, name):
    screen.tap(f"Secrets of {name}")
    screen.tap("Show them")
    screen.settle(side)


def to_the_replay_and_back(screen, side):
    screen.tab("log")
    screen.tap("Replay")
    screen.find("#replay")
    screen.driver.back()
    screen.find(f'body[data-role="{side}"]:not(.handed-back)')
    screen.settle(side)


def hand_back(screen):
    screen.tap("Hide and hand back")
    screen.settle("table")


@contextmanager
def stopped(server, screen):
    server.stop()
    try:
        screen.find('body[data-live="no"]')
        yield
    finally:
        server.start()
    screen.settle()


def test_a_turn_of_typhoon(screen, server):
    with RemoteGame(server) as game:
        screen.sit(game.links["table"])
        screen.press("#start-turn")
        screen.shows("8", "#p-axis_supply output")
        screen.tab("victory")
        screen.press("Draw the plan")
        look(screen, "axis", "Axis")
        screen.shows(PLAN)
        to_the_replay_and_back(screen, "axis")
        screen.tab("victory")
        screen.shows(PLAN)
        hand_back(screen)
        assert PLAN not in screen.html()

        screen.tab("turn")
        with stopped(server, screen):
            screen.tap("Increase Soviet step losses")
            screen.find('body[data-pending="1"]')
        assert game.soviet.counter("Soviet step losses") == 1
        game.soviet.do("count", name="soviet_losses", delta=2)
        screen.shows("3", "#p-soviet_losses output")

        # The replacement roll's letters, so that the turn ends with nothing open.
        for todo in game.soviet.panel("todos").select("li"):
            game.soviet.do("choose", **dict(parse_qsl(todo.button["data-with"])))
        game.gm.do("set-phase", turn=1, phase="end")
        screen.press("#finish-turn")
        screen.press("It is lost")
        screen.shows("Turn 2", "#p-status")
        assert game.soviet.reads("status").startswith("Turn 2 ")


def test_a_turn_of_marmitages(screen, server):
    def holds(sector, what):
        screen.find(f'#sector-{sector}[aria-label="{sector}, Open ground{what}"]')

    with RemoteGame(server, "marmitages", blue="France", red="Germany", fog_of_war="true") as game:
        game.gm.do("open-deployment")
        game.blue.do("place-unlisted", side="blue", item="infantry", to="C2")
        game.red.do("place-unlisted", side="red", item="cavalry", to="E5")
        screen.sit(game.links["table"])
        holds("C2", "")
        screen.tab("armies")
        screen.tap("Secrets of France")
        screen.tap("Show them")
        screen.shows("Waiting for: France")
        game.blue.answer()
        screen.tap("#permit-blue button")
        screen.settle("blue")
        to_the_replay_and_back(screen, "blue")
        holds("C2", ", France: Infantry")
        holds("E5", "")
        screen.press("#ready")
        hand_back(screen)
        holds("C2", "")

        with stopped(server, screen):
            screen.find("#offline:not([hidden])")
        game.red.do("ready", side="red")
        holds("E5", ", Germany: Cavalry")
        screen.tab("map")
        screen.press("#end-turn")
        screen.find("#orders-blue")
        screen.press("#sector-C2", "#sector-C3")
        holds("C3", ", France: Infantry")
        screen.press("#end-turn")
        screen.find("#orders-red")
        screen.press("#end-turn")
        screen.shows("Turn 2", "#p-status")
        assert sectors(game.red.page())["C3"] == "Open ground, France: Infantry"
