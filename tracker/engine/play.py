"""A play is one action in progress, with the board that it changes, what it says and what it rolls."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings

from rules.dice import Dice, TypedDice
from rules.rolls import Roll
from rules.table import Lookup
from rules.text import Refusal, T, Text, Value, encode, join
from tracker.engine.board import Board, R, speaks_for
from tracker.engine.charts import Grid, H
from tracker.models.files import Attachment
from tracker.models.games import GM, TABLE, Game, ReplacedLink, Seat, Visit, visible
from tracker.models.log import Change, Die, Entry, EntryKind, Line, Request, Routine, SentFile
from tracker.models.tracks import Clock, Counter, Row, Track

UNTIL_ANSWERED = "seats"  # No row has this key, so a request that is about it waits however play goes on.


class StoredFile(NamedTuple):
    """A file whose bytes are stored, but which no entry names yet."""

    description: SentFile
    attachment: Attachment


@dataclass(frozen=True)
class Tap:
    """Holds what a device sends with any action, besides the action's own form."""

    key: str = ""  # A retry has the same key, so the tap counts only once.
    faces: Sequence[int] = ()  # These are the faces of real dice, which stand in for the server's.
    device: str = ""
    asks: bool = False  # This is true for a screen, which can put a question to its player. A program is never asked.
    answers: Sequence[str] = ()
    # This is the version that the screen showed. A program gives none, and acts on the present.
    seen: int | None = None
    # The device reached the server by this scheme and host, so links that are sent to it later use them.
    origin: str = ""
    file: StoredFile | None = None

    def ask(self, words: Text, choices: Mapping[str, Text]) -> str:
        """Returns the answer that came with the tap. Without one, a screen is asked, and a program gets the first."""
        answer = next((answer for answer in self.answers if answer in choices), None)
        if answer is None and self.asks:
            raise Question(words, choices)
        return answer or next(iter(choices))


class Question(Refusal):
    """The player has to choose. The screen then sends the same tap again, with the answer."""

    def __init__(self, reason: Text, choices: Mapping[str, Text]) -> None:
        super().__init__(reason)
        self.choices = choices


class ValuesNeeded(Exception):
    """The result depends on settings that the players have yet to be asked about."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names


@dataclass
class ConsentNeeded(Exception):
    """The tap has to wait until these roles agree. `Request` says what the other fields mean."""

    roles: Sequence[str]
    what: Value
    about: str = ""
    entry: Entry | None = None
    uncovers: Sequence[str] = ()
    grids: Sequence[Grid] = ()


def has_own_seat(game: Game, side: str, besides: Iterable[str]) -> bool:
    """Says whether a side has taken its seat on a device other than these, even if it is not connected.

    A side keeps its say when the game master replaces its link.
    """
    seat = Seat.objects.filter(game=game, role=side, lender=None)
    return (
        seat.filter(private=True).exists()
        or Visit.objects.filter(seat__in=seat).exclude(device__in=besides).exists()
        or ReplacedLink.objects.filter(seat__in=seat).exclude(device__in=besides).exists()
    )


def guards_secrets(game: Game, side: str, role: str, device: str) -> bool:
    """Says whether a side's secrets are closed to a seat on that device until the side itself agrees."""
    return not visible(side, game.sight(role)) and has_own_seat(game, side, besides=[device])


