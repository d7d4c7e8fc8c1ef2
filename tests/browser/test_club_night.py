"""A club night: nine players and three rounds, run from a phone, with the wall on a projector."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, press, settle, tab
from tests.browser.test_access import faults
from tests.remote import Device

pytestmark = pytest.mark.long
PROJECTOR = {"width": 1920, "height": 1080}
PLAYERS = ["Lee, Ann", "Zoé", "Ben", "Cleo", "Dan", "Eve", "Finn", "Gus", "<b>Hal"]
COUNTS_TAPS = """
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => sessionStorage[type] = Number(sessionStorage[type] ?? 0) + 1, true);
"""
CUT_OFF = """() => [...document.querySelectorAll("#games > li:not([hidden]), #ranking, html")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).map((box) => box.id)"""
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll("li:not([hidden]) .players b, tr:not([hidden]) th[scope=row]")]
  .map((name) => parseFloat(getComputedStyle(name).fontSize)))"""


def tables_on(console):
    return [table.locator(".contender span").all_inner_texts() for table in console.locator("fieldset.match").all()]


def tap_winner(console, name):
    button = console.locator(".contender").filter(has=console.get_by_text(name, exact=True)).first
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def start_next_round(console, number):
    """Returns its tables, once it has taken at most three taps and no key."""
    console.evaluate("sessionStorage.pointerdown = sessionStorage.keydown = 0")
    console.get_by_role("button", name=f"Pair round {number}").click()
    console.get_by_role("button", name=f"Start round {number}").click()
    console.get_by_role("button", name="Run the clock").click()
    expect(console.get_by_role("button", name="Hold the clock")).to_be_visible()
    assert console.evaluate("[sessionStorage.pointerdown, sessionStorage.keydown]") == ["3", "0"]
    return tables_on(console)


