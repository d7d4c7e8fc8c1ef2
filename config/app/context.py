"""Gives the app's pages the addresses that lie outside Django."""

from django.conf import settings
from django.http import HttpRequest

import tracker


def addresses(request: HttpRequest) -> dict[str, str]:
    shell = settings.APP_URL
    return {"shell_url": shell, "wheel_url": f"{shell}staffwork-{tracker.__version__}-py3-none-any.whl"}
