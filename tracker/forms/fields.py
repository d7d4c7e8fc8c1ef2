"""Defines form fields that forgive how people type, and whose errors name the field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Self, cast

from django import forms
from django.core.exceptions import ValidationError

from rules.dice import ZERO_IS_HIGHEST, read_face
from rules.text import Refusal, T, Term, Text, field_refusal, not_one_of

Choices = Iterable[Term] | Mapping[Any, Text]
MINUS_SIGNS = str.maketrans("−–", "--")
PLUS = r"(?<![0-9][eE])\+"  # This matches any + but the one in "4E+00".
# A phone's keypad has no space, so its other keys stand in for one.
BETWEEN_WHOLES = re.compile(rf"(?:[\s,;*#/]|{PLUS}|(?<=[0-9])-(?=[0-9]))+")


def invalid(reason: Text) -> ValidationError:
    return ValidationError(str(reason))


class Control(forms.Widget):
    """A widget that the `control` tag draws, with the template of its name in templates/controls/."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.template_name = name, f"controls/{name}.html"


class ListControl(Control):
    """Takes repeated parameters, as checkboxes send them, as well as one list with commas."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        values = data.getlist(name) if hasattr(data, "getlist") else [data.get(name, "")]
        return ",".join(str(value) for value in values if value != "")


class Field(forms.Field):
    """A field is required unless it has a default. A `rare` one is folded away on the page."""

    widget = Control("text")
    # This is the type of what `parse` returns, which is compared with the signature of an action.
    value_type: type = str
    REQUIRED: Any = object()

    def __init__(self, label: Text, default: Any = REQUIRED, *, help: Text | None = None, rare: bool = False) -> None:
        required = default is self.REQUIRED
        super().__init__(required=required, label=cast(str, label), initial=None if required else default)
        self.default, self.help, self.rare = default, help, rare

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Django copies every field for each form, which takes longer than cleaning it. Ours are never changed."""
        return self

    def value_types(self) -> set[type]:
        return {self.value_type} if self.required else {self.value_type, type(self.default)}

    def clean(self, value: Any) -> Any:
        raw = "" if value is None else str(value).strip()
        if raw:
            try:
                return self.parse(raw)
            except Refusal as refusal:
                raise invalid(refusal.reason) from None
        if self.required:
            raise invalid(T("this is needed."))
        return self.default

    def parse(self, raw: str) -> Any:
        raise NotImplementedError


def parse_number(raw: str) -> Fraction:
    """Reads "7", "7.5", "7,5", "7½" or a spreadsheet's "7.5E+00"."""
    text = raw.strip().translate(MINUS_SIGNS).replace(",", ".").replace("½", ".5")
    # The exponent is short, since working out a long one would hold up the server. With no sign, "1e3" is a slip.
    if re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]{1,20})?[eE][+-]0?[0-9]{1,2}", text):
        number = Fraction(text)
        if (number * 10**6).denominator == 1:
            return number
    if not re.fullmatch(r"[+-]?([0-9]{1,30}(\.[0-9]{1,6})?|\.[0-9]{1,6})", text):
        raise invalid(T("“{text}” is not a number.", text=raw[:20]))
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", text):
        raise invalid(T("“{text}” could be thousands or decimals. Write it another way.", text=raw))
    return Fraction(text)


class Number(Field):
    widget = Control("number")
    value_type: type = Fraction

    def __init__(self, label: Text, low: int, high: int, default: Any = Field.REQUIRED, **options: Any) -> None:
        super().__init__(label, default, **options)
        self.low, self.high = low, high

    def parse(self, raw: str) -> Any:
        return self.bounded(parse_number(raw))

    def bounded(self, number: Fraction) -> Fraction:
        if not self.low <= number <= self.high:
            raise invalid(T("it must be from {low} to {high}.", low=self.low, high=self.high))
        return number


