"""The heartbeat over HTTP."""

from datetime import timedelta

from django.utils import timezone

from tests.players import seat_at
from tracker.models import Seat


def poll(player, version, **more):
    beat = {"screen": "one", "version": version, "number": version} | more
    return player.client.post(f"{player.url}poll/", beat, headers={"HX-Request": "true"})


def test_a_screen_that_is_behind_gets_everything_and_is_here_until_it_leaves(game):
    game.soviet.do("count", name="axis_losses", delta=4)
    assert 'data-value="4"' in poll(game.axis, 1).text
    assert "p-axis_losses" not in poll(game.axis, seat_at(game.axis.url).game.version).text
    assert "Axis is here" in game.soviet.reads("presence")
    poll(game.axis, 1, leaving="true")
    assert "Axis is away" in game.soviet.reads("presence")


def test_polling_does_not_prolong_a_look(game):
    look = game.table.look("axis")
    ends = seat_at(look.url).expires
    poll(look, 1)
    assert seat_at(look.url).expires == ends
    Seat.objects.filter(lender__isnull=False).update(expires=timezone.now() - timedelta(seconds=1))
    assert poll(look, 1)["HX-Redirect"] == game.table.url
