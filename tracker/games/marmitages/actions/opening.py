"""Opens the deployment, and begins the battle once both sides are ready."""

from rules.marmitages.sequence import Phase
from rules.marmitages.terms import POOLS, Item, Side
from rules.text import Refusal, T, Text
from tracker import kit
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import armies
from tracker.games.marmitages.models import ArmyLine, Battle, Piece, Preparation
from tracker.games.marmitages.state import PARTS
from tracker.kit import GM, Flag, Pick, Play, Viewpoint


def check_phase(play: Play, phase: Phase) -> None:
    if state.phase(play) is not phase:
        raise Refusal(kit.MOVED_ON)


@PARTS.action()
def open_deployment(play: Play) -> None:
    check_phase(play, Phase.SET_UP)
    battle, bare = play.one(Battle), play.where(Preparation, rolled=False)
    if len(bare) == 1 and bare[0].side != play.role:
        words = T("One half has no terrain yet: {side}.", side=play.name_of(bare[0].side))
        play.ask(words, {"bare": T("Go on, and leave it bare")})
    play.clock.phase, battle.blind = Phase.DEPLOYMENT, bool(state.settings(play).fog_of_war)
    # Open rows come from a scenario. Secret ones are here only if this step was undone, and are never shown.
    rows: list[ArmyLine | Piece] = [*play.all(ArmyLine), *play.all(Piece)]
    for row in rows:
        if (row.owner and not battle.blind) or (isinstance(row, Piece) and row.at not in state.table(play)):
            play.remove(row)
        elif battle.blind:
            row.owner = row.side
    play.undo_needs_consent = battle.blind
    play.say(T("Secret deployment opens (rule 17)") if battle.blind else T("Deployment opens"))


def credit_arriving_points(play: Play, after: int) -> list[Text]:
    """Adds to the counters the points that arrive after turn `after`, up to this turn. Returns words for the log."""
    due = [row for row in play.all(ArmyLine) if row.item in POOLS and after < row.arrives <= play.clock.turn]
    return [play.bump(f"{row.side}_{row.item}", row.count) for row in due]


@PARTS.action(side=Pick(T("Side"), Side, None), wait=Flag(T("Not ready")), if_late=kit.IfLate.MERGE)
def ready(play: Play, side: Side | None, wait: bool) -> None:
    """With no side named, both are ready."""
    check_phase(play, Phase.DEPLOYMENT)
    changed = [each for each in play.all(Preparation) if side in (None, each.side) and each.ready == wait]
    if play.one(Battle).blind and play.role == GM and not wait:
        play.uncover([each.side for each in changed], T("End the secret deployment, and show the armies"), play.clock)
    for each in changed:
        play.require(each.side)
        if play.one(Battle).blind and play.role != GM:
            state.require_command(play, each.side)
        each.ready = not wait
    if all(each.ready for each in play.all(Preparation)):
        begin(play)
    for name in (play.name_of(each.side) for each in changed):
        play.say(T("Not ready after all: {side}", side=name) if wait else T("Ready: {side}", side=name))


def reveal_armies(play: Play) -> None:
    lines = {row.key: row for row in play.all(ArmyLine)}
    # Sorting by side and sector hides the order in which the two sides deployed, which is not to be revealed.
    pieces = sorted(play.all(Piece), key=lambda piece: (piece.side, piece.at))
    for row in (*sorted(lines.values(), key=lambda line: line.side), *pieces):
        play.reveal(row)
    for piece in pieces:
        piece.line = lines[piece.line].key if piece.line in lines else ""


def begin(play: Play) -> None:
    battle = play.one(Battle)
    play.say(T("Both armies are revealed") if battle.blind else T("The battle begins"))
    reveal_armies(play)
    # An undo needs consent whether or not anything was hidden: an empty list must look like any other.
    play.undo_needs_consent = battle.blind
    battle.blind, play.clock.phase = False, Phase.BOMBARDMENT
    for side in Side:
        if play.first(ArmyLine, side=side):
            play.say(T("Army list ({side}) · {change}", side=play.name_of(side), change=armies.bill(play, side).text))
    play.say(*credit_arriving_points(play, after=-1))
    play.say(*misplacement_warnings(play))


def misplacement_warnings(board: Play | Viewpoint) -> list[Text]:
    """Says what a blind deployment, or a change of terrain, has left against the rules."""
    table = state.table(board)
    shared = [str(place) for place, units in table.units.items() if table.hostile(place, units[0].side)]
    armor = [place for place, units in table.units.items() if any(unit.item is Item.ARMOR for unit in units)]
    stuck = [str(place) for place in sorted(armor) if table.effects_at(place).bars_vehicles]
    lines = [T("Both sides deployed in {sectors}: settle it by hand.", sectors=shared)] if shared else []
    if stuck:
        lines.append(T("Armor stands on ground closed to vehicles in {sectors}: settle it by hand.", sectors=stuck))
    return lines
