"""Updates the translation catalogs. Django's `makemessages` needs gettext, and does not know the `t` tag."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message, extract, pofile
from django.conf import settings
from django.core.management import BaseCommand

TEMPLATE_MESSAGE = re.compile(r"""{% t (?:"([^"]*)"|'([^']*)')""")
KEYWORDS: Any = {"T": None, "TN": (1, 2), "TC": ((1, "c"), 2)}
MessageId = str | tuple[str, ...]


def marked_messages() -> Iterator[tuple[MessageId, str | None, str]]:
    """Yields every message in the source, with its context and its file."""
    root = Path(settings.BASE_DIR)
    for file in sorted(file for folder in ("config", "rules", "tracker") for file in root.glob(f"{folder}/**/*.py")):
        for _, message, _, context in extract.extract_from_file("python", file, keywords=KEYWORDS):
            yield message, context, file.relative_to(root).as_posix()
    for file in sorted(root.glob("templates/**/*.html")):
        for double, single in TEMPLATE_MESSAGE.findall(file.read_text("utf-8")):
            yield double or single, None, file.relative_to(root).as_posix()


def read_catalog(file: Path, language: str) -> Catalog:
    """A language that has just been added starts with an empty catalog."""
    if not file.exists():
        return Catalog(locale=language.replace("-", "_"), project="Staffwork", header_comment="", fuzzy=False)
    with file.open("rb") as messages:
        return pofile.read_po(messages)


def updated(old: Catalog, language: str) -> Catalog:
    locale = language.replace("-", "_")
    new = Catalog(locale=locale, project="Staffwork", header_comment=old.header_comment, fuzzy=False)
    for message, context, source in marked_messages():
        known, blank = old.get(message, context), "" if isinstance(message, str) else ("", "")
        new.add(message, known.string if known else blank, [(source, 0)], context=context)
    # A stored log may use a message that the source no longer has. The comment "kept" keeps its translation.
    for old_message in old:
        if "kept" in old_message.user_comments:
            new[old_message.id] = old_message
    new.mime_headers = old.mime_headers
    return new


def is_translated(message: Message) -> bool:
    return bool(message.string) and (not message.pluralizable or all(message.string or ()))


class Command(BaseCommand):
    help = "Bring the translation catalogs in locale/ up to date with the source."

    def handle(self, *args: Any, **options: Any) -> None:
        for language, _ in settings.LANGUAGES[1:]:
            file = Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")
            catalog = updated(read_catalog(file, language), language)
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("wb") as messages:
                pofile.write_po(messages, catalog, width=0, include_lineno=False)
            blank = sum(not is_translated(message) for message in catalog if message.id)
            self.stdout.write(f"{language}: {len(catalog)} messages, {blank} to translate")
