"""Puts a rule set into a draft. A file that the form would not give back whole stays text."""

from rules.ruleset import file
from rules.ruleset.draft import Part
from rules.ruleset.file import Document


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
