"""Aircraft types as players name them, typed or in a file."""

import pytest

from tests.games.typhoon.reading import air_keys, pieces, sheet
from tests.players import words

pytestmark = pytest.mark.django_db


def ratings(player):
    return {name: words(piece).split()[-1] for name, piece in pieces(player).items()}


def typed(player, side, items):
    return player.post("add-air", side=side, units=", ".join(f"{count} {name}" for name, count in items))


def in_a_file(player, side, items):
    cells = "Aircraft,Number\n" + "\n".join(f"{name},{count}" for name, count in items)
    return player.post("load-roster", side=side, cells=cells)


either_way = pytest.mark.parametrize("add", [typed, in_a_file])


@either_way
def test_a_maker_or_a_mark_does_not_hide_a_type_and_none_is_none(game, add):
    axis = [("bf109F-4", 1), ("Junkers Ju-87", 2), ("Me 109", 1), ("Heinkel 111 H-6", 1), ("Ju 88", 0), ("Hs 123", 0)]
    soviet = [("Polikarpov I-16 type 24", 1), ("I-153", 1), ("Iliouchine Il-2M3", 1)]
    assert add(game.table, "axis", axis).status_code == add(game.table, "soviet", soviet).status_code == 200
    assert ratings(game.table) == {
        "Bf 109F-4 #1": "4/0",
        "Ju 87 #1": "1/2",
        "Ju 87 #2": "1/2",
        "Bf 109 #1": "4/0",
        "He 111 H-6 #1": "2/1",
        "I-16 type 24 #1": "1/0",
        "I-153 #1": "1/0",
        "Il-2M3 #1": "1/2",
    }


@either_way
def test_every_unknown_type_is_named_at_once(game, add):
    names = ["Ju 188", "Do 217", "I-15", "Su-25", "Fw 190", "Bf 109 4 Ju 87", "Bf 109 and Ju 87", "Bf 109 Hs-123"]
    reply = add(game.axis, "axis", [("Ju 87", 1), *((name, 2) for name in names), ("Fw 190", 1)])
    assert reply.status_code == 422 and f"{', '.join(names)}." in reply.text
    assert ratings(game.axis) == {}


def test_the_ratings_asked_for_an_unknown_type_go_to_it_alone(game):
    for number in (1, 2):
        game.axis.do("add-air", side="axis", units="Bf 109, Ju 87, 1 Hs 123", role="bomber", rating=1, support=1)
        assert [ratings(game.axis)[f"{name} #{number}"] for name in ("Bf 109", "Ju 87", "Hs 123")] == [
            "4/0",
            "1/2",
            "1/1",
        ]
    assert "on its own" in game.axis.refused("add-air", side="axis", units="Yak-1, Fw 190", role="fighter", rating=5)


@pytest.mark.parametrize(("name", "box"), [("Junkers Ju-87B", "Flown"), ("Junkers Ju-88A", "Damaged")])
def test_soviet_flak_is_one_less_against_any_ju_87(game, name, box):
    game.axis.do("add-air", side="axis", units=name)
    game.axis.do("attack", attack=12, defense=4, then="declare")
    game.axis.do("launch", purpose="support", attack=game.table.keys("attack")[0])
    [mission], [(unit, key)] = game.table.keys("mission"), air_keys(game.axis).items()
    game.axis.do("commit", mission=mission, side="axis", bombers=key)
    game.soviet.do("commit", mission=mission, side="soviet")
    # 9 + 1 for the AA unit damages a bomber, and one less only sends it home.
    game.table.do("flak", mission=mission, side="soviet", aa_units=1, dice="9")
    assert sheet(game.axis, "axis") == {box: [unit]}


def test_ratings_given_for_known_types_apply_to_them(game):
    game.axis.do("add-air", side="axis", units="Bf 109, Bf 110", rating=3, support=2)
    assert ratings(game.axis) == {"Bf 109 #1": "3/2", "Bf 110 #1": "3/2"}
