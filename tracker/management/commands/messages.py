import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, pofile
from django.conf import settings
from django.core.management import BaseCommand

TEMPLATE_MESSAGE = re.compile(r"""{% t (?:"([^"]*)"|'([^']*)')""")
KEYWORDS: Any = {"T": None, "TN": (1, 2), "TC": ((1, "c"), 2)}
Message = str | tuple[str, ...]


def marked() -> Iterator[tuple[Message, str | None, str]]:
    """Every message in the source, with its context and its file. Django's `makemessages` needs gettext, and knows no `t` tag."""
    root = Path(settings.BASE_DIR)
    for file in sorted([*root.glob("rules/**/*.py"), *root.glob("tracker/**/*.py")]):
        for _, message, _, context in extract.extract_from_file("python", file, keywords=KEYWORDS):
            yield message, context, file.relative_to(root).as_posix()
    for file in sorted(root.glob("templates/**/*.html")):
        for double, single in TEMPLATE_MESSAGE.findall(file.read_text("utf-8")):
            yield double or single, None, file.relative_to(root).as_posix()


class Command(BaseCommand):
    help = "Bring the translation catalogs in locale/ up to date with the source."

    def handle(self, *args: Any, **options: Any) -> None:
        for language, _ in settings.LANGUAGES[1:]:
            file = Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")
            with file.open("rb") as messages:
                old = pofile.read_po(messages)
            new = Catalog(locale=language, project="Staffwork", header_comment=old.header_comment, fuzzy=False)
            for message, context, source in marked():
                known = old.get(message, context)
                new.add(
                    message,
                    known.string if known else "" if isinstance(message, str) else ("", ""),
                    [(source, 0)],
                    context=context,
                )
            # A stored log may use a message that the source no longer has. Its comment keeps it.
            for kept in old:
                if "kept" in kept.user_comments:
                    new[kept.id] = kept
            new.mime_headers = old.mime_headers
            with file.open("wb") as messages:
                pofile.write_po(messages, new, width=0, include_lineno=False)
            blank = sum(
                not (all(each.string) if each.pluralizable and each.string else each.string) for each in new if each.id
            )
            self.stdout.write(f"{language}: {len(new)} messages, {blank} to translate")
