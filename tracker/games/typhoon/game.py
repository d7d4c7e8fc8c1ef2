"""Registers Typhoon! with the core."""

from rules.text import T
from rules.typhoon import tables
from rules.typhoon.sequence import SEQUENCE
from rules.typhoon.settings import DEFAULTS
from rules.typhoon.terms import Side
from tracker.games.typhoon import demo, legend, measures, scenario, state
from tracker.games.typhoon.actions import clock
from tracker.games.typhoon.actions.rosters import NICKNAMES
from tracker.games.typhoon.charts import CHARTS
from tracker.games.typhoon.panels import combat_tab, victory_tab
from tracker.kit import Board, CounterSpec, GameKind, Page, import_all, register

AXIS, SOVIET = Side
COUNTERS = (
    CounterSpec("axis_losses", T("Axis step losses"), colour=AXIS, short=T("Axis losses"), key="a"),
    CounterSpec("soviet_losses", T("Soviet step losses"), colour=SOVIET, short=T("Soviet losses"), key="s"),
    CounterSpec("axis_supply", T("Axis supply points"), colour=AXIS, short=T("Axis supply")),
    CounterSpec("axis_infantry", T("Axis infantry replacements"), AXIS, AXIS, T("Infantry")),
    CounterSpec("axis_type_a", T("Axis type A replacements"), AXIS, AXIS, T("Type A")),
    CounterSpec("axis_air", T("Axis air replacements"), AXIS, AXIS, T("Air")),
    CounterSpec("soviet_infantry", T("Soviet infantry replacements"), SOVIET, SOVIET, T("Infantry")),
    CounterSpec("soviet_type_a", T("Soviet type A replacements"), SOVIET, SOVIET, T("Type A")),
    CounterSpec("soviet_nkvd", T("Soviet NKVD replacements"), SOVIET, SOVIET, T("NKVD")),
    CounterSpec("soviet_air", T("Soviet air replacements"), SOVIET, SOVIET, T("Air")),
    CounterSpec("strongpoints", T("Soviet strongpoints"), SOVIET, SOVIET, T("Strongpoints")),
    CounterSpec("mandated_attacks", T("Mandated attacks owed"), SOVIET, SOVIET, T("Mandated attacks")),
)


def chart_defaults(board: Board, chart: str) -> dict[str, str]:
    sky, turn = state.sky(board), board.clock.turn
    if chart == "outlook" and state.sky_on(board, turn) and turn + 1 in state.scenario_turns(board):
        turn += 1
    values = {"turn": turn, "weather": sky.weather, "storm": sky.storm, "lingering_mud": sky.lingering_mud}
    values["mandated_attacks"] = min(99, board.count("mandated_attacks"))
    if chart != "replacements" or state.scenario(board) >= 4:
        values["scenario"] = state.scenario(board)
    if before := state.sky_on(board, turn - 1):
        values |= {"previous": before.weather, "frost_pending": before.frost_pending}
    return {name: str(value).lower() for name, value in values.items()}


import_all("tracker.games.typhoon.actions", "tracker.games.typhoon.panels")
register(
    GameKind(
        slug="typhoon",
        title=T("Typhoon!"),
        blurb=T("Moscow, 1941. Weather, losses, air sheets, the secret plan and every chart of GMT's board game."),
        sides=list(Side),
        nicknames=NICKNAMES,
        defaults=DEFAULTS,
        counters=COUNTERS,
        parts=state.PARTS,
        start_form=clock.StartForm,
        sequence=SEQUENCE,
        course=clock.TyphoonCourse(),
        score=measures.score,
        outcome=measures.outcome,
        measures=measures.measures,
        printed=tables.printed,
        set_up=scenario.ScenarioRules(),
        demo=demo.play,
        check_settings=clock.check_settings,
        more_topics=victory_tab.more_topics,
        charts=CHARTS,
        today=chart_defaults,
        pages=[Page("legend", T("Legends"), legend.page)],
        page_context=lambda view: combat_tab.blank_forms(),
    )
)
