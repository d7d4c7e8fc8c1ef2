"""Every control under a double tap, and every banner in a run of taps. New controls and banners join by themselves."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TABLET, centre, counter, declare, double_tap, press, settle, tab
from tests.length import FULL, some

pytestmark = pytest.mark.long
# Marks the next control to try, and returns what it does. Those that end something come last.
NEXT = """(seen) => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const does = (button) => button.dataset.do ?? (button.type === "submit" ? button.form?.dataset.do : undefined);
  const name = (button) => `${does(button)} ${button.name} ${button.dataset.delta ?? ""}`;
  const next = [...document.querySelectorAll("button:enabled")].find((button) =>
    does(button) && button.checkVisibility({ visibilityProperty: true }) && !seen.includes(name(button)));
  window.marking?.disconnect();
  document.querySelector("[data-swept]")?.removeAttribute("data-swept");
  const mark = () => next.toggleAttribute("data-swept", true);
  if (next) {
    // A redraw takes away any attribute that the server did not send.
    window.marking = new MutationObserver(mark);
    window.marking.observe(next, { attributeFilter: ["data-swept"] });
    mark();
  }
  return next && [name(next), next.matches("[data-delta], [data-repeat]")];
}"""
LISTEN = """() => addEventListener("click", ({ target }) => {
  if (target.closest("button, a, summary, label, input")) window.reached++;
}, true)"""
ENDINGS = ["archive  ", "finish  ", "roll-back  ", "end-turn  "]
# A slower second tap, on a machine that stalled, is rightly a tap of its own.
ECHO_MS = 430


def next_control(page, seen):
    """Once what the pane fetches has come."""
    expect(page.locator(".htmx-request")).to_have_count(0)
    return page.evaluate(NEXT, seen)


def try_each(page, seen, step):
    """Double taps one in every `step` of the controls that are not yet in `seen`. Returns the names of those it tapped."""
    tapped = []
    while found := next_control(page, seen):
        name, counts = found
        seen.append(name)
        if len(seen) % step:
            continue
        page.evaluate("window.reached = 0")
        gap = double_tap(page.locator("[data-swept]"), 250 + 30 * (len(seen) % 4))
        settle(page)
        if gap <= ECHO_MS:
            assert page.evaluate("window.reached") == (2 if counts else 1), name
            tapped.append(name)
        page.keyboard.press("Escape")
    return tapped


@pytest.mark.parametrize("kind", ["typhoon", "marmitages"])
def test_a_double_tap_on_any_action_acts_once_and_on_any_counter_twice(screens, kind):
    page, _ = screens.demo(kind, "Game master", has_touch=True)
    page.on("dialog", lambda question: question.accept())
    page.evaluate(LISTEN)
    routes = page.locator(".tabs a, .subtabs a").evaluate_all("links => links.map(link => link.hash)")
    routes, seen, tapped = [route for route in routes if route and not route.startswith("#charts/")], [], set()
    # A second round meets what the first has brought up, such as a result to apply.
    for leaving_out in (ENDINGS, ENDINGS, []) if FULL else (ENDINGS,):
        seen = [name for name in seen if name not in ENDINGS] + leaving_out
        for route in routes:
            page.evaluate("route => location.hash = route", route)
            tapped.update(try_each(page, seen, 1 if FULL else 4))
    assert len(tapped) > (15 if FULL else 2)


def from_another_page(screens, seats, role):
    return screens.seat(seats[role] + ("#more/master" if role == "Game master" else ""))


def cut_the_network(page, screens, seats):
    yield
    page.context.set_offline(True)
    yield "#offline, #waiting"


def announcement(page, screens, seats):
    master = from_another_page(screens, seats, "Game master")
    master.get_by_label("Announcement").fill("Lunch is at one, in the hall. " * 9)
    yield
    press(master, "Announce")
    yield "#p-announcement .banner"


def request(page, screens, seats):
    axis = from_another_page(screens, seats, "Axis")
    tab(page, "Combat")
    declare(page, "4", "4")
    tab(page, "Turn")
    tab(axis, "Combat")
    axis.locator(".declared summary").click()
    yield
    press(axis, "Cancel the attack")
    yield "#p-request .banner"


def summons(page, screens, seats):
    axis = screens.seat(seats["Axis"] + "#combat")
    yield
    declare(axis, "12", "4")
    yield "#p-summons .banner"


def every_other_banner(page, screens, seats):
    """Whatever else the header holds, shown by hand."""
    yield
    page.evaluate("""() => {
      for (const hidden of document.querySelectorAll(".top [hidden]:not(#offline, #waiting)")) hidden.hidden = false;
      document.getElementById("missed").innerHTML = '<p class="banner">' + "Since you left. ".repeat(80) + "</p>";
    }""")
    yield ".top .banner"


BANNERS = [cut_the_network, announcement, request, summons, every_other_banner]


@pytest.mark.parametrize("viewport", some([PHONE, TABLET], 2), ids=str)
@pytest.mark.parametrize("banner", some(BANNERS, 4))
def test_no_banner_moves_a_counter_in_a_run_of_taps(screens, banner, viewport):
    seats = screens.start()
    page = screens.seat(seats["Soviet"], viewport=viewport, has_touch=True)
    steps = banner(page, screens, seats)
    next(steps)
    more = page.get_by_label("Increase Soviet step losses")
    spot, place = centre(more), more.bounding_box()
    page.touchscreen.tap(*spot)
    expect(page.locator(next(steps)).first).to_be_in_viewport()
    for _ in range(5):
        page.touchscreen.tap(*spot)
        assert more.bounding_box() == place
    page.context.set_offline(False)
    settle(page)
    expect(counter(page)).to_have_text("6")
    expect(counter(page, "Axis step losses")).to_have_text("0")
