"""The surrender table."""

from types import SimpleNamespace

from rules.table import Factor, Table, die_modifiers
from rules.text import T, Text
from rules.typhoon.terms import D10
from rules.working import Modifier


def verdict(gives_up: bool) -> Text:
    return T("The hex surrenders") if gives_up else T("The hex holds out")


HQ = Factor("in_command", T("In command range of a Soviet HQ"), 1, T("in command range of a Soviet HQ"))
TABLE = Table(
    "surrender",
    T("Surrender"),
    D10,
    {"1-3": True, "4+": False},
    factors=[HQ],
    words=verdict,
    spell=lambda gives_up: "surrenders" if gives_up else "holds",
)


def modifiers(in_command: bool) -> tuple[Modifier, ...]:
    return die_modifiers(TABLE.factors, SimpleNamespace(in_command=in_command))


def surrenders(die: int, in_command: bool) -> bool:
    return TABLE.look_up(facts=SimpleNamespace(in_command=in_command)).result(die)
