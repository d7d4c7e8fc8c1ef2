"""The reference pages, which need no game."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders

from tests.games.typhoon.charts.asking import get
from tracker.games.typhoon.charts import CHARTS

# A question, then the row, the column and a part of each cell that it should light.
LIT_CELLS = (
    ("combat", {"attack": 9, "defense": 3, "die": 2, "river": True}, [("3", "3-1", "1*/2")]),
    ("combat", {"attack": 1, "defense": 4, "die": 10, "river": True}, [("11 or more", "1-4", "E/–")]),
    ("overrun", {"attack": 12, "defense": 2, "die": 7, "woods": True}, [("9 or more", "Result", "fails")]),
    ("surrender", {"die": 3}, [("1–3", "Result", "surrenders")]),
    ("surrender", {"die": 3, "in_command": True}, [("4 or more", "Result", "holds")]),
    ("move-cost", {"unit": "foot", "weather": "mud", "river": True}, [("Clear", "Mud", "2"), ("River", "Mud", "+2")]),
    (
        "allowance",
        {"unit": "soviet_motorized", "printed": 5},
        [("Soviet motorized", "Movement phase", "half")],
    ),
    (
        "action",
        {"action": "rail", "weather": "snow", "supplied": False},
        [("Rail movement (7.6)", "Out of supply", "no"), ("Rail movement (7.6)", "Snow", "yes (6)")],
    ),
    ("weather", {"turn": 4, "die": 7}, [("8", "Dry", "Dry with storm")]),
    ("air-initiative", {"die": 7}, [("6–7", "Result", "No air combat")]),
    ("air-combat", {"firer": 4, "target": 2, "die": 5}, [("5", "+2", "Damaged")]),
    ("anti-aircraft", {"side": "soviet", "hqs": 1, "die": 7}, [("8–9", "Result", "Aborts")]),
    (
        "air-readiness",
        {"side": "axis", "box": "flown", "weather": "mud", "storm": True},
        [("Axis, Flown", "Mud", "+3"), ("Axis, Flown", "Storm", "+2")],
    ),
    ("moscow-bombing", {"die": 4}, [("4–5", "Result", "supply unit")]),
)
# The lines of the cards, and the errata, that no calculation uses.
FOOTNOTES = {
    "combat": (
        "lost the die column",
        "read as 2R",
        "Armor attrition (9.3)",
        "roads and railroads have none",
        "unfrozen sea or lake hexside",
        "swamp hexside",
        "qualifying motorized division",
    ),
    "overrun": ("no zone of control and no support", "no minimum odds"),
    "move-cost": ("see 7.3.9", "only at a bridge", "5.1.4"),
    "allowance": ("only one of its two phases", "different order"),
    "action": ("Any “no” that applies wins",),
    "weather": ("second Frost result",),
    "replacements": ("from turn 6 to turn 19", "Cadre box costs 1", "Active box", "takes an engineer"),
    "victory": ("armor pool (14.3)", "withdrawal missed (14.2.3)", "(16.0)", "(19.5.1)", "(19.5.4)"),
    "air-initiative": ("Flown box", "pairs the units"),
    "air-combat": ("at the same time", "bombers never", "11.2.3f", "aborting unit goes to the Flown box"),
    "anti-aircraft": ("six neighbours", "division size", "no zone of control", "once for each unit"),
    "air-readiness": ("first drop to Flown", "none climbs two boxes", "air replacement"),
    "moscow-bombing": ("only in scenario 5",),
    "legend": ("first three are armor", "type A replacements", "with a W", "nothing in a stack"),
}


def page(slug, /, **question):
    response = get(f"/charts/typhoon/{slug}/", question)
    assert response.status_code == 200
    return BeautifulSoup(response.text, "lxml")


def lit_rows(soup):
    return [[cell.text for cell in row.select("th, td")] for row in soup.select("tr:has(td.lit-line)")]


def test_the_index_links_every_chart_and_the_legends():
    links = {link["href"] for link in BeautifulSoup(get("/charts/typhoon/", {}).text, "lxml").select("a")}
    assert links >= {f"/charts/typhoon/{slug}/" for slug in ("legend", *(chart.slug for chart in CHARTS))}


@pytest.mark.parametrize("slug", [chart.slug for chart in CHARTS])
def test_every_page_opens_on_a_worked_example(slug):
    soup = page(slug)
    assert soup.select_one("form[data-calculator] .headline").text
    assert not soup.select(".problem")


@pytest.mark.parametrize(("slug", "question", "expected"), LIT_CELLS, ids=[case[0] for case in LIT_CELLS])
def test_the_cell_in_use_is_lit(slug, question, expected):
    cells = page(slug, **question).select("td.lit-cell[aria-current]")
    for cell, (row, column, content) in zip(cells, expected, strict=True):
        heading = cell.find_parent("table").select("thead th")[cell.parent.index(cell)]
        assert (cell.parent.th.text, heading.text) == (row, column)
        assert content in cell.text


def test_before_the_roll_the_whole_column_is_lit():
    cells = page("combat", attack=40, defense=4).select("td.lit-line")
    assert [cell.text for cell in cells] == ["–/E"] * 7 + ["–/3R"] * 2 + ["–/2R"] * 2 + ["–/1R"]


def test_the_combat_effects_in_play_are_lit():
    effects = page("combat", attack=9, defense=3, terrain="hills", attack_2=4, major_river_2=True, defense_air=1)
    assert [row[0] for row in lit_rows(effects.select("table")[1])] == [
        "Hills",
        "Major river (8.3.6b)",
        "Defender's air",
    ]
    assert lit_rows(page("combat", attack=9, defense=3, lake=True))[0][0] == "Sea or lake hexside"


def test_charts_that_are_read_across_light_the_row():
    assert lit_rows(page("turn", turn=13)) == [["13", "24–25 Oct", "Mud", "–", "8", ""]]
    assert lit_rows(page("replacements", scenario=4, die=10, weather="mud")) == [["11", "0", "3", "R, N"]]
    assert lit_rows(page("replacements", scenario=5, die=1, mandated_attacks=3)) == [["0 or less", "6", "2", "S, V"]]
    assert lit_rows(page("victory", held="kursk")) == [["Kursk P4932", "2", "–", "3", "3"]]


def test_the_day_s_weather_lights_its_whole_column():
    soup = page("move-cost", unit="foot", weather="mud")
    assert [head.text for head in soup.select("thead .lit-line")] == ["Mud"]
    assert [cell.text for cell in soup.select("td.lit-line, td.lit-cell")][:3] == ["2", "3", "2"]


def test_the_weather_s_die_is_entered_on_a_strip_of_what_it_gives():
    soup = page("weather", turn=7, die=9)
    assert soup.select_one(".face.rolled")["aria-label"] == "Real die 9: Frost"
    assert not soup.select("[type=radio][name=die]")


def test_the_outlook_draws_a_bar_for_each_turn_left():
    assert [turn.text for turn in page("outlook", turn=41).select(".outlook b")] == ["41", "42", "43"]


def test_losses_count_under_every_plan_but_von_bocks():
    last = page("victory").select("tbody tr")[-1]
    assert [cell.text for cell in last.select("th, td")] == ["Step losses count", "yes", "no", "yes", "yes"]


def test_the_footnotes_are_on_their_pages():
    for slug, footnotes in FOOTNOTES.items():
        text = page(slug).text
        assert [footnote for footnote in footnotes if footnote not in text] == [], slug


def test_a_page_names_the_faulty_field_and_lights_nothing():
    soup = page("combat", attack=9, defense=0, die=3)
    assert soup.select_one(".problem").text.startswith("Defense: ")
    assert not soup.select(".lit-cell, .lit-line")


def test_the_legends_have_a_drawing_for_every_entry_on_the_cards():
    soup = page("legend")
    counts = {card.h2.text: len(card.select("li")) for card in soup.select("section:has(.legend)")}
    assert counts == {
        "Motorized units": 9,
        "Non-motorized units": 11,
        "Unit sizes": 4,
        "Non-combat units": 4,
        "Terrain": 18,
        "Markers": 18,
    }
    drawn = set(re.findall(r'id="([^"]+)"', Path(finders.find("typhoon/legend.svg")).read_text()))
    assert {use["href"].split("#")[1] for use in soup.select(".legend use")} <= drawn
