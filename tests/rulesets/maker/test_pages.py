"""Making, sharing and editing a rule set, and adding a table to its game."""

import io
import re
import tomllib
from datetime import date, time
from pathlib import Path
from random import Random

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.ruleset import file
from tests.core.test_access import check_policy
from tests.players import Game, soup, words
from tests.rules.test_rule_set_file import playable
from tests.rulesets.maker.charts import DATED, FIRE, HEAD, PLAIN, ROWS, damaged
from tests.rulesets.maker.desk import Desk
from tracker.rulesets.building import from_source
from tracker.rulesets.models import RuleSet

pytestmark = pytest.mark.django_db
ROOT = Path(__file__).parents[3]
EXAMPLE = (ROOT / "tracker/rulesets/example.toml").read_text("utf-8")


def saved(source, client=None):
    """The address of its page."""
    return (client or Client()).post("/make/finish/", {"source": source, "save": ""}).url


def game_of(source):
    return Game(saved(source).split("/")[2])


def test_a_name_and_one_table_start_a_game_and_nothing_is_written_before():
    with CaptureQueriesContext(connection) as queries:
        desk = Desk().paste(PLAIN)
        assert not desk.source and "It needs a name" in desk.page.text
        desk.send({"title": "Mill"}, trial={"table": "combat-odds", "attack": 9, "defense": 3, "dice": 5})
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert [words(face) for face in desk.page.select(".face span")] == ["DR", "DR", "EX", "EX", "DE", "DE"]
    assert words(desk.page.select_one(".verdict .headline")) == "DE"
    assert desk.finish().url.startswith("/seats/")
    assert "Start Mill" in desk.client.get("/").text


def test_every_section_goes_into_the_file():
    desk = Desk().paste(PLAIN, title='The "Mill" <b>')
    desk.send({"sides.3.name": "Green", "counters.1.label": "Losses", "counters.1.side": "each", "labels": "May\nJune"})
    result = desk.page.find("input", value="EX", type="hidden")["name"].removesuffix("cell")
    desk.send(
        {
            "tables.1.modifiers.1.label": "Attack",
            "tables.1.modifiers.1.shift": "−1",
            f"{result}text": "Exchange",
            f"{result}moves.1.counter": "1 defender",
            "phases.1.name": "Moves",
            "phases.1.side": "3",
            "events.1.turn": "2",
            "events.1.text": "Rain",
            "boxes.1.label": "Reserve",
            "boxes.1.units": "1/4\nGuards",
            "cups.1.label": "Chits",
            "cups.1.markers.1.name": "Corps",
        }
    )
    assert not desk.page.select("b b, h3 b")
    made = tomllib.loads(desk.send(command="open ").send().source)
    table = made.pop("tables")["combat"]
    assert table["modifiers"] == {"attack2": {"label": "Attack", "shift": -1}}
    assert table["results"] == {"EX": {"text": "Exchange", "moves": {"defender": {"losses": 1}}}}
    assert made == {
        "format": 1,
        "title": 'The "Mill" <b>',
        "sides": ["Blue", "Red", "Green"],
        "turns": ["May", "June", *[""] * 8],
        "phases": [{"name": "Moves", "side": "Green"}],
        "events": [{"turn": 2, "text": "Rain"}],
        "counters": {"losses": {"label": "Losses", "each": True}},
        "boxes": {"reserve": {"label": "Reserve", "units": ["1/4", "Guards"]}},
        "cups": {"chits": {"label": "Chits", "markers": [{"name": "Corps"}]}},
    }


def test_each_error_stands_in_its_section_and_the_rest_is_still_previewed():
    desk = Desk().paste(PLAIN.replace("3-4", "4"), title="Mill", turns="many").paste(FIRE).answer("down the side")
    assert "“Combat”, row 4: there is a gap after row 1-2" in desk.problem("#maker-table-1")
    assert "whole number" in desk.problem("#maker-course")
    assert not desk.problem("#maker-table-2") and desk.page.select("#maker-preview .bars") and not desk.source


def test_dates_hold_the_game_back_until_they_are_retyped():
    desk = Desk().paste(DATED, title="Mill")
    assert "the head of column 1: “02-Jan”" in desk.problem() and not desk.source
    assert len(desk.page.select("[aria-invalid]")) == 4
    assert "mode" not in desk.send(command="switch").boxes()
    assert desk.send({"tables.1.grid": "\t1-2\t1-1\t3-1\n1-3\tAE\t1/3\tDR\n4-6\tAR\tDR\tDE"}).answer("1d6").source


def test_a_grid_grows_turns_and_goes():
    desk = Desk().paste(PLAIN, title="Mill")
    before = desk.source
    assert desk.send(command="swap 1").problem()
    assert desk.send(command="swap 1").send(command="row 1").send(command="column 1").source == before
    assert len(desk.page.select(".cells input")) == 5 * 6
    assert not desk.send(command="remove 1").page.select(".cells")


def test_the_player_picks_a_workbook_s_sheet_and_its_date_cells_are_named():
    book = openpyxl.Workbook()
    book.active.title = "Fine"
    dated = book.create_sheet("Dated")
    for sheet, head in ((book.active, HEAD), (dated, [date(2026, 1, 2), "1-1", "2-1", time(3, 1)])):
        for row in (["Die", *head], *ROWS):
            sheet.append(row)
    book.save(workbook := io.BytesIO())
    desk = Desk().send(command="load", file=SimpleUploadedFile("charts.xlsx", workbook.getvalue()))
    assert [words(each) for each in desk.page.select("[data-command^=load]")] == ["Fine", "Dated"]
    desk.send(command="load 1", file=SimpleUploadedFile("charts.xlsx", workbook.getvalue()))
    assert re.search("“Dated”.*column 1: “2026-01-02”.*column 4: “03:01:00”", desk.problem())


