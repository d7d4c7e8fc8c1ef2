import gc
import os
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.app.host import Host, build
from tests.once import made_once
from tests.players import Game
from tests.server import LoadedServer, Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# `make test` runs these, and any other test that is marked `quick`. `make test-all` runs the rest.
QUICK = (
    "tests/rules/",
    "tests/core/",
    "tests/record/test_formats.py",
    "tests/record/test_release_1_1.py",
    "tests/record/test_upgrades.py",
    "tests/games/typhoon/test_guided_turn.py",
    "tests/games/marmitages/test_course.py",
    "tests/rulesets/test_play.py",
    "tests/rulesets/test_turns.py",
)


def pytest_itemcollected(item):
    is_slow = item.get_closest_marker("long") or item.get_closest_marker("slow") or "server" in item.fixturenames
    if item.nodeid.startswith(QUICK) and not is_slow:
        item.add_marker("quick")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow tests first, so that the workers finish together. The browser's stay in one run, on one Chromium."""

    def rank(item):
        folder = item.path.parent.name
        return (
            folder != "browser",
            item.path.stem != "test_campaign",
            not item.get_closest_marker("long"),
            folder != "hosting",
        )

    items.sort(key=rank)


@pytest.fixture(scope="session", autouse=True)
def django_test_environment():
    """Replaces pytest-django's, which copies each template's context as it is drawn. No test reads those."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture(autouse=True)
def loaded_dice(request, monkeypatch):
    """Every test starts from the same rolls, in this process and on the shared server."""
    monkeypatch.setattr("rules.dice.secrets", SimpleNamespace(randbelow=Random(0).randrange))
    if "server" in request.fixturenames and isinstance(server := request.getfixturevalue("server"), LoadedServer):
        server.dice.load()


@pytest.fixture(autouse=True)
def default_language():
    """A request in French would leave this thread in French for the next test."""
    translation.deactivate()


@pytest.fixture
def game(db):
    """Scenario 5 of Typhoon!, on turn 1."""
    return Game()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real server, shared by the tests that do not stop it. Under `make test-cluster` it has two workers."""
    with ExitStack() as opened:
        cluster = {}
        if (postgres := os.environ.get("DATABASE_URL")) and (redis := os.environ.get("REDIS_URL")):
            from tests.cluster.services import new_database

            database = opened.enter_context(new_database(postgres))
            cluster = {"DATABASE_URL": database, "REDIS_URL": redis, "WEB_CONCURRENCY": "2"}
        yield opened.enter_context(LoadedServer(tmp_path_factory.mktemp("server"), **cluster))


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as server:
        yield server


@pytest.fixture
def app_host():
    """Serves the folder that `make app` makes."""
    with Host(made_once("app", build)) as host:
        yield host
