"""Adds the app's own pages to the routes."""

from django.http import JsonResponse
from django.urls import path

from config import urls
from config.app import sittings
from tracker.web.routing import SEAT_PATH

urlpatterns = [
    *urls.urlpatterns,
    path(f"{SEAT_PATH}end-sitting/", sittings.end_sitting, name="end-sitting"),
    path(f"{SEAT_PATH}copy/", sittings.copy, name="copy"),
    # A screen asks this whether it is connected.
    path("health", lambda request: JsonResponse({}), name="health"),
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
