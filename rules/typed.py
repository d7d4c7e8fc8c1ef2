"""Reads a list as players type it."""

import re


def names_in(typed: str) -> list[str]:
    """Returns the items of a list, whether lines, tabs, commas or semicolons separate them."""
    return [" ".join(name.split()) for name in re.split(r"[,;\t\r\n]", typed) if name.strip()]
