"""Objectives, the last turn, how a battle stands, and the battle that comes with the game."""

import json
import re

import pytest
from django.template.loader import render_to_string

from rules.marmitages import budget, movement
from rules.marmitages.settings import DEFAULTS
from rules.marmitages.terms import UNITS, WORKS, Place, Side, half_of
from rules.text import plain
from tests.forms.files import imported, not_imported, whole
from tests.games.marmitages.field import Field, battle, deploying, sectors
from tests.players import Player, seat_at, soup
from tracker.engine.board import Board, Viewpoint
from tracker.engine.registry import definition_of
from tracker.games.marmitages.example import EXAMPLE
from tracker.games.marmitages.models import ArmyLine, Battle, Force, Piece, Sector
from tracker.models import Reminder

pytestmark = pytest.mark.django_db


def view_of(player: Player):
    seat = seat_at(player.url)
    return Viewpoint(Board(seat.game), seat.role)


def outcome(player):
    view = view_of(player)
    return definition_of(view.game).outcome(view)


def stars(player):
    thumb = soup(render_to_string("marmitages/thumb.html", {"view": view_of(player)}))
    return sorted(use["href"].partition("#objective-")[2] for use in thumb.select('use[href*="#objective-"]'))


def test_objectives_are_typed_as_people_write_them_and_must_be_on_the_table():
    field = Field()
    field.do("set-objectives", objectives="e 5; c4 and B2,c4", last_turn=6)
    assert "Objectives: B2, C4, E5" in field.said() and "Last turn: 6" in field.said()
    assert field.gm.panel("aims").select_one("[name=objectives]")["value"] == "B2, C4, E5"
    assert "J9 is off the table" in field.refused("set-objectives", objectives="C4 J9")
    assert "is not a sector" in field.refused("set-objectives", objectives="the mill")
    field.do("set-objectives")
    assert not field.reads("objectives")


def test_a_smaller_table_drops_the_objectives_that_it_leaves_out():
    field = Field(objectives="B2 H6")
    field.do("set-up", width=4, depth=4)
    assert "no longer an objective: H6" in field.said()
    assert "Nobody · B2 A side holds" in field.reads("objectives")


def test_a_side_holds_an_objective_while_it_alone_has_units_in_it():
    field = battle({"C3": "infantry"}, {"D5": "infantry", "E5": "trenches"}, objectives="C3 C4 D5 E5")
    assert "Blue 1 · Red 1" in field.reads("objectives") and "our way of counting" in field.reads("objectives")
    assert stars(field.gm) == ["blue", "open", "open", "red"]
    field.move("C3", "C4")
    drawn = field.map()
    assert "held by nobody" in drawn["C3"] and "held by Blue" in drawn["C4"] and "held by nobody" in drawn["E5"]


def test_a_change_during_the_battle_takes_the_other_sides_consent():
    field = battle(last_turn=6)
    field.game.blue.do("set-objectives", last_turn=8)
    assert "Turn 1 of 6" in field.reads("status")
    field.game.red.answer()
    assert "Turn 1 of 8" in field.reads("status")


def test_the_last_turn_ends_nothing_and_names_no_winner():
    field = battle({"C3": "infantry"}, objectives="C3", last_turn=1)
    field.end_turn()
    assert "has been played" not in field.reads("objectives")
    field.end_turn()
    assert "Time is up: turn 1 was the last. Objectives held: Blue 1, Red 0" in field.said()
    assert "Victory: Blue Victory: Red Drawn game" in field.reads("objectives")
    assert not field.game.spectator.panel("objectives").button
    field.end_turn()
    assert "Time is up" not in field.said() and "Last turn played" in field.reads("status")
    assert (outcome(field.gm).winner, outcome(field.gm).is_draw) == ("", False)
    field.do("finish", winner="red")
    found = outcome(field.gm)
    assert (plain(found.score), found.points, found.winner) == ("Objectives held: Blue 1, Red 0", 1, "red")
    assert "has been played" not in field.reads("objectives")


def test_without_objectives_the_outcome_is_the_losses():
    field = battle(red={"C4": "infantry infantry"})
    field.do("lose", pieces=field.keys("C4"), at="C4")
    field.do("finish")
    found = outcome(field.gm)
    assert (found.points, found.losses, found.is_draw) == (2, {"blue": 0, "red": 2}, True)


def test_a_hidden_piece_holds_nothing_for_anybody_else():
    field = deploying(fog_of_war="true", objectives="C2")
    blue, red = field.game.blue, field.game.red
    before = red.panels("objectives", "battlefield")
    blue.do("place-unlisted", side="blue", item="infantry", to="C2")
    assert "Blue 1" in blue.reads("objectives")
    assert red.panels("objectives", "battlefield") == before
    assert outcome(blue).points == 0 and stars(blue) == ["open"]
    assert "Blue 1" not in plain(definition_of(view_of(blue).game).score(view_of(blue)))


