"""Finds the address that other devices can reach this server by."""

import re
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# These match an adapter's name, which on Windows is its maker's description.
TUNNEL = re.compile(r"^(u?tun|wg|ppp|ipsec)|tailscale|wireguard|wintun|tap-windows|vpn", re.IGNORECASE)
VIRTUAL = re.compile(r"^(docker|br-|bridge\d{3}|veth|virbr|vmnet|vbox|vnic)|virtual|vmware|hyper-v", re.IGNORECASE)
EVERY_INTERFACE = ("0.0.0.0", "::")
# These match a default route in each system's table. Headings are translated, so only the row counts.
DEFAULT_ROUTES = {
    "linux": r"^(?P<way>\S+)\s+0{8}\s+\w{8}\s+\w+\s+\d+\s+\d+\s+(?P<metric>\d+)\s+0{8}\s",
    "win32": r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S.* (?P<way>\d+(\.\d+){3}) +(?P<metric>\d+)\s*$",
    "darwin": r"^default +\S+ +UG\S* +(\d+ +\d+ +)?(?P<way>\S+)(?P<metric>)",
}


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def is_nearby(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home", ".home.arpa", ".internal"))


def routing_table(system: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if system == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        command = ["route", "print", "-4"] if system == "win32" else ["/usr/sbin/netstat", "-rn", "-f", "inet"]
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5).stdout
    return ""


def default_routes(system: str = sys.platform) -> list[str]:
    """Returns each default route's adapter (on Windows, its address), the preferred one first. It sends no packet."""
    rows = re.finditer(DEFAULT_ROUTES.get(system, DEFAULT_ROUTES["darwin"]), routing_table(system), re.MULTILINE)
    return [row["way"] for row in sorted(rows, key=lambda row: int(row["metric"] or 0))]


@lru_cache(maxsize=1)
def likeliest_first(pairs: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    """Takes (adapter, address) pairs. The answer is cached, because reading the routes may start a program."""
    routes = default_routes()

    def rank(pair: tuple[str, str]) -> tuple[int, ...]:
        name, address = pair
        route = next((place for place, way in enumerate(routes) if way in pair), len(routes))
        # A VPN takes the default route too, but the tablets are not at its far end.
        tunnel, virtual = bool(TUNNEL.search(name)), bool(VIRTUAL.search(name))
        return tunnel, route, virtual, ":" in address, not address.startswith("192.168.")

    return tuple(address for _, address in sorted(pairs, key=rank))


def lan_addresses() -> list[str]:
    """Returns hosts for URLs, the likeliest first. There are none if the server is offline or listens only locally."""
    if settings.HOST in EVERY_INTERFACE:
        import ifaddr

        pairs = [
            (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) or settings.HOST == "::"
        ]
        hosts = likeliest_first(tuple(pair for pair in pairs if not ip_address(pair[1]).is_link_local))
    else:
        hosts = (settings.HOST,)
    return [f"[{host}]" if ":" in host else host for host in hosts if not is_local(host)]


def lan_address() -> str | None:
    return next(iter(lan_addresses()), None)


def origin_of(url: str) -> str:
    """Returns the scheme and the host of an address, without its path. A blank address gives a blank."""
    return urlsplit(url)._replace(path="").geturl()


def own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def shared_origin(request: HttpRequest) -> str | None:
    """Returns the start of a link to give away, or None if no other device can reach the server."""
    if settings.PUBLIC_URL:
        return origin_of(settings.PUBLIC_URL)
    here = urlsplit(own_origin(request))
    if not is_local(here.hostname or ""):
        return f"{here.scheme}://{here.netloc}"
    address = lan_address()
    return address and f"{here.scheme}://{address}{f':{here.port}' if here.port else ''}"


def shared_link(request: HttpRequest, path: str) -> str:
    if settings.APP_URL:
        # The host knows only the app's own page, which installs the app and then opens what follows the #.
        return f"{settings.APP_URL}#{path.removeprefix(urlsplit(settings.APP_URL).path)}"
    return (shared_origin(request) or own_origin(request)) + path
