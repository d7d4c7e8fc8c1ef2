"""An army list or a table, written into an address. Nothing is stored, so a link never lapses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from rules.marmitages.budget import DEFAULT_BUDGETS, PRICES, Line, Role
from rules.marmitages.terms import UNITS, Item, Place, places
from rules.marmitages.terrain import Ground, Terrain, Theater
from rules.text import Refusal, T
from tracker.games.marmitages import prices
from tracker.games.marmitages.fields import BATTLEFIELD_FIELDS
from tracker.kit import Column, Flag, Number, OneLine, Pick, Sheet, Stepper, Whole, Words, decimal, form_of, on_line

MAX_OF_AN_ITEM, MAX_LINES = 999, 60
COUNTS: dict[str, Any] = {item.value: Stepper(item.label, 0, MAX_OF_AN_ITEM) for item in PRICES}
LINE: dict[str, Any] = {
    "item": Pick(T("Plays as"), Item),
    "count": Stepper(T("Number"), 1, MAX_OF_AN_ITEM, 1),
    "price": Number(T("Price of each"), 0, prices.MAX_PRICE, None),
    "mountain": Flag(T("Mountain troops")),
    "arrives": Whole(T("Arrives on turn"), 0, 99, 0),
    "name": OneLine(T("Name"), 30, ""),
}
LineForm = form_of(**LINE)
ROLE, BUDGET = Pick(T("Role"), Role, Role.ATTACKER), Whole(T("Budget"), 1, 9999, None)
ListForm = form_of(title=OneLine(T("Name of the list"), 60, ""), role=ROLE, budget=BUDGET, **COUNTS)
MOUNTAIN_TROOPS = (
    *("troupes de montagne", "infanterie de montagne", "mountain troops", "mountain infantry"),
    *("chasseurs alpins", "Gebirgsjäger", "alpini"),
)
SYNONYMS = {
    Item.GREEN: ("inexperienced infantry", "infanterie inexpérimentée"),
    Item.INFANTRY: ("standard infantry", "infanterie standard", *MOUNTAIN_TROOPS),
    Item.ASSAULT: ("stormtroopers", "Sturmtruppen", "Arditi", "troupes d'assaut", "troupes d'assaut à pied"),
    Item.CYCLISTS: ("bicycles", "bicycle infantry", "infanterie cycliste"),
    Item.HEAVY_WEAPONS: (
        *("soutien d'armes lourdes mobiles", "soutien d'armes lourdes", "armes lourdes mobiles"),
        *("mobile heavy weapons", "heavy weapons support"),
    ),
    Item.MACHINE_GUNS: ("MG", "mitrailleuses", "nid de mitrailleuses"),
    Item.ARMOR: ("armour", "tanks", "blindés", "chars", "véhicules", "vehicles"),
    Item.ARTILLERY: ("AP", "PA", "artillerie", "artillerie lourde", "artillerie légère", "pions de PA"),
    Item.GAS: ("gaz",),
    Item.AVIATION: ("aviation",),
    Item.WIRE: ("barbed wire", "barbelés"),
    Item.BUNKERS: ("fortins",),
}
# This matches the extra words in "Unités cyclistes", "Section de barbelés", "Points d'aviation" and "Cavalry units".
PADDING = r"^(?:unit[ée]?|troupe|section|point)s? (?:de |d['’]|of )?| (?:unit|troop|section|point)s?$"
IMPLIED = {name: {"mountain": True} for name in MOUNTAIN_TROOPS}
ITEM_HEADERS = ("type", "troop", "troupe", "article", "élément")
COUNT_HEADERS = ("quantity", "qty", "quantité", "qté", "nombre", "nb")
PRICE_HEADERS = ("prix", "unit price", "unit cost", "prix unitaire", "coût unitaire")
TOTAL_HEADERS = ("total price", "total cost", "total de la ligne", "prix total", "coût total")
COLUMNS = (
    Column("item", Pick(T("Unit"), Item), ITEM_HEADERS, SYNONYMS, PADDING, implies=IMPLIED),
    Column("count", Whole(T("Number"), 0, MAX_OF_AN_ITEM), COUNT_HEADERS, counts=True),
    Column("name", LINE["name"], ("nom",)),
    Column("price", LINE["price"], PRICE_HEADERS, interpret=prices.interpret_prices),
    Column("line total", Number(T("Line total"), 0, 9999, None), TOTAL_HEADERS, interpret=prices.interpret_totals),
    Column("mountain", LINE["mountain"], ("montagne",)),
    Column("arrives", LINE["arrives"], ("turn", "tour", "arrival", "arrivée", "reinforcement", "renfort")),
)


def line_of(**values: Any) -> Line:
    line = Line(**values)
    if line.item is Item.OTHER and (not line.name or line.price is None):
        raise Refusal(T("A line that plays as nothing else needs a name and a price."))
    if line.mountain and line.item not in UNITS:
        raise Refusal(T("Only units can be mountain troops."))
    return replace(line, price=None) if line.price == PRICES.get(line.item) else line


def merge_lines(lines: Sequence[Line]) -> list[Line]:
    """Adds like lines together, and drops empty ones. Refuses a list that is too long."""
    counts: dict[Line, int] = {}
    for line in lines:
        counts[replace(line, count=0)] = counts.get(replace(line, count=0), 0) + line.count
    if len(counts) > MAX_LINES or any(count > MAX_OF_AN_ITEM for count in counts.values()):
        raise Refusal(T("A list holds at most {lines} lines, of {limit} each.", lines=MAX_LINES, limit=MAX_OF_AN_ITEM))
    return [replace(line, count=count) for line, count in counts.items() if count]


def lines_in(sheet: Sheet) -> list[Line]:
    lines = []
    for number, values in sheet.rows:
        with on_line(number):
            lines.append(line_of(**{name: values[name] for name in LINE}))
    return merge_lines(lines)


def line_code(line: Line) -> str:
    """Writes a line's fields with commas between them. The name comes last, so it may hold commas itself."""
    price = "" if line.price is None else decimal(line.price)
    return ",".join([line.item, str(line.count), price, str(int(line.mountain)), str(line.arrives), line.name])


