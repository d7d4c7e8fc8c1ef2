"""Where the engines lay the same page out differently."""

import pytest

from tests.remote import RemoteGame

pytestmark = pytest.mark.engines


def test_the_air_boxes_hold_their_titles(screen, server):
    with RemoteGame(server) as game:
        game.axis.do("add-air", side="axis", units="2 Bf 109, 2 Ju 87")
        screen.sit(game.links["table"])
        screen.tab("air")
        box, title, piece = (screen.find(f"#p-axis-sheet .box {part}").rect for part in ("", "legend b", ".piece"))
        assert box["y"] + 4 < title["y"] <= piece["y"] - title["height"]


def test_the_map_fits_its_frame(screen, server):
    with RemoteGame(server, "marmitages") as game:
        screen.sit(game.links["table"])
        screen.tab("map")
        frame = screen.find(".scroll:has(> .map)")
        sizes = [frame.get_property(name) for name in ("scrollWidth", "scrollHeight", "clientWidth", "clientHeight")]
        assert sizes[:2] == sizes[2:]
