"""Finds the address that other devices can reach this server by."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "hyper-v", "tun", "utun", "tailscale", "wg")
EVERY_INTERFACE = ("0.0.0.0", "::")


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_address() -> str | None:
    """None when the server listens only on this machine, or the machine has no network."""
    if settings.HOST not in EVERY_INTERFACE:
        return None if is_local(settings.HOST) else f"[{settings.HOST}]" if ":" in settings.HOST else settings.HOST
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return min(found)[2] if found else None


def shared_origin(request: HttpRequest) -> str | None:
    """The start of a link to give away. None when no other device can reach the server."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    here = urlsplit(request.build_absolute_uri("/"))
    if not is_local(here.hostname or ""):
        return f"{here.scheme}://{here.netloc}"
    address = lan_address()
    return address and f"{here.scheme}://{address}{f':{here.port}' if here.port else ''}"


def shared_link(request: HttpRequest, path: str) -> str:
    return (shared_origin(request) or request.build_absolute_uri("/").rstrip("/")) + path
