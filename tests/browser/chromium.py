"""Finds Chromium. Run as a module, it installs Playwright's own if the machine has none."""

import os
import shutil
import subprocess
import sys

# table.test stands for a home network: a name other than localhost, over plain HTTP.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP table.test 127.0.0.1",
]


def path():
    # The headless shell is the same engine without the browser's own interface, and opens a page at half the cost.
    names = (os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=path(), args=FLAGS)


if __name__ == "__main__" and not path():
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
