from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("marmitages", "0002_salvo")]

    operations = [
        migrations.AddField("battle", "paid", models.PositiveSmallIntegerField(blank=True, null=True)),
        migrations.AddField("salvo", "uncounted", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("clash", "chosen", models.JSONField(blank=True, default=dict)),
    ]
