"""Draws the maker's inputs from the keys that `rules/ruleset/sections.py` declares."""

from typing import Any

from django import template
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.template.loader import render_to_string
from django.utils.translation import gettext

from rules.ruleset.draft import Part, packed
from rules.ruleset.keys import Key
from rules.ruleset.pieces import CARDS_SHOWN
from rules.text import T, Text

register = template.Library()


@register.simple_tag(takes_context=True)
def key_input(context: template.Context, key: Key, part: Part, **options: Any) -> str:
    """Draws one key's input for a row. `options` reach its template, and replace what the key itself says."""
    widget, name = options.get("widget", key.widget), options.pop("name", key.name)
    if not widget:
        return ""
    # A label may hold "{number}", which stands for its row's place in the list.
    label = T(key.label.key, number=context.get("place") or 0) if isinstance(key.label, Text) else key.label
    translations = [
        (code, gettext(str(LANG_INFO[code]["name"]) if code in LANG_INFO else own_name), part.values[f"{name}_{code}"])
        for code, own_name in settings.LANGUAGES
        if f"{name}_{code}" in part.values
    ]
    values = {
        "key": key,
        "name": part.path + name,
        "label": label,
        "hint": key.hint,
        "value": part.values.get(name, ""),
        "translations": translations,
        "rows": part.lists.get(name, []),
        "part": part,
        "choices": key.choices(context["maker_form"]).items(),
        "maker_form": context["maker_form"],
    }
    return render_to_string(f"rulesets/maker/inputs/{widget}.html", values | options)


@register.filter
def tucked(keys: list[Key], is_tucked: bool = True) -> list[Key]:
    return [key for key in keys if key.tucked == is_tucked]


@register.simple_tag
def page_of_cards(deck: Part) -> dict[str, Any]:
    """Returns the cards to draw. Those before and after them are packed, each lot into one hidden input."""
    rows, first = deck.rows("cards"), deck.whole("first_shown")
    if not isinstance(first, int):
        return {"rows": rows}
    first = max(0, min(first, len(rows) - 1))
    starts = sorted({*range(0, len(rows), CARDS_SHOWN), first, len(rows) - 1})
    pages = [(start, rows[start].get("name")) for start in starts]
    before, after = rows[:first], rows[first + CARDS_SHOWN :]
    shown = rows[first : first + CARDS_SHOWN]
    return {"rows": shown, "first": first, "pages": pages, "before": packed(before), "after": packed(after)}


@register.filter
def in_textarea(typed: str) -> str:
    """A browser drops the line's end that a textarea starts with, and a blank first line may mean something."""
    return f"\n{typed}" if typed.startswith("\n") else typed
