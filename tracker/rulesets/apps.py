"""Registers rule sets with the core as the server starts."""

from django.apps import AppConfig


class RuleSetsConfig(AppConfig):
    name = "tracker.rulesets"
    label = "own"  # Released migrations, and the names of its tables, have this label.

    def ready(self) -> None:
        from tracker.engine.registry import SOURCES, import_all
        from tracker.rulesets.library import RuleSetSource, SavedRuleSets
        from tracker.web.saved import SAVED_LISTS

        import_all("tracker.rulesets.playing")
        SOURCES.append(RuleSetSource())
        SAVED_LISTS.append(SavedRuleSets())
