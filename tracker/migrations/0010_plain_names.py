from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from tracker.migrations._batches import in_batches
from tracker.models.upgrades import key_and_values, routine_of_old_entry

RULE_SET_MODELS = {"RuleSet": "own_ruleset", "Owner": "own_savedruleset", "MakerDraft": "own_makerdraft"}


def mark_entries(apps: Any, schema_editor: Any) -> None:
    """An undo's first line names what it took back, and a roll-back's does not."""
    model = apps.get_model("tracker", "Entry")
    for batch in in_batches(model.objects.only("kind", "owner", "lines", "taken_back")):
        for entry in batch:
            if routine := routine_of_old_entry(entry.kind, entry.owner, entry.lines):
                model.objects.filter(pk=entry.pk).update(routine=routine)
            elif entry.taken_back and "what" not in key_and_values(entry.lines[0]["text"])[1]:
                model.objects.filter(pk=entry.pk).update(is_roll_back=True)


class Migration(migrations.Migration):
    dependencies = [("tracker", "0009_last_alert")]

    operations = [
        migrations.RenameField("entry", "aside", "secret_number"),
        migrations.RenameField("entry", "sealed", "undo_needs_consent"),
        migrations.RenameField("entry", "news", "topics"),
        migrations.RenameField("entry", "gist", "summary"),
        migrations.RenameField("entry", "struck", "taken_back"),
        migrations.AddField("entry", "routine", models.JSONField(blank=True, null=True)),
        migrations.AddField("entry", "is_roll_back", models.BooleanField(default=False)),
        migrations.RemoveConstraint("draft", "one_draft_a_box"),
        migrations.RenameField("draft", "box", "control"),
        migrations.AddConstraint(
            "draft", models.UniqueConstraint(fields=("game", "control"), name="one_draft_a_control")
        ),
        migrations.RenameField("presence", "lent", "is_look"),
        migrations.RenameField("alert", "lane", "address_digest"),
        # It was a copy of the game's added tables, which are rows of a track.
        migrations.RemoveField("game", "added"),
        migrations.RenameModel("Keeper", "SavedScenario"),
        migrations.RenameField("savedscenario", "scenario", "item"),
        migrations.AlterField(
            "savedscenario",
            "item",
            models.ForeignKey("tracker.scenario", django.db.models.deletion.CASCADE, related_name="saves"),
        ),
        # These tables move to the rule sets' own app, whose next migration takes them over with their rows.
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, table) for name, table in RULE_SET_MODELS.items()],
            state_operations=[migrations.DeleteModel(name) for name in reversed(RULE_SET_MODELS)],
        ),
        migrations.RunPython(mark_entries),
    ]
