import django.db.models.deletion
from django.db import migrations, models

import tracker.models.tracks


class Migration(migrations.Migration):
    dependencies = [
        ("own", "0002_saved_rule_sets_and_rolls"),
        ("tracker", "0011_longer_cells"),
    ]

    operations = [
        migrations.AddField(
            model_name="hand",
            name="maybe_gone",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("deck", models.CharField(max_length=32)),
                ("kind", models.PositiveSmallIntegerField()),
                (
                    "pile",
                    models.CharField(
                        choices=[("hand", "Hand"), ("discards", "Discards"), ("removed", "Removed")], max_length=8
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_card_key")],
            },
        ),
        migrations.CreateModel(
            name="CupChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("cup", models.CharField(max_length=32)),
                ("kind", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("count", models.PositiveSmallIntegerField()),
                ("turn", models.PositiveSmallIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_cupchange_key")],
            },
        ),
        migrations.CreateModel(
            name="FaceUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("deck", models.CharField(max_length=32)),
                ("kind", models.PositiveSmallIntegerField()),
                (
                    "caption",
                    models.JSONField(blank=True, default=list, validators=[tracker.models.tracks.validate_texts]),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_faceup_key")],
            },
        ),
        migrations.CreateModel(
            name="FollowUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("table", models.CharField(max_length=32)),
                ("step", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_followup_key")],
            },
        ),
        migrations.CreateModel(
            name="GroupInDeck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("deck", models.CharField(max_length=32)),
                ("group", models.CharField(max_length=40)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_groupindeck_key")],
            },
        ),
        migrations.CreateModel(
            name="HandSize",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("deck", models.CharField(max_length=32)),
                ("side", models.CharField(max_length=16)),
                ("count", models.PositiveSmallIntegerField(default=0)),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_handsize_key")],
            },
        ),
        migrations.CreateModel(
            name="LastingCondition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("name", models.CharField(max_length=32)),
                ("value", models.CharField(max_length=30)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_lastingcondition_key")],
            },
        ),
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("turn", models.PositiveSmallIntegerField()),
                ("side", models.CharField(blank=True, max_length=16)),
                ("place", models.CharField(blank=True, max_length=80)),
                ("points", models.IntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_ledgerline_key")],
            },
        ),
        migrations.CreateModel(
            name="StartedTurn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("turn", models.PositiveSmallIntegerField()),
                (
                    "conditions",
                    models.JSONField(blank=True, default=list, validators=[tracker.models.tracks.validate_texts]),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_startedturn_key")],
            },
        ),
        migrations.CreateModel(
            name="StartResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, max_length=48)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("turn", models.PositiveSmallIntegerField()),
                ("step", models.PositiveSmallIntegerField()),
                ("roll", models.JSONField(blank=True, default=dict, validators=[tracker.models.tracks.validate_roll])),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="own_startresult_key")],
            },
        ),
    ]
