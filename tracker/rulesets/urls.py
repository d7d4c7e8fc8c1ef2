"""Routes the maker's pages, and those behind a rule set's link."""

from django.urls import include, path

from tracker.rulesets import views
from tracker.rulesets.maker import views as maker
from tracker.web.routing import SEAT_PATH

seat_routes = [
    path("ruleset.toml", views.game_file, name="game-ruleset"),
    path("add-table/", maker.add_table, name="add-table"),
]
urlpatterns = [
    path(SEAT_PATH, include(seat_routes)),
    path("make/", maker.blank, name="make"),
    path("make/example/", maker.example, name="make-example"),
    path("make/redraw/", maker.redraw, name="make-redraw"),
    path("make/discard/", maker.discard, name="make-discard"),
    path("make/finish/", maker.finish, name="make-finish"),
    path("rules/<slug:slug>/", views.page, name="ruleset"),
    path("rules/<slug:slug>/ruleset.toml", views.source, name="ruleset-file"),
    path("rules/<slug:slug>/keep/", views.save_or_forget, name="keep-ruleset"),
    path("rules/<slug:slug>/edit/", maker.edit, name="edit-ruleset"),
]
