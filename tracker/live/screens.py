"""Renders panels for a role: all of them, or those that an entry changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tracker.engine import log
from tracker.engine.board import Viewpoint
from tracker.engine.kinds import COMMON, Context, GameKind, Panel, Parts, of, topics_of
from tracker.engine.outline import CounterSpec, News
from tracker.engine.play import Play
from tracker.models import Clock, Counter, Entry, visible


def counter_context(spec: CounterSpec, view: Viewpoint) -> Context:
    value = view.count(spec.name) if view.sees(spec.owner) else "?"
    return {"spec": view.counter(spec.name), "value": value, "editable": view.changes(spec)}


@lru_cache(maxsize=256)
def panels(kind: GameKind) -> Mapping[str, Panel]:
    counters = Parts()
    for spec in kind.counters:
        counters.add_panel(spec.panel, "panels/counter.html", [Counter.only(spec.name)], partial(counter_context, spec))
    status = topics_of([Clock, News.REQUEST, *kind.course.reads])
    return {
        name: replace(panel, watches=panel.watches | status) if News.STATUS in panel.watches else panel
        for name, panel in (COMMON.panels | counters.panels | kind.parts.panels).items()
    }


def render(view: Viewpoint, name: str) -> SafeString:
    panel = panels(of(view.game))[name]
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
    return envelope(view, 0, [*(render(view, name) for name in panels(of(view.game))), *more])


def watching(view: Viewpoint, topics: set[str]) -> list[SafeString]:
    """A side's new name may show in any panel."""
    renamed = view.kind.names and view.kind.names.track_name() in topics
    return [render(view, name) for name, panel in panels(of(view.game)).items() if renamed or panel.watches & topics]


class Update:
    """What one entry changes on each screen, rendered once for a role and a language."""

    def __init__(self, play: Play, entry: Entry) -> None:
        self.play, self.entry = play, entry
        self.rendered: dict[tuple[str, str], str] = {}
        self.entries: dict[tuple[int, str, str], SafeString] = {}

    def entry_html(self, entry: Entry, sight: str, language: str) -> SafeString:
        """An entry reads the same to every role that sees no secret in it."""
        owners = [*(line["owner"] for line in entry.lines), *(die["owner"] for die in entry.dice)]
        reader = sight if any(owner and visible(owner, sight) for owner in owners) else ""
        if (key := (entry.pk, reader, language)) not in self.entries:
            self.entries[key] = render_to_string("panels/entry.html", {"entry": log.read(entry, reader)})
        return self.entries[key]

    def html(self, role: str, lent: bool, language: str) -> str:
        sight = self.play.game.sight(role, lent)
        if not visible(self.entry.owner, sight):
            return ""
        if (sight, language) not in self.rendered:
            view = Viewpoint(self.play, role, lent=lent)
            view.newest = self.entry
            entries = [*[entry for entry in self.play.struck if view.sees(entry.owner)][: log.PAGE], self.entry]
            with translation.override(language):
                parts = watching(view, self.topics(sight)) + [self.entry_html(e, sight, language) for e in entries]
            tap = self.entry.tap if role == self.entry.role else ""
            self.rendered[sight, language] = envelope(view, view.version - 1, parts, tap)
        return self.rendered[sight, language]

    def topics(self, sight: str) -> set[str]:
        """Drawn only from the changes that the role may see, so even the choice of panels tells nothing."""
        topics = {News.ANY_ENTRY} | self.play.topics
        for change in log.changes_for(self.entry.changes, sight):
            track, rows = (
                self.play.kind.tracks[change["track"]],
                [row for row in (change["before"], change["after"]) if row],
            )
            topics |= {track.track_name(), *(track.only(row[track.topic_column]) for row in rows if track.topic_column)}
            if track is Clock and (len(rows) < 2 or rows[0]["turn"] != rows[1]["turn"]):
                topics.add(News.NEW_TURN)
        return topics | of(self.play.game).more_topics(self.play, topics)
