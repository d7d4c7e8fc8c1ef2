"""Keeps each roll's result on a card, and applies it to the tracks."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.rolls import Roll
from rules.text import Refusal, T, Text, join
from rules.typhoon.air import Bombing
from rules.typhoon.combat import Asterisk, asterisk_steps
from rules.typhoon.terms import Side
from rules.typhoon.victory import Award
from tracker import kit
from tracker.games.typhoon.actions.victory import award
from tracker.games.typhoon.models import Resolver, Result, ToDo
from tracker.games.typhoon.state import PARTS
from tracker.games.typhoon.supply import falls_short
from tracker.kit import TABLE, Context, Flag, Key, Pick, Picks, Play, Viewpoint, Whole

ASTERISK = {
    Asterisk.UNSUPPLIED: T("No attack supply"),
    Asterisk.FORTIFIED: T("Fortifications"),
    Asterisk.MANDATED: T("Mandated attack"),
}


def add_result(play: Play, resolver: Resolver, attacker: Side, roll: Roll, lost: Mapping[Side, int | None]) -> Result:
    """Logs a roll, and puts it on a card until it is applied. In `lost`, None stands for a whole force."""
    play.log_roll(roll)
    row = Result(resolver=resolver, attacker=attacker, roll=roll.stored(), by=play.seat.commander)
    row.axis_steps, row.soviet_steps = lost.get(Side.AXIS, 0), lost.get(Side.SOVIET, 0)
    row.player = "" if play.role == TABLE else play.seat.player
    return play.add(row)


def gives_way(row: Result, other: Result) -> bool:
    """A result that changes nothing gives way to a later one, except a team-mate's, which could hide it unread."""
    return row.idle and row.key < other.key and not row.by_team_mate_of(other)


def supply_owed(row: Result, typed: int | None, causes: Sequence[Asterisk]) -> int:
    """An attack turns out to cost nothing if the players answer the asterisk with "no attack supply"."""
    if row.supply is not None and Asterisk.UNSUPPLIED in causes:
        return 0
    return (row.supply or 0) if typed is None else typed


def remove_card(play: Play, row: Result) -> None:
    """Older results that changed nothing go with it, or one of them would come back on screen as the latest."""
    stale = [other for other in play.all(Result) if play.tap.asks and gives_way(other, row)]
    for gone in (row, *stale):
        play.remove(gone)


def settle_losses(play: Play, row: Result, typed: Mapping[Side, int | None]) -> tuple[dict[Side, int], list[Text]]:
    """Returns the steps that each side loses, and a strict game's log lines for any that were changed by hand."""
    losses, by_hand = {}, []
    for side, due in ((Side.AXIS, row.axis_steps), (Side.SOVIET, row.soviet_steps)):
        steps = due if typed[side] is None else typed[side]
        if steps is None:
            words = T("Steps lost, {side}: the whole force is gone, so count its steps and enter them.", side=side)
            raise Refusal(words)
        if play.game.strict and due not in (None, steps):
            values: dict[str, Any] = {"side": side, "count": steps, "due": due}
            by_hand.append(T("Changed by hand ({side}): {count} lost, where the result gave {due}.", **values))
        losses[side] = steps
    return losses, by_hand


def apply_raid(play: Play, raid: Bombing | None) -> None:
    if raid is Bombing.VICTORY_POINT:
        award(play, Award.BOMBING)
    elif raid in (Bombing.REPLACEMENT_LOST, Bombing.SUPPLY_LOST):
        play.add(ToDo(turn=play.clock.turn, raid=raid))


@PARTS.action(
    result=Key(),
    axis_steps=Whole(T("Axis steps lost"), 0, 99, None),
    soviet_steps=Whole(T("Soviet steps lost"), 0, 99, None),
    supply=Whole(T("Axis supply spent"), 0, 99, None),
    mandated=Flag(T("Counts as a mandated attack")),
    raid=Pick(T("Result"), Bombing, None),
    asterisk=Picks(T("Asterisk"), Asterisk),
)
def apply_result(
    play: Play,
    result: str,
    axis_steps: int | None,
    soviet_steps: int | None,
    supply: int | None,
    mandated: bool,
    raid: Bombing | None,
    asterisk: Sequence[Asterisk],
) -> None:
    row = play.mine(Result, result)
    if row.raid and raid not in (None, row.raid):
        play.refuse_if_strict()
    remove_card(play, row)
    causes = [cause for cause in row.open_causes if cause in asterisk]
    mandated = mandated or (Asterisk.MANDATED in causes and play.count("mandated_attacks") > 0)
    owed = supply_owed(row, supply, causes)
    spent = owed if row.supply is None else min(owed, play.count("axis_supply"))
    losses, by_hand = settle_losses(play, row, {Side.AXIS: axis_steps, Side.SOVIET: soviet_steps})
    losses[row.attacker] += len(causes)
    deltas = {"axis_supply": -spent, "mandated_attacks": -1 if mandated else 0}
    deltas |= {f"{side}_losses": steps for side, steps in losses.items()}
    changes = [play.bump(name, delta) for name, delta in deltas.items() if delta]
    raid = row.raid and (raid or row.raid)
    effects = raid or changes or T("no counter changes")
    play.say(T("{resolver} applied: {changes}", resolver=row.resolver, changes=effects), *by_hand)
    play.note_applied(row, raid or [join([side, steps]) for side, steps in losses.items()])
    if spent < owed:
        play.say(falls_short(owed, spent))
    if causes:
        play.say(asterisk_steps([cause.label for cause in causes]))
    apply_raid(play, raid)


def result_card(row: Result) -> Context:
    losses = [(Side.AXIS, row.axis_steps), (Side.SOVIET, row.soviet_steps)]
    questions = [(cause, ASTERISK[cause]) for cause in row.open_causes]
    return {"row": row, "roll": Roll.from_stored(row.roll), "losses": losses, "questions": questions}


def result_cards(view: Viewpoint, bombing: bool) -> Context:
    """Lists the cards newest first. Each device then puts its own commander's on top."""
    rows = [row for row in reversed(view.all(Result)) if (row.resolver is Resolver.BOMBING) == bombing]
    cards = [result_card(row) for row in rows if not any(gives_way(row, other) for other in rows)]
    owed = bool(rows) and view.count("mandated_attacks") > 0
    return {"cards": cards, "raids": list(Bombing), "owed": owed, "bombing": bombing}


@PARTS.panel("typhoon/results.html", Result, kit.Counter.only("mandated_attacks"))
def results(view: Viewpoint) -> Context:
    return result_cards(view, bombing=False)


@PARTS.panel("typhoon/results.html", Result)
def raids(view: Viewpoint) -> Context:
    return result_cards(view, bombing=True)
