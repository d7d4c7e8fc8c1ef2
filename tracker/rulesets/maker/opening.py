"""Puts a rule set, or a pasted table, into a draft. A file that the form would not give back whole stays text."""

from rules.ruleset import file
from rules.ruleset.draft import Part
from rules.ruleset.file import Document
from rules.ruleset.pasting import Proposal
from rules.ruleset.table_section import add_result


def add_proposal(draft: Part, proposal: Proposal, title: str) -> Part:
    table = draft.add("tables", title=proposal.title or title, dice=proposal.dice, columns=proposal.columns)
    table.values |= {"zero": "on" if proposal.zero else "", "notes": "\n".join(proposal.notes)}
    table.cells = proposal.cells
    for cell, words in proposal.results.items():
        add_result(table, cell, text=words)
    return table


def as_form(document: Document) -> Part | None:
    """Returns a draft with its first table open, or None if the form would lose something. Refuses a bad rule set."""
    form = file.to_form(document)
    form.draft.values["open"] = next((table.number for table in form.draft.rows("tables")), "")
    return None if form.loses_something else form.draft


def as_text(source: str) -> Part:
    return Part(values={"mode": "text", "source": source})


def draft_of(source: str) -> Part:
    """A file that has comments opens as text, since the form would drop them."""
    document = file.parse(source)
    has_comments = source.count("#") != file.write(document).count("#")
    return (None if has_comments else as_form(document)) or as_text(source)
