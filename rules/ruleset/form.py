"""Gives each input of the rule set maker what it needs from the others: the sides, the counters and the conditions."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.ruleset.draft import Part, with_keys
from rules.ruleset.names import TAKEN_CONDITIONS
from rules.ruleset.results import ATTACKER, DEFENDER, TAKEN_COUNTERS
from rules.ruleset.sides import Sides, slug
from rules.ruleset.values import Values
from rules.text import Refusal, T, Text, join

USUAL_SIDES = (T("Blue"), T("Red"))
USUAL_COUNTER_KEY = "counter"
EACH_SIDE = "each"  # The form gives this as a counter's side when every side has its own copy of the counter.
WrittenText = str | dict[str, str]  # A rule set's file holds a text as one string, or as strings by language code.


@dataclass(frozen=True)
class Target:
    """Names a counter that a table's result can move. `path` is its nested keys in that result's `moves`."""

    label: Text
    path: tuple[str, ...]


def choice_of_target(targets: Mapping[str, Target], *path: str) -> str:
    return next(choice for choice, target in targets.items() if target.path == path)


@dataclass(frozen=True)
class ConditionValue:
    """Names one value of a condition, as the file does."""

    label: Text
    condition: str
    value: str
    lasts: bool  # A condition that follows the turn cannot be set.


def written_text(translations: Mapping[str, str]) -> WrittenText:
    given = {code: words for code, words in translations.items() if words}
    return given if len(given) > 1 else "".join(given.values())


class MakerForm:
    """Each property is worked out once, so make a new one after changing the draft."""

    def __init__(self, draft: Part, tables_in_play: Mapping[str, Text | None] | None = None) -> None:
        """A game that gets a table has `tables_in_play`, each with its title if a result can go on to it."""
        self.draft, self.tables_in_play = draft, tables_in_play or {}
        # This has the rows of each section that has been asked for, by number, each with its name in the file.
        self.named: dict[str, dict[str, tuple[str, Part]]] = {}
        # The code that fills the form from a file sets this if the file has a value that no input can hold.
        self.loses_something = False

    @cached_property
    def sides(self) -> dict[str, WrittenText]:
        """Maps a row's number to its side. The first two have their usual names while their inputs are blank."""
        rows = self.draft.rows("sides")
        usual = {row.number: str(name) for row, name in zip(rows, USUAL_SIDES, strict=False)}
        named = {row.number: written_text(row.translations("name")) or usual.get(row.number, "") for row in rows}
        return {number: name for number, name in named.items() if name}

    @cached_property
    def side_names(self) -> dict[str, str]:
        return {row: name if isinstance(name, str) else next(iter(name.values())) for row, name in self.sides.items()}

    def stored_sides(self) -> list[str]:
        try:
            return [str(term) for term in Sides(Values({"sides": list(self.sides.values())}, "", ())).terms]
        except Refusal:
            return [slug(name) for name in self.side_names.values()]

    @cached_property
    def counters(self) -> list[tuple[str, Part]]:
        return list(with_keys(self.draft.used("counters"), "label", USUAL_COUNTER_KEY, TAKEN_COUNTERS))

    @cached_property
    def targets(self) -> dict[str, Target]:
        """Lists the counters that a result can move, by the value that the form sends for each."""
        targets, stored = {}, self.stored_sides()
        for key, row in self.counters:
            label = row.get("label") or key
            if row.get("side") != EACH_SIDE:
                targets[row.number] = Target(join([label]), (key,))
                continue
            targets[f"{row.number} {ATTACKER}"] = Target(join([label, T("the attacker's")], " · "), (ATTACKER, key))
            targets[f"{row.number} {DEFENDER}"] = Target(join([label, T("the defender's")], " · "), (DEFENDER, key))
            for (number, name), side in zip(self.side_names.items(), stored, strict=True):
                targets[f"{row.number} {number}"] = Target(join([label, name], " · "), (f"{side}_{key}",))
        return targets

    @cached_property
    def addable(self) -> dict[str, Target]:
        """Lists the counters that the start of a turn can add to. Nobody attacks then."""
        for_all = {
            row.number: Target(join([row.get("label") or key, T("each side's")], " · "), (key,))
            for key, row in self.counters
            if row.get("side") == EACH_SIDE
        }
        return for_all | {choice: target for choice, target in self.targets.items() if not target.path[1:]}

    @cached_property
    def conditions(self) -> dict[str, Part]:
        return dict(with_keys(self.draft.used("conditions"), "label", "condition", TAKEN_CONDITIONS))

    @cached_property
    def condition_values(self) -> dict[str, ConditionValue]:
        """Lists the values of every condition, by what the form sends for each."""
        found = {}
        for key, row in self.conditions.items():
            lasts = not any(value.get("turns") for value in row.rows("values"))
            for value in row.rows("values"):
                if name := next(filter(None, value.translations("name").values()), ""):
                    label = join([row.get("label") or key, name], ": ")
                    found[f"{row.number} {value.number}"] = ConditionValue(label, key, name, lasts)
        return found
