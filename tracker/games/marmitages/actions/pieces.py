"""Putting units and works on the map, and moving them."""

from collections.abc import Sequence

from rules.marmitages import movement, terrain
from rules.marmitages.movement import Verdict
from rules.marmitages.terms import DIE, MAX_WORKS, UNITS, WORKS, Item, Place, Side, half_of
from rules.marmitages.terrain import Test
from rules.rolls import Roll
from rules.text import TN, Refusal, Standing, T, Text, Value, join
from tracker.games.marmitages import state
from tracker.games.marmitages.actions.armies import in_reserve
from tracker.games.marmitages.dice_slots import DueTests, tests_context
from tracker.games.marmitages.fields import OVERRULE, PIECES, SIDE, SectorField
from tracker.games.marmitages.models import ArmyLine, Battle, Piece
from tracker.games.marmitages.pursuits import pursued_into
from tracker.games.marmitages.state import PARTS
from tracker.kit import Board, Context, Flag, Key, Pick, Play, Viewpoint, Whole

UNTESTED = Flag(T("Skip the test"))
ANYWHERE = Flag(T("Anywhere on the table"))
COUNT = Whole(T("Number"), 1, MAX_WORKS, 1)


def check_room(play: Play, pieces: Sequence[Piece], to: Place, anywhere: bool) -> None:
    state.check_place(play, to)
    if not (anywhere or state.begun(play)) and half_of(to, play.one(Battle).depth) is not pieces[0].side:
        words = T("{sector} is in the enemy's half. Tick “Anywhere on the table” to deploy there.", sector=str(to))
        raise Refusal(words.marked(Standing.ASSUMED))
    units = [state.unit(play, piece) for piece in pieces if piece.is_unit]
    if units and (obstacle := movement.no_room(state.table(play), units, to)):
        raise Refusal(obstacle)
    has_works = len(units) < len(pieces)
    if has_works and len(pieces) + len(state.works_at(Viewpoint(play, play.role), to)) > MAX_WORKS:
        raise Refusal(T("A sector holds at most {limit} works.", limit=MAX_WORKS))


def has_room(play: Play, piece: Piece, to: Place) -> bool:
    """Tells whether one more piece fits without close order, the overstacking that doubles a sector's losses."""
    seen = Viewpoint(play, play.role)
    if not piece.is_unit:
        return len(state.works_at(seen, to)) < MAX_WORKS
    full = len(state.units_at(seen, to)) >= state.settings(play).stacking
    return not full and not movement.no_room(state.table(play), [state.unit(play, piece)], to)


def confirm_close_order(play: Play, pieces: Sequence[Piece], to: Place) -> list[Text]:
    """Asks before units crowd a sector, since that doubles its losses. Returns words for the log."""
    arriving = sum(piece.is_unit for piece in pieces)
    count = len(state.units_at(Viewpoint(play, play.role), to)) + arriving
    if not (arriving and movement.crowded(count, state.settings(play))):
        return []
    values: dict[str, Value] = {"sector": str(to), "count": count}
    words = T("{sector} would hold {count} units, in close order, and take double losses (rule 18).", **values)
    play.ask(words, {f"close-order-{to}": T("Go into close order")})
    return [T("{sector} is in close order, and takes double losses (rule 18).", sector=str(to))]


def put_on_map(play: Play, pieces: Sequence[Piece], to: Place, anywhere: bool) -> None:
    """Places the first piece, and as many of the others as there is room for."""
    side, placed = pieces[0].side, []
    owner = state.require_command(play, side)
    check_room(play, pieces[:1], to, anywhere)
    remarks = confirm_close_order(play, pieces[:1], to)
    if state.begun(play):
        rules = [out_of_turn(play, side).obstacle]
        if half_of(to, play.one(Battle).depth) is not side:
            rules.append(T("{sector} is in the enemy's half.", sector=str(to)).marked(Standing.ASSUMED))
        if broken := [rule for rule in rules if rule]:
            remarks.append(play.overrule(join(broken), anywhere))
    for piece in pieces:
        if piece is pieces[0] or has_room(play, piece, to):
            piece.owner, piece.place = owner, str(to)
            placed.append(play.add(piece))
    units = state.piece_list(placed)
    words = T("Placed in {sector} ({side}): {units}", side=play.name_of(side), units=units, sector=str(to))
    play.say(words, *remarks, secret=owner)


