"""Throwaway PostgreSQL and Redis servers, on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.server import free_port, wait_for


def program(name):
    """Debian keeps some of these off the path."""
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    raise RuntimeError(f"{name} is missing: apt-get install postgresql redis-server nginx openssl")


class Service:
    """A subclass gives its `command`. Use it in a `with`, which stops it and removes its folder."""

    owner = {}
    halt = signal.SIGTERM

    def __init__(self):
        # Not under pytest's folder, which another user cannot enter.
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="staffwork-service-")), free_port()
        self.log = self.folder / "output.log"

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=log, stderr=log, **self.owner)
        wait_for(self.started)
        return self

    def started(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError, psycopg.OperationalError):
            self.connect().close()
            return True

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port))

    def stop(self):
        self.process.send_signal(self.halt)
        self.process.wait()

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    def __init__(self):
        super().__init__()
        password = secrets.token_hex(8)
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--requirepass", password]
        self.command = [program("redis-server"), *options]


class Postgres(Service):
    # PostgreSQL refuses to run as root.
    owner = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
    # As in a crash: it drops its clients, and recovers from its log when it starts again.
    halt = signal.SIGQUIT

    def __init__(self):
        initdb = program("initdb")
        super().__init__()
        self.password = secrets.token_hex(8)
        self.url = f"postgres://staffwork:{self.password}@127.0.0.1:{self.port}/postgres"
        (self.folder / "password").write_text(self.password)
        for path in (self.folder, self.folder / "password") if self.owner else ():
            shutil.chown(path, "postgres")
        options = ["--username=staffwork", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        # A language's collation, as on most servers, sorts unlike SQLite.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        subprocess.run(
            [initdb, "data", *options, *locale], cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.owner
        )
        settings = [f"--port={self.port}", "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off"]
        self.command = [Path(initdb).with_name("postgres"), "-D", "data", *settings]

    def connect(self):
        return psycopg.connect(self.url)


@contextmanager
def new_database(url):
    """The address of an empty database on the same server."""
    name = f"test_staffwork_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
