from django.urls import include, path
from django.views.i18n import set_language

from tracker.views import charts, home, seats, table, tools

seat_routes = [
    path("", table.table, name="table"),
    path("do/<slug:name>/", table.act, name="act"),
    path("tool/<slug:name>/", tools.tool, name="tool"),
    path("preview/<slug:name>/", tools.preview, name="preview"),
    path("missed/", table.missed, name="missed"),
    path("log/", table.whole_log, name="log"),
    path("chart/<slug:slug>/", charts.in_game, name="game-chart"),
    path("seats/", seats.to_seats_page, name="to-seats"),
    path("look/", seats.look, name="look"),
    path("hand-back/", seats.hand_back, name="hand-back"),
    path("replace-link/", seats.replace_link, name="replace-link"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("language/", set_language, name="language"),
    path("start/<slug:slug>/", home.start, name="start"),
    path("charts/<slug:game>/", charts.index, name="charts"),
    path("charts/<slug:game>/<slug:slug>/", charts.page, name="chart"),
    path("api/v1/<str:game>/<str:slug>", charts.api, name="api"),
    path("api/v1/<str:game>/<str:slug>/", charts.api),
    path("seats/<slug:token>/", seats.seats_page, name="seats"),
    path("s/<slug:token>/", include(seat_routes)),
]
