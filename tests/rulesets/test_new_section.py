"""A section that is declared once is read, checked, written, offered in the maker and played."""

from types import SimpleNamespace

import pytest

from rules.ruleset import sections
from rules.ruleset.keys import NumberKey, TextKey
from rules.ruleset.lists import NamedSection
from rules.text import T
from tests.players import soup, words
from tests.rulesets.games import HEAD, brought, opened, refused
from tests.rulesets.maker.charts import PLAIN
from tests.rulesets.maker.desk import Desk
from tracker.engine.parts import Panel
from tracker.rulesets import kind
from tracker.rulesets.building import build_once

FORTS = NamedSection(
    "forts",
    T("Forts"),
    keys=[TextKey("label", T("Fort")), sections.SIDE, NumberKey("guns", T("Guns"), limits=(1, 9), default=1)],
    max_count=3,
    build=lambda item: SimpleNamespace(**item.values),
    called=lambda key: T("Fort “{name}”", name=key),
)
TEMPLATE = "{% for fort in forts %}{{ fort.label|rich }} of {{ fort.side }} has {{ fort.guns }} guns.{% endfor %}"
VAUX = HEAD + '[forts.vaux]\nlabel = "Vaux"\nside = "Red"\nguns = 4\n'


@pytest.fixture(autouse=True)
def forts(db, monkeypatch, settings, tmp_path):
    (tmp_path / "forts.html").write_text(TEMPLATE)
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    panel = Panel("forts", "forts.html", frozenset(), lambda view: {"forts": kind.items_of(view.kind, FORTS).values()})
    monkeypatch.setitem(kind.PARTS.panels, "forts", panel)
    sections.STEPS.append(sections.MakerStep("forts", T("Forts"), [FORTS]))
    kind.TABS.append(kind.SectionTab(FORTS, "army"))
    build_once.cache_clear()
    yield
    sections.STEPS.pop()
    kind.TABS.pop()
    build_once.cache_clear()


def test_it_has_a_tab_in_play():
    page = opened(VAUX).blue.page()
    assert words(page.select_one(".tabs a[href='#forts']")) == "Forts"
    assert words(page.find(id="p-forts")) == "Vaux of red has 4 guns."


def test_the_rule_set_s_page_lists_it(client):
    assert "Forts Vaux" in words(soup(client.get(f"/rules/{brought(VAUX)}/").text))


@pytest.mark.parametrize(
    ("wrong", "cause"), [("guns = 12", "from 1 to 9"), ("cannon = 4", "cannon"), ('guns = "four"', "whole number")]
)
def test_a_mistake_in_it_is_named(wrong, cause):
    reason = refused(VAUX.replace("guns = 4", wrong))
    assert "Fort “vaux”" in reason and cause in reason


def test_the_maker_offers_it_checks_it_and_writes_it():
    desk = Desk().paste(PLAIN, title="Verdun")
    label, guns = (
        next(name for name in desk.boxes() if name.startswith("forts") and name.endswith(key))
        for key in ("label", "guns")
    )
    assert "from 1 to 9" in desk.send({label: "Douaumont", guns: "12"}).problem()
    assert '[forts.douaumont]\nlabel = "Douaumont"\nguns = 6' in desk.send({guns: "6"}).source
