"""Supplies the core with the rule sets in the server's data folder, and with those that players have brought."""

import json
import logging
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from rules.ruleset.model import MAX_CHARACTERS
from rules.text import Refusal, T, Text
from tracker.engine import GameKind, queries
from tracker.engine.registry import KINDS, GameSource, SavedGame
from tracker.forms import spreadsheets
from tracker.models import Game
from tracker.record.checks import require
from tracker.rulesets.building import build_once, from_source
from tracker.rulesets.kind import RuleSetKind
from tracker.rulesets.models import AddedTable, RuleSet, SavedRuleSet
from tracker.web.devices import device_of
from tracker.web.saved import ListedItem, SavedList

logger = logging.getLogger(__name__)

MAX_OFFERED, MAX_BYTES = 12, 4 * MAX_CHARACTERS
KEY = "r[0-9a-f]{31}"
BAD_NAME = T("Its name is a built-in game's, or is not made of at most 31 plain letters, digits, - and _.")


def source_of(data: bytes) -> str:
    """Gives the same text, and so the same rule set, whichever encoding and line ends an editor saved it with."""
    if len(data) > MAX_BYTES:
        raise Refusal(T("A rule set has at most {limit} characters.", limit=MAX_CHARACTERS))
    return spreadsheets.decode(data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=256)
def from_file(file: Path, changed: tuple[int, int]) -> GameKind | Text:
    """Returns the game, or else its problem, which is logged once. `changed` only serves to renew the cache."""
    name = file.stem.lower()
    try:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,30}", name) or name in KINDS:
            raise Refusal(BAD_NAME)
        with file.open("rb") as opened:
            return from_source(source_of(opened.read(MAX_BYTES + 1)), slug=name)
    except (Refusal, OSError) as error:
        problem = error.reason if isinstance(error, Refusal) else T("It cannot be read.")
        logger.warning("games/%s is not offered: %s", printable(file.name), problem)
        return problem


def in_folder() -> dict[str, GameKind | Text]:
    """Maps each file's name to its game or its problem. The folder is listed each time, so no restart is needed."""
    files = sorted(file for file in Path(settings.DATA_DIR, "games").glob("[!.]*.[Tt][Oo][Mm][Ll]") if file.is_file())
    return {file.name: from_file(file, (file.stat().st_mtime_ns, file.stat().st_size)) for file in files}


def printable(name: str) -> str:
    """A file's name may be in any encoding."""
    return name.encode(errors="replace").decode()


def is_rule_set(name: str, file: IO[bytes]) -> bool:
    """Whatever its file is called, a rule set starts with a comment or a key, as no export does."""
    data = file.read(400)
    file.seek(0)
    start = data.decode(json.detect_encoding(data), "ignore").lstrip()
    return name.lower().endswith(".toml") or bool(re.match(r"#|[\w.-]+\s*=", start))


@lru_cache(maxsize=256)
def stored_source(key: str) -> str:
    return RuleSet.objects.get(key=key).source


def replace_edition(old: RuleSetKind, new: RuleSetKind, device: str) -> None:
    """The new edition takes the old one's place in a browser, with any name that the browser gave to it."""
    name = old.saves(device).values_list("name", flat=True).first()
    old.saves(device).delete()
    new.save_for(device)
    if name:
        new.saves(device).update(name=name)


class RuleSetSource(GameSource):
    home_template = "rulesets/home.html"

    def definition_of(self, game: Game) -> GameKind | None:
        added = sorted(queries.rows_of(game, AddedTable), key=lambda row: row.key)
        return build_once(game.kind, stored_source(game.kind), tuple(row.source for row in added))

    def find(self, slug: str) -> GameKind | None:
        if not re.fullmatch(KEY, slug):
            return {kind.slug: kind for kind in self.public()}.get(slug)
        stored = RuleSet.objects.filter(key=slug).first()
        return from_source(stored.source) if stored else None

    def public(self) -> list[GameKind]:
        return [each for each in in_folder().values() if isinstance(each, GameKind)]

    def saved(self, device: str) -> list[SavedGame]:
        """A saved copy of a rule set that everybody is offered does not count towards `MAX_OFFERED`."""
        rows, public = SavedRuleSet.held_by(device).select_related("item"), [kind.key for kind in self.public()]
        offered = [*rows.filter(item__in=public), *rows.exclude(item__in=public)[:MAX_OFFERED]]
        return [SavedGame(from_source(row.item.source), row.name) for row in offered]

    def count_older(self, device: str) -> int:
        return max(0, SavedRuleSet.held_by(device).count() - len(self.saved(device)))

    def from_header(self, document: Mapping[str, Any]) -> GameKind | None:
        if "ruleset" not in document:
            return None
        require(isinstance(document["ruleset"], str), "ruleset")
        return from_source(document["ruleset"])

    def from_upload(self, name: str, file: IO[bytes]) -> GameKind | None:
        return from_source(source_of(file.read(MAX_BYTES + 1))) if is_rule_set(name, file) else None

    def home_context(self) -> dict[str, Any]:
        return {"unread": {printable(name): each for name, each in in_folder().items() if isinstance(each, Text)}}


class SavedRuleSets(SavedList):
    name, title, position = "ruleset", T("Your own games"), 1

    def rows(self, request: HttpRequest) -> QuerySet[SavedRuleSet]:
        return SavedRuleSet.held_by(device_of(request)).select_related("item")

    def describe(self, row: SavedRuleSet) -> ListedItem:
        kind = from_source(row.item.source)
        address = reverse("ruleset", args=[kind.slug])
        return ListedItem(self.name, row.pk, row.name or kind.title, list(kind.sides), row.saved, address)
