"""Replaces Django's development server with `serve`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command


class Command(BaseCommand):
    help = "Serve for development, with sockets, which Django's own server lacks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default="8000", help="a port, or address:port")
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, addrport: str, noreload: bool, **options: Any) -> None:
        host, _, port = addrport.rpartition(":")
        if not port.isdecimal():
            raise CommandError(f"{addrport!r} is not a port, or address:port.")
        call_command("serve", host=host.strip("[]") or "127.0.0.1", port=int(port), reload=not noreload)
