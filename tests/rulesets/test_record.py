"""A rule set's game in scenarios, the replay, the report and exports."""

import json

import pytest

from tests.core.inputs import thrown_away
from tests.forms.files import imported, not_imported, whole
from tests.players import Game
from tests.reading import stored
from tests.rulesets.games import STORM, THREE_FORDS, ask, counters, headline, key, table, text, under_way
from tests.scenarios.prepared import file_at, save, started, written
from tests.server import ROOT
from tracker.rulesets.building import build_once
from tracker.rulesets.library import stored_source
from tracker.rulesets.models import RuleSet


def elsewhere(document):
    """On a server that has never seen the rule set."""
    assert not RuleSet.objects.exists()
    build_once.cache_clear()
    stored_source.cache_clear()
    return imported(document)


def test_an_export_carries_its_rule_set_and_can_be_taken_back():
    with thrown_away():
        game = under_way()
        document, state = whole(game), stored(game)
    copy = elsewhere(document)
    assert stored(copy) == state
    copy.red.do("roll-storm", dice="1")
    assert headline(copy.blue) == "Fog"
    copy.gm.do("roll-back", turn=1)
    assert counters(copy)["red_losses"] == 0


def test_a_game_keeps_its_rules_when_the_file_changes_or_goes(folder):
    (file := folder / "fords.toml").write_text(THREE_FORDS, "utf-8")
    with thrown_away():
        game = Game("fords")
        file.write_text(THREE_FORDS.replace("Nothing found", "Empty"), "utf-8")
        assert ask("fords", "raid", die=2)["result"] == "Empty"
        game.blue.do("roll-raid", dice="1 1")
        file.unlink()
        assert "Nothing found" in text(game.red) and "errors" in ask("fords", "raid")
        assert game.red.client.get(game.red.page().select_one('link[href$="sides.css"]')["href"]).status_code == 200
        document = whole(game)
    assert headline(elsewhere(document).red) == "Nothing found"


def test_a_roll_back_spares_tables_and_their_mended_cells_which_still_export(game):
    game.gm.do("end-turn", turn=1)
    game.gm.do("add-table", source=STORM)
    game.gm.do("mend-cell", table="storm", line=0, result="Fog")
    game.gm.do("add-table", source=table("1-6 x"))
    game.gm.do("roll-back", turn=2)
    copy = stored(imported(whole(game)))
    assert (len(copy["addedtable"]), len(copy["settingvalue"])) == (2, 1)


def test_a_game_goes_on_from_what_one_side_saw():
    copy = imported(under_way().blue.get("export.json").content)
    assert "2 left" in copy.red.reads("cups") and "powder" not in counters(copy)
    copy.red.do("count", name="powder", delta=1)
    copy.red.do("refill", cup="fate")
    assert "4 left" in copy.blue.reads("cups")


def test_a_scenario_keeps_the_set_up_the_added_table_and_the_mended_cell():
    with thrown_away():
        game = under_way()
        document = file_at(link := save(game.red, name="Night", hidden="true"))
        again = started(link)
        assert counters(again) == {"blue_losses": 0, "red_losses": 0, "morale": 0, "powder": 4}
        assert "Routed · 1 Hussars" in again.spectator.reads("boxes") and "4 left" in again.red.reads("cups")
        assert written(again.red, hidden="true") == document
        assert counters(started(save(game.red)))["powder"] == 2
        assert "Storm, row 1: Fog" in game.host.get(link).text
        export = whole(again)
    for file in (document, export):
        with thrown_away():
            copy = elsewhere(file)
            copy.blue.do("roll-storm", dice="1")
            assert headline(copy.red) == "Fog"


def test_a_table_that_was_agreed_in_mid_game_is_in_the_scenario(game):
    game.blue.do("roll-raid", dice="1 1")
    game.blue.do("add-table", source=STORM)
    game.red.answer()
    started(save(game.blue)).red.do("roll-storm")


def test_the_replay_and_the_report_show_only_what_the_seat_may_see():
    game = under_way()
    assert "Reserve · 2" in text(game.blue, "replay/?number=1")
    for path in ("replay/?number=999", "print/"):
        assert "Routed · 1 Hussars" in text(game.blue, path)
        assert ["Ambush" in text(player, path) for player in (game.red, game.blue)] == [True, False]
    report = text(game.red, "report/")
    assert "Losses · Red" in report and "Powder" not in report and "Ambush" not in report


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ('"count": 1', '"count": "one"', "count cannot be “one”"),
        ('"value": 4', '"value": 6', "value cannot be “6”"),
        ('"name": "Hussars"', '"name": ""', "name cannot be “”"),
        ('"box": "routed"', '"box": "moon"', "(unit)"),
        ('"faces": [6]', '"faces": [{}]', "roll cannot be"),
        ("1-4 Calm", "1-3 Calm", "Table “storm”, row 5-6"),
        ("4-5   -", "5   -", "Table “combat”, row 5"),
    ],
)
def test_a_damaged_export_names_the_cause(before, after, cause):
    sample = json.dumps(json.loads((ROOT / "tests/record/format-1/rule-set.json").read_bytes()))
    assert before in sample
    assert cause in not_imported(sample.replace(before, after).encode())


def test_a_released_export_of_a_rule_set_goes_on_from_its_open_result():
    game = elsewhere((ROOT / "tests/record/format-1/rule-set.json").read_bytes())
    game.blue.do("apply-result", result=key(game, "roll"))
    assert counters(game) == {"blue_losses": 0, "red_losses": 2, "morale": -1, "powder": 4}
    game.red.do("show-marker", marker=key(game, "marker", owner="red"))
    assert "Shown from Fate: Ambush" in text(game.blue, "log/")
