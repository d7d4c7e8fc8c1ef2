from typing import Any

from django.db import migrations, models

import tracker.models.tracks
from tracker.games.marmitages.migrations._rolls import row_with_roll
from tracker.migrations._batches import upgrade_log, upgrade_rows

TRACKS = ("salvo", "clash")


def gather_rolls(apps: Any, schema_editor: Any) -> None:
    for track in TRACKS:
        upgrade_rows(apps.get_model("marmitages", track), row_with_roll, ["roll"])
    upgrade_log(apps.get_model("tracker", "Entry"), dict.fromkeys(TRACKS, row_with_roll))


def roll_column() -> Any:
    return models.JSONField(blank=True, default=dict, validators=[tracker.models.tracks.validate_roll])


class Migration(migrations.Migration):
    dependencies = [("marmitages", "0004_objectives_last_turn"), ("tracker", "0010_plain_names")]

    operations = [
        *(migrations.AddField(track, "roll", roll_column()) for track in TRACKS),
        migrations.RunPython(gather_rolls),
        *(migrations.RemoveField(track, "lines") for track in TRACKS),
    ]
