"""A chart is one form and one function. They serve its page, its JSON and the previews inside a game."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

from rules.text import T, Text, Value, plain
from rules.working import chances
from tracker.forms.fields import Form

H = TypeVar("H", bound=Hashable)
# A table's number, then its row and column, either of which may be left open.
Spot = tuple[int, int | None, int | None]


@dataclass(frozen=True)
class Bar:
    label: Value
    chance: Fraction
    # "good", "bad" or blank, for whoever rolls.
    tone: str = ""
    # What the API says of this outcome.
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Face:
    """What one face of a die would give."""

    number: int
    words: Value = ""
    # The same in a line or two of a few letters each.
    marks: Sequence[Value] = ()
    tone: str = ""


@dataclass(frozen=True)
class Answer:
    data: Mapping[str, Any]
    headline: Value
    working: Sequence[Value] = ()
    bars: Sequence[Bar] = ()
    remarks: Sequence[Value] = ()
    lit: Sequence[Spot] = ()
    # For a chart that draws more than bars.
    template: str = ""
    extra: Any = None
    faces: Sequence[Face] = ()
    # The settings that it depends on. Inside a game, one that nobody has answered yet is asked in its place.
    rests_on: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        words = {"summary": plain(self.headline), "working": [plain(line) for line in (*self.working, *self.remarks)]}
        odds = [{**bar.data, "summary": plain(bar.label), "chance": float(bar.chance)} for bar in self.bars]
        return {**self.data, **words, **({"chances": odds} if odds else {})}


@dataclass(frozen=True)
class Grid:
    """A table as on the card. Each row starts with its heading."""

    caption: Value
    head: Sequence[Value]
    rows: Sequence[Sequence[Value]]
    notes: Sequence[Value] = ()
    # A tap on each row's or column's heading enters this query in the chart's form. A blank one enters nothing.
    row_picks: Sequence[str] = ()
    column_picks: Sequence[str] = ()


def picks_of(field: str, values: Iterable[object]) -> list[str]:
    """For rows or columns that each stand for one value of a field."""
    return [f"{field}={value}" for value in values]


@dataclass(frozen=True)
class Shelf:
    """A group of charts in the index. `icon` is a symbol of static/icons.svg."""

    title: Text
    icon: str = "charts"

    def holding(self, *charts: "Chart") -> list["Chart"]:
        return [replace(chart, shelf=self) for chart in charts]


@dataclass(frozen=True)
class Chart:
    slug: str
    title: Text
    form: type[Form]
    # Receives the settings, then the form's clean values by name.
    answer: Callable[..., Answer]
    grids: Callable[[Any], Sequence[Grid]]
    # What its page opens with.
    example: Mapping[str, str] = field(default_factory=dict)
    # Lays the form out, where the order of its fields will not do.
    template: str = "charts/fields.html"
    shelf: Shelf = Shelf(T("Tables"))
    # The route of the tab that has this form. Inside a game, the chart then shows its tables and leads there.
    played_at: str = ""


class InvalidQuery(Exception):
    """What is wrong with a question put to a chart, by parameter."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        self.errors = errors


def answer_query(chart: Chart, settings: Any, data: Mapping[str, Any]) -> Answer:
    form = chart.form(data)
    if not form.is_valid():
        raise InvalidQuery(form.problems())
    return chart.answer(settings, **form.cleaned_data)


def bars(
    outcomes: Iterable[H],
    label: Callable[[H], Value],
    data: Callable[[H], Mapping[str, Any]],
    tone: Callable[[H], str] = lambda outcome: "",
) -> list[Bar]:
    """One bar for each outcome, given the outcome of every equally likely roll."""
    return [Bar(label(outcome), chance, tone(outcome), data(outcome)) for outcome, chance in chances(outcomes).items()]


def json_number(value: Fraction | None) -> int | float | None:
    return None if value is None else int(value) if value.denominator == 1 else float(value)
