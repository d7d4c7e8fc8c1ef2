"""A chart is one form and one function. They serve its page, its JSON and the previews inside a game."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

from rules.text import T, Text, Value, plain
from rules.working import chances
from tracker.forms.fields import Form

H = TypeVar("H", bound=Hashable)
# These turn a result into its words, into what the API says of it, and into its tone.
WordsOf = Callable[[H], Value]
DataOf = Callable[[H], Mapping[str, Any]]
ToneOf = Callable[[H], str]
# A spot is a table's number, then a row and a column. With None for one of those, it is a whole column or row.
Spot = tuple[int, int | None, int | None]


@dataclass(frozen=True)
class Bar:
    label: Value
    chance: Fraction
    tone: str = ""  # The tone is "good", "bad" or blank, as whoever rolls would see it.
    data: Mapping[str, Any] = field(default_factory=dict)  # The API gives this data for the outcome.


@dataclass(frozen=True)
class Face:
    number: int
    words: Value = ""
    marks: Sequence[Value] = ()  # The marks abbreviate the words, in a line or two of a few letters each.
    tone: str = ""


@dataclass(frozen=True)
class Answer:
    data: Mapping[str, Any]
    headline: Value
    working: Sequence[Value] = ()
    bars: Sequence[Bar] = ()
    remarks: Sequence[Value] = ()
    lit: Sequence[Spot] = ()
    # A chart that draws more than bars names its own template, which reads `extra`.
    template: str = ""
    extra: Any = None
    faces: Sequence[Face] = ()
    # The answer depends on these settings. In a game, one that is still unanswered is asked about in its place.
    rests_on: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        words = {"summary": plain(self.headline), "working": [plain(line) for line in (*self.working, *self.remarks)]}
        odds = [{**bar.data, "summary": plain(bar.label), "chance": float(bar.chance)} for bar in self.bars]
        return {**self.data, **words, **({"chances": odds} if odds else {})}


@dataclass(frozen=True)
class Grid:
    """Holds a table as the card prints it. Each row starts with its heading."""

    caption: Value
    head: Sequence[Value]
    rows: Sequence[Sequence[Value]]
    notes: Sequence[Value] = ()
    # A tap on each row's or column's heading enters this query in the chart's form. A blank one enters nothing.
    row_picks: Sequence[str] = ()
    column_picks: Sequence[str] = ()
    more_heads: Sequence[Sequence[Value]] = ()  # These lines of heads come under the first, one for each terrain.


def picks_of(field: str, values: Iterable[object]) -> list[str]:
    """Returns the picks for rows or columns that each stand for one value of a field."""
    return [f"{field}={value}" for value in values]


@dataclass(frozen=True)
class Shelf:
    """Groups charts in the index. `icon` names a symbol in static/icons.svg."""

    title: Text
    icon: str = "charts"

    def holding(self, *charts: "Chart") -> list["Chart"]:
        return [replace(chart, shelf=self) for chart in charts]


@dataclass(frozen=True)
class Chart:
    slug: str
    title: Text
    form: type[Form]
    answer: Callable[..., Answer]  # This function receives the settings, then the form's clean values by name.
    grids: Callable[[Any], Sequence[Grid]]
    example: Mapping[str, str] = field(default_factory=dict)  # The chart's page opens with these values in its form.
    # A chart names its own template when listing the form's fields in order will not do.
    template: str = "charts/fields.html"
    shelf: Shelf = Shelf(T("Tables"))
    # This is the route of the tab that has this form. Inside a game, the chart shows its tables and links there.
    played_at: str = ""
    # Given the settings and the form's valid values, this lists the `Slices` from which a browser picks its strip.
    slices: Callable[[Any, Mapping[str, Any]], Sequence[Any]] = lambda settings, values: ()


class InvalidQuery(Exception):
    def __init__(self, errors: dict[str, list[str]]) -> None:
        self.errors = errors


def answer_query(chart: Chart, settings: Any, data: Mapping[str, Any]) -> Answer:
    form = chart.form(data)
    if not form.is_valid():
        raise InvalidQuery(form.problems())
    return chart.answer(settings, **form.cleaned_data)


def bars(outcomes: Iterable[H], label: WordsOf[H], data: DataOf[H], tone: ToneOf[H] = lambda _: "") -> list[Bar]:
    """Returns one bar for each distinct outcome, given the outcome of every equally likely roll."""
    return [Bar(label(outcome), chance, tone(outcome), data(outcome)) for outcome, chance in chances(outcomes).items()]


def json_number(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else float(value)
