"""Decides where the server may post. It connects to what is checked here: nothing parses an address a second time."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings

from rules.text import Refusal, T
from tracker.hosting import network
from tracker.models import Service, Subscription

# This is narrower than any URL parser, so that none can disagree: it takes no userinfo, fragment, backslash or space.
URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<target>/[\w.~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII | re.IGNORECASE,
)
LOCAL_DOMAINS = ("localhost", "local", "lan", "home", "internal", "arpa", "test", "invalid")
PORTS = {"http": 80, "https": 443}
# Each service has a pattern for its origins, and one for a webhook's path and query there.
WEBHOOKS = {
    Service.DISCORD: (
        r"https://((ptb|canary)\.)?discord(app)?\.com",
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+(\?(thread_id=\d+|wait=true)(&(thread_id=\d+|wait=true))?)?",
    ),
    Service.SLACK: (r"https://hooks\.slack\.com", r"/services(/\w+)+"),
    Service.NTFY: (r"https://ntfy\.sh", r"/[\w-]{1,64}(\?auth=[\w-]+)?"),
}
PUSH_ORIGINS = (
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str
    port: int
    target: str = field(repr=False)

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}" + ("" if self.port == PORTS[self.scheme] else f":{self.port}")

    @property
    def url(self) -> str:
        return self.origin + self.target

    @property
    def added_by_owner(self) -> bool:
        return any(each and each.origin == self.origin for each in map(parse, settings.WEBHOOK_ORIGINS))


def parse(url: str) -> Address | None:
    match = URL.fullmatch(url)
    if not match:
        return None
    scheme = match["scheme"].lower()
    return Address(scheme, match["host"].lower(), int(match["port"] or PORTS[scheme]), match["target"] or "/")


def service_at(address: Address) -> Service | None:
    """Returns None if the address is no webhook that the server may post to."""
    for service, (origin, target) in WEBHOOKS.items():
        if re.fullmatch(origin, address.origin) and re.fullmatch(target, address.target):
            return service
    if not address.added_by_owner:
        return None
    if re.match(r"/api(/v\d+)?/webhooks/", address.target):
        return Service.DISCORD
    if address.target.startswith("/services/"):
        return Service.SLACK
    if address.host.startswith("ntfy.") or address.target.startswith("/ntfy"):
        return Service.NTFY
    return Service.OTHER


def webhook(url: str) -> tuple[Address, Service]:
    """A refusal never repeats the address."""
    if (address := parse(url)) and (service := service_at(address)):
        return address, service
    words = T(
        "That is not the address of a Discord or Slack webhook, or of a topic on ntfy.sh. The server's owner can allow others."
    )
    raise Refusal(words)


def push_endpoint(url: str) -> Address:
    if (address := parse(url)) and (re.fullmatch(PUSH_ORIGINS, address.origin) or address.added_by_owner):
        return address
    raise Refusal(T("This server does not know this browser's push service. Use a webhook instead."))


def own_origin(subscription: Subscription) -> str:
    """Returns where a subscriber reaches this server."""
    return network.origin_of(settings.PUBLIC_URL) or subscription.origin


def contact_url(subscription: Subscription) -> str:
    """Discord and the push services ask who is posting. Apple refuses a name that only a local network knows."""
    host = urlsplit(own_origin(subscription)).hostname or ""
    is_public = re.fullmatch(r"[a-z0-9.-]+\.[a-z]{2,}", host) and host.rpartition(".")[2] not in LOCAL_DOMAINS
    return f"https://{host if is_public else 'example.org'}"
