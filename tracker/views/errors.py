"""Says what went wrong: a sentence for a tap, a page for anything else."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from rules.text import T, Text


def refused(request: HttpRequest, reason: Text, status: int = 422) -> HttpResponse:
    if "HX-Request" in request.headers:
        # The header tells our words from a proxy's error page.
        words = render_to_string("panels/refusal.html", {"reason": reason})
        return HttpResponse(words, status=status, headers={"Staffwork-Refusal": "yes"})
    return render(request, "errors/refused.html", {"reason": reason}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if "HX-Request" in request.headers:
        return refused(request, T("This link no longer opens a seat. Ask for the new one."), 404)
    seat = request.path.startswith(("/s/", "/seats/", "/console/"))
    return render(request, "errors/404.html", {"seat": seat}, status=404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, T("The server could not read that request. Nothing was changed."), 400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refused(request, T("This page could not be verified. Allow cookies, reload it and try again."), 403)


def server_error(request: HttpRequest) -> HttpResponse:
    return refused(request, T("Something went wrong on the server. Nothing was changed."), 500)
