"""Registers a game's actions, panels and tools, and those that all games share."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from tracker.engine.board import Viewpoint
from tracker.engine.late import IfLate
from tracker.engine.topics import Watched, topic_names
from tracker.forms.columns import Column
from tracker.forms.fields import Field, Form, form_of
from tracker.forms.spreadsheets import Cells
from tracker.models import Change

if TYPE_CHECKING:
    from tracker.engine.definition import GameKind


Handler = TypeVar("Handler", bound=Callable[..., None])
Context = dict[str, Any]
PanelContext = Callable[[Viewpoint], Context]
# A patch saves rendering a large panel. Given the changes that a role may see, it returns only the elements that they
# alter, each with its id. If it returns None, the whole panel is rendered.
Patch = Callable[[Viewpoint, Sequence[Change]], SafeString | None]
Builder = TypeVar("Builder", bound=Callable[..., Context])


@dataclass(frozen=True)
class Action:
    handler: Callable[..., None]
    form: Callable[[GameKind], type[Form]]
    while_paused: bool = False  # An action such as talk is allowed in a paused game.
    gm_only: bool = False
    if_late: IfLate = IfLate.REFUSE


@dataclass(frozen=True)
class Panel:
    """A panel is a part of the screen that is pushed again whenever something that it watches changes."""

    name: str
    template: str
    watches: frozenset[str]
    context: PanelContext
    patch: Patch | None = None


@dataclass(frozen=True)
class Tool:
    """A tool is a part of the screen that one device asks for as its player makes choices. It changes nothing."""

    template: str
    context: Callable[[Viewpoint, QueryDict], Context]


def public_name(function: Callable[..., object]) -> str:
    """Returns the name that addresses and templates use. Renaming an action's function would change its address."""
    return function.__name__.replace("_", "-")


def check_signature(handler: Callable[..., None], form: type[Form]) -> None:
    """Raises TypeError unless the handler takes each of the form's values, and the form gives all that it needs."""
    signature, annotations = inspect.signature(handler), get_type_hints(handler)
    try:
        signature.bind(None, **dict.fromkeys(form.base_fields))
    except TypeError as error:
        raise TypeError(f"The action {handler.__name__} does not match its form: {error}") from None
    kwargs = next((name for name, each in signature.parameters.items() if each.kind is each.VAR_KEYWORD), "")
    for name, field in form.base_fields.items():
        annotation = annotations.get(name if name in signature.parameters else kwargs, Any)
        if annotation is Any or not isinstance(field, Field):
            continue
        choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
        accepted = tuple(get_origin(choice) or choice for choice in choices)
        for given in field.value_types():
            if not issubclass(given, accepted):
                raise TypeError(f"The action {handler.__name__} takes {name} as {annotation}, and can get {given}")


class Parts:
    """Holds the actions, panels and tools that its decorators register. `COMMON` holds those of every game."""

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
    ) -> Callable[[Handler], Handler]:
        """Registers a function as an action. It receives the play, then the form's clean values by name.

        The form is given as fields, as a class, or as a function that builds the class for a game.
        """
        given = form or form_of(**fields)

        def build_form(kind: GameKind) -> type[Form]:
            return given if isinstance(given, type) else given(kind)

        def register(handler: Handler) -> Handler:
            if isinstance(given, type):
                check_signature(handler, given)
            self.actions[public_name(handler)] = Action(handler, build_form, while_paused, gm_only, if_late)
            return handler

        return register

    def add_panel(
        self, name: str, template: str, watches: Iterable[Watched], context: PanelContext, patch: Patch | None = None
    ) -> None:
        self.panels[name] = Panel(name, template, topic_names(watches), context, patch)

    def panel(self, template: str, *watches: Watched, patch: Patch | None = None) -> Callable[[Builder], Builder]:
        """Registers a function as the panel of the same name. It turns a view into the template's context."""

        def register(context: Builder) -> Builder:
            self.add_panel(public_name(context), template, watches, context, patch)
            return context

        return register

    def tool(self, template: str) -> Callable[[Builder], Builder]:
        """Registers a function as the tool of the same name. It turns a view and a query into a template's context."""

        def register(context: Builder) -> Builder:
            self.tools[public_name(context)] = Tool(template, context)
            return context

        return register

    def loader(self, columns: Sequence[Column], **fields: forms.Field) -> Callable[[Handler], Handler]:
        """Registers an action that also takes `cells`, the rows of a spreadsheet, and can be previewed."""

        def register(handler: Handler) -> Handler:
            self.loaders[public_name(handler)] = columns
            return self.action(form_of(cells=Cells(columns), **fields))(handler)

        return register


COMMON = Parts()
