"""The routes of a game's log, replay, report, printout and exports."""

from django.urls import include, path

from tracker.record import views
from tracker.web.routing import SEAT_PATH

seat_routes = [
    path("log/", views.whole_log, name="log"),
    path("log.txt", views.log_text, name="log-text"),
    path("log.csv", views.log_csv, name="log-csv"),
    path("replay/", views.replay, name="replay"),
    path("report/", views.report, name="report"),
    path("print/", views.one_page, name="print"),
    path("export.json", views.export, name="export"),
    path("export-whole.json", views.export_whole, name="export-whole"),
]
urlpatterns = [path(SEAT_PATH, include(seat_routes))]
