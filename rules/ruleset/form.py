"""Gives each input of the rule set maker what it needs from the others: the sides' names, and the counters."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.ruleset.draft import Part, with_keys
from rules.ruleset.model import ATTACKER, DEFENDER
from rules.ruleset.sides import Sides, slug
from rules.ruleset.values import Values
from rules.text import Refusal, T, Text, join

USUAL_SIDES = (T("Blue"), T("Red"))
EACH_SIDE = "each"  # The form gives this as a counter's side when every side has its own copy of the counter.
WrittenText = str | dict[str, str]  # A rule set's file holds a text as one string, or as strings by language code.


@dataclass(frozen=True)
class Target:
    """Names a counter that a table's result can move. `path` is its nested keys in that result's `moves`."""

    label: Text
    path: tuple[str, ...]


def written_text(translations: Mapping[str, str]) -> WrittenText:
    given = {code: words for code, words in translations.items() if words}
    return given if len(given) > 1 else "".join(given.values())


class MakerForm:
    """Each property is worked out once, so make a new one after changing the draft's sides or counters."""

    def __init__(self, draft: Part) -> None:
        self.draft = draft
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
    def targets(self) -> dict[str, Target]:
        """Lists the counters that a result can move, by the value that the form sends for each."""
        targets, stored = {}, self.stored_sides()
        for key, row in with_keys(self.draft.used("counters"), "label", "counter", (ATTACKER, DEFENDER)):
            label = row.get("label") or key
            if row.get("side") != EACH_SIDE:
                targets[row.number] = Target(join([label]), (key,))
                continue
            targets[f"{row.number} {ATTACKER}"] = Target(join([label, T("the attacker's")], " · "), (ATTACKER, key))
            targets[f"{row.number} {DEFENDER}"] = Target(join([label, T("the defender's")], " · "), (DEFENDER, key))
            for (number, name), side in zip(self.side_names.items(), stored, strict=True):
                targets[f"{row.number} {number}"] = Target(join([label, name], " · "), (f"{side}_{key}",))
        return targets
