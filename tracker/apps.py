"""Imports everything that registers itself, once Django has loaded the models."""

from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_migrate
from django.utils.module_loading import autodiscover_modules

from rules import text

# Besides `tracker.common`, these modules register actions, panels, listeners or saved lists for every game.
REGISTERING_MODULES = (
    "tracker.files.store",
    "tracker.live.listener",
    "tracker.scenarios.briefing",
    "tracker.scenarios.rulebook",
    "tracker.scenarios.saved_lists",
)
SERVER_MODULES = (
    "tracker.mail.handing",
    "tracker.mail.invitations",
    "tracker.mail.team",
    "tracker.mail.alerts.listener",
    "tracker.mail.alerts.subscribing",
    "tracker.events.entrants",
    "tracker.events.own_page",
)


class TrackerConfig(AppConfig):
    name = "tracker"

    def ready(self) -> None:
        from tracker.engine.language import ReadersLanguage
        from tracker.engine.registry import import_all

        text.language = ReadersLanguage()
        import_all("tracker.common")
        for module in REGISTERING_MODULES:
            import_module(module)
        if settings.HAS_SERVER:
            self.add_server_parts()
        autodiscover_modules("game")

    def add_server_parts(self) -> None:
        from tracker.hosting import backups

        for module in SERVER_MODULES:
            import_module(module)
        pre_migrate.connect(backups.before_migrating, sender=self)
