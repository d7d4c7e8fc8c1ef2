"""Stand-ins that fail in every way lose no alert that can still be sent."""

import time
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from django.utils.http import http_date

from tests.mail.conftest import Postman
from tests.mail.stand_in import HANG, HANG_UP, TRICKLE
from tests.mail.test_alerts import card
from tests.players import Game, Player
from tests.remote import RemoteGame
from tests.server import Server, wait_for
from tracker.mail.alerts import outbox
from tracker.mail.alerts.sender import Sender
from tracker.models import Alert

WARNING = "Your alerts are not getting through."


@pytest.fixture
def handed(game, hook):
    """One alert waits for /soviet."""
    game.soviet.do("notify-me", webhook=f"{hook.url}/soviet")
    game.axis.do("hand-over", text="First")
    return game


def test_it_arrives_once_after_every_kind_of_failure(handed, hook, postman, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, hook.url)
    elsewhere = {"Location": f"{hook.url}/elsewhere"}
    hook.answers["/soviet"] = [500, 408, HANG_UP, (302, elsewhere, b""), (307, elsewhere, b""), 429]
    postman.deliver(most=5)
    assert WARNING in handed.soviet.get().text and "does not follow" in card(handed.soviet)
    assert WARNING not in handed.axis.get().text + Player(handed.soviet.url).sit().get().text
    postman.deliver()
    assert {post.path for post in hook.posts} == {"/soviet"} and len(hook.texts("/soviet")) == 1
    assert WARNING not in handed.soviet.get().text and "Last delivered" in card(handed.soviet)


def test_a_service_that_takes_posts_and_answers_too_late_gets_each_at_most_twice(handed, hook, postman, monkeypatch):
    monkeypatch.setattr("tracker.mail.alerts.posting.TIMEOUT_SECONDS", 0.3)
    hook.answers["/soviet"] = [HANG, TRICKLE] * 5
    handed.axis.do("hand-over", text="Second")
    postman.deliver()
    wait_for(lambda: len(hook.posts) >= 4)
    assert sorted("First" in post.json["text"] for post in hook.posts) == [False, False, True, True]
    assert "given up: 2" in card(handed.soviet)


def test_a_post_that_is_still_waiting_for_its_answer_holds_up_the_next_for_five_seconds(handed, hook, hours):
    postman, hook.answers["/soviet"] = hours.postman, [HANG]
    handed.axis.do("hand-over", text="Second")
    for seconds, under_way in ((0, 1), (6, 2)):
        hours.ahead += timedelta(seconds=seconds)
        postman.round()
        assert postman.under_way == under_way
        wait_for(lambda count=under_way: len(hook.posts) == count)
    assert "Second" in hook.texts("/soviet")[0]


def test_a_post_that_keeps_failing_lets_the_next_go_ahead(handed, hook, hours):
    hook.services["/soviet"] = lambda headers, body: 500 if b"First" in body else 204
    handed.axis.do("hand-over", text="Second")
    for seconds in (0, 1, 2, 4, 1):
        hours.wait(seconds)
    assert ["Second" in text for text in hook.texts("/soviet")] == [True]


@pytest.mark.parametrize("status", [400, 401, 403, 413])
def test_a_post_that_can_never_succeed_is_dropped_and_its_player_told(handed, hook, postman, status):
    hook.answers["/soviet"] = [status]
    handed.axis.do("hand-over", text="Second")
    postman.deliver()
    assert [post.accepted for post in hook.posts] == [False, True] and "Second" in hook.texts("/soviet")[0]
    assert WARNING in handed.soviet.get().text and "given up: 1" in card(handed.soviet)
    handed.soviet.do("test-alert")
    assert WARNING not in handed.soviet.get().text


