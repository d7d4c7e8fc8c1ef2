"""What kind of battle it is, and between whom."""

from typing import Any

from rules.marmitages.budget import DEFAULT_BUDGETS, balance_warnings, scale_warnings
from rules.marmitages.sequence import Phase
from rules.marmitages.settings import DEFAULTS, RULES
from rules.marmitages.terms import Place, Side
from rules.settings import describe_settings
from rules.text import Refusal, Standing, T, Text, join
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import objectives
from tracker.games.marmitages.actions.ground import consent_to_replace
from tracker.games.marmitages.fields import BATTLEFIELD_FIELDS, VICTORY_FIELDS
from tracker.games.marmitages.models import Battle, Force, Preparation, Sector
from tracker.games.marmitages.state import PARTS
from tracker.kit import Board, Clock, Context, Flag, OneLine, Pick, Play, SettingValue, Viewpoint, Whole, form_of

ABOUT = describe_settings(DEFAULTS)
BattleForm = form_of(
    blue=OneLine(T("First side"), 30, "", help=T("Entente, if left blank.")),
    red=OneLine(T("Second side"), 30, "", help=T("Central Powers, if left blank.")),
    year=Pick(T("Year"), {year: join([str(year)]) for year in range(1914, 1919)}, 1916),
    battle=Pick(T("Battle"), {"attack": T("Attack and defence"), "meeting": T("Meeting battle")}, "attack"),
    first=Pick(T("Attacks, or moves first"), {Side.BLUE: T("First side"), Side.RED: T("Second side")}, Side.BLUE),
    blue_budget=Whole(T("First side's budget"), 1, 9999, None),
    red_budget=Whole(T("Second side's budget"), 1, 9999, None),
    **BATTLEFIELD_FIELDS,
)
RULE_FLAGS = {name: Flag(ABOUT[name].label, getattr(DEFAULTS, name), help=ABOUT[name].help) for name in RULES.values()}
StartForm = form_of(form_of(name=OneLine(T("Name"), 80, "")), **BattleForm.base_fields, **VICTORY_FIELDS, **RULE_FLAGS)


def arrange(play: Play, battle: str, **values: Any) -> None:
    row = play.first(Battle) or play.add(Battle())
    row.restore({name: values[name] for name in ("year", "theater", "width", "depth", "first")})
    row.meeting = battle == "meeting"
    for side in Side:
        force = play.first(Force, side=side) or play.add(Force(side=side))
        force.name, force.budget = values[side], values[f"{side}_budget"] or DEFAULT_BUDGETS[state.role(play, side)]
    if str(play.name_of(Side.BLUE)).casefold() == str(play.name_of(Side.RED)).casefold():
        raise Refusal(T("The two sides need different names."))


def summary(board: Board) -> list[Text]:
    battle = board.one(Battle)
    first, second = (board.name_of(side) for side in (battle.first, battle.first.enemy))
    kind = T("Attack and defence: {first} against {second}", first=first, second=second)
    if battle.meeting:
        kind = T("Meeting battle: {first} against {second}", first=first, second=second)
    size = T("{width} by {depth} sectors", width=battle.width, depth=battle.depth)
    budgets = [state.force(board, side).budget for side in (battle.first, battle.first.enemy)]
    return [
        join([kind, battle.theater, str(battle.year)], ", "),
        size.marked(Standing.ASSUMED) if (battle.width, battle.depth) == (8, 6) else size,
        T("Budgets: {first} against {second}", first=budgets[0], second=budgets[1]),
    ]


def start(play: Play, **values: Any) -> None:
    play.add(Clock(turn=0, phase=Phase.SET_UP))
    arrange(play, **values)
    for side in Side:
        play.add(Preparation(side=side))
    for name in RULES.values():
        if values[name] != getattr(DEFAULTS, name):
            play.add(SettingValue(name=name, value=int(values[name])))
    play.say(*summary(play), *objectives.store_objectives(play, values["objectives"], values["last_turn"]))


def terms_of_battle(board: Board) -> tuple[object, ...]:
    """Returns all that the set-up form holds, except the sides' names."""
    return board.one(Battle).snapshot(), *(force.budget for force in board.all(Force))


@PARTS.action(BattleForm)
def set_up(play: Play, **values: Any) -> None:
    battle = play.one(Battle)
    if (values["width"], values["depth"]) != (battle.width, battle.depth):
        if state.phase(play) is not Phase.SET_UP:
            raise Refusal(T("The size of the table cannot change once deployment has opened."))
        consent_to_replace(play, list(Side))
        for sector in list(play.all(Sector)):
            place = Place.named(sector.place)
            if place.file > values["width"] or place.row > values["depth"]:
                play.remove(sector)
        for half in play.all(Preparation):
            half.rolled = False
    before = terms_of_battle(play)
    arrange(play, **values)
    if state.begun(play) and terms_of_battle(play) != before:
        first = T("{side} moves first", side=play.name_of(battle.first))
        play.consent(Side, T("Change the battle: {terms}", terms=join([*summary(play), first], "; ")), play.clock)
    if play.changes():
        play.say(*summary(play))
    objectives.fit_to_table(play)


def check_settings(play: Play) -> None:
    blind = play.one(Battle).blind
    if state.phase(play) is Phase.DEPLOYMENT and bool(state.settings(play).fog_of_war) != blind:
        raise Refusal(T("Rule 17 cannot change once deployment has opened."))


@PARTS.panel("marmitages/set-up.html", Battle, Force, SettingValue, Clock)
def arrangements(view: Viewpoint) -> Context:
    battle, settings = view.one(Battle), state.settings(view)
    values = battle.snapshot() | {"battle": "meeting" if battle.meeting else "attack"}
    for force in view.all(Force):
        usual = force.budget == DEFAULT_BUDGETS[state.role(view, force.side)]
        values |= {force.side: force.name, f"{force.side}_budget": None if usual else force.budget}
    ours, theirs = (state.force(view, side).budget for side in Side)
    return {
        "form": BattleForm(initial=values, auto_id="battle-%s"),
        "open": state.phase(view) is Phase.SET_UP,
        "summary": summary(view),
        "warnings": scale_warnings(max(ours, theirs)) + balance_warnings(state.role(view, Side.BLUE), ours, theirs),
        "rules": [(ABOUT[name], getattr(settings, name)) for name in RULES.values()],
    }


@PARTS.panel("marmitages/rules-in-play.html")
def rules_in_play(view: Viewpoint) -> Context:
    """Only replays and printouts show it, so it watches nothing."""
    settings = state.settings(view)
    return {"numbers": [number for number, name in RULES.items() if getattr(settings, name)] or T("none")}
