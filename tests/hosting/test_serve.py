import re
import signal
import socket

import pytest
import segno

from tests.hosting.conftest import Staffwork
from tests.hosting.playing import losses, tap
from tests.players import soup
from tests.remote import RemoteGame
from tests.server import ROOT

# Each character draws two modules, one above the other. The light ones are inked, for a dark terminal.
DARK_HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


def test_with_no_command_it_lists_them(staffwork):
    assert re.findall(r"^  (\w+)  ", staffwork.says(), re.MULTILINE) == ["serve", "games", "backup", "restore"]


def test_it_prints_a_qr_code_of_the_address_for_tablets(tmp_path):
    with Staffwork(tmp_path, STAFFWORK_PUBLIC_URL="http://table.test:8000", PYTHONUTF8="1") as server:
        printed = server.log.read_text("utf-8")
    assert re.search(r"On tablets and phones: +http://table.test:8000/", printed)
    lines = [line for line in printed.splitlines() if line.startswith(("█", "▀"))]
    rows = [[DARK_HALVES[letter][half] for letter in line] for line in lines for half in (0, 1)]
    wanted = [list(row) for row in segno.make("http://table.test:8000/", micro=False).matrix_iter(border=2)]
    assert rows[: len(wanted)] == wanted


def test_a_terminal_that_cannot_draw_the_code_still_gets_the_address(tmp_path):
    with Staffwork(tmp_path, STAFFWORK_PUBLIC_URL="http://table.test", PYTHONIOENCODING="ascii") as server:
        assert "http://table.test/" in server.log.read_text()


def test_a_first_run_on_this_computer_alone(staffwork):
    staffwork.first_run = True
    with staffwork, RemoteGame(staffwork) as game:
        health = staffwork.get("/health")
        assert (health.status_code, health.json()) == (200, {"database": True, "push": True})
        assert staffwork.refuses(*Staffwork(staffwork.folder).serve).startswith("Another Staffwork is already serving")
        game.listen(game.axis)
        staffwork.stop(signal.SIGINT)
    assert staffwork.log.read_text().splitlines() == [
        f"Staffwork keeps its games in {staffwork.data}",
        f"On this computer:        http://localhost:{staffwork.port}/",
        "No other device can reach this server, so there is no QR code for tablets.",
    ]
    assert staffwork.data.stat().st_mode & 0o077 == 0


def test_a_busy_port_gets_one_sentence(staffwork):
    with socket.create_server(("127.0.0.1", staffwork.port)):
        assert staffwork.refuses(*staffwork.serve) == (
            f"Staffwork cannot listen on 127.0.0.1 port {staffwork.port} (Address already in use); "
            "try another --port or --host."
        )


def test_a_folder_that_cannot_be_written_gets_one_sentence(staffwork, tmp_path):
    # Under a file, which stops root too.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "games"
    said = staffwork.refuses(*staffwork.serve, "--data-dir", folder)
    assert said == f"Staffwork cannot write to its data folder {folder} (Not a directory)."


def test_a_key_that_cannot_be_read_gets_one_sentence(staffwork):
    (staffwork.data / "secret-key").mkdir(parents=True)
    assert "secret-key" in staffwork.refuses(*staffwork.serve)


@pytest.mark.parametrize(
    ("arguments", "setting", "said"),
    [
        (["--workers", "2"], {}, "Several workers need REDIS_URL: without Redis, a change would not reach"),
        ([], {"WEB_CONCURRENCY": "2"}, "Several workers need REDIS_URL"),
        (["--workers", "0"], {}, "--workers must be 1 or more."),
        (["--port", "70000"], {}, "Staffwork cannot listen on 127.0.0.1 port 70000"),
        ([], {"STAFFWORK_MAX_TEXT": "lots"}, "STAFFWORK_MAX_TEXT must be a whole number, not 'lots'."),
        ([], {"STAFFWORK_PUBLIC_URL": "https://table.test/?games"}, "STAFFWORK_PUBLIC_URL must look like"),
        ([], {"DATABASE_URL": "mysql://club:hunter2@127.0.0.1/games"}, "DATABASE_URL must start with postgres://."),
        ([], {"DATABASE_URL": "postgres://club:hunter2/x@127.0.0.1/games"}, "DATABASE_URL is not a valid address"),
        ([], {"REDIS_URL": "redis://:hunter2/x@127.0.0.1"}, "REDIS_URL is not a valid address"),
    ],
)
def test_a_bad_setting_gets_one_sentence(tmp_path, arguments, setting, said):
    server = Staffwork(tmp_path, *arguments, **setting)
    refusal = server.refuses(*server.serve)
    assert refusal.startswith(said)
    assert "hunter2" not in refusal


def test_a_lost_link_is_found_again(staffwork):
    assert staffwork.says("games") == f"There are no games in {staffwork.data}."
    with staffwork, RemoteGame(staffwork, name="Club night") as game, RemoteGame(staffwork, "marmitages"):
        tap(game.axis)
        first, second = staffwork.says("games").splitlines()
        assert re.fullmatch(r"1  [\d-]{10} \d\d:\d\d  Typhoon!, Turn 1.*  Club night", first)
        assert "Marmitages" in second
        assert "no game number 3" in staffwork.refuses("games", 3)

        staffwork.environment["STAFFWORK_HOST"] = "127.0.0.1"
        address = staffwork.says("games", 1, "--port", staffwork.port)
        assert address == f"http://localhost:{staffwork.port}{game.seats_url}"
        assert game.links["gm"] in game.host.get(game.seats_url).text
        game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "axis"})
        game.links["axis"] = soup(game.host.get(game.seats_url).text).select_one(".seats .side-axis a")["href"]
        assert losses(game.join("axis")) == 1


def test_the_manual_has_every_setting_and_each_limit_s_default(staffwork):
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("config/*.py"))
    assert {name for name in re.findall(r'"(STAFFWORK_[A-Z_]+)"', source) if f"| `{name}` |" not in manual} == set()

    defaults = {name: value for name, value in staffwork.environment.items() if not name.startswith("STAFFWORK_MAX")}
    staffwork.environment = defaults
    [limits] = [line for line in staffwork.says("diffsettings").splitlines() if line.startswith("LIMITS")]
    documented = re.findall(r"^\| `STAFFWORK_MAX_(\w+)` \| `(\d+)`", manual, re.MULTILINE)
    assert dict(documented) == dict(re.findall(r"'(\w+)': (\d+)", limits))
