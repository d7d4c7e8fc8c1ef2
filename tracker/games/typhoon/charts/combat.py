"""Defines the attack forms, and the chart of combat results and combat effects."""

from dataclasses import asdict, replace
from typing import Any

from rules.table import points_reach
from rules.text import Refusal, Standing, T, Text, join
from rules.typhoon import combat, combat_effects, combat_table
from rules.typhoon.combat import Combat
from rules.typhoon.combat_effects import Group
from rules.typhoon.combat_table import COLUMNS, Loss, Outcome
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Side
from rules.working import Modifier, percent
from tracker import kit
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Face, Flag, Grid, Pick, Stepper, Sum, SumFromZero, Whole, Words, form_of

GROUP_FIELDS = ("attack", "attack_armor", "major_river", "from_swamp")
GROUPS = ("", "_2", "_3")


class Strengths(kit.Form):
    def clean(self) -> None:
        if all(self.cleaned_data.get(name) == 0 for name in ("defense", "defense_artillery", "defense_siege")):
            self.add_error("defense", kit.invalid(T("it must be more than 0.")))
        for group in GROUPS:
            whole, armor = (self.cleaned_data.get(name + group) for name in GROUP_FIELDS[:2])
            if whole is not None and armor is not None and armor > whole:
                problem = T("it cannot be more than the strength it is part of.")
                self.add_error(f"attack_armor{group}", kit.invalid(problem))


AttackForm = form_of(
    Strengths,
    attack=shared.STRENGTHS["attack"],
    # The defense may be 0 where guns defend the hex.
    defense=SumFromZero(T("Defense")),
    defender=Pick(T("Defender"), Side, Side.SOVIET),
    terrain=shared.TERRAIN,
    settlement=shared.SETTLEMENT,
    woods=shared.WOODS,
    river=shared.RIVER,
    major_river=shared.MAJOR_RIVER,
    from_swamp=Flag(T("Out of a swamp")),
    lake=Flag(T("Across a sea or lake hexside")),
    strongpoint=Flag(T("Strongpoint")),
    fortified_line=Flag(T("Fortified line")),
    attack_armor=Sum(T("Armor within the attack")),
    attack_artillery=Sum(T("Plus attacking artillery")),
    defense_artillery=Sum(T("Plus defending artillery")),
    attack_siege=Sum(T("Attacker's siege guns")),
    defense_siege=Sum(T("Defender's siege guns")),
    attack_air=Stepper(T("Attacker's air")),
    defense_air=Stepper(T("Defender's air")),
    attack_supply=Flag(T("Attack supply"), True, off=T("No attack supply")),
    defender_supplied=Flag(T("Defender in supply"), True, off=T("Defender out of supply")),
    defense_artillery_supplied=Flag(T("Its artillery is in supply all the same")),
    combined_arms=Flag(T("Combined arms")),
    panzer_divisions=Stepper(T("Panzer divisions")),
    mandated=Flag(T("Mandated attack")),
    modifier=shared.FREE_MODIFIER,
    attack_2=Sum(T("Second group")),
    attack_armor_2=Sum(T("Armor in the second group")),
    major_river_2=shared.MAJOR_RIVER,
    from_swamp_2=Flag(T("Out of a swamp")),
    attack_3=Sum(T("Third group")),
    attack_armor_3=Sum(T("Armor in the third group")),
    major_river_3=shared.MAJOR_RIVER,
    from_swamp_3=Flag(T("Out of a swamp")),
)


class Strength(Sum):
    def parse(self, raw: str) -> Any:
        return shared.STRENGTHS["attack"].parse(raw)


# In a game, the odds can stand in for the strengths, and a declared attack may have neither yet.
DeclaredForm = form_of(
    AttackForm,
    attack=Strength(T("Attack"), None),
    defense=Sum(T("Defense"), None),
    odds=Pick(T("Odds"), {column: join([column]) for column in COLUMNS}, ""),
    net=Whole(T("Modifier"), -20, 20, None),
    covers=Words(T("Modifier"), 300, ""),
)


def build_situation(**values: Any) -> combat_effects.Situation:
    groups = [Group(*(values.pop(name + group) for name in GROUP_FIELDS)) for group in GROUPS]
    return combat_effects.Situation(tuple(group for group in groups if group.strength), **values)


def tone(outcome: Outcome) -> str:
    ours, theirs = outcome.attacker, outcome.defender
    if theirs.eliminated or theirs.retreat:
        return "good"
    return "bad" if ours.eliminated or ours.retreat or ours.steps > theirs.steps else ""


def losses(outcome: Outcome) -> dict[str, Any]:
    sides = {"attacker": outcome.attacker, "defender": outcome.defender}
    return {
        side: {"steps": loss.steps, "retreat": loss.retreat, "eliminated": loss.eliminated}
        for side, loss in sides.items()
    }


def combat_bars(fight: Combat) -> list[kit.Bar]:
    # To the eye, results that differ only by an asterisk that costs nothing are one.
    return kit.bars((replace(fight.outcome(die), asterisk=False) for die in FACES), lambda o: o.text, losses, tone)


def loss_code(loss: Loss, asterisk: bool = False) -> Text:
    """Writes a loss as the card does, such as "2R*". Its steps include those that the asterisk is known to cost."""
    marks = ("R" if loss.retreat else "") + ("*" if asterisk else "")
    return join(["E" if loss.eliminated else f"{loss.steps or ''}{marks}" or "·"])


def outcome_face(die: int, outcome: Outcome) -> Face:
    codes = [loss_code(outcome.attacker, outcome.asterisk), loss_code(outcome.defender)]
    return Face(die, outcome.text, codes, tone(outcome))


