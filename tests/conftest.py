import pytest
from hypothesis import HealthCheck, settings

from tests.players import Game
from tests.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def game(db):
    """Scenario 5 of Typhoon!, on turn 1."""
    return Game()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real server, shared by the tests that do not stop it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
