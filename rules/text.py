"""Stores words as a key and its values, so that each reader gets them in their own language.

The key is the English sentence. `T`, `TN` and `TC` mark it for the translation catalog.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypeAlias

Value: TypeAlias = "str | int | float | Fraction | date | Text | Sequence[Value]"
# Words that a player wrote in several languages have this key. Their values go by language code, and fall back on "en".
IN_LANGUAGES = "{en}"
PLACEHOLDER = re.compile(r"\{([\w-]+)\}")


class Language:
    """Speaks English. An application installs a subclass that follows its reader."""

    @property
    def codes(self) -> Sequence[str]:
        """Lists the languages that a player's own words may be given in, English first."""
        return ["en"]

    def sentence(self, text: Text) -> str:
        return text.plural if text.plural and dict(text.values).get("n") != 1 else text.key

    def number(self, number: float) -> str:
        return f"{round(number, 2):g}"

    def day(self, day: date) -> str:
        return f"{day.day} {day:%b}"


language = Language()


@dataclass(frozen=True)
class Text:
    key: str
    values: tuple[tuple[str, Value], ...] = ()
    plural: str = ""
    standing: Standing | None = None
    # The context tells apart two uses of the same English, which another language may word differently.
    context: str = ""

    @property
    def is_joined(self) -> bool:
        """A text that `join` made has no words of its own."""
        return self.key.startswith("{p0}")

    def marked(self, standing: Standing) -> Text:
        """Returns the same words, showing how far they can be trusted. Printed values need no mark."""
        return replace(self, standing=None if standing is Standing.PRINTED else standing)

    def fill(self, show: Callable[[Value], str], literal: Callable[[str], str] = str) -> str:
        """Translates the sentence and fills each placeholder with `show`. Values are never read as templates."""
        values = dict(self.values)
        parts = PLACEHOLDER.split(language.sentence(self))
        return "".join(show(values.get(part, "?")) if i % 2 else literal(part) for i, part in enumerate(parts))

    def __str__(self) -> str:
        words = self.fill(plain)
        return f"{words} [{self.standing.label}]" if self.standing else words


def with_labels(value: Value) -> Value:
    """Puts each term's label in its place, and tuples in place of lists, so that the value can be stored and hashed."""
    if isinstance(value, Term):
        return value.label
    if isinstance(value, list | tuple):
        return tuple(with_labels(item) for item in value)
    return value


def T(key: str, /, **values: Value) -> Text:
    return Text(key, tuple((name, with_labels(value)) for name, value in values.items()))


def TN(singular: str, plural: str, /, n: int, **values: Value) -> Text:
    return replace(T(singular, n=n, **values), plural=plural)


def TC(context: str, key: str, /, **values: Value) -> Text:
    return replace(T(key, **values), context=context)


def cited(name: Value, rule: str | None) -> Text:
    """Returns a heading with the number that the card gives for looking it up in the rulebook."""
    return join([name, f"({rule})"] if rule else [name])


def join(parts: Sequence[Value], separator: str = " ") -> Text:
    """Puts several pieces in a row, as a text with nothing of its own to translate."""
    key = separator.join(f"{{p{i}}}" for i in range(len(parts)))
    return Text(key, tuple((f"p{i}", with_labels(part)) for i, part in enumerate(parts)))


def in_languages(words: Mapping[str, str]) -> Text:
    """Takes a player's own words by language code. They are never read as a template, nor looked up in a catalog."""
    fallback = words.get("en") or next(iter(words.values()))
    if set(words.values()) == {fallback}:
        return join([fallback])
    return Text(IN_LANGUAGES, tuple(({"en": fallback} | dict(words)).items()))


def wordings(text: Text) -> list[str]:
    """Returns a player's own words in each language that they gave. The first is the one that forms and files use."""
    return [str(words) for _, words in text.values]


def is_called(text: Text, name: str) -> bool:
    return " ".join(name.split()).casefold() in map(str.casefold, wordings(text))


def without_case_or_accents(words: str) -> str:
    """Only the accents of the Latin, Greek and Cyrillic alphabets go. In other scripts a mark makes another letter."""
    letters = unicodedata.normalize("NFKD", words.casefold().replace("’", "'"))
    return re.sub("[\u0300-\u036f]", "", letters)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def plain(value: Value) -> str:
    if isinstance(value, str | Text):
        return str(value)
    if isinstance(value, int):
        return str(value).replace("-", "−")
    if isinstance(value, float | Fraction):
        return language.number(float(value)).replace("-", "−")
    if isinstance(value, date):
        return language.day(value)
    return ", ".join(plain(item) for item in value)


class Term(StrEnum):
    """A term is one of a game's own words. It has a stable value for storage, and a label for people."""

    label: Text

    def __new__(cls, value: str, label: Text | None = None) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label or Text(value)
        return member


class Standing(Term):
    PRINTED = "printed", T("printed")
    INFERRED = "inferred", T("inferred")
    SERIES = "series", T("series")
    ASSUMED = "assumed", T("assumed")
    UNKNOWN = "unknown", T("not on the cards")
    UNSTATED = "unstated", T("not in the supplement")
    HOUSE = "house", T("house rule")  # The players have changed a printed value.


class Refusal(Exception):
    def __init__(self, reason: Text) -> None:
        super().__init__(reason.key)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


def field_refusal(field: Value, problem: Value) -> Refusal:
    """Refuses a value, and names the input or the key that it came from."""
    return Refusal(T("{field}: {problem}", field=field, problem=problem))


def not_one_of(given: str, known: Iterable[Value]) -> Text:
    return T("“{text}” is not one of: {known}.", text=given[:30], known=list(known))


def encode(value: Value) -> Any:
    if isinstance(value, Text):
        parts = {
            "values": {name: encode(item) for name, item in value.values},
            "plural": value.plural,
            "context": value.context,
            "standing": value.standing and value.standing.value,
        }
        return {"key": value.key} | {name: part for name, part in parts.items() if part}
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, date):
        return {"date": value.isoformat()}
    if isinstance(value, str | int | float):
        return value
    return [encode(item) for item in value]


def check(value: Value) -> None:
    """Raises ValueError for words that use a value twice: nested, they would grow without bound as they are read."""
    if isinstance(value, Text):
        if repeats_a_value(value.key) or (value.plural and repeats_a_value(value.plural)):
            raise ValueError("a message repeats a value")
        for _, item in value.values:
            check(item)
    elif isinstance(value, (list, tuple)):
        for item in value:
            check(item)


@lru_cache(maxsize=1024)
def repeats_a_value(sentence: str) -> bool:
    names = PLACEHOLDER.findall(sentence)
    return len(set(names)) < len(names)


def decode(data: Any) -> Value:
    """Reverses `encode`. Raises ValueError for anything that `encode` cannot have written."""
    if isinstance(data, (str, int, float)):
        return data
    if isinstance(data, list):
        return tuple(map(decode, data))
    if isinstance(data, dict) and isinstance(data.get("date"), str):
        return date.fromisoformat(data["date"])
    if isinstance(data, dict) and isinstance(data.get("key"), str):
        values, plural, context = data.get("values", {}), data.get("plural", ""), data.get("context", "")
        if isinstance(values, dict) and isinstance(plural, str) and isinstance(context, str):
            standing = Standing(data["standing"]) if "standing" in data else None
            decoded = tuple(zip(values, map(decode, values.values()), strict=True))
            return Text(data["key"], decoded, plural, standing, context)
    raise ValueError("not a stored message")
