import pytest

from tests.rulesets.games import WINTER_ROAD, opened


@pytest.fixture(autouse=True)
def database(db):
    pass


@pytest.fixture
def game():
    return opened()


@pytest.fixture
def folder(settings, tmp_path):
    """The data folder's `games/`."""
    settings.DATA_DIR = tmp_path
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


@pytest.fixture
def road():
    return opened(WINTER_ROAD)
