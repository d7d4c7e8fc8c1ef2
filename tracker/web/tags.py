"""Tags and filters that every template has."""

import html
import math
from collections.abc import Hashable
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any
from urllib.parse import urlencode

import segno
from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.forms import BoundField
from django.http import QueryDict
from django.template.base import NodeList, Parser, Token
from django.template.defaulttags import IfNode
from django.template.loader import render_to_string, select_template
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from rules.text import Standing, T, Term, Text, Value, decode, join, plain, signed
from rules.working import percent
from tracker.common.settings import meaning_of
from tracker.engine import Board, GameKind, Viewpoint
from tracker.engine.course import status_of
from tracker.engine.fragments import cached_html, render_cached
from tracker.engine.language import COLON
from tracker.engine.log import EntryView
from tracker.engine.open_values import BY_HAND, ValueQuestion
from tracker.live import screens
from tracker.models import Seat
from tracker.web.routing import seat_url

register = template.Library()
register.filter("signed", signed)
register.filter("decode", decode)
register.filter("percent", percent)
register.filter("status", status_of)


@register.filter
def rich(value: Value) -> SafeString:
    """Returns words as HTML, with a mark for each standing. Everything else in them is escaped."""
    return SafeString(html_in(get_language() or "", value))


@register.filter
def words(value: Value) -> str:
    """Returns words with no markup, for an attribute."""
    return str(join([value]))


def html_in(language: str, value: Value) -> str:
    value = value.label if isinstance(value, Term) else value
    if isinstance(value, Text):
        return cached_html(language, text_in, language, value) if is_brief(value) else text_in(language, value)
    if isinstance(value, list | tuple):
        return ", ".join(html_in(language, item) for item in value)
    # A minus sign stays on the line of its number.
    return html.escape(plain(value)).replace("− ", "−\N{NO-BREAK SPACE}")


def text_in(language: str, text: Text) -> str:
    words = text.fill(partial(html_in, language), html.escape)
    return f"{words} {mark_in(language, text.standing)}" if text.standing else words


def mark_in(language: str, standing: Standing) -> str:
    meaning = html_in(language, meaning_of(standing))
    return f'<small class="standing" data-standing="{standing}" title="{meaning}">{html_in(language, standing)}</small>'


@register.simple_tag
def mark(standing: str) -> SafeString:
    """Returns the mark of a value that is not printed. js/marks.js explains it at a tap."""
    return SafeString(mark_in(get_language() or "", Standing(standing)))


def is_brief(value: Value) -> bool:
    """Labels, names and pieces of working come back in every panel of every game, and take little room."""
    if isinstance(value, Text):
        short = len(value.key) + len(value.plural) < 200 and len(value.values) < 4
        return short and all(is_brief(each) for _, each in value.values)
    return type(value) is int or (type(value) is str and len(value) < 40)


@register.simple_tag
def t(sentence: str, /, **values: Value) -> SafeString:
    """Returns a sentence in the reader's language. It is to templates what `T` is to Python."""
    if values:
        return rich(T(sentence, **values))
    language = get_language() or ""
    return cached_html(language, sentence_in, language, sentence)


def sentence_in(language: str, sentence: str) -> str:
    return text_in(language, T(sentence))


@register.tag
def ifserver(parser: Parser, token: Token) -> IfNode:
    """`{% ifserver %}…{% else %}…{% endifserver %}` keeps its first part on a server, and its second in the app."""
    on_server, in_app = parser.parse(("else", "endifserver")), NodeList()
    if parser.next_token().contents == "else":
        in_app = parser.parse(("endifserver",))
        parser.delete_first_token()
    return IfNode([(None, on_server if settings.HAS_SERVER else in_app)])


@register.simple_tag
def colon() -> str:
    """Returns a colon with the spaces that the reader's language puts around it, for the page's scripts."""
    return str(COLON)


@register.simple_tag
def server_languages() -> list[tuple[str, str]]:
    """Lists each language by its own name. Django's `get_available_languages` would translate the names."""
    return list(settings.LANGUAGES)


@register.filter
def game_template(kind: GameKind, name: str) -> str:
    """Returns a game's own template of that name, or else the default one."""
    return select_template([f"{kind.template_folder}/{name}", f"default/{name}"]).origin.template_name  # type: ignore[attr-defined, no-any-return]


@register.filter
@lru_cache(maxsize=1024)
def art(slug: str, name: str) -> str:
    """Returns the address of a game's own static file, or a blank if it has none."""
    return static(f"{slug}/{name}") if finders.find(f"{slug}/{name}") else ""


