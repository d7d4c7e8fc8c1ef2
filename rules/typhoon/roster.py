"""Reads a roster as players write it: "4 × Ju 87, 2 Bf 109"."""

import re

from rules.text import Refusal, T
from rules.typhoon.readiness import aircraft

MOST_OF_A_TYPE = 60
LONGEST_NAME = 30


def read_item(item: str) -> tuple[int, str]:
    # The x of "2 x Il-2" is a sign; that of "2 XB-1" starts a name.
    if found := re.fullmatch(r"([0-9]{1,9})\s*(?:[×*]|[xX](?=\s)|\s)\s*(.+)", item):
        return int(found[1]), found[2]
    if (found := re.fullmatch(r"([0-9]{1,9})\s*[xX]?(.+)", item)) and aircraft(found[2]):
        return int(found[1]), found[2]
    if found := re.fullmatch(r"(.+?)\s*(?:[×*]|\s[xX])\s*([0-9]{1,9})", item):
        return int(found[2]), found[1]
    return 1, item


def parse(text: str) -> list[tuple[int, str]]:
    """Each count and name. Known types get their usual spelling."""
    items = [read_item(" ".join(item.split())) for item in re.split(r"[,;\n+]", text) if item.strip()]
    if not items:
        raise Refusal(T("Units: write them like 4 × Ju 87, 2 × Bf 109."))
    for count, name in items:
        if not 1 <= count <= MOST_OF_A_TYPE:
            raise Refusal(T("Units: the number of {name} must be from 1 to {limit}.", name=name, limit=MOST_OF_A_TYPE))
        if len(name) > LONGEST_NAME:
            raise Refusal(T("Units: a name has at most {limit} characters.", limit=LONGEST_NAME))
    return [(count, known.name if (known := aircraft(name)) else name) for count, name in items]
