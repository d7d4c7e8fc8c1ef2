import django.db.models.deletion
from django.db import migrations, models

import tracker.models.games


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0011_longer_cells"),
    ]

    operations = [
        migrations.AddField(
            model_name="clock",
            name="winner",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="console",
            name="closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="console",
            name="name",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
        migrations.AddField(
            model_name="console",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="console",
            name="round_length",
            field=models.DurationField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="paused_with_all",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("winner", models.CharField(blank=True, default="", max_length=16)),
                (
                    "console",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="tracker.console"
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pairing",
                        to="tracker.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("token", models.CharField(default=tracker.models.games.new_token, max_length=32, unique=True)),
                ("dropped", models.BooleanField(default=False)),
                ("sits_out", models.PositiveSmallIntegerField(null=True)),
                ("is_entered", models.BooleanField(default=True)),
                (
                    "console",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="players", to="tracker.console"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Chair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(blank=True, max_length=16)),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("was_taken", models.BooleanField(default=False)),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chairs", to="tracker.pairing"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="chairs", to="tracker.player"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("system", models.CharField(max_length=16)),
                ("kind", models.CharField(max_length=32)),
                ("options", models.JSONField(default=dict)),
                ("sides", models.JSONField(default=list)),
                (
                    "console",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tracker.console"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="pairing",
            name="round",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="tracker.round"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("console", "name"), name="one_player_a_name"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("console", "number"), name="one_round_a_number"),
        ),
    ]
