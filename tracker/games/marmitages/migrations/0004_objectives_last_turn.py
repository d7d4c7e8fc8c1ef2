from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import migrations, models

SECTORS = RegexValidator(r"\A[A-T](20|1[0-9]|[1-9])(,[A-T](20|1[0-9]|[1-9])){0,19}\Z")


class Migration(migrations.Migration):
    dependencies = [("marmitages", "0003_paid_uncounted_chosen")]

    operations = [
        migrations.AddField(
            "battle", "objectives", models.CharField(blank=True, default="", max_length=80, validators=[SECTORS])
        ),
        migrations.AddField(
            "battle",
            "last_turn",
            models.PositiveSmallIntegerField(
                blank=True, null=True, validators=[MinValueValidator(1), MaxValueValidator(99)]
            ),
        ),
    ]
