"""A Marmitages battle of any size, set up by real actions."""

import random
from itertools import cycle, islice

from rules.marmitages.terms import Place, places
from tracker.engine import registry
from tracker.engine.board import Board
from tracker.games.marmitages.models import Piece
from tracker.models import TABLE, Game
from tracker.seats.demo import Director

MARMITAGES = registry.KINDS["marmitages"]
ITEMS = ("infantry", "infantry", "machine_guns", "infantry", "cavalry")


def battle(width: int, depth: int, pieces: int) -> Game:
    """Each side has half of the pieces, in its rear rows. It is Blue's turn, with clear ground ahead."""
    game, chance, rear = Director(MARMITAGES), random.Random(1), depth // 4 + 1
    game.start(width=width, depth=depth, first="blue")
    beyond = [place for place in places(width, depth) if place.row > rear + 1]
    for place in chance.sample(beyond, len(beyond) // 2):
        game.do(TABLE, "set-sector", at=str(place), terrain=chance.choice(["difficult", "dense", "built_up"]))
    game.do(TABLE, "open-deployment")
    for side, rows in (("blue", range(1, rear + 1)), ("red", range(depth - rear + 1, depth + 1))):
        sectors = [place for place in places(width, depth) if place.row in rows]
        for place, item in islice(zip(cycle(sectors), cycle(ITEMS)), pieces // 2):
            game.do(side, "place-unlisted", side=side, item=item, to=str(place))
        game.do(side, "ready", side=side)
    game.do(TABLE, "end-turn", turn=0)
    return game.game


def moves(game: Game) -> list[dict[str, str]]:
    """Blue's infantry goes forward a sector, one piece at a time, then back. A second move takes an overruling."""
    steps = [
        (piece.key, str(piece.at), str(Place(piece.at.file, piece.at.row + 1)))
        for piece in Board(game).where(Piece, side="blue", item="infantry")
    ]
    steps += [(key, to, at) for key, at, to in reversed(steps)]
    return [{"pieces": key, "at": at, "to": to, "overrule": "true"} for key, at, to in steps]
