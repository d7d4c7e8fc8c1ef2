"""`make test-cluster`: runs pytest with PostgreSQL and Redis, and passes its arguments on."""

import os
import subprocess
import sys

from tests.cluster.services import Postgres, Redis

# What touches the database, the push or several workers, and some play in browsers. The rules and the screens
# do not depend on the database.
CHOSEN = [
    "tests/cluster",
    "tests/core",
    "tests/events",
    "tests/record",
    "tests/scenarios",
    "tests/mail/test_by_mail.py",
    "tests/mail/test_calls.py",
    "tests/mail/test_summaries.py",
    "tests/mail/test_teams.py",
    "tests/mail/test_waiting.py",
    "tests/browser/test_users.py",
]
LEFT_OUT = [
    "tests/core/test_api.py",
    "tests/core/test_docs.py",
    "tests/core/test_french.py",
    "tests/core/test_languages.py",
    "tests/core/test_limits.py",
    "tests/core/test_panels.py",
    # Most of these start servers of their own, on the SQLite files of earlier releases.
    "tests/record/test_formats.py::test_a_stored_game_opens_whole_for_the_devices_that_it_knew",
    "tests/record/test_release_1_1.py",
]
PYTEST = [
    sys.executable,
    "-m",
    "pytest",
    "-m",
    "not install and not engines and not long",
    "-o",
    f"testpaths={' '.join(CHOSEN)}",
    *(f"--deselect={path}" for path in LEFT_OUT),
]

with Postgres() as postgres, Redis() as redis:
    addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    sys.exit(subprocess.call([*PYTEST, *sys.argv[1:]], env=os.environ | addresses))
