"""Declares the section `turn_start`: what one tap rolls, adds, refills and deals as a turn starts."""

from collections.abc import Mapping
from typing import Any

from rules.ruleset import model
from rules.ruleset.condition_section import WHEN
from rules.ruleset.draft import Part
from rules.ruleset.form import MakerForm, choice_of_target
from rules.ruleset.keys import Item, Key, SomeTurnsKey
from rules.ruleset.lists import ItemKey, Section
from rules.ruleset.model import RolledTable, StartStep
from rules.ruleset.pieces import CUPS, DECKS
from rules.ruleset.results import Move
from rules.ruleset.table_section import TABLES
from rules.ruleset.values import Values
from rules.text import T, Value, not_one_of

TASKS = ("roll", "add", "refill", "deal")
WAYS_TO_DEAL = ("up_to", "count")


def task_in(row: Part) -> tuple[str, str]:
    """A step's row has one list for all four keys. It sends the kind of task, and then what that task is about."""
    kind, _, about = row.get("task").partition(" ")
    return kind, about


def amount_in(row: Part) -> int | str:
    return row.whole("amount") if row.get("amount") else 1


class ItemTask(ItemKey):
    """Rolls a table or refills a cup."""

    widget = ""

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if item[self.name]:
            row.values["task"] = f"{self.name} {self.section().choice_of(item[self.name], item.top)}"

    def from_form(self, row: Part, form: MakerForm) -> Any:
        kind, about = task_in(row)
        return self.section().key_of(about, form) if kind == self.name else ""


class AddTask(Key):
    """A counter that each side has can be named once for them all."""

    def read(self, item: Item) -> Any:
        counters, sides = item.top["counters"], item.top["sides"].terms
        known = [*(each.name for each in counters.rules), *counters.each_side_has]
        given, moves = Values(item.source.group(self.name, model.MAX_COUNTERS), item.source.at(self.name), ()), []
        for name in given.values:
            if name not in known:
                raise given.wrong(not_one_of(name, known))
            amount = Values(given.values, given.where, (), {name: ""} if item.is_from_form else {}).whole(
                name, -999, 999
            )
            names = [f"{side}_{name}" for side in sides] if name in counters.each_side_has else [name]
            moves += [Move(each, amount) for each in names]
        return moves

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        written = item.source.values.get(self.name, {})
        form.loses_something |= len(written) > 1
        for name, amount in written.items():
            choice = choice_of_target(form.addable, name)
            row.values |= {"task": f"{self.name} {choice}", "amount": str(amount)}

    def from_form(self, row: Part, form: MakerForm) -> Any:
        kind, about = task_in(row)
        return {form.addable[about].path[0]: amount_in(row)} if kind == self.name and about in form.addable else {}


class DealTask(Key):
    """It reads as the values that a `StartStep` takes."""

    def read(self, item: Item) -> Any:
        if self.name not in item.source.values:
            return {}
        labels = dict.fromkeys(WAYS_TO_DEAL, "") if item.is_from_form else {}
        given = Values(item.source.values[self.name], item.source.at(self.name), ["deck", *WAYS_TO_DEAL], labels)
        if (deck := given.string("deck")) not in item.top["decks"]:
            raise given.wrong(not_one_of(deck, item.top["decks"]), "deck")
        ways = [way for way in WAYS_TO_DEAL if way in given.values]
        if len(ways) != 1:
            raise given.wrong(T("it needs just one of: {known}.", known=WAYS_TO_DEAL))
        return {"deal": deck, "cards": given.whole(ways[0], 1, model.MAX_DEALT), "up_to": ways == ["up_to"]}

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if deal := item[self.name]:
            way = "up_to" if deal["up_to"] else "count"
            row.values |= {"task": f"{way} {DECKS.choice_of(deal['deal'], item.top)}", "amount": str(deal["cards"])}

    def from_form(self, row: Part, form: MakerForm) -> Any:
        way, about = task_in(row)
        deck = DECKS.key_of(about, form) if way in WAYS_TO_DEAL else ""
        return {"deck": deck, way: amount_in(row)} if deck else {}


class RollTask(ItemTask):
    """Its input is the list that all four tasks share."""

    widget = "task"

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        tables, cups, decks = (section.choices(form).items() for section in (TABLES, CUPS, DECKS))
        return (
            {f"roll {row}": T("Roll: {what}", what=title) for row, title in tables}
            | {f"add {row}": T("Add to: {what}", what=target.label) for row, target in form.addable.items()}
            | {f"refill {row}": T("Refill: {what}", what=label) for row, label in cups}
            | {f"up_to {row}": T("Fill hands from: {what}", what=label) for row, label in decks}
            | {f"count {row}": T("Deal from: {what}", what=label) for row, label in decks}
        )


def build_step(item: Item) -> StartStep:
    if sum(bool(item[task]) for task in TASKS) != 1:
        problem = T("choose what it does.") if item.is_from_form else T("it needs just one of: {known}.", known=TASKS)
        raise item.source.wrong(problem)
    if item["roll"]:
        table = item.top["tables"][item["roll"]]
        title = table.table.title if isinstance(table, RolledTable) else table.title
        if not isinstance(table, RolledTable):
            raise item.source.wrong(T("“{table}” has no dice.", table=title))
        if table.needs_column:
            problem = T("nothing picks the column of “{table}”. Let a condition pick it.", table=title)
            raise item.source.wrong(problem)
    turns = range(1, model.MAX_TURNS + 1) if item["turns"] is None else item["turns"]
    return StartStep(int(item.key), turns, item["when"], item["roll"], item["add"], item["refill"], **item["deal"])


TURN_START = Section(
    "turn_start",
    T("Start of the turn"),
    keys=[
        RollTask("roll", T("Step {number}"), section=lambda: TABLES, hint=T("+ Roll, add, deal…")),
        AddTask("add"),
        ItemTask("refill", section=lambda: CUPS),
        DealTask("deal"),
        SomeTurnsKey("turns", T("On turns"), hint=T("any"), tucked=True),
        WHEN,
    ],
    max_count=model.MAX_START_STEPS,
    build=build_step,
    called=lambda number: T("Start of the turn, step {number}", number=number),
)
