import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tests.hosting.conftest import Staffwork
from tests.hosting.playing import losses, tap
from tests.remote import RemoteGame, until
from tests.server import PATIENCE, ROOT, wait_for
from tracker.hosting import backups

UPGRADE = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("tracker", "{last}")]
    operations = [migrations.RunSQL("UPDATE tracker_game SET name = 'Upgraded'")]
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with Staffwork(tmp_path_factory.mktemp("played")) as server, RemoteGame(server, name="Club night"):
        wait_for(lambda: kept(server, "daily"))
    return server.data


@pytest.fixture
def club(played, staffwork):
    """A stopped server that holds one game, and no backup."""
    shutil.copytree(played, staffwork.data, ignore=shutil.ignore_patterns("*-daily.*"))
    return staffwork


@pytest.fixture
def upgraded(club, tmp_path):
    """The same, with a newer Staffwork that has one more migration."""
    club.cwd = tmp_path / "newer"
    for name in ("config", "rules", "tracker", "templates", "static"):
        shutil.copytree(ROOT / name, club.cwd / name)
    last = max(ROOT.glob("tracker/migrations/0*.py")).stem
    (club.cwd / "tracker/migrations/9999_upgrade.py").write_text(UPGRADE.format(last=last))
    return club


def kept(server, kind):
    return sorted(server.data.glob(f"backups/*-{kind}.sqlite3"))


def old_backups(server, kind, count):
    files = [server.data / f"backups/2020-01-{day + 1:02d}-000000-000000-{kind}.sqlite3" for day in range(count)]
    for file in files:
        file.touch()
        os.utime(file, (1_600_000_000, 1_600_000_000))
    return files


def names_in(file):
    with closing(sqlite3.connect(file)) as backup:
        return [name for (name,) in backup.execute("SELECT name FROM tracker_game")]


def test_a_backup_made_in_play_is_restored_and_the_restore_can_be_taken_back(staffwork):
    with staffwork, RemoteGame(staffwork) as game:
        game.axis.do("write", text="Drive on Tula", to="private")
        tap(game.axis)
        backup = Path(staffwork.says("backup"))
        tap(game.axis)
        game.axis.do("write", text="Lost with the tap")
        ahead = game.axis.page().body["data-version"]
        assert staffwork.refuses("restore", backup) == "Stop the server before restoring a backup."
        # The last tap is then only in SQLite's write-ahead log.
        staffwork.kill()

        assert str(backup) in staffwork.says("restore").splitlines()
        assert "Games in it: 1." in staffwork.says("restore", backup.name)
        staffwork.start()
        assert losses(game.axis) == 1
        assert "Drive on Tula" in game.axis.get().text
        assert "The server was restored from a backup." in game.axis.reads("log")
        socket = game.listen(game.axis)
        socket.send(f"{ahead} 0")
        assert socket.recv(PATIENCE) == "reload"
        game.axis.do("count", name="soviet_losses", delta=10)
        until(socket, "1 → 11")

        staffwork.stop()
        staffwork.says("restore", *kept(staffwork, "before-restore"))
        staffwork.start()
        assert losses(game.axis) == 2


