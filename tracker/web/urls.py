from django.urls import include, path, register_converter
from django.urls.converters import IntConverter
from django.views.i18n import set_language

from tracker.web import (
    alerts,
    charts,
    console,
    event,
    health,
    home,
    maker,
    record,
    rulesets,
    saved,
    scenarios,
    seats,
    table,
    tools,
)


class RowNumber(IntConverter):
    """A number that a database can hold. A longer one is no row's, and stands for 0."""

    def to_python(self, value: str) -> int:
        return int(value) if len(value) < 19 else 0


register_converter(RowNumber, "number")

seat_routes = [
    path("", table.table, name="table"),
    path("do/notify-me/", alerts.subscribe, {"name": "notify-me"}),
    path("do/push-me/", alerts.subscribe, {"name": "push-me"}),
    path("do/<slug:name>/", table.act, name="act"),
    path("sit/", seats.sit),
    path("ask-in/", seats.ask_in, name="ask-in"),
    path("enter/", table.enter),
    path("poll/", table.poll),
    path("missed/", table.missed, name="missed"),
    path("caught-up/", table.caught_up),
    path("times/", table.times),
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
    path("scenario.json", scenarios.of_game),
    path("ruleset.toml", rulesets.of_game),
    path("add-table/", maker.add_table),
    path("save-scenario/", scenarios.save),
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
    path("pause/", event.pause_all),
    path("round/", event.round_clock),
    path("results/", event.results),
    path("results.csv", event.results_csv),
    path("replace-link/", console.replace_link),
    path("games/<number:game>/", console.open_game),
    path("games/<number:game>/<slug:name>/", console.act),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("s/<slug:token>/", include(seat_routes)),
    path("seats/<slug:token>/", seats.seats_page, name="seats"),
    path("seats/<slug:token>/sit/", seats.sit_as_host),
    path("seats/<slug:token>/rename/", seats.rename),
    path("scenario/<slug:token>/", scenarios.page, name="scenario"),
    path("scenario/<slug:token>/scenario.json", scenarios.file),
    path("scenario/<slug:token>/keep/", scenarios.keep),
    path("wall/<slug:token>/", event.wall, name="wall"),
    path("wall/<slug:token>/cards/", event.wall_cards),
    path("wall/<slug:token>/poll/", event.wall_poll),
    path("join/<slug:token>/", seats.join, name="join"),
    path("g/<number:game>/", seats.open_game, name="game"),
    path("alert-worker.js", alerts.worker),
    path("console/", console.enter, name="enter-console"),
    path("console/<slug:token>/", include(console_routes)),
    path("start/<slug:slug>/", home.start, name="start"),
    path("demo/<slug:slug>/", home.start_demo, name="demo"),
    path("import/", home.import_game, name="import"),
    path("make/", maker.blank, name="make"),
    path("make/example/", maker.example, name="make-example"),
    path("make/redraw/", maker.redraw, name="make-redraw"),
    path("make/discard/", maker.discard, name="make-discard"),
    path("make/finish/", maker.finish, name="make-finish"),
    path("rules/<slug:slug>/", rulesets.page, name="ruleset"),
    path("rules/<slug:slug>/ruleset.toml", rulesets.source),
    path("rules/<slug:slug>/keep/", rulesets.keep),
    path("rules/<slug:slug>/edit/", maker.edit, name="edit-ruleset"),
    path("saved/", saved.page, name="saved"),
    path("saved/change/", saved.change, name="change-saved"),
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
