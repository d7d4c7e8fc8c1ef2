"""Writes a move as plain text, to be read outside the game. A letter holds only what a spectator sees."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from rules.text import T, Text, Value, join, plain
from tracker.engine import definition_of, log
from tracker.mail.summaries import Summary, summarize
from tracker.models import Entry, EntryKind, Game
from tracker.record.logfiles import file_words

MAX_MAILTO_LENGTH = 2000  # Some mail programs on Windows read no more than about 2,046 characters of a link.
MAX_SUBJECT_BYTES = 120
THE_REST = T("… The rest is in the game, under “Since you left”.")


def one_line(*parts: Value) -> str:
    return " ".join(plain(join(parts, " · ")).split())


def start_of_move(game: Game, before: int | None = None) -> int:
    """Returns the primary key of the last hand-over, or of the last before that entry, or else of the first entry."""
    earlier = log.hand_overs(game).filter(id__lt=before) if before else log.hand_overs(game)
    return earlier.values_list("id", flat=True).first() or log.last_id_at(game, 1)


def subject_of(game: Game, hand_over: Entry) -> str:
    public = log.read(hand_over, "")
    return one_line(game.name, T("Turn {turn}", turn=hand_over.turn), public.who, public.headline)


def quoted(entry: log.EntryView, is_signed: bool) -> Iterator[str]:
    message = "\n".join(map(plain, entry.lines[1:] if entry.kind == EntryKind.HAND_OVER else entry.lines))
    if message and is_signed:
        message = plain(join([entry.who, message], ": "))
    return (f"> {line}" for line in message.splitlines())


def lines_of(summary: Summary, hand_over: Entry | None = None) -> list[str]:
    """What matters most comes first, in case the end is cut. A sign starts any line that a player could make up.

    So no message passes for a roll. The message of `hand_over` comes first and unsigned, as the subject names its giver.
    """
    own = [entry for entry in summary.talk if hand_over and entry.ref == hand_over.ref]
    return [
        *(one_line(words) for entry in summary.files for words in file_words(entry)),
        *dict.fromkeys(f"! {one_line(*entry.lines)}" for entry in summary.warnings),
        *(line for entry in own for line in quoted(entry, is_signed=False)),
        *(line for entry in summary.talk if entry not in own for line in quoted(entry, is_signed=True)),
        *map(one_line, summary.tracks),
        *(one_line(roll.line) for roll in summary.rolls),
        *(f"- {one_line(entry.headline)}" for entry in summary.changes if not entry.undone),
        *([plain(THE_REST)] if summary.cut else []),
    ]


def hand_over_letter(game: Game, hand_over: Entry) -> list[str]:
    """Returns the subject, then the other lines. A side's hand-overs that nobody has answered make one move."""
    sides, before = definition_of(game).sides, hand_over.pk
    if hand_over.role in sides:
        answers = log.moves_by(game, *(side for side in sides if side != hand_over.role)).filter(id__lt=before)
        before = (answers.values_list("id", flat=True).first() or 0) + 1
    summary = summarize(game, "", start_of_move(game, before), hand_over.pk)
    return [subject_of(game, hand_over), *lines_of(summary, hand_over)]


def cut_to_fit(lines: Sequence[str], fits: Callable[[str], bool], rest: Text = THE_REST) -> str:
    """Returns the whole text if it fits. Otherwise it returns as much as does, and says where the rest is."""
    text = "\n".join(lines)
    if fits(text):
        return text
    ending = f"\n{rest}"
    length = bisect_left(range(1, len(text)), True, key=lambda length: not fits(text[:length] + ending))
    whole_lines, _, last_line = text[:length].rpartition("\n")
    # Half a message is worth reading. Half a roll or a figure would mislead.
    keeps_half = not whole_lines or last_line.startswith("> ") or text[length] == "\n"
    return (text[:length] if keeps_half else whole_lines) + ending


def mailto_link(lines: Sequence[str], game_link: str) -> str:
    def link_to(subject: str, body: str) -> str:
        return f"mailto:?subject={quote(subject, safe='')}&body={quote(body, safe='').replace('%0A', '%0D%0A')}"

    subject = lines[0].encode()[:MAX_SUBJECT_BYTES].decode(errors="ignore")
    body = cut_to_fit(lines, lambda body: len(link_to(subject, body)) <= MAX_MAILTO_LENGTH, join([THE_REST, game_link]))
    return link_to(subject, body)
