"""Plays a rule set's holding boxes, which hold named units."""

from rules.ruleset.model import MAX_UNIT_LENGTH
from rules.ruleset.pieces import BOXES
from rules.text import T, field_refusal
from tracker.kit import Context, GameKind, Key, Pick, Play, Viewpoint, Words, form_of, names_in
from tracker.rulesets.kind import PARTS, TABS, SectionTab, items_of
from tracker.rulesets.models import Unit

# Past this, a box has one form to move any of its units, and not a button for each unit and each other box.
MAX_BUTTONS = 1000
NameForm = form_of(name=Words(T("Unit"), MAX_UNIT_LENGTH))


def box_field(kind: GameKind) -> Pick:
    return Pick(T("Box"), {name: box.label for name, box in items_of(kind, BOXES).items()})


@PARTS.action(lambda kind: form_of(box=box_field(kind), units=Words(T("Units"), 2000)))
def add_units(play: Play, box: str, units: str) -> None:
    """The units' names have commas between them, or a line each."""
    play.require(items_of(play.kind, BOXES)[box].side)
    names = [NameForm({"name": name}).values()["name"] for name in names_in(units)]
    if not names:
        raise field_refusal(T("Units"), T("this is needed."))
    for name in names:
        play.add(Unit(box=box, name=name))
    play.say(T("Put in {box}: {units}", box=items_of(play.kind, BOXES)[box].label, units=names))


@PARTS.action(lambda kind: form_of(unit=Key(), box=box_field(kind)))
def move_unit(play: Play, unit: str, box: str) -> None:
    row, boxes = play.mine(Unit, unit), items_of(play.kind, BOXES)
    before, after = boxes[row.box], boxes[box]
    play.require(before.side)
    play.require(after.side or before.side)
    if row.box != box:
        play.say(T("{unit} goes from {before} to {after}", unit=row.name, before=before.label, after=after.label))
        row.box = box


@PARTS.action(unit=Key())
def remove_unit(play: Play, unit: str) -> None:
    row = play.mine(Unit, unit)
    play.require(items_of(play.kind, BOXES)[row.box].side)
    play.remove(row)
    play.say(T("Taken out of {box}: {unit}", box=items_of(play.kind, BOXES)[row.box].label, unit=row.name))


@PARTS.panel("rulesets/boxes.html", Unit)
def boxes(view: Viewpoint) -> Context:
    all_boxes = items_of(view.kind, BOXES).values()
    is_crowded, cards = len(all_boxes) * len(view.all(Unit)) > MAX_BUTTONS, []
    for box in all_boxes:
        units = view.where(Unit, box=box.name)
        others = [other for other in all_boxes if other is not box and view.can(other.side)]
        cards.append({"box": box, "units": units, "editable": view.can(box.side), "others": others})
    return {"crowded": is_crowded, "boxes": cards}


def fill_boxes(play: Play) -> None:
    for box in items_of(play.kind, BOXES).values():
        for name in box.units:
            play.add(Unit(box=box.name, name=name))


TABS.append(SectionTab(BOXES, "army", fill_boxes))
