"""`make test-cluster`: runs pytest with PostgreSQL and Redis, and passes its arguments on."""

import os
import subprocess
import sys

from tests.cluster.services import Postgres, Redis

# The hosting tests start SQLite servers whatever the environment says, and `make test` has run them.
PYTEST = [sys.executable, "-m", "pytest", "-m", "not install", "--ignore", "tests/hosting"]

with Postgres() as postgres, Redis() as redis:
    addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    sys.exit(subprocess.call([*PYTEST, *sys.argv[1:]], env=os.environ | addresses))
