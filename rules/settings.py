"""Describes the values that a game's cards leave open, as fields of its settings dataclass."""

from dataclasses import dataclass, field, fields
from typing import Any

from rules.text import Standing, Text


@dataclass(frozen=True)
class Setting:
    group: Text
    label: Text
    standing: Standing
    low: int = 0
    high: int = 99
    help: Text | None = None


def setting(
    default: int | bool | None,
    group: Text,
    label: Text,
    standing: Standing,
    low: int = 0,
    high: int = 99,
    help: Text | None = None,
) -> Any:
    """A default of None stays blank until the players fill it in."""
    return field(default=default, metadata={"setting": Setting(group, label, standing, low, high, help)})


@dataclass(frozen=True)
class BaseSettings:
    """The base of every game's settings."""


def described(settings: BaseSettings) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(settings)}
