"""What the seats page, and a console's printed sheets, show of a game's links."""

from django.conf import settings
from django.http import HttpRequest

from rules.text import T
from tracker.engine import Board, Context
from tracker.hosting import network
from tracker.models import GM, SPECTATOR, TABLE, Brief, Game
from tracker.seats import seating
from tracker.web.devices import device_of

ABOUT = {
    TABLE: T("For one tablet beside the map. It acts for both sides and shows no secrets."),
    GM: T("For solo play, or to run the game. It can do everything."),
    SPECTATOR: T("Only watches."),
}
ABOUT_SIDE = T("This side's own device, with its secrets. Team-mates can share the link.")
ABOUT_IN_STRICT_GAME = ABOUT | {
    GM: T("Pauses and announces. It does not play."),
    TABLE: T("Shows the game, and does not play."),
}
ABOUT_STRICT_SIDE = T("This link works once. Then keep the address that the game gives you, and invite any team-mates.")


def links_sheet(request: HttpRequest, game: Game, without: str = "") -> Context:
    board, origin = Board(game), network.shared_origin(request)
    seats = {seat.role: seat for seat in game.seats.filter(lender=None)}
    held = seating.roles_held(game, device_of(request))
    visited = set(game.seated_visits().values_list("seat__role", flat=True))
    # Whoever opened such a link in a new browser would see that side's secrets.
    taken = visited.intersection(board.kind.sides) - held
    about_role, about_side = (ABOUT_IN_STRICT_GAME, ABOUT_STRICT_SIDE) if game.strict else (ABOUT, ABOUT_SIDE)
    cards = [
        {
            "role": role,
            "name": board.name_of(role),
            "player": board.player_of(role),
            "about": about_role.get(role, about_side),
            "path": "" if seats[role].private or role in taken else seats[role].get_absolute_url(),
        }
        for role in board.kind.roles
        if role != without and (settings.HAS_SERVER or role in (TABLE, GM))
    ]
    sheet = {"game": game, "kind": board.kind, "brief": board.first(Brief), "cards": cards}
    nearby = origin and network.is_nearby(origin)
    return sheet | {"origin": origin or network.own_origin(request), "unreachable": not origin, "nearby": nearby}
