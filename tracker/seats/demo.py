"""Makes a demo, which is a game already under way, by playing real actions."""

from collections.abc import Mapping
from typing import Any

from rules.text import T, Text
from tracker.engine import Board, GameKind, Play, open_values, taps, writing
from tracker.models import TABLE, Basis, Game
from tracker.seats import games, seating


class Director:
    game: Game

    def __init__(self, kind: GameKind) -> None:
        self.kind = kind

    def start(self, made_up: Mapping[str, int] | None = None, **options: Any) -> None:
        """Starts the game. `made_up` stands in for a rulebook's values, with a mark, so a visitor is asked nothing."""
        values = self.kind.start_form(options).values()
        del values["name"]

        def set_up(play: Play) -> None:
            self.kind.course.start(play, **values)
            if made_up:
                play.say(T("This demo makes up some values that only your rulebook has."))
                for name, value in made_up.items():
                    open_values.set_value(play, name, value, Basis.MADE_UP)
                    play.say(open_values.answer_words(self.kind.defaults, name, value))

        self.game = games.open_game(self.kind, str(T("{game} demo", game=self.kind.title)), set_up)

    def do(self, role: str, action: str, /, **values: Any) -> None:
        taps.run_action(seating.seat_of(self.game, role), action, values, skip_screens=True)

    def suggest(self, words: Text) -> None:
        """Leaves the visitor something to try, as a reminder."""
        self.do(TABLE, "remind", turn=self.board.clock.turn, text=str(words))

    @property
    def board(self) -> Board:
        return Board(self.game)


def play(kind: GameKind) -> Game:
    director = Director(kind)
    with writing():
        assert kind.demo
        kind.demo(director)
    return director.game
