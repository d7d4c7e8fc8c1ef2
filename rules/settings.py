"""Describes the values that a game's cards leave open, as fields of its settings dataclass."""

from dataclasses import dataclass, field, fields
from typing import Any

from rules.mending import Mend, mended
from rules.table import R, Table
from rules.text import Standing, Text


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


def setting(
    default: int | bool | None,
    group: Text,
    label: Text,
    standing: Standing,
    low: int = 0,
    high: int = 99,
    help: Text | None = None,
    weight: int = 0,
) -> Any:
    """A default of None stays blank until the players fill it in."""
    return field(default=default, metadata={"setting": Setting(group, label, standing, low, high, help, weight)})


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    """The base of every game's settings."""

    # The settings whose value the players have confirmed or entered.
    checked: frozenset[str] = frozenset()
    mends: frozenset[Mend] = frozenset()

    def standing(self, *names: str) -> Standing:
        """For words that rest on these settings: the mark of the first that is still open, or else none."""
        about = described(self)
        return next((about[name].standing for name in names if name not in self.checked), Standing.PRINTED)

    def table(self, printed: Table[R]) -> Table[R]:
        """With the cells that the players have changed."""
        own = frozenset(mend for mend in self.mends if mend.table == printed.key)
        return mended(printed, own) if own else printed


def described(settings: BaseSettings) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(settings) if each.metadata}


def open_values(settings: BaseSettings) -> list[str]:
    """The settings that only a rulebook can settle, the weightiest first."""
    about = described(settings)
    return sorted(
        (name for name in about if about[name].standing is not Standing.PRINTED), key=lambda n: -about[n].weight
    )
