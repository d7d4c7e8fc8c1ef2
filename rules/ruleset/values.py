"""Takes typed values out of a group of keys in the file, and says where one is wrong."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rules import text as texts
from rules.bands import Band, is_band
from rules.ruleset.model import MAX_TEXT_LENGTH, MAX_TURNS
from rules.text import Refusal, T, Text, Value, field_refusal, in_languages, join, not_one_of

REQUIRED: Any = object()
KEY = r"[A-Za-z][A-Za-z0-9_-]*"


def is_plain(text: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\t\r\n" for letter in text)


def how_to_name(limit: int) -> Text:
    return T("a name starts with a letter, and has at most {limit} plain letters, digits, - or _.", limit=limit)


class Values:
    """One group of keys in the file. `where` names it in a refusal."""

    def __init__(
        self, values: object, where: Value, known: Collection[str], labels: Mapping[str, Value] | None = None
    ) -> None:
        """With no `known` keys, any are allowed. A refusal calls a key by its entry in `labels`, if it has one."""
        self.where, self.labels = where, labels or {}
        if not isinstance(values, dict):
            example = f"{{ {next(iter(known), 'name')} = … }}"
            raise self.wrong(T("it must be a group of keys, such as {example}.", example=example))
        self.values: Mapping[str, Any] = values
        for key in values:
            if known and key not in known:
                raise self.wrong(not_one_of(key, known))

    def wrong(self, problem: Value, key: str = "") -> Refusal:
        return field_refusal(self.at(key), problem)

    def at(self, key: str) -> Value:
        """Names one of the group's keys for a refusal."""
        name = self.labels.get(key, key[:40])
        return join([self.where, name], ", ") if name else self.where

    def get(self, key: str, default: Any, kind: type, expected: Text) -> Any:
        if key not in self.values and default is REQUIRED:
            raise self.wrong(T("this is needed."), key)
        if key in self.values and type(self.values[key]) is not kind:
            raise self.wrong(expected, key)
        return self.values.get(key, default)

    def words(self, value: object, key: str, max_length: int = MAX_TEXT_LENGTH) -> str:
        """A number will do, as for a turn called 1944."""
        readable = isinstance(value, str) or (type(value) is int and abs(value) < 10**9)
        if not readable or not (text := " ".join(str(value).split())):
            raise self.wrong(T("it must be some text, in quotation marks."), key)
        if len(text) > max_length:
            raise self.wrong(T("it has {count} characters, and {limit} fit.", count=len(text), limit=max_length), key)
        if not is_plain(text):
            raise self.wrong(T("it holds a character that cannot be shown."), key)
        return text

    def as_text(self, value: object, key: str, max_length: int = MAX_TEXT_LENGTH) -> Text:
        """A text is some words, or a group of them by language code."""
        if not isinstance(value, dict) or not value:
            return join([self.words(value, key, max_length)])
        given = Values(value, self.at(key), texts.language.codes).values
        codes = [code for code in texts.language.codes if code in given]
        return in_languages({code: self.words(given[code], key, max_length) for code in codes})

    def text(self, key: str, default: Any = REQUIRED, max_length: int = MAX_TEXT_LENGTH) -> Any:
        if key in self.values:
            return self.as_text(self.values[key], key, max_length)
        return self.string(key, default)

    def string(self, key: str, default: Any = REQUIRED) -> Any:
        return self.get(key, default, str, T("it must be some text, in quotation marks."))

    def flag(self, key: str, default: bool | None = False) -> Any:
        return self.get(key, default, bool, T("it must be true or false."))

    def whole(self, key: str, low: int, high: int, default: Any = REQUIRED) -> Any:
        number = self.get(key, default, int, T("it must be a whole number."))
        if key in self.values and not low <= number <= high:
            raise self.wrong(T("it must be from {low} to {high}.", low=low, high=high), key)
        return number

    def among(self, key: str, choices: Collection[str], default: Any = REQUIRED) -> Any:
        chosen = self.string(key, default)
        if key in self.values and chosen.lower() not in choices:
            raise self.wrong(not_one_of(chosen, choices), key)
        return chosen and chosen.lower()

    def turns(self, written: object, key: str) -> set[int]:
        """Reads a turn's number, or a list of turns such as "1-4, 7, 9+"."""
        pieces = re.split("[,;]", self.words(written, key))
        if not all(map(is_band, pieces)):
            raise self.wrong(T("write the turns like 3, 1-4 or 5+, with commas between them."), key)
        bands = [Band.read(piece) for piece in pieces]
        ends = [(max(1, band.low or 1), MAX_TURNS if band.high is None else band.high) for band in bands]
        return {turn for low, high in ends for turn in range(low, min(high, MAX_TURNS) + 1)}

    def at_most(self, count: int, max_count: int, key: str) -> None:
        if count > max_count:
            raise self.wrong(T("there are {count}, and at most {limit} fit.", count=count, limit=max_count), key)

    def items(self, key: str, max_count: int, default: Any = ()) -> list[Any]:
        items = list(self.get(key, default, list, T("it must be a list, in square brackets.")))
        self.at_most(len(items), max_count, key)
        return items

    def group(self, key: str, max_count: int) -> Mapping[str, Any]:
        group = Values(self.values.get(key, {}), self.at(key), ()).values
        self.at_most(len(group), max_count, key)
        return group

    def named(self, key: str, max_count: int, max_length: int) -> Iterator[tuple[str, Any]]:
        """Yields the items of a group. Their names must be plain, since they go into addresses and forms."""
        for name, values in self.group(key, max_count).items():
            if not re.fullmatch(KEY, name) or len(name) > max_length:
                raise self.wrong(how_to_name(max_length), f"{key}.{name}")
            yield name, values
