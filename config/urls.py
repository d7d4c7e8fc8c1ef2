"""Gathers each subject's routes, below the path of the public address if it has one."""

from django.conf import settings
from django.urls import include, path

SUBJECTS = ["pages", "web", "record", "scenarios", "rulesets"]
if settings.HAS_SERVER:
    SUBJECTS += ["events", "mail"]

urlpatterns = [path(settings.URL_PREFIX[1:], include(f"tracker.{subject}.urls")) for subject in SUBJECTS]
handler400 = "tracker.web.errors.bad_request"
handler404 = "tracker.web.errors.not_found"
handler500 = "tracker.web.errors.server_error"
