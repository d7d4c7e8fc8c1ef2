"""Once a side plays from its own device, nothing shows its secrets without its consent."""

from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from tests.core.inputs import Typist, stored_game, thrown_away
from tests.core.routes import addresses
from tests.events.club import Console
from tests.games.marmitages.field import deploying
from tests.games.typhoon.reading import air_keys, game_on
from tests.players import Game, Player, links_of, soup, words
from tests.reading import latest, stored
from tests.rulesets.games import opened
from tests.scenarios.prepared import save, token
from tracker.engine.registry import definition_of
from tracker.models import Request

pytestmark = pytest.mark.django_db
NOTE = "Drive on Tula"


def typhoon():
    game = game_on(34)
    game.axis.do("draw-plan", marker="hoepner")
    game.axis.do("add-air", side="axis", units="Bf 109")
    game.axis.do("launch", purpose="interdiction")
    game.axis.do("commit", mission=game.axis.keys("mission")[0], side="axis", bombers=air_keys(game.axis)["Bf 109 #1"])
    game.axis.do("seal-hexes", hex="P2814", order="no_retreat")
    return game, "axis"


def marmitages():
    game = deploying(fog_of_war="true").game
    game.blue.do("enlist", side="blue", item="armor", delta=2)
    game.blue.do("place-unlisted", side="blue", item="cavalry", to="C2")
    return game, "blue"


def rule_set():
    game = opened()
    game.red.do("count", name="powder", delta=2)
    game.red.do("draw", cup="fate", secret=True)
    return game, "red"


@pytest.mark.long
@pytest.mark.parametrize("role", ["table", "gm"])
@pytest.mark.parametrize("scene", [typhoon, marmitages, rule_set])
def test_no_control_of_the_table_or_the_game_master_shows_the_secrets_of_a_side_with_its_own_seat(scene, role):
    """Each action is filled in several ways, and then both seats try to agree to whatever it asked."""
    game, side = scene()
    getattr(game, side).do("write", text=NOTE, to="private")
    player, seats, typist, random = getattr(game, role), (game.table, game.gm), Typist(game), Random(0)
    record = stored_game(game)

    def rows(owner):
        found = ((track, row) for track, each in stored(game).items() for row in each.values())
        return [(track, row | {"owner": ""}) for track, row in found if row["owner"] == owner]

    hidden = [row for row in rows(side) if row not in rows("")]
    keys = [key for each in typist.state.values() for key, row in each.items() if row["owner"] == side]

    def check(reply, *tap):
        for seat in seats:
            for request in Request.objects.filter(game=record):
                seat.post("answer", request=request.number, agree=True)
        text = reply.getvalue().decode(errors="replace") + reply.get("Location", "")
        assert not [secret for secret in (NOTE, *keys) if secret in text], tap
        assert not [row for row in rows("") if row in hidden], tap
        assert not record.seats.filter(role=side).exclude(lender=None).exists(), tap
        assert not record.permits.filter(side__in=(side, "")).exists(), tap

    for action in definition_of(record).actions:
        for extras in (0, 1, 3, 5):
            values = typist.fill(action, side if extras % 2 else role, random, extras)
            with thrown_away():
                check(player.post(action, **values), action, values)
    everything = {"side": side, "role": side, "hidden": "true", "deployment": "true", "scope": "whole"}
    for tail, path in addresses("s", record.kind, token=token(player.url)):
        for send in (player.client.get, player.client.post):
            with thrown_away():
                reply = send(path, everything)
                check(reply, tail)
                if reply.status_code == 302 and tail != "replace-link/":
                    check(player.client.get(reply.url), tail)


@pytest.mark.parametrize("role", ["table", "gm"])
def test_a_look_waits_for_the_side_and_is_good_once(game, role):
    game.axis.do("write", text=NOTE, to="private")
    asker = getattr(game, role)

    def look():
        return asker.client.post(f"{asker.url}look/", {"side": "axis"}).url

    assert look() == look() == asker.url
    game.axis.answer(agree=False)
    assert look() == asker.url and "See the secrets of Axis" in game.axis.reads("request")
    game.axis.answer()
    assert NOTE in asker.client.get(look()).text
    assert look() == asker.url


def test_the_whole_export_waits_for_each_side_with_its_own_seat(game):
    def export():
        return game.gm.client.post(f"{game.gm.url}export-whole.json")

    assert export().status_code == 200
    game.axis.do("write", text=NOTE, to="private")
    for side in (game.soviet, game.axis):
        assert export().status_code == 403
        side.answer()
    assert NOTE in export().text and export().status_code == 403


def test_a_referee_looks_without_asking():
    game = Game(referee="true")
    game.axis.do("write", text=NOTE, to="private")
    assert game.gm.client.post(f"{game.gm.url}export-whole.json").status_code == 200


