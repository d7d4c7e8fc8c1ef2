"""Players' names, and what team-mates share: invitations, and who is done."""

from datetime import timedelta

from django.http import QueryDict
from django.utils import timezone

from rules.text import Refusal, T, encode, join
from tracker.common.frame import commanders_done
from tracker.common.turns import phase_field, turn_field
from tracker.engine import COMMON, Context, GameKind, IfLate, Play, Topic, Viewpoint
from tracker.engine.late import MOVED_ON
from tracker.forms.fields import Flag, Form, Words, form_of
from tracker.mail import invitations
from tracker.models import TABLE, EntryKind, Invitation, Visit

INVITATION_LASTS, MAX_INVITATIONS = timedelta(days=3), 5


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON, player=Words(T("Your name"), 40, ""))
def name_me(play: Play, player: str) -> None:
    """For all of this browser's games. Blank takes the name away."""
    play.require_own_device()
    if play.role == TABLE:
        raise Refusal(T("The shared tablet has no player's name."))
    before, play.seat.player = play.seat.player, " ".join(player.split())
    if before != play.seat.player:
        Visit.objects.filter(device=play.tap.device).update(player=play.seat.player)
        play.entry_kind = EntryKind.SYSTEM
        play.topics.add(Topic.STATUS)
        play.say(
            T(
                "{before} is now called {name}",
                before=before or play.name_of(play.role),
                name=play.seat.player or play.name_of(play.role),
            )
        )


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON)
def invite(play: Play) -> None:
    play.require_team()
    play.entry_kind = EntryKind.SYSTEM
    if invitations.open_invitations(play.seat).count() >= MAX_INVITATIONS:
        raise Refusal(T("{limit} invitations are already open. Use or cancel them first.", limit=MAX_INVITATIONS))
    Invitation.objects.create(seat=play.seat, expires=timezone.now() + INVITATION_LASTS)
    play.topics.add(Topic.STATUS)
    play.say(T("Invited a team-mate."))


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON)
def cancel_invitations(play: Play) -> None:
    play.require_team()
    play.entry_kind = EntryKind.SYSTEM
    if invitations.open_invitations(play.seat).delete()[0]:
        play.topics.add(Topic.STATUS)
        play.say(T("Cancelled the open invitations."))


def done_form(kind: GameKind) -> type[Form]:
    return form_of(not_yet=Flag(T("Not done after all")), turn=turn_field(kind, None), phase=phase_field(kind, None))


@COMMON.action(done_form)
def i_am_done(play: Play, not_yet: bool, turn: int | None, phase: str | None) -> None:
    """It moves nothing on, and lapses with the phase."""
    play.require_team()
    play.entry_kind = EntryKind.SYSTEM
    if turn is not None and play.now != (turn, phase):
        raise Refusal(MOVED_ON)
    who, seat = commanders_done(play), play.seat
    if (seat.commander in who) != not_yet:
        return
    if not_yet:
        del who[seat.commander]
    else:
        who[seat.commander] = seat.player or encode(join([play.name_of(play.role), seat.place]))
    play.game.done = {"at": list(play.now), "who": who}
    play.game.save(update_fields=["done"])
    play.topics.add(Topic.STATUS)
    label = play.kind.sequence[play.clock.phase].label
    play.say(T("Not done after all: {phase}", phase=label) if not_yet else T("Done with {phase}", phase=label))


@COMMON.tool("mail/team.html")
def team(view: Viewpoint, query: QueryDict) -> Context:
    if not (view.own_side and view.seat):
        return {}
    return {
        "invitations": invitations.open_invitations(view.seat),
        "mates": view.seat.visits.order_by("pk").values_list("player", flat=True),
        "done": view.seat.commander in commanders_done(view),
    }
