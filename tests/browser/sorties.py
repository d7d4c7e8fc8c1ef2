"""The two air missions of the heavy turn, on the shared tablet. `tap` is given each control to tap, and can count."""

import re

from playwright.sync_api import expect

from tests.browser.heavy_turn import FLAK, INITIATIVE
from tests.browser.screens import settle


def enlist(page, side, units):
    """Set-up, which is not counted. It ends on the route that it began on."""
    route = page.evaluate("location.hash")
    page.evaluate("location.hash = 'air/sheets'")
    line = page.get_by_label(f"Air units to add: {side.title()}")
    if page.locator(f"#p-{side}-sheet .piece").count() and not line.is_visible():
        page.get_by_text(f"Add air units: {side.title()}").click()
    line.fill(units)
    line.press("Enter")
    settle(page)
    page.evaluate("route => location.hash = route", route)


def mission(page):
    return page.locator("#p-missions .card").first


def button(page, name):
    return mission(page).get_by_role("button", name=name, exact=True)


def face(page, number):
    return mission(page).get_by_role("button", name=re.compile(rf"Real die {number}\b"))


def take_off(page, tap, *types):
    for name in types:
        tap(mission(page).locator(".piece", has_text=name).first)
    tap(button(page, "Take off, face up"))


def interdict(page, tap):
    """From #air/missions: one Ju 87, which nobody intercepts or fires at."""
    tap(page.locator("#p-launcher").get_by_role("button", name="Interdiction"))
    take_off(page, tap, "Ju 87")
    tap(button(page, "No fire"))
    expect(mission(page)).to_contain_text("Mission over")


def support(page, tap):
    """From the launch of an attack's support, back to #combat/attack."""
    take_off(page, tap, "Bf 109", "Ju 87", "Yak-1")
    tap(face(page, INITIATIVE))
    tap(button(page, "More: AA units firing"))
    tap(face(page, FLAK))
    tap(mission(page).get_by_role("link", name="Back to the attack"))
