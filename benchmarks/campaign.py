"""Games of Typhoon! for the benchmark, played by real actions."""

import random
from contextlib import suppress
from typing import Any

from rules.text import Refusal
from tracker.engine import registry
from tracker.models import GM, Game
from tracker.seats.demo import Director

TYPHOON = registry.KINDS["typhoon"]
ROSTERS = {"axis": "10 Bf 109, 10 Ju 87, 10 He 111", "soviet": "10 Yak-1, 10 Il-2, 10 Pe-2"}
ENEMY = {"axis": "soviet", "soviet": "axis"}
PLACES = ("orel", "vyazma", "kalinin", "tula")


def rows(game: Director, track: str, **values: object) -> list[Any]:
    return game.board.where(TYPHOON.tracks[track], **values)


def fight(game: Director, side: str, chance: random.Random) -> None:
    figures = {"attack": chance.randint(8, 30), "defense": chance.randint(2, 8), "woods": chance.random() < 0.3}
    game.do(side, "attack", hex=f"P{chance.randint(1000, 4999)}", defender=ENEMY[side], then="declare", **figures)
    [attack] = rows(game, "attack")
    game.do(ENEMY[side], "defend", attack=attack.key, order=chance.choice(["none", "none", "no_retreat"]))
    game.do(side, "roll-attack", attack=attack.key)
    result = rows(game, "result")[-1]
    game.do(
        side,
        "apply-result",
        result=result.key,
        axis_steps=result.axis_steps or 0,
        soviet_steps=result.soviet_steps or 0,
    )


def fly(game: Director) -> None:
    game.do("axis", "launch", purpose="interdiction")
    mission = rows(game, "mission")[-1].key
    for side in ENEMY:
        fighters = [unit.key for unit in rows(game, "airunit", side=side, box="ready", role="fighter", mission="")]
        game.do(side, "commit", mission=mission, side=side, fighters=",".join(fighters[:2]))
    with suppress(Refusal):
        game.do("axis", "roll-initiative", mission=mission)
        game.do(GM, "dogfight", mission=mission, stage="dogfight")
    game.do(GM, "close-mission", mission=mission)


def play_turn(game: Director, turn: int, chance: random.Random) -> None:
    game.do("axis", "start-turn", turn=turn)
    fly(game)
    for side, attacks in (("axis", 8), ("soviet", 4)):
        for _ in range(attacks):
            fight(game, side, chance)
        for _ in range(10):
            game.do(side, "count", name=f"{side}_losses", delta=1)
        game.do(side, "lose-units", side=side, names=f"{turn} Rifle", box="eliminated")
        game.do(side, "write", text=f"That was turn {turn}.")
        game.do(side, "hand-over")
    game.do("axis", "hold", place=PLACES[turn % 4], axis=not (turn - 1) // 4 % 2)
    game.do(GM, "end-turn", turn=turn)


def played(turns: int) -> Director:
    game, chance = Director(TYPHOON), random.Random(1)
    game.start(scenario=5)
    game.do(GM, "save-settings", soviet_steps_per_vp=20, axis_steps_per_vp=10)
    for side, units in ROSTERS.items():
        game.do(side, "add-air", side=side, units=units)
    for turn in range(1, turns + 1):
        play_turn(game, turn, chance)
    return game


def campaign(turns: int = 43) -> Game:
    """With all 43 turns, it is finished and has about 3,600 entries."""
    return played(turns).game


def second_turn() -> Game:
    """The campaign, with its second turn started and one attack made."""
    game = played(1)
    game.do("axis", "start-turn", turn=2)
    fight(game, "axis", random.Random(1))
    return game.game


def with_air() -> Game:
    """Turn 8 is about to start, with a readiness roll due for each of 60 units."""
    game = Director(TYPHOON)
    game.start(scenario=5, turn=8)
    for side, units in ROSTERS.items():
        game.do(side, "add-air", side=side, units=units)
        game.do(side, "move-air", units=",".join(unit.key for unit in rows(game, "airunit", side=side)), box="flown")
    return game.game
