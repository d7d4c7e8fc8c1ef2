import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import tracker.models.games


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0002_requests_and_drafts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scenario",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=tracker.models.games.new_token, max_length=32, unique=True)),
                ("kind", models.CharField(max_length=32)),
                ("name", models.CharField(max_length=80)),
                ("rulebook", models.BooleanField(default=False)),
                ("file", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="console",
            name="round_ends",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="console",
            name="round_left",
            field=models.DurationField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="refereed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="reminder",
            name="side",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="settingvalue",
            name="cell",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="settingvalue",
            name="name",
            field=models.CharField(max_length=64),
        ),
        migrations.CreateModel(
            name="Keeper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "console",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.console"
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="keepers", to="tracker.scenario"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Brief",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("name", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True, validators=[django.core.validators.MaxLengthValidator(4000)])),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="tracker_brief_key")],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("side", models.CharField(max_length=16)),
                ("name", models.CharField(max_length=40)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="tracker_entrant_key")],
            },
        ),
    ]
