"""Describes the values that a game's cards leave open, as fields of its settings dataclass."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from rules.mending import M, Mend, mended
from rules.text import Standing, Text


@dataclass(frozen=True)
class Likely:
    """A likely answer gets a button, which shows its words, or else its number."""

    value: int
    words: Text | None = None
    picture: str = ""  # This names a static file, which is shown above the words.


@dataclass(frozen=True)
class Ask:
    """Asks for a setting that decides a result. Players get the question where that result first comes up."""

    question: Text
    likely: Sequence[Likely] = ()
    scores: bool = False  # It changes the score, so in mid-game its answer takes the other side's consent.
    by_scenario: bool = False  # Each of the game's printed scenarios has its own value.
    why: Text | None = None  # This is for a question that a player would not expect.


def numbers(*values: int) -> tuple[Likely, ...]:
    return tuple(Likely(value) for value in values)


@dataclass(frozen=True)
class Setting:
    group: Text
    label: Text
    standing: Standing
    low: int = 0
    high: int = 99
    help: Text | None = None
    weight: int = 0  # This says how much of a game hangs on the setting. Owners are asked about the weightiest first.
    ask: Ask | None = None


def setting(
    default: int | None,
    group: Text,
    label: Text,
    standing: Standing,
    low: int = 0,
    high: int = 99,
    help: Text | None = None,
    weight: int = 0,
    ask: Ask | None = None,
) -> Any:
    """Declares a field of a game's settings. A default of None stays blank until the players fill it in."""
    return field(default=default, metadata={"setting": Setting(group, label, standing, low, high, help, weight, ask)})


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    checked: frozenset[str] = frozenset()  # The players have confirmed or entered the value of these settings.
    # The players have said that they will apply these by hand. They keep our reading, or stay blank.
    by_hand: frozenset[str] = frozenset()
    made_up: frozenset[str] = frozenset()  # A demo, or a scenario of ours, has made up the value of these.
    mends: frozenset[Mend] = frozenset()

    def standing(self, *names: str) -> Standing:
        """Returns the mark for words that rest on these settings: that of the first still open, or else PRINTED."""
        about = describe_settings(self)
        for name in names:
            if name not in self.checked:
                return Standing.ASSUMED if name in self.made_up else about[name].standing
        return Standing.PRINTED

    def unanswered(self, *names: str) -> list[str]:
        """Returns those of these settings that have a question which nobody has answered yet."""
        about, answered = describe_settings(self), self.checked | self.by_hand | self.made_up
        return [name for name in dict.fromkeys(names) if about[name].ask and name not in answered]

    def table(self, printed: M) -> M:
        """Returns the table with the cells that the players have changed."""
        own = frozenset(mend for mend in self.mends if mend.table == printed.key)
        return mended(printed, own) if own else printed


def describe_settings(settings: BaseSettings) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(settings) if each.metadata}


def open_values(settings: BaseSettings) -> list[str]:
    """Returns the settings that only a rulebook can settle, the weightiest first."""
    about = describe_settings(settings)
    names = [name for name in about if about[name].standing is not Standing.PRINTED]
    return sorted(names, key=lambda name: -about[name].weight)
