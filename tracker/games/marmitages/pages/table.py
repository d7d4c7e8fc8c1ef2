"""The terrain generator."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from rules.dice import Dice, SystemDice, TypedDice
from rules.marmitages import terrain
from rules.marmitages.settings import DEFAULTS
from rules.marmitages.terms import DIE, Side, half_of, places
from rules.marmitages.terrain import Ground, Terrain
from rules.text import Refusal, T
from tracker.games.marmitages.actions.ground import roll_for_sector
from tracker.games.marmitages.charts.ground import generator_bars
from tracker.games.marmitages.fields import BATTLEFIELD_FIELDS, SectorField
from tracker.games.marmitages.links import Layout
from tracker.games.marmitages.map_layout import empty_map
from tracker.kit import Context, Pick, Wholes, form_of, is_htmx, network

SizeForm = form_of(**BATTLEFIELD_FIELDS)
StepForm = form_of(
    at=SectorField(None),
    roll=Pick(T("Roll"), dict.fromkeys(("all", "sector", *Side), T("Roll")), None),
    set=Pick(T("Terrain"), Terrain, None),
    dice=Wholes(T("Dice"), 1, DIE, ()),
)


def changed(layout: Layout, query: QueryDict) -> Layout:
    """The theater in the form takes effect with the next roll. A new size starts a new table."""
    step, grounds = StepForm(query).values(), dict(layout.grounds)
    if step["roll"] in ("all", *Side) and any(name.startswith("new-") for name in query):
        wanted = replace(layout, **SizeForm(query, prefix="new").values())
        if (wanted.width, wanted.depth) != (layout.width, layout.depth):
            grounds = {}
        layout = wanted
    sectors = places(layout.width, layout.depth)
    if step["roll"] == "sector":
        sectors = [place for place in sectors if place == step["at"]]
    elif step["roll"] != "all":
        sectors = [place for place in sectors if half_of(place, layout.depth) == step["roll"]]
    typed = TypedDice(step["dice"]) if step["dice"] and sectors else None
    dice: Dice = typed or SystemDice()
    for place in sectors:
        grounds[place] = Ground(roll_for_sector(layout.theater, place, dice.roll, DEFAULTS)[0])
    if typed:
        typed.finish()
    if step["set"] and step["at"]:
        grounds[step["at"]] = Ground(step["set"])
    return replace(layout, grounds=grounds)


def page(request: HttpRequest) -> HttpResponse:
    query, layout, at = request.GET, Layout.read({}), None
    context: Context = {}
    try:
        layout = Layout.read(query)
        at = StepForm(query).values()["at"]
        if query.get("roll") or query.get("set"):
            return redirect(changed(layout, query).address + (f"&at={at}" if at and query.get("roll") != "all" else ""))
    except Refusal as refusal:
        context |= {"problem": refusal.reason, "dice": query.get("dice", "")}
    context |= empty_map(layout.width, layout.depth, layout.grounds)
    context |= {
        "layout": layout,
        "form": SizeForm(initial=vars(layout), prefix="new"),
        "link": network.shared_link(request, layout.address),
        "address": layout.address,
        "bars": generator_bars(layout.theater, DEFAULTS),
        "effects": [(each, terrain.describe(Ground(each), DEFAULTS)) for each in context["key"]],
    }
    if at in places(layout.width, layout.depth):
        context |= {"at": at, "ground": layout.grounds.get(at, Ground()), "terrains": list(Terrain)}
    status = 422 if "problem" in context and not is_htmx(request) else 200
    return render(request, "marmitages/table-page.html", context, status=status)
