"""Declares the section `conditions`, and the keys by which a modifier, a result or a step names their values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.conditions import Condition, When
from rules.ruleset import model
from rules.ruleset.draft import Part
from rules.ruleset.form import MakerForm
from rules.ruleset.keys import OWN_KEY, Item, Key, SomeTurnsKey, TextKey
from rules.ruleset.lists import NamedSection, Section
from rules.ruleset.names import TAKEN_CONDITIONS
from rules.ruleset.values import Values
from rules.text import T, Text, Value, is_called, join, not_one_of, wordings

VALUE_NAME = TextKey("name", T("Value"), max_length=model.MAX_VALUE_LENGTH, hint=T("Mud"))
VALUE_TURNS = SomeTurnsKey("turns", T("On turns"), hint=T("any"))


class ValuesSection(Section):
    """In the maker a value is a row, with its turns if it has any. The file has either `values` or `by_turn`."""

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        if ("by_turn" in source.values) == (self.name in source.values):
            problem = T("it needs some values.") if source.labels else T("give it either values or by_turn.")
            raise source.wrong(problem)
        by_turn = source.group("by_turn", model.MAX_TURNS)
        written = [{"name": name, "turns": turns} for turns, name in by_turn.items()]
        written += [{"name": name} for name in source.items(self.name, model.MAX_VALUES)]
        return ((str(number), values) for number, values in enumerate(written, 1))

    def from_form(self, row: Part, form: MakerForm) -> Any:
        rows = row.used(self.name)
        return [] if any(each.get("turns") for each in rows) else [VALUE_NAME.from_form(each, form) for each in rows]


class ByTurnKey(Key):
    """Writes `by_turn`. The section `values` reads it, since the maker gives both keys the same rows."""

    def read(self, item: Item) -> Any:
        return None

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        pass

    def from_form(self, row: Part, form: MakerForm) -> Any:
        rows, by_turn = row.used("values"), {}
        for each in rows if any(each.get("turns") for each in rows) else ():
            turns = each.get("turns") or "?"
            # Two values on the same turns must both reach the reader, which names the clash.
            while turns in by_turn:
                turns += " "
            by_turn[turns] = VALUE_NAME.from_form(each, form)
        return by_turn


def value_on_each_turn(item: Item) -> list[str]:
    found = []
    for turn in range(1, len(item.top["turns"]) + 1):
        names = [wordings(value["name"])[0] for value in item["values"] if turn in value["turns"]]
        if not names:
            raise item.source.wrong(T("it has no value on turn {turn}.", turn=turn))
        if names[1:]:
            raise item.source.wrong(T("it has two values on turn {turn}: {values}.", turn=turn, values=names[:2]))
        found += names
    return found


def build_condition(item: Item) -> Condition:
    if item.key in TAKEN_CONDITIONS or item.key != item.key.lower():
        raise item.source.wrong(T("that name is taken, or has a capital. Choose another."))
    labels: list[Text] = list(dict.fromkeys(value["name"] for value in item["values"]))
    if not labels:
        raise item.source.wrong(T("it needs some values."))
    item.source.at_most(len(labels), model.MAX_VALUES, "values")
    for place, label in enumerate(labels):
        if same := next((name for name in wordings(label) for each in labels[:place] if is_called(each, name)), None):
            raise item.source.wrong(T("“{text}” is given more than once.", text=same))
    by_turn = value_on_each_turn(item) if "by_turn" in item.source.values else []
    return Condition(item.key, item["label"], {wordings(label)[0]: label for label in labels}, by_turn)


class ConditionsSection(NamedSection):
    def named_rows(self, row: Part, form: MakerForm) -> list[tuple[str, Part]]:
        return list(form.conditions.items())


VALUES = ValuesSection(
    "values", keys=[VALUE_NAME, VALUE_TURNS], max_count=model.MAX_TURNS, build=lambda item: item.values, tucked=True
)
CONDITIONS = ConditionsSection(
    "conditions",
    T("Conditions"),
    keys=[
        TextKey("label", T("Condition"), default=OWN_KEY, max_length=30, hint=T("Weather")),
        VALUES,
        ByTurnKey("by_turn"),
    ],
    max_count=model.MAX_CONDITIONS,
    build=build_condition,
    called=lambda name: T("Condition “{name}”", name=name),
    max_key_length=24,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class ValuesKey(Key):
    """Names some values of conditions. In the maker, each is a row with one list to pick from."""

    widget = "picks"

    def values_in(self, item: Item) -> dict[str, list[str]]:
        conditions: Mapping[str, Condition] = item.top["conditions"]
        given, found = Values(item.source.group(self.name, model.MAX_CONDITIONS), item.source.at(self.name), ()), {}
        for name, written in given.values.items():
            if name not in conditions:
                raise given.wrong(T("there is no condition called “{name}”.", name=name[:30]))
            listed = given.items(name, model.MAX_VALUES) if written and isinstance(written, list) else [written]
            found[name] = [self.value_of(conditions[name], given.words(each, name), given) for each in listed]
        return found

    def value_of(self, condition: Condition, name: str, given: Values) -> str:
        if (value := condition.value_called(name)) is None:
            raise given.wrong(not_one_of(name, condition.values.values()), condition.name)
        return value

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        sent = {(each.condition, each.value): choice for choice, each in form.condition_values.items()}
        for condition, values in self.values_in(item).items():
            for value in values:
                row.add(self.name, choice=sent[condition, value])

    def from_form(self, row: Part, form: MakerForm) -> Any:
        chosen: dict[str, list[str]] = {}
        for each in row.rows(self.name):
            if value := form.condition_values.get(each.get("choice")):
                chosen.setdefault(value.condition, []).append(value.value)
        return {condition: values if values[1:] else values[0] for condition, values in chosen.items()}

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        return {choice: value.label for choice, value in form.condition_values.items()}

    def add_spare_rows(self, row: Part) -> None:
        row.add_spare(self.name, self.max_rows()[self.name])

    def max_rows(self) -> dict[str, int]:
        return {self.name: model.MAX_CONDITIONS * model.MAX_VALUES}


class WhenKey(ValuesKey):
    def read(self, item: Item) -> Any:
        return When(tuple((name, tuple(values)) for name, values in self.values_in(item).items()))


class SetsKey(ValuesKey):
    def read(self, item: Item) -> Any:
        found = self.values_in(item)
        for name, values in found.items():
            label = item.top["conditions"][name].label
            if item.top["conditions"][name].by_turn:
                raise item.source.wrong(T("{condition} follows the turn, so nothing can set it.", condition=label))
            if values[1:]:
                raise item.source.wrong(T("it gives {condition} two values at once.", condition=label))
        return {name: values[0] for name, values in found.items()}

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        return {choice: value.label for choice, value in form.condition_values.items() if value.lasts}


def when_words(when: When, conditions: Mapping[str, Condition]) -> Text:
    """Returns words such as "Weather: Mud, Snow"."""
    named = [(conditions[name], values) for name, values in when.values]
    return join([join([each.label, [each.values[value] for value in values]], ": ") for each, values in named], " · ")


WHEN = WhenKey("when", T("Only when"), hint=T("+ Only when…"), tucked=True)
SETS = SetsKey("sets", T("It sets"), hint=T("+ Set a condition"))
