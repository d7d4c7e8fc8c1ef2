"""Does what one of the maker's buttons asks of the draft. A button sends a word, and then what it is about."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from django.http import HttpRequest

from rules.pasting import html, reading
from rules.ruleset import file, grid_edits, model
from rules.ruleset.draft import Part
from rules.ruleset.form import MakerForm
from rules.text import Refusal, T, Text
from tracker.forms import spreadsheets, uploads, workbooks
from tracker.rulesets.maker import card_lists, checking, opening, pasted, table_edits
from tracker.web import limits

WORKBOOK_COST = 50  # Reading a workbook takes about as much work as this many taps.
# A command's refusal shows under this name. That of any other shows under the open table's grid.
PROBLEM_PLACES = {"paste": "paste", "load": "paste", "handful": "paste", "cards": "cards", "switch": "source"}


@dataclass
class Commands:
    draft: Part
    is_in_game: bool = False  # Only tables are added to a game that is under way.
    problems: dict[str, Text] = field(default_factory=dict)
    notices: list[Text] = field(default_factory=list)
    # These are the names of an uploaded workbook's sheets, if it has several for the player to pick from.
    sheets: list[str] = field(default_factory=list)

    def check_room(self, count: int) -> None:
        if len(self.draft.rows("tables")) + count > model.MAX_TABLES:
            raise Refusal(T("A rule set has at most {limit} tables.", limit=model.MAX_TABLES))

    def usual_title(self) -> str:
        return str(T("Table {number}", number=len(self.draft.rows("tables")) + 1))

    def paste(self, text: str, title: str = "", markup: str = "") -> None:
        """`markup` is the HTML that came with the text. Its table is surer than any reading of the text."""
        markup = markup or (text if re.search("<table[ >]", text, re.IGNORECASE) else "")
        texts = reading.tables_in((markup and html.text_of(markup)) or text)
        self.check_room(len(texts))
        pastes = [pasted.read_once(each) for each in texts]
        added = [
            pasted.add_table(self.draft, *pair, title or self.usual_title()) for pair in zip(texts, pastes, strict=True)
        ]
        self.draft.values |= {"open": next(filter(pasted.open_question, added), added[0]).number, "paste": ""}

    def load(self, request: HttpRequest, sheet: str) -> None:
        upload: Any = request.FILES.get("file")
        data = upload.read() if upload else b""
        if not workbooks.is_workbook(data):
            self.paste(spreadsheets.decode(data) if data else "")
            return
        limits.count(request, "TAPS_A_MINUTE", WORKBOOK_COST)
        tabs = [tab for tab in workbooks.tabs(data, reading.MAX_PASTED) if tab.text.strip()]
        tabs.sort(key=lambda tab: tab.hidden)
        self.sheets = [tab.name for tab in tabs] if len(tabs) > 1 else []
        if not tabs:
            self.paste("")
        elif chosen := {str(number): tab for number, tab in enumerate(tabs)}.get(sheet if self.sheets else "0"):
            spreadsheets.refuse_any_error(chosen.text)
            self.paste(chosen.text, chosen.name if self.sheets else "")

    def add_handful(self) -> None:
        self.check_room(1)
        self.draft.values["open"] = self.draft.add("tables", title=self.usual_title(), handful="on", dice="1d6").number

    def load_cards(self, request: HttpRequest) -> None:
        upload, label = uploads.Upload(self.draft.values.get("card_list", "")), str(T("Main deck"))
        if chosen := request.FILES.get("file"):
            limits.count(request, "TAPS_A_MINUTE", WORKBOOK_COST)
            upload, label = uploads.from_request(request, card_lists.COLUMNS), PurePath(chosen.name or label).stem[:60]
        with upload.naming_its_tab():
            self.notices = [*card_lists.add_cards(self.draft, upload.text, label), *upload.notes]
        self.draft.values["card_list"] = ""

    def switch_mode(self) -> None:
        if self.draft.get("mode") != "text":
            # The text would show neither a question nor the cells that need retyping.
            if problem := next(filter(None, map(checking.unsettled, self.draft.rows("tables"))), None):
                raise Refusal(problem)
            self.draft = opening.as_text(file.write(file.from_form(MakerForm(self.draft))))
        elif draft := opening.as_form(file.parse(self.draft.values.get("source", ""))):
            self.draft = draft
        else:
            raise Refusal(T("The form cannot show all that this file holds, so it stays as text."))

    def arrange(self, command: str, path: str) -> None:
        """Moves a row of any list up or down among those that are filled in, or removes it."""
        if not (found := self.draft.find(path)) or found[2].blank:
            return
        parent, name, row = found
        rows, used = parent.rows(name), parent.used(name)
        neighbour = used.index(row) + (-1 if command == "up" else 1)
        if command == "drop":
            rows.remove(row)
        elif 0 <= neighbour < len(used):
            here, there = rows.index(row), rows.index(used[neighbour])
            rows[here], rows[there] = rows[there], rows[here]

    def edit_table(self, table: Part, command: str, words: list[str], block: str) -> None:
        cells = table.cells
        row, column = [*(int(word) for word in words if re.fullmatch("[0-9]{1,3}", word)), 999, 999][:2]
        if command == "remove":
            self.draft.values["last_tables"] = str(int(self.draft.next_number("tables")) - 1)
            self.draft.rows("tables").remove(table)
        elif command == "answer" and len(words) == 2:
            pasted.answer(table, *words)
        elif command in ("row", "column"):
            table_edits.set_cells(table, grid_edits.edited(cells, command, "insert", len(cells) - 1, len(cells[0]) - 1))
        elif command == "edit" and words[1:]:
            table_edits.set_cells(table, grid_edits.edited(cells, words[0], words[1], row, column))
        elif command == "block":
            table_edits.paste_block(table, block, row, column)
        elif command == "swap":
            table_edits.swap(table)
        elif command == "remember" and not self.is_in_game:
            table_edits.remember_result(self.draft, table)
        elif command == "pick" and not self.is_in_game:
            table_edits.pick_by_condition(self.draft, table)

    def run(self, request: HttpRequest) -> None:
        command, about, *words = [*request.POST.get("command", "").split(), "", ""]
        table = next((each for each in self.draft.rows("tables") if each.number == about), None)
        try:
            if command == "paste":
                self.paste(self.draft.values.get("paste", ""), markup=request.POST.get("pasted", ""))
            elif command == "load":
                self.load(request, about)
            elif command == "handful":
                self.add_handful()
            elif command == "cards":
                self.load_cards(request)
            elif command == "open":
                self.draft.values["open"] = about
            elif command == "switch" and not self.is_in_game:
                self.switch_mode()
            elif command in ("up", "down", "drop"):
                self.arrange(command, about)
            elif table:
                self.edit_table(table, command, list(filter(None, words)), request.POST.get("pasted", ""))
        except Refusal as refusal:
            self.problems[PROBLEM_PLACES.get(command, "grid")] = refusal.reason