@register.filter
def score(view: Viewpoint) -> Value:
    return view.kind.score(view)


@register.filter
def seat_name(seat: Seat) -> Text:
    return Board(seat.game).name_of(seat.role)


@register.filter
def local(moment: datetime, precision: str = "date") -> SafeString:
    """Writes a moment in UTC, which the page's script rewrites in the device's own time."""
    words = date_format(moment, "j F Y" if precision == "date" else "j F Y, H:i e")
    return format_html('<time datetime="{}" data-local="{}">{}</time>', moment.isoformat(), precision, words)


@register.filter
def scaled(share: Fraction | float, of: int = 100) -> str:
    """Returns a length for a drawing, with a decimal point in every language."""
    return f"{float(share) * of:.2f}"


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str) -> SafeString:
    """Where `pane` names a tab other than the one that the page opens on, the page fetches the panel once it is painted."""
    if "pane" in context and context["pane"] != context.get("open_tab"):
        return screens.placeholder(name)
    return screens.render(context["view"], name)


@register.simple_tag
def drawn(name: str, /, **values: Hashable) -> SafeString:
    """Works like `include ... only`, but is cached by these values and the language. Never give it a view or a row."""
    return render_cached(name, dict, **values)


@register.simple_tag(takes_context=True)
def tool(context: template.Context, name: str, /, **query: str) -> SafeString:
    view = context["view"]
    spec = view.kind.tools[name]
    return render_to_string(spec.template, {"view": view} | spec.context(view, QueryDict(urlencode(query))))


@register.simple_tag(takes_context=True)
def loader(context: template.Context, action: str, side: str = "") -> SafeString:
    columns = [column.label for column in context["view"].kind.loaders[action]]
    return render_to_string("parts/loader.html", {"action": action, "side": side, "columns": columns})


@register.simple_tag
def do(action: str, /, **values: object) -> SafeString:
    """Returns the attributes that make a button or a form send an action."""
    if not values:
        return format_html('data-do="{}"', action)
    return format_html('data-do="{}" data-with="{}"', action, urlencode(values))


@register.simple_tag
def value_answer(question: ValueQuestion, value: int | None = None) -> str:
    """With no value, the players will apply it by hand."""
    return f"{question.name}={BY_HAND if value is None else int(value)}"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag
def control(field: BoundField, **options: object) -> SafeString:
    """Renders a form field as a stepper, chips or an input, whichever it asks for."""
    spec: Any = field.field
    value = field.value()
    value = spec.initial if value is None else value
    chosen = value if isinstance(value, list | tuple) else [value]
    if isinstance(value, str):
        chosen = value.split(",")
    context = {
        "field": field,
        "spec": spec,
        "text": "" if value is None else plain(value).replace("−", "-"),
        "chosen": [str(each) for each in chosen],
        "on": str(value).lower() in ("true", "on", "1"),
        "choices": [(str(key), label) for key, label in getattr(spec, "among", {}).items()],
    }
    return render_to_string(spec.widget.template_name, context | options)


@register.simple_tag
def qr(address: str, title: str) -> SafeString:
    code = segno.make(address, error="m")
    svg = code.svg_inline(omitsize=True, border=2, light="#fff", svgclass=None, lineclass=None)
    return format_html('<span class="qr" role="img" aria-label="{}">{}</span>', title, mark_safe(svg))


@register.filter
def on_the_clock(left: timedelta) -> str:
    """Writes the time left as "1:05:00" or "4:59". static/js/round.js counts on from here."""
    minutes, seconds = divmod(math.ceil(left.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02d}:{seconds:02d}" if minutes >= 60 else f"{minutes}:{seconds:02d}"


@register.simple_tag
def file_link(entry: EntryView, seat: Seat | str) -> SafeString:
    """Returns the attributes of a link to an entry's file. A panel has no seat, so its links are relative."""
    address = (seat.get_absolute_url() if isinstance(seat, Seat) else "") + seat_url("file", entry.ref)
    if entry.file and entry.file["picture"]:
        return format_html('href="{}" data-picture="{}"', address, entry.file["name"])
    return format_html('href="{}" download', address)


@register.filter
def file_size(size: int) -> Text:
    """Counts in thousands, as the limits do. Django's own filter counts in 1,024s."""
    return (
        T("{size} kB", size=math.ceil(size / 1000)) if size < 999_000 else T("{size} MB", size=round(size / 10**6, 1))
    )


@register.filter
def halves(points: float) -> str:
    """Writes an event's points as "½" or "2½"."""
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)
