import os
import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, call_command

from tracker import network
from tracker.models import Presence


class Command(BaseCommand):
    help = "Bring the database up to date and serve Staffwork."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=settings.HOST, help="the interface to listen on (default: all)")
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
        parser.add_argument("--reload", action="store_true", help="restart when the code changes")

    def handle(self, *args: Any, host: str, port: int, reload: bool, **options: Any) -> None:
        os.environ["STAFFWORK_HOST"] = settings.HOST = host
        check_port(host, port)
        call_command("migrate", verbosity=0, interactive=False)
        # Sockets do not outlive the server. Any that are open on another machine put their rows back.
        Presence.objects.all().delete()
        self.greet(host, port)
        uvicorn.run(
            "config.asgi:application",
            host=host,
            port=port,
            reload=reload,
            lifespan="off",
            log_config=None,
            access_log=False,
            ws="websockets-sansio",
            timeout_graceful_shutdown=3,
        )

    def greet(self, host: str, port: int) -> None:
        shared = network.lan_address()
        local = "localhost" if network.is_local(host) else shared
        self.stdout.write(f"Staffwork keeps its games in {settings.DATA_DIR}")
        self.stdout.write(f"On this computer:        http://{local}:{port}/")
        if shared:
            self.stdout.write(f"On tablets and phones:   http://{shared}:{port}/")
        self.stdout.flush()


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno or 0) if isinstance(error, OSError) and (error.errno or 0) > 0 else error
        raise SystemExit(
            f"Staffwork cannot listen on {host} port {port} ({reason}); try another --port or --host."
        ) from None
