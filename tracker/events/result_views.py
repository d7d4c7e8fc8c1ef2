"""An event's results: their page, their files, and the route that gives one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules.text import TC, Refusal, T, Value, decode, join
from tracker.common.ending import Winner
from tracker.events import comparison, consoles, rulings
from tracker.events.access import at_console, done, kinds_on
from tracker.events.event import Event, matches_of
from tracker.events.rulings import NO_RESULT
from tracker.forms.fields import Whole, Words, form_of
from tracker.models import NOBODY, Console
from tracker.record.logfiles import spreadsheet
from tracker.web import limits
from tracker.web.files import Download, download

TableForm = form_of(
    round=Whole(T("Round"), 1, 9999), table=Whole(T("Table"), 1, 9999), chairs=Words(T("Players"), 200, "")
)


@require_POST
@at_console
def give_result(request: HttpRequest, console: Console) -> HttpResponse:
    asked, winner = TableForm(request.POST).values(), request.POST.get("winner", "")
    with consoles.changing(console):
        pairing = console.pairings.filter(round__number=asked["round"], table=asked["table"]).first()
        if pairing is None or pairing.round is None:
            raise Refusal(T("Round {round} has no table {table}.", round=asked["round"], table=asked["table"]))
        if asked["chairs"] not in ("", matches_of(console, pk=pairing.pk)[0].chair_numbers):
            raise Refusal(T("That table now has other players. Look again, and tap again if you still mean it."))
        sides = {side: join([decode(name)]) for side, name in pairing.round.sides}
        if winner not in (NOBODY, NO_RESULT):
            winner = form_of(winner=Winner(sides))(request.POST).values()["winner"]
        rulings.give_result(pairing, winner)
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