def test_nine_players_play_three_rounds_with_a_drop_a_no_show_and_a_correction(screens):
    console = screens.device(PHONE)
    console.add_init_script(COUNTS_TAPS)
    console.on("dialog", lambda question: question.accept())
    console.goto(screens.url)
    console.get_by_role("button", name="Game master's console").click()
    console.get_by_role("link", name="Enter the players").click()
    address = console.url.removesuffix("players/")
    console.get_by_role("textbox").fill("\n".join(["Name", *PLAYERS, "ZOE"]))
    console.get_by_role("button", name="Add the players").click()
    console.get_by_role("button", name="One player", exact=True).click()
    expect(console.get_by_text("9 players added.")).to_be_visible()
    found = faults(console)
    console.get_by_role("link", name="Hand out their links").click()
    found += faults(console)
    links = {
        card.locator("h2").inner_text(): re.sub("^.*(?=/player/)", "", card.get_by_role("textbox").input_value())
        for card in console.locator(".player-links > li").all()
    }

    console.goto(address)
    console.get_by_role("button", name="Pair round 1").click()
    names = console.locator("#seating .chip b")
    expect(names).to_have_count(9)
    first, *_, bye = names.all_inner_texts()
    console.get_by_role("checkbox").nth(0).click()
    console.get_by_role("checkbox").nth(8).click()
    expect(names.last).to_have_text(first)
    console.reload()
    expect(names.first).to_have_text(bye)
    found += faults(console)
    phone = screens.open(links[bye], viewport=PHONE)
    phone.on("dialog", lambda question: question.accept())
    console.get_by_role("button", name="Start round 1").click()
    console.get_by_role("button", name="Start the round clock").click()
    wall = screens.open(console.get_by_role("link", name="The wall").get_attribute("href"), viewport=PROJECTOR)
    tables, points = tables_on(console), dict.fromkeys(PLAYERS, 0) | {first: 1}
    expect(wall.locator("#games .players b")).to_have_text([name for table in tables for name in table])

    # The first table's Axis concedes from a phone, and the second's Soviet never comes.
    expect(phone.get_by_text(f"Round 1, table 1, you are Axis, against {tables[0][1]}.")).to_be_visible()
    found += faults(phone) + faults(console)
    phone.get_by_role("link", name="Take your seat").click()
    settle(phone)
    tab(phone, "More")
    phone.get_by_role("link", name="Result", exact=True).click()
    press(phone, "Victory: Soviet")
    phone.get_by_role("link", name="Your next round").click()
    expect(phone.get_by_text("You lost")).to_be_visible()
    expect(console.locator(".contender[aria-pressed=true] span")).to_have_text([tables[0][1]])
    finished = console.locator("#games > li").first
    expect(finished).to_contain_text("Victory: Soviet")
    expect(finished).not_to_contain_text("to move")
    absent = tables[1][1]
    for name in (tables[1][0], tables[2][0], tables[3][1]):
        tap_winner(console, name)
        points[name] += 1
    points[tables[0][1]] += 1
    console.get_by_role("link", name="Players").click()
    console.get_by_text(absent, exact=True).click()
    console.get_by_role("button", name="Drops out").click()
    expect(console.get_by_text("dropped out")).to_be_visible()
    console.get_by_role("link", name="Game master's console").click()

    met, mistaken = [set(table) for table in tables], tables[2]
    for number in (2, 3):
        tables = start_next_round(console, number)
        assert sorted(name for table in tables for name in table) == sorted(set(PLAYERS) - {absent})
        assert not [table for table in tables if set(table) in met]
        met += map(set, tables)
        expect(phone.get_by_text(f"Round {number}, table")).to_be_visible()
        expect(wall.locator("#games h2")).to_have_text(
            [f"Table {table}" for table in range(1, 5)], use_inner_text=False
        )
        expect(wall.locator("#games .players b")).to_have_text([name for table in tables for name in table])
        for name, _ in tables:
            tap_winner(console, name)
            points[name] += 1

    console.get_by_role("link", name="Results").click()
    first_round = console.locator("section").filter(has=console.get_by_role("heading", name="Round 1"))
    with console.expect_navigation():
        first_round.locator(".contender").filter(has_text=mistaken[1]).click()
    points[mistaken[0]] -= 1
    points[mistaken[1]] += 1
    for page in (console, wall):
        for name, total in points.items():
            expect(page.locator("#standings tr").filter(has_text=name).locator("b")).to_have_text(str(total))
    assert found + faults(console) + faults(wall) == []


@pytest.mark.parametrize("tables", [4, 40])
def test_the_wall_pages_through_every_table_and_player_in_large_type(screens, server, tables):
    master, names = Device(server.url), [f"Maximilian von Hohenzollern-Sigmarin {n:03}" for n in range(2 * tables)]
    with master.http:
        master.get("/")
        console = master.post("/console/", {"new": "true", "name": "Winter night"}).url
        master.post(f"{console}players/", {"players": "\n".join(names)})
        master.post(f"{console}rounds/", {"game": "typhoon"})
        wall = screens.device(PROJECTOR)
        wall.clock.install()
        wall.goto(screens.url + re.search("/wall/[^/]+/", master.get(console).text)[0])
        for is_under_way in (False, True):
            for table in range(1, tables // 2 + 1) if is_under_way else ():
                master.post(f"{console}result/", {"round": 1, "table": table, "winner": "axis"})
            expect(wall.locator("#games.pairings")).to_have_count(0 if is_under_way else 1)
            at_tables, ranked = set(), set()
            for _ in range(20):
                at_tables |= set(wall.locator("#games .players b:visible").all_inner_texts())
                ranked |= set(wall.locator("#standings tbody th:visible").all_inner_texts())
                assert wall.evaluate(CUT_OFF) == [] and wall.evaluate(SMALLEST_NAME) >= 24
                if at_tables == ranked == set(names):
                    break
                wall.clock.fast_forward(8000)
            assert at_tables == ranked == set(names)
