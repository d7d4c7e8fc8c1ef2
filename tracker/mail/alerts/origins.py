"""Keeps to what a service limits for the whole server: its posts in a day, and how often its token may change."""

from datetime import datetime, timedelta

from django.utils import timezone

from tracker.mail.alerts import addresses, webpush
from tracker.mail.alerts.payloads import SERVICE_RULES
from tracker.models import Alert, ServiceOrigin, Subscription

# Apple asks for no more than one new token an hour, and takes none that lasts over a day.
TOKEN_IS_USED, TOKEN_IS_VALID = timedelta(hours=11), timedelta(hours=12)


def locked_origin(subscription: Subscription) -> ServiceOrigin:
    address = addresses.parse(subscription.address)
    return ServiceOrigin.objects.select_for_update().get_or_create(origin=address.origin if address else "")[0]


def take_from_allowance(alert: Alert) -> datetime | None:
    """Counts a post towards the day's. One for the record may have to wait, and the start of the next day is returned."""
    limit, now = SERVICE_RULES[alert.subscription.service].record_posts_a_day, timezone.now()
    if limit is None:
        return None
    row = locked_origin(alert.subscription)
    posts = row.posts if row.day == now.date() else 0
    if alert.for_the_record and posts >= limit:
        return now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    row.day, row.posts = now.date(), posts + 1
    row.save(update_fields=["day", "posts"])
    return None


def push_token(subscription: Subscription) -> str:
    """Returns the Authorization header for a push service."""
    row, now = locked_origin(subscription), timezone.now()
    if not (row.token_until and now < row.token_until and row.token.endswith(webpush.public_key())):
        row.token = webpush.sign(row.origin, addresses.contact_url(subscription), now + TOKEN_IS_VALID)
        row.token_until = now + TOKEN_IS_USED
        row.save(update_fields=["token", "token_until"])
    return row.token
