"""Boxes that hold named units."""

from rules.ruleset.model import LONGEST_UNIT
from rules.text import Refusal, T
from tracker.games.own.models import Unit
from tracker.games.own.state import PARTS, rules_in, rules_of
from tracker.kit import Context, GameKind, Key, Pick, Play, Viewpoint, Words, form_of, names_in

# Past this, a box has one form to move any of its units, and not a button for each unit and each other box.
MOST_BUTTONS = 1000
NameForm = form_of(name=Words(T("Unit"), LONGEST_UNIT))


def box_field(kind: GameKind) -> Pick:
    return Pick(T("Box"), {name: box.label for name, box in rules_in(kind).boxes.items()})


@PARTS.action(lambda kind: form_of(box=box_field(kind), units=Words(T("Units"), 2000)))
def add_units(play: Play, box: str, units: str) -> None:
    """Their names have commas between them, or a line each."""
    play.require(rules_of(play).boxes[box].side)
    names = [NameForm({"name": name}).values()["name"] for name in names_in(units)]
    if not names:
        raise Refusal(T("{field}: {problem}", field=T("Units"), problem=T("this is needed.")))
    for name in names:
        play.add(Unit(box=box, name=name))
    play.say(T("Put in {box}: {units}", box=rules_of(play).boxes[box].label, units=names))


@PARTS.action(lambda kind: form_of(unit=Key(), box=box_field(kind)))
def move_unit(play: Play, unit: str, box: str) -> None:
    row, boxes = play.mine(Unit, unit), rules_of(play).boxes
    play.require(boxes[row.box].side)
    play.require(boxes[box].side or boxes[row.box].side)
    if row.box != box:
        play.say(
            T(
                "{unit} goes from {before} to {after}",
                unit=row.name,
                before=boxes[row.box].label,
                after=boxes[box].label,
            )
        )
        row.box = box


@PARTS.action(unit=Key())
def remove_unit(play: Play, unit: str) -> None:
    row = play.mine(Unit, unit)
    play.require(rules_of(play).boxes[row.box].side)
    play.remove(row)
    play.say(T("Taken out of {box}: {unit}", box=rules_of(play).boxes[row.box].label, unit=row.name))


@PARTS.panel("own/boxes.html", Unit)
def boxes(view: Viewpoint) -> Context:
    every = rules_of(view).boxes.values()
    return {
        "crowded": len(every) * len(view.all(Unit)) > MOST_BUTTONS,
        "boxes": [
            {
                "box": box,
                "units": view.where(Unit, box=box.name),
                "editable": view.can(box.side),
                "others": [other for other in every if other is not box and view.can(other.side)],
            }
            for box in every
        ],
    }
