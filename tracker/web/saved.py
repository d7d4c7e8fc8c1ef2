"""One page for all that a browser has saved, to open, rename or remove. Each subject adds its own list to it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import T, Text, Value, field_refusal
from tracker.engine import writing
from tracker.forms.fields import Flag, OneLine, Pick, Whole, form_of
from tracker.models import SavedItem
from tracker.web import limits


@dataclass(frozen=True)
class ListedItem:
    list_name: str
    pk: int
    name: Value
    subtitle: Value
    saved: datetime | None
    address: str = ""  # An item with no page has no name of its own either, and can only be removed.


class SavedList:
    """One list on the page. Lists that show rows of the same model share a `name`, by which a form refers to them."""

    name: str
    title: Text
    position: int

    def rows(self, request: HttpRequest) -> QuerySet[Any]:
        raise NotImplementedError

    def describe(self, row: Any) -> ListedItem:
        raise NotImplementedError

    def items(self, request: HttpRequest) -> list[ListedItem]:
        """A browser and its consoles may each have a row for the same item, which is listed once."""
        items: dict[object, ListedItem] = {}
        for row in self.rows(request):
            items.setdefault(row.item.pk if isinstance(row, SavedItem) else row.pk, self.describe(row))
        return list(items.values())


SAVED_LISTS: list[SavedList] = []


def any_saved(request: HttpRequest) -> bool:
    return any(each.rows(request).exists() for each in SAVED_LISTS)


@require_safe
@limits.counts_as_tap
def page(request: HttpRequest) -> HttpResponse:
    groups = [(each.title, each.items(request)) for each in sorted(SAVED_LISTS, key=lambda each: each.position)]
    return render(request, "saved.html", {"groups": [(title, items) for title, items in groups if items]})


@require_POST
@limits.counts_as_tap
def change(request: HttpRequest) -> HttpResponse:
    """Renames or removes an item. Its link and its games go on working."""
    form = form_of(
        shelf=Pick(T("Item"), {each.name: each.title for each in SAVED_LISTS}),
        item=Whole(T("Item"), 0, 10**18),
        name=OneLine(T("Name"), 80, ""),
        remove=Flag(T("Remove")),
    )
    posted = form(request.POST).values()
    name = posted["name"]
    for rows in (each.rows(request) for each in SAVED_LISTS if each.name == posted["shelf"]):
        has_names = issubclass(rows.model, SavedItem)
        if not posted["remove"] and not (name and has_names):
            raise field_refusal(T("Name"), T("this is needed."))
        chosen = rows.filter(pk=posted["item"])
        if has_names:
            chosen = rows.filter(item__in=list(chosen.values_list("item", flat=True)))
        with writing():
            if posted["remove"]:
                chosen.delete()
            else:
                chosen.update(name=name)
    return redirect("saved")
