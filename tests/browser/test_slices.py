"""Whenever the browser picks a die strip for itself, it is the strip that the server would have sent."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import sorties
from tests.browser.screens import links, settle, work_it_out
from tests.length import FULL
from tests.remote import RemoteGame
from tests.rulesets.games import HEAD, THREE_FORDS, table

pytestmark = pytest.mark.long
TAPS = 100 if FULL else 60
# Each step is three chances: which control, what to type in it, and whether to wait for the server afterwards.
WALK = """async (form, steps) => {
  const preview = form.querySelector("[data-preview]");
  const read = (from) => [...from.querySelectorAll(".strip .face")].map((face) =>
    [face.value, face.ariaLabel, face.className.trim(), ...[...face.children].map((mark) => mark.textContent)].join("|"));
  const oneOf = (things, chance) => things[Math.floor(chance * things.length)];
  const until = async (holds) => { while (!holds()) await new Promise((done) => setTimeout(done, 5)); };
  const compared = [];
  for (const [number, [which, what, wait]] of steps.entries()) {
    if (number % 12 === 11) form.reset(), form.dispatchEvent(new Event("input", { bubbles: true }));
    const controls = [...form.querySelectorAll("input:enabled:not([type=hidden], [name=hex], [name=dice])")];
    const usual = controls.filter((each) => each.matches("[data-sets], [name=river], [value=hills], [name=modifier]"));
    const isStrength = (each) => each.matches("[name=attack], [name=defense]");
    // Every other round starts with the strengths.
    const blank = number % 24 < 2 && controls.find((each) => isStrength(each) && !each.value);
    const control = blank || oneOf(number % 2 && usual.length ? usual : controls, which);
    if (control.type === "text") {
      control.value = oneOf(isStrength(control) ? ["2", "3", "8+4", "20"] : ["", "1", "2", "-1", "40", "x"], what);
      control.dispatchEvent(new Event("input", { bubbles: true }));
    } else control.click();
    if ("picked" in preview.dataset) {
      const [picked, query] = [read(preview), new URLSearchParams(new FormData(form))];
      const address = new URL(preview.getAttribute("hx-get"), location.href);
      for (const pair of query) address.searchParams.append(...pair);
      const reply = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
      compared.push({ query: String(query), picked, sent: read(reply) });
    }
    if (wait < 0.6) await until(() => !preview.matches("[data-stale], .htmx-request"));
  }
  return compared;
}"""


def walk(form, seed):
    chance = Random(seed)
    compared = form.evaluate(WALK, [[chance.random() for _ in range(3)] for _ in range(TAPS)])
    for each in compared:
        assert each["picked"] == each["sent"], each["query"]
    assert len(compared) > TAPS / 10
    return {tuple(each["picked"]) for each in compared}


@pytest.mark.parametrize(("weather", "rows_from_one"), [("dry", 0), ("mud", 1), ("snow", 0)])
def test_an_attack(screens, server, weather, rows_from_one):
    with RemoteGame(server, turn=34) as game:
        game.gm.answer_values(rows_from_one=rows_from_one)
        game.gm.do("set-weather", weather=weather)
        game.gm.do("mend-cell", table="combat", line=3, column=4, result="1/3R")
    page = screens.seat(game.links["table"] + "#combat/attack")
    work_it_out(page)
    assert len(walk(page.locator("#attack-form"), weather)) > 8


@pytest.mark.parametrize("fight", ["overrun", "surrender"])
def test_typhoon_s_other_fights(screens, fight):
    page = screens.seat(f"{screens.start()['Table']}#combat/{fight}")
    assert len(walk(page.locator(f"#{fight}-form"), fight)) > 1


def test_anti_aircraft_fire(screens):
    page = screens.seat(screens.start()["Table"] + "#air/missions")
    sorties.enlist(page, "axis", "Ju 87")
    page.get_by_role("button", name="Interdiction", exact=True).click()
    sorties.take_off(page, lambda control: control.click(), "Ju 87")
    expect(sorties.face(page, 3)).to_be_visible()
    assert len(walk(page.locator("#p-missions form:has([data-slices])"), "flak")) > 2


WEATHER = table(
    "  Spring Summer Autumn\n0-2 Rain Fair Rain\n3-7 Fair Fair Mud\n8-9 Fair Heat Snow",
    "zero = true\ncolumns = 'choice'\n"
    "modifiers.late = { label = 'Late', shift = 1 }\nmodifiers.hills = { label = 'Hills', die = -2, most = 2 }",
    dice="1d10",
)


def home_made(screens, source):
    home = screens.open()
    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": source.encode()}
    home.locator("#import [type=file]").set_input_files(file)
    home.get_by_role("button", name="Import", exact=True).click()
    home.goto(screens.url + links(home)["Table"])
    settle(home)
    return home


@pytest.mark.parametrize(("source", "name"), [(THREE_FORDS, "combat"), (HEAD + WEATHER, "t")], ids=["odds", "names"])
def test_a_home_made_table(screens, source, name):
    assert len(walk(home_made(screens, source).locator(f"#roll-{name}"), name)) > 2


def test_no_shift_brings_odds_onto_the_table_from_below_it(screens):
    page = home_made(screens, THREE_FORDS)
    form = page.locator("#roll-combat")
    form.locator(".work-out > summary").click()
    form.get_by_role("textbox", name="Attack", exact=True).fill("3")
    form.get_by_role("textbox", name="Defense", exact=True).fill("20")
    expect(form).to_contain_text("That is below 1-2")
    page.context.set_offline(True)
    form.get_by_text("A larger modifier, or a column shift").click()
    form.get_by_role("textbox", name="Other column shifts").fill("2")
    expect(form.locator("[data-picked] .face")).to_have_text(list("123456"))
