"""Fills in any action's form from its declared fields, with values that the game as it stands may well accept."""

from contextlib import contextmanager
from itertools import count

from django.db import transaction

from tracker.engine import log
from tracker.engine.board import Board
from tracker.forms.fields import Flag, Key, Keys, Number, Pick, Words
from tracker.forms.spreadsheets import Cells
from tracker.models import Request, Seat

NONSENSE = ("", "-1", "0", "9" * 40, "½", "1e9", "\0", "<script>", "=1+1", "{n}", "a,b", "Z99", "é" * 2000)
# Free text that has a grammar of its own, by field name.
SPOKEN = {
    "handful": ("2d6", "d10+1"),
    "value": ("Clear", "Mud", "Snow"),
    "group": ("Total war",),
    "units": ("2 Ju 87, Bf 109", "Yak-1, 2 Il-2"),
    "source": tuple(f'[tables.added{n}]\ndice = "{n}d6"\ngrid = "<=3 Miss\\n4+ Hit"' for n in (1, 2, 3)),
    "link": ("/charts/marmitages/army/?infantry=4&artillery=9", "/charts/marmitages/table/?width=8&depth=6"),
}
# The fields that name a row of a track that is called otherwise.
TRACKS = {"result": "roll", "follow_up": "followup"}


def stored_game(game):
    return Seat.objects.get(token=game.links["gm"].split("/")[2]).game


@contextmanager
def thrown_away():
    """Whatever happens inside leaves the database as it was."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Typist:
    """Each piece of free text is a word of its own, so that it can be looked for afterwards."""

    def __init__(self, game):
        self.game, self.numbers = game, count()
        self.read()

    def read(self):
        record = stored_game(self.game)
        board = Board(record)
        self.kind, self.state = board.kind, board.state()
        self.request = Request.objects.filter(game=record).values_list("number", flat=True).first()
        self.refs = [entry.ref for entry in log.changes_in_force(record)[:2]] or ["000001-00000"]

    def rows(self, name):
        """Those of the tracks that a field is named after, or else of a side's tracks."""
        filled = {track: rows for track, rows in self.state.items() if rows}
        named = [rows for track, rows in filled.items() if name.removesuffix("s") in track or track == TRACKS.get(name)]
        sided = [rows for rows in filled.values() if "side" in next(iter(rows.values()))]
        return named or sided or list(filled.values())

    def row(self, name, known, random):
        """More often than not, one of the side that is acting."""
        rows = list(random.choice(self.rows(name)).items())
        own = [(key, row) for key, row in rows if row.get("side") == known.get("side")]
        return random.choice(own if own and random.random() < 0.8 else rows)

    def fill(self, action, role, random, extras=3):
        """`extras` is about how many of the optional fields to fill in."""
        fields = self.kind.actions[action].form(self.kind).base_fields
        # What the clock and the chosen rows say is the likeliest value for a field of the same name.
        known = next(iter(self.state["clock"].values())) | ({"side": role} if role in self.kind.sides else {})
        known |= {"request": self.request}
        values = {}
        for name, field in fields.items():
            if isinstance(field, Key | Keys) and (field.required or isinstance(field, Keys) or random.random() < 0.3):
                key, row = self.row(name, known, random)
                values[name], known = key, row | {"at": row.get("place")} | known
        for name, field in fields.items():
            if field.required and name != "name" and known.get(name) is not None and random.random() < 0.8:
                values.setdefault(name, known[name])
            elif not isinstance(field, Key | Keys) and (field.required or random.random() < extras / (5 + len(fields))):
                values[name] = self.value(name, field, random, known.get("at"))
        return values

    def value(self, name, field, random, near=None):
        if isinstance(field, Cells):
            columns = [column for column in field.columns if column.field.required or random.random() < 0.7]
            cells = [str(self.value("", column.field, random)) for column in columns]
            return "\t".join(column.name for column in columns) + "\n" + "\t".join(cells)
        if isinstance(field, Pick):
            return str(random.choice(list(field.among) or [""]))
        if isinstance(field, Flag):
            return random.random() < 0.5
        if isinstance(field, Number):
            small = min(field.high, max(field.low, random.randint(-1, 8)))
            return random.choice([small] * 8 + [field.low, field.high])
        assert isinstance(field, Words), f"say here how to fill in a {type(field).__name__}"
        if name in ("at", "to", "plan"):
            file, row = (near[0], int(near[1:])) if near else (random.choice("CDE"), random.randint(1, 6))
            return f"{file}{row + random.choice((-1, 1))}" + (":2" if name == "plan" else "")
        if name == "name" and field.required:
            return random.choice(list(self.kind.counter_specs))
        if name == "table" and self.kind.tables:
            return random.choice(self.kind.tables).key
        if name == "entry":
            return random.choice(self.refs)
        return random.choice(SPOKEN.get(name) or [f"word{next(self.numbers)}x"])

    def spoil(self, values, random):
        return values | {random.choice([*values, "dice", "why"]): random.choice(NONSENSE)}
