"""Holds the surrender table, whose result is True if the hex gives up."""

from rules.table import Factor, Table
from rules.text import T, Text
from rules.typhoon.terms import D10


def verdict(gives_up: bool) -> Text:
    return T("The hex surrenders") if gives_up else T("The hex holds out")


def spelled(gives_up: bool) -> str:
    return "surrenders" if gives_up else "holds"


HQ = Factor("in_command", T("In command range of a Soviet HQ"), 1, T("in command range of a Soviet HQ"))
TABLE = Table("surrender", T("Surrender"), D10, {"1-3": True, "4+": False}, factors=[HQ], words=verdict, spell=spelled)
