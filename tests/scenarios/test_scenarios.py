"""What a scenario keeps, its link, and starting from one."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from django.test import Client

from rules.text import Refusal
from tests.core.inputs import Typist
from tests.events.club import Console
from tests.forms.files import imported, problem, upload
from tests.games.typhoon.reading import lost_units, plan, turn
from tests.length import FULL
from tests.mill import MILL
from tests.players import Game, soup, words
from tests.reading import entries
from tests.scenarios.prepared import column, file_at, offered, save, started, token, values, written
from tracker.engine.registry import KINDS

pytestmark = pytest.mark.django_db
HERE = Path(__file__).parents[1] / "record"
EVERYTHING = {"deployment": "true", "hidden": "true", "name": "Same", "briefing": "Two\nlines"}


def campaign():
    game = Game(name="Ours")
    game.gm.arrange("add-air", side="axis", units="Bf 109, 2 Ju 87")
    game.gm.arrange("lose-units", side="soviet", names="316 Rifle", box="cadre")
    game.gm.arrange("count", name="mandated_attacks", delta=2)
    game.gm.arrange("check-value", name="drm_limit", value=4)
    game.gm.arrange("load-schedule", cells="3;Axis;A division arrives")
    return game


def blind(**options):
    """Each side has a secret list, and one piece of it on the table."""
    game = Game("marmitages", fog_of_war="true", **options)
    game.gm.arrange("open-deployment")
    for side, name, sector in (("blue", "Zouaves", "B2"), ("red", "Jäger", "C5")):
        player = getattr(game, side)
        player.arrange("add-line", side=side, item="infantry", count=3, name=name)
        [line] = [key for key, row in Typist(game).state["armyline"].items() if row["side"] == side]
        player.arrange("place", line=line, to=sector, anywhere=True)
    return game


def test_a_campaign_s_set_up_is_in_the_game_that_starts_from_it():
    first = campaign()
    game = started(save(first.axis, name="Club campaign", briefing="Bring the <b>big</b> map.\r\nAnd tea."))
    assert "Ju 87" in game.axis.get().text and lost_units(game.axis, "soviet") == lost_units(first.axis, "soviet") != {}
    assert game.axis.panel("settings").find(id="set-drm_limit")["value"] == "4"
    assert column(written(game.axis), "counter", "name", "value") == [("mandated_attacks", 2)]
    assert "Turn 3 Axis A division arrives" in words(soup(game.axis.get("tool/schedule/").text))
    assert "Club campaign Bring the <b>big</b> map. And tea." in words(soup(game.axis.get("tool/scenario/").text))
    assert "Started from the scenario “Club campaign”" in entries(game.axis)[-1]


def test_the_briefing_s_box_takes_just_what_a_scenario_keeps(game):
    assert (
        soup(game.axis.get("tool/scenario/").text).find("textarea", attrs={"name": "briefing"})["maxlength"] == "4000"
    )
    assert "x" * 4000 in started(save(game.axis, briefing="x" * 4000)).axis.get("tool/scenario/").text
    refused = game.axis.client.post(f"{game.axis.url}save-scenario/", {"briefing": "x" * 4001})
    assert refused.status_code == 422 and "4001 characters" in re.sub(r"(?<=\d)\D(?=\d)", "", refused.text)


@pytest.mark.parametrize("kind", ["typhoon", "marmitages"])
def test_a_new_game_s_name_is_one_line(kind):
    assert soup(Game(kind, name=" Club \t night\r\n2 ").table.get().text).title.text == "Club night 2 · Table"


def test_no_log_note_plan_or_player_is_ever_kept():
    game = campaign()
    game.gm.arrange("save-settings", vp_redraw=-1)
    before = written(game.axis, **EVERYTHING)
    for audience in ("chat", "note", "private"):
        game.axis.arrange("write", text="Tula first", to=audience)
    game.gm.arrange("name-players", axis_player="Anna")
    game.axis.arrange("draw-plan", marker="hitler")
    game.axis.arrange("draw-plan", marker="hoepner")
    assert written(game.axis, **EVERYTHING) == before
    assert plan(game.axis) and not plan(imported(before).axis)


def test_a_hidden_set_up_is_kept_only_if_ticked_and_only_one_s_own():
    game = blind()
    assert not {"armyline", "piece"} & set(written(game.blue, deployment="true")["rows"])
    for role in ("table", "gm", "spectator"):
        assert written(getattr(game, role), **EVERYTHING) == written(game.blue, **EVERYTHING | {"hidden": "false"})
    link = save(game.blue, **EVERYTHING)
    assert column(file_at(link), "piece", "owner", "name", "place") == [("blue", "Zouaves", "B2")]
    assert "It holds a hidden set-up" in Client().get(link).text
    copy = started(link)
    assert "Zouaves" in copy.blue.get().text and "Zouaves" not in copy.red.get().text


def test_a_referee_saves_both_hidden_set_ups_and_each_stays_its_side_s():
    copy = started(save(blind(referee="true").gm, **EVERYTHING))
    assert column(written(copy.blue, **EVERYTHING), "piece", "place") == ["B2"]
    assert column(written(copy.red, **EVERYTHING), "piece", "place") == ["C5"]
    assert column(written(copy.gm, **EVERYTHING), "piece", "place") == []


def test_a_shared_tablet_keeps_no_hidden_set_up():
    lent = blind().table.look("blue")
    reply = lent.client.post(f"{lent.url}save-scenario/", EVERYTHING)
    assert reply.status_code == 422 and "that side's own device" in words(soup(reply.text))
    assert offered(lent.client) == []


def test_the_deployment_is_kept_only_if_ticked():
    gm = Game("marmitages", prepared="marmitages-mill-ridge").gm
    without, deployed = written(gm)["rows"], written(gm, deployment="true")["rows"]
    assert deployed.pop("piece") and without == deployed


def test_saving_in_mid_campaign_gives_the_opening_position_with_today_s_settings_and_schedule():
    game = campaign()
    game.gm.arrange("start-turn", turn=1)
    game.gm.arrange("count", name="axis_losses", delta=3)
    game.gm.arrange("lose-units", side="axis", names="7 Panzer")
    game.gm.arrange("set-turn", turn=3)
    game.gm.arrange("tick-reminder", reminder=game.gm.keys("reminder")[0])
    expected = campaign()
    for each in (game, expected):
        each.gm.arrange("save-settings", vp_parade=2)
        each.gm.arrange("load-schedule", cells="9;;The frost comes")
        each.gm.arrange("add-air", side="soviet", units="Yak-1")
    assert written(game.axis) == written(expected.axis)


def test_saving_in_mid_battle_gives_the_deployment_and_pays_the_artillery_once():
    gm = Game("marmitages", prepared="marmitages-mill-ridge").gm
    before = written(gm, deployment="true")
    gm.arrange("ready")
    gm.arrange("fire", side="red", plan="C3:6")
    gm.arrange("set-sector", at="D4", terrain="ruins")
    gm.arrange("finish", winner="red")
    assert written(gm, deployment="true") == before


def test_a_link_is_frozen_gives_no_seat_and_outlives_its_game():
    game = campaign()
    link = save(game.gm, name="<b>Club")
    before = file_at(link)
    game.gm.arrange("add-air", side="soviet", units="Yak-1")
    assert save(game.gm, name="<b>Club") != link
    page = Client().get(link).text
    assert soup(page).h1.text == "<b>Club" and "/s/" not in page and "/seats/" not in page
    assert Client().get(f"/s/{token(link)}/").status_code == 404
    game.gm.arrange("archive", archived=True)
    game.gm.client.post(f"{game.gm.url}delete/")
    assert game.gm.get().status_code == 404
    assert file_at(link) == before == written(started(link).axis)


def test_start_offers_a_browser_its_own_scenarios_the_latest_first(game):
    browser = game.axis.client
    assert offered(browser) == []
    first = save(game.axis, name="First")
    assert save(game.axis, name="First") == first
    save(game.axis, name="Second")
    assert (offered(browser), offered(game.soviet.client)) == (["Second", "First"], [])
    browser.post("/start/typhoon/", {"prepared": token(first)})
    assert offered(browser) == ["First", "Second"]
    browser.post(f"{first}keep/", {"forget": ""})
    game.soviet.client.post(f"{first}keep/")
    assert (offered(browser), offered(game.soviet.client)) == (["Second"], ["First"])


def test_a_console_s_scenarios_go_with_its_link():
    console, other = Console(), Client()
    [game] = console.make()
    save(game.gm, name="The master's")
    save(game.axis, name="A player's")
    other.get(console.url)
    assert offered(other) == ["The master's"]


def test_start_refuses_a_link_of_another_game_or_of_none(game, client):
    game.gm.arrange("check-value", name="drm_limit", value=4)
    link, rulebook = token(save(game.gm)), token(save(game.gm, rulebook="true"))
    wrong = [("marmitages", "prepared", link), ("typhoon", "prepared", rulebook), ("typhoon", "rulebook", link)]
    for kind, field, value in (*wrong, ("typhoon", "prepared", "lost")):
        assert "is not kept here, or is for another" in problem(client.post(f"/start/{kind}/", {field: value}))
    assert client.get("/scenario/lost/").status_code == 404


def test_an_import_starts_a_game_and_is_then_offered():
    document = written(campaign().axis, name="By post")
    game = imported(document)
    assert written(game.axis) == document and offered(game.host) == ["By post"]


def test_a_rulebook_holds_values_alone_and_lies_under_a_scenario(client):
    owner = campaign().gm
    owner.arrange("save-settings", vp_parade=2, vp_redraw=-1)
    owner.arrange("mend-cell", table="combat", line=0, column=4, result="-/3R")
    rulebook = save(owner, rulebook="true", name="Anna's")
    assert list(file_at(rulebook)["rows"]) == ["settingvalue"]
    assert file_at(upload(file_at(rulebook), client).url) == file_at(rulebook)
    assert words(soup(client.get("/new/typhoon/").text).select_one("[name=rulebook][checked]").parent) == "Anna's"

    author = Game().gm
    author.arrange("save-settings", drm_limit=5, vp_redraw=-3)
    author.arrange("save-settings", vp_redraw="")
    game = started(save(author), rulebook=token(rulebook))
    assert values(written(game.gm)) == {"drm_limit": 5, "vp_parade": 2, "vp_redraw": -1, "combat 0 4": "-/3R"}
    assert "3 values from the rulebook “Anna's”" in entries(game.gm)[-1]
    assert values(written(Game(rulebook=token(rulebook), turn=13).gm)) == values(file_at(rulebook))


def test_an_unchecked_rulebook_is_not_saved(game):
    reply = game.gm.client.post(f"{game.gm.url}save-scenario/", {"rulebook": "true"})
    assert reply.status_code == 422 and "nothing to save" in reply.text


def test_the_shipped_battle_is_marked_as_ours_and_can_begin(client):
    [offer] = soup(client.get("/").text).select(".offer .links a")
    assert "made up by Staffwork" in client.get(offer["href"]).text
    game = started(offer["href"])
    game.blue.do("ready", side="blue")
    game.red.do("ready", side="red")
    assert "The battle begins" in game.blue.reads("log") and "by hand" not in game.blue.reads("log")
    assert (game.red.panel("red_artillery").output.text, game.red.panel("blue_artillery").output.text) == ("36", "14")


def test_the_example_in_the_docs_imports():
    page = (HERE.parents[1] / "docs/scenario-format.md").read_text("utf-8")
    game = imported(re.search(r"```json\n(.*?)```", page, re.S)[1].encode())
    assert turn(game.axis) == 1 and values(written(game.axis)) == {"rows_from_one": 1, "combat 0 4": "-/3R"}


@pytest.mark.parametrize("kind", ["typhoon", "marmitages"])
def test_a_file_of_format_1_still_opens_with_all_that_it_held(kind):
    sample = json.loads((HERE / f"scenario-1/{kind}.json").read_bytes())
    game = imported(sample)
    found = written(getattr(game, KINDS[kind].sides[0]), deployment="true", hidden="true")
    for track, rows in sample["rows"].items():
        assert column(found, track, *rows[0]) == column(sample, track, *rows[0])


# These end the set-up or stop the game, so they wait for the second half of a run.
LATER = ("ready", "finish", "start-turn", "do-chore", "end-turn", "set-turn", "next-phase", "set-phase", "attack")
NEVER = ("pause", "archive", "roll-back", "referee")
OPENINGS = {
    "campaign": ("typhoon", {}),
    "campaign under way": ("typhoon", {"turn": 13}),
    "battle": ("marmitages", {}),
    "deployed battle": ("marmitages", {"prepared": "marmitages-mill-ridge"}),
    "fog of war": ("marmitages", {"fog_of_war": "true"}),
    "blind deployment": None,
    "mill": ("mill", {}),
}


def play_at_random(game, random, taps, without):
    typist = Typist(game)
    actions = [name for name in typist.kind.actions if name not in without]
    for action in random.sample(actions, min(taps, len(actions))):
        for extras in (3, 1, 0):
            role = random.choice([*typist.kind.sides, "gm"])
            try:
                getattr(game, role).arrange(action, **typist.fill(action, role, random, extras))
            except Refusal:
                continue
            typist.read()
            break


@pytest.mark.parametrize("seed", range(2 if FULL else 1))
@pytest.mark.parametrize("opening", OPENINGS)
def test_a_saved_scenario_started_and_saved_again_is_the_same(monkeypatch, opening, seed):
    monkeypatch.setitem(KINDS, "mill", MILL)
    random = Random(f"{opening} {seed}")
    kind, options = OPENINGS[opening] or ("marmitages", None)
    game = blind(referee="true") if options is None else Game(kind, referee="true", **options)
    for without in (NEVER + LATER, NEVER):
        play_at_random(game, random, 30, without)
        for role in ("gm", random.choice(KINDS[kind].sides)):
            asked = EVERYTHING | {flag: random.random() < 0.7 for flag in ("deployment", "hidden") if role != "gm"}
            link = save(getattr(game, role), **asked)
            first = written(getattr(game, role), **asked)
            assert file_at(link) == first
            assert written(started(link, referee="true").gm, **EVERYTHING) == first
