"""The chores that open a turn: weather, supply, replacements and air readiness."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial

from rules.text import Refusal, T, Text, encode, join, signed
from rules.typhoon import turns, weather
from rules.typhoon.readiness import AirBox
from rules.typhoon.replacements import TABLES
from rules.typhoon.terms import DIE, Side, Sky, Weather
from tracker.games.typhoon import state
from tracker.games.typhoon.actions import air, replacements
from tracker.games.typhoon.models import AirUnit, Briefing, Chore, Day
from tracker.games.typhoon.state import PARTS, Done
from tracker.kit import Board, Flag, Pick, Play, Whole, form_of


def store_sky(play: Play, turn: int, sky: Sky) -> None:
    (play.first(Day, turn=turn) or play.add(Day(turn=turn))).restore(asdict(sky))


def roll_weather(play: Play) -> Done:
    today = state.today(play)
    die = None if weather.is_automatic(today) else play.roll(DIE, T("the weather"))
    roll = weather.resolve(today, die or 1, state.sky_on(play, today.number - 1), state.settings(play))
    store_sky(play, today.number, roll.sky)
    words = T("Weather: {weather} ({working})", weather=roll.sky.text, working=roll.working)
    return Done([words, *weather.notes(roll.sky)], [roll.sky.text], die, roll.sky.text)


def add_supply(play: Play) -> Done:
    points = turns.axis_supply(play.clock.turn, state.scenario(play))
    if points is None:
        return Done([T("The cards give no Axis supply here: enter it by hand.")])
    return Done([play.bump("axis_supply", points)], [join([signed(points)]), T("points this turn")])


def ready_aircraft(side: Side, play: Play) -> Done:
    lines, units = air.roll_readiness(play, side), play.where(AirUnit, side=side)
    ready = sum(unit.box is AirBox.READY for unit in units)
    return Done(lines, outcome=T("{ready} of {all} ready", ready=ready, all=len(units)))


CHORES: dict[Chore, Callable[[Play], Done]] = {
    Chore.WEATHER: roll_weather,
    Chore.SUPPLY: add_supply,
    Chore.REPLACEMENTS: replacements.roll,
    Chore.AXIS_AIR: partial(ready_aircraft, Side.AXIS),
    Chore.SOVIET_AIR: partial(ready_aircraft, Side.SOVIET),
}
# A briefing keeps the gist of a readiness roll. The log and the counters have each die.
BRIEF = {Chore.AXIS_AIR: 1, Chore.SOVIET_AIR: 1}


def waiting(board: Board) -> list[Chore]:
    return [chore for chore in Chore if not board.first(Briefing, turn=board.clock.turn, chore=chore)]


def rolls(board: Board, chore: Chore) -> bool:
    if chore is Chore.WEATHER:
        return not weather.is_automatic(state.today(board))
    return state.scenario(board) in TABLES if chore is Chore.REPLACEMENTS else chore is not Chore.SUPPLY


def brief(play: Play, chore: Chore, done: Done) -> None:
    turn = play.clock.turn
    row = play.first(Briefing, turn=turn, chore=chore) or play.add(Briefing(turn=turn, chore=chore))
    row.lines, row.gist, row.die = encode(done.lines[: BRIEF.get(chore)]), encode(done.gist), done.die


def do(play: Play, chore: Chore) -> None:
    earlier = len(play.rolls)
    done = CHORES[chore](play)
    state.tell(play, chore, done.outcome, earlier)
    brief(play, chore, done)
    play.say(*done.lines)


@PARTS.action(turn=Whole(T("Turn"), 1, turns.LAST_TURN), chore=Pick(T("Step"), Chore))
def do_chore(play: Play, turn: int, chore: Chore) -> None:
    if turn != play.clock.turn or chore not in waiting(play):
        raise Refusal(T("{chore}: that is already done for turn {turn}.", chore=chore, turn=turn))
    lines: Sequence[Text] = ()
    if chore not in (Chore.WEATHER, Chore.SUPPLY) and state.sky_on(play, turn) is None:
        if rolls(play, Chore.WEATHER):
            raise Refusal(T("Roll the weather first: it changes this roll."))
        brief(play, Chore.WEATHER, done := roll_weather(play))
        lines = done.lines
    do(play, chore)
    play.say(*lines)


WeatherForm = form_of(
    weather=Pick(T("Weather"), Weather),
    storm=Flag(T("Storm")),
    frost_pending=Flag(T("That Snow was a first Frost result")),
    turn=Whole(T("Turn, if not this one"), 1, turns.LAST_TURN, None),
)


@PARTS.action(WeatherForm)
def set_weather(play: Play, turn: int | None, weather: Weather, storm: bool, frost_pending: bool) -> None:
    turn = turn or play.clock.turn
    if turn > play.clock.turn:
        raise Refusal(T("Turn: turn {turn} has not come yet.", turn=turn))
    sky = Sky(weather, storm, frost_pending and weather is Weather.SNOW)
    store_sky(play, turn, sky)
    for day in play.all(Day):
        before = state.sky_on(play, day.turn - 1)
        day.lingering_mud = day.weather is Weather.DRY and before is not None and before.weather is Weather.MUD
    words = T("Weather of turn {turn} set by hand: {weather}", turn=turn, weather=sky.text)
    if play.game.strict:
        play.consent(Side, words, play.clock)
    play.say(words)
    if turn == play.clock.turn:
        brief(play, Chore.WEATHER, Done([words], [sky.text]))
