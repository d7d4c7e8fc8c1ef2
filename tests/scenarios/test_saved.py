"""Nothing that a browser has saved disappears unannounced."""

import pytest
from django.test import Client

from tests.players import soup, words
from tests.rulesets.games import HEAD, send
from tests.rulesets.maker.charts import PLAIN
from tests.rulesets.maker.desk import Desk
from tests.scenarios.prepared import column, file_at, save
from tests.scenarios.test_scenarios import blind

pytestmark = pytest.mark.django_db


def items(client):
    return soup(client.get("/saved/").text).select(".saved > li")


def names(client):
    return [item.b.text for item in items(client)]


def change(client, item, **values):
    shelf, _, number = item["id"].partition("-")
    assert client.post("/saved/change/", {"shelf": shelf, "item": number} | values).status_code == 302


def test_a_thirteenth_rule_set_pushes_none_off_the_page(client):
    for number in range(1, 14):
        send(HEAD.replace("Made up", f"Game {number}"), client)
    assert names(client) == [f"Game {number}" for number in range(13, 0, -1)]
    assert all(item.time for item in items(client)) and soup(client.get("/").text).find("a", href="/saved/")


def test_twins_are_told_apart_renamed_and_removed_by_their_browser_alone(game):
    client, links = game.gm.client, []
    for limit in (4, 5):
        game.gm.do("save-settings", drm_limit=limit)
        links.append(save(game.gm, name="Club", rulebook="true"))
    assert names(client) == ["Club (2)", "Club"]
    newer, older = items(client)
    change(Client(), older, remove="true")
    change(client, newer, name="Limit 5")
    assert names(client) == ["Limit 5", "Club"]
    change(client, older, remove="true")
    assert names(client) == ["Limit 5"] and client.get(links[0]).status_code == 200


def test_a_remembered_answer_is_listed_and_can_be_forgotten(game):
    game.table.answer_values(attack_supply_cost=2)
    [answer] = items(game.table.client)
    assert answer.b.text.endswith("attack cost? 2")
    change(game.table.client, answer, remove="true")
    assert items(game.table.client) == []


def test_a_referee_s_deployment_has_both_armies_and_its_page_says_so():
    game = blind(referee="true")
    link = save(game.gm, deployment="true")
    assert sorted(column(file_at(link), "piece", "place")) == ["B2", "C5"]
    assert sorted(column(file_at(link), "armyline", "name")) == ["Jäger", "Zouaves"]
    assert "It holds" in words(soup(game.gm.client.get(link).text))


def test_the_maker_s_draft_is_on_the_server_until_it_is_saved():
    def draft(client):
        return "Siege of Toul" in client.get("/make/").text

    desk = Desk().paste(PLAIN).send({"title": "Siege of Toul"}, page="/make/")
    assert draft(desk.client) and not draft(Client())
    assert desk.finish(save="true", page="/make/").status_code == 302
    assert not draft(desk.client) and names(desk.client) == ["Siege of Toul"]
