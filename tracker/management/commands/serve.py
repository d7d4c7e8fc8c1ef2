"""Prepares the database, tells the owner the server's address, and runs Uvicorn."""

import io
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from threading import Thread
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand
from django.core.management.color import supports_color
from django.db import connection
from filelock import Timeout

from tracker.files import store
from tracker.hosting import backups, network
from tracker.live import push
from tracker.mail.alerts import outbox
from tracker.management.database import migrate, using_database
from tracker.models import Presence
from tracker.record import staging

# This must outlast a proxy's idle connections (120 seconds in Caddy), or it would send a POST down one that is closing.
KEEP_ALIVE_SECONDS = 130
# These are among the 256 colours, which a terminal's theme leaves alone.
WHITE_ON_BLACK, PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


class Command(BaseCommand):
    help = "Bring the database up to date and serve Staffwork."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=settings.HOST, help="the interface to listen on (default: all)")
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
        parser.add_argument("--reload", action="store_true", help="restart when the code changes")
        parser.add_argument("--workers", type=int, default=os.environ.get("WEB_CONCURRENCY") or 1)

    def handle(self, *args: Any, host: str, port: int, reload: bool, workers: int, **options: Any) -> None:
        if workers < 1:
            raise SystemExit("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise SystemExit(
                "Several workers need REDIS_URL: without Redis, a change would not reach the screens on the other workers."
            )
        os.environ["STAFFWORK_HOST"] = settings.HOST = host
        check_port(host, port)
        # Uvicorn raises the signal again once it has stopped, which would skip our own tidying.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with claim_database(), ExitStack() as at_the_end:
            prepare_database()
            at_the_end.callback(backups.checkpoint)
            self.greet(host, port)
            self.warn()
            uvicorn.run(
                "config.asgi:application",
                # For "::", asyncio would shut IPv4 out. Workers share a socket of uvicorn's, which lets it in.
                host="" if host == "::" and workers == 1 and not reload else host,
                port=port,
                reload=reload,
                workers=workers,
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                ws="websockets-sansio",
                ws_max_size=settings.LIMITS["SOCKET_BYTES"],
                timeout_keep_alive=KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=3,
            )

    def greet(self, host: str, port: int) -> None:
        address, *others = network.lan_addresses() or [""]
        shared = settings.PUBLIC_URL or (address and f"http://{address}:{port}")
        store = settings.DATA_DIR if backups.uses_sqlite() else "PostgreSQL"
        self.stdout.write(f"Staffwork keeps its games in {store}")
        own_host = "localhost" if network.is_local(host) else address
        self.stdout.write(f"On this computer:        http://{own_host}:{port}{settings.URL_PREFIX}")
        if shared:
            self.stdout.write(f"On tablets and phones:   {shared}/")
            # An old Windows console cannot draw it.
            with suppress(UnicodeEncodeError):
                self.stdout.write(qr_code(f"{shared}/"))
            if not settings.PUBLIC_URL:
                for other in others:
                    self.stdout.write(f"If that fails, try:      http://{other}:{port}/")
        else:
            self.stdout.write("No other device can reach this server, so there is no QR code for tablets.")
        self.stdout.flush()

    def warn(self) -> None:
        if backups.uses_sqlite() and backups.looks_emptied():
            self.stderr.write("The database holds no games, but a backup does: see `staffwork restore`.")
        if settings.REDIS_URL and not push.layer_works():
            self.stderr.write("Redis does not answer at REDIS_URL. No screen will be live until it does.")


def qr_code(url: str) -> str:
    """The light modules are the inked ones, so a light terminal would show a negative in its own colours."""
    code = io.StringIO()
    segno.make(url, micro=False).terminal(code, compact=True, border=2)
    start, end = (WHITE_ON_BLACK, PLAIN) if supports_color() else ("", "")
    return "".join(f"{start}{line}{end}\n" for line in code.getvalue().splitlines())


def claim_database() -> AbstractContextManager[object]:
    """Two servers on one SQLite file would each push to half of the screens."""
    if not backups.uses_sqlite():
        return nullcontext()
    try:
        return backups.server_lock().acquire()
    except Timeout:
        raise SystemExit(f"Another Staffwork is already serving the games in {settings.DATA_DIR}.") from None


def prepare_database() -> None:
    with using_database():
        migrate()
        # Sockets do not outlive the server. Any that are open on another machine put their rows back.
        Presence.objects.all().delete()
        staging.clear_crashed(only_server=backups.uses_sqlite())
        store.clear_unused(only_server=backups.uses_sqlite())
        if backups.uses_sqlite():
            outbox.release_leases()
            backups.clear_crashed()
    connection.close()
    if backups.uses_sqlite():
        Thread(target=backups.keep_daily, name="backups", daemon=True).start()


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        socket.create_server((host, port), family=family, dualstack_ipv6=both).close()
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno or 0) if isinstance(error, OSError) and (error.errno or 0) > 0 else error
        words = f"Staffwork cannot listen on {host} port {port} ({reason}); try another --port or --host."
        raise SystemExit(words) from None
