"""What the screens show of a roll: its dice beforehand, and its result afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.marmitages.terms import DIE, FACES
from rules.marmitages.terrain import Test
from rules.text import TN, T, Text, Value, decode, encode, join
from tracker.games.marmitages import state
from tracker.games.marmitages.models import Piece
from tracker.kit import Context, Face, Play


@dataclass(frozen=True)
class Slot:
    key: str
    label: Value
    side: str
    sides: int = DIE


def test_faces(test: Test) -> list[Face]:
    passes, fails = T("passes"), T("fails")
    return [Face(n, passes, ["✓"], "good") if n >= test.needs else Face(n, fails, ["✕"], "bad") for n in FACES]


def testing(due: Sequence[tuple[Test, list[Piece]]]) -> Context:
    """The tests that some units take before they leave their sector."""
    return {
        "tests": list(dict.fromkeys((test, join([state.listed(units)])) for test, units in due)),
        "slots": [Slot(units[0].key, join([units[0].place, state.listed(units)]), units[0].side) for _, units in due],
        "faces": test_faces(due[0][0]) if len(due) == 1 else [],
    }


def tell(play: Play, what: Value, faces: Sequence[int], outcome: Value) -> None:
    """Add a roll to the tap's one line."""
    dice = TN("die {faces}", "dice {faces}", len(faces), faces=" ".join(map(str, faces)))
    words = T("{what}, {dice}: {outcome}", what=what, dice=dice, outcome=outcome)
    play.gist = join([play.gist, words], " · ") if play.gist else words


def stored(lines: Sequence[Text], dice: Sequence[int], score: Value = "", left_out: Sequence[Text] = ()) -> Any:
    """A result's lines, for its row. The first is "title: outcome", and carries the rest as values it does not print."""
    more = (("dice", tuple(dice)), ("score", score), *([("left_out", join(left_out))] if left_out else []))
    return encode([replace(lines[0], values=(*lines[0].values, *more)), *lines[1:]])


def result(data: Any) -> Context:
    """The reverse of `stored`. An older or imported row may have no dice, or a first line of any shape."""
    first, *working = [decode(line) for line in data] or [""]
    values = dict(first.values) if isinstance(first, Text) else {}
    dice = values.get("dice")
    return {
        "headline": values.get("p1", first),
        "about": join([values[name] for name in ("p0", "score") if values.get(name)], " · "),
        "dice": [face for face in dice if isinstance(face, int)] if isinstance(dice, tuple) else [],
        "left_out": values.get("left_out"),
        "working": working,
    }
