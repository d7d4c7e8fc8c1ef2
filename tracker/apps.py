from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.utils.module_loading import autodiscover_modules

from rules import text


class TrackerConfig(AppConfig):
    name = "tracker"

    def ready(self) -> None:
        from tracker import common  # noqa: F401  (importing these registers them)
        from tracker.alerts import subscribing  # noqa: F401
        from tracker.engine import language
        from tracker.hosting import backups
        from tracker.live import listener  # noqa: F401

        text.language = language.ReadersLanguage()
        autodiscover_modules("game")
        pre_migrate.connect(backups.before_migrating, sender=self)
