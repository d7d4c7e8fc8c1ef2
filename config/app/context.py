"""Gives the app's pages the addresses that lie outside Django."""

import os

from django.http import HttpRequest

import tracker


def addresses(request: HttpRequest) -> dict[str, str]:
    shell = os.environ["APP_URL"]
    return {"shell_url": shell, "wheel_url": f"{shell}staffwork-{tracker.__version__}-py3-none-any.whl"}
