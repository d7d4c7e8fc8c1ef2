"""Handing the move over, for players who are seldom online together."""

from django.http import QueryDict

from rules.text import T, encode, join
from tracker.common.talk import MAX_MESSAGE_LENGTH, without_own_link
from tracker.engine import COMMON, Context, Play, Viewpoint, log, waiting
from tracker.forms.fields import Pick, Words, form_of
from tracker.mail import letters, team
from tracker.mail.summaries import summarize
from tracker.models import EntryKind


def next_side(play: Play) -> str:
    """Returns another side that the game waits for, or else the one after the giver."""
    sides, waited = [str(side) for side in play.kind.sides], [wait.role for wait in waiting.own_waits(play)]
    giver = play.role if play.role in sides else play.game.handed_to or next(iter(waited), sides[-1])
    return next((side for side in waited if side != giver), sides[(sides.index(giver) + 1) % len(sides)])


@COMMON.action(
    lambda kind: form_of(text=Words(T("Message"), MAX_MESSAGE_LENGTH, ""), to=Pick(T("Side"), kind.sides, None))
)
def hand_over(play: Play, text: str, to: str | None) -> None:
    """A hand-over moves no marker. The same one twice in a row counts once."""
    side = to or next_side(play)
    # It says whose move it is, so it depends on the phase without changing it.
    play.named_keys.add(play.clock.key)
    lines = [T("Hands over to {side}", side=play.name_of(side))]
    if text:
        lines.append(join([without_own_link(play, text)]))
    last = log.read(log.entries(play.game, "")[0], "")
    file = play.tap.file and play.tap.file.description
    is_repeated = (last.role, last.device, last.encoded, last.file) == (play.role, play.tap.device, encode(lines), file)
    if side == play.role or is_repeated:
        return
    play.entry_kind = EntryKind.HAND_OVER
    waiting.hand_to(play, side)
    team.clear_done(play, side)
    play.say(*lines)


@COMMON.tool("mail/letter.html")
def letter(view: Viewpoint, query: QueryDict) -> Context:
    """Shows what the next hand-over will hold, and the last one as text."""
    game = view.game
    last, now = log.hand_overs(game).first(), log.last_id_at(game, game.version)
    coming = letters.lines_of(summarize(game, "", letters.start_of_move(game), now))
    if last is None:
        return {"coming": coming}
    own, lines = last.role == view.role and not coming, letters.hand_over_letter(game, last)
    return {"coming": coming, "letter": lines, "letter_text": "\n".join(lines), "own": own}


@COMMON.tool("mail/pane.html")
def hand_over_pane(view: Viewpoint, query: QueryDict) -> Context:
    return {"others": [(side, view.name_of(side)) for side in view.kind.sides if side != view.role]}
