"""The posts that wait in the database: adding, claiming and settling them. No lock is held while one is sent."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256

from django.db import transaction
from django.db.models import F, Min, Q, QuerySet
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone, translation

from tracker.engine import writing
from tracker.mail.alerts import addresses
from tracker.mail.alerts.payloads import SERVICE_RULES, fits
from tracker.mail.alerts.posting import PostOutcome
from tracker.mail.letters import cut_to_fit
from tracker.models import Alert, Game, Problem, Subscription

work_added = Signal()  # This worker's sender listens to it.
TOKEN = re.compile(r"sw(_|%5f)[\w-]{8,}", re.IGNORECASE)
LEASE = timedelta(seconds=60)  # A claimed post is due again after this, in case its sender has died.
# The next post to an address waits this long for an answer to the last, or for its retry. Then it goes ahead.
MAX_HOLD = timedelta(seconds=5)
GIVE_UP_AFTER, MAX_UNANSWERED = timedelta(days=3), 2
FIRST_RETRY_SECONDS, SLOWEST_RETRY_SECONDS = 1.0, 3600


def wake_sender() -> None:
    transaction.on_commit(partial(work_added.send, Alert))


def subscriptions_of(game: Game) -> QuerySet[Subscription]:
    return Subscription.objects.filter(seat__game=game).exclude(address="").order_by("pk")


def add_for_each(
    game: Game,
    subscriptions: Iterable[Subscription],
    lines: Callable[[], list[str]],
    *,
    linked: bool = True,
    for_the_record: bool = False,
) -> None:
    """Adds one post for each address, in its subscriber's language, and cut to what its service takes."""
    for subscription in {each.address: each for each in subscriptions}.values():
        link = addresses.own_origin(subscription) + reverse("game", args=[game.pk]) if linked else ""
        with translation.override(subscription.language):
            safe = [TOKEN.sub("sw_…", line) for line in lines()]
            text = cut_to_fit(safe, partial(fits, subscription.service, link))
        digest = sha256(subscription.address.encode()).hexdigest()
        alert = Alert(subscription=subscription, address_digest=digest, text=text, link=link)
        alert.for_the_record = for_the_record
        if not join_last_post(alert):
            alert.save()
        wake_sender()


def join_last_post(alert: Alert) -> bool:
    """Where posts are rationed, rolls that wait together go as one. Returns whether this one has joined others."""
    service = alert.subscription.service
    if not (alert.for_the_record and SERVICE_RULES[service].record_posts_a_day):
        return False
    last = Alert.objects.filter(address_digest=alert.address_digest, subscription=alert.subscription).last()
    if not (last and last.for_the_record and fits(service, "", both := f"{last.text}\n{alert.text}")):
        return False
    return bool(Alert.objects.filter(pk=last.pk, attempts=0).update(text=both))


def next_posts(limit: int) -> list[Alert]:
    """Returns the post whose turn it is at each address that is free: the oldest, with those for the record last."""
    now = timezone.now()
    held = Alert.objects.filter(holds_until__gt=now).values("address_digest")
    ready = Alert.objects.filter(due__lte=now, finished=False).exclude(address_digest__in=held)
    oldest = ready.values("address_digest", "for_the_record").annotate(oldest=Min("pk")).order_by("-for_the_record")
    # An address's later row replaces its earlier one here, so a post for the record gives way to any other.
    turns = {row["address_digest"]: row["oldest"] for row in oldest}
    return list(ready.filter(pk__in=sorted(turns.values())[:limit]).select_related("subscription"))


def next_change(after: datetime) -> datetime | None:
    """Returns when a post next falls due, or an address comes free."""
    soonest = Alert.objects.aggregate(
        due_at=Min("due", filter=Q(due__gt=after)), free_at=Min("holds_until", filter=Q(holds_until__gt=after))
    )
    return min(filter(None, soonest.values()), default=None)


def claim(alert: Alert) -> bool:
    """Of the senders that have read this row, one gets it."""
    as_read = Alert.objects.filter(pk=alert.pk, attempts=alert.attempts, due=alert.due, text=alert.text, finished=False)
    alert.attempts, now = alert.attempts + 1, timezone.now()
    with writing():
        return bool(as_read.update(attempts=alert.attempts, leased=True, due=now + LEASE, holds_until=now + MAX_HOLD))


def put_off(alert: Alert, until: datetime) -> None:
    """Gives a claimed post back untried."""
    untried = {"attempts": alert.attempts - 1, "leased": False, "holds_until": timezone.now()}
    Alert.objects.filter(pk=alert.pk).update(due=until, **untried)


def delete_finished() -> None:
    """A subscription that has lost its seat lasts only until its last post is sent."""
    if (finished := Alert.objects.filter(finished=True, due__lte=timezone.now())).exists():
        with writing():
            finished.delete()
            Subscription.objects.filter(seat=None, alerts=None).delete()


def release_leases() -> None:
    """Call this only when no other sender can be running."""
    Alert.objects.filter(leased=True).update(leased=False, due=timezone.now(), holds_until=timezone.now())


def retry_now(subscription: Subscription) -> None:
    """Makes the waiting posts due at once. A wait that the service has asked for still holds them back."""
    subscription.alerts.filter(leased=False, finished=False).update(due=timezone.now())


def record_failure(alert: Alert, problem: str, free_at: datetime) -> bool:
    """Sets when the post is tried again, and returns whether it is given up instead."""
    now, unanswered = timezone.now(), alert.unanswered + (problem == Problem.UNANSWERED)
    is_too_old = now - alert.created > GIVE_UP_AFTER and alert.attempts > 1
    given_up = problem == Problem.REJECTED or unanswered >= MAX_UNANSWERED or is_too_old
    back_off = timedelta(seconds=min(FIRST_RETRY_SECONDS * 2 ** min(alert.attempts - 1, 30), SLOWEST_RETRY_SECONDS))
    due = free_at if given_up else max(free_at, now + back_off)
    # A post that is about to be tried again keeps its place in the order.
    holds_until = due if back_off <= MAX_HOLD and not unanswered else free_at
    row = Alert.objects.filter(pk=alert.pk, attempts=alert.attempts, finished=False)
    row.update(finished=given_up, leased=False, unanswered=unanswered, due=due, holds_until=holds_until)
    return given_up


def record_outcome(alert: Alert, outcome: PostOutcome) -> None:
    """Updates the alert before its subscription, in the order in which a tap deletes them, to avoid a deadlock."""
    now = timezone.now()
    subscriptions = Subscription.objects.filter(address=alert.subscription.address).exclude(address="")
    free_at = now + timedelta(seconds=max(outcome.wait, SERVICE_RULES[alert.subscription.service].seconds_apart))
    with writing():
        if not outcome.problem:
            Alert.objects.filter(pk=alert.pk).update(finished=True, leased=False, due=free_at, holds_until=free_at)
            subscriptions.update(delivered=now, failures=0, problem="")
        elif outcome.problem == Problem.GONE:
            Alert.objects.filter(address_digest=alert.address_digest).delete()
            subscriptions.filter(seat=None).delete()
            subscriptions.update(address="", push_key="", push_secret="", problem=Problem.GONE)
        else:
            given_up = F("given_up") + int(record_failure(alert, outcome.problem, free_at))
            subscriptions.update(failures=F("failures") + 1, problem=outcome.problem, given_up=given_up)
