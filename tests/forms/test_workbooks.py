"""Rosters and army lists, from .xlsx, .xls and .ods files."""

import io
import zipfile
from random import Random

import openpyxl
import pytest
import xlwt
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.forms.test_spreadsheets import army, confirm, preview, rows
from tests.games.marmitages.field import deploying
from tests.games.typhoon.reading import sheet
from tests.players import soup, words

pytestmark = pytest.mark.django_db
# 8 at 1.125, 2 at the rules' 2, and 20 at the rules' 1.
LIST = [
    ["Verdun"],
    [],
    ["Unit", "Number", "Name", "Price"],
    ["Infantry", 8, 'Les "Diables"; d’élite', 1.125],
    ["Armor", 2, "", "", "still to paint"],
    ["Artillery", 20],
    ["Total", 30],
]
POINTS = "33 of 100 points"


@pytest.fixture
def field():
    return deploying()


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(hidden=(), far="", **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for line in lines:
            tab.append(line)
        if far:
            tab[far] = "x"
    return saved(book)


def xls(**tabs):
    book = xlwt.Workbook()
    for name, lines in tabs.items():
        tab = book.add_sheet(name)
        for row, line in enumerate(lines):
            for column, cell in enumerate(line):
                tab.write(row, column, cell)
    return saved(book)


def ods(tail="", **tabs):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def table(name, lines):
        body = "".join(
            f"<table:table-row>{''.join(map(cell, line)) or '<table:table-cell/>'}</table:table-row>" for line in lines
        )
        return f'<table:table table:name="{name}">{body}{tail}</table:table>'

    tables = "".join(table(*each) for each in tabs.items())
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content><office:spreadsheet>{tables}</office:spreadsheet></office:document-content>",
        )
    return file.getvalue()


def repeated(cell):
    return (
        '<table:table-row table:number-rows-repeated="1000000">'
        f'<table:table-cell table:number-columns-repeated="16000" {cell}/></table:table-row>'
    )


def padded(data, padding):
    with zipfile.ZipFile(file := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/image1.png", padding)
    return file.getvalue()


def in_the_builder(client, data):
    return client.post("/charts/marmitages/army/", {"file": SimpleUploadedFile("list", data)})


every_format = pytest.mark.parametrize("book", [xlsx, xls, ods])


@every_format
def test_a_workbook_loads_in_a_game_and_in_the_builder(field, client, book):
    data = book(Notes=[["Painted in May"]], Army=LIST)
    reply = army(field, data)
    for text in (words(soup(reply.text)), words(soup(in_the_builder(client, data).text))):
        assert POINTS in text and "Read from the sheet “Army”." in text and "as totals: 7." in text
    confirm(field.game.blue, reply)
    assert POINTS in field.game.blue.reads("blue-army")
    assert 'Les "Diables"; d’élite' in field.game.blue.reads("blue-army")


def test_a_roster_loads_from_a_workbook(game):
    data = xlsx(Air=[["Aircraft", "Number", "Moscow"], ["MiG-3", 2, True]])
    confirm(game.soviet, reply := preview(game.soviet, "load-roster", "soviet", data))
    assert sheet(game.soviet, "soviet") == {"Ready": ["MiG-3 #1", "MiG-3 #2"]}
    assert "Read from" not in reply.text


@every_format
def test_a_bad_row_is_named_by_its_sheet_and_its_row(field, book):
    text = army(field, book(Notes=[["x"]], Army=[[], [], ["", "Unit", "Number"], ["", "Zeppelin", 1]])).text
    assert "Sheet “Army”" in text and "Line 4: Unit: “Zeppelin”" in text
    assert "No row names the columns" in army(field, book(Notes=[["x"]], Blank=[])).text


def test_a_formula_s_error_is_not_a_blank(field):
    assert "cell D8 holds the error #REF!" in army(field, xlsx(Army=[*LIST, ["Gas", 1, "", "#REF!"]])).text


def test_a_sheet_that_is_bare_or_hidden_gives_way(field):
    reply = army(field, xlsx(hidden=["Old"], Blank=LIST[:3], Old=LIST[:4], Army=LIST, Reserve=LIST[:5]))
    assert POINTS in reply.text and "Sheets left out: Reserve, Old, Blank." in reply.text


@every_format
def test_a_damaged_workbook_is_called_so(field, client, book):
    data = book(Army=LIST)[:300]
    for reply in (army(field, data), in_the_builder(client, data)):
        assert reply.status_code == 422 and "This workbook is damaged" in reply.text


HEAVY = {
    "a far cell": lambda: xlsx(far="XFD1048576", Army=LIST),
    "a cell at 2 GB": lambda: xlsx(far="ZZ100000", Army=LIST),
    "repeats": lambda: ods(repeated('office:value-type="float" office:value="1"'), Army=LIST),
    "zeros": lambda: padded(xlsx(Army=LIST), bytes(51_000_000)),
    "one long text in every row": lambda: xls(Army=LIST + [["Gas", 1, "x" * 30_000]] * 100),
}


@pytest.mark.parametrize("name", HEAVY)
def test_a_small_file_that_unpacks_large_is_refused(field, name):
    reply = army(field, HEAVY[name]())
    assert reply.status_code == 422 and "too large once unpacked" in reply.text


def test_empty_cells_that_repeat_to_the_sheet_s_end_are_nothing(field):
    assert POINTS in army(field, ods(repeated(""), Army=LIST)).text


def test_every_file_has_the_same_limit_and_what_previews_loads(field, client):
    def workbook(size):
        return padded(xlsx(Army=[["Unit", "Number"], ["Infantry", 100]]), Random(0).randbytes(size))

    def text(size):
        return ("Unit;Number;Remarks\n" + f"Infantry;1;{'é' * (size // 200)}\n" * 100).encode()

    for make in (workbook, text):
        reply = army(field, make(900_000))
        assert rows(reply) and len(soup(reply.text).find(attrs={"name": "cells"})["value"]) < 2000
        confirm(field.game.blue, reply)
        assert "100 of 100 points" in field.game.blue.reads("blue-army")
        for reply in (army(field, make(1_100_000)), in_the_builder(client, make(3_000_000))):
            assert reply.status_code == 413 and "at once, which is 1000 kB" in reply.text


def test_cells_that_could_not_be_posted_again_are_refused_at_the_preview(field):
    reply = army(field, ("Unit;Number\n" + f"Infantry{'!' * 5000};1\n" * 100).encode())
    assert reply.status_code == 413 and "1000 kB" in reply.text
