"""Rolls and hand-overs in a line each, to be read outside the game. They hold only what a spectator sees."""

from django.db.models import QuerySet

from rules.rolls import dice_text
from rules.text import T, Text, Value, decode, join, plain
from rules.working import those_that_hold
from tracker.engine import log
from tracker.models import Entry, EntryKind, Game

MAX_DICE, MAX_LINES = 24, 200


def roll_line(entry: Entry) -> Text:
    """Returns a public roll in one line, such as "#12 P2814 3-1 +1, die 4: Axis 2, Soviet 1"."""
    public = log.read(entry, "")
    parts: list[Value] = [f"#{entry.roll}"] if entry.roll else []
    if entry.summary:
        parts.append(decode(entry.summary))
    else:
        faces = [*public.dice[:MAX_DICE], "…"] if len(public.dice) > MAX_DICE else public.dice
        parts.append(join([public.headline, dice_text(faces)], ", "))
    if remarks := those_that_hold((public.real_dice, T("real dice")), (public.undone, T("undone"))):
        parts.append(T("({what})", what=remarks))
    return join(parts)


def rolls_in(entries: QuerySet[Entry]) -> list[Entry]:
    latest = entries.filter(owner="", undo_needs_consent=True).defer("changes").order_by("-id")[:MAX_LINES]
    return [entry for entry in reversed(latest) if entry.roll or log.visible_parts(entry.dice, "")]


def hand_overs(game: Game) -> QuerySet[Entry]:
    """Returns the hand-overs newest first."""
    return Entry.objects.filter(game=game, kind=EntryKind.HAND_OVER, undone__in=[False]).order_by("-id")


def since_hand_over(game: Game, until: Entry | None = None) -> list[Text]:
    """Returns a line for each roll since the hand-over before `until`, or since the last one."""
    entries, earlier = log.entries(game, ""), hand_overs(game)
    if until:
        entries, earlier = entries.filter(id__lt=until.pk), earlier.filter(id__lt=until.pk)
    last = earlier.values_list("id", flat=True).first() or 0
    return [roll_line(entry) for entry in rolls_in(entries.filter(id__gt=last))]


def letter_subject(game: Game, entry: Entry) -> Text:
    public = log.read(entry, "")
    return join([game.name, T("Turn {turn}", turn=entry.turn), public.who, public.headline], " · ")


def hand_over_letter(game: Game, hand_over: Entry) -> str:
    """Returns a hand-over as plain text in the active language. Its message is quoted, so it cannot pass for a roll."""
    public = log.read(hand_over, "")
    message = [f"> {line}" for words in public.lines[1:] for line in plain(words).splitlines()]
    rolls = [" ".join(str(line).split()) for line in since_hand_over(game, hand_over)]
    return "\n".join([str(letter_subject(game, hand_over)), *message, *rolls])
