"""Every route and every action, against every role and against another game's seat.

A new route is taken to show no secret and no link, and to let a spectator change nothing, until it is named here.
"""

from collections import Counter
from random import Random

import pytest
from django.test import Client

from config import sockets
from tests.core.inputs import Typist, stored_game, thrown_away
from tests.core.routes import addresses, door, patterns, routes
from tests.events.club import Console
from tests.files.samples import named, picture
from tests.forms.files import demo
from tests.players import Game, soup
from tests.reading import stored
from tests.rulesets.games import THREE_FORDS, brought, under_way
from tests.scenarios.prepared import save
from tracker.engine.registry import KINDS, find_kind
from tracker.models import Game as StoredGame
from tracker.models import Seat, new_token

pytestmark = pytest.mark.django_db
WHOLE_EXPORTS = ("export-whole.json", "export-whole/")
ONLY_FOR = {
    "seats/": {"gm"},
    **dict.fromkeys(WHOLE_EXPORTS, frozenset({"gm"})),
    "delete/": {"gm"},
    "look/": {"gm", "table"},
}
MASTER_S_ACTIONS = {"pause", "archive", "announce", "roll-back", "referee", "whisper", "roll-in-secret", "name-players"}
TALK = {"write", "name-me", "invite", "cancel-invitations", "continue-elsewhere", "notify-me", "push-me", "test-alert"}
METHODS = ("get", "post", "put", "delete")
NEIGHBOUR = "The next table"


@pytest.fixture(params=[*KINDS, "a rule set"])
def kind(request):
    return request.param if request.param in KINDS else brought(THREE_FORDS)


def token(link):
    return link.split("/")[2]


def everything_stored():
    games = StoredGame.objects.order_by("pk").values_list("name", "version", "paused", "archived", "console")
    return list(games), list(Seat.objects.order_by("pk").values_list("token", flat=True))


def send(client, method, path, values=None):
    return client.post(path, values or {}) if method == "post" else getattr(client, method)(path)


def whole_reply(reply):
    return f"{reply.headers} {reply.content.decode(errors='replace')}"


def check_policy(reply, path):
    assert reply.status_code < 500, path
    policy = dict(part.split(None, 1) for part in reply["Content-Security-Policy"].split("; "))
    assert (policy["default-src"], policy["frame-ancestors"], policy["base-uri"]) == ("'self'", "'none'", "'none'")
    assert not [value for value in policy.values() if "unsafe" in value or "*" in value or "data:" in value], path
    assert (reply["Cache-Control"], reply["X-Content-Type-Options"]) == ("no-store", "nosniff"), path
    if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
        # The policy would block each of these, so a page that had one would be broken.
        for tag in soup(reply.text).find_all():
            assert tag.name != "style" and (tag.name != "script" or tag.get("src")), path
            assert not [name for name in tag.attrs if name == "style" or name.startswith(("on", "hx-on"))], path
            assert "//" not in tag.get("src", "") + (tag["href"] if tag.name == "link" else ""), path


def test_each_route_of_a_seat_gives_each_role_only_what_is_its_own(kind):
    game, neighbour, sides = Game(kind), Game(kind, name=NEIGHBOUR), find_kind(kind).sides
    game.gm.do("write", file=named("map.png", picture("PNG")))
    players = {role: getattr(game, role) for role in game.links}
    for side in sides:
        players[side].do("write", text=f"secret-of-{side}", to="private")
        players[side].do("remind", turn=1, text=f"secret-of-{side}", private=True)
    before = everything_stored()
    for role, player in players.items():
        foreign = [NEIGHBOUR, *map(token, [*neighbour.links.values(), neighbour.seats_url])]
        if role != "gm":
            foreign += [token(link) for link in (*game.links.values(), game.seats_url) if link != player.url]
        for tail, path in addresses("s", kind, token=token(player.url)):
            hidden = [f"secret-of-{side}" for side in sides if side != role]
            statuses = set()
            for method in METHODS:
                with thrown_away():
                    reply = send(player.client, method, path, {"text": "Hello", "side": sides[0]})
                    asks_the_sides = role == "gm" and tail in WHOLE_EXPORTS
                    if method != "post" or role == "spectator" or (reply.status_code >= 400 and not asks_the_sides):
                        assert everything_stored() == before, (role, method, tail)
                check_policy(reply, path)
                assert not [word for word in foreign + hidden if word in whole_reply(reply)], (role, method, tail)
                statuses.add(reply.status_code)
            assert 404 not in statuses, f"tests/core/routes.py cannot fill in {path}"
            if role not in ONLY_FOR.get(tail, players):
                assert statuses == {403, 405}, (role, tail)


def test_every_route_has_a_name_of_its_own():
    names = [route.name for _, route in (*routes(), *routes(sockets.urlpatterns))]
    assert None not in names
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_every_route_is_behind_a_known_kind_of_link():
    assert {door(pattern) for pattern in patterns()} == {
        "",
        "s",
        "seats",
        "console",
        "scenario",
        "wall",
        "join",
        "player",
    }


