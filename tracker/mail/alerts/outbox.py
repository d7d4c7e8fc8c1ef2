"""The posts that wait in the database: adding, claiming and settling them. No lock is held while one is sent."""

from datetime import timedelta
from hashlib import sha256

from django.db.models import F, Min, QuerySet
from django.utils import timezone

from tracker.engine import writing
from tracker.mail.alerts.payloads import SERVICE_RULES, split_into_posts
from tracker.mail.alerts.posting import PostOutcome
from tracker.models import Alert, Problem, Subscription

LEASE = timedelta(seconds=60)  # A claimed post is due again after this, in case its sender has died.
GIVE_UP_AFTER = timedelta(days=3)
FIRST_RETRY_SECONDS, SLOWEST_RETRY_SECONDS = 1.0, 3600


def add(subscription: Subscription, text: str, link: str = "") -> None:
    digest = sha256(subscription.address.encode()).hexdigest()
    posts = split_into_posts(subscription.service, text, link)
    alerts = [Alert(subscription=subscription, address_digest=digest, text=post, link=link) for post in posts]
    Alert.objects.bulk_create(alerts)


def oldest_per_address() -> QuerySet[Alert]:
    """Returns the oldest row for each address, the soonest due first."""
    oldest = Alert.objects.values("address_digest").annotate(oldest=Min("pk")).values("oldest")
    return Alert.objects.filter(pk__in=oldest).select_related("subscription").order_by("due")


def claim(alert: Alert) -> bool:
    """Of the senders that have read this row, one gets it."""
    as_read = Alert.objects.filter(pk=alert.pk, attempts=alert.attempts, due=alert.due, finished=False)
    alert.attempts += 1
    with writing():
        return bool(as_read.update(attempts=alert.attempts, leased=True, due=timezone.now() + LEASE))


def delete_finished(alert: Alert) -> None:
    """A subscription that has lost its seat lasts only until its last post is sent."""
    with writing():
        Alert.objects.filter(pk=alert.pk).delete()
        Subscription.objects.filter(seat=None, alerts=None).delete()


def release_leases() -> None:
    """Call this only when no other sender can be running."""
    Alert.objects.filter(leased=True).update(leased=False, due=timezone.now())


def retry_now(subscription: Subscription) -> None:
    """Makes the waiting posts due at once, unless the service has asked us to wait."""
    if subscription.problem != Problem.BUSY:
        subscription.alerts.filter(leased=False, finished=False).update(due=timezone.now())


def record_outcome(alert: Alert, outcome: PostOutcome) -> None:
    """Updates the alert before its subscription, in the order in which a tap deletes them, to avoid a deadlock."""
    now, row = timezone.now(), Alert.objects.filter(pk=alert.pk)
    subscriptions = Subscription.objects.filter(address=alert.subscription.address).exclude(address="")
    with writing():
        if not outcome.problem:
            # The finished row stays until it is due, which holds back the next post to its address.
            pause = max(outcome.wait, SERVICE_RULES[alert.subscription.service].seconds_apart)
            row.update(finished=True, leased=False, due=now + timedelta(seconds=pause))
            subscriptions.update(delivered=now, failures=0, problem="")
        elif outcome.problem == Problem.GONE:
            Alert.objects.filter(address_digest=alert.address_digest).delete()
            subscriptions.filter(seat=None).delete()
            subscriptions.update(address="", push_key="", push_secret="", problem=Problem.GONE)
        else:
            given_up = now - alert.created > GIVE_UP_AFTER and alert.attempts > 1
            back_off = min(FIRST_RETRY_SECONDS * 2 ** min(alert.attempts - 1, 30), SLOWEST_RETRY_SECONDS)
            due = now + timedelta(seconds=max(outcome.wait, 0 if given_up else back_off))
            row.filter(attempts=alert.attempts, finished=False).update(finished=given_up, leased=False, due=due)
            subscriptions.update(failures=F("failures") + 1, problem=outcome.problem)
