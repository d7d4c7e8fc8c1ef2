"""Defines the chart of victory points."""

from rules.text import T, Value, cited, join
from rules.typhoon import victory
from rules.typhoon.settings import Settings
from rules.typhoon.victory import LOCATIONS, OBJECTIVES, Award, Plan
from tracker.kit import Answer, Chart, Flag, Grid, Picks, Spot, Stepper, form_of

AWARD_RULES = {
    Award.ARMOR_POOL: "14.3",
    Award.SPECIAL_POOL: "14.3",
    Award.AXIS_WITHDRAWAL: "14.2.3",
    Award.SOVIET_WITHDRAWAL: "14.2.3",
    Award.MANDATED_ATTACK: "16.0",
    Award.PARADE: "19.5.1",
    Award.BOMBING: "19.5.4",
}


def answer_victory(settings: Settings, held: tuple[str, ...], **counts: int) -> Answer:
    scored = {slug: int(count) for slug, count in (dict.fromkeys(held, 1) | counts).items() if count}
    totals = victory.totals([victory.times(OBJECTIVES[slug].scores, count) for slug, count in scored.items()])
    lit: list[Spot] = [(0, list(OBJECTIVES).index(slug), None) for slug in scored]
    headline = [join([plan, vp]) for plan, vp in totals.items()]
    return Answer({plan.value: vp for plan, vp in totals.items()}, headline, lit=lit)


def victory_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [[join([o.name, o.hex]), *(vp or "–" for vp in o.scores)] for o in OBJECTIVES.values()]
    rows.append([T("Step losses count"), *(T("yes") if counts else T("no") for counts in victory.COUNTS_LOSSES)])
    awards = T("Under every plan: {awards}.", awards=[cited(award, rule) for award, rule in AWARD_RULES.items()])
    notes = [T("Every Moscow hex and every red star scores the points in its row."), awards]
    picks = {place.slug: f"held={place.slug}" for place in LOCATIONS}
    picks |= {offensive.slug: f"{offensive.slug}=true" for offensive in (victory.ARMY_16, victory.VORONEZH)}
    row_picks = [picks.get(slug, "") for slug in OBJECTIVES]
    return [Grid(T("Victory points (17.2)"), [T("Objective"), *Plan], rows, notes, row_picks)]


VictoryForm = form_of(
    held=Picks(T("Held by the Axis"), {place.slug: place.name for place in LOCATIONS}),
    moscow_hexes=Stepper(victory.MOSCOW.name),
    red_stars=Stepper(victory.RED_STAR.name),
    offensive_16th_army=Flag(victory.ARMY_16.name),
    offensive_voronezh=Flag(victory.VORONEZH.name),
)
CHART = Chart("victory", T("Victory points"), VictoryForm, answer_victory, victory_grids)
