"""Rosters and army lists, from a CSV file or from pasted cells."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.games.marmitages.field import deploying
from tests.games.typhoon.reading import sheet
from tests.players import soup, words
from tests.reading import latest, stored

pytestmark = pytest.mark.django_db
ARMY = "Unit;Number;Name;Price\nInfantry;4;;\nOther;2;Sapeurs d’élite;2,5\n"
ROWS = [["Infantry", "4", "", ""], ["Other", "2", "Sapeurs d’élite", "2.5"]]


@pytest.fixture
def field():
    return deploying()


def preview(player, loader, side, data):
    """Bytes are a file, and text is pasted."""
    sent = {"file": SimpleUploadedFile("list.csv", data)} if isinstance(data, bytes) else {"cells": data}
    return player.client.post(f"{player.url}preview/{loader}/", sent | {"side": side}, headers={"HX-Request": "true"})


def army(field, data):
    return preview(field.game.blue, "load-army", "blue", data)


def rows(reply):
    assert reply.status_code == 200, reply.text
    return [[cell.text for cell in row.select("td")] for row in soup(reply.text).select("tbody tr")]


def confirm(player, reply):
    form = soup(reply.text).form
    player.do(form["data-do"], **{field["name"]: field["value"] for field in form.select("input")})


SAVED_AS = {
    "pasted": ARMY.replace(";", "\t"),
    "utf-8": ARMY.encode(),
    "bom": ARMY.encode("utf-8-sig"),
    "windows": ARMY.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": ARMY.replace(";", "\t").encode("utf-16"),
    "old mac lines": ARMY.replace("\n", "\r").encode(),
    "commas": ARMY.replace(",", ".").replace(";", ",").encode(),
    "quoted decimal comma": ARMY.replace(";", ",").replace("2,5", '"2,5"').encode(),
    "title": f"My list, for Verdun;;;\n;;;\n{ARMY}".encode(),
    "separator hint": f"sep=;\n{ARMY}".encode(),
    "blank rows": ARMY.replace("\n", "\n\n;;;\n").encode(),
    "letter case": ARMY.replace("Unit;Number", "UNITS;number").replace("Infantry", "iNFANTRY").encode(),
    "spaces": ARMY.replace(";", " ;\u00a0").encode(),
    "empty first column": "".join(f"\t{line}\n" for line in ARMY.replace(";", "\t").splitlines()),
    "other order": "Price;Name;Qty;Type\n;;4;Infantry\n2,5;Sapeurs d’élite;2,0;Other",
}


def test_a_list_reads_the_same_however_it_was_saved(field):
    for name, data in SAVED_AS.items():
        assert rows(army(field, data)) == ROWS, name


def test_a_preview_stores_nothing_and_its_button_loads_what_it_showed(field):
    field.game.blue.page()
    before, reply = stored(field.game), army(field, SAVED_AS["windows"])
    # Four infantry at 1 point, and two at 2.5.
    assert "9 of 100 points" in reply.text
    assert stored(field.game) == before
    confirm(field.game.blue, reply)
    assert "9 of 100 points" in field.game.blue.reads("blue-army")
    assert "Sapeurs d’élite" in field.game.blue.reads("blue-army")
    field.game.blue.undo()
    assert stored(field.game) == before


def test_the_preview_says_what_it_leaves_out(field):
    reply = army(field, "Unit;Number;Painted\nInfantry;4;yes\nTotal;4;\n")
    assert rows(reply) == [["Infantry", "4"]]
    assert "Columns left out: Painted." in reply.text and "Lines left out as totals: 3." in reply.text


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ("Title\n\nUnit;Number\nInfantry;4\n\nZeppelin;1", "Line 6: Unit: “Zeppelin” is not one of"),
        ('Unit;Number;Name\nInfantry;4;"Two\nlines"\nArmor;many', "Line 4: Number: “many” is not a number"),
        ("Unit;Number\nInfantry;4\nArmor;1,5", "Line 3: Number: it must be a whole number"),
        ("Unit;Number\nArmor;x\nInfantry;4\nZeppelin;1\nGas;-1", "a number. Lines 4, 5 are wrong too."),
        ("Unit;Number\nInfantry;4\nArmor 2", "Line 3: Unit: “Armor 2” is not one of"),
        ("Unit;Number\nInfantry;0\nArmor;", "Line 2: its number is 0 or blank"),
        ("Unit;Number;Price\nInfantry;4;1.250", "Line 2: Price of each: “1.250” could be thousands or decimals"),
        ("Unit,Number,Price\nInfantry,4,2,5", "Line 2: there are more cells than columns"),
        ("Unit,Number,Price,\nInfantry,4,2,5", "Line 2: there are more cells than columns"),
        ('Unit;Number;Name\nInfantry;4;"Open\nArmor;1;', "Line 2: a quotation mark is not closed"),
        ("Unit;Number\nInfantry;4\nOther;1", "Line 3: A line that plays as nothing else needs a name"),
        ("Unit;Nb;Qty\nInfantry;4;5", "Line 1: two columns are read as Number: “Nb” and “Qty”"),
        ("Infantry;4", "No row names the columns. It needs Unit, Number"),
        ("Unit;Number\n", "There is no row under"),
        ("Unit;Number\n" + "Infantry;1\n" * 501, "Line 502: at most 500 rows"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_row_is_named_by_its_line_and_the_old_list_stays(field, cells, reason):
    field.game.blue.do("enlist", side="blue", item="cavalry", delta=3)
    before = stored(field.game)
    assert reason in words(soup(army(field, cells).text))
    assert reason in field.game.blue.refused("load-army", side="blue", cells=cells)
    assert stored(field.game) == before


def test_a_file_that_is_no_csv_is_told_apart(field):
    for data, reason in ((b"PK\x03\x04...", "workbook"), (b"\x89PNG\0\0", "not text")):
        assert reason in army(field, data).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_odd_names_keep_their_letters(field, encoding):
    for name in ("É", "½ ×§¤ «»", "Œuvre à ÉÉÉ", "coding: cp1252 é", "€€€€€€€€€€€€"):
        assert rows(army(field, f"Unit;Number;Name\nGas;1;{name}".encode(encoding))) == [["Gas points", "1", name]]


LINE_TOTALS = """Unité;Nombre;Prix
Infanterie;10;10
Unités cyclistes;4;4
Unités de cavalerie;;
Sous-total;;14
Blindés;5;10
Total des troupes;;24
"""


@pytest.mark.parametrize(
    ("cells", "points", "reading"),
    [
        (LINE_TOTALS, 24, "“Prix” is read as the total of each line"),
        ("Unit;Number;Price\nInfantry;6;6\nArmor;2;4\nGreen infantry;3;2", 12, "the total of each line"),
        ("Unit;Number;Name;Price\nOther;3;Mines;20\nOther;2;Dogs;5\nSubtotal;;;25", 25, "the total of each line"),
        ("Unit;Number;Price\nInfantry;6;1\nArmor;2;2\nTotal;8;3", 10, "“Price” is read as the price of each"),
        ("Unit;Number;Price\nInfantry;2;2\nTotal;;4", 4, "the price of each"),
        ("Unit;Number;Name;Price\nInfantry;2;Guards;2", 4, "the price of each"),
        ("Unit;Number;Price\nInfantry;2;3\nArmor;2;5\nTotal;4;8", 16, "the price of each"),
        ("Unit;Number;Price\nInfantry;12;1,5\nArmor;2;5\nTotal;;6,5", 28, "the price of each"),
        ("Unit;Number;Price of each\nInfantry;6;6", 36, ""),
        ("Unit;Number;Line total\nInfantry;6;9", 9, ""),
        ("Name;Unit;Number\nTotal war veterans;Infantry;4E+00\nTroops total;;4", 4, ""),
    ],
)
def test_a_price_is_that_of_each_or_of_the_line_and_the_preview_says_which(field, client, cells, points, reading):
    reply = army(field, cells)
    for shown in (reply, client.post("/charts/marmitages/army/", {"cells": cells})):
        text = words(soup(shown.text))
        assert f" {points} of 100 points" in text
        assert reading in text if reading else "is read as" not in text
    confirm(field.game.blue, reply)
    assert f" {points} of 100 points" in field.game.blue.reads("blue-army")


def test_subtotals_and_blank_numbers_are_listed_as_left_out(field):
    text = army(field, LINE_TOTALS).text
    assert "as totals: 5, 7." in text and "0 or blank: 4." in text


def test_a_column_s_own_name_wins_over_an_alias(game):
    reply = preview(game.axis, "load-roster", "axis", "Unit,Aircraft,Number\nStG 2,Ju 87,3")
    assert rows(reply) == [["Ju 87", "3"]] and "Columns left out: Unit." in reply.text


def test_a_row_far_wider_than_any_list_is_refused(field):
    assert "Line 1: at most 200 columns" in army(field, "Unit;Number" + ";x" * 90_000 + "\nInfantry;4").text
    assert rows(army(field, "Unit;Number" + ";" * 16_000 + "\nInfantry;4")) == [["Infantry", "4"]]


def test_the_army_builder_reads_a_file_with_no_game(client):
    reply = client.post("/charts/marmitages/army/", {"file": SimpleUploadedFile("list.csv", SAVED_AS["windows"])})
    assert "9 of 100 points" in words(soup(reply.text))
    assert "Line 2" in client.post("/charts/marmitages/army/", {"cells": "Unit;Number\nZeppelin;1"}).text


def test_a_roster_fills_both_sheets_in_one_entry(game):
    cells = "Aircraft\tNumber\tRole\tAir combat\tSide\tMoscow\nju 87\t2\nFw 190\t\tF\t5\nMiG-3\t1\t\t\tUSSR\tx"
    confirm(game.table, preview(game.table, "load-roster", "axis", cells))
    assert sorted(sheet(game.table, "axis")["Ready"]) == ["Fw 190 #1", "Ju 87 #1", "Ju 87 #2"]
    assert sheet(game.table, "soviet") == {"Ready": ["MiG-3 #1"]}
    assert "★" in words(game.table.panel("soviet-sheet").select_one(".piece"))
    assert "4 air units join" in latest(game.table)


@pytest.mark.parametrize(
    ("row", "reason"),
    [("Zeppelin;1", "give its role"), ("Yak-1;1", "flies for the other side"), ("Yak-1;1;Soviet", "Only Soviet")],
)
def test_a_roster_is_not_half_loaded(game, row, reason):
    refusal = game.axis.refused("load-roster", side="axis", cells=f"Aircraft;Number;Side\nJu 87;2\n{row}")
    assert refusal.startswith("Line 3:") and reason in refusal
    assert sheet(game.axis, "axis") == {}


def test_the_preview_is_refused_whenever_the_loading_would_be(game):
    def both(player):
        cells = "Aircraft\nJu 87"
        replies = preview(player, "load-roster", "axis", cells), player.post("load-roster", side="axis", cells=cells)
        return {(reply.status_code, reply.text.strip()) for reply in replies}

    assert both(game.spectator) == {(403, "A spectator only watches.")}
    assert both(game.soviet) == {(422, "Line 2: Only Axis can do that.")}
    game.gm.do("pause", paused=True)
    assert both(game.axis) == {(422, "The game master has paused the game.")}
