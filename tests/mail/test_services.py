"""Each service gets what its own documents ask."""

import json
import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import http_ece
import pytest
from django.utils import timezone

from tests.files.samples import named
from tests.mail import services
from tests.mail.conftest import Postman
from tests.mail.test_alerts import DISCORD, NTFY, SECRET, SLACK, browser_keys, card
from tests.mail.test_sending import WARNING
from tests.players import Game, Player, soup

THE_REST = "… The rest is in the game, under “Since you left”."


def roll(player, times):
    for _ in range(times):
        player.arrange("roll-dice", handful="2d6", reason="L’assaut de la côte <304> & du bois")


@pytest.mark.parametrize("message", ["Yours", "``` @everyone <@1> <!channel> <http://x|y>\n" + "🎲&" * 470])
def test_a_long_move_is_one_post_that_fits_on_every_service_and_words_stay_words(db, hook, postman, message):
    game, (key, keys) = Game(name="@here <!here> ```"), browser_keys()
    hook.services = {DISCORD: services.discord, SLACK: services.slack, NTFY: services.Ntfy()}
    hook.services["/push"] = services.firefox_on_android
    for path in (DISCORD, SLACK, NTFY, "/other"):
        Player(game.links["soviet"]).sit().do("notify-me", webhook=hook.url + path)
    game.soviet.do("push-me", endpoint=f"{hook.url}/push", **keys)
    game.soviet.do("hand-over")
    roll(game.axis, 70)
    game.axis.do("hand-over", text=message, file=named("turn.vlog", b"log"))
    postman.deliver()

    assert [post.accepted for post in hook.posts] == [True] * 5
    [discord], [slack], [ntfy], [other], [push] = map(hook.at, (DISCORD, SLACK, NTFY, "/other", "/push"))
    for body in (discord.json, other.json):
        assert body["allowed_mentions"] == {"parse": []} and body["content"].count("```") == 2
        assert not re.search(r"@\w|<[@!#]", body["content"])
    assert not slack.json["mrkdwn"] and "<" not in slack.json["text"] and "here" not in str(ntfy.headers)
    shown = json.loads(http_ece.decrypt(push.body, private_key=key, auth_secret=SECRET))["body"]
    for text in (discord.json["content"], slack.json["text"], ntfy.body.decode(), shown):
        assert "File: turn.vlog\n" in text and "/file/" not in text and THE_REST in text
        rolls = re.findall(r"^#\d+ .*", text, re.M)
        assert all(line.endswith("du bois") for line in rolls)
        assert len(rolls) > 10 if message == "Yours" else "🎲" in text


def test_rolls_never_use_up_ntfy_s_day_and_your_move_goes_first(game, hook, hours):
    hours.ahead += timezone.now().replace(hour=1) - timezone.now() + timedelta(days=1)
    hook.services[NTFY] = ntfy = services.Ntfy()
    game.soviet.do("notify-me", webhook=hook.url + NTFY, rolls=True)
    for _ in range(255):
        game.axis.arrange("roll-dice", handful="d6")
        hours.wait(6)
    game.axis.do("hand-over", text="Today")
    hours.wait(6)
    assert b"Today" in hook.posts[-1].body and len(ntfy.days) == 101

    hours.ahead += timedelta(days=1)
    game.axis.do("hand-over", text="Tomorrow")
    for _ in range(12):
        hours.wait(6)
    assert b"Tomorrow" in hook.posts[101].body and all(post.accepted for post in hook.posts)
    record = b"\n".join(post.body for post in hook.posts if b"Hands over" not in post.body).decode()
    assert re.findall(r"#(\d+) ", record) == [str(number) for number in range(1, 256)]


def test_staffwork_proposes_a_topic_that_cannot_be_guessed_and_warns_of_a_short_one(game):
    def proposed(player):
        return soup(player.get("tool/alerts/").text).select_one("#ntfy [data-copy]")["value"]

    topic = proposed(game.axis)
    assert re.fullmatch(r"https://ntfy\.sh/[\w-]{25}", topic) and proposed(game.axis) == topic
    assert topic not in map(proposed, (game.soviet, Player(game.axis.url).sit(), Game().axis))
    assert "guesses an ntfy topic" in game.axis.asked("notify-me", webhook="https://ntfy.sh/typhoon")
    game.axis.tap("notify-me", webhook=topic)
    assert card(game.axis).startswith("ntfy") and "iOS 16.4" in card(game.axis)


@pytest.mark.parametrize("public_url", ["", "http://laptop.local:8000", "https://games.example.org"])
def test_apple_gets_a_subject_that_it_takes_and_one_token_from_every_worker(game, hook, hours, settings, public_url):
    settings.PUBLIC_URL = public_url
    hook.services["/push"] = apple = services.Apple()
    game.soviet.do("push-me", endpoint=f"{hook.url}/push", **browser_keys()[1])
    for seconds in (1, 1, 3000, 12 * 3600, 1):
        hours.ahead += timedelta(seconds=seconds)
        game.soviet.do("test-alert")
        Postman().attempt()
    # This one has no link to take a name from.
    game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "soviet"})
    hours.wait(1)
    assert [post.accepted for post in hook.posts] == [True] * 6 and len(apple.tokens) == 2


def test_web_push_can_be_turned_on_again_after_the_secret_key_changes(game, hook, postman, settings):
    def button():
        return soup(game.soviet.get("tool/alerts/").text).find(id="push-me")

    def turn_on():
        key = button()["data-push-key"]
        game.soviet.do("push-me", endpoint=f"{hook.url}/push", **browser_keys()[1])
        game.soviet.do("test-alert")
        postman.deliver()
        assert hook.posts[-1].headers["Authorization"].endswith(key)
        assert not button() and WARNING not in game.soviet.get().text

    turn_on()
    settings.SECRET_KEY = "another key"
    assert WARNING in game.soviet.get().text and "key has changed" in card(game.soviet)
    turn_on()


@pytest.mark.parametrize("name", ["Typhoon!", "🎲" * 80])
def test_an_e_mail_fits_its_link_and_says_where_the_rest_is(db, name):
    axis = Game(name=name).axis
    roll(axis, 40)
    axis.do("hand-over", text="Yours")
    letter = soup(axis.get("tool/letter/").text)
    [body] = parse_qs(urlsplit(link := letter.a["href"]).query)["body"]
    assert len(link) <= 2000 and re.search(rf"{THE_REST} http://\S+/g/\d+/$", body) and "> Yours" in body
    assert "#40 " in letter.textarea.text
