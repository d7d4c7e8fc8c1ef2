"""The limits that each service documents, for a stand-in to apply. Each takes a post, and returns its status."""

import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid02


def discord(headers, body):
    if not re.fullmatch(r"DiscordBot \(https://[^\s,]+, [\d.]+\)", headers["User-Agent"]):
        return 403
    return 204 if len(json.loads(body)["content"].encode("utf-16-le")) <= 2 * 2000 else 400


def slack(headers, body):
    return 204 if len(json.loads(body)["text"]) <= 3000 else 400


def firefox_on_android(headers, body):
    """The post reaches the phone in base 64, inside a message that has 4,096 bytes for it and for its own fields."""
    message = {"chid": "0" * 32, "con": "aes128gcm", "ver": "0" * 160, "body": urlsafe_base64_encode(body)}
    return 204 if len(json.dumps(message)) <= 4096 else 413


class Ntfy:
    """ntfy.sh takes 250 posts a day from one server. What Android would cut short is refused here, so that it shows."""

    def __init__(self):
        self.days = []

    def __call__(self, headers, body):
        # Android's message holds the post twice, as Go writes JSON, beside some 500 bytes of other fields.
        written = json.dumps([body.decode(), headers.get("Click", "")], ensure_ascii=False)
        if 2 * len(re.sub("[<>&]", "\\\\u0000", written).encode()) + 500 > 4000:
            return 413
        if self.days.count(timezone.now().date()) >= 250:
            return 429
        self.days.append(timezone.now().date())
        return 204


class Apple:
    """It checks the token's signature, subject and expiry, and takes a new token at most once an hour."""

    def __init__(self):
        self.tokens = {}

    def __call__(self, headers, body):
        token, now = headers["Authorization"], timezone.now()
        claims = json.loads(urlsafe_base64_decode(token.split(".")[1]))
        host = urlsplit(claims["sub"]).hostname
        is_public = re.fullmatch(r".+\.[a-z]+", host) and not host.endswith(".local")
        if not (Vapid02.verify(token) and is_public and 0 < claims["exp"] - now.timestamp() <= 24 * 3600):
            return 403
        if token not in self.tokens and any(now - made < timedelta(hours=1) for made in self.tokens.values()):
            return 429
        self.tokens.setdefault(token, now)
        return 204 if len(body) <= 4096 else 413
