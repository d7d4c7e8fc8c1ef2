"""These tests stop their servers, so they do not use the ones that the rest of the suite runs on."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.cluster.services import Postgres, Redis, new_database
from tests.cluster.workers import SplitGame
from tests.server import Server


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="package")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def addresses(postgres, redis):
    with new_database(postgres.url) as url:
        yield {"DATABASE_URL": url, "REDIS_URL": redis.url}


@pytest.fixture(scope="module")
def workers(addresses, tmp_path_factory):
    with (
        Server(tmp_path_factory.mktemp("first"), **addresses) as first,
        Server(tmp_path_factory.mktemp("second"), **addresses) as second,
    ):
        yield first, second


@pytest.fixture
def game(workers):
    logged = [len(worker.log.read_text()) for worker in workers]
    with SplitGame(workers) as started:
        yield started
    for worker, before in zip(workers, logged, strict=True):
        log = worker.log.read_text()[before:]
        assert "Traceback" not in log, log
        assert not [link for link in started.links.values() if link.split("/")[2] in log]


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)
