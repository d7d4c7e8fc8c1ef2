"""Reads a rule set's file, and writes one. Nothing in it is ever run."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

from rules.ruleset.draft import Part
from rules.ruleset.form import MakerForm
from rules.ruleset.keys import Item, Key, labels_of, write_keys
from rules.ruleset.model import FORMAT, MAX_CHARACTERS, MAX_TABLES, RuleSet
from rules.ruleset.sections import file_keys
from rules.ruleset.values import Values
from rules.sequence import Step, TurnSequence
from rules.text import Refusal, T

Document = dict[str, Any]
MAX_DOTS, MAX_PLAUSIBLE_FORMAT = 200, 999


def parse(source: str) -> Document:
    count = len(source)
    if count > MAX_CHARACTERS:
        words = T("A rule set has at most {limit} characters, and this has {count}.", limit=MAX_CHARACTERS, count=count)
        raise Refusal(words)
    # The parser's time grows with the square of a dotted key's length.
    for number, line in enumerate(source.split("\n"), 1):
        if line.count(".") > MAX_DOTS:
            raise Refusal(T("Line {line}: it has more than {limit} dots.", line=number, limit=MAX_DOTS))
    try:
        # A file copied from a web page has these where TOML wants plain spaces.
        return tomllib.loads(re.sub("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]", " ", source))
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at line ")
        line = place.partition(",")[0] or str(source.count("\n") + 1)
        problem = T("This is not a rule set in TOML: it breaks at line {line} ({cause}).", line=line, cause=cause[:80])
        raise Refusal(problem) from None


def write(document: Mapping[str, Any]) -> str:
    return tomli_w.dumps(document, multiline_strings=True)


def with_tables(document: Document, added: Sequence[str]) -> Document:
    """Each of `added` is a file that holds only tables."""
    tables = dict(Values(document, T("Rule set"), ()).group("tables", MAX_TABLES))
    for source in added:
        more = Values(parse(source), T("Rule set"), ("tables",))
        for name, values in more.group("tables", MAX_TABLES).items():
            if name in tables:
                raise more.wrong(T("that name is taken. Choose another."), f"tables.{name}")
            tables[name] = values
    return document | {"tables": tables} if added else document


def read_items(document: Document, is_from_form: bool = False) -> Item:
    """Reads the file as a tree of checked items, and returns its top. A refusal names the place and the cause."""
    if type(version := document.get("format")) is int and FORMAT < version <= MAX_PLAUSIBLE_FORMAT:
        raise Refusal(
            T("This rule set has format {found}, and this Staffwork reads format {known}.", found=version, known=FORMAT)
        )
    labels = labels_of(file_keys())
    source = Values(document, T("Rule set"), ["format", *labels], labels if is_from_form else None)
    top = Item(source, is_from_form=is_from_form)
    top.source.whole("format", FORMAT, FORMAT)
    top.read(file_keys())
    return top


def read(document: Document) -> RuleSet:
    top = read_items(document)
    return RuleSet(
        title=top["title"],
        blurb=top["blurb"],
        sides=top["sides"].terms,
        sequence=TurnSequence(range(1, len(top["turns"]) + 1), top["phases"] or [Step("phase1", T("In play"))]),
        labels={turn: label for turn, label in enumerate(top["turns"], 1) if label},
        events=top["events"],
        counters=top["counters"].rules,
        each_side_has=top["counters"].each_side_has,
        conditions=top["conditions"],
        tables=top["tables"],
        turn_start=top["turn_start"],
        sections=top.values,
    )


def to_form(document: Document, keys: Sequence[Key] = ()) -> MakerForm:
    """Fills the maker's form from a file, or from some of its keys. It refuses a bad rule set."""
    top, form = read_items(document), MakerForm(Part())
    for key in keys or file_keys():
        key.to_form(top, form.draft, form)
    return form


def from_form(form: MakerForm) -> Document:
    return {"format": FORMAT} | write_keys(file_keys(), form.draft, form)
