"""Starts a game from its options or from a scenario, over a rulebook's values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.text import TN, T, Text
from tracker.common import referee
from tracker.engine import GameKind, Play, State, open_values, writing
from tracker.engine.write import perform
from tracker.live import screens
from tracker.models import GM, Basis, Brief, Console, Entrant, EntryKind, Game, SettingValue
from tracker.scenarios.scenario_file import ScenarioFile
from tracker.seats import games, seating


def restore_rows(play: Play, state: State) -> None:
    for name, rows in state.items():
        track = play.kind.tracks[name]
        for key, values in rows.items():
            play.all(track).append(row := track(key=key))
            row.restore(values)


@dataclass(frozen=True)
class Start:
    kind: GameKind
    # These are the start form's values. A scenario replaces them.
    options: Mapping[str, Any] = field(default_factory=dict)
    scenario: ScenarioFile | None = None
    rulebook: ScenarioFile | None = None
    refereed: bool = False
    strict: bool = False
    device: str = ""  # This browser starts the game, and its earlier answers fill what is still open.

    @property
    def name(self) -> str:
        return self.scenario.name if self.scenario else str(self.kind.title)

    def layers(self) -> tuple[State, State]:
        """Returns the rulebook's rows, then the scenario's. A scenario's value wins, unless it is made up or open."""
        name, scenario = SettingValue.track_name(), self.scenario.state if self.scenario else {}
        given = self.rulebook.state.get(name, {}) if self.rulebook else {}
        own = scenario.get(name, {})
        firm = {row["name"] for row in own.values() if row["basis"] == Basis.RULEBOOK}
        given = {key: row for key, row in given.items() if row["name"] not in firm}
        replaced = {row["name"] for row in given.values()}
        return {name: given}, scenario | {name: {key: row for key, row in own.items() if row["name"] not in replaced}}

    def begin(self, play: Play, players: Sequence[str]) -> None:
        values, set_up = self.layers()
        restore_rows(play, values)
        count = len(play.all(SettingValue))
        if self.scenario:
            restore_rows(play, set_up)
            play.add(Brief(name=self.scenario.name, text=self.scenario.briefing))
            play.say(T("Started from the scenario “{name}”", name=self.scenario.name))
            self.kind.set_up.start_from_scenario(play)
        else:
            self.kind.course.start(play, **self.options)
        if self.rulebook and count:
            name = self.rulebook.name
            play.say(
                TN("{n} value from the rulebook “{name}”", "{n} values from the rulebook “{name}”", count, name=name)
            )
        for side, name in zip(play.kind.sides, players, strict=False):
            if name:
                play.add(Entrant(side=side, name=name))
        if self.strict:
            play.game.strict = True
            play.game.save(update_fields=["strict"])
            play.say(games.STRICT)
        if self.refereed:
            play.say(referee.appoint(play))

    def create_game(self, name: str = "", console: Console | None = None, players: Sequence[str] = ()) -> Game:
        brought: list[Text] = []

        def set_up(play: Play) -> None:
            self.begin(play, players)
            if answers := open_values.remembered_answers(play, self.device):
                brought.extend(open_values.take_remembered(play, answers))

        def log_answers(play: Play) -> None:
            play.entry_kind = EntryKind.SYSTEM
            play.say(*brought)

        with writing():
            game = games.open_game(self.kind, name or self.name, set_up, console)
            # The answers get an entry of their own, since the log folds away all but an entry's first line.
            if brought:
                perform(seating.seat_of(game, GM), log_answers, skip_screens=True)
        game.refresh_from_db()
        return game

    def create_checked_game(self) -> Game:
        """Starts a game from a file that has just come in. A game that cannot be shown is not kept."""
        with writing():
            game = self.create_game()
            screens.check_drawable(game)
        return game
