"""Reads a roster as players write it: "4 × Ju 87, 2 Bf 109"."""

import re
from collections.abc import Iterable

from rules.text import Refusal, T, Text
from rules.typed import names_in
from rules.typhoon.readiness import aircraft, usual_name

MAX_OF_A_TYPE = 60
MAX_NAME_LENGTH = 30


def read_item(item: str) -> tuple[int, str]:
    # The x of "2 x Il-2" is a sign; that of "2 XB-1" starts a name.
    if match := re.fullmatch(r"([0-9]{1,9})\s*(?:[×*]|[xX](?=\s)|\s)\s*(.+)", item):
        return int(match[1]), match[2]
    if (match := re.fullmatch(r"([0-9]{1,9})\s*[xX]?(.+)", item)) and aircraft(match[2]):
        return int(match[1]), match[2]
    if match := re.fullmatch(r"(.+?)\s*(?:[×*]|\s[xX])\s*([0-9]{1,9})", item):
        return int(match[2]), match[1]
    return 1, item


def name_of(typed: str) -> str:
    """Known types get their usual spelling."""
    if len(name := usual_name(typed)) > MAX_NAME_LENGTH:
        raise Refusal(T("Units: a name has at most {limit} characters.", limit=MAX_NAME_LENGTH))
    return name


def parse(text: str) -> list[tuple[int, str]]:
    """Returns each count and name, without the types of which there are none."""
    items = [read_item(item) for item in names_in(text.replace("+", ","))]
    if not items:
        raise Refusal(T("Units: write them like 4 × Ju 87, 2 × Bf 109."))
    items = [(count, name) for count, name in items if count] or items
    for count, name in items:
        if not 1 <= count <= MAX_OF_A_TYPE:
            raise Refusal(T("Units: the number of {name} must be from 1 to {limit}.", name=name, limit=MAX_OF_A_TYPE))
    return [(count, name_of(name)) for count, name in items]


def unknown_types(names: Iterable[str]) -> Text:
    types = list(dict.fromkeys(names))
    if len(types) > 1:
        return T("Staffwork does not know these types, so give the role and ratings of each: {names}.", names=types)
    return T("“{name}” is not a type that Staffwork knows, so give its role and ratings.", name=types[0])