def line_to_place(play: Play, line: str) -> ArmyLine:
    row = play.mine(ArmyLine, line)
    if not row.deploys:
        raise Refusal(T("Only units and works go on the map."))
    if in_reserve(play, row) < 1:
        raise Refusal(T("{counter}: there are none left.", counter=row.line.text))
    if row.arrives > play.clock.turn:
        raise Refusal(T("These reinforcements arrive on turn {turn}.", turn=row.arrives))
    return row


def piece_of(row: ArmyLine) -> Piece:
    return Piece(side=row.side, item=row.item, name=row.name, mountain=row.mountain, line=row.key)


def put_several(play: Play, row: ArmyLine, to: Place, anywhere: bool, count: int) -> None:
    put_on_map(play, [piece_of(row) for _ in range(min(count, in_reserve(play, row)))], to, anywhere)


@PARTS.action(line=Key(), to=SectorField(), anywhere=ANYWHERE, count=COUNT)
def place(play: Play, line: str, to: Place, anywhere: bool, count: int) -> None:
    put_several(play, line_to_place(play, line), to, anywhere, count)


@PARTS.action(side=SIDE, item=Pick(T("Unit"), UNITS + WORKS), to=SectorField(), anywhere=ANYWHERE)
def place_unlisted(play: Play, side: Side, item: Item, to: Place, anywhere: bool) -> None:
    put_on_map(play, [Piece(side=side, item=item)], to, anywhere)


def checked_group(pieces: Sequence[Piece], at: Place) -> list[Piece]:
    """Checks the pieces of one order. An order names their sector, so that it happens once if two people give it."""
    if not pieces:
        raise Refusal(T("Tap some units first."))
    if any(piece.lost or piece.at != at for piece in pieces):
        raise Refusal(T("That is no longer there: somebody has just changed it."))
    if len({piece.side for piece in pieces}) > 1:
        raise Refusal(T("Choose the pieces of one side at a time."))
    return list(pieces)


def chosen_pieces(play: Play, keys: Sequence[str], at: Place) -> list[Piece]:
    pieces = checked_group([play.mine(Piece, key) for key in keys], at)
    state.require_command(play, pieces[0].side)
    return pieces


def out_of_turn(board: Board, side: Side) -> Verdict:
    words = T("{side}: it is the other side's turn.", side=board.name_of(side)).marked(Standing.INFERRED)
    return Verdict() if state.mover(board) is side else Verdict(words, doubtful=True)


def move_verdict(board: Play | Viewpoint, pieces: Sequence[Piece], to: Place) -> Verdict:
    if not all(piece.is_unit for piece in pieces):
        return Verdict(T("Works do not move."))
    verdict = movement.judge(state.table(board), [state.unit(board, piece) for piece in pieces], pieces[0].at, to)
    if verdict.obstacle:
        return verdict
    if str(to) in pursued_into(board, pieces[0].side):
        return Verdict(T("The enemy may still pursue into {sector}.", sector=str(to)), doubtful=True)
    turn = out_of_turn(board, pieces[0].side)
    return turn if turn.obstacle else verdict


def enforce_verdict(verdict: Verdict, overrule: bool) -> list[Text]:
    """Refuses an order that cannot be given. Returns the log's line for one that was overruled."""
    if verdict.obstacle and not (overrule and verdict.doubtful):
        raise Refusal(verdict.obstacle)
    return [T("Overruled: {reason}", reason=verdict.obstacle)] if verdict.obstacle else []


def tests_due(board: Board, pieces: Sequence[Piece], attacking: bool = False) -> DueTests:
    """Returns each test that these units must pass in order to leave their sector, and whom it is for."""
    ground, settings = state.ground(board, pieces[0].at), state.settings(board)
    needed = [(test, p) for p in pieces if (test := terrain.test_for(p.item, p.mountain, ground, settings, attacking))]
    if settings.group_test:
        return [(test, [p for other, p in needed if other == test]) for test in dict.fromkeys(t for t, _ in needed)]
    return [(test, [piece]) for test, piece in needed]


def without_skipped(due: DueTests, untested: bool) -> tuple[DueTests, list[Text]]:
    """Returns the tests left, and words for the log. The vehicle test may be skipped while its rule is only assumed."""
    required = [(test, units) for test, units in due if test.standing is not Standing.ASSUMED]
    if not untested or required == due:
        return due, []
    return required, [T("Overruled: {reason}", reason=T("the vehicle test").marked(Standing.ASSUMED))]


def leaving_context(due: DueTests, untested: bool = False) -> Context:
    """Shows the dice for leaving a sector, and offers to skip the vehicle test. Skipping it takes its dice away."""
    taken, _ = without_skipped(due, untested)
    return tests_context(taken) | {"skippable": any(test.standing is Standing.ASSUMED for test, _ in due)}


