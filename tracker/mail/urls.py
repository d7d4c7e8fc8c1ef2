"""The routes of "Since you left", invitations and alerts."""

from django.urls import include, path

from tracker.mail import views
from tracker.web.routing import SEAT_PATH

seat_routes = [
    path("missed/", views.missed, name="missed"),
    path("caught-up/", views.caught_up, name="caught-up"),
    path("read/", views.chat_read, name="chat-read"),
]
urlpatterns = [
    path(SEAT_PATH, include(seat_routes)),
    path("join/<slug:token>/", views.join, name="join"),
    path("code/", views.enter_code, name="enter-code"),
    path("alert-worker.js", views.worker, name="alert-worker"),
]
