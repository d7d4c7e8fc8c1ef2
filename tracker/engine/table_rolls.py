"""Builds the action `roll-<name>`, which each of a game's declared tables gets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rules.rolls import Roll
from rules.table import Factor, Heading, Lookup, Table
from rules.text import T, Text, Value, join, signed
from tracker.engine.charts import Face
from tracker.engine.play import Play
from tracker.engine.slices import face_values
from tracker.engine.table_forms import FIGURE_FIELDS, fields_of, has_strip, look_up, tappable_form
from tracker.engine.tables import column_words, column_working
from tracker.forms.fields import Form, form_of
from tracker.models import EntryKind

if TYPE_CHECKING:
    from tracker.engine.definition import GameKind

SCALE_REACH, MAX_SHORT_HEAD_LENGTH = 3, 4
LEGENDS = {Heading.ODDS: T("Odds"), Heading.DIFFERENTIAL: T("Differential"), Heading.STRENGTH: T("Strength")}


@dataclass(frozen=True)
class TableRoll:
    roll: Roll
    lookup: Lookup[Any]
    cell: Any
    values: Mapping[str, Any]


@dataclass(frozen=True)
class ModifierInputs:
    """Lays out a roll's modifiers for parts/modifiers.html."""

    factors: Sequence[Factor]
    limit: int | None = None

    @property
    def named(self) -> list[Factor]:
        """These are the table's own, which the players tick or count."""
        return [factor for factor in self.factors if factor.is_input and factor.least == 0]

    @property
    def free(self) -> list[Factor]:
        """These go either way, and stand for whatever the table leaves out."""
        return [factor for factor in self.factors if factor.is_input and factor.least < 0]

    @property
    def scale(self) -> range:
        """Returns the values of the free die modifier that take one tap."""
        reach = min(SCALE_REACH, SCALE_REACH if self.limit is None else self.limit)
        return range(-reach, reach + 1) if reach and any(each.name == "modifier" for each in self.free) else range(0)


@dataclass(frozen=True)
class BlankForm:
    """Lays out a table's form for default/roll.html."""

    table: Table[Any]
    inputs_template = "parts/table-inputs.html"

    @property
    def modifiers(self) -> ModifierInputs:
        return ModifierInputs(self.table.factors, self.table.limit)

    @property
    def figures(self) -> list[str]:
        return list(FIGURE_FIELDS.get(self.table.heading, ()))

    @property
    def legend(self) -> Text:
        return LEGENDS.get(self.table.heading, T("Column"))

    @property
    def scales(self) -> list[tuple[str, Sequence[Any]]]:
        """Returns the columns that can be tapped, by terrain. That is blank for a table with one line of heads."""
        if not self.table.picks_column or self.table.column_from:
            return []
        return [(terrain, part.columns) for terrain, part in (self.table.in_terrain or {"": self.table}).items()]

    @property
    def has_long_heads(self) -> bool:
        return any(len(str(head)) > MAX_SHORT_HEAD_LENGTH for _, heads in self.scales for head in heads)

    @property
    def faces(self) -> list[Face]:
        return [Face(number) for number in face_values(self.table)] if has_strip(self.table) else []

    @property
    def slots(self) -> range:
        """Numbers the real dice of a table that has no strip."""
        return range(1, 1 + (0 if has_strip(self.table) else self.table.dice.count))


def roll_form(table: Table[Any], kind: GameKind) -> type[Form]:
    return form_of(tappable_form(table), **fields_of(table), **kind.roll_fields(table))


def make_roll(printed: Table[Any], play: Play, values: Mapping[str, Any]) -> TableRoll:
    """Rolls on a table with its form's values, under the game's present conditions and counters."""
    table = play.settings(play.kind.defaults).table(printed)
    today = play.kind.today(play, table.name)
    given = {name: today[name] for name in table.given_by_game} | ({"column": None} if table.column_from else {})
    lookup = look_up(table, {**values, **given})
    cell, explanation = play.roll_on(lookup, table.title)
    terrain = [values["terrain"]] if table.terrains else []
    column = [lookup.table.columns[lookup.column]] if table.picks_column else []
    circumstances: list[Value] = [table.title, *terrain, *column, *([signed(lookup.drm)] if lookup.drm else [])]
    about, dice = join(circumstances), table.as_shown(play.faces[-table.dice.count :])
    working = [*terrain, *column_working(lookup), *column_words(lookup), explanation]
    roll = Roll(table.title, table.words(cell), dice, about, working=working, short_title=about)
    return TableRoll(roll, lookup, cell, values)


def roll_table(printed: Table[Any], play: Play, /, **values: Any) -> None:
    play.kind.on_table_roll(play, make_roll(printed, play, values))


def log_table_roll(play: Play, rolled: TableRoll) -> None:
    """By default such a roll is only a line in the log, which Undo passes over."""
    play.entry_kind = EntryKind.ROLL
    play.log_roll(rolled.roll)
