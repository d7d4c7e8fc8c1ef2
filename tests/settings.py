"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["STAFFWORK_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="staffwork-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, LIMITS  # noqa: E402

# The whole suite comes from one address.
LIMITS.update(GAMES_A_MINUTE=10**6, TAPS_A_MINUTE=10**6)
# Each test client makes its own middleware, which would otherwise walk the static folder again.
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # A file rather than memory, so that threads share it as they do in play.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(folder, "test.sqlite3")}  # noqa: PTH118
