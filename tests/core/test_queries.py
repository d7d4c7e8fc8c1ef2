"""What a tap and a page ask of the database. A change to one of these figures is a change of speed."""

import pytest

from tests.players import Game, Player


def test_a_counter_tap(game, django_assert_num_queries):
    axis = game.axis
    axis.answer_values(soviet_steps_per_vp=10)
    axis.do("count", name="soviet_losses", delta=1)
    with django_assert_num_queries(15):
        axis.do("count", name="soviet_losses", delta=1)


@pytest.mark.parametrize("units", [1, 30])
def test_the_start_of_a_turn_whatever_the_rosters(db, django_assert_max_num_queries, units):
    gm = Game(turn=8).gm
    for side, name in (("axis", "Ju 87"), ("soviet", "Il-2")):
        gm.do("add-air", side=side, units=f"{units} {name}")
        gm.do(
            "move-air",
            units=[box["value"] for box in gm.panel(f"{side}-sheet").select("input[name=units]")],
            box="flown",
        )
    with django_assert_max_num_queries(36):
        gm.do("start-turn", turn=8)


@pytest.mark.parametrize(("kind", "queries"), [("typhoon", (38, 42)), ("marmitages", (33, 32))])
def test_a_page_of_a_game_just_begun_or_under_way(db, client, django_assert_num_queries, kind, queries):
    for seat, count in zip((Game(kind).links["table"], client.post(f"/demo/{kind}/").url), queries, strict=True):
        Player(seat, client).sit().get()
        client.post(f"{seat}caught-up/", {"after": 10**6})
        with django_assert_num_queries(count):
            assert client.get(seat).status_code == 200
