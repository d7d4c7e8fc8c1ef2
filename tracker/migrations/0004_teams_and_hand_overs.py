import django.db.models.deletion
from django.db import migrations, models

import tracker.models.games


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0003_scenarios_and_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="gist",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="roll",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="awaited",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="game",
            name="done",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="game",
            name="handed_to",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="rolls",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="strict",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="presence",
            name="device",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="presence",
            name="lent",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="first_token",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="visit",
            name="missed_after",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="visit",
            name="missed_until",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="visit",
            name="player",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="visit",
            name="seen",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("change", "Change"),
                    ("undo", "Undo"),
                    ("chat", "Chat"),
                    ("note", "Note"),
                    ("roll", "Roll"),
                    ("announcement", "Announcement"),
                    ("alert", "Alert"),
                    ("system", "System"),
                    ("hand-over", "Hand Over"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=tracker.models.games.new_token, max_length=32, unique=True)),
                ("expires", models.DateTimeField()),
                ("guest", models.CharField(blank=True, max_length=32)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="tracker.seat"
                    ),
                ),
            ],
        ),
    ]
