"""Reads the rules' `Text` in the language of the screen being served."""

import re
from datetime import date

from django.utils import formats, translation

from rules.text import EITHER, Language, Text


class ReadersLanguage(Language):
    def sentence(self, text: Text) -> str:
        if text.plural:
            count = dict(text.values).get("n")
            return translation.ngettext(text.key, text.plural, abs(count) if isinstance(count, int) else 2)
        if text.key == EITHER:
            return "{fr}" if translation.get_language() == "fr" else EITHER
        if text.key.startswith("{p0}") and translation.get_language() == "fr":
            # Joined pieces have nothing to translate but the space before a colon or a semicolon.
            return re.sub("(?=[:;] )", "\N{NO-BREAK SPACE}", text.key)
        if text.context:
            return translation.pgettext(text.context, text.key)
        # The empty key would fetch the catalog's header.
        return text.key and translation.gettext(text.key)

    def number(self, number: float) -> str:
        return super().number(number).replace(".", str(formats.get_format("DECIMAL_SEPARATOR")))

    def day(self, day: date) -> str:
        return formats.date_format(day, "j N" if translation.get_language() == "fr" else "j M")
