"""What alerts need from a request: where the server was reached, and a service worker at its root."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.views.decorators.http import require_POST, require_safe

from tracker.web import table


@require_POST
def subscribe(request: HttpRequest, token: str, name: str) -> HttpResponseBase:
    """The action, with the origin for its links. The device's own, since that is where it has the seat."""
    sent: QueryDict = request.POST.copy()
    sent["origin"] = request.build_absolute_uri("/").rstrip("/")
    request.POST = sent  # type: ignore[assignment]
    return table.act(request, token, name=name)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    script = (settings.BASE_DIR / "static/js/alert-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")
