"""What a game tells the core about itself. The core never tests a game's name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from django import forms
from django.apps import apps
from django.http import HttpRequest, HttpResponse, QueryDict

from rules.text import Term, Text, Value
from tracker.engine.charts import Chart
from tracker.forms.fields import Form, form_of
from tracker.forms.spreadsheets import Cells, Column
from tracker.models import Entry, Game, Track

if TYPE_CHECKING:
    from tracker.engine.board import Board, Viewpoint
    from tracker.engine.play import Play
    from tracker.seats.demo import Director

Deed = TypeVar("Deed", bound=Callable[..., None])
Context = dict[str, Any]
Builder = TypeVar("Builder", bound=Callable[..., Context])
Topic = type[Track] | str


@dataclass(frozen=True)
class Action:
    deed: Callable[..., None]
    form: Callable[[GameKind], type[Form]]
    # Talk goes on in a paused game.
    while_paused: bool = False
    gm_only: bool = False


@dataclass(frozen=True)
class Panel:
    """A part of the screen, pushed again whenever something that it watches changes."""

    name: str
    template: str
    watches: frozenset[str]
    context: Callable[[Viewpoint], Context]


@dataclass(frozen=True)
class Tool:
    """A part of the screen that one device asks for as its player makes choices. It changes nothing."""

    template: str
    context: Callable[[Viewpoint, QueryDict], Context]


@dataclass(frozen=True)
class CounterSpec:
    name: str
    # "{side}" in it stands for the name of the side whose colour it wears.
    label: Text
    # Who may change it by hand; blank for anyone.
    side: str = ""
    # Whose colour it wears.
    colour: str = ""
    # The label without what the surroundings already say.
    short: Text | None = None
    high: int = 9999
    # The keyboard shortcut that raises it; with Shift, it lowers it.
    key: str = ""


@dataclass(frozen=True)
class Status:
    """Where a game stands, for the header, the tab's title and the console."""

    turn: Text
    phase: Text
    to_move: str = ""
    # Shown beside the turn: a date, or a place.
    when: Text | None = None
    # An icon's name and its words, such as the weather.
    badge: tuple[str, Text] | None = None


@dataclass(frozen=True)
class Page:
    slug: str
    title: Text
    view: Callable[[HttpRequest], HttpResponse]


class Parts:
    """Actions and panels, registered by decorator. `COMMON` holds those of every game."""

    def __init__(self) -> None:
        self.actions: dict[str, Action] = {}
        self.panels: dict[str, Panel] = {}
        self.tools: dict[str, Tool] = {}
        self.loaders: dict[str, Sequence[Column]] = {}

    def action(
        self,
        form: type[Form] | Callable[[GameKind], type[Form]] | None = None,
        /,
        *,
        while_paused: bool = False,
        gm_only: bool = False,
        **fields: forms.Field,
    ) -> Callable[[Deed], Deed]:
        """The function's name is the action's. It receives the play, then the form's clean values by name."""
        source = form or form_of(**fields)

        def register(deed: Deed) -> Deed:
            choose: Any = (lambda kind: source) if isinstance(source, type) else source
            self.actions[deed.__name__.replace("_", "-")] = Action(deed, choose, while_paused, gm_only)
            return deed

        return register

    def add_panel(
        self, name: str, template: str, watches: Iterable[Topic], context: Callable[[Viewpoint], Context]
    ) -> None:
        topics = frozenset(topic if isinstance(topic, str) else topic.track_name() for topic in watches)
        self.panels[name] = Panel(name, template, topics, context)

    def panel(self, template: str, *watches: Topic) -> Callable[[Builder], Builder]:
        """The function's name is the panel's. It turns a view into the template's context."""

        def register(context: Builder) -> Builder:
            self.add_panel(context.__name__.replace("_", "-"), template, watches, context)
            return context

        return register

    def tool(self, template: str) -> Callable[[Builder], Builder]:
        """The function's name is the tool's. It turns a view and a query into the template's context."""

        def register(context: Builder) -> Builder:
            self.tools[context.__name__.replace("_", "-")] = Tool(template, context)
            return context

        return register

    def loader(self, columns: Sequence[Column], **fields: forms.Field) -> Callable[[Deed], Deed]:
        """An action that also takes `cells`, the rows of a spreadsheet, and can be previewed."""

        def register(deed: Deed) -> Deed:
            self.loaders[deed.__name__.replace("_", "-")] = columns
            return self.action(form_of(cells=Cells(columns), **fields))(deed)

        return register


COMMON = Parts()


@dataclass(eq=False)
class GameKind:
    slug: str
    title: Text
    blurb: Text
    sides: Sequence[Term]
    # The game's settings dataclass, at its defaults.
    defaults: Any
    counters: Sequence[CounterSpec]
    parts: Parts
    start_form: type[Form]
    start: Callable[..., None]
    status: Callable[[Board], Status]
    side_name: Callable[[Board, str], Text]
    # What the clock may hold.
    turns: range
    phases: Sequence[str]
    # One line for the console.
    score: Callable[[Viewpoint], Value]
    # For the report: each chart's title, then each of its lines with today's value.
    measures: Callable[[Viewpoint], Mapping[Text, Mapping[Text, int]]]
    # Starts a game and plays it for a while.
    demo: Callable[[Director], None]
    # The tracks that `status` and `side_name` read, besides the clock.
    status_tracks: Sequence[Topic] = ()
    # Refuses settings that make no sense together or in this game.
    check_settings: Callable[[Play], None] = field(default=lambda play: None)
    # More topics for the panels, where whether a change matters to them depends on the game's state.
    more_topics: Callable[[Board, set[str]], set[str]] = field(default=lambda board, topics: set())
    # Of a game's changes, oldest first, those that are play. Rolling back to the first turn leaves the others.
    played: Callable[[list[Entry]], list[Entry]] = field(default=lambda entries: entries)
    charts: Sequence[Chart] = ()
    # What a chart's form starts with inside a game, such as today's weather.
    today: Callable[[Board, str], dict[str, str]] = field(default=lambda board, chart: {})
    # Pages that need no game, besides the charts.
    pages: Sequence[Page] = ()
    # For the parts of a seat's page that no push changes, such as blank forms.
    page_context: Callable[[Viewpoint], Context] = field(default=lambda view: {})

    @cached_property
    def tracks(self) -> Mapping[str, type[Track]]:
        models = (model for label in ("tracker", self.slug) for model in apps.get_app_config(label).get_models())
        return {model.track_name(): model for model in models if issubclass(model, Track)}

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        return COMMON.actions | self.parts.actions

    @cached_property
    def counter_specs(self) -> Mapping[str, CounterSpec]:
        return {spec.name: spec for spec in self.counters}

    def opponent(self, side: str) -> str:
        return next(other for other in self.sides if other != side)


KINDS: dict[str, GameKind] = {}


def register(kind: GameKind) -> None:
    KINDS[kind.slug] = kind


def of(game: Game) -> GameKind:
    return KINDS[game.kind]
