"""Who attacks, and what both sides are shown before they agree."""

from tests.players import words
from tests.reading import latest
from tests.rulesets.games import HEAD, counters, key, opened, table
from tracker.models import Request

LOSSES = "[counters.losses]\neach = true\n"
HIT = table("1-6 Hit", "results.Hit.moves.defender.losses = 1")


def test_where_no_phase_has_a_side_the_form_shows_who_attacks_and_one_tap_changes_it():
    game = opened(HEAD + LOSSES + HIT)
    boxes = game.table.page().select("#roll-t [name=_attacker]")
    assert [(box["value"], box.has_attr("checked")) for box in boxes] == [("blue", True), ("red", False)]
    game.table.do("roll-t", _attacker="red")
    assert "Red attacks Blue" in latest(game.table)
    game.table.do("apply-result", result=key(game, "roll"))
    assert (counters(game)["blue_losses"], counters(game)["red_losses"]) == (1, 0)
    assert "different sides" in game.table.refused("roll-t", _attacker="red", _defender="red")


def test_an_event_is_due_on_its_turn_and_not_before():
    table = opened(HEAD + 'events = [{ turn = 3, text = "The thaw" }]\n').table
    for turn in (1, 2):
        assert "The thaw" not in table.reads("events")
        table.do("end-turn", turn=turn)
    assert "The thaw" in table.reads("events")


def test_a_request_to_add_a_table_shows_its_dice_its_modifiers_and_its_effects(game):
    more = "modifiers.guns = { label = 'Big guns', die = 3 }\nresults.Hit.moves.defender.losses = 2"
    game.red.do("roll-raid", dice="1 1")
    game.blue.do("add-table", source=table("2-7 Miss\n8+ Hit", more, dice="2d6"))
    request = game.red.panel("request")
    assert len(request.select("table")) == 3
    assert all(part in words(request) for part in ("2d6", "Big guns", "+3", "Losses (the defender's) +2"))
    game.red.answer()
    assert latest(game.red).startswith("Blue ") and "Agreed by Red." in latest(game.red)


def test_a_request_to_add_a_table_shows_each_terrain_s_heads(game):
    grid = "Rough  -  -1  0\nClear  -2  -1  +2\n1-3  a b c\n4-6  d e f"
    game.red.do("roll-raid", dice="1 1")
    game.blue.do("add-table", source=table(grid, "columns = 'differential'"))
    heads = game.red.panel("request").find("thead").find_all("tr")
    assert [words(line.th) for line in heads] == ["Rough", "Clear"]
    assert words(heads[1].find_all("th")[-1]) == "+2"

    # Up to release 1.7, a request stored no such lines.
    [stored] = Request.objects.all()
    stored.grids = [{part: text for part, text in each.items() if part != "more_heads"} for each in stored.grids]
    stored.save()
    assert "4-6 d e f" in words(game.red.panel("request")).replace("–", "-")
