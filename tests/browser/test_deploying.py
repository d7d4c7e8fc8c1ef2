"""The map on a tablet, under a finger that cannot scroll."""

from playwright.sync_api import expect

from tests.browser.screens import TABLET
from tests.browser.test_battle import OPEN, idle, shows
from tests.remote import RemoteGame

# The supplement's example: 70 points of troops and 30 AP, against 30 of troops, 20 AP and 20 of works.
LISTS = {
    "blue": {"infantry": 40, "assault": 4, "cavalry": 6, "heavy_weapons": 3, "armor": 3},
    "red": {"infantry": 20, "elite": 2, "machine_guns": 3, "wire": 6, "trenches": 4, "bunkers": 2},
}
ARTILLERY = {"blue": 30, "red": 20}
FREE = """control => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
SCROLLED = "[...document.querySelectorAll('html, .desk, main, .rail, .front .scroll')].some(area => area.scrollTop)"


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        box = control.bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= TABLET["height"], f"{control} is out of sight"
        self.page.wait_for_function(FREE, arg=control.element_handle())
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1
        idle(self.page)
        assert not self.page.evaluate(SCROLLED)

    def play(self, *steps):
        """A sector, or the name of a choice or a button."""
        for step in steps:
            control = self.page.locator(f"[data-place='{step}']")
            for role in ("radio", "checkbox", "button"):
                control = control.or_(self.page.locator("#orders, .advance").get_by_role(role, name=step))
            self.tap(control.first)


def test_the_example_lists_are_deployed_in_half_a_tap_a_piece(screens, server):
    with RemoteGame(server, "marmitages", blue="France", red="Germany") as game:
        game.gm.do("open-deployment")
        for side, counts in LISTS.items():
            game.gm.do("set-counts", side=side, artillery=ARTILLERY[side], **counts)
        page = screens.seat(game.links["table"] + "#armies", has_touch=True)
        expect(page.locator(".army .headline")).to_have_text(["100 of 100 points", "50 of 50 points, and 20 of works"])
        finger, done = Finger(page), page.get_by_text("Everything that has arrived is on the map.")

        finger.tap(page.locator(".tabs").get_by_role("link", name="Map"))
        finger.play("Whole row", "D2", "D1", "Assault troops", "D3", "Cavalry", "A1", "H1")
        finger.play("Heavy weapons", "E3", "Armor", "F3")
        expect(done).to_be_visible()
        finger.play("Germany", "Whole row", "E4", "Elite infantry", "E5", "Machine-gun nest", "B5", "D5", "G5")
        finger.play("Wire", "Whole row", "E4", "Trenches", "Whole row", "E4", "Bunker", "D5", "G5")
        expect(done).to_be_visible()
        finger.play("Begin the battle")
        expect(page.locator("#p-status")).to_contain_text("Preliminary bombardment")

        pieces = sum(sum(counts.values()) for counts in LISTS.values())
        print(f"{finger.taps} taps for {pieces} pieces")
        assert finger.taps <= pieces / 2
        shows([page], H2=f"{OPEN}, France: 4 × Infantry", E4=f"{OPEN}, Wire, Trenches, Germany: 4 × Infantry")
        first, last = (page.locator(f"#sector-{name}").bounding_box() for name in ("A6", "H1"))
        right, bottom = last["x"] + last["width"], last["y"] + last["height"]
        assert bottom <= TABLET["height"]
        assert (right - first["x"]) * (bottom - first["y"]) >= TABLET["width"] * TABLET["height"] / 2

        # Row 2 advances in three taps, but for the sectors that have no room ahead of them.
        finger.play("Next: France to move", "A2", "Advance the whole row", "Advance")
        shows([page], A2=OPEN, **dict.fromkeys(("A3", "H3", "D2"), f"{OPEN}, France: 4 × Infantry"))
