"""Most tests read a panel by itself. This is what lets them."""

import pytest

from tests.forms.files import demo
from tests.players import soup
from tests.reading import panels
from tracker.engine.registry import KINDS
from tracker.live import screens


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("role", ["table", "gm"])
def test_every_panel_is_on_the_page_as_it_is_drawn_alone(db, kind, role):
    player = getattr(demo(kind), role)
    alone = player.panels(*screens.panels_of(KINDS[kind]))
    fetched = str(soup(player.get("tool/settings-panel/").text))
    assert panels(str(player.page())) | panels(fetched) == panels(str(alone))
