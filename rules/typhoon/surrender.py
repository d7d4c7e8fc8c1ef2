"""The surrender table."""

from rules.text import T, Text
from rules.working import Modifier, applying, net


def modifiers(in_command: bool) -> tuple[Modifier, ...]:
    return applying((in_command, 1, T("in command range of a Soviet HQ")))


def surrenders(die: int, in_command: bool) -> bool:
    return die + net(modifiers(in_command)) <= 3


def verdict(gives_up: bool) -> Text:
    return T("The hex surrenders") if gives_up else T("The hex holds out")
