"""What each service is sent, how much at once and how often. Players' words stay plain text in all of them."""

import json
from collections.abc import Callable
from html import escape
from textwrap import wrap
from typing import NamedTuple

from django.utils.encoding import iri_to_uri

from tracker.models import Service

SUPPRESS_EMBEDS = 4
SURELY_FITS = 250  # A line of this many characters fits every service, however it is escaped.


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


class ServiceRules(NamedTuple):
    payload: Callable[[str, str], Payload]
    max_bytes: int  # This limits the whole body, which is never shorter than what the service counts.
    seconds_apart: float


SERVICE_RULES: dict[str, ServiceRules] = {
    Service.DISCORD: ServiceRules(lambda text, link: as_json(for_discord(text, link)), 2000, 0.5),
    Service.SLACK: ServiceRules(lambda text, link: as_json(for_slack(text, link)), 3000, 1),
    Service.NTFY: ServiceRules(for_ntfy, 4000, 5),
    Service.OTHER: ServiceRules(lambda text, link: as_json(for_discord(text, link) | for_slack(text, link)), 4000, 0.1),
    Service.PUSH: ServiceRules(for_browser, 3000, 0.1),
}


def split_into_posts(service: str, text: str, link: str) -> list[str]:
    """Splits a text into as few posts as fit, between lines where it can."""
    rules = SERVICE_RULES[service]

    def fits(words: str) -> bool:
        return len(rules.payload(words, link).body) <= rules.max_bytes

    lines: list[str] = []
    for line in text.splitlines():
        # The rest of a long line is marked, so that it cannot pass for a roll.
        lines += [line] if fits(line) else wrap(line, SURELY_FITS, subsequent_indent="> ")
    posts: list[str] = []
    for line in lines:
        if posts and fits(longer := f"{posts[-1]}\n{line}"):
            posts[-1] = longer
        else:
            posts.append(line)
    return posts
