"""The panels around every game: where it stands, who is here, and the log."""

import json
from collections import Counter

from rules.text import T
from tracker.engine import log as logbook
from tracker.engine.board import Viewpoint
from tracker.engine.kinds import COMMON, Context
from tracker.engine.play import Play
from tracker.forms.fields import Words
from tracker.live import push
from tracker.live.screens import STATUS
from tracker.models import GM, SPECTATOR, TABLE, EntryKind


@COMMON.panel("panels/status.html", STATUS, "game")
def status(view: Viewpoint) -> Context:
    mover = view.status.to_move
    return {
        "status": view.status,
        "mover": view.mover,
        "yours": mover == view.role,
        "seat_name": view.name_of(view.role),
    }


@COMMON.panel("panels/looks.html")
def looks(view: Viewpoint) -> Context:
    return {"sides": [(side, view.name_of(side)) for side in view.kind.sides if view.role in (TABLE, GM)]}


@COMMON.panel("panels/seat.html")
def seat(view: Viewpoint) -> Context:
    return looks(view) | {"seat_name": view.name_of(view.role)}


@COMMON.panel("panels/presence.html", STATUS)
def presence(view: Viewpoint) -> Context:
    here = Counter(push.present(view.game).filter(seat__lender=None).values_list("role", flat=True))
    roles = [*view.kind.sides, *(role for role in (TABLE, GM, SPECTATOR) if here[role])]
    return {"seats": [{"role": role, "name": view.name_of(role), "count": here[role]} for role in roles]}


@COMMON.panel("panels/log.html")
def log(view: Viewpoint) -> Context:
    """Watches nothing: new entries are pushed one by one."""
    return {"entries": logbook.recent(logbook.entries(view.game, view.role), view.role)}


@COMMON.panel("panels/notes.html", "notes")
def notes(view: Viewpoint) -> Context:
    written = logbook.entries(view.game, view.role).filter(kind=EntryKind.NOTE, undone__in=[False])
    return {"entries": logbook.recent(written, view.role, 100)}


@COMMON.panel("panels/drafts.html")
def drafts(view: Viewpoint) -> Context:
    """Watches nothing: it is pushed with who is here, outside the log."""
    return {"drafts": [(draft, json.dumps(draft.values)) for draft in view.game.drafts.order_by("serial")]}


@COMMON.action(name=Words(T("Name"), 80))
def rename(play: Play, name: str) -> None:
    if (name := " ".join(name.split())) != play.game.name:
        play.game.name = name
        play.game.save(update_fields=["name"])
        play.entry_kind = EntryKind.SYSTEM
        play.topics.add("game")
        play.say(T("The game is now called {name}", name=name))
