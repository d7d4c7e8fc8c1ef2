"""What follows an assault's roll: the losses, and the pursuit."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.marmitages import movement
from rules.marmitages.settings import plays_as
from rules.marmitages.terms import Item, Side
from rules.rolls import Roll
from rules.text import Refusal, T, Text, Value, join
from tracker.games.marmitages import state
from tracker.games.marmitages.actions.pieces import UNTESTED, leaving_context, take_tests, tests_due, without_skipped
from tracker.games.marmitages.dice_slots import DueTests
from tracker.games.marmitages.fields import OVERRULE, PIECES, SIDE
from tracker.games.marmitages.models import Clash, Piece, Sector, Step
from tracker.games.marmitages.patches import Rows, skip_moves
from tracker.games.marmitages.pursuits import pursuit, survivors
from tracker.games.marmitages.state import PARTS
from tracker.kit import Board, Context, Flag, IfLate, Key, Keys, Play, SettingValue, Viewpoint, Whole

CAVALRY_FIRST = T("Cavalry is lost before infantry and the other units (rules 24 and 26).")
TACHANKAS_FIRST = T("Tachankas are lost before any other unit (rule 26).")
FALLEN = Keys(T("Units lost"))
LOST: dict[str, Any] = {f"{side}_lost": Whole(T("Units lost"), 0, 99, None) for side in Side}


def at_step(play: Play, key: str, step: Step) -> Clash:
    clash = play.mine(Clash, key)
    if clash.step is not step:
        raise Refusal(T("That step of the assault is already done."))
    return clash


def proposed_losses(board: Board, clash: Clash, side: Side) -> list[Piece]:
    return survivors(board, clash, side)[: clash.losses(side)]


def marked_losses(board: Board, clash: Clash, side: Side) -> list[Piece]:
    """Returns the units that the card shows as lost: the side's own choice, or else those proposed."""
    if side not in clash.chosen:
        return proposed_losses(board, clash, side)
    return [piece for piece in survivors(board, clash, side) if piece.key in clash.chosen[side].split(",")]


def named_losses(play: Play, clash: Clash, keys: Sequence[str]) -> dict[Side, list[Piece]]:
    named = {side: [piece for piece in survivors(play, clash, side) if piece.key in keys] for side in Side}
    if sum(map(len, named.values())) < len(keys):
        raise Refusal(T("That is no longer there: somebody has just changed it."))
    return named


def check_choice(play: Play, clash: Clash, side: Side, fallen: Sequence[Piece]) -> None:
    if [p.key for p in fallen] != [p.key for p in marked_losses(play, clash, side)] and play.answers_for_itself(side):
        name = play.name_of(side)
        raise Refusal(T("Only their own side ({side}) can choose other losses than those proposed.", side=name))


@PARTS.action(clash=Key(), side=SIDE, pieces=FALLEN, if_late=IfLate.MERGE)
def choose_losses(play: Play, clash: str, side: Side, pieces: tuple[str, ...]) -> None:
    row = at_step(play, clash, Step.LOSSES)
    fallen = named_losses(play, row, pieces)[side]
    check_choice(play, row, side, fallen)
    row.chosen = row.chosen | {side.value: ",".join(piece.key for piece in fallen)}
    play.side = side
    play.say(T("Losses chosen ({side}): {units}", side=play.name_of(side), units=state.piece_list(fallen) or T("none")))


def faults_in_choice(board: Board, clash: Clash, side: Side, fallen: Sequence[Piece]) -> list[Text]:
    """Returns each rule that a choice of losses breaks."""

    def count(item: Item, pieces: Sequence[Piece]) -> int:
        return sum(plays_as(piece.item, state.settings(board)) is item for piece in pieces)

    faults, due = [], len(proposed_losses(board, clash, side))
    if len(fallen) != due:
        name = board.name_of(side)
        faults.append(T("{side}: {count} chosen, and the result takes {due}.", side=name, count=len(fallen), due=due))
    still_due = len(fallen)
    # Each of these kinds falls before all the kinds after it.
    for item, rule in ((Item.TACHANKAS, TACHANKAS_FIRST), (Item.CAVALRY, CAVALRY_FIRST)):
        if count(item, fallen) < min(still_due, count(item, survivors(board, clash, side))):
            faults.append(rule)
        still_due -= count(item, fallen)
    return faults


def take_losses(
    play: Play, row: Clash, fallen: Mapping[Side, list[Piece]] | None = None, counts: Mapping[Side, int] | None = None
) -> None:
    """`fallen` is for units on the map and `counts` for the others. Without them, the result stands."""
    remarks = []
    if row.origin:
        if fallen is None:
            sound = [side for side in Side if not faults_in_choice(play, row, side, marked_losses(play, row, side))]
            fallen = {side: (marked_losses if side in sound else proposed_losses)(play, row, side) for side in Side}
        counts = {side: len(units) for side, units in fallen.items()}
        for side, units in fallen.items():
            usual = proposed_losses(play, row, side)
            if len(usual) == len(units) and [p.item for p in usual] != [p.item for p in units]:
                remarks.append(T("Chosen by hand, in place of: {units}", units=state.piece_list(usual)))
        lines = state.lose(play, [piece for units in fallen.values() for piece in units])
    else:
        counts = counts or {side: row.losses(side) for side in Side}
        lines = [play.bump(f"{side}_losses", count) for side, count in counts.items() if count]
    row.step = Step.PURSUIT if pursuit(play, row) else Step.OVER
    play.say(T("Losses applied: {changes}", changes=join(lines, "; ") if lines else T("no counter changes")), *remarks)
    for side, count in counts.items():
        if count != row.losses(side):
            values: dict[str, Value] = {"count": count, "side": play.name_of(side), "due": row.losses(side)}
            play.say(T("Changed by hand ({side}): {count} lost, where the result gave {due}.", **values))


