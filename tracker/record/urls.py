"""The routes of a game's log, files, replay, report, printout and exports."""

from django.urls import include, path

from tracker.record import file_views, views
from tracker.web.routing import SEAT_PATH

seat_routes = [
    path("log/", views.whole_log, name="log"),
    path("log.txt", views.log_text, name="log-text"),
    path("log.csv", views.log_csv, name="log-csv"),
    path("search/", views.search, name="search"),
    path("file/<slug:ref>/", file_views.file, name="file"),
    path("thumbnail/<slug:ref>/", file_views.thumbnail, name="thumbnail"),
    path("replay/", views.replay, name="replay"),
    path("report/", views.report, name="report"),
    path("print/", views.one_page, name="print"),
    path("export.json", views.export, name="export"),
    path("export-whole.json", views.export_whole, name="export-whole"),
    path("export/", views.export_with_files, name="export-with-files"),
    path("export-whole/", views.export_whole, {"with_files": True}, name="export-whole-with-files"),
]
urlpatterns = [path(SEAT_PATH, include(seat_routes))]
