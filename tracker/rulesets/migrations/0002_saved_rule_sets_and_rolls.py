from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tracker.models.tracks
from tracker.migrations._batches import upgrade_log, upgrade_rows
from tracker.rulesets.migrations._rolls import result_with_roll

CASCADE = django.db.models.deletion.CASCADE


def row_id() -> Any:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def gather_rolls(apps: Any, schema_editor: Any) -> None:
    upgrade_rows(apps.get_model("own", "TableResult"), result_with_roll, ["roll"])
    upgrade_log(apps.get_model("tracker", "Entry"), {"roll": result_with_roll})


class Migration(migrations.Migration):
    dependencies = [("own", "0001_initial"), ("tracker", "0010_plain_names")]

    operations = [
        # The core's migration has handed these three tables over.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "RuleSet",
                    [
                        ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                        ("source", models.TextField()),
                    ],
                ),
                migrations.CreateModel(
                    "SavedRuleSet",
                    [
                        row_id(),
                        ("device", models.CharField(db_index=True, max_length=32)),
                        ("ruleset", models.ForeignKey("own.ruleset", CASCADE, related_name="saves")),
                        ("name", models.CharField(blank=True, default="", max_length=80)),
                        ("saved", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                    ],
                ),
                migrations.CreateModel(
                    "MakerDraft",
                    [
                        row_id(),
                        ("device", models.CharField(max_length=32)),
                        ("page", models.CharField(max_length=80)),
                        ("draft", models.TextField()),
                        ("saved", models.DateTimeField(auto_now=True)),
                    ],
                    options={
                        "constraints": [models.UniqueConstraint(fields=("device", "page"), name="one_draft_a_page")]
                    },
                ),
            ]
        ),
        migrations.RenameField("savedruleset", "ruleset", "item"),
        migrations.AlterField("savedruleset", "device", models.CharField(blank=True, db_index=True, max_length=32)),
        migrations.AddField(
            "savedruleset", "console", models.ForeignKey("tracker.console", CASCADE, null=True, related_name="+")
        ),
        migrations.RemoveConstraint("roll", "own_roll_key"),
        migrations.RenameModel("Roll", "TableResult"),
        migrations.AddConstraint(
            "tableresult", models.UniqueConstraint(fields=("game", "key"), name="own_tableresult_key")
        ),
        migrations.AddField(
            "tableresult",
            "roll",
            models.JSONField(blank=True, default=dict, validators=[tracker.models.tracks.validate_roll]),
        ),
        migrations.RunPython(gather_rolls),
        migrations.RemoveField("tableresult", "lines"),
        migrations.RemoveField("tableresult", "faces"),
    ]
