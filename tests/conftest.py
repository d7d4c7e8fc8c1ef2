import gc
import os
import shutil
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import pytest
from _pytest import runner
from django.template import Template
from django.test.utils import _TestState
from hypothesis import HealthCheck, settings

from config.static import StaticMiddleware
from tests.players import Game
from tests.server import LoadedServer, Server
from tracker.hosting.pool import roomy

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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


def pytest_runtest_protocol(item, nextitem):
    return roomy(runner.pytest_runtest_protocol, item, nextitem)


@pytest.fixture(scope="session", autouse=True)
def at_the_server_s_speed(django_test_environment):
    """No test reads a template's context, so Django need not copy it each time one is drawn."""
    Template._render = _TestState.saved_data.template_render
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def static_files_listed_once(django_test_environment):
    """Each test client makes its own middleware, which would walk the static folder again."""
    files = StaticMiddleware().files
    StaticMiddleware.add_files_from_finders = lambda middleware: middleware.files.update(files)


@pytest.fixture(autouse=True)
def loaded_dice(request, monkeypatch):
    """Every test starts from the same rolls, in this process and on the shared server."""
    monkeypatch.setattr("rules.dice.secrets", SimpleNamespace(randbelow=Random(0).randrange))
    if "server" in request.fixturenames and isinstance(server := request.getfixturevalue("server"), LoadedServer):
        server.dice.load()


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


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A data folder with no game in it. Making its tables would take longer than the rest of a server's start."""
    server = Server(tmp_path_factory.mktemp("migrated"))
    server.says("migrate")
    return server.data


@pytest.fixture
def own_server(tmp_path, migrated):
    server = Server(tmp_path)
    shutil.copytree(migrated, server.data)
    with server:
        yield server
