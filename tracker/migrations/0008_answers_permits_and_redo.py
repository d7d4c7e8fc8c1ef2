from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def forget_dates(apps: Any, schema_editor: Any) -> None:
    """The new column would date all that was already saved with the day of the upgrade."""
    for model in ("Keeper", "Owner"):
        apps.get_model("tracker", model).objects.update(saved=None)


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0007_entry_news"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="device",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
        migrations.AddField(
            model_name="entry",
            name="struck",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="keeper",
            name="name",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="keeper",
            name="saved",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddField(
            model_name="owner",
            name="name",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="owner",
            name="saved",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddField(
            model_name="request",
            name="device",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
        migrations.AddField(
            model_name="request",
            name="grids",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="request",
            name="uncovers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="settingvalue",
            name="basis",
            field=models.CharField(
                blank=True,
                choices=[("", "rulebook"), ("by hand", "By Hand"), ("made up", "Made Up")],
                default="",
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="MakerDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(max_length=32)),
                ("page", models.CharField(max_length=80)),
                ("draft", models.TextField()),
                ("saved", models.DateTimeField(auto_now=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("device", "page"), name="one_draft_a_page")],
            },
        ),
        migrations.CreateModel(
            name="Permit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(max_length=16)),
                ("device", models.CharField(max_length=32)),
                ("side", models.CharField(blank=True, max_length=16)),
                ("expires", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="permits", to="tracker.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RememberedAnswer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(max_length=32)),
                ("kind", models.CharField(max_length=32)),
                ("name", models.CharField(max_length=64)),
                ("scenario", models.CharField(blank=True, max_length=32)),
                ("value", models.IntegerField(null=True)),
                ("saved", models.DateTimeField(auto_now=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("device", "kind", "name", "scenario"), name="one_answer_a_value")
                ],
            },
        ),
        migrations.CreateModel(
            name="ReplacedLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(db_index=True, max_length=32)),
                ("token", models.CharField(db_index=True, max_length=32)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="replaced_links", to="tracker.seat"
                    ),
                ),
            ],
        ),
        migrations.RunPython(forget_dates, migrations.RunPython.noop),
    ]
