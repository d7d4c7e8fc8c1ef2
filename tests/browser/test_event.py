"""Setting up once: an event from a scenario, and a checked campaign from its link."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import TABLET, press, settle, tab
from tests.browser.test_access import NARROW, faults
from tests.remote import Device, RemotePlayer

pytestmark = pytest.mark.long


class Taps:
    def __init__(self, page):
        self.page, self.count = page, 0

    def on(self, role, name):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.page.wait_for_load_state()
        self.count += 1


def faults_on_a_phone(page):
    page.set_viewport_size(NARROW)
    found = faults(page)
    page.set_viewport_size(TABLET)
    return found


def more(page, name):
    tab(page, "More")
    page.locator(".subtabs").get_by_role("link", name=name, exact=True).click()
    return page.locator(f"[data-pane='more/{name.lower()}']")


def save(page, name, briefing):
    pane = more(page, "Scenario")
    pane.get_by_role("textbox", name="Name", exact=True).fill(name)
    pane.get_by_role("textbox", name="Briefing").fill(briefing)
    return pane.get_by_role("button", name="Save as a scenario")


def play_to_the_end(server, opening_link, winner):
    device = Device(server.url)
    with device.http:
        gm = RemotePlayer(device.get(opening_link).url, device).sit()
        gm.do("ready")
        gm.do("end-turn", turn=0, phase="bombardment")
        gm.do("count", name="red_losses", delta=2)
        gm.do("finish", winner=winner)


def test_six_tables_of_a_scenario_are_made_in_ten_taps_and_followed_on_the_wall(screens, server):
    seat = screens.start("Marmitages")["Game master"]
    device = Device(server.url)
    with device.http:
        author = RemotePlayer(seat, device).sit()
        author.do("set-objectives", objectives="C3", last_turn=1)
        author.do("open-deployment")
        author.do("place-unlisted", side="blue", item="infantry", to="C3", anywhere=True)
    page = screens.seat(seat)
    button = save(page, "The ridge", "Hold it until dusk.")
    page.get_by_role("checkbox", name="Include the deployment").check()
    found = faults_on_a_phone(page)
    button.click()
    expect(page.get_by_role("heading", name="The ridge")).to_be_visible()
    found += faults_on_a_phone(page)

    taps = Taps(page)
    taps.on("button", "Make several tables")
    form = page.locator("form[action$='/tables/marmitages/']")
    for _ in range(5):
        form.get_by_role("button", name="More: Tables").click()
        taps.count += 1
    taps.on("button", "Make the tables: Marmitages")
    expect(page.locator(".game h2")).to_have_text([f"The ridge, table {number}" for number in range(1, 7)])
    assert taps.count <= 10

    console = page.url.partition("?")[0].partition("#")[0]
    tables = [link.get_attribute("href") for link in page.get_by_role("link", name="Open", exact=True).all()]
    page.goto(screens.url + page.get_by_role("link", name="The wall").get_attribute("href"))
    expect(page.locator("#games > li")).to_contain_text(["Entente 1"] * 6)
    play_to_the_end(server, tables[1], "blue")
    play_to_the_end(server, tables[4], "red")
    expect(page.locator("#games mark")).to_have_text(["Victory: Entente", "Victory: Central Powers"])
    expect(page.locator("#standings tbody td")).to_have_text(["1", "0", "1"] * 2)
    found += faults_on_a_phone(page)

    page.goto(f"{console}results/")
    page.get_by_role("link", name="Winner").click()
    expect(page.locator(".results tbody td:last-child")).to_have_text(["Central Powers", "Entente", *["Not over"] * 4])
    assert found + faults_on_a_phone(page) == []


def test_a_checked_campaign_starts_from_its_link_in_a_new_browser_in_three_taps(screens):
    page = screens.seat(screens.start(first_game=True)["Table"])
    rulebook = more(page, "Rulebook")
    press(page, "It runs from 1 to 12")
    rulebook.get_by_role("textbox", name="Your rulebook says").fill("4")
    press(page, "Confirm", exact=True)
    expect(rulebook.locator("[data-do=reopen-value]")).to_have_count(2)
    rulebook.get_by_text("A table's cells").click()
    rulebook.locator("[data-fill^='table=combat&']").click()
    rulebook.locator("[data-fill='cell=0-4']").click()
    rulebook.get_by_role("textbox", name="Result").fill("-/3R")
    press(page, "Change the cell")
    expect(rulebook).to_contain_text("As printed")
    found = faults_on_a_phone(page)
    save(page, "Club campaign", "Bring the big map.").click()
    page.wait_for_url("**/scenario/*/")

    friend = screens.open(page.url.removeprefix(screens.url))
    taps = Taps(friend)
    taps.on("radio", "Two devices")
    taps.on("button", "Start Typhoon!")
    expect(friend.get_by_text("Bring the big map.")).to_be_visible()
    taps.on("link", "Axis")
    settle(friend)
    assert taps.count <= 3
    rulebook = more(friend, "Rulebook")
    expect(rulebook.locator("#set-rows_from_one")).to_be_checked()
    expect(rulebook.locator("#set-drm_limit")).to_have_value("4")
    rulebook.get_by_text("A table's cells").click()
    expect(rulebook.locator("[data-fill^='table=combat&']")).to_contain_text("✎")
    assert found == []
