"""The games that a server has: built in, in its data folder, and those that players have brought."""

import logging
import re
from collections.abc import Collection
from functools import lru_cache
from itertools import count
from pathlib import Path

from django.conf import settings

from rules.ruleset.model import MOST_CHARACTERS
from rules.text import Refusal, T, Text
from tracker.engine.kinds import KINDS, GameKind, from_source
from tracker.engine.write import writing
from tracker.forms import spreadsheets
from tracker.models import Owner, RuleSet

logger = logging.getLogger(__name__)

MOST_OFFERED, MOST_BYTES = 12, 4 * MOST_CHARACTERS
KEY = "r[0-9a-f]{31}"


def source_of(data: bytes) -> str:
    """The same text, and so the same rule set, however an editor saved it."""
    if len(data) > MOST_BYTES:
        raise Refusal(T("A rule set has at most {limit} characters.", limit=MOST_CHARACTERS))
    return spreadsheets.decode(data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=256)
def from_file(file: Path, changed: tuple[int, int]) -> GameKind | Text:
    """The game, or else what is wrong with it, which the server's log gets once."""
    name = file.stem.lower()
    try:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,30}", name) or name in (*KINDS, "own"):
            raise Refusal(
                T("Its name is a built-in game's, or is not made of at most 31 plain letters, digits, - and _.")
            )
        with file.open("rb") as opened:
            return from_source(source_of(opened.read(MOST_BYTES + 1)), slug=name)
    except (Refusal, OSError) as error:
        problem = error.reason if isinstance(error, Refusal) else T("It cannot be read.")
        logger.warning("games/%s is not offered: %s", printable(file.name), problem)
        return problem


def in_folder() -> dict[str, GameKind | Text]:
    """By the file's name. The folder is looked at each time, so a new file needs no restart."""
    files = sorted(file for file in Path(settings.DATA_DIR, "games").glob("[!.]*.[Tt][Oo][Mm][Ll]") if file.is_file())
    return {file.name: from_file(file, (file.stat().st_mtime_ns, file.stat().st_size)) for file in files}


def public() -> dict[str, GameKind]:
    """Those that everybody is offered, by slug."""
    own = {each.slug: each for each in in_folder().values() if isinstance(each, GameKind)}
    return dict(sorted(KINDS.items(), reverse=True)) | own


def printable(name: str) -> str:
    """A file's name may be in any encoding."""
    return name.encode(errors="replace").decode()


def problems() -> dict[str, Text]:
    return {printable(name): each for name, each in in_folder().items() if isinstance(each, Text)}


def find(slug: str) -> GameKind | None:
    if re.fullmatch(KEY, slug):
        stored = RuleSet.objects.filter(key=slug).first()
        return from_source(stored.source) if stored else None
    return KINDS.get(slug) or public().get(slug)


def offered(device: str) -> list[GameKind]:
    """The public ones, then this browser's latest."""
    kinds = list(public().values())
    own = Owner.objects.filter(device=device).exclude(ruleset__in=[kind.key for kind in kinds]).order_by("-pk")
    return kinds + [from_source(source) for source in own.values_list("ruleset__source", flat=True)[:MOST_OFFERED]]


def keep(kind: GameKind, device: str) -> None:
    """Stores a rule set, and offers it in this browser."""
    if kind.source:
        with writing():
            stored, _ = RuleSet.objects.get_or_create(key=kind.key, defaults={"source": kind.source})
            if not is_kept(kind, device):
                name = numbered(str(kind.title), names_of(device).values())
                Owner.objects.create(ruleset=stored, device=device, name=name)


def numbered(name: str, taken: Collection[str]) -> str:
    """As "My rulebook (2)", so that two of one name can be told apart. Blank if the name is free."""
    if name not in taken:
        return ""
    return next(each for number in count(2) if (each := f"{name[:72]} ({number})") not in taken)


def names_of(device: str) -> dict[str, str]:
    """What this browser calls each of its rule sets, by their keys."""
    rows = Owner.objects.filter(device=device).values_list("ruleset", "name", "ruleset__source")
    return {key: name or str(from_source(source).title) for key, name, source in rows}


def replace_edition(old: GameKind, new: GameKind, device: str) -> None:
    """The new one keeps the name that the browser gave to the old."""
    name = Owner.objects.filter(ruleset=old.key, device=device).values_list("name", flat=True).first()
    forget(old, device)
    keep(new, device)
    if name:
        Owner.objects.filter(ruleset=new.key, device=device).update(name=name)


def is_kept(kind: GameKind, device: str) -> bool:
    return Owner.objects.filter(ruleset=kind.key, device=device).exists()


def forget(kind: GameKind, device: str) -> None:
    """Its link and its games go on working."""
    Owner.objects.filter(ruleset=kind.key, device=device).delete()
