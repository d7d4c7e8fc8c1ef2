"""Reads what any game shows, or has stored."""

import lxml.html

from tests.players import words
from tracker.engine.board import Board
from tracker.models import Seat


def entries(player):
    """The log beside the game, newest first."""
    return [words(entry) for entry in player.panel("log").select(".entry")]


def latest(player):
    """The newest entry, leaving aside devices that arrive."""
    return next(entry for entry in entries(player) if "A new device took" not in entry)


def undo_ref(player):
    """What the Undo button names."""
    return player.panel("last").button["data-with"].removeprefix("entry=")


def stored(game):
    """Every row of every track, secrets included."""
    token = game.links["gm"].split("/")[2]
    return Board(Seat.objects.get(token=token).game).state()


def panels(html):
    """Each panel in a page, a reply or a push, but the log, whose entries are sent one by one."""
    found = lxml.html.fromstring(html or "<div></div>").find_class("panel")
    drawn = {
        panel.attrib.pop("id"): panel.attrib.pop("data-v")
        and lxml.html.tostring(panel, with_tail=False).replace(b"<details open", b"<details")
        for panel in found
    }
    return {
        name.removeprefix("p-"): inside for name, inside in drawn.items() if name not in ("p-log", "p-rules-in-play")
    }


def patched(screen, html):
    """The `panels` of a screen once it has shown a reply or a push. Each part of a patch must find its element."""
    screen = screen | panels(html)
    for patch in lxml.html.fromstring(html or "<div></div>").xpath("//*[@data-patch]"):
        name = patch.get("id").removeprefix("p-")
        panel = lxml.html.fromstring(screen[name])
        for part in list(patch):
            old = panel.get_element_by_id(part.get("id"))
            part.tail = old.tail
            old.getparent().replace(old, part)
        screen[name] = lxml.html.tostring(panel)
    return screen