def test_the_example_opens_in_the_form_and_comes_back_whole():
    desk = Desk("/make/example/")
    assert "made up" in desk.page.text
    made, given = tomllib.loads(desk.send().source), tomllib.loads(EXAMPLE)
    assert playable(file.read(made)) == playable(file.read(given))
    assert Desk(saved(desk.source) + "edit/").send().source == desk.source


def test_a_file_with_comments_is_edited_as_text():
    desk = Desk(saved(EXAMPLE) + "edit/")
    assert desk.send().source == EXAMPLE
    assert "line 3" in desk.send({"source": EXAMPLE.replace("title = {", "title = ", 1)}).problem()
    assert desk.send({"source": EXAMPLE}, command="switch").boxes()["title_fr"] == "Le Passage du bac"


def test_a_rule_set_s_page_shares_it_and_another_browser_keeps_or_forgets_it():
    address, friend = saved(EXAMPLE), Client()
    for path in (address, f"{address}edit/", "/make/example/"):
        check_policy(friend.get(path), path)
    page = soup(friend.get(address).text)
    assert "Assault" in words(page.dl) and page.select_one("[data-copy]")["value"].endswith(address)
    assert friend.get(f"{address}ruleset.toml").text == EXAMPLE
    for values, offered in ((None, False), ({}, True), ({"forget": ""}, False)):
        if values is not None:
            friend.post(f"{address}keep/", values)
        assert (address in friend.get("/").text) == offered
    assert friend.get("/rules/typhoon/").status_code == 404


def test_a_new_edition_takes_the_old_one_s_card():
    old = saved(EXAMPLE, client := Client())
    new = (
        Desk(f"{old}edit/", client)
        .send({"source": EXAMPLE.replace("start = 5", "start = 6")})
        .finish(save="", edited=old.split("/")[2])
        .url
    )
    home = client.get("/").text
    assert new in home and old not in home and client.get(old).status_code == 200


def test_storing_takes_the_passphrase_and_a_preview_counts_as_a_tap(settings):
    address = saved(EXAMPLE)
    settings.PASSPHRASE = "open sesame"
    desk = Desk().paste(PLAIN, title="Mill")
    assert desk.finish().status_code == desk.client.post(f"{address}keep/").status_code == 403
    assert RuleSet.objects.count() == 1
    settings.LIMITS = settings.LIMITS | {"TAPS_A_MINUTE": 0}
    assert desk.client.post("/make/redraw/").status_code == 429


def test_a_game_s_file_has_its_added_table_and_its_mended_cell():
    game = game_of(EXAMPLE)
    assert game.blue.get("ruleset.toml").text == EXAMPLE
    assert game.spectator.get("add-table/").status_code == 403
    card = f"{game.gm.url}add-table/"
    desk = Desk(card, game.gm.client, card).paste(PLAIN.replace("Combat", "Assault"))
    result = desk.page.find("input", value="DE", type="hidden")["name"].removesuffix("cell")
    desk.send({f"{result}moves.1.counter": "1 2", f"{result}moves.1.amount": "2"})
    game.gm.do("add-table", source=desk.source)
    game.gm.do("mend-cell", table="assault", line=2, column=0, result="D2")
    written = Client().get(f"{game.blue.url}ruleset.toml").text
    assert tomllib.loads(written)["tables"]["assault2"]["results"]["DE"] == {"moves": {"red_losses": 2}}
    before, after = (from_source(source).tables[0].look_up(1, 2) for source in (EXAMPLE, written))
    assert len([roll for roll in range(-1, 9) if before.result(roll) != after.result(roll) == "D2"]) == 1


def test_damaged_input_gives_a_page_or_a_refusal_and_stores_nothing():
    random, example = Random(14), Desk("/make/example/")
    page = example.page
    for _ in range(8):
        example.page = page
        names = random.sample(sorted(name for name in example.boxes() if not name.endswith("packed")), 3)
        boxes = {
            name: random.choice(["", "0", "-5", "Table", "\0", "\ud800", "x" * 600, damaged(random)]) for name in names
        }
        example.send(boxes | {"paste": damaged(random)}, command=random.choice(["paste", "paste", "swap 1", "switch"]))
        assert example.source or example.problem() or "It needs" in example.page.text
    for draft in ("[", "[]", '{"title": 1}', '{"nothing.1.name": ""}', '{"packed": "7"}'):
        assert example.client.post("/make/redraw/", {"draft": draft}).status_code == 422
    assert example.client.post("/make/finish/", {"source": damaged(random)}).status_code == 422
    assert not RuleSet.objects.exists()


def test_the_guide_s_examples_work():
    guide = (ROOT / "docs/your-own-game.md").read_text("utf-8")
    pasted, source = (re.search(f"```{kind}\n(.*?)```", guide, re.DOTALL)[1] for kind in ("text", "toml"))
    made = Desk().paste(pasted, title="The Mill Bridge").source
    assert from_source(made).tables[0].rows == from_source(source).tables[0].rows


def test_a_saved_rule_set_that_everybody_is_offered_is_never_an_older_one(folder, monkeypatch):
    monkeypatch.setattr("tracker.rulesets.library.MAX_OFFERED", 1)
    (folder / "example.toml").write_text(EXAMPLE, "utf-8")
    client = Client()
    saved(EXAMPLE, client)
    saved(f"# Another\n{EXAMPLE}".replace("Ferry", "Ford"), client)
    assert "Older games" not in client.get("/").text
    saved(f"# A third\n{EXAMPLE}".replace("Ferry", "Bridge"), client)
    assert "Older games of your own: 1." in client.get("/").text
