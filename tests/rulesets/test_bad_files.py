"""Rule sets that are wrong, too large or hostile."""

import os
import re
from collections import Counter
from random import Random

import pytest
from django.test import Client
from django.utils import translation

from rules.ruleset import model, names, sides, tables
from rules.table import Heading
from tests.core.inputs import Typist, stored_game, thrown_away
from tests.forms.files import Opened, imported, log_rows, problem, row_counts, whole
from tests.length import FULL
from tests.players import Game, Player, soup
from tests.rulesets.games import (
    HEAD,
    THREE_FORDS,
    ask,
    brought,
    counters,
    headline,
    key,
    opened,
    refused,
    send,
    table,
    text,
)
from tests.server import ROOT
from tracker.engine.board import ROLE_NAMES
from tracker.engine.parts import COMMON
from tracker.engine.table_forms import FIGURE_FIELDS
from tracker.engine.tap_form import TapForm
from tracker.models import HOST, REFEREE
from tracker.rulesets.kind import PARTS

EXAMPLE = (ROOT / "tracker/rulesets/example.toml").read_text("utf-8")
MISTAKES = [
    ("4-5   -", "5   -", "Table “combat”, row 5: there is a gap after row 2-3: no row takes 4."),
    ("4-5   -", "3-5   -", "Table “combat”, row 3-5: it overlaps row 2-3."),
    ("4-5   -", "four   -", "Table “combat”, row four: a row starts with its dice"),
    ("4-5   -", "4-5", "Table “combat”, row 4-5: its cells come to 4, and the columns to 5."),
    ("6+ ", "6-9999 ", "Table “combat”, row 6-9999: it must be from −400 to 400."),
    ("3-2  2-1", "3-2  02-Jan", "Table “combat”: column “02-Jan” is not written like 3-1"),
    ("3-2  2-1", "2-1  3-2", "Table “combat”: its columns are not in order."),
    ("3-2  2-1", "3-2  6-4", "Table “combat”: column 6-4 overlaps column 3-2."),
    ('columns = "odds"', "", "Table “combat”, columns: a table with several columns needs one of"),
    ("limit = 3", "limits = 3", "Table “combat”: “limits” is not one of"),
    ('"2d6"', '"two dice"', "Table “raid”, dice: write them like"),
    ("moves.powder", "moves.shot", "Table “raid”, results.Wagons, moves: “shot” is not one of"),
    ("Marsh | 3 |", "Marsh |", "Table “ground”, row Marsh: its cells come to 1"),
    ('side = "Red"\n', "", "Counter “powder”: give it either a side or each"),
    ("start = 2", "start = 6", "Counter “powder”, start: it must be from 0 to 5."),
    ('side = "Rouge"', 'side = "Green"', "Phase 2, side: “Green” is not one of: Blue, Red."),
    ("turn = 2", "turn = 4", "Event 1, turn: it must be from 1 to 3."),
    ("format = 1", "format = 2", "has format 2, and this Staffwork reads format 1"),
    ("format = 1", "format = 0x" + "f" * 5000, "format: it must be from 1 to 1"),
    ("1815", "0x" + "f" * 5000, "turns: it must be some text"),
    ('"Reserve"', '"Re\\u0000serve"', "Box “reserve”, label: it holds a character that cannot be shown."),
    ("[counters.losses]", "[counters.losses", "it breaks at line 9"),
    ('en = "Blue"', 'en = "Game Master"', "“Game Master” is taken"),
    ('fr = "Bleu"', 'fr = "red"', "is taken, by another side"),
    ("tables.raid", "tables.dice", "Table “dice” (Raid): that name is taken"),
    ("tables.raid", "tables.combat-guns", "tables.combat-guns: that name is taken"),
    ("tables.raid", 'tables."../raid"', "a name starts with a letter"),
    ("modifiers.river", "modifiers.attack", "modifiers.attack: that name is taken"),
    ("counters.morale", "counters.red_losses", "Counter “red_losses” (Morale): that name is taken"),
]


def many(count, pattern, between="\n"):
    return between.join(pattern.replace("#", str(n)) for n in range(1, count + 1))


def grid(rows, columns, name="t", more=""):
    lines = many(rows, "# " + many(columns, "x", " "))
    return table(f"{many(columns, '#', ' ')}\n{lines}", f"columns = 'strength'\n{more}", "2d100", name)


