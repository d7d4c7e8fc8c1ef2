"""Enters an event's players, each once, and changes what is known of them."""

from collections.abc import Mapping, Sequence

from rules.text import TN, Refusal, T, Text, without_case_or_accents
from tracker.engine.play import Question
from tracker.events import consoles
from tracker.forms.fields import OneLine, form_of
from tracker.forms.spreadsheets import on_line, tidied
from tracker.models import Console, Player

MAX_PLAYERS = 200
MAX_NAME_LENGTH = 40
BYES = ("bye", "exempt")
NO_PLAYER = T("A bye is no player: Staffwork gives one when the number is odd.")
NameForm = form_of(name=OneLine(T("Name"), MAX_NAME_LENGTH))


def is_bye(name: str) -> bool:
    return name.casefold().strip("()[]-– ") in BYES


def clean_name(name: str) -> str:
    return str(NameForm({"name": tidied(name)}).values()["name"])


def refuse_too_many(count: int) -> None:
    if count > MAX_PLAYERS:
        raise Refusal(
            T("An event takes at most {limit} players, and that makes {count}.", limit=MAX_PLAYERS, count=count)
        )


def is_same_player(name: str, known: str, line: int, answers: Sequence[str]) -> bool:
    """Asks about two names that differ only by case or accent. A program is asked too, since neither answer is safe."""
    choices = {
        f"same-{line}": T("One player"),
        f"two-{line}": T("Two players"),
        "same": T("One player, in every such case"),
    }
    if answer := next((choice for choice in choices if choice in answers), ""):
        return answer.startswith("same")
    words = T("“{name}” and “{known}” differ only by case or accent. Are they one player?", name=name, known=known)
    raise Question(words, choices)


def enter(console: Console, names: Mapping[int, str], answers: Sequence[str]) -> list[Text]:
    """Takes names by their line, and says what became of them. A player who is there already stays as they are."""
    refuse_too_many(len({without_case_or_accents(name) for name in names.values() if not is_bye(name)}))
    with consoles.changing(console):
        there = set(console.players.values_list("name", flat=True))
        alike = {without_case_or_accents(name): name for name in there}
        added, repeated = [], []
        for line, typed in names.items():
            with on_line(line):
                name = clean_name(typed)
            known = name if name in there else alike.get(without_case_or_accents(name))
            if known and (known == name or is_same_player(name, known, line, answers)):
                repeated.append(known)
            elif not is_bye(name):
                there.add(name)
                alike[without_case_or_accents(name)] = name
                added.append(name)
        refuse_too_many(len(there))
        Player.objects.bulk_create(Player(console=console, name=name) for name in added)
        console.players.filter(name__in=repeated).update(is_entered=True)
    notes = [TN("{n} player added.", "{n} players added.", len(added))]
    if repeated:
        notes.append(T("Already in the list, and not added again: {names}.", names=list(dict.fromkeys(repeated))))
    if any(map(is_bye, names.values())):
        notes.append(NO_PLAYER)
    return notes


def named_at_table(console: Console, name: str, besides: Sequence[Player], *, may_be_new: bool) -> Player | None:
    """Returns the player whom a name on a table stands for. `besides` sit there already."""
    if not name or is_bye(name):
        return None
    if player := console.players.filter(name=name).first():
        return None if player in besides else player
    everybody, wanted = list(console.players.all()), without_case_or_accents(name)
    if alike := [each for each in everybody if each not in besides and without_case_or_accents(each.name) == wanted]:
        return alike[0]
    if not may_be_new:
        raise Refusal(T("{name} is not in the list. Add them under Players first.", name=name))
    refuse_too_many(len(everybody) + 1)
    return console.players.create(name=name, is_entered=False)


def rename(player: Player, typed: str, answers: Sequence[str]) -> None:
    name, others = clean_name(typed), player.console.players.exclude(pk=player.pk).values_list("name", flat=True)
    if is_bye(name):
        raise Refusal(NO_PLAYER)
    if name in others:
        raise Refusal(T("{name} is in the list already. Give a namesake an initial.", name=name))
    alike = [other for other in others if without_case_or_accents(other) == without_case_or_accents(name)]
    if alike and "two" not in answers:
        words = T(
            "“{name}” and “{known}” differ only by case or accent. Are they one player?", name=name, known=alike[0]
        )
        raise Question(words, {"two": T("Two players")})
    player.name = name
    player.save(update_fields=["name"])


def remove(player: Player) -> None:
    if player.chairs.exists():
        raise Refusal(T("{name} has been paired, and so stays in the standings. Drop them instead.", name=player.name))
    player.delete()
