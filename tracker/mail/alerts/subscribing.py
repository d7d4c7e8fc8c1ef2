"""The actions that turn alerts on and off, and what a device is shown of its own."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import get_language

from rules.text import Refusal, T, Text
from tracker.engine import COMMON, Context, IfLate, Play, Viewpoint, definition_of
from tracker.forms.fields import Flag, Words, form_of
from tracker.mail.alerts import addresses, outbox, webpush
from tracker.mail.letters import one_line
from tracker.models import GM, TEAM, Entry, EntryKind, Problem, Seat, Service, Subscription

MAX_PER_SEAT, MAX_TESTS_A_MINUTE, FAILURES_TO_WARN = 12, 6, 3
TEST_TOPIC = "test alert"  # The log entry of each test has this topic, so that they can be counted.
PROBLEMS: dict[str, Text] = {
    Problem.SILENT: T("It does not answer."),
    Problem.UNANSWERED: T("It does not say whether it has taken the alerts."),
    Problem.REFUSED: T("It refuses the alerts."),
    Problem.REJECTED: T("It rejected an alert outright. Set these alerts up again."),
    Problem.BUSY: T("It has asked this server to wait."),
    Problem.REDIRECTED: T("It leads to another address, which this server does not follow."),
    Problem.FORBIDDEN: T("This server may no longer post there."),
    Problem.GONE: T("It no longer exists, so these alerts are off. Set them up again."),
}
OUTDATED = T("The server's key has changed, so these alerts are off. Turn them on again.")
SHORT_TOPIC = T("Anybody who guesses an ntfy topic can read it, and this one is short. Staffwork proposes a safe one.")
MIN_TOPIC_LENGTH = 16
WebhookForm = form_of(webhook=Words(T("Webhook"), 500, ""), rolls=Flag(T("Also post each public roll")))
PUSH_LABEL = T("Push service")
PushForm = form_of(
    endpoint=Words(PUSH_LABEL, 2000, ""), p256dh=Words(PUSH_LABEL, 100, ""), auth=Words(PUSH_LABEL, 100, "")
)


def may_subscribe(seat: Seat) -> bool:
    return not seat.is_look and (seat.role == GM or seat.role in definition_of(seat.game).sides)


def has_failing_alerts(seat: Seat) -> bool:
    own = seat.subscriptions.filter(device=seat.device) if may_subscribe(seat) else ()
    return any(
        each.failures >= FAILURES_TO_WARN or each.given_up or each.problem == Problem.GONE or webpush.is_outdated(each)
        for each in own
    )


def log_owner(play: Play) -> str:
    return GM if play.role == GM else play.role + TEAM


def own_subscriptions(play: Play) -> QuerySet[Subscription]:
    """Returns this device's subscriptions, or refuses a seat that can have none. The log entry becomes a system one."""
    play.require_own_device()
    if not may_subscribe(play.seat):
        raise Refusal(T("Only a side or the game master can have alerts."))
    play.entry_kind = EntryKind.SYSTEM
    return play.seat.subscriptions.filter(device=play.tap.device)


def subscribe(play: Play, **values: Any) -> None:
    if play.seat.subscriptions.exclude(address="").count() >= MAX_PER_SEAT:
        raise Refusal(T("A seat's alerts go to {limit} places at most. Turn one off first.", limit=MAX_PER_SEAT))
    language = get_language() or ""
    play.seat.subscriptions.create(device=play.tap.device, origin=play.tap.origin, language=language, **values)


@COMMON.action(WebhookForm, while_paused=True, if_late=IfLate.GO_ON)
def notify_me(play: Play, webhook: str, rolls: bool) -> None:
    """A device has one webhook in a seat. A blank turns it off."""
    own = own_subscriptions(play).exclude(service=Service.PUSH)
    before = own.first()
    if webhook:
        address, service = addresses.webhook(webhook)
        if service == Service.NTFY and len(address.target.strip("/")) < MIN_TOPIC_LENGTH:
            play.ask(SHORT_TOPIC, {"short": T("Use it all the same")})
        if before and before.address == address.url:
            # What waits in its outbox stays.
            own.update(rolls=rolls, given_up=0, origin=play.tap.origin, language=get_language() or "")
        else:
            own.delete()
            subscribe(play, service=service, address=address.url, rolls=rolls)
    else:
        own.delete()
    if webhook and rolls:
        play.say(T("Each public roll is now posted to this player's channel."))
    elif before and before.rolls:
        play.say(T("Rolls are no longer posted to this player's channel."))
    elif webhook or before:
        play.say(T("Turned alerts on.") if webhook else T("Turned alerts off."), secret=log_owner(play))


