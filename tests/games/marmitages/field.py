"""Sets a scene and reads it back, over HTTP. The tests' figures come from the supplement, not from `rules`."""

import json

from django.test import Client

from tests.players import Game, soup, words

FACES = range(1, 7)
COUNTERS = ("artillery", "gas", "aviation", "losses")


def get(path, /, **query):
    return Client().get(path, {name: str(v).lower() if isinstance(v, bool) else v for name, v in query.items()})


def ask(chart, /, **parameters):
    reply = get(f"/api/v1/marmitages/{chart}", **parameters)
    assert reply.status_code == 200, reply.text
    return reply.json()


def page(slug, /, **query):
    reply = get(f"/charts/marmitages/{slug}/", **query)
    assert reply.status_code == 200
    return soup(reply.text)


def sectors(html):
    """What a screen reader hears of each sector, after its name."""
    return {tag["data-place"]: tag["aria-label"].partition(", ")[2] for tag in html.select(".sector")}


def bars(html):
    return {words(bar.span): bar.b.text for bar in html.select(".bars li")}


class Field:
    """A game between Blue and Red, played from the game master's seat."""

    def __init__(self, **options):
        self.game = Game("marmitages", **{"blue": "Blue", "red": "Red"} | options)
        self.gm = self.game.gm
        self.do, self.reads = self.gm.do, self.gm.reads
        self.turn, self.phase = 0, "bombardment"

    def place(self, side, sector, items):
        for item in items.split():
            self.gm.arrange("place-unlisted", side=side, item=item, to=sector, anywhere=True)

    def end_turn(self, **values):
        self.do("end-turn", turn=self.turn, phase=self.phase, **values)
        self.turn, self.phase = (self.turn, "red") if self.phase == "blue" else (self.turn + 1, "blue")

    def map(self):
        return sectors(self.gm.panel("battlefield"))

    def count(self, name):
        return int(self.gm.panel(name).output.text)

    def said(self):
        return words(self.gm.panel("log").select_one(".kind-change"))

    def state(self):
        panels = [f"{side}_{name}" for side in ("blue", "red") for name in COUNTERS] + ["status", "clashes"]
        html = self.gm.panels("battlefield", *panels)
        return sectors(html), {name: words(html.find(id=f"p-{name}")) for name in panels}

    def refused(self, action, /, by=None, **values):
        """The reason for a refusal, which must leave the map, the counters and the turn as they were."""
        before = self.state()
        reason = (by or self.gm).refused(action, **values)
        assert self.state() == before
        return reason

    def pane(self, **query):
        reply = self.gm.get("tool/orders/", **{"phase": self.phase} | query)
        assert reply.status_code == 200, reply.text
        return soup(reply.text)

    def keys(self, sector, only=""):
        chips = self.pane(tool="select", tapped=sector).select("input[name=pieces]")
        return [chip["value"] for chip in chips if words(chip.parent).startswith(only)]

    def order(self, at, to, only="", **values):
        return {"pieces": self.keys(at, only), "at": at, "to": to} | values

    def move(self, at, to, **values):
        self.do("move", **self.order(at, to, **values))

    def cannot_move(self, at, to, **values):
        return self.refused("move", **self.order(at, to, **values))

    def reach(self, sector):
        marks = json.loads(self.pane(at=sector, pieces=self.keys(sector)).div["data-marks"])
        return {name for name, mark in marks.items() if mark == "reach"}

    def preview(self, at, to, **values):
        return self.pane(**self.order(at, to, **values))

    def assault(self, at, to, dice, **values):
        """Attackers' tests, then the attacker's d3s and d6, then the defender's. Returns the card that comes of it."""
        self.do("assault", **self.order(at, to, dice=dice, **values))
        return self.reads("clashes")

    def ticked(self):
        return [words(box.parent) for box in self.gm.panel("clashes").select("input[checked]")]

    def card(self):
        """What the assault's card would send as it stands."""
        form = self.gm.panel("clashes").form
        pieces = [box["value"] for box in form.select("input[checked]")]
        return {"clash": form["data-with"].removeprefix("clash="), "pieces": pieces}

    def accept(self, **values):
        self.do(self.gm.panel("clashes").form["data-do"], **self.card() | values)

    def fire(self, plan, dice="", side="blue", **values):
        self.do("fire", side=side, plan=plan, dice=dice, **values)


def deploying(**options):
    field = Field(**options)
    field.gm.arrange("open-deployment")
    return field


def bombardment(blue=None, red=None, ground=None, settings=None, **options):
    """The preliminary bombardment, with 30 AP a side. Pieces and ground go by sector: {"C3": "dense churned"}."""
    field = deploying(**options)
    if settings:
        field.gm.arrange("save-settings", **settings)
    for side, pieces in (("blue", blue), ("red", red)):
        field.gm.arrange("enlist", side=side, item="artillery", delta=30)
        for sector, items in (pieces or {}).items():
            field.place(side, sector, items)
    for sector, kind in (ground or {}).items():
        field.gm.arrange("set-sector", at=sector, terrain=kind.split()[0], churned="churned" in kind)
    field.gm.arrange("ready")
    return field


def battle(*pieces, **scene):
    """The same, on Blue's first turn."""
    field = bombardment(*pieces, **scene)
    field.gm.arrange("end-turn", turn=0, phase="bombardment")
    field.turn, field.phase = 1, "blue"
    return field
