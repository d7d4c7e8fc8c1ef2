"""What an open page can still do with no network, and what it says about the rest."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TABLET, counter, links, settle, strength, tab
from tests.browser.test_access import addresses

NEEDS_SERVER = "This needs the server"


def cut(page):
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    expect(page.get_by_text("Not connected")).to_be_visible()


def face(page, number):
    return page.get_by_role("button", name=re.compile(rf"^Real die {number}\b"))


@pytest.mark.parametrize("viewport", [TABLET, PHONE], ids=["tablet", "phone"])
def test_the_strip_follows_and_a_real_die_shows_its_cell_and_counts_later(screens, viewport):
    page = screens.seat(screens.start()["Table"], viewport=viewport)
    cut(page)
    tab(page, "Combat")
    for name in ("5-1", "+1"):
        page.get_by_role("radio", name=name, exact=True).check()
    cell = face(page, 3).get_attribute("aria-label").partition(": ")[2]
    assert cell.startswith("Defender loses 2 steps")
    face(page, 3).click()
    expect(page.locator(".waiting-roll .headline")).to_have_text(cell)
    expect(page.locator(".waiting-roll")).to_be_in_viewport()
    expect(page.get_by_text("Taps waiting to be sent: 1")).to_be_visible()

    page.context.set_offline(False)
    expect(page.locator("#p-results .headline")).to_have_text(cell)
    expect(page.locator(".waiting-roll")).to_have_count(0)
    page.get_by_role("button", name="Apply").click()
    expect(counter(page)).to_have_text("2")


def test_strengths_say_that_they_need_the_server_and_show_no_old_strip(screens):
    page = screens.seat(screens.start()["Table"] + "#combat/attack")
    for name, figure in (("Attack", "12"), ("Defense", "4")):
        strength(page, name).fill(figure)
    form = page.locator("#attack-form")
    expect(form).to_contain_text("12 against 4: 3-1")
    cut(page)
    strength(page, "Attack").fill("24")
    expect(form.get_by_text(NEEDS_SERVER)).to_be_visible()
    assert form.locator(".face > span:visible").count() == 0
    page.context.set_offline(False)
    expect(form).to_contain_text("24 against 4: 6-1")
    expect(form.get_by_text(NEEDS_SERVER)).to_have_count(0)


def home_made(screens):
    page = screens.open("/make/example/")
    page.get_by_role("button", name="Start the game").click()
    return links(page)


@pytest.mark.parametrize("title", ["Typhoon!", "Marmitages", "home-made"])
def test_every_chart_shows_and_no_pane_is_blank(screens, title):
    page = screens.seat((home_made(screens) if title == "home-made" else screens.start(title))["Table"])
    cut(page)
    charts = addresses(page, "[data-index] a[href^='#']")
    assert len(charts) > 2
    for chart in charts:
        page.goto(chart)
        expect(page.locator("#chart :is(table, .outlook)").first, chart).to_be_visible()
    for route in addresses(page, ".tabs a[href^='#'], .subtabs a[href^='#']"):
        page.goto(route)
        pane = page.locator(f"main [data-pane='{route.partition('#')[2]}']").last
        expect(pane.locator(":is(p, a, button, label, td):visible").first, route).to_be_visible()

    page.goto(page.url.partition("#")[0] + "#more/scenario")
    expect(page.get_by_text(NEEDS_SERVER).locator("visible=true")).to_have_count(1)
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Save as a scenario")).to_be_visible()


def test_a_stored_chart_has_the_cell_that_was_mended_before_the_network_dropped(screens):
    page = screens.seat(screens.start()["Table"] + "#more/rulebook")
    page.get_by_text("A table's cells").click()
    page.locator("[data-fill^='table=combat&']").click()
    page.locator("[data-fill='cell=0-4']").click()
    page.get_by_role("textbox", name="Result").fill("4/4R")
    with page.expect_response("**/charts/") as stored:
        page.get_by_role("button", name="Change the cell").click()
    stored.value.finished()
    cut(page)
    page.goto(page.url.partition("#")[0] + "#charts/combat")
    expect(page.locator("#chart td", has_text="4/4R")).to_have_count(1)


def test_a_page_comes_with_its_open_tab_and_a_tab_that_has_not_come_says_so(screens):
    page = screens.seat(screens.start()["Table"] + "#losses")
    page.route("**/panels/*", lambda route: route.abort())
    page.reload()
    expect(counter(page, "Soviet infantry replacements")).to_be_visible()
    tab(page, "Combat")
    expect(page.get_by_text(NEEDS_SERVER).locator("visible=true")).to_have_count(1)
    expect(page.locator("#attack-form")).to_be_hidden()
    page.unroute("**/panels/*")
    expect(page.get_by_role("radio", name="+1", exact=True)).to_be_visible()
    settle(page)
    expect(page.locator("[data-later]")).to_have_count(0)


def test_a_strip_that_is_tapped_back_to_what_the_server_last_answered_shows_that_again(screens):
    page = screens.seat(screens.start()["Table"] + "#combat/attack")
    form = page.locator("#attack-form")
    form.get_by_role("radio", name="3-1", exact=True).check()
    expect(form).to_contain_text("clears the hex")
    answered = form.locator(".face").all_inner_texts()
    cut(page)
    for control in ("[value='5-1']", "[name=woods][type=checkbox]", "[value='3-1']", "[name=woods][type=checkbox]"):
        form.locator(control).last.evaluate("control => control.click()")
    assert form.locator(".face").all_inner_texts() == answered


def test_a_page_that_loses_the_network_as_it_is_painted_says_so_and_goes_live_later(screens):
    page = screens.device()
    for address in ("**/after-paint.js", "**/health"):
        page.route(address, lambda route: route.abort())
    page.goto(screens.url + screens.start()["Table"])
    expect(page.get_by_text("Not connected")).to_be_visible()
    page.unroute_all()
    settle(page)
    expect(page.get_by_text("Not connected")).to_be_hidden()


def test_declared_attacks_follow_one_another_and_each_waiting_die_names_its_own(screens):
    page = screens.seat(screens.start()["Table"] + "#combat/attack")
    hex = page.locator("#attack-form").get_by_label("Hex", exact=True)
    hex.fill("P1311 P1412")
    page.get_by_role("button", name="Declare", exact=True).click()
    page.locator(".declared .open").first.click()
    cut(page)
    for name, odds, die in (("P1311", "4-1", 3), ("P1412", "2-1", 5)):
        expect(hex).to_have_value(name)
        page.get_by_role("radio", name=odds, exact=True).check()
        face(page, die).click()
    expect(page.locator(".waiting-roll small")).to_contain_text(["2-1 · P1412", "4-1 · P1311"])
    page.context.set_offline(False)
    expect(page.locator("#p-results .result")).to_contain_text(["P1412 · 2-1", "P1311 · 4-1"])
    expect(page.locator(".declared li")).to_have_count(0)


def test_a_die_whose_cell_needs_the_server_says_that_it_waits(screens):
    page = screens.seat(screens.start()["Table"] + "#combat/attack")
    cut(page)
    for name, figure in (("Attack", "12"), ("Defense", "4")):
        strength(page, name).fill(figure)
    face(page, 3).click()
    expect(page.locator(".waiting-roll")).to_contain_text("The server will read this die.")
    page.context.set_offline(False)
    expect(page.locator("#p-results")).to_contain_text("12 against 4: 3-1")
