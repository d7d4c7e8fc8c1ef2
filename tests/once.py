"""Folders that are slow to make, and that several tests only read or copy."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

# pytest's workers inherit this variable. `.ci/run` sets it for all of its targets.
VARIABLE = "STAFFWORK_TESTS_FOLDER"
if VARIABLE not in os.environ:
    os.environ[VARIABLE] = tempfile.mkdtemp(prefix="staffwork-tests-")
    atexit.register(shutil.rmtree, os.environ[VARIABLE], ignore_errors=True)
SHARED = Path(os.environ[VARIABLE])


def made_once(name, fill):
    """The folder of this name. The first process to ask for it calls `fill` with an empty folder."""
    folder = SHARED / name
    with FileLock(SHARED / f"{name}.lock"):
        if not folder.exists():
            unfinished = Path(tempfile.mkdtemp(dir=SHARED))
            fill(unfinished)
            unfinished.rename(folder)
    return folder
