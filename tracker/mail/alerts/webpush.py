"""The keys of Web Push, and its encryption."""

from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tracker.mail.alerts.addresses import Address
from tracker.mail.alerts.payloads import Payload
from tracker.models import Subscription

KEPT_SECONDS, SIGNED_SECONDS = 7 * 24 * 3600, 12 * 3600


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


def encrypt(payload: Payload, subscription: Subscription, address: Address, link: str) -> Payload:
    # pywebpush brings two HTTP clients with it, which a server that pushes nothing need not load.
    from py_vapid import Vapid02
    from pywebpush import WebPusher

    keys = {"p256dh": subscription.push_key, "auth": subscription.push_secret}
    expires = int(timezone.now().timestamp()) + SIGNED_SECONDS
    claims = {"aud": address.origin, "sub": f"https://{urlsplit(link).hostname or 'localhost'}", "exp": expires}
    signature = Vapid02(private_key(), conf={"no-strict": True}).sign(claims)
    headers = {"Content-Type": "application/octet-stream", "Content-Encoding": "aes128gcm", "TTL": str(KEPT_SECONDS)}
    return Payload(WebPusher({"endpoint": address.url, "keys": keys}).encode(payload.body)["body"], headers | signature)