def test_it_waits_as_long_as_it_is_asked_and_longer_after_each_failure(handed, hook, postman):
    def wait_after(answer):
        hook.answers["/soviet"] = [answer]
        before = timezone.now()
        Alert.objects.update(due=before, holds_until=before)
        postman.round()
        wait_for(lambda: postman.outcomes)
        outbox.record_outcome(*postman.outcomes.pop())
        return (Alert.objects.earliest("pk").due - before).total_seconds()

    assert wait_after((429, {"Retry-After": 900}, b"")) >= 900
    handed.soviet.do("test-alert")
    assert not outbox.next_posts(10)
    assert wait_after((503, {"Retry-After": http_date(time.time() + 9000)}, b"")) > 8000
    assert wait_after((429, {}, b'{"retry_after": 700.5}')) >= 700.5
    assert wait_after((429, {"Retry-After": "nan"}, b"[")) >= 8
    assert wait_after(500) >= 16
    assert wait_after((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 600}, b"")) >= 600


@pytest.mark.parametrize("status", [404, 410])
def test_an_address_that_is_gone_is_dropped_and_its_player_told(handed, hook, postman, status):
    hook.answers["/soviet"] = [status]
    handed.soviet.do("test-alert")
    postman.deliver()
    handed.axis.do("hand-over", text="Second")
    postman.deliver()
    assert len(hook.posts) == 1
    assert WARNING in handed.soviet.get().text and "no longer exists" in card(handed.soviet)
    handed.soviet.do("notify-me", webhook="")
    assert WARNING not in handed.soviet.get().text


def test_it_gives_up_only_after_days(handed, hook, postman):
    hook.answers["/soviet"] = [500] * 3
    for days, left in ((0, 1), (2, 1), (2, 0)):
        Alert.objects.update(created=F("created") - timedelta(days=days))
        postman.deliver(most=1)
        assert Alert.objects.filter(finished=False).count() == left


def test_an_origin_that_the_owner_withdraws_gets_nothing_more(handed, hook, postman, settings):
    settings.WEBHOOK_ORIGINS = []
    postman.deliver(most=3)
    assert not hook.posts and "may no longer post" in card(handed.soviet)


def test_one_sender_gets_a_row_and_a_dead_one_s_lease_lapses(handed, hook):
    [mine], [theirs] = outbox.next_posts(10), outbox.next_posts(10)
    assert outbox.claim(mine) and not outbox.claim(theirs)
    Postman().attempt()
    assert not hook.posts
    Alert.objects.update(due=F("due") - outbox.LEASE, holds_until=F("holds_until") - outbox.LEASE)
    Postman().attempt()
    assert len(hook.posts) == 1


def test_two_senders_at_once_send_each_once_and_in_order(transactional_db, hook):
    game, paths = Game(), [f"/{number}" for number in range(5)]
    for path in paths:
        Player(game.links["axis"]).do("notify-me", webhook=hook.url + path, rolls=True)
    Alert.objects.all().delete()
    for _ in range(4):
        game.host.post(f"{game.links['table']}do/roll-dice/", {"handful": "d6"})
    senders = [Sender(), Sender()]
    for sender in senders:
        sender.start()
    try:
        wait_for(lambda: [sender.wake() for sender in senders] and not Alert.objects.exists())
    finally:
        for sender in senders:
            sender.stop()
    for path in paths:
        assert [text.partition("#")[2][0] for text in hook.texts(path)] == list("1234")


def test_a_hanging_address_holds_up_no_tap_and_no_other_and_its_alert_survives_a_crash(tmp_path, hook):
    server = Server(tmp_path, STAFFWORK_WEBHOOK_ORIGINS=f"https://ntfy.example.org, {hook.url}/")
    server.environment["STAFFWORK_ALERT_IDLE_SECONDS"] = "5"
    hook.answers["/hushhush"] = [HANG]
    with server, RemoteGame(server) as game:
        game.soviet.do("notify-me", webhook=f"{hook.url}/hushhush")
        game.axis.do("notify-me", webhook=f"{hook.url}/axis")
        game.axis.do("hand-over", text="First")
        wait_for(lambda: hook.posts)
        with game.soviet.client.socket(game.soviet.url):
            game.soviet.do("end-turn", turn=1)
        wait_for(lambda: hook.texts("/axis"))
        server.kill()
        server.start()
        [text] = wait_for(lambda: hook.texts("/hushhush"))
    assert "First" in text and f"{server.url}/g/" in text
    assert "hushhush" not in server.log.read_text()
