"""`make test-install`: the wheel, in a clean environment outside the checkout."""

import gettext
import signal
import subprocess
import sys

import pytest

from tests.hosting.playing import play_a_turn
from tests.players import soup, words
from tests.remote import RemoteGame
from tests.server import ROOT, Server

pytestmark = pytest.mark.install


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    # By way of the source archive, so that nothing which git ignores can help.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT], check=True, cwd=folder)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    [wheel] = folder.glob("dist/*.whl")
    subprocess.run([folder / "venv/bin/python", "-m", "pip", "install", wheel], check=True, cwd=folder)
    return folder / "venv"


def installed(venv, folder, **environment):
    server = Server(folder, "--data-dir", "club games", **environment)
    server.program, server.cwd = [venv / "bin/staffwork"], folder
    for name in ("DJANGO_SETTINGS_MODULE", "STAFFWORK_DATA_DIR", "PYTHONPATH", "VIRTUAL_ENV"):
        server.environment.pop(name, None)
    server.environment["XDG_DATA_HOME"] = server.environment["HOME"] = str(folder / "home")
    return server


@pytest.fixture(scope="module")
def server(venv, tmp_path_factory):
    with installed(venv, tmp_path_factory.mktemp("elsewhere")) as running:
        yield running


def test_a_turn_is_played_and_kept_in_the_folder_given(server):
    with RemoteGame(server, name="Club night") as game:
        play_a_turn(game)
    assert "Turn 2" in server.says("games", "--data-dir", server.folder / "club games")
    assert not (server.folder / "home").exists()


@pytest.mark.parametrize("kind", ["typhoon", "marmitages"])
def test_each_game_s_page_has_all_that_it_loads(server, kind):
    with RemoteGame(server, kind) as game:
        assets = [tag.get("src") or tag["href"] for tag in game.table.page().select("link[href], [src]")]
    assert any("htmx" in asset for asset in assets)
    assert [asset for asset in assets if server.get(asset).status_code != 200] == []


def test_every_static_file_is_served(server):
    """The app's own files are not in the wheel."""
    files = [file for file in (ROOT / "static").rglob("[!.]*.*") if not file.is_relative_to(ROOT / "static/app")]
    assert files
    for file in files:
        reply = server.get(f"/{file.relative_to(ROOT).as_posix()}")
        assert reply.status_code == 200 and reply.content, file
        # Styles and scripts are served smaller than they are written.
        assert file.suffix in (".css", ".js") or reply.content == file.read_bytes(), file


def test_french_is_shipped_compiled_and_served(venv, server):
    [compiled] = venv.glob("lib/*/site-packages/staffwork/locale/fr/LC_MESSAGES/django.mo")
    with compiled.open("rb") as file:
        catalog = gettext.GNUTranslations(file)
    assert catalog.info()["language"] == "fr"
    page = soup(server.get("/", headers={"Accept-Language": "fr"}).text)
    assert page.html["lang"] == "fr"
    assert catalog.gettext("Start {game}").format(game="Typhoon!") in words(page)


def test_the_wheel_takes_no_other_library_s_name(venv):
    [packages] = venv.glob("lib/*/site-packages")
    ours = {folder.name for folder in ROOT.iterdir() if folder.is_dir()} - {"__pycache__"}
    assert {each.name for each in packages.iterdir()} & (ours | {"staffwork"}) == {"staffwork"}


@pytest.mark.parametrize("setting", [{"DATABASE_URL": "postgres://127.0.0.1/x"}, {"REDIS_URL": "redis://127.0.0.1"}])
def test_the_drivers_are_an_extra(venv, tmp_path, setting):
    server = installed(venv, tmp_path, **setting)
    assert 'pip install ".[cluster]"' in server.refuses(*server.serve)


def test_with_no_folder_given_the_games_are_kept_with_the_user_s_data(venv, tmp_path):
    server = installed(venv, tmp_path)
    server.arguments = ()
    server.start().stop(signal.SIGINT)
    assert len(list(tmp_path.glob("home/**/staffwork/staffwork.sqlite3"))) == 1
    assert "Traceback" not in server.log.read_text()


def test_the_version_is_staffwork_s_own(venv, tmp_path):
    assert installed(venv, tmp_path).says("--version").startswith("Staffwork 1.")
