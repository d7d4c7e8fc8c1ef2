"""How many taps the usual jobs take on a tablet. `-s` prints the counts."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import heavy_turn as heavy
from tests.browser import sorties
from tests.browser.finger import Finger
from tests.browser.screens import counter, press, tab

FIGURES = {
    "armor": "Armor within the attack",
    "artillery": "Plus attacking artillery",
    "guns": "Plus defending artillery",
}


class Player(Finger):
    @property
    def form(self):
        return self.page.locator(".fight:visible")

    def choose(self, name):
        self.tap(self.form.get_by_role("radio", name=name, exact=True))

    def tick(self, names, within=None):
        for name in names:
            self.tap((within or self.form).get_by_role("checkbox", name=name, exact=True))

    def strengths(self, attack, defense):
        self.keys(attack)
        self.type(self.form.get_by_role("textbox", name="Defense", exact=True), defense)

    def roll(self, die, within=None):
        self.press(re.compile(rf"^Real die {die}\b"), within or self.form)

    def apply(self):
        self.press(re.compile("^Apply"))

    def losses(self):
        return tuple(int(counter(self.page, f"{side} step losses").inner_text()) for side in ("Axis", "Soviet"))

    def next(self, phase):
        self.press(f"Next: {phase}", exact=True)

    def attack(self, attack, worked_out):
        before = self.losses()
        if attack.hex:
            self.press(re.compile(f"^{attack.hex}"))
        if worked_out:
            self.strengths(attack.attack, attack.defense)
            self.tick(attack.ticks)
            for name, figure in attack.figures.items():
                self.type(self.form.get_by_role("textbox", name=FIGURES[name]), figure)
        else:
            self.choose(attack.odds)
            if attack.modifier != "0":
                self.choose(attack.modifier)
        for lit in (attack.odds, attack.modifier):
            expect(self.form.get_by_role("radio", name=lit, exact=True)).to_be_checked()
        self.roll(attack.die)
        if not worked_out:
            self.tick(attack.asterisk, self.page.locator("#p-results"))
        if any(attack.losses):
            self.apply()
        expect(self.page.get_by_role("button", name=re.compile("^Apply"))).to_have_count(0)
        assert self.losses() == (before[0] + attack.losses[0], before[1] + attack.losses[1])


@pytest.fixture
def player(screens):
    return Player(screens.seat(screens.start()["Table"], has_touch=True))


@pytest.mark.parametrize(
    ("worked_out", "most", "attack"),
    [
        (False, 4, heavy.Attack("", "", "5-1", "+1", 3, (0, 2))),
        (True, 8, heavy.Attack("12", "4", "3-1", "+2", 3, (2, 1), ("Hills", "River"))),
    ],
)
def test_one_attack(player, worked_out, most, attack):
    tab(player.page, "Combat")
    player.attack(attack, worked_out)
    print(player.taps, "taps")
    assert player.taps <= most


@pytest.mark.parametrize(("worked_out", "most"), [pytest.param(False, 110, marks=pytest.mark.quick), (True, 175)])
def test_the_heavy_turn(player, worked_out, most):
    page = player.page
    for side, units in heavy.ROSTERS.items():
        sorties.enlist(page, side, units)
    tab(page, "Turn")

    player.roll(heavy.REPLACEMENTS, page.locator("#p-chores"))
    player.press("Start the turn")
    for choice in heavy.CHOICES:
        player.press(choice)
    player.open("Losses")
    for _ in range(heavy.INFANTRY_SPENT):
        player.press("Decrease Soviet infantry replacements")
    player.next("Axis interdiction")
    sorties.interdict(page, player.tap)

    player.open("Combat")
    player.open("Overrun")
    for attack, defense, ticks, die, lost in heavy.OVERRUNS:
        if worked_out:
            player.strengths(attack, defense)
        elif sum(map(int, attack.split("+"))) >= 9 * int(defense):
            player.choose("9-1 to 11-1")
        player.tick(ticks)
        player.roll(die)
        if lost:
            player.apply()

    player.next("Axis attack declaration")
    player.type(player.form.get_by_label("Hex", exact=True), "".join(attack.hex for attack in heavy.DECLARED))
    player.press("Declare", exact=True)
    sealed, supported = (page.locator(".declared li", has_text=each) for each in (heavy.SEALED[0], heavy.SUPPORTED))
    player.tap(sealed.locator("summary"))
    player.press(heavy.SEALED[1], sealed)
    player.press("Air support", supported)
    sorties.support(page, player.tap)
    for attack in heavy.DECLARED + heavy.AXIS:
        player.attack(attack, worked_out)

    player.open("Victory")
    for place in heavy.TAKEN:
        player.press(place, exact=True)
    for phase in ("Axis motorized movement", "Soviet motorized movement", "Soviet attack declaration"):
        player.next(phase)
    for attack in heavy.SOVIET:
        player.attack(attack, worked_out)
    player.next("Soviet movement")
    player.next("Soviet surrender")
    player.press("End the turn", page.locator(".advance"))

    expect(page.locator("#p-status")).to_contain_text("Turn 2")
    assert player.losses() == (3, 18)
    print(player.taps, "taps")
    assert player.taps <= most


def test_today_s_costs_and_bans_are_in_sight_on_the_turn_tab(screens):
    page, _ = screens.demo("typhoon", "Table", has_touch=True)
    rows = page.get_by_role("table", name="Moving today").get_by_role("row")
    for part in (*rows.all(), page.locator(".bans")):
        expect(part).to_be_in_viewport(ratio=1)
    assert rows.count() > 15


def test_seven_declared_attacks_are_in_sight_beside_a_result(player):
    page = player.page
    tab(page, "Combat")
    player.choose("4-1")
    player.roll(2)
    player.form.get_by_label("Hex", exact=True).fill(" ".join(f"P281{n}" for n in range(7)))
    press(page, "Declare", exact=True)
    expect(page.locator(".declared li")).to_have_count(7)
    for row in page.locator(".declared li").all():
        expect(row).to_be_in_viewport(ratio=1)
