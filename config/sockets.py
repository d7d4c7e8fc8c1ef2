"""Lists the sockets' routes. Channels routes by them, and `reverse` finds them with `settings.SOCKET_URLCONF`."""

from typing import Any

from django.conf import settings
from django.urls import path, re_path

from tracker.events.sockets import ConsoleSocket
from tracker.live.sockets import SeatSocket, UnknownAddress

PREFIX = settings.URL_PREFIX[1:]
# Django's type stubs do not accept a consumer in place of a view.
seat: Any = SeatSocket.as_asgi()
console: Any = ConsoleSocket.as_asgi()
unknown: Any = UnknownAddress.as_asgi()

urlpatterns: list[Any] = [
    path(f"{PREFIX}s/<str:token>/live/", seat, name="seat-socket"),
    path(f"{PREFIX}console/<str:token>/live/", console, {"wall": False}, name="console-socket"),
    path(f"{PREFIX}wall/<str:token>/live/", console, {"wall": True}, name="wall-socket"),
    re_path("", unknown, name="unknown-socket"),
]
