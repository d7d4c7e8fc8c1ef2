"""The routes of the home page, the seats, a seat's screen and the charts."""

from django.urls import include, path

from tracker.pages import api, charts, home, importing, seats, starting, table, tools
from tracker.web.routing import GAME_NUMBER, SEAT_PATH

seat_routes = [
    path("", table.table, name="table"),
    path("do/write/", table.act_with_file, {"name": "write"}, name="write"),
    path("do/hand-over/", table.act_with_file, {"name": "hand-over"}, name="hand-over"),
    path("do/<slug:name>/", table.act, name="act"),
    path("enter/", table.save_draft, name="draft"),
    path("poll/", table.poll, name="poll"),
    path("panels/", table.panels, name="panels"),
    path("times/", table.times, name="times"),
    path("tool/luck/", tools.luck, name="luck"),
    path("tool/<slug:name>/", tools.tool, name="tool"),
    path("preview/<slug:name>/", tools.preview, name="preview"),
    path("charts/", charts.stored, name="stored-charts"),
    path("chart/<slug:slug>/", charts.in_game, name="game-chart"),
    path("sit/", seats.sit, name="sit"),
    path("ask-in/", seats.ask_in, name="ask-in"),
    path("seats/", seats.to_seats_page, name="to-seats"),
    path("look/", seats.look, name="look"),
    path("hand-back/", seats.hand_back, name="hand-back"),
    path("replace-link/", seats.replace_link, name="replace-link"),
    path("delete/", seats.delete, name="delete-game"),
]
urlpatterns = [
    path(SEAT_PATH, include(seat_routes)),
    path("", home.home, name="home"),
    path("new/<slug:slug>/", starting.new_game, name="new-game"),
    path("start/<slug:slug>/", starting.start, name="start"),
    path("demo/<slug:slug>/", starting.start_demo, name="demo"),
    path("import/", importing.import_game, name="import"),
    path("unlock/", home.unlock, name="unlock"),
    path("seats/<slug:token>/", seats.seats_page, name="seats"),
    path("seats/<slug:token>/sit/", seats.sit_as_host, name="sit-as-host"),
    path("seats/<slug:token>/rename/", seats.rename, name="rename-game"),
    path(f"g/{GAME_NUMBER}/", seats.open_game, name="game"),
    path("charts/<slug:game>/sides.css", charts.colours, name="colours"),
    path("charts/<slug:game>/", charts.index, name="charts"),
    path("charts/<slug:game>/<slug:slug>/", charts.page, name="chart"),
    path("api/v1/", api.answer, name="api-games"),
    path("api/v1/<str:game>", api.answer, name="api-charts"),
    path("api/v1/<str:game>/", api.answer, name="api-charts-with-slash"),
    path("api/v1/<str:game>/<str:slug>", api.answer, name="api"),
    path("api/v1/<str:game>/<str:slug>/", api.answer, name="api-with-slash"),
]
