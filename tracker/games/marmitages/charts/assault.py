"""An assault, from two totals or from the units that make them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from rules.marmitages import assault, movement
from rules.marmitages.assault import Assault, Losses, Party
from rules.marmitages.settings import Settings
from rules.marmitages.terms import UNITS, WORKS, Item
from rules.marmitages.terrain import Ground, Terrain
from rules.text import Refusal, Standing, T, Text, Value, join
from rules.working import percent
from tracker.games.marmitages.fields import CHURNED, TERRAIN
from tracker.kit import Answer, Bar, Chart, Context, Flag, Form, Grid, InvalidQuery, Stepper, Whole, form_of

COMMON_UNITS = (Item.INFANTRY, Item.CAVALRY, Item.MACHINE_GUNS, Item.ARMOR)
RARE_UNITS = [item for item in UNITS if item not in COMMON_UNITS]
TOTALS: dict[str, Any] = {
    "attack": Whole(T("Attack total"), 0, 999, None),
    "defense": Whole(T("Defense total"), 0, 999, None),
    "attack_modifier": Stepper(T("Attacker's free modifier"), -20, 20),
    "defense_modifier": Stepper(T("Defender's free modifier"), -20, 20),
}
CIRCUMSTANCES: dict[str, Any] = {
    "earlier_assaults": Stepper(T("Earlier assaults there this turn")),
    "attacker_crowded": Flag(T("The attacker is in close order")),
    "defender_crowded": Flag(T("The defender is in close order")),
}


class ForcesBase(Form):
    def columns(self) -> Iterator[Context]:
        for title, name in ((T("Attacker"), "attack"), (T("Defender"), "defense")):
            counts = [(item, self[f"{name}_{item}"]) for item in (*COMMON_UNITS, *RARE_UNITS)]
            column: Context = {"title": title, "total": self[name], "modifier": self[f"{name}_modifier"]}
            yield column | {"common": counts[: len(COMMON_UNITS)], "rare": counts[len(COMMON_UNITS) :]}


UNIT_COUNTS = {f"{name}_{item}": Stepper(item.label, 0, 9) for name in ("attack", "defense") for item in UNITS}
SITE = {**{work.value: Stepper(work.label, 0, 12) for work in WORKS}, "terrain": TERRAIN, "churned": CHURNED}
ForcesForm = form_of(ForcesBase, **TOTALS, **UNIT_COUNTS, **SITE, **CIRCUMSTANCES)


def party(name: str, units: tuple[Item, ...], crowded: bool, values: Mapping[str, Any]) -> Party:
    return Party(units, values[f"{name}_modifier"], values[name], crowded)


def sides_missing(values: Mapping[str, Any]) -> list[str]:
    """Returns the sides that have neither units nor a total."""
    untyped = [name for name in ("attack", "defense") if values[name] is None]
    return [name for name in untyped if not any(values[f"{name}_{item}"] for item in UNITS)]


def site_from_form(values: Mapping[str, Any]) -> tuple[Ground, tuple[Item, ...], int]:
    works = tuple(work for work in WORKS for _ in range(values[work]))
    return Ground(values["terrain"], values["churned"]), works, values["earlier_assaults"]


def assault_from_counts(settings: Settings, **values: Any) -> Assault:
    parties = []
    for name, who in (("attack", "attacker"), ("defense", "defender")):
        units = tuple(item for item in UNITS for _ in range(values[f"{name}_{item}"]))
        if name in sides_missing(values):
            raise Refusal(T("{field}: type it, or count that side's units.", field=TOTALS[name].label))
        crowded = values[f"{who}_crowded"] or movement.crowded(len(units), settings)
        parties.append(party(name, units, crowded, values))
    return Assault(parties[0], parties[1], *site_from_form(values))


def losses_data(result: Losses) -> dict[str, int]:
    return {"attacker_losses": result.attacker, "defender_losses": result.defender}


def bar(result: Losses | None, chance: Fraction, settings: Settings) -> Bar:
    if result is None:
        return Bar(T("nobody gets out to attack"), chance)
    tone = ""
    if result.defender != result.attacker:
        tone = "good" if result.defender > result.attacker else "bad"
    return Bar(result.words(settings), chance, tone, losses_data(result))


def odds_answer(fight: Assault, settings: Settings, odds: Mapping[Any, Fraction] | None = None) -> Answer:
    odds = odds or assault.chances(fight, settings)
    wins = sum((chance for result, chance in odds.items() if result and result.defender > result.attacker), Fraction(0))
    totals = ((T("Attack"), False), (T("Defense"), True))
    working = [join([title, assault.total(fight, defending, settings).text()], ": ") for title, defending in totals]
    headline = T("The attack wins: {chance}", chance=percent(wins))
    bars = [bar(result, chance, settings) for result, chance in odds.items()]
    remarks = list(assault.left_out(fight, settings))
    if settings.close_order and (fight.attacker.crowded or fight.defender.crowded):
        remarks.append(assault.DOUBLED)
    return Answer({"attack_wins": float(wins)}, headline, working, bars, remarks, rests_on=assault.rests_on(fight))


def answer_odds_chart(settings: Settings, **values: Any) -> Answer:
    try:
        return odds_answer(assault_from_counts(settings, **values), settings)
    except Refusal as refusal:
        raise InvalidQuery({sides_missing(values)[0]: [str(refusal)]}) from None


def answer_losses_chart(settings: Settings, attack: int, defense: int, earlier_assaults: int, **values: bool) -> Answer:
    attacker = Party(typed=attack, crowded=values["attacker_crowded"])
    defender = Party(typed=defense, crowded=values["defender_crowded"])
    fight = Assault(attacker, defender, Ground(), (), earlier_assaults)
    (result,) = assault.chances(fight, settings)  # Typed totals roll no dice, so there is only one result.
    working = [join([T("Defense"), assault.total(fight, True, settings).text()], ": ")] if earlier_assaults else []
    working += assault.doubling_note(fight, result, settings)
    return Answer(losses_data(result), result.words(settings), working)


def value_grids(settings: Settings) -> list[Grid]:
    def worth(item: Item, ground: Ground | None) -> Text:
        points, d3s, standing = assault.value(item, ground, settings)
        fixed = [points] if points or not d3s else []
        return join([*fixed, *["1d3"] * d3s], " + ").marked(assault.in_supplement_terms(standing))

    places = (None, Ground(), Ground(Terrain.BUILT_UP))  # A unit that attacks has no ground.
    rows: list[list[Value]] = [[item, *(worth(item, ground) for ground in places)] for item in assault.LOSS_ORDER]
    notes = [
        T("The lower total loses as many units as the difference.").marked(Standing.INFERRED),
        T("Each earlier assault on the sector this turn takes 1 off its defense (rule 13)."),
        T("A sector in close order takes double losses (rule 18)."),
        T("Tachankas are lost first, then cavalry. The rest of this table's order is only a proposal."),
        T("The winner may pursue into a lost sector, except with heavy weapons (rule 25)."),
    ]
    return [Grid(T("Combat values"), [T("Unit"), T("Attack"), T("Defense"), T("Defense, built-up")], rows, notes)]


ODDS_EXAMPLE = {"attack_infantry": "4", "defense_infantry": "2", "defense_machine_guns": "1"}
ODDS_TEMPLATE = "marmitages/forces.html"
LossForm = form_of(attack=Whole(T("Attack total"), 0, 999), defense=Whole(T("Defense total"), 0, 999), **CIRCUMSTANCES)
CHARTS = (
    Chart(
        "assault-odds", T("Assault chances"), ForcesForm, answer_odds_chart, value_grids, ODDS_EXAMPLE, ODDS_TEMPLATE
    ),
    Chart("assault", T("Assault losses"), LossForm, answer_losses_chart, value_grids, {"attack": "7", "defense": "9"}),
)
