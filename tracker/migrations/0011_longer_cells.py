from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0010_plain_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="settingvalue",
            name="cell",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
