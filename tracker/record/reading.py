"""Turns an uploaded file into JSON data, within the server's limits."""

import json
import math
import re
from itertools import accumulate
from typing import Any

from django.conf import settings

from rules.text import Refusal, T, Text, join

NOT_SHAPE = bytes(set(range(128)) - set(b'"[]{}'))
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# An export has far fewer values than this for its size. A file of nothing but brackets would fill the memory.
BYTES_A_VALUE, BYTES_A_CONTAINER = 8, 25


def raise_it(limit: str) -> Text:
    return T("If Staffwork wrote the file, the server's owner can raise {setting}.", setting=f"STAFFWORK_MAX_{limit}")


def finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def depth(text: str) -> int:
    """Counts the brackets outside strings. The text is cut down as a whole first, which takes little memory."""
    shape = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, NOT_SHAPE)
    brackets = b"".join(shape.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def check_shape(text: str) -> None:
    limits = settings.LIMITS
    room = limits["UPLOAD_KB"] * 1000
    if (
        text.count(",") + text.count('"') // 2 > 2 * room // BYTES_A_VALUE
        or sum(map(text.count, "[]{}")) > 2 * room // BYTES_A_CONTAINER
    ):
        raise Refusal(join([T("This file holds more values than a game of its size can."), raise_it("UPLOAD_KB")]))
    if depth(text) > limits["NESTING"]:
        raise Refusal(
            join([T("This file is nested more than {limit} deep.", limit=limits["NESTING"]), raise_it("NESTING")])
        )


def is_rule_set(name: str, data: bytes) -> bool:
    """Whatever its name, one starts with a comment or a key, as no export does."""
    start = data[:400].decode(json.detect_encoding(data), "ignore").lstrip()
    return name.lower().endswith(".toml") or bool(re.match(r"#|[\w.-]+\s*=", start))


def parse(data: bytes) -> Any:
    try:
        text = data.decode(json.detect_encoding(data))
        check_shape(text)
        document = json.loads(text, parse_float=finite, parse_constant=finite)
    except json.JSONDecodeError as error:
        raise Refusal(
            T(
                "This is not a whole JSON file: it breaks at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except UnicodeError:
        raise Refusal(T("This file is not a Staffwork export.")) from None
    except ValueError:
        raise Refusal(T("This file holds bytes or numbers that no export does.")) from None
    if not storable(document):
        raise Refusal(T("This file holds bytes or numbers that no export does."))
    return document


def storable(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(storable, value)) and all(map(storable, value.values()))
    if isinstance(value, list):
        return all(map(storable, value))
    return not (isinstance(value, str) and UNSTORABLE.search(value))
