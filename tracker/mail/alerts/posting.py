"""Makes one attempt at one post. It touches no database, and follows no proxy and no redirect."""

import json
import socket
import ssl
import time
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from threading import Timer
from typing import NamedTuple

import certifi
from django.utils.http import parse_http_date_safe

from rules.text import Refusal
from tracker import __version__
from tracker.mail.alerts import addresses, webpush
from tracker.mail.alerts.payloads import SERVICE_RULES, Payload
from tracker.models import Alert, Problem, Service, Subscription

TIMEOUT_SECONDS, MAX_WAIT_SECONDS = 20, 24 * 3600
STATUS_PROBLEMS = {404: Problem.GONE, 410: Problem.GONE, 408: Problem.REFUSED, 429: Problem.BUSY}


class Unanswered(Exception):
    """The post was sent, and no answer came."""


class PostOutcome(NamedTuple):
    problem: str = ""  # This is blank if the post was delivered.
    wait: float = 0  # The service asked us to wait this many seconds before the next post.


@cache
def tls_context() -> ssl.SSLContext:
    """Trusts the system's authorities, and certifi's for a Python that has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def hang_up(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def read_answer(connection: HTTPConnection) -> tuple[int, HTTPMessage, bytes]:
    try:
        with connection.getresponse() as reply:
            return reply.status, reply.headers, reply.read(2000) if reply.status == 429 else b""
    except (OSError, HTTPException):
        raise Unanswered from None


def exchange(address: addresses.Address, target: str, payload: Payload) -> tuple[int, HTTPMessage, bytes]:
    host = address.host.strip("[]")
    connection: HTTPConnection
    if address.scheme == "https":
        connection = HTTPSConnection(host, address.port, timeout=TIMEOUT_SECONDS, context=tls_context())
    else:
        connection = HTTPConnection(host, address.port, timeout=TIMEOUT_SECONDS)
    with closing(connection):
        connection.connect()
        # A socket's time-out starts again at each byte, so a trickle could outlast the outbox's claim on this post.
        deadline = Timer(TIMEOUT_SECONDS, hang_up, [connection.sock])
        deadline.start()
        try:
            connection.request("POST", target, payload.body, payload.headers)
            return read_answer(connection)
        finally:
            deadline.cancel()


def wait_asked(headers: HTTPMessage, body: bytes) -> float:
    """Reads Retry-After, in seconds or as a date, and Discord's two other ways of saying it."""
    asked: list[str | float] = [headers.get("Retry-After", "")]
    if moment := parse_http_date_safe(headers.get("Retry-After", "")):
        asked.append(moment - time.time())
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After", ""))
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        asked.append(json.loads(body)["retry_after"])
    wait = 0.0
    for each in asked:
        with suppress(ValueError, TypeError, OverflowError):
            wait = max(wait, float(each))
    return min(wait, MAX_WAIT_SECONDS)


def problem_of(status: int) -> str:
    if 200 <= status < 300:
        return ""
    if 300 <= status < 400:
        return Problem.REDIRECTED
    return STATUS_PROBLEMS.get(status, Problem.REJECTED if 400 <= status < 500 else Problem.REFUSED)


def discord_target(address: addresses.Address) -> str:
    """Discord's older versions give waits in milliseconds. Without `wait`, it answers before it has saved the post."""
    target = address.target
    if not address.added_by_owner:
        target = "/api/v10/webhooks/" + target.partition("/webhooks/")[2]
    return target if "wait=" in target else f"{target}{'&' if '?' in target else '?'}wait=true"


def user_agent(subscription: Subscription) -> str:
    if subscription.service == Service.DISCORD:
        return f"DiscordBot ({addresses.contact_url(subscription)}, {__version__})"
    return f"Staffwork/{__version__}"


def attempt(alert: Alert, push_token: str) -> PostOutcome:
    subscription = alert.subscription
    payload = SERVICE_RULES[subscription.service].payload(alert.text, alert.link)
    # The server's owner may have stopped allowing this host since the player subscribed.
    try:
        if subscription.service == Service.PUSH:
            address = addresses.push_endpoint(subscription.address)
            payload = webpush.encrypt(payload, subscription, push_token)
        else:
            address, _ = addresses.webhook(subscription.address)
    except Refusal:
        return PostOutcome(Problem.FORBIDDEN)
    target = discord_target(address) if subscription.service == Service.DISCORD else address.target
    payload.headers["User-Agent"] = user_agent(subscription)
    try:
        status, headers, body = exchange(address, target, payload)
    except Unanswered:
        return PostOutcome(Problem.UNANSWERED)
    except (OSError, HTTPException):
        return PostOutcome(Problem.SILENT)
    return PostOutcome(problem_of(status), wait_asked(headers, body))