class Play(Board):
    def __init__(self, seat: Seat, dice: Dice, tap: Tap | None = None) -> None:
        super().__init__(seat.game)
        self.seat, self.role, self.dice, self.tap = seat, seat.role, dice, tap or Tap()
        # This is true once everybody who had to consent has done so.
        self.agreed = False
        self.start_over()
        self.typed: TypedDice | None = TypedDice(self.tap.faces) if self.tap.faces else None

    def start_over(self) -> None:
        """Forgets all that the action has done so far."""
        self._tracks.clear()
        self.typed = None
        self.lines: list[Line] = []
        self.rolls: list[Die] = []
        self.entry_kind = EntryKind.CHANGE
        self.side = ""
        self.undo_needs_consent = False
        # These name what changed outside the tracks, for the panels that watch it.
        self.topics: set[str] = set()
        # These are the entries that the action takes back, and those that a redo brings back.
        self.taken_back: list[Entry] = []
        self.restored: list[Entry] = []
        # The tap is about the rows with these keys, whether or not it changes them.
        self.named_keys: set[str] = set()
        # If the action carries out a request, the log credits whoever made that request.
        self.granted: Request | None = None
        # This tells a roll in one public line, for summaries and alerts.
        self.summary: Text | None = None
        # If the action applies an earlier roll, these are that entry's number, and what was applied in a few words.
        self.applied: tuple[int, Value] | None = None
        self.is_roll_back = False
        # The log's filters can hide an entry that has only one of these lines.
        self.routines: list[tuple[Text, Routine]] = []
        # These roles have just been handed the move, or the game has just come to wait for them.
        self.called: set[str] = set()
        self._before: dict[type[Track], dict[str, Row]] = {}
        self._added = 0

    def load(self, track: type[R]) -> list[R]:
        rows = super().load(track)
        self._before[track] = {row.key: row.snapshot() for row in rows}
        return rows

    def mine(self, track: type[R], key: str) -> R:
        """Returns a row that the player named. One that is hidden from them is refused just like one that is gone."""
        row = self.first(track, key=key)
        self.named_keys.add(key)
        return self.get(track, key if row and visible(row.owner, self.role) else "")

    def add(self, row: R) -> R:
        rows = self.all(type(row))
        if sum(other.owner == row.owner for other in rows) >= settings.LIMITS["UNITS"]:
            raise Refusal(T("A game holds at most {limit} of these.", limit=settings.LIMITS["UNITS"]))
        if not row.key:
            # A key is made only of what the actor may know, so it says nothing of the other side's secret moves.
            self._added += 1
            secret_part = f"{self.role}{self.game.secret_versions.get(self.role, 0):05d}" if row.owner else ""
            row.key = f"{self.game.version:06d}{secret_part}-{self._added:03d}"
        rows.append(row)
        return row

    def remove(self, row: Track) -> None:
        rows = self.all(type(row))
        rows[:] = [other for other in rows if other is not row]

    def say(self, *texts: Value, secret: str = "") -> None:
        """Adds lines to the log entry. An entry whose lines are all one side's secret leaves no public trace."""
        self.lines += [{"text": encode(text), "owner": str(secret)} for text in texts]

    def mark_routine(self, words: Text, routine: Routine) -> Text:
        self.routines.append((words, routine))
        return words

    def mark_list_change(self, words: Text, name: Text, before: int, after: int) -> Text:
        """The log shows a run of changes to one list as a single line, with the list's name and its totals."""
        return self.mark_routine(words, Routine(kind="lists", counter=encode(name), before=before, after=after))

    def log_roll(self, roll: Roll) -> None:
        self.say(roll.headline, *roll.working)
        self.add_to_summary(roll)

    def add_to_summary(self, roll: Roll) -> None:
        """One tap may make several rolls, which share its summary line. A step that took no dice is left out."""
        if roll.dice:
            self.summary = join([self.summary, roll.summary], " · ") if self.summary else roll.summary

    def note_applied(self, result: Track, words: Value) -> None:
        """Lets a summary say what came of a roll. Its entry must have added this row, and the words must be public."""
        # A key starts with the version that its entry built on: see `add`.
        if (version := result.key[:6]).isdecimal():
            self.applied = (int(version) + 1, words)

    @property
    def faces(self) -> list[int]:
        return [die["face"] for die in self.rolls]

    @property
    def seat_side(self) -> str:
        """Returns the side that is tapping, or a blank for the table and the game master."""
        return self.role if self.role in self.kind.sides else ""

    def require(self, side: str) -> None:
        if not speaks_for(self.role, side):
            raise Refusal(T("Only {side} can do that.", side=self.name_of(side)))
        self.side = side

    def require_own_device(self) -> None:
        """Refuses a look. Call it for anything that would outlast a look, or that belongs to one player."""
        if self.seat.is_look:
            raise Refusal(T("That cannot be done during a look. Use that side's own device."))

    def require_team(self) -> None:
        """Refuses any seat but a side's own, since only that has team-mates."""
        self.require_own_device()
        if self.role not in self.kind.sides:
            raise Refusal(T("Only a side has team-mates."))

    def refuse_if_strict(self) -> None:
        """Refuses a strict game. Call it for anything that stands in for the server's dice."""
        if self.game.strict:
            raise Refusal(T("This is a strict game: only the server rolls."))

    def roll(self, sides: int, purpose: Text, *, side: str = "", secret: str = "", luck: bool = True) -> int:
        """Rolls one die. Without `luck`, it counts in neither side's statistics."""
        if self.typed:
            self.refuse_if_strict()
        face = (self.typed or self.dice).roll(sides, purpose)
        roller = (side or self.seat_side) if luck else ""
        real = self.typed is not None
        self.rolls.append({"sides": sides, "face": face, "real": real, "side": str(roller), "owner": str(secret)})
        self.undo_needs_consent = True
        return face

    def roll_on(self, lookup: Lookup[H], purpose: Text, *, side: str = "") -> tuple[H, Text]:
        """Rolls a table's dice, and returns the result and the working for the log."""
        dice = lookup.table.dice
        total = lookup.table.total([self.roll(dice.sides, purpose, side=side) for _ in range(dice.count)])
        return lookup.result(total), lookup.explain(total)

    @contextmanager
    def rolling(self, faces: Sequence[int]) -> Iterator[None]:
        """Uses real dice for one part of an action. With no faces, that part rolls as the rest does."""
        usual = self.typed
        self.typed = TypedDice(faces) if faces else usual
        yield
        if faces and self.typed:
            self.typed.finish()
        self.typed = usual

    def reveal(self, row: Track) -> None:
        """Makes a row public. It takes a new key, since a secret key counts its owner's secret moves."""
        if row.owner:
            self.remove(row)
            row.owner = row.key = ""
            self.add(row)
        self.undo_needs_consent = True

    def bump(self, name: str, delta: int) -> Text:
        """Moves a counter, and returns words for the log."""
        spec, before = self.counter(name), self.count(name)
        label, after = spec.label, before + delta
        if after < spec.low < 0:
            raise Refusal(T("{counter} cannot go below {limit}.", counter=label, limit=spec.low))
        if after < spec.low and before:
            raise Refusal(T("{counter}: {needed} needed, only {left} left.", counter=label, needed=-delta, left=before))
        if after < spec.low:
            raise Refusal(T("{counter}: there are none left.", counter=label))
        if after > spec.high:
            raise Refusal(T("{counter} cannot go above {limit}.", counter=label, limit=spec.high))
        if delta:
            (self.first(Counter, name=name) or self.add(Counter(name=name, owner=spec.owner))).value += delta
        words = T("{counter}: {before} → {after}", counter=label, before=before, after=after)
        return self.mark_routine(words, Routine(kind="counters", counter=encode(label), before=before, after=after))

    def answers_for_itself(self, side: str) -> bool:
        """Says whether the player must leave that side's choices to it. The game master never has to."""
        return self.role != GM and self.plays_elsewhere(side)

    def plays_elsewhere(self, side: str) -> bool:
        """Says whether that side plays from a device of its own, where it may be making a secret choice."""
        return side != self.role and has_own_seat(self.game, side, besides=[self.tap.device])

    def ask(self, words: Text, choices: Mapping[str, Text]) -> str:
        """Returns the player's choice. A program gets the first one."""
        return self.tap.ask(words, choices)

    def need(self, *names: str) -> None:
        """Goes on only once the players have been asked about these settings. Call it before any die is rolled."""
        if self.tap.asks and (unanswered := self.settings(self.kind.defaults).unanswered(*names)):
            raise ValuesNeeded(unanswered)

    def overrule(self, rule: Text, given: bool = False) -> Text:
        """Goes against a rule only if the player says so, and returns words for the log."""
        if not given:
            if not (self.tap.asks or "overrule" in self.tap.answers):
                raise Refusal(rule)
            self.ask(rule, {"overrule": T("Overrule")})
        return T("Overruled: {reason}", reason=rule)

    def warn(self, rule: Text, given: bool = False) -> Text:
        """Works like `overrule`, for a rule that is only our inference. A program, which is never asked, goes on."""
        return self.overrule(rule, given or not self.tap.asks)

    def consent(
        self,
        sides: Iterable[str],
        what: Value,
        about: Track | None,
        grids: Sequence[Grid] = (),
        uncovers: Sequence[str] = (),
    ) -> None:
        """Goes on only once these sides have agreed. The shared tablet speaks for a side with no seat of its own.

        The request lapses if the row that it is `about` changes. `uncovers` names the sides whose secrets it shows.
        """
        if self.agreed:
            return
        at_the_table = self.role == TABLE or self.seat.lender_id
        others = [side for side in sides if self.role not in (side, GM)]
        asked = [side for side in others if not at_the_table or self.plays_elsewhere(side)]
        guarded = [side for side in uncovers if guards_secrets(self.game, side, self.role, self.tap.device)]
        if asked or guarded:
            roles, key = list(dict.fromkeys(asked + guarded)), about.key if about else UNTIL_ANSWERED
            raise ConsentNeeded(roles, what, key, uncovers=uncovers if guarded else (), grids=grids)

    def uncover(self, sides: Sequence[str], what: Value, about: Track | None = None) -> None:
        """Asks to show these sides' secrets. The game master can neither skip this consent nor give it."""
        self.consent((), what, about, uncovers=sides)

    def was_over(self) -> bool:
        clock = self.clock  # This loads the track, which fills in `_before`.
        return bool(self._before[Clock][clock.key]["finished"])

    def changes(self) -> list[Change]:
        changes: list[Change] = []
        for track, before in self._before.items():
            name, after = track.track_name(), {row.key: row.snapshot() for row in self.all(track)}
            for key in sorted(before.keys() | after.keys()):
                if before.get(key) != after.get(key):
                    changes.append({"track": name, "key": key, "before": before.get(key), "after": after.get(key)})
        return changes
