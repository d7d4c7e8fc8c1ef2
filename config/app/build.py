"""Builds the app's folder of static files: `python -m config.app.build dist/app`."""

import gzip
import json
import mimetypes
import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.template.loader import render_to_string
from django_htmx.jinja import htmx_script

from config.app import libraries

Files = dict[str, bytes]
SOURCE = ("config", "rules", "tracker", "templates", "static", "locale")
NOT_CARRIED = shutil.ignore_patterns("__pycache__", "*.po", "commands", "*.js", "*.mjs")
# Python's own table of types depends on the machine, and a browser runs no script that has the wrong one.
TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".mjs": "text/javascript"}


def files_in(folder: Path, prefix: str = "") -> Files:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def packed(files: Files) -> tuple[list[tuple[str, int, int]], bytes]:
    """Returns the files end to end, and where each of them starts and ends."""
    index, start = [], 0
    for name, data in files.items():
        index.append((name, start, start := start + len(data)))
    return index, b"".join(files.values())


def empty_database() -> bytes:
    connection.cursor().execute("PRAGMA synchronous=OFF")
    call_command("migrate", verbosity=0)
    connection.cursor().execute("PRAGMA journal_mode=DELETE")
    connection.cursor().execute("VACUUM")
    connection.close()
    return Path(connection.settings_dict["NAME"]).read_bytes()


def static_files() -> Files:
    """Of django-htmx's many scripts, the pages use one."""
    [htmx] = re.findall(rf'src="{settings.STATIC_URL}(.*?)"', htmx_script())
    own = files_in(settings.BASE_DIR / "static", "static/")
    return own | {f"static/{htmx}": Path(finders.find(htmx) or htmx).read_bytes()}


def release_files(scratch: Path) -> tuple[str, Files]:
    """Returns the release's name, which is a hash of its sources, and all that a device stores of it."""
    prepared, static = libraries.prepared(), static_files()
    for name in SOURCE:
        shutil.copytree(settings.BASE_DIR / name, scratch / name, ignore=NOT_CARRIED)
    sources = repr((prepared.name, files_in(scratch), static))
    release = sha256(sources.encode()).hexdigest()[:12]
    libraries.compile_python(prepared / "node_modules/pyodide", scratch)
    python = files_in(prepared / "python/wheels") | files_in(scratch) | {"config/app/empty.sqlite3": empty_database()}
    index, tree = packed(python)
    page = render_to_string("app/shell.html", {"root": f"releases/{release}/static/"}).lstrip()
    # static/app/releases.js needs the page to come last.
    own = {"python.json": json.dumps(index).encode(), "python.bin": tree, "index.html": page.encode()}
    return release, files_in(prepared / "pyodide", "pyodide/") | static | own


def site_files(release: str, files: Files, compression: int = 7) -> Files:
    """The release is one download, which is compressed here, since a host may not compress it."""
    index, data = packed(files)
    archive, name = gzip.compress(data, compression, mtime=0), f"release-{release}.bin"
    typed = [(*row, TYPES.get(Path(row[0]).suffix, "application/octet-stream")) for row in index]
    manifest = json.loads(files["static/manifest.json"]) | {"scope": "./", "start_url": "./"}
    site = {
        name: archive,
        "release.json": json.dumps({"id": release, "archive": name, "size": len(archive), "files": typed}).encode(),
        "manifest.json": json.dumps(manifest).encode(),
        "index.html": files["index.html"],
        "service-worker.js": files["static/app/service-worker.js"],
        **{icon["src"]: files[f"static/{icon['src']}"] for icon in manifest["icons"]},
    }
    # The first visit's page takes its styles and scripts from the host.
    return site | {f"releases/{release}/{name}": data for name, data in files.items() if name.startswith("static/")}


def write_files(target: Path, files: Files) -> None:
    shutil.rmtree(target, ignore_errors=True)
    for name, data in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)


def build(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / "release.json").exists():
        raise SystemExit(f"{target} holds something other than a build of the app, so it was not replaced.")
    with TemporaryDirectory() as scratch:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "STAFFWORK_DATA_DIR": f"{scratch}/data"}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        release, files = release_files(Path(scratch, "source"))
    write_files(target, site_files(release, files))
    # The home page offers this to players who want a server.
    wheel = ["wheel", "--quiet", "--disable-pip-version-check", "--no-deps", "--wheel-dir", str(target)]
    subprocess.run([sys.executable, "-m", "pip", *wheel, settings.BASE_DIR], check=True)
    print(f"{target} has release {release}. docs/publishing.md says how to publish it.")


if __name__ == "__main__":
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("Building the app needs Node 18 or later, and npm.")
    build(Path(sys.argv[1]))