TOO_LARGE = {
    "at most 300000 characters": HEAD + "#" * 300_000,
    "more than 200 dots": HEAD + "a." * 201 + "b = 1",
    "breaks at line": HEAD + "a = " + "[" * 5000,
    "501 characters, and 500 fit": HEAD + f"blurb = '{'x' * 501}'",
    "sides: there are 7": HEAD.replace('"Red"', many(6, '"S#"', ",")),
    "sides: a game has two to six": HEAD.replace(', "Red"', ""),
    "turns: it must be from 1 to 500": HEAD.replace("3", "501"),
    "phases: there are 61": HEAD + f"phases = [{many(61, '#', ',')}]",
    "events: there are 501": HEAD + many(501, "[[events]]"),
    "counters: there are 102": HEAD + many(51, "counters.c#.each = true"),
    "tables: there are 61": HEAD + many(61, table("1-6 x", name="t#")),
    "21600 cells in all": HEAD + many(3, grid(120, 60, "t#")),
    "at most 120 rows": HEAD + grid(121, 2),
    "most 120 rows": HEAD + table(many(121, "# x")),
    "at most 60 columns": HEAD + grid(2, 61),
    "a cell has 201 characters": HEAD + table("1-6 " + "x" * 201),
    "modifiers: there are 41": HEAD + table("1-6 x", many(41, "modifiers.m#.die = 1")),
    "results: there are 201": HEAD + table("1-6 x", many(201, "results.r# = 'x'")),
    "at most 20 dice": HEAD + table("1-6 x", dice="21d2"),
    "200 sides in all": HEAD + table("1-6 x", dice="3d100"),
    "boxes: there are 31": HEAD + many(31, "[boxes.b#]"),
    "boxes.units: there are 502": HEAD + many(2, f"boxes.b#.units = [{many(251, '#', ',')}]"),
    "cups: there are 21": HEAD + many(21, "[cups.c#]"),
    "conditions: there are 9": HEAD + many(9, "conditions.c#.values = ['x']"),
    "values: there are 25": HEAD + f"conditions.c.values = [{many(25, '#', ',')}]",
    "marks: there are 9": HEAD + table("1-6 x", many(9, "marks.m# = 'x'")),
    "turn_start: there are 41": HEAD + many(41, "[[turn_start]]"),
    "decks: there are 11": HEAD + many(11, "decks.d#.cards = ['x']"),
    "1002 cards in all": HEAD + many(2, "decks.d#.cards = [{ name = 'x', count = 501 }]"),
    "1001 characters, and 1000 fit": HEAD + f"decks.d.cards = [{{ name = 'x', text = '{'x' * 1001}' }}]",
    "places: there are 201": HEAD + f"objectives.places = [{many(201, '#', ',')}]",
    "markers: there are 301": HEAD + "cups.c.markers = [{ name = 'x', count = 300 }, 'y']",
}


def largest():
    """At the limit of everything but the modifiers and results, which only its first table is."""
    results = many(model.MAX_RESULTS, "results.r#.moves.c1 = 1")
    first = grid(
        model.MAX_ROWS, model.MAX_COLUMNS, "t", many(model.MAX_MODIFIERS, "modifiers.m#.die = 1") + f"\n{results}"
    )
    return "\n".join(
        [
            HEAD.replace("3", str(model.MAX_TURNS)).replace('"Red"', many(5, '"S#"', ",")),
            f"phases = [{many(model.MAX_PHASES, '#', ',')}]",
            many(model.MAX_EVENTS, "[[events]]\nturn = #\ntext = 'Event #'"),
            many(model.MAX_COUNTERS, "[counters.c#]"),
            first + many(model.MAX_TABLES - 1, grid(12, 18, "t#")),
            many(model.MAX_BOXES - 1, "[boxes.b#]") + f"\n[boxes.all]\nunits = [{many(model.MAX_UNITS, '#', ',')}]",
            many(model.MAX_CUPS, f"[cups.c#]\nmarkers = [{many(model.MAX_MARKERS, '#', ',')}]"),
            many(model.MAX_CONDITIONS, f"[conditions.c#]\nvalues = [{many(model.MAX_VALUES, '#', ',')}]"),
            many(model.MAX_DECKS, f"[decks.d#]\ncards = [{many(model.MAX_CARDS // model.MAX_DECKS, '#', ',')}]"),
            f"[objectives]\nplaces = [{many(model.MAX_PLACES, '#', ',')}]",
            many(model.MAX_START_STEPS, f"[[turn_start]]\ndeal = {{ deck = 'd1', up_to = {model.MAX_DEALT} }}"),
        ]
    )


