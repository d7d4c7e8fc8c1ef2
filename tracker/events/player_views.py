"""The game master's list of players."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.text import T, Text, without_case_or_accents
from tracker.engine import Denied
from tracker.events import consoles, entrants, name_lists, players
from tracker.events.access import at_console, tap_of
from tracker.forms.fields import Wholes, form_of
from tracker.hosting import network
from tracker.models import Console, Player, new_token
from tracker.web.devices import is_htmx

PlayersForm = form_of(players=Wholes(T("Players"), 1, 10**12, ()))


def show_list(request: HttpRequest, console: Console, notes: Sequence[Text] = ()) -> HttpResponse:
    """The page's script gets only the list. A form that was posted without it leads to the page."""
    if request.method == "POST" and not is_htmx(request):
        return redirect("players", console.token)
    paired = set(console.pairings.values_list("chairs__player", flat=True))
    listed = sorted(console.players.all(), key=lambda player: without_case_or_accents(player.name))
    context = {"console": console, "players": listed, "paired": paired, "notes": notes}
    template = "events/players/list.html" if is_htmx(request) else "events/players/page.html"
    return render(request, template, context | {"next_round": console.rounds.count() + 1})


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
@at_console
def player_list(request: HttpRequest, console: Console) -> HttpResponse:
    if request.method != "POST":
        return show_list(request, console)
    tap = tap_of(request)
    names = name_lists.read_names(name_lists.text_in(request), tap.ask)
    return show_list(request, console, players.enter(console, names, tap.answers))


@require_POST
@at_console
def change_player(request: HttpRequest, console: Console, player: Player, name: str) -> HttpResponse:
    with consoles.changing(console):
        row = console.players.filter(pk=player.pk)
        match name:
            case "play":
                row.update(dropped=False, sits_out=None)
            case "sit-out":
                row.update(dropped=False, sits_out=console.rounds.count() + 1)
            case "drop":
                row.update(dropped=True, sits_out=None)
            case "replace-link":
                row.update(token=new_token())
            case "rename":
                players.rename(player, request.POST.get("name", ""), tap_of(request).answers)
                entrants.show_new_name(player)
            case "remove":
                players.remove(player)
            case _:
                raise Denied(T("This game has no action called “{name}”.", name=name[:40]), 404)
    return show_list(request, console)


@require_safe
@at_console
def player_links(request: HttpRequest, console: Console) -> HttpResponse:
    asked = PlayersForm(request.GET).values()["players"]
    wanted = console.players.filter(pk__in=asked) if asked else console.players.filter(dropped=False)
    listed = sorted(wanted, key=lambda player: without_case_or_accents(player.name))
    origin = network.shared_origin(request)
    context = {"console": console, "players": listed, "origin": origin or network.own_origin(request)}
    return render(request, "events/players/links.html", context | {"unreachable": not origin})
