"""Holds a game's rows in memory, and has the one filter between those rows and a role."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rules.sequence import Moment
from rules.settings import BaseSettings
from rules.text import Refusal, T, Text, join
from tracker.engine import queries
from tracker.engine.registry import definition_of
from tracker.models.games import GM, SPECTATOR, TABLE, Game, Seat, visible
from tracker.models.log import Entry
from tracker.models.tracks import Basis, Clock, Counter, Entrant, Row, SettingValue, Track, copy_of

if TYPE_CHECKING:
    from tracker.engine.definition import CounterSpec

S = TypeVar("S", bound=BaseSettings)
R = TypeVar("R", bound=Track)
V = TypeVar("V")
# A state holds rows by track name and then by key, in the form that the log and exports use.
State = dict[str, dict[str, Row]]

ROLE_NAMES = {TABLE: T("Table"), GM: T("Game master"), SPECTATOR: T("Spectator")}


class Board:
    """Holds every row of a game. Each track is loaded on first use, from the database or from a past state."""

    def __init__(self, game: Game, state: Mapping[str, Mapping[str, Row]] | None = None) -> None:
        self.game = game
        self.kind = definition_of(game)
        self._state = state
        self._tracks: dict[type[Track], list[Any]] = {}

    def load(self, track: type[R]) -> list[R]:
        if self._state is None:
            rows = queries.rows_of(self.game, track)
        else:
            past = self._state.get(track.track_name(), {})
            rows = [track(key=key, **track.values_in(copy_of(values))) for key, values in past.items()]
        return sorted(rows, key=lambda row: row.key)

    def all(self, track: type[R]) -> list[R]:
        if track not in self._tracks:
            self._tracks[track] = self.load(track)
        return self._tracks[track]

    def where(self, track: type[R], **values: object) -> list[R]:
        rows = list(self.all(track))
        for name, value in values.items():
            rows = [row for row in rows if getattr(row, name) == value]
        return rows

    def first(self, track: type[R], **values: object) -> R | None:
        return next(iter(self.where(track, **values)), None)

    def one(self, track: type[R]) -> R:
        return self.all(track)[0]

    def get(self, track: type[R], key: str) -> R:
        if row := self.first(track, key=key):
            return row
        raise Refusal(T("That is no longer there: somebody has just changed it."))

    @property
    def clock(self) -> Clock:
        return self.one(Clock)

    def count(self, name: str) -> int:
        return next((row.value for row in self.all(Counter) if row.name == name), 0)

    @property
    def now(self) -> Moment:
        return Moment(self.clock.turn, self.clock.phase)

    def settings(self, defaults: S) -> S:
        rows = self.all(SettingValue)
        if not rows:
            return defaults
        given = [row for row in rows if hasattr(defaults, row.name)]
        values: dict[str, Any] = {row.name: row.value for row in given if row.basis != Basis.BY_HAND}
        return replace(
            defaults,
            checked=frozenset(row.name for row in given if row.basis == Basis.RULEBOOK and row.value is not None),
            by_hand=frozenset(row.name for row in given if row.basis == Basis.BY_HAND),
            made_up=frozenset(row.name for row in given if row.basis == Basis.MADE_UP),
            mends=frozenset(filter(None, (row.mend for row in rows))),
            **values,
        )

    def name_of(self, role: str) -> Text:
        if role in ROLE_NAMES:
            return ROLE_NAMES[role]
        given: str = getattr(self.first(self.kind.names, side=role), "name", "") if self.kind.names else ""
        return join([given]) if given else next(side.label for side in self.kind.sides if side == role)

    @property
    def named_sides(self) -> list[tuple[str, Text]]:
        return [(side, self.name_of(side)) for side in self.kind.sides]

    def player_of(self, side: str) -> str:
        """Returns the name that the game master has entered for that side's player, or blank."""
        return next((row.name for row in self.where(Entrant, side=side)), "")

    def counter(self, name: str) -> CounterSpec:
        """Returns a counter's spec, with its side's name filled into its label."""
        spec = self.kind.counter_specs[name]
        if "{side}" not in spec.label.key:
            return spec
        return replace(spec, label=replace(spec.label, values=(("side", self.name_of(spec.colour)),)))

    def state(self) -> State:
        return {name: {row.key: row.snapshot() for row in self.all(track)} for name, track in self.kind.tracks.items()}


class Viewpoint(Board):
    """Shows a board as one role may see it. Templates, pushes and exports get nothing else."""

    def __init__(self, board: Board, role: str, *, live: bool = True, is_look: bool = False) -> None:
        super().__init__(board.game)
        self._board = board
        self._computed: dict[object, Any] = {}
        self.role, self.sight, self.live, self.is_look = role, self.game.sight(role, is_look), live, is_look
        # Replays and printouts have no controls.
        self.acts = live and role != SPECTATOR
        # A push puts the entry that was just written here, which saves a query.
        self.newest: Entry | None = None
        # Only a page or a tool has a seat, since a panel is rendered once for all of a role's devices.
        self.seat: Seat | None = None

    @classmethod
    def for_seat(cls, seat: Seat, *, live: bool = True) -> Viewpoint:
        view = cls(Board(seat.game), seat.role, live=live, is_look=seat.is_look)
        view.seat = seat
        return view

    @classmethod
    def public(cls, board: Board) -> Viewpoint:
        """Returns what anybody may read of a board, with no controls."""
        return cls(board, "", live=False)

    @property
    def own_side(self) -> bool:
        """Says whether this is a side's own seat, which a look is not."""
        return self.role in self.kind.sides and not self.is_look

    def load(self, track: type[R]) -> list[R]:
        return [row for row in self._board.all(track) if self.sees(row.owner)]

    def sees(self, side: str) -> bool:
        """Says whether that side's secrets show on this screen."""
        return visible(side, self.sight)

    def can(self, side: str) -> bool:
        return self.acts and speaks_for(self.role, side)

    def changes(self, counter: CounterSpec) -> bool:
        return self.can(counter.side) and counter.owner in ("", self.role)

    def compute_once(self, compute: Callable[[Viewpoint], V]) -> V:
        """Caches a result that several panels need, for as long as this view lasts."""
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        return cast(V, self._computed[compute])

    @property
    def version(self) -> int:
        return self.game.version_for(self.role, self.is_look)


def speaks_for(role: str, side: str) -> bool:
    """Says whether a role may change by hand what belongs to a side. A blank side means a shared track."""
    return not side or role in (side, TABLE, GM)