class Sum(Number):
    """A strength, as one number or as "8+6+3". One that is needed must be above zero."""

    widget = Control("sum")

    def __init__(self, label: Text, default: Any = Fraction(0), **options: Any) -> None:
        super().__init__(label, 0, 9999, default, **options)

    def parse(self, raw: str) -> Any:
        # An unescaped + reaches the server as a space. "1 000" is not such a sum.
        pieces = [piece for piece in re.split(rf"{PLUS}|\s", raw) if piece]
        if len(raw) > 500 or not pieces or re.search(r"[0-9]\s+0[0-9]|\s[.,]", raw):
            raise invalid(T("“{text}” is not a number.", text=raw[:20]))
        terms = [parse_number(piece) for piece in pieces]
        if self.required and (min(terms) < 0 or not any(terms)):
            raise invalid(T("it must be more than 0."))
        return self.bounded(sum(map(self.bounded, terms), Fraction(0)))


class SumFromZero(Sum):
    """A sum that is required, and yet may be 0."""

    def __init__(self, label: Text) -> None:
        super().__init__(label, Field.REQUIRED)

    def parse(self, raw: str) -> Any:
        return Sum(cast(Text, self.label)).parse(raw)


class Whole(Number):
    """A whole number may also be typed as "3+4", since the keypad has a plus."""

    value_type = int

    def parse(self, raw: str) -> Any:
        is_sum = re.fullmatch(r"[0-9]{1,9}(?: ?\+ ?[0-9]{1,9}){1,50}", raw)
        number = self.bounded(Fraction(sum(map(int, raw.split("+"))))) if is_sum else super().parse(raw)
        if number.denominator != 1:
            raise invalid(T("it must be a whole number."))
        return int(number)


class EntryNumber(Whole):
    def __init__(self, default: Any = Field.REQUIRED) -> None:
        super().__init__(T("Log entry"), 0, 10**9, default)


class Stepper(Whole):
    widget = Control("stepper")

    def __init__(self, label: Text, low: int = 0, high: int = 99, default: Any = 0, **options: Any) -> None:
        super().__init__(label, low, high, default, **options)


class Die(Whole):
    widget = Control("die")

    def __init__(self, sides: int, label: Text | None = None, default: Any = None) -> None:
        super().__init__(label or T("Die"), 0 if sides in ZERO_IS_HIGHEST else 1, sides, default)
        self.faces = [str(face) for face in range(1, sides + 1)]

    def numbers(self) -> range:
        """Returns the number that a die strip shows on each face."""
        return range(1, self.high + 1)

    def parse(self, raw: str) -> Any:
        return read_face(super().parse(raw), self.high)


class Wholes(Number):
    """Whole numbers with spaces, commas or a keypad's signs between them."""

    widget = Control("list")
    value_type = tuple

    def __init__(self, label: Text, low: int, high: int, default: Any = Field.REQUIRED, max_count: int = 1000) -> None:
        super().__init__(label, low, high, default)
        self.max_count = max_count

    def parse(self, raw: str) -> Any:
        pieces = BETWEEN_WHOLES.sub(" ", raw).strip().split(" ")
        if len(pieces) > self.max_count:
            raise invalid(T("at most {limit} numbers fit here.", limit=self.max_count))
        each = Whole(Text(""), self.low, self.high)
        return tuple(each.clean(piece) for piece in pieces)


class RealDice(Wholes):
    """Any numbers pass here. The roll that takes each one says what its die cannot show."""

    def __init__(self, label: Text) -> None:
        super().__init__(label, -9999, 9999, ())


class Flag(Field):
    """A flag that is usually true is drawn the other way round, with the words in `off`."""

    widget = Control("flag")
    value_type = bool

    def __init__(self, label: Text, default: bool = False, *, off: Text | None = None, **options: Any) -> None:
        super().__init__(label, default, **options)
        self.off = off

    def parse(self, raw: str) -> bool:
        if raw.lower() in ("true", "on", "1", "false", "0"):
            return raw.lower() in ("true", "on", "1")
        raise invalid(T("it must be true or false."))


