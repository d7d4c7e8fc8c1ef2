"""`make run` and `manage.py`, in a clone."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.server import PATIENCE, ROOT, Server

TOO_OLD = (
    "Staffwork needs Python 3.11 or later, and this is 3.9.6: "
    "install a newer one and use it, as in `make run PYTHON=python3.13`."
)
OLD_PYTHON = f"""#!{sys.executable}
import platform, runpy, sys
sys.version_info, platform.python_version = (3, 9, 6), lambda: "3.9.6"
sys.path.insert(0, "")
del sys.argv[0]
exec(sys.argv[1]) if sys.argv[0] == "-c" else runpy.run_path(sys.argv[0], run_name="__main__")
"""
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def clone(tmp_path):
    """It requires nothing, so that no package index is asked."""
    folder = tmp_path / "clone"
    shutil.copytree(ROOT / "config", folder / "config")
    for name in ("Makefile", "manage.py"):
        shutil.copy(ROOT / name, folder)
    (folder / "requirements.txt").touch()
    return folder


def run(clone, *command):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
    return subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True, timeout=PATIENCE)


@needs_make
def test_make_with_an_old_python_says_one_sentence_and_makes_nothing(clone, tmp_path):
    done = run(clone, "make", "run", f"PYTHON={script(tmp_path / 'old', OLD_PYTHON)}")
    assert done.returncode != 0
    assert [line for line in (done.stdout + done.stderr).splitlines() if not line.startswith("make: ")] == [TOO_OLD]
    assert not (clone / ".venv").exists()


def test_manage_py_with_an_old_python_says_one_sentence(clone, tmp_path):
    done = run(clone, script(tmp_path / "old", OLD_PYTHON), "manage.py", "serve")
    assert (done.returncode, done.stderr.splitlines()) == (1, [TOO_OLD])


@needs_make
@pytest.mark.parametrize("left", ["an old Python", "no pip"])
def test_a_half_made_environment_is_made_again(clone, left):
    if left == "no pip":
        assert run(clone, sys.executable, "-m", "venv", "--without-pip", ".venv").returncode == 0
    else:
        script(clone / ".venv/bin/python", OLD_PYTHON)
    done = run(clone, "make", ".venv/run-installed", f"PYTHON={sys.executable}")
    assert done.returncode == 0, done.stderr
    assert run(clone, ".venv/bin/python", "-c", "import config.python_version, pip").returncode == 0
    assert run(clone, "make", "--question", ".venv/run-installed").returncode == 0


def test_every_command_of_manage_py_takes_a_data_folder(tmp_path):
    folder = tmp_path / "elsewhere"
    with Server(tmp_path, "--data-dir", str(folder)) as server:
        backup = server.says("backup", "--data-dir", folder)
        assert backup.startswith(str(folder / "backups"))
        assert backup in server.says(f"--data-dir={folder}", "restore")
        assert server.says("games", "--data-dir", folder) == f"There are no games in {folder}."
    assert not server.data.exists()
