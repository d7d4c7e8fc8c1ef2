"""Defines the kinds of key in a rule set's file. Each reads and checks its value, and takes it to and from the maker.

`sections.py` declares the file with these. Whatever is mistyped in the maker goes into the file as it is, so that the
reader's refusal is the only check.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import zip_longest
from typing import Any, ClassVar

from rules import text as texts
from rules.ruleset import model
from rules.ruleset.draft import Part
from rules.ruleset.form import EACH_SIDE, USUAL_SIDES, MakerForm, WrittenText, written_text
from rules.ruleset.sides import MAX_SIDES, Sides
from rules.ruleset.values import REQUIRED, Values
from rules.text import T, Text, Value, join
from rules.typed import names_in

OWN_KEY: Any = object()  # As a text's default, this stands for the key that its item has in the file.
USUAL_TURNS = 10


@dataclass(eq=False)
class Item:
    """The whole file, or one item of a section such as a counter. `item["label"]` is a value that has been read."""

    source: Values
    key: str = ""  # An item of a named section has its name here, and one of a list has its number.
    parent: Item | None = None
    values: dict[str, Any] = field(default_factory=dict)
    # These are the items of its own sections, by the section's name.
    children: dict[str, list[Item]] = field(default_factory=dict)
    built: Any = None  # This is what its section's `build` made of it.
    # The maker wrote this item, and its player sees no key, so a refusal gives titles and labels in their place.
    is_from_form: bool = False

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def top(self) -> Item:
        return self.parent.top if self.parent else self

    def read(self, keys: Sequence[Key]) -> None:
        """Keys are read in order, so a later one can use an earlier one's value."""
        for key in keys:
            self.values[key.name] = key.read(self)


@dataclass(frozen=True, eq=False)
class Key:
    """A key whose value is a plain string, typed as it is written. The other kinds build on it."""

    name: str
    label: Value = ""
    _: KW_ONLY
    default: Any = REQUIRED
    hint: Value = ""  # A blank input shows this.
    tucked: bool = False  # The maker shows its input only once something else in its row has been filled in.
    # The maker draws it with this template of templates/rulesets/maker/inputs/, or not at all if this is blank.
    widget: ClassVar[str] = ""

    def read(self, item: Item) -> Any:
        return item.source.string(self.name, self.default)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if self.name in item.source.values:
            row.values[self.name] = " ".join(str(item.source.values[self.name]).split())

    def from_form(self, row: Part, form: MakerForm) -> Any:
        """Returns the value for the file. A blank one is left out."""
        return row.get(self.name)

    def add_spare_rows(self, row: Part) -> None:
        """A key that has a list in the maker makes sure that it ends in a blank row."""

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        """A key whose input is a list of the draft's other rows offers them here, by what the form sends for each."""
        return {}

    def max_rows(self) -> dict[str, int]:
        """Says how long each of its lists in the maker may be, by the list's name."""
        return {}


def labels_of(keys: Sequence[Key]) -> dict[str, Value]:
    """A key that has no label of its own, or whose label is its row's, needs no naming in a refusal."""
    return {key.name: "" if isinstance(key.label, Text) and "{" in key.label.key else key.label for key in keys}


def write_keys(keys: Sequence[Key], row: Part, form: MakerForm) -> dict[str, Any]:
    values = {key.name: key.from_form(row, form) for key in keys}
    return {name: value for name, value in values.items() if value not in ("", [], {}, None)}


def put_texts(row: Part, name: str, written: Sequence[Any]) -> None:
    """Fills a text's inputs, with a line for each text. Another language gets an input only if the file uses it."""
    first, *others = texts.language.codes
    groups = [each if isinstance(each, dict) else {first: each} for each in written]
    usual = [next(group[code] for code in (first, *others) if code in group) for group in groups]
    inputs = {name: usual}
    for code in others:
        if any(code in group and len(group) > 1 for group in groups):
            inputs[f"{name}_{code}"] = [group.get(code, words) for group, words in zip(groups, usual, strict=True)]
    row.values |= {name: "\n".join(" ".join(str(line).split()) for line in lines) for name, lines in inputs.items()}


def typed_texts(row: Part, name: str) -> list[WrittenText]:
    """Reverses `put_texts`. Each language's lines are matched by their place."""
    lines = {code: map(str.strip, typed.splitlines()) for code, typed in row.translations(name).items()}
    groups = (dict(zip(lines, versions, strict=True)) for versions in zip_longest(*lines.values(), fillvalue=""))
    return [text for group in groups if (text := written_text(group))]


@dataclass(frozen=True, eq=False, kw_only=True)
class TextKey(Key):
    widget = "text"
    max_length: int = model.MAX_TEXT_LENGTH
    shape: str = "grow"  # This is the class of its field: "text" takes a line to itself.
    stand_in: Text | None = None  # The file gets this while the input is blank, so that the rest can be previewed.

    def read(self, item: Item) -> Any:
        default = join([item.key]) if self.default is OWN_KEY else self.default
        return item.source.text(self.name, default, self.max_length)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if self.name in item.source.values or self.default is OWN_KEY:
            put_texts(row, self.name, [item.source.values.get(self.name, item.key)])

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return written_text(row.translations(self.name)) or str(self.stand_in or "")


@dataclass(frozen=True, eq=False, kw_only=True)
class TextsKey(Key):
    """A list of texts, which the maker takes one on each line."""

    widget = "lines"
    max_count: int

    def read(self, item: Item) -> Any:
        return [item.source.as_text(each, self.name) for each in item.source.items(self.name, self.max_count)]

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if self.name in item.source.values:
            put_texts(row, self.name, item.source.values[self.name])

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return typed_texts(row, self.name)


