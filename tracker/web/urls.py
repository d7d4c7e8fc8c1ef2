"""The routes of what belongs to a browser, whatever it plays."""

from django.urls import path
from django.views.i18n import set_language

from tracker.web import saved

urlpatterns = [
    path("saved/", saved.page, name="saved"),
    path("saved/change/", saved.change, name="change-saved"),
    path("language/", set_language, name="language"),
]
