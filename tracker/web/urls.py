from django.urls import include, path
from django.views.i18n import set_language

from tracker.web import charts, console, health, home, record, seats, table, tools

seat_routes = [
    path("", table.table, name="table"),
    path("do/<slug:name>/", table.act, name="act"),
    path("sit/", seats.sit),
    path("enter/", table.enter),
    path("poll/", table.poll),
    path("missed/", table.missed, name="missed"),
    path("tool/<slug:name>/", tools.tool, name="tool"),
    path("preview/<slug:name>/", tools.preview, name="preview"),
    path("chart/<slug:slug>/", charts.in_game, name="game-chart"),
    path("log/", record.whole_log, name="log"),
    path("log.txt", record.log_text),
    path("log.csv", record.log_csv),
    path("replay/", record.replay),
    path("report/", record.report),
    path("print/", record.one_page),
    path("export.json", record.export),
    path("export-whole.json", record.export_whole),
    path("seats/", seats.to_seats_page, name="to-seats"),
    path("look/", seats.look, name="look"),
    path("hand-back/", seats.hand_back, name="hand-back"),
    path("replace-link/", seats.replace_link, name="replace-link"),
    path("delete/", seats.delete),
]

console_routes = [
    path("", console.page, name="console"),
    path("cards/", console.cards),
    path("poll/", console.poll),
    path("sheets/", console.sheets),
    path("tables/<slug:slug>/", console.make_tables),
    path("adopt/", console.adopt),
    path("announce/", console.announce),
    path("replace-link/", console.replace_link),
    path("games/<int:game>/", console.open_game),
    path("games/<int:game>/<slug:name>/", console.act),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("s/<slug:token>/", include(seat_routes)),
    path("seats/<slug:token>/", seats.seats_page, name="seats"),
    path("seats/<slug:token>/sit/", seats.sit_as_host),
    path("seats/<slug:token>/rename/", seats.rename),
    path("console/", console.enter, name="enter-console"),
    path("console/<slug:token>/", include(console_routes)),
    path("start/<slug:slug>/", home.start, name="start"),
    path("demo/<slug:slug>/", home.start_demo, name="demo"),
    path("import/", home.import_game, name="import"),
    path("unlock/", home.unlock, name="unlock"),
    path("language/", set_language, name="language"),
    path("charts/<slug:game>/sides.css", charts.colours, name="colours"),
    path("charts/<slug:game>/", charts.index, name="charts"),
    path("charts/<slug:game>/<slug:slug>/", charts.page, name="chart"),
    path("api/v1/", charts.api),
    path("api/v1/<str:game>", charts.api),
    path("api/v1/<str:game>/", charts.api),
    path("api/v1/<str:game>/<str:slug>", charts.api, name="api"),
    path("api/v1/<str:game>/<str:slug>/", charts.api),
    path("health", health.health),
    path("health/", health.health),
]
