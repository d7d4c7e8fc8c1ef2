"""Keeps to what a service limits for the whole server: its posts in a day, and how often its token may change."""

from datetime import datetime, timedelta

from django.utils import timezone

from tracker.mail.alerts import addresses, webpush
from tracker.mail.alerts.payloads import SERVICE_RULES
from tracker.models import Alert, ServiceHost, Subscription

# Apple asks for no more than one new token an hour, and takes none that lasts over a day.
TOKEN_IS_USED, TOKEN_IS_VALID = timedelta(hours=11), timedelta(hours=12)


def locked_host(subscription: Subscription) -> ServiceHost:
    address = addresses.parse(subscription.address)
    return ServiceHost.objects.select_for_update().get_or_create(origin=address.origin if address else "")[0]


def take_from_allowance(alert: Alert) -> datetime | None:
    """Counts a post towards the day's. One for the record may have to wait, and the start of the next day is returned."""
    limit, now = SERVICE_RULES[alert.subscription.service].record_posts_a_day, timezone.now()
    if limit is None:
        return None
    host = locked_host(alert.subscription)
    posts = host.posts if host.day == now.date() else 0
    if alert.for_the_record and posts >= limit:
        return now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    host.day, host.posts = now.date(), posts + 1
    host.save(update_fields=["day", "posts"])
    return None


def push_token(subscription: Subscription) -> str:
    """Returns the Authorization header for a push service."""
    host, now = locked_host(subscription), timezone.now()
    if not (host.token_until and now < host.token_until and host.token.endswith(webpush.public_key())):
        host.token = webpush.sign(host.origin, addresses.contact_url(subscription), now + TOKEN_IS_VALID)
        host.token_until = now + TOKEN_IS_USED
        host.save(update_fields=["token", "token_until"])
    return host.token
