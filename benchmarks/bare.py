"""The baseline: the least that Django and Channels can do for a tap. With BARE_TUNED=1 it gets Staffwork's tuning."""

import os
from typing import Any, cast

import django
import uvicorn
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.apps import AppConfig
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import path

from config.process import tune_python

TUNED = os.environ.get("BARE_TUNED") == "1"
FRAGMENT = '<div data-version="{{ count }}" data-since="1" data-number="{{ count }}"><output>{{ count }}</output></div>'


class ModelsOnly(AppConfig):
    """Staffwork's handler imports its models. None of its listeners is registered here."""

    name = "tracker"


settings.configure(
    INSTALLED_APPS=[f"{__name__}.ModelsOnly"],
    LIMITS={"FORM_KB": 1000},
    SECRET_KEY="bare",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": os.environ["BARE_DATABASE"],
            "CONN_MAX_AGE": None if TUNED else 0,
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"},
        }
    },
    CHANNEL_LAYERS={
        "default": {"BACKEND": "tracker.live.layer.LocalLayer" if TUNED else "channels.layers.InMemoryChannelLayer"}
    },
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {
                "loaders": [
                    (
                        "django.template.loaders.cached.Loader",
                        [("django.template.loaders.locmem.Loader", {"counter.html": FRAGMENT})],
                    )
                ]
            },
        }
    ],
)
django.setup()


class Tap(models.Model):
    class Meta:
        app_label = "bare"


def tap(request: HttpRequest) -> HttpResponse:
    row = Tap()
    row.save()
    html = render_to_string("counter.html", {"count": row.pk})
    async_to_sync(cast(Any, get_channel_layer()).group_send)("table", {"type": "show", "html": html})
    return HttpResponse(html)


class Screen(AsyncWebsocketConsumer):
    groups = ["table"]

    async def show(self, event: dict[str, Any]) -> None:
        await self.send(event["html"])


urlpatterns = [path("do/count/", tap)]

if __name__ == "__main__":
    from config.handler import PooledHandler

    with connection.schema_editor() as editor:
        editor.create_model(Tap)
    connection.close()
    sockets = URLRouter([path("live/", cast(Any, Screen.as_asgi()))])
    handler = PooledHandler() if TUNED else ASGIHandler()
    application = ProtocolTypeRouter({"http": handler, "websocket": sockets})
    if TUNED:
        tune_python()
    uvicorn.run(
        application,
        port=int(os.environ["PORT"]),
        lifespan="off",
        log_config=None,
        access_log=False,
        ws="websockets-sansio",
    )