def test_a_backup_moves_the_games_to_another_machine(club, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    backup = Path(club.says("backup", stick))
    assert list(stick.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0
    club.says("restore", backup, "--data-dir", tmp_path / "other")
    assert "Club night" in club.says("games", "--data-dir", tmp_path / "other")


def test_a_damaged_database_is_named_and_can_be_replaced(club):
    backup = club.says("backup")
    (club.data / "staffwork.sqlite3").write_bytes(b"not a database" * 1000)
    for part in club.data.glob("staffwork.sqlite3-*"):
        part.unlink()
    for command in (club.serve, ["games"]):
        assert club.refuses(*command) == "Staffwork cannot use its database (file is not a database)."
    assert "could not" in club.refuses("backup")
    club.says("restore", backup)
    assert "Club night" in club.says("games")


def test_only_a_sound_backup_is_restored(club, tmp_path):
    whole = Path(club.says("backup")).read_bytes()
    for name, content in {"empty": b"", "text": b"Dear diary" * 100, "cut": whole[: len(whole) // 2]}.items():
        (tmp_path / name).write_bytes(content)
        assert club.refuses("restore", tmp_path / name).endswith("so nothing was changed.")
    assert club.refuses("restore", tmp_path / "missing").startswith(f"There is no backup {tmp_path / 'missing'}")
    assert "Club night" in club.says("games")
    assert kept(club, "before-restore") == []


def test_a_backup_that_cannot_be_made_gets_one_sentence(club, tmp_path):
    (letter := tmp_path / "letter").write_text("Dear diary")
    assert "already exists" in club.refuses("backup", letter)
    assert letter.read_text() == "Dear diary"
    assert "could not be copied" in club.refuses("backup", tmp_path / "no such folder" / "copy")
    assert "There is no folder" in club.refuses("backup", f"{tmp_path}/unmounted/")
    assert "There is no database" in club.refuses("backup", "--data-dir", tmp_path / "new")


def test_a_daily_backup_is_made_and_the_oldest_goes(club):
    daily, manual = old_backups(club, "daily", 14), old_backups(club, "manual", 20)
    (cut_short := Path(f"{daily[-1]}.partial")).touch()
    with club:
        wait_for(lambda: not daily[0].exists())
    *older, newest = kept(club, "daily")
    assert older == daily[1:]
    assert names_in(newest) == ["Club night"]
    assert kept(club, "manual") == manual
    assert not cut_short.exists()


def test_a_server_left_running_makes_one_backup_a_day(club):
    # Three days go by, an hour at each of the backup thread's naps.
    hurried = """
import itertools, os, threading, time
naps, sleep = itertools.count(1), time.sleep
def nap(seconds):
    if threading.current_thread().name != "backups":
        return sleep(seconds)
    for file in os.scandir(os.environ["STAFFWORK_DATA_DIR"] + "/backups"):
        os.utime(file, (0, file.stat().st_mtime - seconds))
    if next(naps) * seconds >= 3 * 24 * 3600:
        print("Three days later", flush=True)
        threading.Event().wait()
time.sleep = nap
from config.cli import main
main()
"""
    club.program = (sys.executable, "-c", hurried)
    with club:
        wait_for(lambda: "Three days later" in club.log.read_text())
    assert [names_in(file) for file in kept(club, "daily")] == [["Club night"]] * 3


def test_an_upgrade_is_backed_up_first_and_only_once(upgraded):
    older = old_backups(upgraded, "migration", 5)
    for _ in range(2):
        upgraded.start().stop()
    assert "Upgraded" in upgraded.says("games")
    *others, newest = kept(upgraded, "migration")
    assert others == older[1:]
    assert names_in(newest) == ["Club night"]


def test_an_older_backup_is_upgraded_as_it_is_restored(upgraded):
    upgraded.says("restore", upgraded.says("backup"))
    assert "Upgraded" in upgraded.says("games")


def test_there_is_no_upgrade_without_its_backup(upgraded):
    shutil.rmtree(upgraded.data / "backups")
    (upgraded.data / "backups").touch()
    assert "cannot back up its database, so it will not upgrade it" in upgraded.refuses(*upgraded.serve)
    assert "Club night" in upgraded.says("games")


def test_a_database_with_a_damaged_page_is_not_passed_off_as_a_backup(club):
    daily, file = old_backups(club, "daily", 14), club.data / "staffwork.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tracker_entry'")
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * 4096)
        damaged.write(bytes(4096))
    assert "malformed" in club.refuses("backup")
    with club:
        wait_for(lambda: "The daily backup failed" in club.log.read_text())
    assert kept(club, "*") == daily


def test_a_lost_database_is_pointed_out_and_pushes_no_backup_out(club):
    daily = old_backups(club, "daily", 14)
    shutil.move(club.data / "staffwork.sqlite3", daily[0])
    os.utime(daily[0], (0, 0))
    with club:
        assert "holds no games, but a backup does" in club.log.read_text()
    assert kept(club, "daily") == daily


def test_the_file_of_a_stopped_server_and_the_one_that_a_restore_sets_aside_are_whole_alone(club, tmp_path):
    backup = club.says("backup")
    with club, RemoteGame(club, name="Before a stop"):
        pass
    assert "Before a stop" in names_in(shutil.copy(club.data / "staffwork.sqlite3", tmp_path / "stopped"))
    with club, RemoteGame(club, name="Before a crash"):
        club.kill()
    club.says("restore", backup)
    assert "Before a crash" in names_in(shutil.copy(*kept(club, "before-restore"), tmp_path / "aside"))


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act on another user's folder")
def test_a_restore_by_root_leaves_the_database_to_the_folder_s_owner(club):
    os.chown(club.data, 65534, 65534)
    club.says("restore", club.says("backup"))
    assert (club.data / "staffwork.sqlite3").stat().st_uid == 65534


def test_games_from_a_newer_staffwork_are_not_opened(upgraded):
    upgraded.start().stop()
    upgraded.program, upgraded.cwd = (sys.executable, "manage.py"), ROOT
    assert "stored by a newer Staffwork" in upgraded.refuses(*upgraded.serve)


def test_a_backup_on_a_windows_share_is_read(club):
    assert backups.uri(PureWindowsPath(r"\\nas\club\May #2.sqlite3")) == "file:////nas/club/May%20%232.sqlite3"
    assert backups.uri(PureWindowsPath(r"C:\Été\50%.sqlite3")) == "file:///C:/%C3%89t%C3%A9/50%25.sqlite3"

    # Unix reads //tmp/x as /tmp/x, so a local file can stand for one on a server called "tmp".
    class Shared(PureWindowsPath):
        def resolve(self):
            return self

    backups.copy(Shared("/" + club.says("backup")), restored := club.folder / "restored.sqlite3")
    assert backups.games_in(Shared(f"/{restored}")) == 1


def test_the_database_asks_for_the_sync_that_outlasts_a_power_cut_on_macos(club):
    asked = "[connection.cursor().execute(f'PRAGMA {name}').fetchone()[0] for name in %r]"
    names = ("journal_mode", "synchronous", "fullfsync", "checkpoint_fullfsync")
    said = club.says("shell", "--no-imports", "-c", f"from django.db import connection; print({asked % (names,)})")
    assert said == "['wal', 2, 1, 1]"
