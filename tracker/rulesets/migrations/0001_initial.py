import django.db.models.deletion
from django.db import migrations, models

import tracker.models.tracks


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tracker", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AddedTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("source", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_addedtable_key")],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("cup", models.CharField(max_length=32)),
                ("side", models.CharField(max_length=16)),
                ("count", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_hand_key")],
            },
        ),
        migrations.CreateModel(
            name="Marker",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("cup", models.CharField(max_length=32)),
                ("kind", models.PositiveSmallIntegerField()),
                ("side", models.CharField(blank=True, max_length=16)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_marker_key")],
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                (
                    "lines",
                    models.JSONField(blank=True, default=list, validators=[tracker.models.tracks.validate_texts]),
                ),
                ("sides", models.PositiveSmallIntegerField()),
                ("faces", models.JSONField(blank=True, default=list)),
                ("moves", models.JSONField(blank=True, default=dict)),
                ("by", models.CharField(blank=True, max_length=64)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_roll_key")],
            },
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("box", models.CharField(max_length=32)),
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
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_unit_key")],
            },
        ),
    ]
