"""Builds the application that uvicorn serves, and sets up the serving process as it starts."""

import os
from typing import Any

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config import sockets  # noqa: E402
from config.handler import PooledHandler  # noqa: E402
from config.process import allow_many_files, stop_with_parent, tune_python  # noqa: E402
from tracker.mail.alerts.sender import SENDER  # noqa: E402

router = ProtocolTypeRouter({"http": PooledHandler(), "websocket": URLRouter(sockets.urlpatterns)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    """A proxy may pass the public address's path on, or strip it. The routes include it, so it is put back."""
    if f"{scope['path']}/" == settings.URL_PREFIX:
        scope = scope | {"path": settings.URL_PREFIX}
    elif not scope["path"].startswith(settings.URL_PREFIX):
        scope = scope | {"path": settings.URL_PREFIX + scope["path"].removeprefix("/")}
    await router(scope, receive, send)


tune_python()
allow_many_files()
stop_with_parent()
SENDER.start()
