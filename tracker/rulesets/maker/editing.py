"""Does what one of the maker's buttons asked of the draft, and gathers what the page then shows."""

from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from rules.ruleset import file, model, pasting
from rules.ruleset.draft import Part
from rules.ruleset.file import Document
from rules.ruleset.form import MakerForm
from rules.ruleset.grids import transposed
from rules.ruleset.guessing import column_kind_of, dice_for
from rules.ruleset.keys import USUAL_TURNS
from rules.ruleset.layout import UNKNOWN
from rules.ruleset.sections import COUNTERS, SIDES, STEPS, TABLES_STEP, file_keys
from rules.text import Refusal, T, Text
from tracker.engine import Context
from tracker.forms import spreadsheets, workbooks
from tracker.rulesets.building import key_of
from tracker.rulesets.maker import checking, opening, preview
from tracker.web import limits

WORKBOOK_COST = 50  # Reading a workbook takes about as much work as this many taps.
USUAL_DICE = ("1d6", "2d6", "3d6", "1d10", "1d20", "1d100")
SAMPLE = "     1-2  1-1  2-1\n1-2  AE   AR   DR\n3-4  AR   DR   EX\n5-6  DR   EX   DE"


@dataclass
class Editor:
    draft: Part
    # This is the rule set of the game that gets a table. It is None while a whole rule set is being made.
    game: Document | None = None
    problems: dict[str, Text] = field(default_factory=dict)
    # These are the names of an uploaded workbook's sheets, if it has several for the player to pick from.
    sheets: list[str] = field(default_factory=list)

    def paste(self, text: str, title: str = "") -> None:
        if len(self.draft.rows("tables")) >= model.MAX_TABLES:
            raise Refusal(T("A rule set has at most {limit} tables.", limit=model.MAX_TABLES))
        title = title or str(T("Table {number}", number=len(self.draft.rows("tables")) + 1))
        table = opening.add_proposal(self.draft, pasting.propose(text), title)
        self.draft.values |= {"open": table.number, "paste": ""}

    def load(self, request: HttpRequest, sheet: str) -> None:
        upload: Any = request.FILES.get("file")
        data = upload.read() if upload else b""
        if not workbooks.is_workbook(data):
            self.paste(spreadsheets.decode(data) if data else "")
            return
        limits.count(request, "TAPS_A_MINUTE", WORKBOOK_COST)
        tabs = [tab for tab in workbooks.tabs(data, pasting.MAX_PASTED) if tab.text.strip()]
        tabs.sort(key=lambda tab: tab.hidden)
        self.sheets = [tab.name for tab in tabs] if len(tabs) > 1 else []
        if not tabs:
            self.paste("")
        elif chosen := {str(number): tab for number, tab in enumerate(tabs)}.get(sheet if self.sheets else "0"):
            spreadsheets.refuse_any_error(chosen.text)
            self.paste(chosen.text, chosen.name if self.sheets else "")

    def reshape(self, table: Part, command: str) -> None:
        cells = table.cells
        if command == "remove":
            self.draft.rows("tables").remove(table)
        elif command == "row" and len(cells) <= model.MAX_ROWS:
            table.cells = [*cells, [""] * len(cells[0])]
        elif command == "column" and len(cells[0]) <= model.MAX_COLUMNS:
            table.cells = [[*line, ""] for line in cells]
            table.values["columns"] = table.get("columns") or "choice"
        elif command == "swap" and len(cells) <= model.MAX_COLUMNS + 1:
            table.cells = transposed(cells)
            if table.get("dice"):
                table.values["dice"], _ = dice_for(cells[0][1:], "")
                table.values["columns"] = column_kind_of([row[0] for row in cells[1:]])

    def switch_mode(self) -> None:
        if self.draft.get("mode") != "text":
            # The cells that need retyping would not be marked in the text.
            if problem := next(filter(None, map(checking.to_retype, self.draft.rows("tables"))), None):
                raise Refusal(problem)
            self.draft = opening.as_text(file.write(file.from_form(MakerForm(self.draft))))
        elif draft := opening.as_form(file.parse(self.draft.values.get("source", ""))):
            self.draft = draft
        else:
            raise Refusal(T("The form cannot show all that this file holds, so it stays as text."))

    def run_command(self, request: HttpRequest) -> None:
        command, _, about = request.POST.get("command", "").partition(" ")
        try:
            if command == "paste":
                self.paste(self.draft.values.get("paste", ""))
            elif command == "load":
                self.load(request, about)
            elif command == "open":
                self.draft.values["open"] = about
            elif command == "switch" and self.game is None:
                self.switch_mode()
            elif table := next((each for each in self.draft.rows("tables") if each.number == about), None):
                self.reshape(table, command)
        except Refusal as refusal:
            self.problems["source" if command == "switch" else "paste"] = refusal.reason

    def card(self, table: Part, checked: checking.Checked) -> Context:
        cells = table.cells
        size = f"{len(cells) - 1} × {len(cells[0]) - 1}"
        card = {"part": table, "problem": checked.problems.get(table.number), "size": size}
        if table.number != self.draft.get("open"):
            return card
        doubtful = {(doubt.row, doubt.column) for doubt in checking.doubts_in(table)}
        has_dates = any(doubt.cell != UNKNOWN for doubt in pasting.doubts(cells, bool(table.get("dice"))))
        widths = [min(30, max(1, max(map(len, column)) - 2)) for column in transposed(cells)]
        lines = [
            [(cell, widths[column], (row, column) in doubtful) for column, cell in enumerate(line)]
            for row, line in enumerate(cells)
        ]
        return card | {"open": True, "narrow": len(cells[0]) == 2, "dated": has_dates, "lines": lines}

    def check_form(self) -> tuple[checking.Checked, Context]:
        """Returns what the checks found, and what the form's templates need."""
        draft = self.draft
        if self.game is not None:
            # A result of the new table can move the game's counters.
            draft.lists |= file.to_form(self.game, [SIDES, COUNTERS]).draft.lists
        for key in file_keys():
            key.add_spare_rows(draft)
        form = MakerForm(draft)
        checked = checking.check_whole_game(form) if self.game is None else checking.check_added_tables(form, self.game)
        missing = {
            "title": self.game is None and not any(draft.translations("title").values()),
            "table": not draft.rows("tables") and (self.game is not None or not draft.used("counters")),
        }
        steps = STEPS if self.game is None else [TABLES_STEP]
        return checked, {
            "steps": [(step, checked.problems.get(step.name)) for step in steps],
            "keys": {key.name: key for key in file_keys()},
            "maker_form": form,
            "cards": [self.card(table, checked) for table in draft.rows("tables")],
            "next_table": draft.next_number("tables"),
            "usual_turns": USUAL_TURNS,
            "usual_dice": USUAL_DICE,
            "sample": SAMPLE,
            "sheets": self.sheets,
            "wanted": [name for name, is_missing in missing.items() if is_missing],
        }

    def context(self, trial: QueryDict, shown: str = "") -> Context:
        """`trial` is the preview's own form, and `shown` names the table to preview, if not the open one."""
        context: Context = {}
        if self.draft.get("mode") == "text" and self.game is None:
            checked = checking.check_text(self.draft.values.get("source", ""))
        else:
            checked, context = self.check_form()
        previewed = checked.sound
        if self.game is not None:
            added = checked.names.values()
            tables = {name: table for name, table in previewed.get("tables", {}).items() if name in added}
            previewed = previewed | {"tables": tables} if tables else {}
        shown = shown or checked.names.get(self.draft.get("open"), "")
        source = "" if context.get("wanted") else checked.source
        return context | {
            "draft": self.draft,
            "in_game": self.game is not None,
            "problems": checked.problems | self.problems,
            "source": source,
            "edit_address": source and reverse("edit-ruleset", args=[key_of(source)]),
            "screen": previewed and preview.screen(previewed, shown, trial),
        }
