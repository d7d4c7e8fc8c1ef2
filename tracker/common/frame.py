"""Has the panels around every game, which show where it stands, who is here, and the log."""

import json
from collections import Counter

from django.conf import settings

from rules.text import T, decode
from tracker.engine import COMMON, Board, Context, IfLate, Play, Topic, Viewpoint
from tracker.engine import log as logbook
from tracker.engine.course import status_of
from tracker.engine.fragments import render_entry
from tracker.forms.fields import OneLine
from tracker.live import push
from tracker.models import GM, SPECTATOR, TABLE, EntryKind


@COMMON.panel("panels/status.html", Topic.STATUS, Topic.GAME)
def status(view: Viewpoint) -> Context:
    current = status_of(view)
    yours = [wait for wait in current.waits if wait.role == view.role]
    done = list(dict.fromkeys(map(decode, commanders_done(view).values()))) if view.live else []
    return {"status": current, "yours": yours, "seat_name": view.name_of(view.role), "done": done}


COMMON.add_panel("summons", "panels/summons.html", [Topic.STATUS], status)


@COMMON.panel("panels/looks.html")
def looks(view: Viewpoint) -> Context:
    return {"sides": view.named_sides if view.role in (TABLE, GM) and not view.game.strict else []}


@COMMON.panel("panels/seat.html", Topic.GAME)
def seat(view: Viewpoint) -> Context:
    return looks(view) | {"seat_name": view.name_of(view.role)}


def open_screens(view: Viewpoint) -> list[tuple[str, str]]:
    """Returns the role and the device of each screen that is open on the game, apart from looks."""
    return list(push.present_in(view.game).filter(is_look=False).values_list("role", "device"))


def seated_players(view: Viewpoint) -> list[tuple[str, str, str]]:
    """Returns the role, the device and the name of each player who has sat for a side, or as the game master."""
    visits = view.game.seated_visits().filter(seat__role__in=(*view.kind.sides, GM))
    return list(visits.order_by("pk").values_list("seat__role", "device", "player"))


def plays_alone(view: Viewpoint) -> bool:
    """A single tablet, or a solo player, has nobody else to chat with or to wait for. Nor has any seat in the app."""
    if not settings.HAS_SERVER:
        return True
    is_solo = view.role == GM and not (view.game.console_id or view.game.refereed)
    if view.role != TABLE and not is_solo:
        return False
    here = [role for role, _ in view.compute_once(open_screens)]
    return here in ([], [view.role]) and all(role == GM for role, _, _ in view.compute_once(seated_players))


@COMMON.panel("panels/presence.html", Topic.STATUS)
def presence(view: Viewpoint) -> Context:
    screens, seated = view.compute_once(open_screens), view.compute_once(seated_players)
    here = Counter(role for role, _ in screens)
    roles = [*view.kind.sides, *(role for role in (TABLE, GM, SPECTATOR) if here[role])]

    def players(role: str) -> list[str]:
        """Returns the names of a role's players who are here, or of all of them if nobody is."""
        own = [(device, name) for each, device, name in seated if each == role and name]
        return list(dict.fromkeys(name for device, name in own if not here[role] or (role, device) in screens))

    return {
        "seats": [{"role": r, "name": view.name_of(r), "count": here[r], "players": players(r)} for r in roles],
        "console": view.game.console,
        "alone": plays_alone(view),
    }


@COMMON.panel("panels/log.html")
def log(view: Viewpoint) -> Context:
    """This panel watches nothing, since new entries are pushed one by one."""
    return {"lines": map(render_entry, logbook.recent(logbook.entries(view.game, view.sight), view.sight))}


@COMMON.panel("panels/notes.html", Topic.NOTES)
def notes(view: Viewpoint) -> Context:
    written = logbook.entries(view.game, view.sight).filter(kind=EntryKind.NOTE, undone__in=[False])
    return {"entries": logbook.recent(written, view.sight, 100)}


@COMMON.panel("panels/drafts.html")
def drafts(view: Viewpoint) -> Context:
    """This panel watches nothing, since it is pushed outside the log, with the panel of who is here."""
    return {"drafts": [(draft, json.dumps(draft.values)) for draft in view.game.drafts.order_by("serial")]}


@COMMON.action(name=OneLine(T("Name"), 80), if_late=IfLate.GO_ON)
def rename(play: Play, name: str) -> None:
    if name != play.game.name:
        play.game.name = name
        play.game.save(update_fields=["name"])
        play.entry_kind = EntryKind.SYSTEM
        play.topics.add(Topic.GAME)
        play.say(T("The game is now called {name}", name=name))


def commanders_done(board: Board) -> dict[str, object]:
    """Returns the names of those who are done with the present phase, by commander."""
    return dict(board.game.done["who"]) if board.game.done.get("at") == list(board.now) else {}
