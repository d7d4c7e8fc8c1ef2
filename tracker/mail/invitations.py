"""Seats a team-mate, or a player's own next device, with no warning. The side itself has to ask for either."""

import re
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.crypto import get_random_string

from rules.text import Refusal, T
from tracker.engine import COMMON, Context, Denied, IfLate, Play, Topic, Viewpoint, queries, writing
from tracker.engine.write import perform
from tracker.forms.fields import OneLine
from tracker.live import presence
from tracker.models import TEAM, EntryKind, Invitation, Routine, Seat, Visit
from tracker.seats import admission, names

INVITATION_LASTS, MAX_INVITATIONS = timedelta(days=3), 5
CODE_MINUTES, CODE_LENGTH = 15, 8
CODE_SIGNS = "ACDEFGHJKLMNPQRTUVWXY34679"  # None is easily read as another.
PLAYER_NAME = OneLine(T("Your name"), 40, "")
SPENT = T("This invitation has been used, has expired or was cancelled. Ask your team for another.")
NO_SUCH_CODE = T(
    "That code is mistyped, used or more than {minutes} minutes old. Check it, or show a new one on your first device.",
    minutes=CODE_MINUTES,
)


def unused() -> QuerySet[Invitation]:
    return Invitation.objects.filter(guest="", expires__gt=timezone.now()).order_by("pk")


def open_invitations(seat: Seat) -> QuerySet[Invitation]:
    return unused().filter(seat=seat, continues=None)


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON)
def invite(play: Play) -> None:
    play.require_team()
    play.entry_kind = EntryKind.SYSTEM
    if open_invitations(play.seat).count() >= MAX_INVITATIONS:
        raise Refusal(T("{limit} invitations are already open. Use or cancel them first.", limit=MAX_INVITATIONS))
    Invitation.objects.create(seat=play.seat, expires=timezone.now() + INVITATION_LASTS)
    play.topics.add(Topic.STATUS)
    play.say(T("Invited a team-mate."))


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON)
def cancel_invitations(play: Play) -> None:
    play.require_team()
    play.entry_kind = EntryKind.SYSTEM
    if open_invitations(play.seat).delete()[0]:
        play.topics.add(Topic.STATUS)
        play.say(T("Cancelled the open invitations."))


def open_codes(seat: Seat, device: str) -> QuerySet[Invitation]:
    return unused().filter(seat=seat, continues__device=device)


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON)
def continue_elsewhere(play: Play) -> None:
    """Makes the code for one more device of this player's. It takes the place of an earlier one."""
    play.require_team()
    seat, device = play.seat, play.tap.device
    if not (visit := seat.visits.filter(device=device).first()):
        raise Refusal(T("This seat cannot do that."))
    open_codes(seat, device).delete()
    code = get_random_string(CODE_LENGTH, CODE_SIGNS)
    Invitation.objects.create(
        seat=seat, expires=timezone.now() + timedelta(minutes=CODE_MINUTES), continues=visit, code=code
    )
    # The next device's "Since you left" starts from here.
    presence.note_seen(seat, device, play.game.version)
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add(Topic.STATUS)
    play.say(play.mark_routine(T("Made a code for another device."), Routine(kind="devices")), secret=play.role + TEAM)


@COMMON.tool("mail/device-code.html")
def device_code(view: Viewpoint, query: QueryDict) -> Context:
    if not (view.own_side and view.seat):
        return {}
    devices = view.seat.visits_of_player(view.seat.device).count()
    return {"devices": devices, "minutes": CODE_MINUTES, "invitation": open_codes(view.seat, view.seat.device).last()}


def invitation_with_code(typed: str, device: str) -> Invitation:
    code = re.sub(r"[\W_]", "", typed).upper()
    if not (code and (invitation := Invitation.objects.filter(code=code).last())):
        raise Denied(NO_SUCH_CODE, 410)
    return usable_invitation(invitation.token, device)


def usable_invitation(token: str, device: str) -> Invitation:
    """Returns an invitation that is still open, or that this same device has used."""
    invitation = Invitation.objects.select_related("seat__game", "continues").filter(token=token).first()
    if invitation and (invitation.guest == device or (not invitation.guest and invitation.expires > timezone.now())):
        return invitation
    raise Denied(NO_SUCH_CODE if invitation and invitation.code else SPENT, 410)


def is_needless(invitation: Invitation, device: str) -> bool:
    """A device that already has what an invitation gives does not use it up."""
    seat, maker = invitation.seat, invitation.continues
    visits = seat.visits_of_player(maker.device) if maker else seat.visits
    return visits.filter(device=device).exists()


def continue_on(seat: Seat, device: str, maker: Visit) -> None:
    """A device that was already a player of its own brings that player's other devices along."""
    what_is_unread = {"read": maker.read, "missed_after": maker.missed_after, "missed_until": maker.missed_until}
    seat.visits_of_player(device).update(continues=maker.first_id, player=maker.player, **what_is_unread)


def accept(token: str, device: str, name: str = "") -> Seat:
    """`name` is the one that a team-mate has given. A refusal leaves the invitation open."""
    with writing():
        queries.lock_game(usable_invitation(token, device).seat.game_id)
        invitation = usable_invitation(token, device)
        seat, maker = invitation.seat, invitation.continues
        if is_needless(invitation, device):
            return seat
        if invitation.guest:
            raise Denied(SPENT, 410)
        admission.add_visit(seat, device)
        Invitation.objects.filter(token=token).update(guest=device)
        if maker:
            continue_on(seat, device, maker)
        elif name:
            names.give_name(seat, device, name)
        seat.player = seat.visits.get(device=device).player
        perform(seat, partial(say_arrival, is_team_mate=not maker))
    return seat


def say_arrival(play: Play, is_team_mate: bool) -> None:
    play.entry_kind = EntryKind.SYSTEM
    play.topics |= {Topic.STATUS, Topic.REQUEST}
    if is_team_mate:
        play.say(T("A team-mate joined {side} by invitation.", side=play.name_of(play.role)))
    else:
        play.say(play.mark_routine(T("Continues on another device."), Routine(kind="devices")))
