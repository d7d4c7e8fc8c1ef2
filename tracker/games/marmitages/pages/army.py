"""The army builder."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from rules.marmitages import budget
from rules.text import Refusal
from tracker.games.marmitages import links
from tracker.games.marmitages.actions.armies import GROUPS
from tracker.games.marmitages.links import ArmyList, LineForm, ListForm
from tracker.kit import Context, is_htmx, network, spreadsheets, uploads


def edited(query: QueryDict) -> ArmyList:
    army = ArmyList.read(query)
    lines = [line for line in army.lines if links.line_code(line) != query.get("remove")]
    if "add" in query:
        lines.append(links.line_of(**LineForm(query, prefix="new").values()))
    return replace(army, lines=links.merge_lines(lines))


def page(request: HttpRequest) -> HttpResponse:
    """A POST brings a spreadsheet. The list that comes of it is its preview, and nothing is stored."""
    context: Context = {"columns": [column.label for column in links.COLUMNS]}
    army, query = None, request.GET
    try:
        army = ArmyList.read(query)
        if request.method == "POST":
            upload = uploads.from_request(request, links.COLUMNS)
            context["cells"] = upload.text
            with upload.naming_its_tab():
                sheet = spreadsheets.read(upload.text, links.COLUMNS)
                army = replace(army, lines=links.lines_in(sheet))
            # The text area is posted again beside the next file, so it must not keep all of a large one.
            context |= {"sheet": sheet, "upload": upload, "cells": sheet.text if request.FILES else upload.text}
        elif "add" in query or "remove" in query:
            return redirect(edited(query).address)
    except Refusal as refusal:
        context["problem"] = refusal.reason

    form = ListForm(initial=army.values) if army else ListForm(query)
    context |= {
        "army": army,
        "form": form,
        "new": LineForm(query if "add" in query else None, prefix="new"),
        "groups": [(title, [(form[item], item, budget.price_text(item)) for item in items]) for title, items in GROUPS],
        "codes": [links.line_code(line) for line in army.lines if not line.plain] if army else query.getlist("line"),
    }
    if army:
        context |= {
            "bill": budget.bill(army.lines, army.role, army.points),
            "lines": [(line, budget.cost([line]), links.line_code(line)) for line in army.lines],
            "link": network.shared_link(request, army.address),
        }
    if is_htmx(request):
        return render(request, "marmitages/army-list.html", context)
    return render(request, "marmitages/army-page.html", context, status=422 if "problem" in context else 200)
