"""Keeps the server's copy of a draft. The browser has one too, which Safari erases after a week without a visit."""

import json
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from rules.ruleset.draft import Part
from rules.text import T
from tracker.engine import Context, writing
from tracker.forms.fields import Words, form_of
from tracker.rulesets.models import MakerDraft
from tracker.web import limits
from tracker.web.devices import device_of

KEPT_FOR, MAX_PER_BROWSER = timedelta(days=400), 20
PageForm = form_of(page=Words(T("Item"), 80, ""))


def for_page(request: HttpRequest, page: str) -> Context:
    stored = MakerDraft.objects.filter(device=device_of(request), page=page).first()
    return {"page": page, "stored_draft": stored.draft if stored else ""}


def save(request: HttpRequest, draft: Part) -> None:
    """A stranger stores nothing on a server that has a passphrase."""
    page, device = PageForm(request.POST).values()["page"], device_of(request)
    if not page or limits.locked_out(request):
        return
    with writing():
        inputs = json.dumps(dict(draft.flat()))
        _, is_new = MakerDraft.objects.update_or_create(device=device, page=page, defaults={"draft": inputs})
        if is_new:
            own = MakerDraft.objects.filter(device=device).order_by("-saved").values_list("pk", flat=True)
            MakerDraft.objects.filter(pk__in=list(own[MAX_PER_BROWSER:])).delete()
            MakerDraft.objects.filter(saved__lt=timezone.now() - KEPT_FOR).delete()


def discard(request: HttpRequest) -> None:
    with writing():
        MakerDraft.objects.filter(device=device_of(request), page=PageForm(request.POST).values()["page"]).delete()
