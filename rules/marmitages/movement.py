"""Works out where units can go, and why they cannot go elsewhere (rules 18 to 26)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.marmitages.settings import Settings, plays_as
from rules.marmitages.terms import FOOT, Item, Place, Side
from rules.marmitages.terrain import Effects, Ground, effects
from rules.text import TN, Standing, T, Text, join

INFILTRATION_YEAR = 1916
ON_FOOT = (*FOOT, Item.HEAVY_WEAPONS)
MOUNTED = (Item.CAVALRY, Item.TACHANKAS)


@dataclass(frozen=True)
class Unit:
    item: Item
    side: Side
    moved: bool = False  # The unit has had its move this turn.


@dataclass(frozen=True)
class Table:
    width: int
    depth: int
    year: int
    settings: Settings
    ground: Mapping[Place, Ground]
    units: Mapping[Place, Sequence[Unit]]

    def __contains__(self, place: Place) -> bool:
        return 1 <= place.file <= self.width and 1 <= place.row <= self.depth

    def ground_at(self, place: Place) -> Ground:
        return self.ground.get(place, Ground())

    def effects_at(self, place: Place) -> Effects:
        return effects(self.ground_at(place), self.settings)

    def hostile(self, place: Place, side: Side) -> bool:
        return any(unit.side is not side for unit in self.units.get(place, ()))

    def around(self, place: Place) -> Iterator[Place]:
        near = (Place(place.file + across, place.row + up) for across in (-1, 0, 1) for up in (-1, 0, 1))
        return (other for other in near if other != place and other in self)

    def in_contact(self, place: Place, side: Side) -> bool:
        return any(other.borders(place) and self.hostile(other, side) for other in self.around(place))


class Limit(Enum):
    """Each of these can be lifted in turn, to find out why a sector is out of reach."""

    STOPS = auto()
    SCREEN = auto()
    DIAGONAL = auto()
    CONTACT = auto()
    DISTANCE = auto()


def move_setting(item: Item, settings: Settings) -> str | None:
    item = plays_as(item, settings)
    if item in ON_FOOT:
        return None
    return {Item.ARMOR: "armor_move", Item.MACHINE_GUNS: "nest_move"}.get(item, "cavalry_move")


def allowance(item: Item, settings: Settings) -> int:
    name = move_setting(item, settings)
    return int(getattr(settings, name)) if name else 1


def assumed_limits(item: Item, settings: Settings) -> set[Limit]:
    """A limit whose setting the players have confirmed is as firm as a printed one."""
    rests_on = {Limit.STOPS: "ground_stops", Limit.DISTANCE: move_setting(item, settings)}
    limits = {limit for limit, name in rests_on.items() if name and settings.standing(name) is Standing.ASSUMED}
    if item in (Item.ARMOR, Item.MACHINE_GUNS):
        limits.add(Limit.DIAGONAL)
    return limits


def can_step(table: Table, unit: Unit, here: Place, there: Place, lifted: Collection[Limit]) -> bool:
    item = plays_as(unit.item, table.settings)
    if table.hostile(there, unit.side) or (item is Item.ARMOR and table.effects_at(there).bars_vehicles):
        return False
    if here.borders(there):
        return True
    corners = (Place(here.file, there.row), Place(there.file, here.row))
    if table.settings.infiltration and all(table.hostile(corner, unit.side) for corner in corners):
        return (item is Item.ASSAULT and table.year >= INFILTRATION_YEAR) or Limit.SCREEN in lifted
    return item in MOUNTED or Limit.DIAGONAL in lifted


def walk(table: Table, unit: Unit, start: Place, lifted: Collection[Limit], strategic: bool) -> set[Place]:
    def quiet(place: Place) -> bool:
        return Limit.CONTACT in lifted or not table.in_contact(place, unit.side)

    def halts(place: Place) -> bool:
        ground = table.effects_at(place)
        return ground.stops and Limit.STOPS not in lifted and not (strategic and ground.paved)

    if strategic and not (table.settings.strategic_moves and quiet(start)):
        return set()
    steps = table.width * table.depth if Limit.DISTANCE in lifted else allowance(unit.item, table.settings)
    seen, front = {start}, {start}
    for _ in range(2 * steps if strategic else steps):
        entered = {b for a in front for b in table.around(a) if b not in seen and can_step(table, unit, a, b, lifted)}
        if strategic:
            entered = {place for place in entered if quiet(place) and not halts(place)}
        seen |= entered
        front = {place for place in entered if not halts(place)}
    return seen - {start}


def reach(table: Table, unit: Unit, start: Place, lifted: Collection[Limit] = ()) -> set[Place]:
    return walk(table, unit, start, lifted, False) | walk(table, unit, start, lifted, True)


def crowded(count: int, settings: Settings) -> bool:
    return bool(settings.close_order) and count > settings.stacking


def no_room(table: Table, units: Sequence[Unit], place: Place) -> Text | None:
    """Says why these units cannot stand in a sector, however they get there. Returns None if they can."""
    settings, ground = table.settings, table.ground_at(place)
    if any(table.hostile(place, unit.side) for unit in units):
        return T("The enemy holds {sector}.", sector=str(place))
    if table.effects_at(place).bars_vehicles and any(unit.item is Item.ARMOR for unit in units):
        return T("{terrain} is closed to vehicles.", terrain=ground.terrain)
    stack = [*table.units.get(place, ()), *units]
    count, limit = len(stack), settings.stacking
    closes_up = settings.close_order and any(plays_as(unit.item, settings) in FOOT for unit in stack)
    if count <= (limit + 1 if closes_up else limit):
        return None
    words = T("{sector} would hold {count} units, and {limit} fit.", sector=str(place), count=count, limit=limit)
    hint = [T("Close order makes room for one more of infantry.")] if settings.close_order else []
    return join([words.marked(settings.standing("stacking")), *hint])


@dataclass(frozen=True)
class Verdict:
    obstacle: Text | None = None
    doubtful: bool = False  # The obstacle rests on an assumed value, so the player may overrule it.
    strategic: bool = False


def reason(limit: Limit, unit: Unit, settings: Settings) -> Text:
    steps = allowance(unit.item, settings)
    words = {
        Limit.STOPS: T("Bad ground on the way ends the move."),
        Limit.SCREEN: T("Only assault troops, from 1916, pass between two enemy sectors (rule 19)."),
        Limit.DIAGONAL: T("{unit}: no diagonal moves.", unit=unit.item),
        Limit.CONTACT: T("A strategic move must never be next to the enemy (rule 20)."),
        Limit.DISTANCE: TN("{unit}: a move is {n} sector.", "{unit}: a move is {n} sectors.", steps, unit=unit.item),
    }[limit]
    return words.marked(Standing.ASSUMED) if limit in assumed_limits(unit.item, settings) else words


def judge_one(table: Table, unit: Unit, start: Place, end: Place) -> Verdict:
    if end in reach(table, unit, start):
        if unit.moved:
            return Verdict(T("{unit}: already moved this turn.", unit=unit.item).marked(Standing.ASSUMED), True)
        return Verdict(strategic=end not in walk(table, unit, start, (), False))
    assumed = assumed_limits(unit.item, table.settings)
    doubtful = end in reach(table, unit, start, assumed)
    if not doubtful and end not in reach(table, unit, start, list(Limit)):
        return Verdict(T("{unit}: the enemy or the ground bars every way there.", unit=unit.item))
    culprit = next((limit for limit in Limit if end in reach(table, unit, start, [limit])), Limit.DISTANCE)
    limits = [culprit]
    if doubtful and culprit not in assumed:
        # Without the assumed limits, the unit could go round whatever is in its way.
        limits.append(next(limit for limit in reversed(Limit) if limit in assumed))
    return Verdict(join([reason(limit, unit, table.settings) for limit in limits]), doubtful)


def judge(table: Table, units: Sequence[Unit], start: Place, end: Place) -> Verdict:
    """Says whether a group can make a move. A firm obstacle is named before a doubtful one."""
    if end == start:
        return Verdict(T("They are already there."))
    if obstacle := no_room(table, units, end):
        return Verdict(obstacle)
    verdicts = [judge_one(table, unit, start, end) for unit in dict.fromkeys(units)]
    stopped = sorted((verdict for verdict in verdicts if verdict.obstacle), key=lambda verdict: verdict.doubtful)
    return stopped[0] if stopped else Verdict(strategic=any(verdict.strategic for verdict in verdicts))


def destinations(table: Table, units: Sequence[Unit], start: Place) -> list[Place]:
    if not units or any(unit.moved for unit in units):
        return []
    common = set.intersection(*(reach(table, unit, start) for unit in set(units)))
    return sorted(place for place in common if not no_room(table, units, place))
