import errno
import shutil
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.hosting.playing import losses, pushed_losses, reason, tap
from tests.remote import RemoteGame
from tests.server import PATIENCE, wait_for

FULL = "The server's disk is full or failing, so nothing can be saved."

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and file systems")


@pytest.fixture
def on_small_disk(staffwork):
    staffwork.data.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", staffwork.data]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("only root can mount a small disk")
    yield staffwork
    subprocess.run(["umount", "--lazy", staffwork.data], check=True)


@contextmanager
def disk_filled(server):
    filler = server.data / "filler"
    with pytest.raises(OSError) as failure:
        filler.write_bytes(bytes(17_000_000))
    assert failure.value.errno == errno.ENOSPC
    yield
    filler.unlink()


@contextmanager
def files_capped(server):
    """The next best thing, for anyone: the write-ahead log cannot grow."""
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, ((server.data / "staffwork.sqlite3-wal").stat().st_size, hard))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


@pytest.mark.parametrize(("fixture", "full"), [("on_small_disk", disk_filled), ("staffwork", files_capped)])
def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(request, fixture, full):
    with request.getfixturevalue(fixture) as server, RemoteGame(server) as game:
        wait_for(lambda: list(server.data.glob("backups/*.sqlite3")))
        axis, socket = game.axis, game.listen(game.soviet)
        with full(server):
            for saved in range(500):
                if (reply := tap(axis, tap=f"tap-{saved}")).status_code != 200:
                    break
                assert pushed_losses(socket) == saved + 1
            assert (reply.status_code, reason(reply)) == (503, FULL)
            assert losses(axis) == saved
            assert server.get("/health").status_code == 503
            refused = game.host.post("/start/typhoon/")
            assert refused.status_code == 503
            assert FULL in reason(refused)

        assert server.get("/health").status_code == 200
        assert tap(axis, tap=f"tap-{saved}").status_code == 200
        axis.do("write", text="Room at last", to="chat")
        assert pushed_losses(socket) == saved + 1
        assert "Room at last" in socket.recv(PATIENCE)
        server.kill()
        server.start()
        assert losses(axis) == saved + 1
        assert len(server.says("games").splitlines()) == 1
    assert "Traceback" not in server.log.read_text()


def test_on_a_full_disk_each_command_gets_one_sentence_and_spoils_nothing(on_small_disk):
    server = on_small_disk
    with server, RemoteGame(server, name="Club night"):
        [backup] = wait_for(lambda: list(server.data.glob("backups/*.sqlite3")))
        server.says("backup")
    before = sorted(server.data.glob("backups/*"))
    with disk_filled(server):
        assert "disk" in server.refuses("backup")
        assert "disk" in server.refuses("restore", backup)
    assert sorted(server.data.glob("backups/*")) == before
    assert "Club night" in server.says("games")


def test_a_first_run_on_a_full_disk_gets_one_sentence(on_small_disk):
    with disk_filled(on_small_disk):
        assert "No space left on device" in on_small_disk.refuses(*on_small_disk.serve)
    with on_small_disk as server:
        assert server.get("/health").status_code == 200
