"""Plays the demo game: the first turns of the campaign, on its way into the mud."""

from rules.text import T
from rules.typhoon.readiness import AirBox
from rules.typhoon.replacements import OPTIONS
from rules.typhoon.terms import Side
from tracker.games.typhoon.models import AirUnit, Result, ToDo
from tracker.kit import TABLE, Director

AXIS, SOVIET = Side
# Each turn has the attack and the defense of its battle, and the place that falls, if any.
TURNS = ((28, 6, "orel"), (24, 7, ""), (30, 5, "bryansk"), (22, 6, "vyazma"), (19, 6, ""), (21, 5, "kaluga"))
MADE_UP = {
    "rows_from_one": 0,
    "attack_supply_cost": 1,
    "supply_carries_over": 0,
    "axis_victory": 40,
    "soviet_victory": 20,
    "soviet_steps_per_vp": 10,
    "axis_steps_per_vp": 10,
}


def play(game: Director) -> None:
    game.start(MADE_UP, scenario=5)
    game.do(AXIS, "add-air", side=AXIS, units="4 Bf 109, 4 Ju 87, 2 He 111, 2 Ju 88")
    game.do(SOVIET, "add-air", side=SOVIET, units="2 Yak-1, 3 I-16, 2 Il-2, 2 Pe-2")
    game.do(SOVIET, "add-air", side=SOVIET, units="2 MiG-3", moscow=True)
    game.do(AXIS, "draw-plan")
    for turn, (attack, defense, place) in enumerate(TURNS, 1):
        game.do(TABLE, "start-turn", turn=turn)
        for todo in game.board.all(ToDo):
            game.do(SOVIET, "choose", todo=todo.key, option=OPTIONS[todo.letter][0] if todo.letter else "")
        for side in Side:
            if flown := [unit.key for unit in game.board.where(AirUnit, side=side, box=AirBox.READY)][::2]:
                game.do(side, "move-air", units=",".join(flown), box=AirBox.FLOWN)
        game.do(AXIS, "attack", attack=attack, defense=defense, panzer_divisions=1)
        result = game.board.one(Result)
        soviet_steps = 4 if result.soviet_steps is None else ""
        game.do(AXIS, "apply-result", result=result.key, supply=1, soviet_steps=soviet_steps)
        if place:
            game.do(AXIS, "hold", place=place, axis=True)
            game.do(SOVIET, "count", name="soviet_losses", delta=5)
            game.do(AXIS, "count", name="axis_losses", delta=1)
        game.do(TABLE, "end-turn", turn=turn)
    game.do(SOVIET, "lose-units", side=SOVIET, names="50, 113, 248", box="cadre")
    game.do(TABLE, "start-turn", turn=len(TURNS) + 1)
    game.do(TABLE, "set-phase", turn=len(TURNS) + 1, phase="axis_combat")
    game.do(AXIS, "attack", attack="8+6+3", defense=5, hex="M1216", settlement="city", then="declare")
    game.suggest(T("Try it: open Combat, roll the declared attack, and apply its result."))
