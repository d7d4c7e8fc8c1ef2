"""Gives a handful of dice that hit on a number its form, its chart and its roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

from rules.dice import MAX_DICE
from rules.hits import Hits, Volley, hit_words
from rules.rolls import Roll
from rules.table import conditions_of
from rules.text import T, join
from tracker.engine.table_forms import condition_fields, factor_fields
from tracker.engine.table_rolls import ModifierInputs
from tracker.engine.tables import modifier_grids
from tracker.kit import Answer, Bar, Chart, Field, Play, Stepper, form_of


def number_fields(hits: Hits) -> dict[str, Field]:
    needs = T("Hits on, or less") if hits.or_less else T("Hits on, or more")
    return {
        "count": Stepper(T("How many dice"), 1, MAX_DICE, hits.dice.count),
        "hits_on": Stepper(needs, 0, max(hits.number, hits.dice.sides), hits.number),
    }


def fields_of(hits: Hits) -> dict[str, Field]:
    return number_fields(hits) | factor_fields(hits.factors)


@dataclass(frozen=True)
class BlankHandful:
    """Lays out the form for default/roll.html."""

    table: Hits
    takes_any_dice = True
    inputs_template = "rulesets/handful-inputs.html"

    @property
    def numbers(self) -> dict[str, Field]:
        return number_fields(self.table)

    @property
    def modifiers(self) -> ModifierInputs:
        return ModifierInputs(self.table.factors, self.table.limit)


def volley_of(hits: Hits, values: Mapping[str, Any]) -> Volley:
    """`values` has the form's values, and the game's conditions."""
    return hits.volley(values["count"], values["hits_on"], SimpleNamespace(**values))


def chart_of(hits: Hits) -> Chart:
    def answer(settings: object, /, **values: Any) -> Answer:
        volley = volley_of(hits, values)
        bars = [Bar(hit_words(count), chance, data={"result": count}) for count, chance in volley.chances().items()]
        return Answer({"allowed": True, "drm": volley.drm}, volley.text, [each.text for each in volley.modifiers], bars)

    [modifiers] = modifier_grids(hits.factors, hits.limit)
    grids = [replace(modifiers, notes=[*modifiers.notes, *hits.notes])]
    form = form_of(**condition_fields(hits.conditions, conditions_of(hits.factors)), **fields_of(hits))
    return Chart(hits.name, hits.title, form, answer, lambda settings: grids)


def roll_of(volley: Volley, rolled: list[int]) -> tuple[Roll, int]:
    """Takes each die's face, and returns the record of the roll and its number of hits."""
    faces = [volley.table.faces[face - 1] for face in rolled]
    count, about = volley.hits(faces), join([volley.table.title, volley.text], " · ")
    working = [volley.text, *(each.text for each in volley.modifiers)]
    return Roll(volley.table.title, hit_words(count), faces, about, working=working, short_title=about), count


def roll(play: Play, hits: Hits, values: Mapping[str, Any]) -> tuple[Roll, int]:
    volley = volley_of(hits, {**values, **play.kind.today(play, hits.name)})
    return roll_of(volley, [play.roll(hits.dice.sides, hits.title) for _ in range(volley.count)])