def test_a_link_opens_only_its_own_kind_of_door():
    console = Console()
    [game] = console.make()
    keys = {"s": game.links.values(), "seats": [game.seats_url], "console": [console.url]}
    console.do("players/", players="Ann")
    keys |= {"scenario": [save(game.gm)], "wall": [console.wall()], "player": [console.link_of("Ann")]}
    for link in game.links.values():
        console.client.post(f"{link}sit/")
    before = everything_stored()
    for behind in keys:
        wrong = [token(link) for other, links in keys.items() if other != behind for link in links]
        for key in (*wrong, new_token(), token(next(iter(keys[behind]))).swapcase()):
            for _, path in addresses(behind, token=key, **{"game": game.number} if behind == "console" else {}):
                replies = [send(console.client, method, path) for method in ("get", "post")]
                assert {reply.status_code for reply in replies} - {405} == {404}, path
    assert everything_stored() == before


def test_a_scenario_s_link_and_the_wall_s_give_no_other_link_and_change_no_game():
    console = Console()
    [game] = console.make()
    links = {"scenario": save(game.gm), "wall": console.wall()}
    before, foreign = everything_stored(), [*map(token, [*game.links.values(), game.seats_url, console.url])]
    for behind, link in links.items():
        for _, path in addresses(behind, token=token(link)):
            for method in METHODS:
                reply = send(Client(), method, path)
                check_policy(reply, path)
                assert not [word for word in foreign if word in whole_reply(reply)], path
    assert everything_stored() == before


def test_a_console_reaches_no_game_of_another():
    ours, theirs = Console(), Console()
    [game], [other] = ours.make(), theirs.make(name=NEIGHBOUR)
    other.gm.do("archive", archived=True)
    before, foreign = stored_game(other), [NEIGHBOUR, *map(token, [*other.links.values(), other.seats_url, theirs.url])]
    for number in (game.number, other.number):
        for tail, path in addresses("console", token=token(ours.url), game=number):
            for method in METHODS:
                with thrown_away():
                    values = {"games": other.number, "text": "Hello", "paused": "true", "turn": 1}
                    reply = send(ours.client, method, f"{path}?games={other.number}", values)
                    after = stored_game(other)
                assert (after.version, after.console_id) == (before.version, before.console_id), tail
                check_policy(reply, path)
                assert not [word for word in foreign if word in whole_reply(reply)], tail
                assert reply.status_code in (404, 405) or not tail.startswith(f"games/{other.number}/"), tail


def test_a_public_route_shows_a_stranger_no_game(kind):
    game = Game(kind, name=NEIGHBOUR)
    for _, path in [*addresses("", kind), ("", "/nowhere/")]:
        for method in ("get", "put"):
            reply = send(Client(), method, path)
            check_policy(reply, path)
            assert NEIGHBOUR not in reply.text and "sw_" not in whole_reply(reply), path
    check_policy(game.host.get(game.seats_url), "the seats page")


def test_no_route_takes_a_post_from_another_site():
    console = Console()
    [game] = console.make()
    browser = Client(enforce_csrf_checks=True)
    browser.get(game.links["gm"])
    proof, before = {"X-CSRFToken": browser.cookies["staffwork_csrf"].value}, everything_stored()
    paths = [
        *addresses(""),
        *addresses("s", token=token(game.links["gm"])),
        *addresses("seats", token=token(game.seats_url)),
        *addresses("console", token=token(console.url), game=game.number),
    ]
    for _, path in paths:
        for headers in ({}, proof | {"Origin": "http://elsewhere.test"}):
            reply = browser.post(path, {"text": "Hello"}, headers=headers)
            assert reply.status_code == 403 and "could not be verified" in reply.text, path
    assert everything_stored() == before
    assert browser.post(f"{game.links['gm']}do/write/", {"text": "Hello"}, headers=proof).status_code == 200


def test_each_action_is_refused_to_those_who_may_not_use_it_and_stays_in_its_game(kind):
    """The neighbour is a new game that is sent the rows of this one by name."""
    game, neighbour, random = demo(kind) if kind in KINDS else under_way(), Game(kind), Random(0)
    players = {role: getattr(game, role) for role in game.links} | {"neighbour": neighbour.gm}
    typist, version = Typist(game), stored_game(game).version
    for name, action in find_kind(kind).actions.items():
        assert action.gm_only or name not in MASTER_S_ACTIONS
        for role, player in players.items():
            with thrown_away():
                status = player.post(name, **typist.fill(name, role, random)).status_code
                barred = role == "spectator" or (action.gm_only and role not in ("gm", "neighbour"))
                assert status in ((403,) if barred else (200, 422)), (name, role)
                if status != 200 or role == "neighbour":
                    assert stored_game(game).version == version, (name, role)
                if role == "neighbour":
                    assert stored(game) == typist.state, name


@pytest.mark.parametrize(("switch", "stopped"), [("pause", "paused"), ("archive", "archived")])
def test_a_stopped_game_takes_nothing_but_talk_from_a_player(kind, switch, stopped):
    game, random, side = Game(kind), Random(0), find_kind(kind).sides[0]
    game.gm.do(switch, **{stopped: True})
    typist = Typist(game)
    for name in find_kind(kind).actions.keys() - TALK:
        getattr(game, side).refused(name, **typist.fill(name, side, random))
    assert stopped in getattr(game, side).refused("roll-dice", handful="d6")
    assert "Hello" in getattr(game, side).do("write", text="Hello")


def test_the_home_page_offers_each_game_s_demo(db, client):
    assert client.get("/").text.count('action="/demo/') == 2
