"""Keeps the names of a game's players apart."""

from rules.text import Refusal, T, without_case_or_accents
from tracker.models import HOST, SPECTATOR, TABLE, Seat, Visit


def as_it_looks(name: str) -> str:
    return "".join(letter for letter in without_case_or_accents(name) if letter.isprintable())


def is_taken(seat: Seat, device: str, name: str) -> bool:
    """Says whether another player of that seat's game has the name, whatever its case and accents."""
    in_game = Visit.objects.filter(seat__game=seat.game_id, seat__lender=None)
    visits = list(in_game.exclude(seat__role__in=(HOST, SPECTATOR, TABLE)))
    own = {visit.first_id for visit in visits if visit.device == device}
    own_devices = {device, *(visit.device for visit in visits if visit.first_id in own)}
    return bool(name) and any(
        as_it_looks(visit.player) == as_it_looks(name) for visit in visits if visit.device not in own_devices
    )


def usual_name(device: str) -> str:
    return Visit.objects.filter(device=device).exclude(player="").values_list("player", flat=True).first() or ""


def give_name(seat: Seat, device: str, name: str) -> None:
    """Names the player on each of their devices here, and in this browser's other games where the name is free."""
    if is_taken(seat, device, name):
        raise Refusal(
            T(
                "Another player of this game is called {name}. If that is you, use “Continue on another device” on the first one.",
                name=name,
            )
        )
    for visit in Visit.objects.filter(device=device).select_related("seat"):
        if not is_taken(visit.seat, device, name):
            visit.seat.visits_of_player(device).update(player=name)
