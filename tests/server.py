"""Runs the real server on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

from tests.dice import LoadedDice
from tests.once import made_once

ROOT = Path(__file__).resolve().parent.parent
# Only ends a wait that would otherwise hang.
PATIENCE = 120
# A test server gets these from its test alone, and otherwise keeps its own SQLite file.
SETTINGS = ("STAFFWORK_", "DATABASE_URL", "REDIS_URL", "WEB_CONCURRENCY", "PORT", "FORWARDED_ALLOW_IPS")
# The whole suite comes from one address. A test of these limits gives its own figure, or "" for the default.
RAISED = {"STAFFWORK_MAX_GAMES_A_MINUTE": "1000000", "STAFFWORK_MAX_TAPS_A_MINUTE": "1000000"}


def free_port():
    """A closed connection keeps the port from the other workers for a minute, while a server can still listen on it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_for(condition):
    """The first true value that it gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition.__qualname__}"
        time.sleep(0.05)
    return value


def empty_data_folder():
    """Making a database's tables takes longer than the rest of a server's start."""
    return made_once("empty", lambda folder: Server(folder).says("migrate")) / "data"


class Server:
    program, cwd = (sys.executable, "manage.py"), ROOT
    # A test of the very first start sets this, so that the server makes its own data folder.
    first_run = False

    def __init__(self, folder, *arguments, **environment):
        self.folder, self.port, self.arguments = Path(folder), free_port(), arguments
        self.url = f"http://127.0.0.1:{self.port}"
        self.log, self.data = self.folder / f"server-{self.port}.log", self.folder / "data"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        own = {"DJANGO_SETTINGS_MODULE": "config.settings", "STAFFWORK_DATA_DIR": str(self.data)}
        self.environment = inherited | own | RAISED | environment

    @property
    def serve(self):
        return ["serve", "--host", "127.0.0.1", "--port", str(self.port), *self.arguments]

    def start(self):
        elsewhere = "--data-dir" in self.arguments or "DATABASE_URL" in self.environment
        if not (self.first_run or elsewhere or self.data.exists()):
            shutil.copytree(empty_data_folder(), self.data)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, *self.serve],
                cwd=self.cwd,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_for(self.answers)
        except BaseException:
            self.kill()
            raise
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return self.get("/static/logo.svg")

    def get(self, path, **options):
        # Plain HTTP: loading the certificates would cost more than the request.
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=PATIENCE, **options)

    def run(self, *arguments):
        """Another command, with this server's settings."""
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.cwd, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        )

    def says(self, *arguments):
        """The output of a command that must succeed."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def refuses(self, *arguments):
        """The reason of a command that must fail, with one line."""
        done = self.run(*arguments)
        assert done.returncode != 0, done.stdout
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr.strip()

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


class LoadedServer(Server):
    """Its dice are loaded afresh for each test that has it as `server`. `server.dice.load(seed)` gives other rolls."""

    def __init__(self, folder, *arguments, **environment):
        super().__init__(folder, *arguments, DJANGO_SETTINGS_MODULE="tests.server_settings", **environment)
        self.dice = LoadedDice(self.data)
