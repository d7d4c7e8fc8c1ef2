import pytest
from django.test import Client

from tests.reading import entries, stored
from tracker.engine.registry import KINDS
from tracker.models import Game as StoredGame
from tracker.record import report


@pytest.mark.parametrize(
    ("action", "values", "reason"),
    [
        ("count", {"name": "axis_losses", "delta": -1}, "Axis step losses: there are none left."),
        ("count", {"name": "axis_losses", "delta": "many"}, "Amount:"),
        ("count", {"name": "axis_losses", "delta": 10**20}, "Amount:"),
        ("count", {"name": "axis_losses"}, "Amount:"),
        ("count", {"name": "morale", "delta": 1}, "no counter called"),
        ("count", {"name": "soviet_infantry", "delta": 1}, "Only Soviet"),
        ("hold", {"place": "kalinine", "axis": True}, "Objective:"),
        ("write", {"text": "x" * 1001}, "Message:"),
        ("roll-surrender", {"dice": "11"}, "cannot show 11"),
        ("teleport", {}, "no action called"),
        # These are found out only after the action has changed something.
        ("start-turn", {"turn": 1, "dice": "5 5"}, "takes 1 die"),
        ("add-air", {"side": "axis", "units": "2 Ju 87, Zeppelin"}, "Zeppelin"),
        ("attack", {"attack": 1, "defense": 9, "then": "declare"}, "below 1-4"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(game, action, values, reason):
    before = entries(game.axis), stored(game)
    assert reason in game.axis.refused(action, **values)
    assert (entries(game.axis), stored(game)) == before


def test_a_result_is_not_half_applied(game):
    game.table.do("attack", attack=12, defense=4, dice="3")
    before = stored(game)
    assert "Axis supply points" in game.table.refused("apply-result", result=game.table.keys("result")[0], supply=1)
    assert stored(game) == before


def test_a_refused_tap_can_be_sent_again_once_it_is_possible(game):
    spend = {"name": "axis_supply", "delta": -1, "tap": "one-finger"}
    game.axis.refused("count", **spend)
    game.axis.do("count", name="axis_supply", delta=3)
    game.axis.do("count", **spend)
    assert game.axis.counter("Axis supply points") == 2


@pytest.mark.parametrize("typed", ["0", "-1", "9" * 40, "½", "nonsense"])
def test_no_action_fails_on_nonsense(game, typed):
    kind = KINDS["typhoon"]
    for name, action in kind.actions.items():
        before = stored(game)
        reply = game.gm.post(name, **dict.fromkeys(action.form(kind).base_fields, typed))
        assert reply.status_code == 200 or (reply.status_code, stored(game)) == (422, before), name


def test_a_tap_without_the_page_s_token_changes_nothing(game):
    before = stored(game)
    reply = Client(enforce_csrf_checks=True).post(f"{game.links['axis']}do/count/", {"name": "axis_losses", "delta": 1})
    assert (reply.status_code, stored(game)) == (403, before)


def test_a_game_that_is_deleted_as_its_report_opens_is_not_found(game, monkeypatch):
    gm, draw = game.gm, report.charts

    def deleted_meanwhile(*arguments, **options):
        StoredGame.objects.all().delete()
        return draw(*arguments, **options)

    monkeypatch.setattr(report, "charts", deleted_meanwhile)
    assert gm.get("report/").status_code == 404


def test_a_game_s_number_that_no_database_holds_opens_nothing(db, client):
    assert client.get(f"/g/{'9' * 30}/").status_code == 403
