"""Gathers what the maker's page shows of a draft."""

from dataclasses import dataclass

from django.http import QueryDict
from django.urls import reverse

from rules.ruleset import file, grid_edits
from rules.ruleset.condition_section import CONDITIONS
from rules.ruleset.doubts import UNKNOWN, doubts
from rules.ruleset.draft import Part
from rules.ruleset.file import Document
from rules.ruleset.form import MakerForm
from rules.ruleset.grids import head_lines, transposed
from rules.ruleset.keys import USUAL_TURNS
from rules.ruleset.sections import COUNTERS, SIDES, STEPS, TABLES_STEP, file_keys
from rules.ruleset.table_section import is_handful
from rules.text import T
from tracker.engine import Context
from tracker.rulesets import views
from tracker.rulesets.building import key_of
from tracker.rulesets.kind import RuleSetKind
from tracker.rulesets.maker import checking, pasted, preview
from tracker.rulesets.maker.commands import Commands

USUAL_DICE = ("1d6", "2d6", "3d6", "1d10", "1d20", "1d100", "d66")
SAMPLE = "     1-2  1-1  2-1\n1-2  AE   AR   DR\n3-4  AR   DR   EX\n5-6  DR   EX   DE"


def grid_tools() -> list[Context]:
    """Lists the buttons that edit a grid, each with what it shows and its name."""
    tools = []
    for part, label in grid_edits.PARTS.items():
        back, forward = (
            [("↑", T("Move up")), ("↓", T("Move down"))]
            if part == "row"
            else [("←", T("Move left")), ("→", T("Move right"))]
        )
        buttons = [*((words, words) for words in (T("Insert"), T("Delete"), T("Join"))), back, forward]
        tools.append({"part": part, "label": label, "buttons": list(zip(grid_edits.EDITS, buttons, strict=True))})
    return tools


def table_card(table: Part, checked: checking.Checked, is_open: bool) -> Context:
    cells = table.cells
    size = "" if is_handful(table) else f"{len(cells) - 1} × {len(cells[0]) - 1}"
    card = {"part": table, "problem": checked.problems.get(table.number), "size": size}
    if not is_open:
        return card
    doubtful = {(doubt.row, doubt.column) for doubt in checking.doubts_in(table)}
    widths = [min(30, max(1, max(map(len, column)) - 2)) for column in transposed(cells)]
    lines = [
        [(cell, widths[column], (row, column) in doubtful) for column, cell in enumerate(line)]
        for row, line in enumerate(cells)
    ]
    return (
        card
        | pasted.context(table)
        | {
            "open": True,
            "narrow": len(cells[0]) == 2,
            "dated": any(doubt.cell != UNKNOWN for doubt in doubts(cells, bool(table.get("dice")))),
            "lines": lines,
            "head_lines": head_lines(cells),
            "tools": grid_tools(),
            "is_remembered": any(result.used("sets") for result in table.rows("results")),
        }
    )


@dataclass
class Desk:
    commands: Commands
    game: RuleSetKind | None = None  # This game gets a table. It is None while a whole rule set is being made.

    def form_for_game(self, game: RuleSetKind, document: Document) -> MakerForm:
        """The new table can move the game's counters, depend on its conditions and go on to its tables."""
        draft, rules = self.commands.draft, game.rules
        draft.lists |= file.to_form(document, [SIDES, COUNTERS, CONDITIONS]).draft.lists
        return MakerForm(
            draft, dict.fromkeys(rules.tables) | {name: each.table.title for name, each in rules.rolled.items()}
        )

    def check_form(self) -> tuple[checking.Checked, Context]:
        """Returns what the checks found, and what the form's templates need."""
        draft, document = self.commands.draft, views.document_of(self.game) if self.game else None
        form = self.form_for_game(self.game, document) if self.game and document else MakerForm(draft)
        for key in file_keys():
            key.add_spare_rows(draft)
        checked = checking.check_added_tables(form, document) if document else checking.check_whole_game(form)
        has_anything_else = any(draft.used(name) for name in ("counters", "cups", "decks", "objectives"))
        missing = {
            "title": not self.game and not any(draft.translations("title").values()),
            "table": not draft.rows("tables") and (self.game or not has_anything_else),
            "answer": any(map(pasted.open_question, draft.rows("tables"))),
        }
        return checked, {
            "steps": [(step, checked.problems.get(step.name)) for step in ([TABLES_STEP] if self.game else STEPS)],
            "keys": {key.name: key for key in file_keys()},
            "maker_form": form,
            "cards": [table_card(table, checked, table.number == draft.get("open")) for table in draft.rows("tables")],
            "next_table": draft.next_number("tables"),
            "usual_turns": USUAL_TURNS,
            "usual_dice": USUAL_DICE,
            "sample": SAMPLE,
            "sheets": self.commands.sheets,
            "notices": self.commands.notices,
            "wanted": [name for name, is_missing in missing.items() if is_missing],
        }

    def context(self, trial: QueryDict, shown: str = "") -> Context:
        """`trial` is the preview's own form, and `shown` names the table to preview, if not the open one."""
        draft = self.commands.draft
        context: Context = {}
        if draft.get("mode") == "text" and not self.game:
            checked = checking.check_text(draft.values.get("source", ""))
        else:
            checked, context = self.check_form()
        names = [name for name in checked.sound.get("tables", ()) if not self.game or name in checked.names.values()]
        shown = shown or checked.names.get(draft.get("open"), "")
        source = "" if context.get("wanted") else checked.source
        return context | {
            "draft": draft,
            "in_game": bool(self.game),
            "problems": checked.problems | self.commands.problems,
            "source": source,
            "edit_address": source and reverse("edit-ruleset", args=[key_of(source)]),
            "screen": checked.sound and (names or not self.game) and preview.screen(checked.sound, names, shown, trial),
        }
