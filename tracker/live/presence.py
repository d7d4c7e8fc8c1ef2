"""Keeps the database's record of a socket as it arrives, stays and leaves."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from time import monotonic

from django.conf import settings
from django.db import close_old_connections
from django.db.models import Q
from django.utils import timezone, translation

from tracker.engine import Board, Viewpoint, log, queries, writing
from tracker.engine.queries import Reader
from tracker.live import push, screens, updates
from tracker.models import HOST, Game, Presence, Seat, Visit

DEVICE_COOKIE, TRUST_SECONDS = "staffwork_device", 60
POLL_LASTS = timedelta(seconds=30)


def device_in(cookies: Mapping[str, str]) -> str:
    device = cookies.get(DEVICE_COOKIE, "")
    return device if re.fullmatch(r"[0-9a-f]{32}", device) else ""


def presence_values(seat: Seat, device: str) -> dict[str, object]:
    return {"seat": seat, "game": seat.game, "role": seat.role, "is_look": seat.is_look, "device": device}


def note_seen(seat: Seat, device: str, number: int) -> None:
    """Notes how far a device has read. The seat gets a mark too, which a team-mate's new device starts from."""
    seen = min(number, seat.game.version)
    Seat.objects.filter(pk=seat.pk, seen__lt=seen).update(seen=seen)
    last = log.last_id_at(seat.game, seen)
    Visit.objects.filter(seat=seat, device=device, seen__lt=last).update(seen=last)


def note_coming_or_going(seat: Seat, device: str) -> None:
    Visit.objects.filter(seat=seat, device=device).update(came_or_went=timezone.now())


class SeatFull(Exception):
    pass


@dataclass
class SeatConnection:
    """Stands for one socket's stay in a seat. `arrive`, `beat` and `leave` run on a database thread."""

    token: str
    device: str
    channel: str
    language: str
    seat_id: int = 0
    role: str = ""
    is_look: bool = False
    renew_after: datetime | None = None  # Until then, a heartbeat need not look at the seat or renew the presence.
    # These are the newest version that the database or a push has named, and when the database was last asked.
    version: int = -1
    checked: float = 0

    def arrive(self) -> bool:
        """Returns False once the link is replaced, the look is over or the game is deleted."""
        close_old_connections()
        with writing():
            # Locking the seat keeps a socket from slipping in while its link is being replaced.
            playing = Seat.objects.select_for_update(of=["self"], no_key=True).select_related("game").exclude(role=HOST)
            seat = playing.filter(token=self.token, visits__device=self.device).first()
            if seat is None or seat.expired:
                return False
            others = push.present_in(seat.game).filter(seat=seat).exclude(channel=self.channel)
            if others.count() >= settings.LIMITS["SOCKETS"]:
                raise SeatFull
            self.seat_id, self.role, self.is_look = seat.pk, seat.role, seat.is_look
            self.renew_after = seat.expires or timezone.now() + push.RENEWAL
            self.note_version(seat.game.version_for(seat.role, seat.is_look))
            values = presence_values(seat, self.device) | {"language": self.language, "renewed": timezone.now()}
            _, new = Presence.objects.update_or_create(channel=self.channel, defaults=values)
            if new:
                note_coming_or_going(seat, self.device)
        if new:
            show_presence(seat.game)
        return True

    def note_version(self, version: int) -> None:
        """Notes a version that the database has just confirmed."""
        self.version, self.checked = version, monotonic()

    def is_fresh(self) -> bool:
        return self.renew_after is not None and timezone.now() < self.renew_after

    def surely_in_step(self, version: int) -> bool:
        """Nearly every heartbeat ends here, with no thread and no query. Only Redis is likely to lose a push."""
        trusted = not settings.REDIS_URL and monotonic() < self.checked + TRUST_SECONDS
        return trusted and version == self.version and self.is_fresh()

    def beat(self, version: int) -> str | None:
        """Returns what a screen at this version has missed: blank if nothing, or None if it has lost its seat.

        As for a push, the socket's presence stands for its seat: a socket that is cut off has none.
        """
        close_old_connections()
        game = queries.game_of_socket(self.channel) if self.is_fresh() else None
        if game is None and self.arrive():
            game = queries.game_of_socket(self.channel)
        if game is None:
            return None
        view = Viewpoint(Board(game), self.role, is_look=self.is_look)
        self.note_version(view.version)
        with translation.override(self.language):
            return catch_up(view, version)

    def leave(self, number: int | None) -> None:
        """`number` is the last entry that the screen is known to have had, or None if it had them all."""
        close_old_connections()
        with writing():
            Presence.objects.filter(channel=self.channel).delete()
            seat = Seat.objects.select_related("game").filter(pk=self.seat_id).first()
            if seat is None:
                return
            note_seen(seat, self.device, seat.game.version if number is None else number)
            note_coming_or_going(seat, self.device)
        show_presence(seat.game)


def catch_up(view: Viewpoint, version: int) -> str:
    if version > view.version:
        # The screen is ahead of the database, which was restored from a backup.
        return "reload"
    return updates.catch_up_from(view, version) if version < view.version else ""


def note_poll(seat: Seat, screen: str, number: int, leaving: bool) -> None:
    """A screen that polls is here until shortly after its last poll. Most polls write nothing."""
    channel, lapsed = f"poll.{seat.pk}.{screen}", push.lapsed_before()
    renewed = Presence.objects.filter(channel=channel, renewed__gt=lapsed).values_list("renewed", flat=True).first()
    if renewed and renewed > lapsed + POLL_LASTS / 2 and not leaving:
        return
    with writing():
        Presence.objects.filter(Q(channel=channel) | Q(renewed__lte=lapsed), game=seat.game, language="").delete()
        if not leaving and seat.presences.count() < settings.LIMITS["SOCKETS"]:
            values = presence_values(seat, seat.device) | {"renewed": lapsed + POLL_LASTS}
            Presence.objects.update_or_create(channel=channel, defaults=values)
        note_seen(seat, seat.device, number)
        if leaving or not renewed:
            note_coming_or_going(seat, seat.device)
    if leaving or not renewed:
        show_presence(seat.game)


def unlogged_panels(view: Viewpoint) -> str:
    """Renders the panels that change outside the log. They carry no version, since play does not move them."""
    return f"<div>{screens.render(view, 'presence')}{screens.render(view, 'drafts')}</div>"


def show_presence(game: Game) -> None:
    board = Board(game)

    @cache
    def html(reader: Reader) -> str:
        with translation.override(reader.language):
            return unlogged_panels(Viewpoint(board, reader.role))

    push.send(game, push.messages_for(push.open_sockets(game), html))
