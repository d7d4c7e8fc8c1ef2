import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0005_alerts"),
    ]

    operations = [
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("source", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="added",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="Owner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(db_index=True, max_length=32)),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="owners", to="tracker.ruleset"
                    ),
                ),
            ],
        ),
    ]
