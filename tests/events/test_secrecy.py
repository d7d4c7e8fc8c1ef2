"""Scenarios, the wall, the results, private messages and secret rolls tell nobody else of a secret."""

import re

import pytest

from tests.players import soup
from tests.secrecy import difference, transcripts

pytestmark = pytest.mark.long
SCENARIOS = ("scenario.json", "scenario.json?hidden=true&deployment=true", "tool/schedule/")


def show_to_the_room(game, *sides):
    """The game joins a console. A projector reads its wall, and a visitor the results and what anybody has shared."""
    console, visitor = game.device("organiser"), game.device("visitor")
    console.get("/")
    console.post(f"{game.links['gm']}sit/")
    address = console.post("/console/").url
    console.post(f"{address}adopt/", {"games": soup(console.get(address).text).select_one("[name=games]")["value"]})
    wall = soup(console.get(address).text).find("a", string="The wall")["href"]
    shared = [player.client.post(f"{player.url}save-scenario/", {"deployment": "true"}).url for player in sides]
    paths = [wall, f"{wall}cards/", f"{wall}summary/", f"{wall}poll/", f"{address}results/", f"{address}results.csv"]
    for path in (*paths, *shared, *(f"{link}scenario.json" for link in shared)):
        assert visitor.get(path).status_code == 200, path
    # Two games on one server have different numbers and walls.
    seen = game.received["visitor"]
    own = re.compile(rf'{wall}|game-\d+|(?:event-stamp="|"event": ")\w+|"stamps": {{"\d+')
    seen[:] = [(own.sub("OWN", door), own.sub("OWN", text)) for door, text in seen]


def who_can_tell(server, story, *secrets, **options):
    """Each role that can tell the two secrets apart, and how. The organiser is the game master's second device."""
    one, other = (transcripts(server, story, secret, routes=SCENARIOS, referee="true", **options) for secret in secrets)
    return {role: found for role in one if role != "organiser" and (found := difference(one[role], other[role]))}


def test_a_blind_deployment_is_in_no_shared_scenario_and_on_no_wall(server):
    def story(game, sectors):
        game.table.do("open-deployment")
        for sector in sectors:
            game.blue.do("load-army", side="blue", cells="Unit;Number;Name\nInfantry;4;Guards")
            game.blue.do("place-unlisted", side="blue", item="armor", to=sector, anywhere=True)
            game.blue.do("remind", turn=1, text="Hold the mill", private=True)
            game.gm.do("whisper", side="blue", text="Tanks are heard")
        game.red.do("place-unlisted", side="red", item="infantry", to="C4")
        show_to_the_room(game, game.blue, game.red)

    found = who_can_tell(server, story, [], ["C3"], kind="marmitages", fog_of_war="true", objectives="C3 C4")
    assert set(found) == {"blue", "gm"}, found


def test_a_plan_a_private_message_and_a_secret_roll_move_nothing_that_others_see(server):
    def story(game, marker):
        game.axis.do("draw-plan", marker=marker)
        if marker == "hoepner":
            game.gm.do("whisper", side="axis", text="The bridge is mined")
            game.gm.do("roll-in-secret", handful="2d6", reason="Partisans")
        game.soviet.do("hold", place="orel", axis=True)
        game.soviet.do("roll-dice", handful="1d6", dice="4")
        show_to_the_room(game, game.axis, game.soviet)

    found = who_can_tell(server, story, "hitler", "hoepner")
    assert set(found) == {"axis", "gm"}, found