class Pick(Field):
    """One of a game's terms, or one key of a mapping from values to labels."""

    widget = Control("chips")

    def __init__(self, label: Text, among: Choices, default: Any = Field.REQUIRED, **options: Any) -> None:
        super().__init__(label, default, **options)
        self.among = dict(among) if isinstance(among, Mapping) else {term: term.label for term in among}
        self.value_type = type(next(iter(self.among), ""))

    def parse(self, raw: str) -> Any:
        for value in self.among:
            if str(value).lower() == raw.lower():
                return value
        raise invalid(not_one_of(raw, [str(value) for value in self.among]))


class Picks(Pick):
    widget = ListControl("checks")

    def __init__(self, label: Text, among: Choices, **options: Any) -> None:
        super().__init__(label, among, (), **options)
        self.value_type = tuple

    def parse(self, raw: str) -> Any:
        parse_one = super().parse
        return tuple(dict.fromkeys(parse_one(piece.strip()) for piece in raw.split(",") if piece.strip()))


class Words(Field):
    def __init__(self, label: Text, max_length: int, default: Any = Field.REQUIRED, **options: Any) -> None:
        super().__init__(label, default, **options)
        self.max_length = max_length

    def parse(self, raw: str) -> Any:
        if len(raw) > self.max_length:
            raise invalid(T("it has {count} characters, and {limit} fit.", count=len(raw), limit=self.max_length))
        if any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\t\r\n" for letter in raw):
            raise invalid(T("it holds a character that cannot be shown."))
        return raw


class OneLine(Words):
    """A name or a note, on one line with single spaces."""

    def parse(self, raw: str) -> Any:
        return super().parse(" ".join(raw.split()))


class Key(Words):
    """Names the row that an action is about."""

    def __init__(self, default: Any = Field.REQUIRED) -> None:
        super().__init__(T("Item"), 48, default)


class Keys(Words):
    widget = ListControl("text")
    value_type = tuple

    def __init__(self, label: Text) -> None:
        super().__init__(label, 5000, ())

    def parse(self, raw: str) -> Any:
        return tuple(dict.fromkeys(key for key in super().parse(raw).split(",") if key))


class Form(forms.Form):
    def has_rare(self) -> bool:
        return any(cast(Field, field).rare for field in self.fields.values())

    def problems(self) -> dict[str, list[str]]:
        """Returns what is wrong, by field. Each message starts with its field's label."""
        return {name: [self.labelled(name, str(error)) for error in errors] for name, errors in self.errors.items()}

    def labelled(self, name: str, problem: str) -> str:
        return str(field_refusal(str(self.fields[name].label), problem)) if name in self.fields else problem

    def values(self) -> dict[str, Any]:
        """Returns the clean values, or raises a refusal that lists what is wrong."""
        if not self.is_valid():
            messages = " ".join(message for messages in self.problems().values() for message in messages)
            raise Refusal(Text("{all}", (("all", messages),)))
        return self.cleaned_data


def form_of(base: type[Form] = Form, /, **fields: forms.Field) -> type[Form]:
    return cast(type[Form], type("Form", (base,), fields))


def decimal(number: Fraction) -> str:
    """Writes the number, but never with exactly three decimals, which `parse_number` would not trust."""
    return re.sub(r"(\.[0-9]{3})$", r"\g<1>0", f"{float(number):.6f}".rstrip("0").rstrip("."))


def as_typed(form: type[Form], values: Mapping[str, Any]) -> dict[str, str]:
    """Writes clean values as the form would read them again, and leaves out those at their default."""
    return {
        name: decimal(value) if isinstance(value, Fraction) else str(value).lower()
        for name, value in values.items()
        if value != cast(Field, form.base_fields[name]).default
    }
