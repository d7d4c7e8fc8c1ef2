from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("own", "0003_conditions_decks_and_objectives")]

    operations = [
        migrations.AddField("followup", "attacker", models.CharField(blank=True, max_length=16)),
        migrations.AddField("followup", "defender", models.CharField(blank=True, max_length=16)),
    ]
