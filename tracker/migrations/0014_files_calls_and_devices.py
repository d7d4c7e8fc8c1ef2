import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0013_players_of_consoles"),
    ]

    operations = [
        migrations.CreateModel(
            name="ServiceOrigin",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("origin", models.CharField(max_length=300, unique=True)),
                ("day", models.DateField(null=True)),
                ("posts", models.PositiveIntegerField(default=0)),
                ("token", models.TextField(blank=True)),
                ("token_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="alert",
            name="for_the_record",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="alert",
            name="holds_until",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="alert",
            name="unanswered",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="applies",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="file",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="code",
            field=models.CharField(blank=True, db_index=True, default="", max_length=8),
        ),
        migrations.AddField(
            model_name="invitation",
            name="continues",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.visit"
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="given_up",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="subscription",
            name="server_key",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="visit",
            name="came_or_went",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="visit",
            name="continues",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tracker.visit"
            ),
        ),
        migrations.AddField(
            model_name="visit",
            name="read",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="subscription",
            name="problem",
            field=models.CharField(
                blank=True,
                choices=[
                    ("silent", "Silent"),
                    ("unanswered", "Unanswered"),
                    ("refused", "Refused"),
                    ("rejected", "Rejected"),
                    ("busy", "Busy"),
                    ("redirected", "Redirected"),
                    ("forbidden", "Forbidden"),
                    ("gone", "Gone"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ref", models.CharField(blank=True, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("size", models.PositiveBigIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("thumbnail", models.BinaryField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attachments",
                        to="tracker.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AttachmentPiece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.BinaryField()),
                (
                    "attachment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pieces", to="tracker.attachment"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(max_length=16)),
                ("by", models.CharField(max_length=16)),
                ("entry", models.PositiveBigIntegerField()),
                ("hand_over", models.PositiveBigIntegerField(null=True)),
                ("made", models.DateTimeField()),
                ("due", models.DateTimeField(db_index=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="tracker.game"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "role"), name="one_call_a_role")],
            },
        ),
    ]
