"""Players' names, and which of a team's commanders are done."""

from django.http import QueryDict

from rules.text import Refusal, T, Text, encode, join
from tracker.common.frame import commanders_done
from tracker.common.turns import phase_field, turn_field
from tracker.engine import COMMON, Context, GameKind, IfLate, Play, Topic, Viewpoint
from tracker.engine.late import MOVED_ON
from tracker.forms.fields import Flag, Form, form_of
from tracker.mail.invitations import PLAYER_NAME, open_invitations
from tracker.models import TABLE, EntryKind
from tracker.seats import names

# These topics mark an entry, so that an alert knows whether to wait for its player.
DONE, NOT_DONE = "done", "not done"


def naming_words(before: str, name: str, side: Text) -> Text:
    if not name:
        return T("{name} now plays without a name", name=before)
    if before:
        return T("{before} is now called {name}", before=before, name=name)
    return T("{name} plays {side}", name=name, side=side)


@COMMON.action(while_paused=True, if_late=IfLate.GO_ON, player=PLAYER_NAME)
def name_me(play: Play, player: str) -> None:
    """Names the player in all of this browser's games where the name is free. A blank takes the name away."""
    play.require_own_device()
    if play.role == TABLE:
        raise Refusal(T("The shared tablet has no player's name."))
    before, play.seat.player = play.seat.player, player
    if before != play.seat.player:
        names.give_name(play.seat, play.tap.device, play.seat.player)
        play.entry_kind = EntryKind.SYSTEM
        play.topics.add(Topic.STATUS)
        play.say(naming_words(before, play.seat.player, play.name_of(play.role)))


def done_form(kind: GameKind) -> type[Form]:
    return form_of(not_yet=Flag(T("Not done after all")), turn=turn_field(kind, None), phase=phase_field(kind, None))


@COMMON.action(done_form)
def i_am_done(play: Play, not_yet: bool, turn: int | None, phase: str | None) -> None:
    """Being done moves nothing on, and lapses with the phase."""
    play.require_team()
    play.entry_kind = EntryKind.SYSTEM
    if turn is not None and play.now != (turn, phase):
        raise Refusal(MOVED_ON)
    done, seat = commanders_done(play), play.seat
    if (seat.commander in done) != not_yet:
        return
    if not_yet:
        del done[seat.commander]
    else:
        done[seat.commander] = seat.player or encode(join([play.name_of(play.role), seat.device_number]))
    play.game.done = {"at": list(play.now), "who": done}
    play.game.save(update_fields=["done"])
    play.topics |= {Topic.STATUS, NOT_DONE if not_yet else DONE}
    label = play.kind.sequence[play.clock.phase].label
    play.say(T("Not done after all: {phase}", phase=label) if not_yet else T("Done with {phase}", phase=label))


def clear_done(play: Play, side: str) -> None:
    """A side that is handed the move again has more to do, even in the same phase."""
    done = commanders_done(play)
    if (others := {who: name for who, name in done.items() if not who.startswith(f"{side} ")}) != done:
        play.game.done["who"] = others
        play.game.save(update_fields=["done"])


@COMMON.tool("mail/team.html")
def team(view: Viewpoint, query: QueryDict) -> Context:
    if not (view.own_side and view.seat):
        return {}
    mates = view.seat.visits.filter(continues=None).order_by("pk").values_list("player", flat=True)
    is_done = view.seat.commander in commanders_done(view)
    return {"invitations": open_invitations(view.seat), "mates": mates, "done": is_done}
