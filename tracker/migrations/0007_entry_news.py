from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0006_rule_sets"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="news",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
