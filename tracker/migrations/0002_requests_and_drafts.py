from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def describe_waiting_undos(apps: Any, schema_editor: Any) -> None:
    for request in apps.get_model("tracker", "Request").objects.select_related("entry", "game"):
        entry, others = request.entry, request.game.seats.exclude(role__in=("table", "gm", "spectator", "host"))
        request.what = next(line["text"] for line in entry.lines if not line["owner"])
        request.values = {"entry": [f"{entry.number:06d}-{entry.aside:05d}"]}
        request.needs = sorted({seat.role for seat in others} - {request.role})
        request.save()


class Migration(migrations.Migration):
    dependencies = [("tracker", "0001_initial")]

    operations = [
        migrations.AddField("game", "imported", models.DateTimeField(null=True)),
        migrations.CreateModel(
            "Draft",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("box", models.CharField(max_length=160)),
                ("values", models.JSONField(default=list)),
                ("serial", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        "tracker.game", django.db.models.deletion.CASCADE, db_index=False, related_name="drafts"
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("game", "box"), name="one_draft_a_box")]},
        ),
        migrations.RenameModel("UndoRequest", "Request"),
        migrations.AddField("request", "number", models.PositiveIntegerField(default=0)),
        migrations.AddField("request", "what", models.JSONField(default=str)),
        migrations.AddField("request", "action", models.CharField(default="undo", max_length=32)),
        migrations.AddField("request", "values", models.JSONField(default=dict)),
        migrations.AddField("request", "needs", models.JSONField(default=list)),
        migrations.AddField("request", "about", models.CharField(blank=True, max_length=48)),
        migrations.AlterField(
            "request", "entry", models.ForeignKey("tracker.entry", django.db.models.deletion.CASCADE, null=True)
        ),
        migrations.RunPython(describe_waiting_undos, migrations.RunPython.noop),
    ]
