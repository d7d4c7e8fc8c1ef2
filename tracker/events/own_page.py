"""A player's own page, whose one link leads to their seat in every round, and to no other."""

from collections.abc import Sequence

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from rules.text import T, Text, Value
from tracker.engine import COMMON, Board, Context, Viewpoint
from tracker.events.access import kinds_on
from tracker.events.event import Event, Match, matches_of
from tracker.events.stamps import digest, event_stamp
from tracker.models import DRAW, NOBODY, Clock, Game, Pairing, Player, Round, Seat
from tracker.seats import seating
from tracker.web import limits
from tracker.web.devices import PLAYER_COOKIE, device_of, players_of, remember_token
from tracker.web.errors import refused


def seat_link(game: Game, side: str, was_taken: bool, device: str) -> str:
    """Returns blank for a seat that only the devices which have it may know."""
    seat = seating.seat_of(game, side)
    devices = set(seat.visits.values_list("device", flat=True))
    is_closed = seat.private or (was_taken and devices)
    return "" if is_closed and device not in devices else seat.get_absolute_url()


def result_for(match: Match, points: float | None) -> Value:
    if points is None:
        return T("No result yet")
    if match.pairing.is_bye or match.winner in (DRAW, NOBODY):
        return match.words
    return T("You won") if points else T("You lost")


def assignment_words(match: Match, side: Value, opponents: Sequence[str]) -> Text:
    game, table, against = match.pairing.game, match.pairing.table, opponents or "?"
    if match.round is None:
        return T(
            "{game}: you are {side}, against {opponents}.", game=game.name if game else "", side=side, opponents=against
        )
    if table is None:
        return T("Round {round}: you have the bye, which counts as a win.", round=match.round.number)
    return T(
        "Round {round}, table {table}, you are {side}, against {opponents}.",
        round=match.round.number,
        table=table,
        side=side,
        opponents=against,
    )


def match_context(match: Match, player: Player, device: str) -> Context:
    [own] = [score for score in match.scores if score.chair.player_id == player.pk]
    chair, game = own.chair, match.pairing.game
    opponents = [each.player.name for each in match.chairs if each != chair]
    return {
        "match": match,
        "side": chair.side,
        "assignment": assignment_words(match, Board(game).name_of(chair.side) if game else own.side_name, opponents),
        "opponents": opponents,
        "result": result_for(match, own.points),
        "link": game and seat_link(game, chair.side, chair.was_taken, device),
    }


def is_present(match: Match, latest: Round | None) -> bool:
    """A table that was made by hand is the player's present one until it has a result."""
    game = match.pairing.game
    return match.round == latest if match.round else match.is_open and not (game and game.archived)


def page_context(request: HttpRequest, player: Player) -> Context:
    console, latest = player.console, player.console.rounds.last()
    matches = matches_of(console, chairs__player=player)
    rows = [match_context(match, player, device_of(request)) for match in reversed(matches)]
    present = [row for row in rows if is_present(row["match"], latest) and not console.closed]
    return {
        "console": console,
        "player": player,
        "round": latest,
        "sits_out": player.sits_out == (latest.number if latest else 0) + 1,
        "present": present,
        "earlier": [row for row in rows if row not in present],
        "stamp": stamp_of(player),
        "kinds": kinds_on(console),
    }


def stamp_of(player: Player) -> str:
    """Changes whenever the page may have. Every player's phone asks for it every few seconds, so it reads little."""
    seats = Seat.objects.filter(
        game__pairing__chairs__player=player, game__pairing__chairs__side=F("role"), lender=None
    )
    return digest(event_stamp(player.console), list(seats.order_by("pk").values_list("token", flat=True)))


def player_or_404(token: str) -> Player:
    return get_object_or_404(Player.objects.select_related("console"), token=token)


@require_safe
@limits.counts_as_tap
def page(request: HttpRequest, token: str) -> HttpResponse:
    player = player_or_404(token)
    response = render(request, "events/player/page.html", page_context(request, player))
    remember_token(request, response, PLAYER_COOKIE, token)
    return response


@require_safe
@limits.counts_as_tap
def poll(request: HttpRequest, token: str) -> HttpResponse:
    player = player_or_404(token)
    if request.GET.get("stamp") == stamp_of(player):
        return HttpResponse(status=204)
    return render(request, "events/player/now.html", page_context(request, player))


@require_safe
@limits.counts_as_tap
def standings(request: HttpRequest, token: str) -> HttpResponse:
    player = player_or_404(token)
    context = {"console": player.console, "player": player, "event": Event(player.console)}
    return render(request, "events/player/standings.html", context)


@require_safe
def back_from_game(request: HttpRequest, game: int) -> HttpResponse:
    """Leads to a player's page only in a browser that has opened it, so that holding a seat never gives its link."""
    held = seating.roles_held(Game(pk=game), device_of(request))
    for player in players_of(request):
        if player.chairs.filter(pairing__game=game, side__in=held).exists():
            return redirect(player)
    return refused(request, T("Open your own link for this event. The game master has it."), 403)


@COMMON.panel("events/player/back.html", Clock)
def back_to_event(view: Viewpoint) -> Context:
    is_over = view.own_side and view.game.console_id and view.clock.finished
    return {"shown": is_over and Pairing.objects.filter(game=view.game, round__isnull=False).exists()}
