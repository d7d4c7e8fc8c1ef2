"""Who is told what, and where the server may post. Real services' addresses are only ever subscribed, never sent to."""

import json
import re

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid02

from tests.players import Game, Player, seat_at, soup, words
from tracker.management.commands.restore import log_the_restore
from tracker.models import Alert, Subscription

DISCORD, SLACK, NTFY = "/api/webhooks/1/key", "/services/T1/B1/key", "/ntfy-topic"
SECRET = b"sixteen bytes ok"


def card(player):
    return words(soup(player.get("tool/alerts/").text))


def browser_keys():
    key = ec.generate_private_key(ec.SECP256R1())
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return key, {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(SECRET)}


def test_a_hand_over_reaches_the_other_side_with_its_rolls_and_a_link_that_is_no_key(game, hook, postman):
    game.axis.do("notify-me", webhook=f"{hook.url}/axis")
    game.soviet.do("notify-me", webhook=f"{hook.url}/soviet")
    game.soviet.client.post(f"{game.soviet.url}poll/", {"screen": "open", "version": 0, "number": 0})
    game.axis.do("roll-dice", handful="d6", dice="4")
    game.axis.do("hand-over", text=f"Yours. Mine is http://testserver{game.axis.url}")
    postman.deliver()

    [text] = hook.texts("/soviet")
    assert len(hook.posts) == 1
    assert "Hands over to Soviet" in text and "Yours." in text and re.search(r"^#1 .*4", text, re.M)
    assert game.axis.url.split("/")[2] not in hook.posts[0].body.decode()
    link = text.splitlines()[-1]
    assert link.startswith("http://testserver/")
    assert game.soviet.client.get(link).url == game.soviet.url
    assert Client().get(link).status_code == 403


def test_rolls_are_posted_in_order_once_for_an_address_and_so_is_a_restore(game, hook, postman):
    for player in (game.axis, game.soviet):
        player.do("notify-me", webhook=f"{hook.url}/table", rolls=True)
    assert "Each public roll is now posted" in game.spectator.reads("log")
    hook.answers["/table"] = [500, 204, 500]
    for face in "352":
        game.axis.do("roll-dice", handful="d6", dice=face)
    game.axis.do("draw-plan", dice=1)
    log_the_restore()
    postman.deliver()
    *rolls, restore = hook.texts("/table")
    assert [re.search(r"#(\d).*die (\d)", text).groups() for text in rolls] == [("1", "3"), ("2", "5"), ("3", "2")]
    assert "restored from a backup" in restore


def test_games_that_differ_only_in_secrets_send_the_same(db, hook, postman):
    def story(path, plan, order, chat):
        game = Game()
        for role in ("axis", "soviet", "gm"):
            getattr(game, role).do("notify-me", webhook=f"{hook.url}/{path}/{role}", rolls=True)
        game.axis.do("draw-plan", dice=plan)
        game.axis.do("attack", attack=12, defense=4, hex="M2829", then="declare")
        game.soviet.do("defend", attack=game.axis.keys("attack")[0], order=order)
        for text in chat:
            game.soviet.do("write", text=text, to="team")
        game.soviet.do("roll-dice", handful="d6", dice=3)
        game.soviet.do("hand-over")
        game.axis.do("hand-over")
        postman.deliver()
        return [
            [re.sub(rb"/g/\d+/", b"", post.body) for post in hook.at(f"/{path}/{role}")]
            for role in ("axis", "soviet", "gm")
        ]

    first = story("a", 1, "none", [])
    assert all(first) and first == story("b", 2, "no_retreat", ["Hold Vyazma"])


def test_web_push_is_signed_by_the_server_and_read_by_its_subscriber(game, hook, postman):
    key, keys = browser_keys()
    offered = soup(game.soviet.get("tool/alerts/").text).find(id="push-me")["data-push-key"]
    assert "cannot be read" in game.soviet.refused("push-me", endpoint=f"{hook.url}/push", p256dh="é", auth="x")
    game.soviet.do("push-me", endpoint=f"{hook.url}/push", **keys)
    game.axis.do("hand-over", text="Over to you")
    postman.deliver()

    [post] = hook.posts
    shown = json.loads(http_ece.decrypt(post.body, private_key=key, auth_secret=SECRET))
    assert "Hands over to Soviet" in shown["title"] and shown["body"] == "> Over to you"
    signature = post.headers["Authorization"]
    assert Vapid02.verify(signature) and signature.endswith(f"k={offered}") and int(post.headers["TTL"])
    assert json.loads(urlsafe_base64_decode(signature.split(".")[1]))["aud"] == hook.url
    assert "showNotification" in Client().get("/alert-worker.js").text