def combat_faces(fight: Combat) -> list[Face]:
    return [outcome_face(die, fight.outcome(die)) for die in FACES]


def next_column(situation: combat_effects.Situation, fight: Combat) -> Text | None:
    if not (more := fight.points_to_next_column()):
        return None
    step = points_reach(more, COLUMNS[fight.column + 1])
    halved = combat_effects.ground_strength(situation, []) < sum(group.strength for group in situation.groups)
    return T("After halving, {step}", step=step) if halved else step


def expectation(fight: Combat) -> Text:
    expected = combat.expect(fight)
    words = T(
        "hex cleared {cleared}, steps lost {ours} by the attacker and {theirs} by the defender",
        cleared=percent(expected.hex_cleared),
        ours=expected.attacker_steps,
        theirs=expected.defender_steps,
    )
    parts = [words]
    if expected.attacker_eliminated:
        parts.append(T("attacker eliminated {chance}", chance=percent(expected.attacker_eliminated)))
    if expected.defender_eliminated:
        parts.append(T("defender eliminated {chance}", chance=percent(expected.defender_eliminated)))
    return join(parts, ", ")


def prospects(situation: combat_effects.Situation, fight: Combat) -> list[Text]:
    """Says what to expect of the attack, and what the next column or one more −1 would buy."""
    lines = [T("On average: {gist}", gist=expectation(fight))]
    if step := next_column(situation, fight):
        lines.append(join([step, expectation(replace(fight, column=fight.column + 1))], ": "))
    helped = replace(fight, modifiers=(*fight.modifiers, Modifier(-1, Text(""))))
    useless = T("nothing, because of the limit").marked(fight.settings.standing("drm_limit"))
    return [*lines, T("One more −1: {gist}", gist=useless if helped.drm == fight.drm else expectation(helped))]


def answer_combat(settings: Settings, die: int | None, **values: Any) -> Answer:
    situation = build_situation(**values)
    lit = kit.lit_factors(combat.results(settings), situation)
    try:
        fight = combat.prepare(situation, settings)
    except Refusal as refusal:
        return Answer({"allowed": False}, refusal.reason, lit=lit)
    lit.append((0, None, fight.column))
    data = {
        "allowed": True,
        "attack": kit.json_number(fight.attack),
        "defense": kit.json_number(fight.defense),
        "column": COLUMNS[fight.column],
        "drm": fight.drm,
        "modifiers": [{"value": m.value, "reason": str(m.reason)} for m in fight.modifiers],
        "expected": {name: float(value) for name, value in asdict(combat.expect(fight)).items()},
        "points_to_next_column": fight.points_to_next_column(),
    }
    if die is None:
        working = [*fight.working, fight.modifier_text()] if fight.modifiers else [*fight.working]
        remarks = prospects(situation, fight)
        return Answer(
            data, fight.odds_and_modifier, working, combat_bars(fight), remarks, lit, faces=combat_faces(fight)
        )
    outcome = fight.outcome(die)
    data |= {"row": fight.row(die), "armor_attrition": outcome.asterisk, **losses(outcome)}
    lit.append((0, fight.line(die), fight.column))
    working = [*fight.working, fight.odds, *fight.explain(die)]
    return Answer(data, outcome.text, working, combat_bars(fight), lit=lit, faces=combat_faces(fight))


def doubts(settings: Settings) -> list[Text]:
    """Returns a note for each part of the table that the players have yet to check against their card."""
    notes = []
    if combat_table.in_doubt(settings):
        row = combat_table.first_row(settings) + combat_table.MENDED[0]
        notes.append(T("Our copy shows 2 for the attacker in row {row} at 1-2. It is read as 2R.", row=row))
    if "rows_from_one" not in settings.checked:
        notes.append(T("Our copy has lost the die column. It is shown from 0 to 11, and a game asks which yours has."))
    return [note.marked(Standing.INFERRED) for note in notes]


def combat_grids(settings: Settings) -> list[Grid]:
    legend = [
        T("Each cell is attacker / defender. A number is steps lost, R a retreat of two hexes, E elimination."),
        T(
            "An asterisk costs the attacker a step for each of: no attack supply, a standing fortification, a Soviet mandated attack."
        ),
        combat.ARMOR_ATTRITION,
        *doubts(settings),
        T("Odds round down, stop at 10-1, and start at 1-4.").marked(Standing.SERIES),
        T("The net modifier stops at ±{limit}.", limit=settings.drm_limit).marked(settings.standing("drm_limit")),
    ]
    notes = [
        T("The effects add up. Clear terrain, marsh, roads and railroads have none."),
        T("Halving drops the fraction from the total of the units it affects.").marked(Standing.SERIES),
        T("In lingering mud, artillery firing into woods is halved."),
        T(
            "No zone of control crosses an unfrozen sea or lake hexside. That of a motorized or artillery unit does not cross a swamp hexside."
        ),
    ]
    results, effects = kit.grids_of(combat.results(settings), lambda cell: cell.replace("-", "–"), legend)
    return [results, replace(effects, caption=T("Combat effects"), notes=notes)]


ChartForm = form_of(AttackForm, weather=shared.WEATHER, lingering_mud=shared.LINGERING_MUD, die=shared.D10)
EXAMPLE = {"attack": "8+6+3", "defense": "5"}
CHART = kit.Chart("combat", T("Combat"), ChartForm, answer_combat, combat_grids, EXAMPLE, "typhoon/combat-chart.html")
