"""Keeps each side's air operations sheet: its units, their boxes and their readiness rolls."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from rules.text import TN, Refusal, T, Text
from rules.typhoon import readiness, roster
from rules.typhoon.readiness import AIRCRAFT, AirBox, AirRole
from rules.typhoon.settings import Settings
from rules.typhoon.terms import DIE, Side, Sky
from tracker import kit
from tracker.games.typhoon import state
from tracker.games.typhoon.models import AirUnit, Briefing, Chore, Day
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Context, Flag, Keys, Pick, Play, Topic, Viewpoint, Whole, Words

UNITS = Keys(T("Units"))
RATINGS: dict[str, Any] = {
    "role": Pick(T("Role"), AirRole, None),
    "rating": Whole(T("Air combat rating"), 0, 20, None),
    "support": Whole(T("Support rating"), 0, 20, None),
}


class Ratings(NamedTuple):
    role: AirRole | None = None
    rating: int | None = None
    support: int | None = None


def is_unknown(play: Play, side: Side, name: str) -> bool:
    return not readiness.aircraft(name) and not play.first(AirUnit, side=side, name=name)


def add_units(play: Play, side: Side, count: int, name: str, ratings: Ratings, moscow: bool) -> list[AirUnit]:
    """Ratings that are not given come from a unit of that name on the sheet, or else from the series."""
    role, rating, support = ratings
    siblings = play.where(AirUnit, side=side, name=name)
    source = siblings[-1] if siblings else readiness.aircraft(name)
    if source is not None:
        from_series = None in (rating, support) and (not siblings or siblings[-1].from_series)
        role = role or source.role
        rating, support = source.rating if rating is None else rating, source.support if support is None else support
    elif role is None or rating is None:
        raise Refusal(roster.unknown_types([name]))
    else:
        from_series = False
    if moscow and side is not Side.SOVIET:
        raise Refusal(T("Only Soviet units can be Moscow units."))
    last = max((unit.number for unit in siblings), default=0)
    values = {"role": role, "rating": rating, "support": support or 0, "from_series": from_series, "moscow": moscow}
    return [play.add(AirUnit(side=side, name=name, number=last + 1 + n, **values)) for n in range(count)]


@PARTS.action(side=Pick(T("Side"), Side), units=Words(T("Units"), 1000), **RATINGS, moscow=Flag(T("Moscow unit")))
def add_air(
    play: Play, side: Side, units: str, role: AirRole | None, rating: int | None, support: int | None, moscow: bool
) -> None:
    play.require(side)
    items = roster.parse(units)
    names = [name for _, name in items]
    unknown = [name for name in names if is_unknown(play, side, name)]
    if unknown and (role is None or rating is None):
        raise Refusal(roster.unknown_types(unknown))
    # In a mixed list, the ratings were typed for the types that the series does not rate.
    rated = unknown or [name for name in names if not readiness.aircraft(name)] or names
    for count, name in items:
        if (known := readiness.aircraft(name)) and known.side is not side:
            if role is None:
                raise Refusal(T("{name} flies for the other side. Give its role if you mean it.", name=name))
            if name not in rated:
                raise Refusal(T("{name} flies for the other side. Add it on its own if you mean it.", name=name))
        add_units(play, side, count, name, Ratings(role, rating, support) if name in rated else Ratings(), moscow)
    play.say(T("New air units: {units}", units=[f"{count} × {name}" for count, name in items]))


def selected_units(play: Play, keys: tuple[str, ...]) -> list[AirUnit]:
    if not keys:
        raise Refusal(T("Tap some units first."))
    units = [play.mine(AirUnit, key) for key in keys]
    for unit in units:
        play.require(unit.side)
    return units


@PARTS.action(units=UNITS, box=Pick(T("Box"), AirBox))
def move_air(play: Play, units: tuple[str, ...], box: AirBox) -> None:
    if moved := [unit for unit in selected_units(play, units) if unit.box is not box or unit.mission]:
        for unit in moved:
            unit.land(box)
        play.say(T("{units}: to the {box} box", units=[unit.text for unit in moved], box=box))


@PARTS.action(units=UNITS, box=Pick(T("Box"), list(AirBox)[:-1], AirBox.READY))
def replace_air(play: Play, units: tuple[str, ...], box: AirBox) -> None:
    chosen = selected_units(play, units)
    if any(unit.box is not AirBox.DESTROYED for unit in chosen):
        raise Refusal(T("An air replacement is only for a destroyed unit."))
    play.say(T("Air replacement: {units}, to the {box} box", units=[unit.text for unit in chosen], box=box))
    for unit in chosen:
        unit.land(box)
        play.say(play.bump(f"{unit.side}_air", -1))


@PARTS.action(units=UNITS, **RATINGS)
def rate_air(play: Play, units: tuple[str, ...], **ratings: object) -> None:
    given = {name: value for name, value in ratings.items() if value is not None}
    for unit in selected_units(play, units) if given else ():
        unit.restore(given | {"from_series": False})
        shown: dict[str, Any] = {"role": unit.role, "rating": unit.rating, "support": unit.support}
        play.say(T("{unit} is now {role} {rating}/{support}", unit=unit.text, **shown))


@PARTS.action(units=UNITS, moscow=Flag(T("Moscow unit")))
def flag_air(play: Play, units: tuple[str, ...], moscow: bool) -> None:
    changed = [unit for unit in selected_units(play, units) if unit.moscow != moscow]
    for unit in changed:
        if unit.side is not Side.SOVIET:
            raise Refusal(T("Only Soviet units can be Moscow units."))
        unit.moscow = moscow
    if names := [unit.text for unit in changed]:
        words = T("Moscow units: {units}", units=names) if moscow else T("No longer Moscow units: {units}", units=names)
        play.say(words)


@PARTS.action(units=UNITS)
def remove_air(play: Play, units: tuple[str, ...]) -> None:
    chosen = selected_units(play, units)
    for unit in chosen:
        play.remove(unit)
    play.say(T("Removed: {units}", units=[unit.text for unit in chosen]))


def units_to_roll(board: Board, side: Side) -> list[AirUnit]:
    """Returns the units that take a readiness die, in order. A storm first grounds the Ready ones."""
    storm, units = state.sky(board).storm, board.where(AirUnit, side=side)
    flown = [u for u in units if u.box is AirBox.FLOWN or (storm and u.box is AirBox.READY and not u.mission)]
    return flown + [unit for unit in units if unit.box is AirBox.DAMAGED]


def roll_readiness(play: Play, side: Side) -> list[Text]:
    """Returns lines for the log: how many units are ready, then each die."""
    sky, settings, units, lines = state.sky(play), state.settings(play), play.where(AirUnit, side=side), []
    for unit in units:
        unit.die = None
    if grounded := [unit for unit in units if sky.storm and unit.box is AirBox.READY and not unit.mission]:
        lines.append(T("The storm sends every Ready unit to the Flown box."))
    for unit in grounded:
        unit.box = AirBox.FLOWN
    # The units are listed before any die is rolled, so that no unit climbs two boxes.
    for unit in units_to_roll(play, side):
        unit.die = play.roll(DIE, unit.text, side=side)
        roll = readiness.resolve(side, unit.box, sky, unit.die, unit.moscow, settings)
        lines.append(T("{unit}: {working}, {box}", unit=unit.text, working=roll.working, box=roll.box))
        unit.box = roll.box
    ready = sum(unit.box is AirBox.READY for unit in units)
    return [T("Air readiness, {side}: {ready} of {all} ready", side=side, ready=ready, all=len(units)), *lines]


@lru_cache(maxsize=1024)
def climb_words(side: Side, box: AirBox, sky: Sky, settings: Settings) -> list[Text]:
    if box not in readiness.ABOVE:
        return []
    usual = readiness.climbs(readiness.look_up(side, box, sky, False, settings), box)
    starred = readiness.climbs(readiness.look_up(side, box, sky, True, settings), box)
    words = T("{box} on {dice}", box=readiness.ABOVE[box], dice=usual)
    return [words] if starred == usual else [words, T("★ on {dice}", dice=starred)]


ON_A_COUNTER = ("name", "number", "role", "side", "rating", "support", "moscow", "die")


def counter_of(*values: object) -> Context:
    unit = dict(zip(ON_A_COUNTER, values, strict=True))
    return {"unit": unit, "die": unit["die"]}


def with_counter(unit: AirUnit) -> tuple[AirUnit, str]:
    return unit, kit.render_cached("typhoon/aircraft.html", counter_of, *(getattr(unit, name) for name in ON_A_COUNTER))


def sheet(side: Side, view: Viewpoint) -> Context:
    units, sky, settings = view.where(AirUnit, side=side), state.sky(view), state.settings(view)
    counters = {box: [with_counter(unit) for unit in units if unit.box is box] for box in AirBox}
    return {
        "side": side,
        "boxes": [(box, counters[box], climb_words(side, box, sky, settings)) for box in AirBox],
        "any": bool(units),
        "from_series": any(unit.from_series for unit in units),
        "editable": view.can(side),
    }


def dice_order(units: list[AirUnit]) -> Text:
    if not units:
        return T("No unit has to roll.")
    names = [unit.text for unit in units]
    return TN("Real dice: {n}, for {units}.", "Real dice: {n}, in this order: {units}.", len(units), units=names)


def readiness_button(side: Side, view: Viewpoint) -> Context:
    chore, turn = Chore(f"{side}_air"), view.clock.turn
    order = state.sky_on(view, turn) and dice_order(units_to_roll(view, side))
    return {"side": side, "chore": chore, "order": order, "done": view.first(Briefing, turn=turn, chore=chore)}


def roster_form(side: Side, view: Viewpoint) -> Context:
    types = [each for each in AIRCRAFT if each.side is side]
    return {"side": side, "types": types, "editable": view.can(side)}


for side in Side:
    sheet_watches: list[kit.Watched] = [AirUnit.only(side), Day, Topic.NEW_TURN, kit.SettingValue]
    button_watches: list[kit.Watched] = [Briefing, Day, Topic.NEW_TURN, AirUnit.only(side)]
    PARTS.add_panel(f"{side}-sheet", "typhoon/sheet.html", sheet_watches, partial(sheet, side))
    PARTS.add_panel(f"{side}-readiness", "typhoon/readiness.html", button_watches, partial(readiness_button, side))
    PARTS.add_panel(f"{side}-roster", "typhoon/roster.html", [], partial(roster_form, side))
