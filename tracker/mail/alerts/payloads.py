"""What each service is sent, how much at once and how often. Players' words stay plain text in all of them."""

import json
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from django.utils.encoding import iri_to_uri

from tracker.models import Service

SUPPRESS_EMBEDS = 4


class Payload(NamedTuple):
    body: bytes
    headers: dict[str, str]


def as_json(fields: dict[str, object]) -> Payload:
    return Payload(json.dumps(fields, ensure_ascii=False).encode(), {"Content-Type": "application/json"})


def without_mentions(text: str) -> str:
    """No mention survives this, even on a service that ignores the fields that turn them off."""
    return text.replace("@", "@\N{ZERO WIDTH SPACE}").replace("<", "<\N{ZERO WIDTH SPACE}")


def for_discord(text: str, link: str) -> dict[str, object]:
    """Nothing formats inside a code block, and only a backtick could end it."""
    block = without_mentions(text).replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}")
    content = f"```\n{block}\n```\n{link}".strip()
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def for_slack(text: str, link: str) -> dict[str, object]:
    words = f"{escape(without_mentions(text), quote=False)}\n{link}".strip()
    return {"text": words, "mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False}


def for_ntfy(text: str, link: str) -> Payload:
    click = {"Click": iri_to_uri(link)} if link else {}
    return Payload(f"{text}\n{link}".strip().encode(), {"Content-Type": "text/plain; charset=utf-8"} | click)


def for_browser(text: str, link: str) -> Payload:
    """static/js/alert-worker.js reads this."""
    title, _, body = text.partition("\n")
    return as_json({"title": title, "body": body, "link": link})


def body_size(payload: Payload) -> int:
    return len(payload.body)


def ntfy_size(payload: Payload) -> int:
    """ntfy passes a post on to Android as JSON, with its link, and with six bytes for each sign that HTML uses."""
    text = payload.body.decode() + payload.headers.get("Click", "")
    return len(json.dumps(text, ensure_ascii=False).encode()) + 5 * sum(map(text.count, "<>&"))


class ServiceRules(NamedTuple):
    payload: Callable[[str, str], Payload]
    max_bytes: int
    seconds_apart: float
    size: Callable[[Payload], int] = body_size  # This is never less than what the service counts.
    # Where the service rations the whole server's posts, those for the record stop once the day has had this many.
    record_posts_a_day: int | None = None


SERVICE_RULES: dict[str, ServiceRules] = {
    Service.DISCORD: ServiceRules(lambda text, link: as_json(for_discord(text, link)), 2000, 0.5),
    Service.SLACK: ServiceRules(lambda text, link: as_json(for_slack(text, link)), 3000, 1),
    # Android gets 4,000 bytes, which hold the post twice. ntfy.sh takes 250 posts a day.
    Service.NTFY: ServiceRules(for_ntfy, 1600, 5, ntfy_size, record_posts_a_day=100),
    Service.OTHER: ServiceRules(lambda text, link: as_json(for_discord(text, link) | for_slack(text, link)), 4000, 0.1),
    # Firefox on Android gets 4,096 bytes, once the post is encrypted, written in base 64 and given its headers.
    Service.PUSH: ServiceRules(for_browser, 2400, 0.1),
}


def fits(service: str, link: str, text: str) -> bool:
    rules = SERVICE_RULES[service]
    return rules.size(rules.payload(text, link)) <= rules.max_bytes
