"""An event's results: their page, their files, and the route that gives one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules.text import TC, Refusal, T, Text, Value, decode
from tracker.events import comparison, consoles, results
from tracker.events.access import at_console, done, kinds_on
from tracker.events.results import NO_RESULT, NOBODY, Event
from tracker.forms.fields import Pick, Whole, form_of
from tracker.models import DRAW, Console
from tracker.record.logfiles import spreadsheet
from tracker.web import limits
from tracker.web.files import Download, download

TableForm = form_of(round=Whole(T("Round"), 1, 9999), table=Whole(T("Table"), 1, 9999))


@require_POST
@at_console
def give_result(request: HttpRequest, console: Console) -> HttpResponse:
    consoles.refuse_if_closed(console)
    asked = TableForm(request.POST).values()
    pairing = console.pairings.filter(round__number=asked["round"], table=asked["table"]).first()
    if pairing is None or pairing.round is None:
        raise Refusal(T("Round {round} has no table {table}.", round=asked["round"], table=asked["table"]))
    others = {DRAW: T("Drawn game"), NOBODY: T("Nobody came"), NO_RESULT: T("No result yet")}
    choices: dict[str, Text] = {side: T("Victory: {side}", side=decode(name)) for side, name in pairing.round.sides}
    winner = form_of(winner=Pick(T("Winner"), choices | others))(request.POST).values()["winner"]
    results.give_result(pairing, winner)
    return done(request, console)


@require_safe
@ensure_csrf_cookie
@at_console
def page(request: HttpRequest, console: Console) -> HttpResponse:
    order = request.GET.get("by", "table")
    rows = comparison.results(consoles.present_games(console), order)
    context = {
        "console": console,
        "event": Event(console),
        "results": rows,
        "sides": comparison.side_records(rows),
        "heads": [(name, label) for name, (label, _) in comparison.COLUMNS.items()],
        "order": order,
        "kinds": kinds_on(console),
    }
    return render(request, "events/results/page.html", context)


@require_safe
@limits.heavy
@at_console
def games_csv(request: HttpRequest, console: Console) -> Download:
    rows = comparison.results(console.games.all(), request.GET.get("by", "table"))
    return download(console.name, [comparison.as_csv(rows)], "text/csv", "results.csv")


@require_safe
@at_console
def pairings_csv(request: HttpRequest, console: Console) -> Download:
    """The players of a third or later side come after the result, so that every file has the same first columns."""
    matches = Event(console).matches
    sides = max([2, *(chair.position + 1 for match in matches for chair in match.chairs)])
    titles: list[Value] = [T("Player {number}", number=number) for number in range(1, sides + 1)]
    rows: list[list[Value]] = [[T("Round"), T("Table"), *titles[:2], T("Result"), *titles[2:]]]
    for match in matches:
        seated = {chair.position: chair.player.name for chair in match.chairs}
        names = [seated.get(position, "") for position in range(sides)]
        game = match.pairing.game
        table: Value = match.pairing.table or (game.name if game else "")
        rows.append([match.round.number if match.round else "", table, *names[:2], match.words, *names[2:]])
    return download(console.name, [spreadsheet(rows)], "text/csv", "pairings.csv")


@require_safe
@at_console
def standings_csv(request: HttpRequest, console: Console) -> Download:
    place = TC("standings", "Place")
    rows: list[list[Value]] = [[place, T("Player"), T("Points"), T("Opponents' points"), T("Between them")]]
    for player, rank in Event(console).standings:
        between: Value = "" if rank.points_between is None else rank.points_between
        rows.append([rank.place, player.name, rank.points, rank.opponents_points, between])
    return download(console.name, [spreadsheet(rows)], "text/csv", "standings.csv")
