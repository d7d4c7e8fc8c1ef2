"""Defines the keys that hold several items, each with keys of its own. In the maker, each item is a row."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules import text as texts
from rules.ruleset.draft import Part, with_keys
from rules.ruleset.form import MakerForm
from rules.ruleset.keys import Item, Key, labels_of, write_keys
from rules.ruleset.values import REQUIRED, Values, is_plain
from rules.text import T, Text, Value, in_languages, is_called, join, not_one_of


def quoted(words: Value) -> Text:
    return T("“{text}”", text=words)


@dataclass(frozen=True, eq=False, kw_only=True)
class Section(Key):
    """A list of items, such as the phases. It reads as a list of what `build` makes of each."""

    widget = "rows"
    keys: Sequence[Key]
    max_count: int
    # This makes the game's own object from an item, and refuses keys that make no sense together.
    build: Callable[[Item], Any]
    # This is given the whole file or the enclosing item, and the section's items. It refuses what is wrong with them
    # as a whole, and returns the section's value.
    gather: Callable[[Item, list[Item]], Any] = lambda parent, items: [item.built for item in items]
    # This names an item in a refusal, given its key. Without it, the item is named by the path of keys to it.
    called: Callable[[Value], Text] | None = None
    shorthand: str = ""  # An item may be written as a bare text, which is then the value of this key.
    default: Any = ()

    @property
    def by_name(self) -> dict[str, Key]:
        return {key.name: key for key in self.keys}

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        """Yields each item's key, and its values as they are written."""
        written = source.items(self.name, self.max_count, self.default)
        return ((str(number), values) for number, values in enumerate(written, 1))

    def title_in(self, values: object) -> Text | None:
        """Returns what an item's first key calls it, before anything has been checked."""
        written = values.get(self.keys[0].name) if isinstance(values, dict) else None
        group = written if isinstance(written, dict) else {"en": written}
        words = {code: each[:80] for code in texts.language.codes if isinstance(each := group.get(code), str) and each}
        return in_languages(words) if words and all(map(is_plain, words.values())) else None

    def where(self, parent: Item, key: str, title: Text | None) -> Value:
        if self.called:
            return self.called(key)
        return join([parent.source.where, quoted(title)], ", ") if title else parent.source.at(self.name)

    def read_item(self, parent: Item, key: str, written: Any) -> Item:
        is_text = not isinstance(written, dict) or (written and written.keys() <= set(texts.language.codes))
        values = {self.shorthand: written} if self.shorthand and is_text else written
        where, labels = self.where(parent, key, self.title_in(values)), labels_of(self.keys)
        source = Values(values, where, list(labels), labels if parent.is_from_form else None)
        item = Item(source, key, parent, is_from_form=parent.is_from_form)
        item.read(self.keys)
        item.built = self.build(item)
        return item

    def read(self, item: Item) -> Any:
        item.children[self.name] = [self.read_item(item, key, written) for key, written in self.entries(item.source)]
        if self.default is REQUIRED and not item.children[self.name]:
            raise item.source.wrong(T("this is needed."), self.name)
        return self.gather(item, item.children[self.name])

    def add_row(self, row: Part, child: Item) -> Part:
        return row.add(self.name)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        for child in item.children[self.name]:
            added = self.add_row(row, child)
            for key in self.keys:
                key.to_form(child, added, form)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return [write_keys(self.keys, each, form) for each in row.used(self.name)]

    def add_spare_rows(self, row: Part) -> None:
        row.add_spare(self.name, self.max_count)
        self.add_spare_rows_inside(row)

    def add_spare_rows_inside(self, row: Part) -> None:
        for each in row.rows(self.name):
            for key in self.keys:
                key.add_spare_rows(each)

    def max_rows(self) -> dict[str, int]:
        return {self.name: self.max_count} | {name: most for key in self.keys for name, most in key.max_rows().items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class NamedSection(Section):
    """A group of items by name, such as the cups. It reads as a mapping. The maker names each after its first key."""

    gather: Callable[[Item, list[Item]], Any] = lambda parent, items: {item.key: item.built for item in items}
    max_key_length: int = 32
    # The maker names an item this if its label has no plain letters, and never gives it one of the `taken` names.
    usual_key: str = "item"
    taken: Collection[str] = ()

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        return source.named(self.name, self.max_count, self.max_key_length)

    def where(self, parent: Item, key: str, title: Text | None) -> Value:
        """Whoever writes a file looks for the key, so they get the title only where it says more."""
        if parent.is_from_form:
            name = title or key
            return self.called(name) if self.called else join([parent.source.where, quoted(name)], ", ")
        if not self.called:
            return parent.source.at(f"{self.name}.{key}")
        says_more = title and not is_called(title, key)
        return join([self.called(key), T("({what})", what=title or "")]) if says_more else self.called(key)

    def add_row(self, row: Part, child: Item) -> Part:
        return row.add(self.name, key=child.key)

    def taken_in(self, form: MakerForm) -> Collection[str]:
        return self.taken

    def named_rows(self, row: Part, form: MakerForm) -> list[tuple[str, Part]]:
        return list(with_keys(row.used(self.name), self.keys[0].name, self.usual_key, self.taken_in(form)))

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return {key: write_keys(self.keys, each, form) for key, each in self.named_rows(row, form)}

    def rows_by_number(self, form: MakerForm) -> dict[str, tuple[str, Part]]:
        """For a section at the top of the file, this gives what other rows need in order to refer to one of its own."""
        if self.name not in form.named:
            form.named[self.name] = {row.number: (key, row) for key, row in self.named_rows(form.draft, form)}
        return form.named[self.name]

    def choices(self, form: MakerForm) -> dict[str, Value]:
        """Offers its rows in a list, by what the form sends for each."""
        return {number: row.get(self.keys[0].name) or key for number, (key, row) in self.rows_by_number(form).items()}

    def key_of(self, choice: str, form: MakerForm) -> str:
        """Returns a blank if that row has been removed."""
        return self.rows_by_number(form).get(choice, ("",))[0]

    def choice_of(self, key: str, top: Item) -> str:
        return str([item.key for item in top.children[self.name]].index(key) + 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class ItemKey(Key):
    """Names an item of another section, which has already been read. Left out, it reads as a blank."""

    widget = "choice"
    section: Callable[[], NamedSection]  # This is a function, so that a section can refer to itself.

    def read(self, item: Item) -> Any:
        name, known = item.source.string(self.name, ""), item.top[self.section().name]
        if self.name in item.source.values and name not in known:
            raise item.source.wrong(not_one_of(name, known), self.name)
        return name

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if item[self.name]:
            row.values[self.name] = self.section().choice_of(item[self.name], item.top)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return self.section().key_of(row.get(self.name), form)

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        return self.section().choices(form)
