"""The routes that save a scenario, and those behind its link."""

from django.urls import include, path

from tracker.scenarios import views
from tracker.web.routing import SEAT_PATH

seat_routes = [
    path("scenario.json", views.game_file, name="game-scenario"),
    path("save-scenario/", views.save, name="save-scenario"),
]
urlpatterns = [
    path(SEAT_PATH, include(seat_routes)),
    path("scenario/<slug:token>/", views.page, name="scenario"),
    path("scenario/<slug:token>/scenario.json", views.file_download, name="scenario-file"),
    path("scenario/<slug:token>/keep/", views.save_or_forget, name="keep-scenario"),
]
