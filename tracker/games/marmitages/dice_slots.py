"""What the screens show of the dice that an order is about to roll."""

from dataclasses import dataclass

from rules.marmitages.terms import DIE, FACES
from rules.marmitages.terrain import Test
from rules.text import Value, join
from tracker.games.marmitages import state
from tracker.games.marmitages.models import Piece
from tracker.kit import Context, Face

DueTests = list[tuple[Test, list[Piece]]]  # Each entry is one die to roll: the test, and the units that it is for.


@dataclass(frozen=True)
class Slot:
    """Describes one die on the screen. `side` is the side that rolls it, and `sides` is its number of faces."""

    key: str
    label: Value
    side: str
    sides: int = DIE


def test_faces(test: Test) -> list[Face]:
    marks = {True: (["✓"], "good"), False: (["✕"], "bad")}
    return [Face(die, test.outcome(die), *marks[test.passes(die)]) for die in FACES]


def tests_context(due: DueTests) -> Context:
    """Shows the tests that some units take before they leave their sector. A lone die also shows its faces."""
    tests = list(dict.fromkeys((test, join([state.piece_list(units)])) for test, units in due))
    slots = [Slot(units[0].key, join([units[0].place, state.piece_list(units)]), units[0].side) for _, units in due]
    return {"tests": tests, "slots": slots, "faces": test_faces(due[0][0]) if len(due) == 1 else []}
