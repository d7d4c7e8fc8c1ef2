"""Builds the form of a declared table, and looks its values up."""

from collections.abc import Collection, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar, TypeVar

from rules.bands import is_on_d66
from rules.conditions import Condition
from rules.dice import ZERO_IS_HIGHEST
from rules.table import Factor, Heading, Lookup, Table
from rules.text import Refusal, T, join, not_one_of
from tracker.engine.charts import H
from tracker.forms.fields import Control, Die, Field, Flag, Form, Pick, Stepper, Sum, SumFromZero, Whole, form_of

F = TypeVar("F", bound=Field)
MAX_STRIP_FACES = 20
FIGURE_FIELDS: dict[Heading, dict[str, Field]] = {
    Heading.ODDS: {"attack": Sum(T("Attack"), Sum.REQUIRED), "defense": Sum(T("Defense"), Sum.REQUIRED)},
    Heading.DIFFERENTIAL: {"attack": SumFromZero(T("Attack")), "defense": SumFromZero(T("Defense"))},
    Heading.STRENGTH: {"strength": SumFromZero(T("Strength"))},
}


class DieFromZero(Die):
    """This die's highest face counts as 0, and may be entered as 0."""

    def numbers(self) -> range:
        return range(self.high) if self.high in ZERO_IS_HIGHEST else super().numbers()

    def parse(self, raw: str) -> Any:
        return super().parse(str(self.high) if raw == "0" else raw)


class TensAndUnits(Whole):
    def parse(self, raw: str) -> Any:
        if not is_on_d66(number := super().parse(raw)):
            raise Refusal(T("d66 cannot show {number}.", number=number))
        return number


class ConditionValue(Pick):
    """Takes a value of the condition by its label in any language."""

    def __init__(self, condition: Condition) -> None:
        super().__init__(condition.label, condition.values, condition.first)
        self.condition = condition

    def parse(self, raw: str) -> Any:
        return super().parse(self.condition.value_called(raw) or raw)


class ColumnOrFigures(Form):
    """The figures are needed unless they are all blank and a column is given. If they are given, they decide."""

    figures: ClassVar[Sequence[str]] = ()

    @property
    def has_figures(self) -> bool:
        return any(str(self.data.get(name) or "").strip() for name in self.figures)

    def clean(self) -> None:
        if self.has_figures:
            self.cleaned_data["column"] = None
        elif self.cleaned_data.get("column") is not None:
            for name in self.figures:
                del self.errors[name]
                self.cleaned_data[name] = None

    def values(self) -> dict[str, Any]:
        if not (self.has_figures or self.data.get("column")):
            labels = [str(self.fields[name].label) for name in self.figures]
            raise Refusal(T("Tap a column, or work it out from: {figures}.", figures=labels))
        return super().values()


def hidden(field: F) -> F:
    field.widget = Control("hidden")
    return field


def as_written(names: Collection[Any]) -> dict[Any, Any]:
    return {name: join([name]) for name in names}


def has_strip(table: Table[Any]) -> bool:
    return table.dice.count == 1 and table.dice.sides <= MAX_STRIP_FACES


def die_field(table: Table[Any]) -> Field:
    if has_strip(table):
        return (DieFromZero if table.faces[0][-1] == 0 else Die)(table.dice.sides)
    least, most = (sum(map(end, table.faces)) for end in (min, max))
    return (TensAndUnits if table.is_d66 else Whole)(T("Total of the dice"), least, most, None)


def column_fields(table: Table[Any]) -> dict[str, Field]:
    if table.column_from:
        return {"column": hidden(Pick(T("Column"), as_written(table.columns), None))}
    choice: dict[str, Field] = {"column": Pick(T("Column"), as_written(table.columns))} if table.picks_column else {}
    terrain: dict[str, Field] = {"terrain": Pick(T("Terrain"), as_written(table.terrains))} if table.terrains else {}
    return terrain | FIGURE_FIELDS.get(table.heading, choice)


def factor_fields(factors: Sequence[Factor]) -> dict[str, Field]:
    return {f.name: Stepper(f.label, f.least, f.most) if f.most > 1 else Flag(f.label) for f in factors if f.name}


def fields_of(table: Table[Any]) -> dict[str, Field]:
    return column_fields(table) | factor_fields(table.factors)


def condition_fields(conditions: Sequence[Condition], used: Collection[str]) -> dict[str, Field]:
    """A chart takes every condition of its game, and shows those that it depends on."""
    fields = {condition.name: ConditionValue(condition) for condition in conditions}
    return {name: field if name in used else hidden(field) for name, field in fields.items()}


def tappable_form(table: Table[Any]) -> type[Form]:
    """Returns the base of a form on which `column` can stand in for the table's figures."""
    if table.heading not in FIGURE_FIELDS:
        return Form
    heads = [head for part in table.in_terrain.values() or [table] for head in part.columns]
    form: Any = form_of(ColumnOrFigures, column=hidden(Pick(T("Column"), as_written(heads), None)))
    form.figures = list(FIGURE_FIELDS[table.heading])
    return form  # type: ignore[no-any-return]


def picked_head(table: Table[Any], values: Mapping[str, Any]) -> Any:
    """Returns the head of the column that was tapped, or that a condition picks, or else None."""
    if values.get("column") is None and table.column_from:
        return table.column_from.columns[values[table.column_from.condition]]
    return values.get("column")


def look_up(table: Table[H], values: Mapping[str, Any]) -> Lookup[H]:
    table, facts = table.in_terrain[values["terrain"]] if table.terrains else table, SimpleNamespace(**values)
    if (head := picked_head(table, values)) is None or not table.picks_column:
        return table.look_up(*(values[name] for name in FIGURE_FIELDS.get(table.heading, ())), facts=facts)
    if head not in table.columns:
        raise Refusal(not_one_of(head, table.columns))
    return table.look_up_from(table.columns.index(head), facts)