@dataclass(frozen=True, eq=False, kw_only=True)
class NamesKey(TextsKey):
    """A list of plain names. The maker takes commas between them too, so it cannot hold a name that has one."""

    max_length: int

    def read(self, item: Item) -> Any:
        names = item.source.items(self.name, self.max_count)
        return [item.source.words(name, self.name, self.max_length) for name in names]

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        super().to_form(item, row, form)
        form.loses_something |= self.from_form(row, form) != item[self.name]

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return names_in(row.get(self.name))


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberKey(Key):
    widget = "number"
    # These are the lowest and the highest. Where they depend on other keys, the section's `build` checks them instead.
    limits: tuple[int, int] | None = None
    signed: bool = False  # A tablet's keypad has no minus sign, so a signed number gets the whole keyboard.

    def read(self, item: Item) -> Any:
        if self.limits is None:
            return item.source.get(self.name, self.default, int, T("it must be a whole number."))
        return item.source.whole(self.name, *self.limits, self.default)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return row.whole(self.name)


@dataclass(frozen=True, eq=False, kw_only=True)
class FlagKey(Key):
    widget = "flag"
    icon: str = ""

    def read(self, item: Item) -> Any:
        return item.source.flag(self.name)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if item[self.name]:
            row.values[self.name] = "on"

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return bool(row.get(self.name)) or None


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceKey(Key):
    """One of a few words, or None. The `hint` names the choice of leaving it out."""

    widget = "choice"
    among: Mapping[str, Value]

    def read(self, item: Item) -> Any:
        return item.source.among(self.name, self.among, None)

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        return self.among

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        row.values[self.name] = item[self.name] or ""


class YesOrNoKey(ChoiceKey):
    """A flag that is None if it is left out. Its choices are "yes" and "no"."""

    def read(self, item: Item) -> Any:
        return item.source.flag(self.name, None)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        row.values[self.name] = {True: "yes", False: "no", None: ""}[item[self.name]]

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return {"yes": True, "no": False}.get(row.get(self.name))


@dataclass(frozen=True, eq=False, kw_only=True)
class SideKey(Key):
    """Says whose an item is. The form knows a side by its row's number, so that it can be renamed."""

    widget = "side"
    offers_each: bool = False  # Its input also offers "one for each side", for the `EachSideKey` that follows it.

    def read(self, item: Item) -> Any:
        return item.top["sides"].named_in(item.source, self.name)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        side = item[self.name]
        row.values[self.name] = str(item.top["sides"].terms.index(side) + 1) if side else ""

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return form.side_names.get(row.get(self.name), "")


SIDE = SideKey("side", T("Whose"), hint=T("Anyone's"))


class EachSideKey(FlagKey):
    """Gives each side an item of its own. It shares the input of `side`."""

    widget = ""

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if item[self.name]:
            row.values["side"] = EACH_SIDE

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return row.get("side") == EACH_SIDE or None


class SidesKey(Key):
    def read(self, item: Item) -> Any:
        return Sides(item.source)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        for name in item.source.values[self.name]:
            put_texts(row.add(self.name), "name", [name])

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return list(form.sides.values())

    def add_spare_rows(self, row: Part) -> None:
        # The first two rows are in use even while they are blank.
        while len(row.rows(self.name)) <= len(USUAL_SIDES):
            row.add(self.name)
        row.add_spare(self.name, MAX_SIDES)

    def max_rows(self) -> dict[str, int]:
        return {self.name: MAX_SIDES}


class SomeTurnsKey(Key):
    """Some of the game's turns, such as "1-4, 7". Left out, it reads as None."""

    widget = "short"

    def read(self, item: Item) -> Any:
        values = item.source.values
        return item.source.turns(values[self.name], self.name) if self.name in values else None


class TurnsKey(Key):
    """A number of turns, or a label for each, which may be blank. It reads as a label, or None, for each turn."""

    def read(self, item: Item) -> Any:
        source = item.source
        if isinstance(source.values.get(self.name), list) and source.values[self.name]:
            labels = source.items(self.name, model.MAX_TURNS)
            return [None if each == "" else source.as_text(each, self.name, 40) for each in labels]
        return [None] * source.whole(self.name, 1, model.MAX_TURNS)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        written = item.source.values[self.name]
        row.values[self.name] = str(len(item[self.name]))
        if isinstance(written, list):
            put_texts(row, "labels", written)
            form.loses_something |= any("," in str(each) or ";" in str(each) for each in written) and not written[1:]

    def from_form(self, row: Part, form: MakerForm) -> Any:
        """The labels are those of the first turns. More labels than turns make the game longer."""
        lines = {code: self.lines_in(row.values.get(name, "")) for code, name in row.inputs_of("labels").items()}
        versions = zip_longest(*lines.values(), fillvalue="")
        labels = [written_text(dict(zip(lines, each, strict=True))) for each in versions]
        count = row.whole(self.name) if row.get(self.name) else USUAL_TURNS
        if not labels or not isinstance(count, int) or not 0 < count <= model.MAX_TURNS:
            return count
        return labels + [""] * (count - len(labels))

    def lines_in(self, typed: str) -> list[str]:
        """Where each turn has a line, a comma belongs to its date, and a blank line is a turn with no label."""
        return [line.strip() for line in typed.rstrip().splitlines()] if "\n" in typed else names_in(typed)
