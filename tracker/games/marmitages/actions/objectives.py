"""A battle's objectives and its last turn. They are counted and announced, and the players declare the winner."""

from collections.abc import Sequence

from rules.marmitages.terms import Place, Side
from rules.text import T, Text, join
from tracker.games.marmitages import state
from tracker.games.marmitages.fields import VICTORY_FIELDS
from tracker.games.marmitages.models import Battle, Piece
from tracker.games.marmitages.patches import Rows, skip_moves
from tracker.games.marmitages.state import PARTS
from tracker.kit import Board, Clock, Context, Play, Viewpoint


def store_objectives(play: Play, sectors: Sequence[Place], last_turn: int | None) -> list[Text]:
    """Returns words for what has changed."""
    battle, names, changes = play.one(Battle), [str(place) for place in sectors], []
    for place in sectors:
        state.check_place(play, place)
    if set(sectors) != set(battle.objective_places):
        battle.objectives = ",".join(names)
        changes.append(T("Objectives: {sectors}", sectors=names) if names else T("No objectives"))
    if last_turn != battle.last_turn:
        battle.last_turn = last_turn
        changes.append(T("Last turn: {turn}", turn=last_turn) if last_turn else T("No last turn"))
    return changes


@PARTS.action(**VICTORY_FIELDS)
def set_objectives(play: Play, objectives: Sequence[Place], last_turn: int | None) -> None:
    changes = store_objectives(play, objectives, last_turn)
    if changes and state.begun(play):
        play.consent(Side, join(changes, "; "), play.clock)
    play.say(*changes)


def fit_to_table(play: Play) -> None:
    battle = play.one(Battle)
    if dropped := [str(place) for place in battle.objective_places if not battle.has(place)]:
        store_objectives(play, [place for place in battle.objective_places if battle.has(place)], battle.last_turn)
        play.say(T("Off the table, and so no longer an objective: {sectors}", sectors=dropped))


def objectives_by_holder(view: Viewpoint) -> dict[Side | None, list[str]]:
    """Returns the objectives that each side holds, and under None those that nobody does."""
    holders = state.holders(view)
    return {side: [str(place) for place in holders if holders[place] is side] for side in (*Side, None)}


def count_text(view: Viewpoint) -> Text:
    sectors = objectives_by_holder(view)
    return T("Objectives held: {counts}", counts=[join([view.name_of(side), len(sectors[side])]) for side in Side])


def time_is_up(board: Board) -> bool:
    last = board.one(Battle).last_turn
    return last is not None and board.clock.turn > last and not board.clock.finished


def final_count(play: Play) -> list[Text]:
    """Returns the count for the log, which keeps it even if the players play on."""
    words = T("Time is up: turn {turn} was the last.", turn=play.one(Battle).last_turn or 0)
    return [words, count_text(Viewpoint(play, ""))] if play.one(Battle).objectives else [words]


def on_an_objective(view: Viewpoint, moved: Rows) -> bool:
    return any(Place.named(row["place"]) in view.one(Battle).objective_places for row in moved)


@PARTS.panel("marmitages/objectives.html", Battle, Piece, Clock, patch=skip_moves(unless=on_an_objective))
def objectives(view: Viewpoint) -> Context:
    held = [(side, side and view.name_of(side), sectors) for side, sectors in objectives_by_holder(view).items()]
    return {"battle": view.one(Battle), "held": held, "late": time_is_up(view), "sides": view.named_sides}


@PARTS.panel("marmitages/aims.html", Battle)
def aims(view: Viewpoint) -> Context:
    battle = view.one(Battle)
    return {"objectives": battle.objectives.replace(",", ", "), "last_turn": battle.last_turn}
