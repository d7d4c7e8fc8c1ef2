"""The address in the QR code. Adapters and routing tables are stand-ins, and only loopback is connected to."""

import os
import pty
import re
import socket
from functools import partial
from io import StringIO

import httpx
import ifaddr
import pytest
import segno

from tests.hosting.conftest import Staffwork
from tests.server import PATIENCE
from tracker.hosting import network
from tracker.management.commands import serve

WINDOWS = """\
IPv4 Table de routage
===========================================================================
Itinéraires actifs :
Destination réseau    Masque réseau  Adr. passerelle   Adr. interface Métrique
          0.0.0.0          0.0.0.0         10.9.0.1        10.9.0.7     55
          0.0.0.0          0.0.0.0         10.0.0.1       10.0.0.23     25
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
===========================================================================
Itinéraires persistants :
  Adresse réseau    Masque réseau  Adresse passerelle Métrique
          0.0.0.0          0.0.0.0     192.168.56.1       1
"""
MACOS = """\
Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            10.8.0.1           UGScg               utun4
default            10.0.0.1           UGScIg                en0
default            link#22            UCSIg           bridge100      !
192.168.64         link#22            UC              bridge100      !
"""
LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
br-lan\t00000000\t0100000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
wlan0\t0001A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
PC = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.17.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.9.0.7",
    "Realtek PCIe GbE Family Controller": "10.0.0.23",
    "Bluetooth Device (Personal Area Network)": "169.254.3.4",
}
MAC = {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "utun4": "10.8.0.2", "en5": "192.168.2.2", "en0": "10.0.0.23"}


@pytest.fixture
def machine(monkeypatch, settings):
    settings.HOST, settings.PUBLIC_URL = "0.0.0.0", ""

    def stand_in(system, table, addresses):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(network, "routing_table", lambda system: table)
        monkeypatch.setattr(network, "default_routes", partial(network.default_routes, system))
        network.likeliest_first.cache_clear()

    yield stand_in
    network.likeliest_first.cache_clear()


@pytest.mark.parametrize(
    ("system", "table", "adapters", "wanted"),
    [
        ("win32", WINDOWS, PC, "10.0.0.23 10.9.0.7 192.168.56.1 192.168.17.1"),
        ("win32", "", PC, "10.9.0.7 10.0.0.23 192.168.56.1 192.168.17.1"),
        ("darwin", MACOS, MAC, "10.0.0.23 192.168.2.2 192.168.64.1 10.8.0.2"),
        ("darwin", "", MAC, "192.168.2.2 10.0.0.23 192.168.64.1 10.8.0.2"),
        ("linux", LINUX, {"wlan0": "192.168.1.20", "br-lan": "10.0.0.23"}, "10.0.0.23 192.168.1.20"),
    ],
    ids=["Windows", "Windows with no route", "macOS with a VPN", "macOS with no route", "Linux on a bridge"],
)
def test_the_default_route_s_address_comes_first_and_the_others_are_printed(machine, system, table, adapters, wanted):
    machine(system, table, adapters)
    serve.Command(printed := StringIO()).greet("0.0.0.0", 8000)
    assert re.findall(r"http://([\d.]+):8000/", printed.getvalue()) == wanted.split()
    assert serve.qr_code(f"http://{wanted.split()[0]}:8000/") in printed.getvalue()
    assert network.lan_address() == wanted.split()[0]


def test_a_system_that_will_not_show_its_routes_has_none(monkeypatch):
    def missing(*command, **options):
        raise FileNotFoundError

    monkeypatch.setattr("subprocess.run", missing)
    assert network.default_routes("win32") == network.default_routes("darwin") == []


@pytest.mark.parametrize(("host", "wanted"), [("0.0.0.0", []), ("::", ["[fd00::2]"]), ("fd00::9", ["[fd00::9]"])])
def test_an_ipv6_address_is_offered_only_by_a_server_that_listens_on_it(machine, settings, host, wanted):
    machine("linux", "", {"lo": ("::1", 0, 0), "eth0": ("fd00::2", 0, 0), "eth1": ("fe80::1", 0, 3)})
    settings.HOST = host
    assert network.lan_addresses() == wanted


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
@pytest.mark.parametrize("arguments", [[], ["--reload"]], ids=["one process", "a shared socket"])
def test_a_server_on_every_ipv6_interface_answers_over_ipv4_too(tmp_path, arguments):
    with Staffwork(tmp_path, "--host", "::", *arguments) as server:
        for host in ("127.0.0.1", "[::1]"):
            assert httpx.get(f"http://{host}:{server.port}/health", trust_env=False, timeout=PATIENCE).is_success


def test_on_a_terminal_the_code_brings_its_own_colours(monkeypatch):
    screen, line = pty.openpty()
    with os.fdopen(screen), os.fdopen(line, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", terminal)
        printed = serve.qr_code("http://table.test/")
    # White ink on black, so the dark modules are the halves with no ink.
    lines = [re.fullmatch(r"\x1b\[38;5;231;48;5;16m(.+)\x1b\[0m", line)[1] for line in printed.splitlines()]
    rows = [[int(letter not in inked) for letter in line] for line in lines for inked in ("█▀", "█▄")]
    wanted = [list(row) for row in segno.make("http://table.test/", micro=False).matrix_iter(border=2)]
    assert rows[: len(wanted)] == wanted
