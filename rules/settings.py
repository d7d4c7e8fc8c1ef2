"""Describes the values that a game's cards leave open, as fields of its settings dataclass."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from rules.mending import Mend, mended
from rules.table import R, Table
from rules.text import Standing, Text


@dataclass(frozen=True)
class Likely:
    """An answer that gets a button."""

    value: int
    # Without them, the button shows the number.
    words: Text | None = None
    # A static file, shown above the words.
    picture: str = ""


@dataclass(frozen=True)
class Ask:
    """The question for a setting that decides a result. Players get it where that result first comes up."""

    question: Text
    likely: Sequence[Likely] = ()
    # It changes the score, so in mid-game its answer takes the other side's consent.
    scores: bool = False
    # Each of the game's printed scenarios has its own value.
    by_scenario: bool = False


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
    # How much of a game hangs on it. Owners are asked about the weightiest first.
    weight: int = 0
    ask: Ask | None = None


def setting(default: int | None, *about: Any, **more: Any) -> Any:
    """Declares a field. The other arguments are a `Setting`'s. A default of None stays blank until the players fill it in."""
    return field(default=default, metadata={"setting": Setting(*about, **more)})


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    """The base of every game's settings."""

    # The settings whose value the players have confirmed or entered.
    checked: frozenset[str] = frozenset()
    # Those that the players have said they will apply by hand. They keep our reading, or stay blank.
    by_hand: frozenset[str] = frozenset()
    # Those whose value a demo, or a scenario of ours, has made up.
    made_up: frozenset[str] = frozenset()
    mends: frozenset[Mend] = frozenset()

    def standing(self, *names: str) -> Standing:
        """For words that rest on these settings: the mark of the first that is still open, or else none."""
        about = describe_settings(self)
        for name in names:
            if name not in self.checked:
                return Standing.ASSUMED if name in self.made_up else about[name].standing
        return Standing.PRINTED

    def unanswered(self, *names: str) -> list[str]:
        """Those of these settings that have a question, which nobody has answered yet."""
        about, answered = describe_settings(self), self.checked | self.by_hand | self.made_up
        return [name for name in dict.fromkeys(names) if about[name].ask and name not in answered]

    def table(self, printed: Table[R]) -> Table[R]:
        """With the cells that the players have changed."""
        own = frozenset(mend for mend in self.mends if mend.table == printed.key)
        return mended(printed, own) if own else printed


def describe_settings(settings: BaseSettings) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(settings) if each.metadata}


def open_values(settings: BaseSettings) -> list[str]:
    """The settings that only a rulebook can settle, the weightiest first."""
    about = describe_settings(settings)
    return sorted(
        (name for name in about if about[name].standing is not Standing.PRINTED), key=lambda n: -about[n].weight
    )