@dataclass(frozen=True)
class ArmyList:
    lines: Sequence[Line]
    role: Role = Role.ATTACKER
    budget: int | None = None
    title: str = ""

    @classmethod
    def read(cls, query: QueryDict) -> "ArmyList":
        values = ListForm(query).values()
        lines = [Line(item, values[item]) for item in PRICES]
        for code in query.getlist("line"):
            lines.append(line_of(**LineForm(dict(zip(LINE, code.split(",", 5), strict=False))).values()))
        return cls(merge_lines(lines), values["role"], values["budget"], values["title"])

    @property
    def points(self) -> int:
        return self.budget or DEFAULT_BUDGETS[self.role]

    @property
    def values(self) -> dict[str, Any]:
        counts = {line.item.value: line.count for line in self.lines if line.plain}
        return {"title": self.title, "role": self.role, "budget": self.budget} | counts

    @property
    def address(self) -> str:
        query = self.values | {"line": [line_code(line) for line in self.lines if not line.plain]}
        written = urlencode({name: value for name, value in query.items() if value}, doseq=True)
        return f"{reverse('chart', args=['marmitages', 'army'])}?{written}"


LETTERS = dict(zip("odvesbr", Terrain, strict=True))
TableForm = form_of(**BATTLEFIELD_FIELDS, map=Words(T("Map"), 400, ""))


@dataclass(frozen=True)
class Layout:
    theater: Theater
    width: int
    depth: int
    grounds: Mapping[Place, Ground]

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> "Layout":
        values = TableForm(query).values()
        sectors, code = places(values["width"], values["depth"]), values.pop("map")
        if code and (len(code) != len(sectors) or not set(code) <= set(LETTERS)):
            raise Refusal(T("Map: this link is damaged, or was cut short."))
        grounds = {place: Ground(LETTERS[letter]) for place, letter in zip(sectors, code, strict=False)}
        return cls(**values, grounds=grounds)

    @property
    def code(self) -> str:
        """Returns a letter for each sector, row by row from A1."""
        letters = {terrain: letter for letter, terrain in LETTERS.items()}
        return "".join(letters[self.grounds.get(place, Ground()).terrain] for place in places(self.width, self.depth))

    @property
    def address(self) -> str:
        query = {"theater": self.theater, "width": self.width, "depth": self.depth, "map": self.code}
        return f"{reverse('chart', args=['marmitages', 'table'])}?{urlencode(query)}"


class Link(Words):
    """A field for the pasted address of an army list or a table. Only its query is read: nothing is fetched."""

    def __init__(self, page: str) -> None:
        super().__init__(T("Link"), 8000)
        self.page = page
        self.value_type = ArmyList if page == "army" else Layout

    def parse(self, raw: str) -> Any:
        # A link from the app has a # before its path.
        path, _, query = super().parse(raw).partition("?")
        query = query.partition("#")[0]
        if not path.endswith(f"/{self.page}/") or not query or query.count("&") > 200:
            raise Refusal(T("this is not the right kind of link. Copy the whole address from its page."))
        return (ArmyList if self.page == "army" else Layout).read(QueryDict(query))
