import gc
import os
from contextlib import ExitStack

import pytest
from django.template import Template
from django.test.utils import _TestState
from hypothesis import HealthCheck, settings

from tests.players import Game
from tests.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def at_the_server_s_speed(django_test_environment):
    """No test reads a template's context, so Django need not copy it each time one is drawn."""
    Template._render = _TestState.saved_data.template_render
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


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
        yield opened.enter_context(Server(tmp_path_factory.mktemp("server"), **cluster))


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
