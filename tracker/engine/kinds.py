"""What a game tells the core about itself. The core never tests a game's name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar, cast

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.safestring import SafeString

from rules.settings import BaseSettings
from rules.table import Lookup, Table
from rules.text import T, Text, Value, join
from tracker.engine.board import Board, Viewpoint
from tracker.engine.charts import Chart
from tracker.engine.course import Course, Status
from tracker.engine.late import IfLate
from tracker.engine.outline import BUILDERS, OUTLINES, Outline, Topic, built, key_of, outline_of
from tracker.engine.play import Play
from tracker.engine.setups import Outcome, SetUp
from tracker.engine.tables import chart_of, column_words, column_working, fields_of, has_strip, look_up
from tracker.forms.columns import Column
from tracker.forms.fields import Form, Words, form_of
from tracker.forms.spreadsheets import Cells
from tracker.models import Change, EntryKind, Game, Track

Deed = TypeVar("Deed", bound=Callable[..., None])
Context = dict[str, Any]
# For a large panel: given the changes that a role may see, only the elements that they alter, each with its id. None
# has the whole panel drawn.
Patch = Callable[[Viewpoint, Sequence[Change]], SafeString | None]
Builder = TypeVar("Builder", bound=Callable[..., Context])


@dataclass(frozen=True)
class Action:
    deed: Callable[..., None]
    form: Callable[[GameKind], type[Form]]
    # Talk goes on in a paused game.
    while_paused: bool = False
    gm_only: bool = False
    if_late: IfLate = IfLate.REFUSE


@dataclass(frozen=True)
class Panel:
    """A part of the screen, pushed again whenever something that it watches changes."""

    name: str
    template: str
    watches: frozenset[str]
    context: Callable[[Viewpoint], Context]
    patch: Patch | None = None


@dataclass(frozen=True)
class Tool:
    """A part of the screen that one device asks for as its player makes choices. It changes nothing."""

    template: str
    context: Callable[[Viewpoint, QueryDict], Context]


@dataclass(frozen=True)
class Page:
    slug: str
    title: Text
    serve: Callable[[HttpRequest], HttpResponse]


def topics_of(watched: Iterable[Topic]) -> frozenset[str]:
    return frozenset(topic if isinstance(topic, str) else topic.track_name() for topic in watched)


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
        if_late: IfLate = IfLate.REFUSE,
        **fields: forms.Field,
    ) -> Callable[[Deed], Deed]:
        """The function's name is the action's. It receives the play, then the form's clean values by name."""
        source = form or form_of(**fields)

        def register(deed: Deed) -> Deed:
            choose: Any = (lambda kind: source) if isinstance(source, type) else source
            self.actions[deed.__name__.replace("_", "-")] = Action(deed, choose, while_paused, gm_only, if_late)
            return deed

        return register

    def add_panel(
        self,
        name: str,
        template: str,
        watches: Iterable[Topic],
        context: Callable[[Viewpoint], Context],
        patch: Patch | None = None,
    ) -> None:
        self.panels[name] = Panel(name, template, topics_of(watches), context, patch)

    def panel(self, template: str, *watches: Topic, patch: Patch | None = None) -> Callable[[Builder], Builder]:
        """The function's name is the panel's. It turns a view into the template's context."""

        def register(context: Builder) -> Builder:
            self.add_panel(context.__name__.replace("_", "-"), template, watches, context, patch)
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


NameForm = form_of(name=Words(T("Name"), 80, ""))
Measures = Mapping[Text, Mapping[Text, int]]


class Director(Protocol):
    """Plays a demo by real actions."""

    def start(self, made_up: Mapping[str, int] | None = None, **options: Any) -> None: ...
    def do(self, role: str, action: str, /, **values: Any) -> None: ...
    def suggest(self, words: Text) -> None: ...
    @property
    def board(self) -> Board: ...


def counted(view: Viewpoint) -> Measures:
    values = {
        view.counter(name).label: view.count(name) for name, spec in view.kind.counter_specs.items() if not spec.secret
    }
    return {T("Counters"): values} if values else {}


