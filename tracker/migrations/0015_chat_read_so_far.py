from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def count_seen_chat_as_read(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("tracker", "Visit").objects.update(read=F("seen"))


class Migration(migrations.Migration):
    dependencies = [("tracker", "0014_files_calls_and_devices")]

    operations = [migrations.RunPython(count_seen_chat_as_read)]
