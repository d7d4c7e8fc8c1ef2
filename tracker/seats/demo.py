"""A game that is already under way, made by playing real actions."""

from typing import Any

from rules.text import T, Text
from tracker.engine import open_values, taps
from tracker.engine.board import Board
from tracker.engine.kinds import GameKind
from tracker.engine.play import Play
from tracker.engine.write import perform, writing
from tracker.models import GM, TABLE, Basis, EntryKind, Game
from tracker.seats import seating


class Director:
    game: Game

    def __init__(self, kind: GameKind) -> None:
        self.kind = kind

    def start(self, **options: Any) -> None:
        values = self.kind.start_form(options).values()
        del values["name"]
        name = str(T("{game} demo", game=self.kind.title))
        self.game = seating.create_game(self.kind, name, values)

    def do(self, role: str, action: str, /, **values: Any) -> None:
        taps.tap(seating.seat_of(self.game, role), action, values, unseen=True)

    def make_up(self, **settings: int) -> None:
        """Values that only a rulebook has, so that a visitor is asked nothing. They keep a mark."""

        def deed(play: Play) -> None:
            play.entry_kind = EntryKind.SYSTEM
            for name, value in settings.items():
                open_values.set_value(play, name, int(value), Basis.MADE_UP)
            lines = (open_values.answer_words(play.kind.defaults, name, int(value)) for name, value in settings.items())
            play.say(T("This demo makes up some values that only your rulebook has."), *lines)

        perform(seating.seat_of(self.game, GM), deed, unseen=True)

    def suggest(self, words: Text) -> None:
        """Leave the visitor something to try."""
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