def test_only_the_services_own_origins_are_taken(game, hook):
    for address in (
        "http://ntfy.sh/key",
        "https://ntfy.sh:8443/key",
        "https://ntfy.sh.example.org/key",
        "https://notntfy.sh/key",
        "https://ntfy.sh./key",
        "https://ntfy.sh@example.org/key",
        "https://user@ntfy.sh/key",
        "https://example.org\\@ntfy.sh/key",
        "https://example.org#@ntfy.sh/key",
        "https://ntfy.ſh/key",
        "https://ntfy.sh/key\r\nEmail: a@example.org",
        "https://ntfy.sh/key?email=a@example.org",
        "https://discord.com/api/webhooks/1/key/../../../users",
        "https://hooks.slack.com/key",
        "https://fcm.googleapis.com/key",
        f"{hook.url}0/key",
        f"{hook.url}@example.org/key",
        hook.url.replace("127.0.0.1", "localhost") + "/key",
        "file:///key",
    ):
        reason = game.axis.refused("notify-me", webhook=address)
        assert "not the address" in reason and "key" not in reason, address
    _, keys = browser_keys()
    for address in ("https://ntfy.sh/key", "https://web.push.apple.com.example.org/key", "https://push.apple.com:1/"):
        assert "does not know" in game.axis.refused("push-me", endpoint=address, **keys)
    assert not Subscription.objects.exists()

    for origin, path, name in (
        ("https://Discord.com:443", DISCORD, "Discord"),
        ("https://hooks.slack.com", SLACK, "Slack"),
        ("https://ntfy.sh", "/key", "ntfy"),
    ):
        game.axis.do("notify-me", webhook=origin + path)
        assert card(game.axis).startswith(name)
    for host in ("fcm.googleapis.com", "web.push.apple.com", "wns2-par02p.notify.windows.com"):
        game.axis.do("push-me", endpoint=f"https://{host}/w/?token=a%2Bb:c", **keys)
    assert not Alert.objects.exists()


def test_an_address_is_shown_nowhere_and_the_other_side_learns_nothing(game, hook):
    axis, soviet, gm = game.axis, game.soviet, game.gm
    version = seat_at(axis.url).game.version_for("soviet")
    seen = [player.do("notify-me", webhook=f"{hook.url}/hushhush") for player in (axis, gm)]
    assert seat_at(axis.url).game.version_for("soviet") == version
    assert "Turned alerts on." in seen[0] and "Turned alerts on." in seen[1]
    for path in ("", "tool/hand-over-pane/", "tool/alerts/", "log.csv", "export.json"):
        seen += [axis.get(path).text, gm.get(path).text]
    seen.append(gm.client.post(f"{gm.url}export-whole.json").text)
    assert "hushhush" not in "".join(seen)
    assert "127.0.0.1" in card(axis) and "127.0.0.1" not in card(soviet) + card(Player(axis.url).sit())


def test_who_may_have_alerts_how_many_and_until_when(game, hook, postman):
    address = f"{hook.url}/axis"
    assert "during a look" in game.table.look("axis").refused("notify-me", webhook=address)
    assert "Only a side" in game.table.refused("notify-me", webhook=address)
    assert "on first" in game.axis.refused("test-alert")
    game.axis.do("notify-me", webhook=address)
    for _ in range(6):
        game.axis.do("test-alert")
    assert "enough tests" in game.axis.refused("test-alert")
    postman.deliver()
    assert ["A test" in text for text in hook.texts("/axis")] == [True] * 6
    game.axis.do("notify-me", webhook="")
    assert "on first" in game.axis.refused("test-alert")

    for _ in range(12):
        Player(game.axis.url).do("notify-me", webhook=address)
    assert "at most" in game.axis.refused("notify-me", webhook=address)
    game.soviet.do("hand-over")
    game.axis.client.post(f"{game.axis.url}replace-link/")
    postman.deliver()
    assert len(hook.posts) == 6 and not Subscription.objects.exists()


def test_a_side_whose_link_the_game_master_replaces_gets_one_last_alert(game, hook, postman):
    game.soviet.do("notify-me", webhook=f"{hook.url}/soviet", rolls=True)
    game.axis.do("notify-me", webhook=f"{hook.url}/axis")
    game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "soviet"})
    game.axis.do("roll-dice", handful="d6")
    game.axis.do("hand-over")
    postman.deliver()

    [text] = hook.texts("/soviet")
    assert text.startswith("The game master replaced the Soviet link of") and "http" not in text
    assert len(hook.posts) == 1
    assert [each.seat.role for each in Subscription.objects.all()] == ["axis"]
