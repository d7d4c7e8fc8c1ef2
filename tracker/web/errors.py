"""Says what went wrong: a sentence for a tap, a page for anything else."""

import logging
import re

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from rules.text import Refusal, T, Text
from tracker.engine import Denied
from tracker.engine.open_values import AskValue
from tracker.engine.play import Question
from tracker.models import ReplacedLink
from tracker.seats.links import replaced_words
from tracker.web import limits
from tracker.web.devices import is_htmx

logger = logging.getLogger(__name__)
WENT_WRONG = T("Something went wrong in Staffwork. Nothing was changed.")
BUSY = T("The server is busy with other reports, replays and files. Play goes on: try this again in a moment.")


def refused(request: HttpRequest, reason: Text, status: int = 422) -> HttpResponse:
    if is_htmx(request):
        # The header tells our words from a proxy's error page.
        words = render_to_string("panels/refusal.html", {"reason": reason})
        return HttpResponse(words, status=status, headers={"Staffwork-Refusal": "yes"})
    # The request's address may take only a POST, so the language button leads back to where the player was.
    back = request.headers.get("Referer", reverse("home")) if request.method == "POST" else ""
    return render(request, "errors/refused.html", {"reason": reason, "back": back}, status=status)


def question(template: str, context: dict[str, object]) -> HttpResponse:
    """Returns a dialog, which the screen answers by sending its tap again."""
    return HttpResponse(render_to_string(template, context), status=409, headers={"Staffwork-Question": "yes"})


def link_prefix(route: str) -> str:
    """Returns what all the links of a route start with, up to their token."""
    return reverse(route, args=["token"]).removesuffix("token/")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    token = request.resolver_match and request.resolver_match.kwargs.get("token")
    replaced = ReplacedLink.objects.filter(token=token).first() if token else None
    if replaced:
        return refused(request, replaced_words(replaced), 404)
    if is_htmx(request):
        return refused(request, T("This link no longer opens a seat: it was replaced, or the game was deleted."), 404)
    private_routes = ("table", "seats", "console", "wall", "player") if settings.HAS_SERVER else ()
    is_private_link = request.path.startswith(tuple(map(link_prefix, private_routes)))
    return render(request, "errors/404.html", {"seat": is_private_link}, status=404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return refused(request, limits.too_large(), 413)
    return refused(request, T("Staffwork could not read that request. Nothing was changed."), 400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refused(request, T("This page could not be verified. Allow cookies, reload it and try again."), 403)


def server_error(request: HttpRequest) -> HttpResponse:
    return refused(request, WENT_WRONG, 500)


class SizeMiddleware(MiddlewareMixin):
    """Refuses a request before anything reads it, if it is too large or the pool for heavy views has no room."""

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: object) -> HttpResponse | None:
        size, content_type = str(request.META.get("CONTENT_LENGTH", "")), request.content_type or ""
        if size.isdecimal() and int(size[:20]) > limits.max_request_bytes(view, content_type):
            return refused(request, limits.too_large(view, content_type), 413)
        if getattr(request, "scope", {}).get("turned_away"):
            response = refused(request, BUSY, 503)
            response["Retry-After"] = "5"
            return response
        return None


class ErrorMiddleware(MiddlewareMixin):
    """Any view may raise a refusal. A failing database gets a 503, which a screen answers by sending its tap again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Question):
            return question("panels/question.html", {"reason": error.reason, "choices": error.choices})
        if isinstance(error, AskValue):
            return question("panels/value-dialog.html", {"question": error.question})
        if isinstance(error, Refusal):
            return refused(request, error.reason, error.status if isinstance(error, Denied) else 422)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            if re.search("disk is full|disk I/O|no space left", str(error), re.IGNORECASE):
                return refused(request, T("The server's disk is full or failing, so nothing can be saved."), 503)
            return refused(request, T("The server cannot reach its database. Try again in a moment."), 503)
        return None
