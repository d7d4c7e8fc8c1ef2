"""One page for all that a browser has saved, to open, rename or remove."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal, T, Value
from tracker.engine.kinds import KINDS, from_source
from tracker.engine.open_values import answer_words
from tracker.engine.write import writing
from tracker.forms.fields import Flag, Pick, Whole, Words, form_of
from tracker.models import Keeper, Owner, RememberedAnswer
from tracker.record import library, shelves
from tracker.seats import consoles
from tracker.web import limits
from tracker.web.middleware import consoles_of, device_of

SHELVES = {"ruleset": T("Rule set"), "scenario": T("Scenario"), "answer": T("Answer")}
ChangeForm = form_of(
    shelf=Pick(T("Item"), SHELVES),
    item=Whole(T("Item"), 0, 10**18),
    name=Words(T("Name"), 80, ""),
    remove=Flag(T("Remove")),
)


@dataclass(frozen=True)
class Item:
    shelf: str
    pk: int
    name: Value
    about: Value
    saved: datetime | None
    # An answer has no page, and no name of its own.
    address: str = ""


def rows_on(request: HttpRequest, shelf: str) -> QuerySet[Owner] | QuerySet[Keeper] | QuerySet[RememberedAnswer]:
    if shelf == "scenario":
        return keepers(request)
    return (Owner if shelf == "ruleset" else RememberedAnswer).objects.filter(device=device_of(request))


def keepers(request: HttpRequest) -> QuerySet[Keeper]:
    """This browser's, and its consoles'."""
    held: Q = shelves.held_by(device_of(request), consoles.opened(consoles_of(request)))
    return Keeper.objects.filter(held)


def rule_sets(request: HttpRequest) -> list[Item]:
    items = []
    for row in Owner.objects.filter(device=device_of(request)).select_related("ruleset").order_by("-pk"):
        kind = from_source(row.ruleset.source)
        address = reverse("ruleset", args=[kind.slug])
        items.append(Item("ruleset", row.pk, row.name or kind.title, list(kind.sides), row.saved, address))
    return items


def scenarios(request: HttpRequest, rulebooks: bool) -> list[Item]:
    rows = keepers(request).filter(scenario__rulebook=rulebooks).select_related("scenario").defer("scenario__file")
    items: dict[int, Item] = {}
    for row in rows.order_by("-pk"):
        kind, stored = library.find(row.scenario.kind), row.scenario
        item = Item(
            "scenario",
            row.pk,
            row.name or stored.name,
            kind.title if kind else "",
            row.saved,
            stored.get_absolute_url(),
        )
        items.setdefault(stored.pk, item)
    return list(items.values())


def answers(request: HttpRequest) -> list[Item]:
    items = []
    for row in RememberedAnswer.objects.filter(device=device_of(request), kind__in=KINDS).order_by("kind", "pk"):
        kind = KINDS[row.kind]
        about = [kind.title, T("scenario {number}", number=row.scenario)] if row.scenario else [kind.title]
        items.append(Item("answer", row.pk, answer_words(kind.defaults, row.name, row.value), about, row.saved))
    return items


def any_saved(request: HttpRequest) -> bool:
    return any(rows_on(request, shelf).exists() for shelf in SHELVES)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    groups = [
        (T("Your own games"), rule_sets(request)),
        (T("Your scenarios"), scenarios(request, rulebooks=False)),
        (T("Rulebooks"), scenarios(request, rulebooks=True)),
        (T("Answers that your next games start with"), answers(request)),
    ]
    return render(request, "saved.html", {"groups": [(title, items) for title, items in groups if items]})


@require_POST
def change(request: HttpRequest) -> HttpResponse:
    """Removing one leaves its link and its games working."""
    limits.count(request, "TAPS_A_MINUTE")
    asked = ChangeForm(request.POST).values()
    rows = rows_on(request, asked["shelf"]).filter(pk=asked["item"])
    if asked["shelf"] == "scenario":
        # The browser and its consoles each have a row for it.
        same = list(keepers(request).filter(pk=asked["item"]).values_list("scenario", flat=True))
        rows = keepers(request).filter(scenario__in=same)
    name = " ".join(asked["name"].split())
    if not (asked["remove"] or name) or (asked["shelf"] == "answer" and not asked["remove"]):
        raise Refusal(T("{field}: {problem}", field=T("Name"), problem=T("this is needed.")))
    with writing():
        if asked["remove"]:
            rows.delete()
        else:
            rows.update(name=name)
    return redirect("saved")