@COMMON.action(PushForm, while_paused=True, if_late=IfLate.GO_ON)
def push_me(play: Play, endpoint: str, p256dh: str, auth: str) -> None:
    """Takes the parts of a browser's PushSubscription. A blank endpoint turns it off."""
    had = own_subscriptions(play).filter(service=Service.PUSH).delete()[0]
    if endpoint:
        address = addresses.push_endpoint(endpoint)
        if not webpush.are_valid_keys(p256dh, auth):
            raise Refusal(T("This browser's keys for notifications cannot be read."))
        keys = {"push_key": p256dh, "push_secret": auth, "server_key": webpush.public_key()}
        subscribe(play, service=Service.PUSH, address=address.url, **keys)
    if endpoint or had:
        play.say(T("Turned alerts on.") if endpoint else T("Turned alerts off."), secret=log_owner(play))


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON)
def test_alert(play: Play) -> None:
    subscriptions = list(own_subscriptions(play).exclude(address=""))
    if not subscriptions:
        raise Refusal(T("Turn alerts on first."))
    play.say(T("Sent a test alert."), secret=log_owner(play))
    play.topics.add(TEST_TOPIC)
    minute_ago = timezone.now() - timedelta(minutes=1)
    recent = Entry.objects.filter(game=play.game, kind=EntryKind.SYSTEM, owner=log_owner(play), at__gt=minute_ago)
    if sum(TEST_TOPIC in (topics or ()) for topics in recent.values_list("topics", flat=True)) >= MAX_TESTS_A_MINUTE:
        raise Refusal(T("That is enough tests for now. Wait a minute, and try again."))
    for subscription in subscriptions:
        outbox.retry_now(subscription)
    own_subscriptions(play).update(given_up=0)
    words = T("A test: alerts for {side} will arrive here.", side=play.name_of(play.role))
    outbox.add_for_each(play.game, subscriptions, lambda: [one_line(play.game.name), one_line(words)])


def describe(subscription: Subscription) -> Context:
    """The address is a secret, so only its host can reach a template."""
    address = addresses.parse(subscription.address)
    other = address.host if address else T("Webhook")
    is_outdated = webpush.is_outdated(subscription)
    return {
        "name": other if subscription.service == Service.OTHER else Service(subscription.service).label,
        "on": bool(address) and not is_outdated,
        "rolls": subscription.rolls,
        "delivered": subscription.delivered,
        "problem": OUTDATED if is_outdated else PROBLEMS.get(subscription.problem),
        "given_up": subscription.given_up,
        "waiting": subscription.alerts.filter(finished=False).count(),
    }


def proposed_topic(seat: Seat) -> str:
    """It stays the same while its player goes to the ntfy app and back. As a token, it is cut out of logs and alerts."""
    digest = salted_hmac("staffwork.ntfy", f"{seat.token} {seat.device}", algorithm="sha256").digest()
    return f"https://ntfy.sh/sw_{urlsafe_base64_encode(digest[:16])}"


@COMMON.tool("mail/alert-list.html")
def alerts(view: Viewpoint, query: QueryDict) -> Context:
    if not (view.seat and may_subscribe(view.seat)):
        return {}
    own = view.seat.subscriptions.filter(device=view.seat.device)
    webhook, browser = own.exclude(service=Service.PUSH).first(), own.filter(service=Service.PUSH).first()
    described = {"webhook": webhook and describe(webhook), "push": browser and describe(browser)}
    return described | {"key": webpush.public_key(), "topic": proposed_topic(view.seat)}
