"""A game tells the core about itself with these classes. The core never tests a game's name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Protocol

from django import forms
from django.apps import apps
from django.http import HttpRequest, HttpResponse

from rules.mending import Mendable
from rules.sequence import TurnSequence
from rules.settings import BaseSettings
from rules.table import Table
from rules.text import T, Term, Text, Value, join
from tracker.engine.board import Board, State, Viewpoint
from tracker.engine.charts import Chart
from tracker.engine.course import Course
from tracker.engine.parts import COMMON, Action, Context, Parts, Tool, check_signature
from tracker.engine.play import Play
from tracker.engine.setups import Outcome, SetUp
from tracker.engine.table_rolls import TableRoll, log_table_roll, roll_form, roll_table
from tracker.engine.tables import chart_of
from tracker.forms.columns import Column
from tracker.forms.fields import Form, OneLine, form_of
from tracker.models import GM, SPECTATOR, TABLE, Change, Track

NameForm = form_of(name=OneLine(T("Name"), 80, ""))
# Measures are the report's charts by title, each with its lines. A line has its present value, or a counter's name.
Measures = Mapping[Text, Mapping[Text, int | str]]


@dataclass(frozen=True)
class CounterSpec:
    name: str
    label: Text  # "{side}" in the label stands for the name of the side whose colour the counter wears.
    side: str = ""  # Only this side may change the counter by hand. If it is blank, anyone may.
    colour: str = ""  # The counter wears this side's colour.
    short: Text | None = None  # This shorter label is used where the surroundings already say the rest.
    high: int = 9999
    key: str = ""  # This key raises the counter, and lowers it with Shift.
    low: int = 0
    secret: bool = False  # Only its side sees a secret counter.
    # This goes before its panel's name, so that a name which a player chose cannot clash with another panel's.
    prefix: str = ""

    @property
    def panel(self) -> str:
        return self.prefix + self.name

    @property
    def owner(self) -> str:
        return self.side if self.secret else ""


@dataclass(frozen=True)
class Page:
    slug: str
    title: Text
    serve: Callable[[HttpRequest], HttpResponse]


class Director(Protocol):
    """A game's `demo` function gets one of these, to play the demo with real actions."""

    def start(self, made_up: Mapping[str, int] | None = None, **options: Any) -> None: ...
    def do(self, role: str, action: str, /, **values: Any) -> None: ...
    def suggest(self, words: Text) -> None: ...
    @property
    def board(self) -> Board: ...


def counter_measures(view: Viewpoint) -> Measures:
    public = [spec.name for spec in view.kind.counters if not spec.secret]
    return {T("Counters"): {view.counter(name).label: name for name in public}} if public else {}


def counter_score(view: Viewpoint) -> Value:
    public = [spec for spec in view.kind.counters if not spec.secret]
    return [join([view.counter(each.name).label, view.count(each.name)]) for each in public]