def test_whoever_started_the_game_gets_into_a_taken_side_only_if_that_side_lets_them(game):
    game.host.get(game.seats_url)
    Player(game.links["axis"], game.host).sit()
    game.soviet.do("write", text=NOTE, to="private")
    link = game.links["soviet"]
    assert link not in game.host.get(game.seats_url).text

    def gets_in():
        replies = [game.host.post(f"{link}sit/"), *(game.host.get(link + page) for page in ("", "log/", "export.json"))]
        return any(NOTE in reply.getvalue().decode() for reply in replies)

    for agree in (False, True):
        assert not gets_in()
        game.host.post(f"{link}ask-in/")
        game.soviet.answer(agree)
    assert gets_in()


@pytest.mark.parametrize(("first", "second"), [("gm", "axis"), ("axis", "gm")])
def test_one_device_cannot_both_referee_and_play_in_either_order(first, second):
    game = Game(referee="true")
    client = getattr(game, first).client
    reply = client.post(f"{game.links[second]}sit/")
    assert reply.status_code >= 400 and "A referee plays neither side" in reply.text


def test_a_side_whose_link_is_replaced_is_told(game):
    axis = game.axis
    game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "axis"})
    for page in (axis.get(), axis.client.get("/")):
        assert "replaced" in words(soup(page.text))
    assert "Replaced the Axis link" in latest(game.soviet)


@pytest.mark.parametrize(("action", "values"), [("check-value", {"value": 3}), ("reopen-value", {})])
def test_confirming_or_reopening_a_value_in_mid_game_takes_consent(game, action, values):
    if action == "reopen-value":
        game.axis.do("check-value", name="drm_limit", value=3)
    game.soviet.do("attack", attack=9, defense=3, defender="axis", then="force")
    before = stored(game)
    game.axis.do(action, name="drm_limit", **values)
    assert stored(game) == before
    game.soviet.answer()
    assert stored(game) != before


def test_strict_is_kept_from_a_scenario_s_page_to_the_console(game):
    client, link = Client(), save(game.gm)
    console = client.post("/console/", {"prepared": token(link), "strict": "true"}).url
    assert dict(parse_qsl(urlsplit(console).query))["strict"] == "true"
    assert soup(client.get(console).text).select_one("form[action$='/typhoon/'] [name=strict]").has_attr("checked")


def test_replacing_the_game_master_s_link_says_what_becomes_of_the_console():
    [game] = Console().make()
    assert "console" in game.gm.page().select_one("[name=role][value=gm]")["data-confirm"]


def test_what_was_allowed_before_a_side_sat_down_does_not_show_its_secrets(game):
    def export():
        return game.gm.client.post(f"{game.gm.url}export-whole.json")

    assert "changes nothing" in game.table.refused("ask-to-look", side="soviet")
    axis = game.axis
    export()
    axis.answer()
    game.soviet.do("write", text=NOTE, to="private")
    assert export().status_code == 403


def test_a_side_that_sits_down_while_a_request_for_secrets_waits_is_asked_too(game):
    axis = game.axis
    game.gm.client.post(f"{game.gm.url}export-whole.json")
    game.soviet.do("write", text=NOTE, to="private")
    axis.answer()
    assert "Waiting for: Soviet" in game.gm.reads("request")


@pytest.mark.parametrize("options", [{}, {"strict": "true"}])
def test_the_table_cannot_let_itself_into_a_side_that_nobody_has_taken(options):
    assert "changes nothing" in Game(**options).table.refused("ask-to-join", side="soviet")


def test_replacing_a_side_s_link_is_no_way_to_referee_without_it(game):
    game.axis.do("write", text=NOTE, to="private")
    game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "axis"})
    game.gm.do("referee")
    assert NOTE not in game.gm.get().text and "Waiting for: Axis" in game.gm.reads("request")


def test_a_device_that_has_tried_both_links_keeps_the_side_that_it_plays(game):
    host = Player(game.links["soviet"]).sit()
    host = Player(game.links["axis"], host.client).sit()
    host.do("count", name="soviet_losses", delta=1)
    friend = Player(game.links["axis"]).sit()
    assert "no longer has Soviet" in latest(host)
    friend = Player(game.links["soviet"], friend.client).sit()
    assert "no longer has Axis" in latest(friend) and host.get().status_code == 200


@pytest.mark.parametrize("other", ["soviet", "gm"])
def test_a_side_s_new_link_does_not_open_for_another_seat_s_device(game, other):
    axis = game.axis
    axis.do("write", text=NOTE, to="private")
    intruder = getattr(game, other).client
    game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "axis"})
    link = links_of(game.gm.url)["axis"]
    assert intruder.post(f"{link}sit/").status_code == intruder.get(link).status_code == 403
    assert NOTE in Player(link, axis.client).sit().get().text


def test_the_table_asks_before_it_undoes_what_a_side_chose_on_its_own_device(game):
    game.axis.do("attack", hex="P2814", then="declare")
    game.soviet.do("defend", attack=game.soviet.keys("attack")[0], order="no_retreat")
    before = stored(game)
    game.table.undo()
    assert stored(game) == before and "Table asks to undo" in game.soviet.reads("request")
