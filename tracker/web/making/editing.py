"""One turn of the maker: does what a button asked of the draft, and gathers what the page then shows."""

from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, QueryDict

from rules.ruleset import file, model, pasting
from rules.ruleset.file import Document
from rules.ruleset.guessing import dice_for, kind_of
from rules.text import Refusal, T, Text
from tracker.engine.kinds import Context
from tracker.forms import spreadsheets, workbooks
from tracker.web import limits
from tracker.web.making import checking, opening, preview
from tracker.web.making.draft import MOST, Part
from tracker.web.making.writing import USUAL_SIDES, USUAL_TURNS, Writer

# Reading a workbook takes about as much work as this many taps.
WORKBOOK = 50
USUAL_DICE = ("1d6", "2d6", "3d6", "1d10", "1d20", "1d100")
SAMPLE = "     1-2  1-1  2-1\n1-2  AE   AR   DR\n3-4  AR   DR   EX\n5-6  DR   EX   DE"
KINDS = {
    "odds": (T("Odds"), T("attack over defense")),
    "differential": (T("Differential"), T("attack less defense")),
    "strength": (T("Strength"), T("one figure")),
    "choice": (T("Choice"), T("the player picks")),
}


@dataclass
class Editor:
    draft: Part
    # The rule set of the game that gets a table, if this is not a whole new one.
    game: Document | None = None
    problems: dict[str, Text] = field(default_factory=dict)
    # A workbook's sheets, while the player has yet to pick one.
    sheets: list[str] = field(default_factory=list)

    def paste(self, text: str, title: str = "") -> None:
        if len(self.draft.rows("tables")) >= model.MOST_TABLES:
            raise Refusal(T("A rule set has at most {limit} tables.", limit=model.MOST_TABLES))
        title = title or str(T("Table {number}", number=len(self.draft.rows("tables")) + 1))
        self.draft.values |= {
            "open": opening.add_proposal(self.draft, pasting.propose(text), title).number,
            "paste": "",
        }

    def load(self, request: HttpRequest, sheet: str) -> None:
        upload: Any = request.FILES.get("file")
        data = upload.read() if upload else b""
        if not workbooks.is_workbook(data):
            return self.paste(spreadsheets.decode(data) if data else "")
        limits.count(request, "TAPS_A_MINUTE", WORKBOOK)
        tabs = sorted(
            (tab for tab in workbooks.tabs(data, pasting.MOST_PASTED) if tab.text.strip()), key=lambda tab: tab.hidden
        )
        chosen = {str(number): tab for number, tab in enumerate(tabs)}.get(sheet if len(tabs) > 1 else "0")
        self.sheets = [tab.name for tab in tabs] if len(tabs) > 1 else []
        if chosen:
            spreadsheets.refuse_any_error(chosen.text)
        if chosen or not tabs:
            self.paste(chosen.text if chosen else "", chosen.name if chosen and self.sheets else "")
        return None

    def reshape(self, table: Part, command: str) -> None:
        cells = table.cells
        if command == "remove":
            self.draft.rows("tables").remove(table)
        elif command == "row" and len(cells) <= model.MOST_ROWS:
            table.cells = [*cells, [""] * len(cells[0])]
        elif command == "column" and len(cells[0]) <= model.MOST_COLUMNS:
            table.cells = [[*line, ""] for line in cells]
            table.values["columns"] = table.get("columns") or "choice"
        elif command == "swap" and len(cells) <= model.MOST_COLUMNS + 1:
            table.cells = [list(line) for line in zip(*cells, strict=True)]
            if table.get("dice"):
                table.values |= {
                    "dice": dice_for(cells[0][1:], "")[0],
                    "columns": kind_of([row[0] for row in cells[1:]]),
                }

    def switch(self) -> None:
        if self.draft.get("mode") != "text":
            # As text, nothing would mark them any more.
            for problem in filter(None, map(checking.to_retype, self.draft.rows("tables"))):
                raise Refusal(problem)
            self.draft = opening.as_text(file.write(Writer(self.draft).document()))
        elif found := opening.in_form(file.parse(self.draft.values.get("source", ""))):
            self.draft = found
        else:
            raise Refusal(T("The form cannot show all that this file holds, so it stays as text."))

    def obey(self, request: HttpRequest) -> None:
        command, _, about = request.POST.get("command", "").partition(" ")
        try:
            if command == "paste":
                self.paste(self.draft.values.get("paste", ""))
            elif command == "load":
                self.load(request, about)
            elif command == "open":
                self.draft.values["open"] = about
            elif command == "switch" and self.game is None:
                self.switch()
            elif table := next((each for each in self.draft.rows("tables") if each.number == about), None):
                self.reshape(table, command)
        except Refusal as refusal:
            self.problems["source" if command == "switch" else "paste"] = refusal.reason

    def grow(self) -> None:
        draft = self.draft
        while len(draft.rows("sides")) < len(USUAL_SIDES):
            draft.add("sides")
        if len(draft.rows("sides")) == len(USUAL_SIDES):
            draft.add("sides")
        for name in ("sides", "phases", "events", "counters", "boxes", "cups"):
            draft.spare(name)
        for cup in draft.rows("cups"):
            cup.spare("markers")

    def card(self, table: Part, checked: checking.Checked) -> Context:
        cells, is_open = table.cells, table.number == self.draft.get("open")
        card = {
            "part": table,
            "problem": checked.problems.get(table.number),
            "size": f"{len(cells) - 1} × {len(cells[0]) - 1}",
        }
        if not is_open:
            return card
        opening.list_results(table, MOST["results"])
        table.spare("modifiers")
        for result in table.rows("results"):
            result.spare("moves")
        doubtful = {(each.row, each.column) for each in checking.doubts_in(table)}
        widths = [min(30, max(1, max(map(len, column)) - 2)) for column in zip(*cells, strict=True)]
        return card | {
            "open": True,
            "narrow": len(cells[0]) == 2,
            "dated": any(each.cell != pasting.UNKNOWN for each in pasting.doubts(cells, bool(table.get("dice")))),
            "lines": [
                [(cell, widths[n], (row, n) in doubtful) for n, cell in enumerate(line)]
                for row, line in enumerate(cells)
            ],
        }

    def context(self, trial: QueryDict, shown: str = "") -> Context:
        """`shown` names the table to preview, where no card is open to say so."""
        draft = self.draft
        context: Context = {"draft": draft, "in_game": self.game is not None}
        if draft.get("mode") == "text" and self.game is None:
            checked = checking.as_typed(draft.values.get("source", ""))
        else:
            if self.game is not None:
                known = opening.draft_of(self.game, tables=False)
                draft.lists |= {name: known.rows(name) for name in ("sides", "counters")}
            self.grow()
            writer = Writer(draft)
            checked = checking.whole_game(writer) if self.game is None else checking.more_tables(writer, self.game)
            shown = shown or checked.names.get(draft.get("open"), "")
            context |= {
                "cards": [self.card(table, checked) for table in draft.rows("tables")],
                "next_table": draft.next_number("tables"),
                "sides": writer.side_names,
                "targets": writer.targets,
                "kinds": KINDS,
                "usual_turns": USUAL_TURNS,
                "usual_dice": USUAL_DICE,
                "sample": SAMPLE,
                "sheets": self.sheets,
            }
            wanted = {
                "title": not (self.game or draft.get("title") or draft.get("title_fr")),
                "table": not draft.rows("tables") and (self.game is not None or not draft.used("counters")),
            }
            context["wanted"] = [name for name, missing in wanted.items() if missing]
        ready = not context.get("wanted") and checked.source
        context |= {"problems": checked.problems | self.problems, "source": ready or ""}
        if self.game is not None:
            added = {
                name: each for name, each in checked.sound.get("tables", {}).items() if name in checked.names.values()
            }
            checked.sound = checked.sound | {"tables": added} if added else {}
        return context | {"screen": checked.sound and preview.screen(checked.sound, shown, trial)}