def note_losses(play: Play, row: Clash, counts: Mapping[Side, int]) -> None:
    play.note_applied(row, [join([play.name_of(side), count]) for side, count in counts.items()])


@PARTS.action(clash=Key(), pieces=FALLEN, overrule=OVERRULE, **LOST)
def apply_losses(play: Play, clash: str, pieces: tuple[str, ...], overrule: bool, **typed: int | None) -> None:
    row = at_step(play, clash, Step.LOSSES)
    if not row.origin:
        counts = {side: row.losses(side) if (count := typed[f"{side}_lost"]) is None else count for side in Side}
        take_losses(play, row, counts=counts)
        note_losses(play, row, counts)
        return
    fallen, broken = named_losses(play, row, pieces), []
    for side, units in fallen.items():
        check_choice(play, row, side, units)
        broken += faults_in_choice(play, row, side, units)
    # The supplement only implies that cavalry falls first, so that rule alone is a warning. It prints the others.
    go_against = play.warn if set(broken) == {CAVALRY_FIRST} else play.overrule
    remarks = [go_against(join(broken), overrule)] if broken else []
    take_losses(play, row, fallen)
    note_losses(play, row, {side: len(units) for side, units in fallen.items()})
    play.say(*remarks)


def pursuit_tests(board: Board, clash: Clash, going: Sequence[Piece]) -> DueTests:
    """Pursuers leave their sector as any unit does. An attacker does not take again the test that let it attack."""
    passed = {test for test, _ in tests_due(board, going, attacking=True)} if clash.winner is clash.side else set()
    return [(test, units) for test, units in tests_due(board, going) if test not in passed]


@PARTS.action(clash=Key(), pieces=PIECES, stay=Flag(T("Stay")), untested=UNTESTED)
def pursue(play: Play, clash: str, pieces: tuple[str, ...], stay: bool, untested: bool) -> None:
    row = at_step(play, clash, Step.PURSUIT)
    offer, row.step = pursuit(play, row), Step.OVER
    if offer:
        play.require(offer[1][0].side)
    if stay or not pieces:
        play.typed = None
        play.say(T("No pursuit"))
        return
    if offer is None or not set(pieces) <= {piece.key for piece in offer[1]}:
        raise Refusal(T("Those units cannot pursue there."))
    into, units = offer[0], [piece for piece in offer[1] if piece.key in pieces]
    if obstacle := movement.no_room(state.table(play), [state.unit(play, piece) for piece in units], into):
        raise Refusal(obstacle)
    due, remarks = without_skipped(pursuit_tests(play, row, units), untested)
    start = units[0].place
    going, tested = take_tests(play, units, due)
    for piece in going:
        piece.place = str(into)
    went = T("Pursuit into {sector}: {units}", sector=str(into), units=state.piece_list(going))
    play.say(went if going else T("Nobody gets out of {sector}", sector=start), *tested, *remarks)


def card(view: Viewpoint, row: Clash) -> Context:
    offer = pursuit(view, row) if row.step is Step.PURSUIT else None
    due = pursuit_tests(view, row, offer[1]) if offer else []
    return leaving_context(due) | {
        "row": row,
        "roll": Roll.from_stored(row.roll),
        "sides": [(side, view.name_of(side), row.losses(side), survivors(view, row, side)) for side in Side],
        "ticked": {piece.key for side in Side for piece in marked_losses(view, row, side)},
        "offer": offer,
        "into": str(offer[0]) if offer else "",
        "follows": view.can(offer[1][0].side if offer else ""),
    }


def has_open_assault(view: Viewpoint, moved: Rows) -> bool:
    return any(row.step is not Step.OVER for row in view.all(Clash))


@PARTS.panel("marmitages/clashes.html", Clash, Piece, Sector, SettingValue, patch=skip_moves(unless=has_open_assault))
def clashes(view: Viewpoint) -> Context:
    cards = [card(view, row) for row in reversed(view.all(Clash)) if row.step is not Step.OVER]
    return {"cards": [each for each in cards if each["offer"] or each["row"].step is Step.LOSSES], "prefix": ""}


@PARTS.panel("marmitages/clashes.html", Clash)
def typed_clashes(view: Viewpoint) -> Context:
    """Repeats the cards of the typed assaults, beside the form that they came from."""
    return {"cards": [card for card in clashes(view)["cards"] if not card["row"].origin], "prefix": "typed-"}
