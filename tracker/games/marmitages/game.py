"""Registers Marmitages with the core."""

from rules.marmitages.settings import DEFAULTS
from rules.marmitages.terms import Side
from rules.text import T, join
from tracker.engine import kinds
from tracker.engine.board import Board
from tracker.engine.kinds import CounterSpec, GameKind, Page, Status
from tracker.games.marmitages import demo, measures, state
from tracker.games.marmitages.actions import assaults, clock, set_up
from tracker.games.marmitages.charts import CHARTS
from tracker.games.marmitages.models import Battle, Force, Phase
from tracker.games.marmitages.pages import army, table

COUNTERS = [
    spec
    for side, key in zip(Side, "as", strict=True)
    for spec in (
        CounterSpec(f"{side}_artillery", T("{side} artillery points"), side, side, T("Artillery")),
        CounterSpec(f"{side}_gas", T("{side} gas points"), side, side, T("Gas")),
        CounterSpec(f"{side}_aviation", T("{side} aviation points"), side, side, T("Aviation")),
        CounterSpec(f"{side}_losses", T("{side} losses"), colour=side, short=T("Losses"), key=key),
    )
]


def status(board: Board) -> Status:
    battle, mover, turn = board.one(Battle), state.mover(board), board.clock.turn
    phase = T("Moves and assaults") if mover else state.phase(board).label
    return Status(
        turn=T("Turn {turn}", turn=turn) if turn else T("Opening"),
        phase=clock.verdict(board) if board.clock.finished else phase,
        to_move="" if board.clock.finished else mover or "",
        when=join([str(battle.year)]),
    )


kinds.register(
    GameKind(
        slug="marmitages",
        title=T("Marmitages"),
        blurb=T("Miniatures, 1914–18. Army lists, a rolled table, blind deployment, barrages and assaults."),
        sides=list(Side),
        defaults=DEFAULTS,
        counters=COUNTERS,
        parts=state.PARTS,
        start_form=set_up.StartForm,
        start=set_up.start,
        status=status,
        side_name=lambda board, side: state.force(board, Side(side)).text,
        turns=range(clock.LAST_TURN + 1),
        phases=list(Phase),
        score=measures.score,
        measures=measures.measures,
        demo=demo.play,
        status_tracks=[Battle, Force],
        check_settings=set_up.check_settings,
        more_topics=set_up.more_topics,
        played=clock.played,
        charts=CHARTS,
        pages=[Page("army", T("Army builder"), army.page), Page("table", T("Terrain generator"), table.page)],
        page_context=lambda view: {"forces_form": assaults.TypedForm(auto_id="typed-%s")},
    )
)
