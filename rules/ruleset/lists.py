"""Defines the keys that hold several items, each with keys of its own. In the maker, each item is a row."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules import text as texts
from rules.ruleset.draft import Part, with_keys
from rules.ruleset.form import MakerForm
from rules.ruleset.keys import Item, Key, write_keys
from rules.ruleset.values import REQUIRED, Values
from rules.text import T, Text, Value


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
    called: Callable[[str], Text] | None = None
    shorthand: str = ""  # An item may be written as a bare text, which is then the value of this key.
    default: Any = ()

    @property
    def by_name(self) -> dict[str, Key]:
        return {key.name: key for key in self.keys}

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        """Yields each item's key, and its values as they are written."""
        written = source.items(self.name, self.max_count, self.default)
        return ((str(number), values) for number, values in enumerate(written, 1))

    def where(self, parent: Item, key: str) -> Value:
        return self.called(key) if self.called else parent.source.at(self.name)

    def read_item(self, parent: Item, key: str, written: Any) -> Item:
        is_text = not isinstance(written, dict) or (written and written.keys() <= set(texts.language.codes))
        values = {self.shorthand: written} if self.shorthand and is_text else written
        item = Item(Values(values, self.where(parent, key), [each.name for each in self.keys]), key, parent)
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

    def where(self, parent: Item, key: str) -> Value:
        return self.called(key) if self.called else parent.source.at(f"{self.name}.{key}")

    def add_row(self, row: Part, child: Item) -> Part:
        return row.add(self.name, key=child.key)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        rows = with_keys(row.used(self.name), self.keys[0].name, self.usual_key, self.taken)
        return {key: write_keys(self.keys, each, form) for key, each in rows}
