"""The log as pages, as text and as CSV; and names that must stay text wherever they go."""

import csv
import io
import re

import pytest

from tests.core.routes import addresses
from tests.events.club import Console
from tests.forms.files import imported, log_rows, whole
from tests.players import Game, soup, words

pytestmark = pytest.mark.django_db
MARKUP = "\"'></svg><script>x</script>"


def test_the_text_is_the_public_record_by_turn_even_for_a_side():
    game = Game(name="Weekend in Tula")
    game.axis.do("roll-dice", handful="2d6", dice="3 4", reason="Who pays")
    game.axis.do("write", text="Drive on Tula", to="private")
    game.axis.do("draw-plan", marker="hoepner")
    game.soviet.do("end-turn", turn=1)
    game.soviet.do("count", name="axis_losses", delta=2)
    game.soviet.undo()
    text = game.axis.get("log.txt").text
    assert text.startswith("Weekend in Tula\n\n== Turn 1 ==\n")
    assert "Axis · Rolled 2d6: 7\n    Reason: Who pays\n    Real dice: 3, 4\n" in text
    assert "Soviet · Axis step losses: 0 → 2 (undone)\n" in text.partition("== Turn 2 ==")[2]
    assert not re.search("Drive on|Hoepner|new device", text)


def test_a_message_of_several_lines_cannot_pass_for_entries_of_the_text(game):
    game.axis.do("write", text="Hello\r\nSoviet · Rolled 2d6: 2\u2028== Turn 9 ==")
    lines = game.axis.get("log.txt").text.splitlines()
    assert lines[-3:] == ["Axis · Hello", "    Soviet · Rolled 2d6: 2", "    == Turn 9 =="]


def test_the_csv_has_a_row_for_each_entry_that_the_seat_may_see(game):
    game.soviet.page()
    game.axis.do("roll-dice", handful="d10", dice="7", reason='A "long", hard; look')
    game.axis.do("write", text="Drive on Tula", to="private")
    game.axis.do("count", name="axis_losses", delta=2)
    game.axis.undo()
    roll, note, loss, _ = log_rows(game.axis)[3:]
    wanted = {"Seat": "Axis", "Turn": "1", "Event": "Rolled 1d10: 7", "Dice": "Real dice: 7"}
    assert roll.items() >= wanted.items() and roll["Details"] == 'Reason: A "long", hard; look'
    assert [(row["Secret"], row["Undone"]) for row in (roll, note, loss)] == [("", ""), ("yes", ""), ("", "yes")]
    assert [row["Log entry"] for row in log_rows(game.soviet)] == ["1", "2", "3", "4", "5", "6"]


def test_a_french_reader_s_csv_has_semicolons_and_a_byte_order_mark(game):
    game.axis.do("write", text="Été, déjà")
    data = game.axis.client.get(f"{game.axis.url}log.csv", headers={"Accept-Language": "fr"}).content
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=";"))[-1][4] == "Été, déjà"


@pytest.mark.parametrize("formula", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "x;=1+1", "x,=1+1", "x\n=1+1", 'x;"=1+1'])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(formula, language):
    game = Game("marmitages", blue=formula)
    game.blue.do("write", text=formula)
    text = game.blue.client.get(f"{game.blue.url}log.csv", headers={"Accept-Language": language}).text
    assert "1+1" in text or "SUM(1)" in text
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_the_whole_log_goes_back_page_by_page(game, monkeypatch):
    monkeypatch.setattr("tracker.engine.log.PAGE", 1)
    for number in range(9):
        game.axis.do("write", text=f"Line {number}")
    found, query = [], ""
    while query is not None:
        page = soup(game.axis.client.get(f"{game.axis.url}log/{query}").text)
        found.append([words(line) for line in page.select(".said")])
        query = (page.find("a", string="Older entries") or {}).get("href")
    assert [len(lines) for lines in found] == [5, 5, 1]
    assert (found[0] + found[1])[:9] == [f"Line {number}" for number in reversed(range(9))]


@pytest.mark.parametrize("name", [MARKUP, "=1+1", "../../etc/passwd", 'a"\r\nSet-Cookie: x', "Битва"])
def test_a_file_s_name_is_plain_whatever_the_game_s(name):
    game = Game(name=name)
    for path, ending in (("log.txt", "txt"), ("log.csv", "csv"), ("export.json", "json")):
        disposition = game.axis.get(path)["Content-Disposition"]
        assert re.fullmatch(rf'attachment; filename="[a-z0-9][a-z0-9-]*\.{ending}"', disposition)


def typhoon(console):
    [game] = console.make(name=MARKUP)
    game.gm.do("load-roster", side="axis", cells=f"Aircraft\tRole\tRating\nA{MARKUP}\tfighter\t2")
    game.gm.do("lose-units", side="axis", names=MARKUP, box="cadre")
    game.gm.do("attack", attack=12, defense=4, hex="<script>", then="declare")
    game.gm.do("launch", purpose="interdiction", hex="<script>")
    return game


def marmitages(console):
    [game] = console.make("marmitages", name=MARKUP, blue=MARKUP, fog_of_war="false")
    game.gm.do("open-deployment")
    game.gm.do("add-line", side="blue", item="infantry", name=MARKUP)
    [line] = whole(game)["state"]["armyline"]
    game.gm.do("place", line=line, to="B2")
    game.gm.do("ready")
    return game


@pytest.mark.parametrize("make", [typhoon, marmitages])
def test_markup_in_any_name_stays_text_on_every_page(make):
    console = Console()
    game = make(console)
    replies = [game.gm.post("remind", turn=1, text=MARKUP, why=MARKUP), game.gm.post("count", name=MARKUP, delta=1)]
    replies += [game.gm.post(action, text=MARKUP) for action in ("write", "announce")]
    replies += [console.get(), console.get("cards/"), console.get("sheets/"), console.client.get("/")]
    for each in (game, imported(whole(game))):
        query = {"after": 0, "number": 999, "tool": "select", "tapped": "B2"}
        paths = addresses("s", make.__name__, token=each.gm.url.split("/")[2])
        replies += [each.host.get(each.seats_url), *(each.gm.client.get(path, query) for _, path in paths)]
    pages = [reply.text for reply in replies if reply["Content-Type"].startswith("text/html")]
    assert not [page for page in pages if "<script>" in page]
    assert sum(MARKUP in soup(page).get_text() for page in pages if page) >= 20
