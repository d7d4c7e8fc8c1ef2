"""A file or a list, as people save or type it, loads or is refused by its cell."""

import io
import zipfile

import openpyxl
import pytest
import xlwt

from tests.forms.files import not_imported, whole
from tests.forms.test_spreadsheets import army, confirm, preview, rows
from tests.forms.test_workbooks import ods, saved, xlsx
from tests.games.marmitages.field import deploying
from tests.reading import stored
from tests.rulesets.games import HEAD, ask, brought, opened, table
from tests.rulesets.maker.charts import PLAIN
from tests.rulesets.maker.desk import Desk
from tracker import __version__

pytestmark = pytest.mark.django_db
HEADER = ["Aircraft", "Number"]


def ods_with(cell):
    """A roster whose number is this cell, as LibreOffice writes it."""
    name = '<table:table-cell office:value-type="string"><text:p>Ju 87</text:p></table:table-cell>'
    return ods(f"<table:table-row>{name}{cell}</table:table-row>", Air=[HEADER])


def xls_with_error():
    tab = (book := xlwt.Workbook()).add_sheet("Air")
    for column, cell in enumerate(HEADER):
        tab.write(0, column, cell)
    tab.write(1, 0, "Ju 87")
    tab.row(1).set_cell_error(1, "#REF!")
    return saved(book)


BROKEN = {
    "xls": (xls_with_error, "holds the error #REF!"),
    "ods": (
        lambda: ods_with(
            '<table:table-cell table:formula="of:=#REF!" office:value-type="string" office:string-value="" '
            'calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>'
        ),
        "holds the error #REF!",
    ),
    "xlsx": (lambda: xlsx(Air=[HEADER, ["Ju 87", "=2+2"]]), "formula"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_number_that_a_formula_failed_to_give_is_refused_by_its_cell(game, name):
    make, cause = BROKEN[name]
    reply = preview(game.axis, "load-roster", "axis", make())
    assert reply.status_code == 422 and "B2" in reply.text and cause in reply.text


@pytest.mark.parametrize(
    ("value", "pattern", "shown"), [(1, "+0;-0;0", "+1"), (0.1, "0%", "10%"), (10, '0" %"', "10%"), (7, "000", "007")]
)
def test_a_workbook_s_cell_is_read_as_it_is_shown(value, pattern, shown):
    tab = (new := openpyxl.Workbook()).active
    tab.append(["Unit", "Number", "Name"])
    tab.append(["Infantry", 1, value])
    tab["C2"].number_format = pattern
    tab = (old := xlwt.Workbook()).add_sheet("Army")
    for column, (title, cell) in enumerate((("Unit", "Infantry"), ("Number", 1), ("Name", value))):
        tab.write(0, column, title)
        tab.write(1, column, cell, xlwt.easyxf(num_format_str=pattern if title == "Name" else "General"))
    field = deploying()
    for book in (new, old):
        assert rows(army(field, saved(book))) == [["Infantry", "1", shown]]


def test_an_ods_cell_is_read_as_it_is_shown():
    data = ods(Army=[["Unit", "Number", "Name"], ["Infantry", 1, 0.1]])
    with zipfile.ZipFile(io.BytesIO(data)) as plain, zipfile.ZipFile(file := io.BytesIO(), "w") as shown:
        for name in plain.namelist():
            shown.writestr(name, plain.read(name).replace(b'0.1"/>', b'0.1"><text:p>10%</text:p></table:table-cell>'))
    assert rows(army(deploying(), file.getvalue())) == [["Infantry", "1", "10%"]]


@pytest.mark.parametrize("between", ["\n", "\r\n", ", ", "\t"])
def test_lines_commas_and_tabs_part_every_list(game, between):
    names = ["1 Army", "2 Army", "3 Army"]
    typed = between.join(names)
    game.gm.do("lose-units", side="soviet", names=typed, box="cadre")
    assert [row["name"] for row in stored(game)["lostunit"].values()] == names
    own = opened(HEAD + "[boxes.reserve]\n")
    own.gm.do("add-units", box="reserve", units=typed)
    assert [row["name"] for row in stored(own)["unit"].values()] == names
    made = opened(Desk().paste(PLAIN, title="Siege").send({"boxes.1.label": "Reserve", "boxes.1.units": typed}).source)
    assert [row["name"] for row in stored(made)["unit"].values()] == names


@pytest.mark.parametrize(
    ("name", "item"),
    [
        ("Unités de soutien d'armes lourdes mobiles", "heavy_weapons"),
        ("Section de barbelés", "wire"),
        ("Chasseurs alpins", "infantry"),
    ],
)
def test_the_supplement_s_names_are_known(name, item):
    field = deploying()
    confirm(field.game.blue, army(field, f"Unité;Nombre\n{name};2"))
    [line] = stored(field.game)["armyline"].values()
    assert (line["item"], line["count"], line["mountain"]) == (item, 2, name == "Chasseurs alpins")


def test_a_price_may_name_its_points_and_a_dash_is_a_blank():
    assert rows(army(deploying(), "Unit;Number;Price\nInfantry;3;2 pts\nArmor;1;-")) == [
        ["Infantry", "3", "2"],
        ["Armor", "1", ""],
    ]


@pytest.mark.parametrize(
    "cells",
    [
        "Turn;Side;Text\n3;Axis;2nd Panzer arrives\n;Soviet;Siberians",
        "3 Axis 2nd Panzer arrives\n3 Soviet Siberians",
    ],
)
def test_a_schedule_loads_from_merged_cells_and_from_typed_lines(game, cells):
    confirm(game.gm, preview(game.gm, "load-schedule", "", cells))
    lines = [(row["turn"], row["side"], row["text"]) for row in stored(game)["reminder"].values()]
    assert lines == [(3, "axis", "2nd Panzer arrives"), (3, "soviet", "Siberians")]


def test_a_strength_and_a_differential_take_sums_and_halves():
    strength = table("   1-6 7+\n1-6 Low High", "columns = 'strength'", name="fire")
    differential = table("   0 +1 +2\n1-6 None One Two", "columns = 'differential'", name="shock")
    kind = brought(HEAD + strength + differential)
    assert [ask(kind, "fire", strength=typed, die=1)["result"] for typed in ("3+4", "1.5")] == ["High", "Low"]
    assert ask(kind, "shock", attack="3+4", defense="5.5", die=1)["result"] == "One"


def test_an_export_names_its_release_and_one_from_a_later_release_says_to_update(game):
    document = whole(game)
    assert document["release"] == __version__
    later = document | {"release": "99.0.0", "state": document["state"] | {"dragons": {}}}
    assert "Staffwork 99.0.0 wrote this file" in not_imported(later) and "Update Staffwork" in not_imported(later)
    document["log"][0]["changes"][0]["after"]["colour"] = "red"
    assert "colour”, which Staffwork" in not_imported(document) and "damaged" not in not_imported(document)


@pytest.mark.parametrize("cells", ["Turn;Text\n3+4;Siberians", "3 " + "x" * 140_000], ids=["two turns", "endless"])
def test_a_schedule_s_line_that_cannot_be_read_is_refused_by_its_number(game, cells):
    assert "Line " in game.gm.refused("load-schedule", cells=cells)
