"""Makes a later release out of a built one, which is quicker than building it from changed sources."""

import gzip
import json
import sqlite3
from contextlib import closing

from config.app.build import packed, site_files, write_files

MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("tracker", {last!r})]
    operations = [migrations.RunSQL(sql) for sql in {statements!r}]
"""


def unpacked(index, data):
    return {name: data[start:end] for name, start, end, *_ in index}


def with_migration(python, statements):
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.deserialize(python["config/app/empty.sqlite3"])
        [last] = empty.execute("SELECT max(name) FROM django_migrations WHERE app = 'tracker'").fetchone()
        empty.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('tracker', '9999_later', '2030-01-01')"
        )
        empty.commit()
        migration = MIGRATION.format(last=last, statements=statements).encode()
        return python | {"config/app/empty.sqlite3": empty.serialize(), "tracker/migrations/9999_later.py": migration}


def later_release(site, target, statements=(), replaced=None):
    """Its name is the target's. It runs these SQL statements as a migration, and has other contents for some files."""
    about = json.loads((site / "release.json").read_bytes())
    files = unpacked(about["files"], gzip.decompress((site / about["archive"]).read_bytes()))
    python = unpacked(json.loads(files["python.json"]), files["python.bin"])
    python = with_migration(python, statements) if statements else python
    for name, text in (replaced or {}).items():
        (files if name in files else python)[name] = text.encode()
    index, files["python.bin"] = packed(python)
    files["python.json"] = json.dumps(index).encode()
    files["index.html"] = files["index.html"].replace(about["id"].encode(), target.name.encode())
    write_files(target, site_files(target.name, files, compression=0))
    return target
