"""Reads the rules' `Text` in the language of the screen being served."""

from collections.abc import Sequence
from datetime import date

from django.conf import settings
from django.utils import formats, translation

from rules.text import IN_LANGUAGES, TC, Language, Text

# Each catalog says how its language spaces these, and how it writes a day, in the letters of Django's date formats.
COLON, SEMICOLON = TC("punctuation", ": "), TC("punctuation", "; ")
DAY_FORMAT = TC("date format", "j M")


class ReadersLanguage(Language):
    @property
    def codes(self) -> Sequence[str]:
        return [code for code, _ in settings.LANGUAGES]

    def sentence(self, text: Text) -> str:
        if text.plural:
            count = dict(text.values).get("n")
            return translation.ngettext(text.key, text.plural, abs(count) if isinstance(count, int) else 2)
        if text.key == IN_LANGUAGES:
            code = translation.get_language()
            return f"{{{code}}}" if code in dict(text.values) else IN_LANGUAGES
        if text.is_joined:
            return self.punctuate(text.key)
        if text.context:
            return translation.pgettext(text.context, text.key)
        # The empty key would fetch the catalog's header.
        return text.key and translation.gettext(text.key)

    def punctuate(self, key: str) -> str:
        for mark in (COLON, SEMICOLON):
            if mark.key in key:
                key = key.replace(mark.key, self.sentence(mark))
        return key

    def number(self, number: float) -> str:
        return super().number(number).replace(".", str(formats.get_format("DECIMAL_SEPARATOR")))

    def day(self, day: date) -> str:
        return formats.date_format(day, self.sentence(DAY_FORMAT))