@pytest.mark.parametrize(("before", "after", "message"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_a_mistake_is_named_with_its_place(before, after, message):
    assert before in THREE_FORDS
    assert message in refused(THREE_FORDS.replace(before, after, 1))


@pytest.mark.parametrize("message", TOO_LARGE)
def test_each_limit_refuses(message):
    assert message in refused(TOO_LARGE[message])


@pytest.mark.long
def test_a_rule_set_at_its_limits_plays():
    game = opened(largest())
    assert ask(stored_game(game).kind, "t", strength=60, m40="true")["chances"][0]["chance"] == 1
    game.blue.do("start-turn", turn=1)
    game.blue.do("roll-t", strength=9)
    assert "x" in headline(game.blue) and game.blue.get().status_code == 200


SCRAPS = (
    "",
    '"',
    "'''",
    "[",
    "{}",
    "[]",
    "=",
    "\n",
    "\0",
    "|",
    "\t",
    "0",
    "-1",
    "9999",
    "1e9",
    "nan",
    "true",
    "1979-05-27",
    "7+",
    "<=0",
    '"{n}"',
    "é",
    "٣",
)


def damaged(source, random):
    """One word or value is changed, a line is lost or repeated, or the end is cut off."""
    lines, roll = source.split("\n"), random.random()
    if roll < 0.7:
        spot = random.choice(list(re.finditer(r'"[^"\n]*"|[\w+-]+' if roll < 0.45 else r"(?<== ).*", source)))
        other = random.choice([*SCRAPS, *random.sample(re.findall(r"(?<== ).*", source), 8)])
        return source[: spot.start()] + other + source[spot.end() :]
    place = random.randrange(len(lines))
    lines[place : place + 1 if roll < 0.95 else None] = random.sample(lines, random.randint(0, 1))
    return "\n".join(lines)


@pytest.mark.long
def test_a_damaged_file_gives_a_clear_error_or_a_game_that_works():
    random, statuses = Random(0), Counter()
    for _ in range(150 if FULL else 40):
        source, host, before = damaged(random.choice([THREE_FORDS, EXAMPLE]), random), Client(), row_counts()
        with thrown_away():
            reply = send(source, host)
            statuses[reply.status_code] += 1
            if reply.status_code != 302:
                assert re.search(
                    "^Rule set|^(Table|Counter|Box|Cup|Phase|Event|Condition|Deck|Objective|Start) "
                    "|TOML|format|not text|not a whole JSON",
                    problem(reply),
                ), source
                assert row_counts() == before
                continue
            game = Opened(host, reply.url)
            typist = Typist(game)
            for each in typist.kind.tables:
                action = f"roll-{each.name}"
                assert game.gm.post(action, **typist.fill(action, "gm", random)).status_code in (200, 422), source
            assert game.gm.get().status_code == 200, source
    assert set(statuses) == {302, 422}


def test_a_bad_file_in_the_folder_is_named_and_stops_nothing_else(folder, client):
    (folder / "good.toml").write_text(EXAMPLE, "utf-8")
    (folder / "not plain.toml").write_text(EXAMPLE, "utf-8")
    (folder / "typhoon.toml").write_text(EXAMPLE, "utf-8")
    (folder / "gap.toml").write_text(HEAD + table("1 x\n3 y"), "utf-8")
    (folder / "picture.toml").write_bytes(bytes(range(256)))
    (folder / os.fsdecode(b"gu\xe9.toml")).write_text(EXAMPLE, "utf-8")
    (folder / "folder.toml").mkdir()
    home = client.get("/").text
    assert all(
        each in home
        for each in (
            "not plain.toml",
            "typhoon.toml",
            "gap.toml",
            "picture.toml",
            "gu?.toml",
            "no row takes 2",
            "/new/good/",
        )
    )
    assert ask("typhoon", "surrender", die=1).keys() >= {"surrenders"}
    assert client.post("/start/gap/").status_code == 404
    assert "Ferry Crossing" in text(Game("good").blue)


@pytest.mark.parametrize("hostile", ["<script>x</script>", '"><b id="x">', "{turn}{p0}{{x}}{%x%}", "=1+1", "Turn"])
def test_a_rule_set_s_text_stays_text(hostile):
    said = f"'{hostile}'"
    source = f"""
        format = 1
        title = {said}
        blurb = {said}
        sides = [{{ en = {said}, fr = {said} }}, "Red"]
        turns = [{said}]
        phases = [{said}, {said}]
        events = [{{ turn = 1, text = {{ en = "Other", fr = {said} }} }}]
        counters.c = {{ label = {said} }}
        boxes.b = {{ label = {said}, units = [{said}] }}
        cups.c = {{ label = {said}, markers = [{said}] }}
        tables.r = {{ title = {said}, grid = '''{hostile}|{hostile}\n{hostile}|{hostile}''' }}
    """
    more = f"title = {said}\ncolumns = 'choice'\nnotes = [{said}]\nmodifiers.m = {{ label = {said}, die = 1 }}\nresults.{said} = {{ text = {said}, moves.c = 1 }}"
    game = opened(source + table(f"|{hostile}\n1-6|{hostile}", more))
    kind, player = (
        stored_game(game).kind,
        Player(next(iter(game.links.values())), Client(HTTP_ACCEPT_LANGUAGE="fr")).sit(),
    )
    player.do("roll-t", column=hostile, m=True)
    player.do("draw", cup="c")
    seat = ("", "log/", "report/", "print/", "replay/?number=99", "chart/t/", "tool/cells/?table=t&cell=0-0")
    for path in (*(player.url + each for each in seat), *(f"/charts/{kind}/{each}" for each in ("", "t/", "r/")), "/"):
        page = soup(player.client.get(path).text)
        assert hostile in page.text and not page.select("script:not([src]), #x"), path
    assert headline(player) == f"{hostile} · {hostile}"
    assert f"{hostile}: {hostile} · {hostile}" in text(game.red, "log.txt")
    assert not [cell for row in log_rows(game.red) for cell in row.values() if cell.startswith("=")]
    assert ask(kind, "t", column=hostile, die=1).items() >= {"column": hostile, "result": hostile}.items()
    assert headline(imported(whole(game)).red) == f"{hostile} · {hostile}"


def test_names_of_the_product_s_own_parts_are_harmless():
    names = (
        "log",
        "status",
        "result",
        "rolls",
        "chart",
        "fields",
        "errors",
        "data",
        "self",
        "values",
        "kind",
        "media",
        "prefix",
    )
    parts = "".join(f"[counters.{name}]\n[boxes.{name}]\n[cups.{name}]\nmarkers = [1]\n" for name in names)
    more = "".join(f"modifiers.{name}.die = 1\nresults.Hit.moves.{name} = 1\n" for name in names)
    source = HEAD.replace("Made up", "Typhoon!").replace("Blue", "Axis") + parts
    game = opened(
        source + "".join(table("1-13 Miss\n14+ Hit", more, name=name) for name in ("log", "undo", "sides", "typhoon"))
    )
    game.axis.do("roll-undo", dice="1", **dict.fromkeys(names, True))
    assert max(Counter(tag["id"] for tag in game.axis.page().select("[id]")).values()) == 1
    game.axis.do("apply-result", result=key(game, "roll"))
    assert counters(game) == dict.fromkeys(names, 1)
    assert ask(brought(source + table("1-6 Hit", more)), "t", **dict.fromkeys(names, "true"))["drm"] == len(names)


def test_the_reader_s_taken_names_are_the_core_s():
    rolls = {name.removeprefix("roll-") for name in COMMON.actions | PARTS.actions if name.startswith("roll-")}
    assert rolls == set(names.TAKEN_TABLES)
    fields = {
        "column",
        "die",
        "shared",
        "part",
        *(name for name in TapForm.base_fields if not name.startswith("_")),
        *(name for kind in Heading for name in FIGURE_FIELDS.get(kind, ())),
    }
    assert fields | {tables.FREE_MODIFIER.name, tables.FREE_SHIFT.name} <= set(names.TAKEN_MODIFIERS)
    seats = {*ROLE_NAMES, HOST, REFEREE}
    for language in ("en", "fr"):
        with translation.override(language):
            seats |= {sides.slug(str(name)) for name in ROLE_NAMES.values()}
    assert seats <= set(sides.TAKEN_SIDES)