@dataclass(eq=False, kw_only=True)
class GameKind(Outline):
    """A game needs a slug, a title, its sides and its sequence. Everything else has a default."""

    blurb: Text | None = None
    # Each gets a chart, a form on the default screen, and an action `roll-<name>`.
    tables: Sequence[Table[Any]] = ()
    # More fields for the action that rolls one of them.
    roll_fields: Callable[[Table[Any]], Mapping[str, forms.Field]] = lambda table: {}
    # What more to do once one has been rolled and logged, given its lookup, its result and the form's values.
    rolled: Callable[[Play, Lookup[Any], Any, Mapping[str, Any]], None] = lambda play, lookup, result, values: None
    course: Course = field(default_factory=Course)
    parts: Parts = field(default_factory=Parts)
    start_form: type[Form] = NameForm
    # One line for the console.
    score: Callable[[Viewpoint], Value] = lambda view: [
        join([label, value]) for lines in counted(view).values() for label, value in lines.items()
    ]
    # For an event's results, where that line is not enough.
    outcome: Callable[[Viewpoint], Outcome] = lambda view: Outcome(of(view.game).score(view))
    set_up: SetUp = field(default_factory=SetUp)
    # Every table whose cells an owner may change, as printed, given the settings.
    printed: Callable[[Any], Sequence[Table[Any]]] = lambda settings: ()
    # For the report: each chart's title, then each of its lines with today's value.
    measures: Callable[[Viewpoint], Measures] = counted
    demo: Callable[[Director], None] | None = None
    # Refuses settings that make no sense together or in this game.
    check_settings: Callable[[Play], None] = lambda play: None
    # Whether a row from a file names only things that this game has.
    fits: Callable[[Track], bool] = lambda row: True
    # More topics for the panels, where whether a change matters to them depends on the game's state.
    more_topics: Callable[[Board, Sequence[Change]], set[str]] = lambda board, changes: set()
    charts: Sequence[Chart] = ()
    # What a chart's form starts with inside a game, such as today's weather.
    today: Callable[[Board, str], dict[str, str]] = lambda board, chart: {}
    # Pages that need no game, besides the charts.
    pages: Sequence[Page] = ()
    # For the parts of a seat's page that no push changes, such as blank forms.
    page_context: Callable[[Viewpoint], Context] = lambda view: {}

    def __post_init__(self) -> None:
        self.charts = [
            *(chart_of(table, as_written=bool(self.source)) for table in self.tables),
            *self.charts,
        ]

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        rolls = {f"roll-{each.name}": Action(partial(roll_on, each), partial(table_form, each)) for each in self.tables}
        return COMMON.actions | self.parts.actions | rolls

    @cached_property
    def tools(self) -> Mapping[str, Tool]:
        return COMMON.tools | self.parts.tools

    @cached_property
    def loaders(self) -> Mapping[str, Sequence[Column]]:
        return COMMON.loaders | self.parts.loaders

    def mendable(self, settings: BaseSettings) -> dict[str, Table[Any]]:
        return {table.key: table for table in (*self.tables, *self.printed(settings))}


def table_form(table: Table[Any], kind: GameKind) -> type[Form]:
    return form_of(**fields_of(table), **kind.roll_fields(table))


def table_forms(kind: GameKind) -> list[tuple[Table[Any], Form, Sequence[int]]]:
    """For the default screen: each table, its blank form and its slots. A die that has a strip needs none."""
    return [
        (
            each,
            form_of(**fields_of(each))(auto_id=f"roll-{each.name}-%s"),
            () if has_strip(each) else range(1, each.dice.count + 1),
        )
        for each in kind.tables
    ]


def roll_on(table: Table[Any], play: Play, /, **values: Any) -> None:
    lookup = look_up(play.settings(play.kind.defaults).table(table), values)
    result, working = play.roll_on(lookup, table.title)
    play.entry_kind = EntryKind.ROLL
    play.say(join([table.title, table.words(result)], ": "), *column_working(lookup), *column_words(lookup), working)
    of(play.game).rolled(play, lookup, result, values)


KINDS = cast(dict[str, GameKind], OUTLINES)


def register(kind: GameKind) -> None:
    KINDS[kind.slug] = kind


def of(game: Game) -> GameKind:
    return cast(GameKind, outline_of(game))


def play_rule_sets_with(build: Callable[[str, str, Sequence[str]], GameKind]) -> None:
    BUILDERS[:] = [build]


def from_source(source: str, added: Sequence[str] = (), slug: str = "") -> GameKind:
    """Refuses a bad rule set. Without a `slug`, its pages go by its key."""
    return cast(GameKind, built(slug or key_of(source), source, tuple(added)))


def status_of(view: Viewpoint) -> Status:
    return view.shared(of(view.game).course.status)