def test_an_import_keeps_objectives_and_refuses_bad_ones():
    data = json.dumps(whole(Field(objectives="C4").game)).encode()
    assert "Nobody · C4" in imported(data).gm.reads("objectives")
    for bad in (b'"C4,Z9"', b'"C4,C4"', b'"T20"'):
        not_imported(re.sub(rb'(?<="objectives": )"C4"', bad, data))


def test_a_referee_sees_both_blind_deployments_and_changes_neither():
    field = deploying(fog_of_war="true", objectives="C3")
    field.do("referee")
    others = [field.game.table, field.game.spectator]
    field.game.blue.do("enlist", side="blue", item="cavalry", delta=7)
    field.game.blue.do("place-unlisted", side="blue", item="infantry", to="C3")
    field.game.red.do("place-unlisted", side="red", item="armor", to="C3", anywhere=True)
    assert "Blue: Infantry, Red: Armor, objective held by nobody" in field.map()["C3"]
    assert "Both sides deployed in C3" in field.reads("due")
    assert "7 × Cavalry" in field.reads("blue-army") and not field.gm.panel("blue-army").select("[data-do]")
    boxes = field.pane(phase="deployment", tapped="C3").select("input[name=pieces]")
    assert [box.has_attr("disabled") for box in boxes] == [True, True]
    field.refused("withdraw", pieces=boxes[0]["value"], at="C3")
    assert "secret" in field.refused("place-unlisted", side="red", item="infantry", to="C5")
    field.do("set-sector", at="C3", terrain="dense")
    field.do("set-objectives", objectives="C3 C4")
    field.do("ready", side="blue")
    for other in others:
        seen = other.panels("battlefield", "blue-army", "due", "log").text
        assert not any(word in seen for word in ("Infantry", "Armor", "Cavalry", "Both sides deployed"))
    assert "Armor" not in sectors(field.game.blue.panel("battlefield"))["C3"]


def test_a_scenarios_open_list_shows_during_the_set_up_and_then_goes_secret():
    field = Field(fog_of_war="true")
    game = seat_at(field.gm.url).game
    ArmyLine.objects.create(game=game, key="line", side="blue", item="cavalry", count=7)
    Piece.objects.create(game=game, key="piece", side="blue", item="cavalry", line="line", place="C2")
    assert "7 of 100 points" in field.reads("blue-army") and "7 × Cavalry" in field.reads("blue-army")
    assert [each["data-do"] for each in field.gm.panel("blue-army").select("[data-do]")] == ["open-deployment"]
    assert "Cavalry" in field.map()["C2"]
    field.do("open-deployment")
    assert "Cavalry" not in field.reads("blue-army") + field.map()["C2"]


def test_a_line_of_the_schedule_names_its_side_when_it_comes_due():
    field = battle()
    Reminder.objects.create(game=seat_at(field.gm.url).game, key="due", turn=1, side="red", text="Two companies")
    assert "Red · Two companies" in field.reads("due")


def test_the_example_is_legal_fully_deployed_and_within_its_budgets():
    rows = EXAMPLE.rows()

    def of_track(track):
        return [row for row in rows if isinstance(row, track)]

    for row in rows:
        row.full_clean(exclude=["game", "key"], validate_unique=False, validate_constraints=False)
    (plan,), budgets = of_track(Battle), {force.side: force.budget for force in of_track(Force)}
    assert budgets == {"red": 100, "blue": 50} and len(plan.objective_places) == 3 and plan.last_turn
    for side, role in ((Side.RED, budget.Role.ATTACKER), (Side.BLUE, budget.Role.DEFENDER)):
        bill = budget.bill([row.line for row in of_track(ArmyLine) if row.side is side], role, budgets[side])
        assert (bill.warnings, bill.spent) == ((), budgets[side])
    for line in of_track(ArmyLine):
        placed = [piece for piece in of_track(Piece) if (piece.line, piece.item) == (line.key, line.item)]
        assert len(placed) == (line.count if line.item in UNITS + WORKS else 0)
    grounds, units = {Place.named(row.place): row.ground for row in of_track(Sector)}, {}
    table = movement.Table(plan.width, plan.depth, plan.year, DEFAULTS, grounds, units)
    for piece in of_track(Piece):
        assert piece.at in table and half_of(piece.at, plan.depth) is piece.side
        if piece.is_unit:
            assert movement.no_room(table, [movement.Unit(piece.item, piece.side)], piece.at) is None
            units.setdefault(piece.at, []).append(movement.Unit(piece.item, piece.side))
    assert max(map(len, units.values())) == 4