def take_tests(play: Play, pieces: Sequence[Piece], due: DueTests) -> tuple[list[Piece], list[Text]]:
    """Rolls the tests. Returns the units that may go, and each die in words."""
    failed, lines, faces = set(), [], []
    for test, units in due:
        die = play.roll(DIE, join([state.piece_list(units)]), side=units[0].side)
        failed |= {piece.key for piece in units if not test.passes(die)}
        lines.append(test_text(state.piece_list(units), test, die))
        faces.append(die)
    going = [piece for piece in pieces if piece.key not in failed]
    if faces:
        outcome = TN("{n} of {all} gets out", "{n} of {all} get out", len(going), all=len(pieces))
        play.add_to_summary(Roll(T("Test in {sector}", sector=pieces[0].place), outcome, faces))
    return going, lines


def test_text(who: Sequence[Text], test: Test, die: int) -> Text:
    outcome = test.outcome(die)
    return T("{unit} {needs}, die {die}: {outcome}", unit=who, needs=test.text, die=die, outcome=outcome)


@PARTS.action(pieces=PIECES, at=SectorField(), to=SectorField(), overrule=OVERRULE, untested=UNTESTED)
def move(play: Play, pieces: tuple[str, ...], at: Place, to: Place, overrule: bool, untested: bool) -> None:
    state.check_fighting(play)
    state.check_place(play, to)
    units = chosen_pieces(play, pieces, at)
    verdict = move_verdict(play, units, to)
    remarks = enforce_verdict(verdict, overrule)
    due, skipped = without_skipped(tests_due(play, units), untested)
    crowding = confirm_close_order(play, units, to)
    going, rolls = take_tests(play, units, due)
    for piece in units:
        piece.moved = play.clock.turn
    for piece in going:
        piece.place = str(to)
    went = T("{units}: {start} → {end}", units=state.piece_list(going), start=str(at), end=str(to))
    play.say(went if going else T("Nobody gets out of {sector}", sector=str(at)))
    if verdict.strategic and going:
        play.say(T("A strategic move (rule 20)"))
    play.say(*rolls, *remarks, *skipped)
    if movement.crowded(len(state.units_at(play, to)), state.settings(play)):
        play.say(*crowding)


@PARTS.action(pieces=PIECES, at=SectorField(), to=SectorField(), anywhere=ANYWHERE)
def relocate(play: Play, pieces: tuple[str, ...], at: Place, to: Place, anywhere: bool) -> None:
    """Changes a deployment, or corrects a position by hand. It needs room in the new sector, and nothing else."""
    moved = chosen_pieces(play, pieces, at)
    if to != at:
        check_room(play, moved, to, anywhere)
        crowding = confirm_close_order(play, moved, to)
        for piece in moved:
            piece.place = str(to)
        words = T("{units}: {start} → {end}", units=state.piece_list(moved), start=str(at), end=str(to))
        line = T("By hand · {change}", change=words) if state.begun(play) else words
        play.say(line, *crowding, secret=moved[0].owner)


@PARTS.action(pieces=PIECES, at=SectorField())
def withdraw(play: Play, pieces: tuple[str, ...], at: Place) -> None:
    gone = chosen_pieces(play, pieces, at)
    for piece in gone:
        play.remove(piece)
    play.say(T("Taken off {sector}: {units}", sector=str(at), units=state.piece_list(gone)), secret=gone[0].owner)


@PARTS.action(pieces=PIECES, at=SectorField())
def lose(play: Play, pieces: tuple[str, ...], at: Place) -> None:
    state.check_fighting(play)
    fallen = chosen_pieces(play, pieces, at)
    play.say(T("Lost in {sector}: {units}", sector=str(at), units=state.piece_list(fallen)))
    play.say(*state.lose(play, fallen))


@PARTS.action(at=SectorField(), vehicle=Flag(T("Vehicle")))
def test_ground(play: Play, at: Place, vehicle: bool) -> None:
    """Rolls the test for a miniature that is not on the map."""
    state.check_place(play, at)
    item = Item.ARMOR if vehicle else Item.INFANTRY
    test = terrain.test_for(item, False, state.ground(play, at), state.settings(play))
    if test is None:
        raise Refusal(T("That unit takes no test in {sector}.", sector=str(at)))
    who = T("A vehicle in {sector}", sector=str(at)) if vehicle else T("A unit in {sector}", sector=str(at))
    play.summary = test_text([who], test, play.roll(DIE, who))
    play.say(play.summary)
