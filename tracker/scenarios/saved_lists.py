"""Lists a browser's scenarios, rulebooks and remembered answers on the page of what it has saved."""

from django.db.models import QuerySet
from django.http import HttpRequest

from rules.text import T
from tracker.engine import find_kind
from tracker.engine.open_values import answer_words
from tracker.engine.registry import KINDS
from tracker.models import RememberedAnswer, SavedScenario
from tracker.web.devices import consoles_of, device_of
from tracker.web.saved import SAVED_LISTS, ListedItem, SavedList


class Scenarios(SavedList):
    name, title, position = "scenario", T("Your scenarios"), 2
    holds_rulebooks = False

    def rows(self, request: HttpRequest) -> QuerySet[SavedScenario]:
        held = SavedScenario.held_by(device_of(request), consoles_of(request))
        return held.filter(item__rulebook=self.holds_rulebooks).select_related("item").defer("item__file")

    def describe(self, row: SavedScenario) -> ListedItem:
        kind = find_kind(row.item.kind)
        subtitle = kind.title if kind else ""
        return ListedItem(self.name, row.pk, row.shown_name, subtitle, row.saved, row.item.get_absolute_url())


class Rulebooks(Scenarios):
    title, position = T("Rulebooks"), 3
    holds_rulebooks = True  # A rulebook is stored as a scenario, so the two lists share a model and a `name`.


class Answers(SavedList):
    name, title, position = "answer", T("Answers that your next games start with"), 4

    def rows(self, request: HttpRequest) -> QuerySet[RememberedAnswer]:
        return RememberedAnswer.objects.filter(device=device_of(request), kind__in=KINDS).order_by("kind", "pk")

    def describe(self, row: RememberedAnswer) -> ListedItem:
        kind = KINDS[row.kind]
        subtitle = [kind.title, T("scenario {number}", number=row.scenario)] if row.scenario else [kind.title]
        return ListedItem(self.name, row.pk, answer_words(kind.defaults, row.name, row.value), subtitle, row.saved)


SAVED_LISTS.extend([Scenarios(), Rulebooks(), Answers()])