@dataclass(eq=False, kw_only=True)
class GameKind:
    """Defines a game. It needs a slug, a title, its sides and its sequence, and the rest has defaults."""

    slug: str
    title: Text
    sides: Sequence[Term]
    sequence: TurnSequence
    blurb: Text | None = None
    counters: Sequence[CounterSpec] = ()
    # This is the game's settings dataclass, at its defaults.
    defaults: BaseSettings = field(default_factory=BaseSettings)
    # If the players can rename the sides, this is the track that holds each `side` and its `name`.
    names: type[Track] | None = None
    # A spreadsheet may use these other names for each side.
    nicknames: Mapping[str, Sequence[str]] = field(default_factory=dict)

    # Each table gets a chart, a form on the default screen, and an action called `roll-<name>`.
    tables: Sequence[Table[Any]] = ()
    cells_as_written: bool = False  # Their grids and die strips show each cell as it is written, in place of its words.
    # This gives more fields for the action that rolls a table.
    roll_fields: Callable[[Table[Any]], Mapping[str, forms.Field]] = lambda table: {}
    # This logs a table's roll, and may act on its result.
    on_table_roll: Callable[[Play, TableRoll], None] = log_table_roll
    # Given the settings, this lists the other tables whose cells an owner may change, as they are printed.
    printed: Callable[[Any], Sequence[Mendable]] = lambda settings: ()
    charts: Sequence[Chart] = ()
    # Given a chart's slug, this says what its form starts with inside a game, such as today's weather.
    today: Callable[[Board, str], dict[str, str]] = lambda board, chart: {}
    pages: Sequence[Page] = ()

    start_form: type[Form] = NameForm
    course: Course = field(default_factory=Course)
    set_up: SetUp = field(default_factory=SetUp)
    parts: Parts = field(default_factory=Parts)
    demo: Callable[[Director], None] | None = None
    # This refuses settings that make no sense together, or in this game.
    check_settings: Callable[[Play], None] = lambda play: None
    # This says whether a row from a file names only things that the game has.
    accepts_row: Callable[[Track], bool] = lambda row: True
    # This adds topics for panels to watch, where it depends on the game's state whether a change matters to them.
    more_topics: Callable[[Board, Sequence[Change]], set[str]] = lambda board, changes: set()
    # This is the context of the parts of a seat's page that no push changes, such as blank forms.
    page_context: Callable[[Viewpoint], Context] = lambda view: {}

    # The console shows the score, an event's results use the outcome, and the report plots the measures.
    score: Callable[[Viewpoint], Value] = counter_score
    outcome: Callable[[Viewpoint], Outcome] = lambda view: Outcome(view.kind.score(view))
    measures: Callable[[Viewpoint], Measures] = counter_measures

    def __post_init__(self) -> None:
        declared = [chart_of(table, as_written=self.cells_as_written, tappable=True) for table in self.tables]
        self.charts = [*declared, *self.charts]

    @property
    def roles(self) -> list[str]:
        return [*self.sides, TABLE, GM, SPECTATOR]

    @cached_property
    def tracks(self) -> Mapping[str, type[Track]]:
        models = (model for model in apps.get_models() if model._meta.app_label in ("tracker", self.app_label))
        return {model.track_name(): model for model in models if issubclass(model, Track)}

    @cached_property
    def counter_specs(self) -> Mapping[str, CounterSpec]:
        return {spec.name: spec for spec in self.counters}

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        actions = COMMON.actions | self.parts.actions
        for table in self.tables:
            actions[f"roll-{table.name}"] = Action(partial(roll_table, table), partial(roll_form, table))
        return actions

    @cached_property
    def tools(self) -> Mapping[str, Tool]:
        return COMMON.tools | self.parts.tools

    @cached_property
    def loaders(self) -> Mapping[str, Sequence[Column]]:
        return COMMON.loaders | self.parts.loaders

    def check_actions(self) -> None:
        """Compares each action with its form. A form that depends on the game cannot be built any earlier."""
        for action in (COMMON.actions | self.parts.actions).values():
            check_signature(action.handler, action.form(self))

    def editable_tables(self, settings: BaseSettings) -> dict[str, Mendable]:
        tables: list[Mendable] = [*self.tables, *self.printed(settings)]
        return {table.key: table for table in tables}

    # A game that comes from a `GameSource` overrides the methods below.

    @property
    def key(self) -> str:
        """A stored game names its definition by this key."""
        return self.slug

    @property
    def template_folder(self) -> str:
        return self.slug

    @property
    def app_label(self) -> str:
        """Names the Django app that holds the game's tracks."""
        return self.slug

    def header(self) -> dict[str, str]:
        """Returns what an export or a scenario must say, so that another server can find the game."""
        return {"kind": self.key}

    def store(self) -> None:
        """Stores whatever it takes to find this definition again by its key."""

    def save_for(self, device: str) -> None:
        """Offers the game on that browser's home page from now on."""

    def extended_by(self, state: State) -> GameKind:
        """Returns the definition with what the state's `extends_definition` tracks add to it, and no other addition."""
        return self
