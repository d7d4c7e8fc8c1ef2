"""Renders panels for a role: all of them, or those that an entry changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tracker.engine import log
from tracker.engine.board import Viewpoint, visible
from tracker.engine.kinds import COMMON, Context, CounterSpec, GameKind, Panel, Parts
from tracker.engine.play import Play
from tracker.models import Entry

# Topics that are not tracks.
ANY_ENTRY, STATUS, NEW_TURN = "entry", "status", "turn"
# A side was renamed, which may show in any panel.
NAMES = "names"


def counter_context(spec: CounterSpec, view: Viewpoint) -> Context:
    return {"spec": view.counter(spec.name), "value": view.count(spec.name), "editable": view.can(spec.side)}


@cache
def panels(kind: GameKind) -> Mapping[str, Panel]:
    counters = Parts()
    for spec in kind.counters:
        counters.add_panel(spec.name, "panels/counter.html", [f"counter:{spec.name}"], partial(counter_context, spec))
    status = {"clock", *(topic if isinstance(topic, str) else topic.track_name() for topic in kind.status_tracks)}
    return {
        name: replace(panel, watches=panel.watches | status) if STATUS in panel.watches else panel
        for name, panel in (COMMON.panels | counters.panels | kind.parts.panels).items()
    }


def render(view: Viewpoint, name: str) -> SafeString:
    panel = panels(view.kind)[name]
    inside = render_to_string(panel.template, {"view": view} | panel.context(view))
    return format_html('<div id="p-{}" class="panel" data-v="{}">{}</div>', name, str(view.version), inside)


def envelope(view: Viewpoint, since: int, parts: Iterable[SafeString], tap: str = "") -> SafeString:
    """`since` is the version that this builds on: a screen that is further behind asks for everything."""
    head = format_html(
        '<div data-version="{}" data-since="{}" data-number="{}">',
        str(view.version),
        str(since),
        str(view.game.version),
    )
    # The push can overtake the reply, so it too tells the tapping screen that its tap has landed.
    landed = format_html('<i data-tap="{}"></i>', tap) if tap else ""
    return mark_safe(f"{head}{landed}{''.join(parts)}</div>")


def version_in(html: str) -> int:
    found = re.match(r'<div data-version="([0-9]+)"', html)
    return int(found[1]) if found else -1


def everything(view: Viewpoint, *more: SafeString) -> SafeString:
    return envelope(view, 0, [*(render(view, name) for name in panels(view.kind)), *more])


def watching(view: Viewpoint, topics: set[str]) -> list[SafeString]:
    return [
        render(view, name) for name, panel in panels(view.kind).items() if panel.watches & topics or NAMES in topics
    ]


class Update:
    """What one entry changes on each screen, rendered once for a role and a language."""

    def __init__(self, play: Play, entry: Entry) -> None:
        self.play, self.entry = play, entry
        self.rendered: dict[tuple[str, str], str] = {}
        self.entries: dict[tuple[int, str, str], SafeString] = {}

    def entry_html(self, entry: Entry, role: str, language: str) -> SafeString:
        """An entry reads the same to every role that has no secret in it."""
        reader = role if any(part["owner"] == role for part in (*entry.lines, *entry.dice)) else ""
        if (key := (entry.pk, reader, language)) not in self.entries:
            self.entries[key] = render_to_string("panels/entry.html", {"entry": log.read(entry, reader)})
        return self.entries[key]

    def html(self, role: str, language: str) -> str:
        if not visible(self.entry.owner, role):
            return ""
        if (role, language) not in self.rendered:
            view = Viewpoint(self.play, role)
            view.newest = self.entry
            entries = [*[entry for entry in self.play.struck if visible(entry.owner, role)][: log.PAGE], self.entry]
            with translation.override(language):
                parts = watching(view, self.topics(role)) + [self.entry_html(e, role, language) for e in entries]
            tap = self.entry.tap if role == self.entry.role else ""
            self.rendered[role, language] = envelope(view, view.version - 1, parts, tap)
        return self.rendered[role, language]

    def topics(self, role: str) -> set[str]:
        """Drawn only from the changes that the role may see, so even the choice of panels tells nothing."""
        topics = {ANY_ENTRY} | self.play.topics
        if log.parts_for(self.entry.dice, role):
            topics.add("dice")
        for change in log.changes_for(self.entry.changes, role):
            name, column = change["track"], self.play.kind.tracks[change["track"]].topic_column
            topics |= {name} | {
                f"{name}:{row[column]}" for row in (change["before"], change["after"]) if row and column
            }
            if name == "clock" and (change["before"] or {}).get("turn") != (change["after"] or {}).get("turn"):
                topics.add(NEW_TURN)
        return topics | self.play.kind.more_topics(self.play, topics)
