"""Renders what entries change on a screen, for a push or for a screen that has fallen a little behind."""

from collections.abc import Sequence

from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tracker.engine import Play, Topic, Viewpoint, log
from tracker.engine.fragments import render_entry
from tracker.engine.late import changes_turn
from tracker.engine.parts import Panel
from tracker.engine.queries import Reader
from tracker.live import screens
from tracker.models import Change, Clock, Entry, EntryKind, Game, visible

MAX_CAUGHT_UP = 20


def topics_in(view: Viewpoint, entries: Sequence[Entry], changes: Sequence[Change]) -> set[str]:
    topics = {Topic.ANY_ENTRY, *(topic for entry in entries for topic in entry.topics or ())}
    for change in changes:
        track, rows = view.kind.tracks[change["track"]], log.rows_in(change)
        topics |= {track.track_name(), *(track.only(row[track.topic_column]) for row in rows if track.topic_column)}
        if track is Clock and changes_turn(change):
            topics.add(Topic.NEW_TURN)
    return topics | view.kind.more_topics(view, changes)


def changed_panels(view: Viewpoint, entries: Sequence[Entry]) -> list[SafeString]:
    """Renders the panels that these entries change. Only visible changes count, so even the choice leaks nothing."""
    changes = [change for entry in entries for change in log.visible_changes(entry.changes, view.sight)]
    topics = topics_in(view, entries, changes)
    # A side's new name may show in any panel.
    renamed = view.kind.names and view.kind.names.track_name() in topics

    def render(panel: Panel) -> SafeString:
        patch = panel.patch(view, changes) if panel.patch and not renamed else None
        if patch is None:
            return screens.render(view, panel.name)
        wrapper = '<div id="p-{}" data-v="{}" data-patch>{}</div>'
        return patch and format_html(wrapper, panel.name, str(view.version), patch)

    return [render(panel) for panel in screens.panels_of(view.kind).values() if renamed or panel.watches & topics]


def entry_html(entry: Entry, sight: str) -> SafeString:
    return render_entry(log.read(entry, sight))


def is_latest(game: Game, entry: Entry) -> bool:
    """Returns False if the entry was written after the game was read."""
    return entry.number == game.version and entry.secret_number == game.secret_versions.get(entry.owner, 0)


def catch_up_from(view: Viewpoint, version: int) -> SafeString:
    """Each entry that a role sees adds one to its version, so the screen lacks exactly the last few."""
    behind = view.version - version
    missed = list(log.entries(view.game, view.sight)[:behind])[::-1] if version and behind <= MAX_CAUGHT_UP else []
    # An undo strikes older entries out, and an alert may have changed what this role sees.
    needs_all = any(entry.topics is None or entry.kind in (EntryKind.UNDO, EntryKind.ALERT) for entry in missed)
    if not missed or needs_all or not is_latest(view.game, missed[-1]):
        return screens.render_all(view)
    view.newest = missed[-1]
    parts = [*changed_panels(view, missed), *(entry_html(entry, view.sight) for entry in missed)]
    return screens.envelope(view, version, [SafeString("<i data-caught-up></i>"), *parts])


class Update:
    """Renders what one entry changes on each screen, once for each role and language."""

    def __init__(self, play: Play, entry: Entry) -> None:
        self.play, self.entry = play, entry
        self.own_parts: dict[tuple[str, str], list[SafeString]] = {}
        self.entries: dict[tuple[int, str, str], SafeString] = {}

    def line(self, entry: Entry, sight: str, language: str) -> SafeString:
        """An entry reads the same to every role that sees no secret in it."""
        owners = [*(line["owner"] for line in entry.lines), *(die["owner"] for die in entry.dice)]
        read_as = sight if any(owner and visible(owner, sight) for owner in owners) else ""
        if (key := (entry.pk, read_as, language)) not in self.entries:
            with translation.override(language):
                self.entries[key] = entry_html(entry, read_as)
        return self.entries[key]

    def own_part(self, reader: Reader) -> list[SafeString]:
        """Renders the panels that the entry changes, and its line. A reader who may not see the entry gets none."""
        role, is_look, language = reader
        sight = self.play.game.sight(role, is_look)
        if visible(self.entry.owner, sight) and (sight, language) not in self.own_parts:
            view = Viewpoint(self.play, role, is_look=is_look)
            view.newest = self.entry
            with translation.override(language):
                panels = changed_panels(view, [self.entry])
            self.own_parts[sight, language] = [*panels, self.line(self.entry, sight, language)]
        return self.own_parts.get((sight, language), [])

    def html(self, reader: Reader) -> str:
        """Adds the earlier lines that the entry strikes out or restores, of which a roll-back has many."""
        if not (own_part := self.own_part(reader)):
            return ""
        view, language = Viewpoint(self.play, reader.role, is_look=reader.is_look), reader.language
        marked = [entry for entry in (*self.play.taken_back, *self.play.restored) if view.sees(entry.owner)]
        lines = [self.line(each, view.sight, language) for each in marked[: 3 * log.PAGE]]
        # The push can overtake the reply, so it too tells the tapping screen that its tap has landed.
        tap = self.entry.tap if reader.role == self.play.role else ""
        landed = [format_html('<i data-tap="{}"></i>', tap)] if tap else []
        return screens.envelope(view, view.version - 1, [*landed, *lines, *own_part])
