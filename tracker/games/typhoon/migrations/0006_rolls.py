from typing import Any

from django.db import migrations, models

import tracker.models.tracks
from tracker.games.typhoon.migrations._rolls import briefing_with_roll, mission_with_roll, result_with_roll
from tracker.migrations._batches import upgrade_log, upgrade_rows

STEPS = {"briefing": briefing_with_roll, "result": result_with_roll, "mission": mission_with_roll}


def gather_rolls(apps: Any, schema_editor: Any) -> None:
    for track, step in STEPS.items():
        upgrade_rows(apps.get_model("typhoon", track), step, ["roll", "fates"])
    upgrade_log(apps.get_model("tracker", "Entry"), STEPS)


def column(validator: Any) -> Any:
    return models.JSONField(blank=True, default=dict, validators=[validator])


class Migration(migrations.Migration):
    dependencies = [("typhoon", "0005_standing_orders"), ("tracker", "0010_plain_names")]

    operations = [
        *(migrations.AddField(track, "roll", column(tracker.models.tracks.validate_roll)) for track in STEPS),
        migrations.AddField("mission", "fates", column(tracker.models.tracks.validate_texts_by_name)),
        migrations.RunPython(gather_rolls),
        *(migrations.RemoveField(track, name) for track in ("briefing", "result") for name in ("lines", "gist", "die")),
    ]
