"""Runs the real server on a free loopback port."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *arguments, **environment):
        self.folder, self.port, self.arguments = Path(folder), free_port(), arguments
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        # The server keeps its own SQLite file unless a test hands it something else.
        inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        own = {"DJANGO_SETTINGS_MODULE": "config.settings", "STAFFWORK_DATA_DIR": str(self.folder / "data")}
        self.environment = inherited | own | environment

    def start(self):
        command = [
            sys.executable,
            "manage.py",
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            str(self.port),
            *self.arguments,
        ]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text()
            with suppress(httpx.TransportError):
                httpx.get(f"{self.url}/static/logo.svg", trust_env=False)
                return self
            time.sleep(0.05)
        raise AssertionError("the server did not start")

    def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, how)
        self.process.wait()

    def kill(self):
        self.stop(signal.SIGKILL)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
