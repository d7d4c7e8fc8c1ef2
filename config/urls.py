"""Gathers each subject's routes, below the path of the public address if it has one."""

from django.conf import settings
from django.urls import include, path

ROUTES = ["pages.urls", "web.urls", "record.urls", "scenarios.urls", "rulesets.urls"]
if settings.HAS_SERVER:
    ROUTES += ["events.urls", "mail.urls", "pages.health"]

urlpatterns = [path(settings.URL_PREFIX[1:], include(f"tracker.{module}")) for module in ROUTES]
handler400 = "tracker.web.errors.bad_request"
handler404 = "tracker.web.errors.not_found"
handler500 = "tracker.web.errors.server_error"
