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
        """Groups the fields by side, for the two columns of `marmitages/forces.html`."""
        for title, name in ((T("Attacker"), "attack"), (T("Defender"), "defense")):
            counts = [(item, self[f"{name}_{item}"]) for item in (*COMMON_UNITS, *RARE_UNITS)]
            column: Context = {"title": title, "total": self[name], "modifier": self[f"{name}_modifier"]}
            yield column | {"common": counts[: len(COMMON_UNITS)], "rare": counts[len(COMMON_UNITS) :]}


ForcesForm = form_of(
    ForcesBase,
    **TOTALS,
    **{f"{name}_{item}": Stepper(item.label, 0, 9) for name in ("attack", "defense") for item in UNITS},
    **{work.value: Stepper(work.label, 0, 12) for work in WORKS},
    terrain=TERRAIN,
    churned=CHURNED,
    **CIRCUMSTANCES,
)


def party(name: str, units: tuple[Item, ...], crowded: bool, values: Mapping[str, Any]) -> Party:
    return Party(units, values[f"{name}_modifier"], values[name], crowded)


def sides_missing(values: Mapping[str, Any]) -> list[str]:
    """The sides that have neither units nor a total."""
    return [n for n in ("attack", "defense") if values[n] is None and not any(values[f"{n}_{i}"] for i in UNITS)]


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
    tone = "good" if result.defender > result.attacker else "bad" if result.attacker > result.defender else ""
    return Bar(result.words(settings), chance, tone, losses_data(result))


def answer_with(at: Assault, settings: Settings, odds: Mapping[Any, Fraction] | None = None) -> Answer:
    odds = odds or assault.chances(at, settings)
    wins = sum((chance for result, chance in odds.items() if result and result.defender > result.attacker), Fraction(0))
    working = [
        join([title, assault.total(at, defending, settings).text()], ": ")
        for title, defending in ((T("Attack"), False), (T("Defense"), True))
    ]
    crowded = settings.close_order and (at.attacker.crowded or at.defender.crowded)
    headline = T("The attack wins: {chance}", chance=percent(wins))
    bars = [bar(result, chance, settings) for result, chance in odds.items()]
    remarks = [*assault.left_out(at, settings), *[assault.DOUBLED] * bool(crowded)]
    return Answer({"attack_wins": float(wins)}, headline, working, bars, remarks, rests_on=assault.rests_on(at))


def answer_odds(settings: Settings, **values: Any) -> Answer:
    try:
        return answer_with(assault_from_counts(settings, **values), settings)
    except Refusal as refusal:
        raise InvalidQuery({sides_missing(values)[0]: [str(refusal)]}) from None


def answer_assault(
    settings: Settings, attack: int, defense: int, earlier_assaults: int, attacker_crowded: bool, defender_crowded: bool
) -> Answer:
    parties = Party(typed=attack, crowded=attacker_crowded), Party(typed=defense, crowded=defender_crowded)
    at = Assault(*parties, Ground(), (), earlier_assaults)
    (result,) = assault.chances(at, settings)
    working = [join([T("Defense"), assault.total(at, True, settings).text()], ": ")] * bool(earlier_assaults)
    return Answer(losses_data(result), result.words(settings), [*working, *assault.doubling_note(at, result, settings)])


def value_grids(settings: Settings) -> list[Grid]:
    def worth(item: Item, ground: Ground | None) -> Text:
        points, d3s, standing = assault.value(item, ground, settings)
        return join([points] * bool(points or not d3s) + ["1d3"] * d3s, " + ").marked(
            assault.in_supplement_terms(standing)
        )

    places = (None, Ground(), Ground(Terrain.BUILT_UP))
    rows: list[list[Value]] = [[item, *(worth(item, ground) for ground in places)] for item in assault.LOSS_ORDER]
    notes = [
        T("The lower total loses as many units as the difference.").marked(Standing.INFERRED),
        T("Each earlier assault on the sector this turn takes 1 off its defense (rule 13)."),
        T("A sector in close order takes double losses (rule 18)."),
        T("Tachankas are lost first, then cavalry. The rest of this table's order is only a proposal."),
        T("The winner may pursue into a lost sector, except with heavy weapons (rule 25)."),
    ]
    return [Grid(T("Combat values"), [T("Unit"), T("Attack"), T("Defense"), T("Defense, built-up")], rows, notes)]


CHARTS = (
    Chart(
        "assault-odds",
        T("Assault chances"),
        ForcesForm,
        answer_odds,
        value_grids,
        {"attack_infantry": "4", "defense_infantry": "2", "defense_machine_guns": "1"},
        "marmitages/forces.html",
    ),
    Chart(
        "assault",
        T("Assault losses"),
        form_of(attack=Whole(T("Attack total"), 0, 999), defense=Whole(T("Defense total"), 0, 999), **CIRCUMSTANCES),
        answer_assault,
        value_grids,
        {"attack": "7", "defense": "9"},
    ),
)
