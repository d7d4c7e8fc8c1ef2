"""The keys of Web Push, and its encryption."""

from datetime import datetime

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tracker.mail.alerts.payloads import Payload
from tracker.models import Subscription

KEPT_SECONDS = 7 * 24 * 3600


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derives the key from the secret key, so every worker has the same. 31 bytes are below the curve's order."""
    digest = salted_hmac("staffwork.vapid", "", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    return urlsafe_base64_encode(private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def are_valid_keys(key: str, secret: str) -> bool:
    """Returns whether a browser could have made these keys."""
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point := urlsafe_base64_decode(key))
        return (len(point), len(urlsafe_base64_decode(secret))) == (65, 16)
    except ValueError:
        return False


def is_outdated(subscription: Subscription) -> bool:
    """A browser's subscription is tied to the server's key, so it dies when the secret key changes."""
    return subscription.server_key not in ("", public_key())


def sign(origin: str, contact: str, expires: datetime) -> str:
    from py_vapid import Vapid02

    claims = {"aud": origin, "sub": contact, "exp": int(expires.timestamp())}
    return str(Vapid02(private_key(), conf={"no-strict": True}).sign(claims)["Authorization"])


def encrypt(payload: Payload, subscription: Subscription, token: str) -> Payload:
    # pywebpush brings two HTTP clients with it, which a server that pushes nothing need not load.
    from pywebpush import WebPusher

    keys = {"p256dh": subscription.push_key, "auth": subscription.push_secret}
    body = WebPusher({"endpoint": subscription.address, "keys": keys}).encode(payload.body)["body"]
    headers = {"Content-Type": "application/octet-stream", "Content-Encoding": "aes128gcm", "TTL": str(KEPT_SECONDS)}
    return Payload(body, headers | {"Authorization": token})
