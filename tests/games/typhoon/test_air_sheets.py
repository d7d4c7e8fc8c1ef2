import pytest

from tests.games.typhoon.reading import air_keys, chore, game_on, pieces, sheet
from tests.players import words

pytestmark = pytest.mark.django_db


def place(player, side, box, units, **values):
    before = air_keys(player)
    player.do("add-air", side=side, units=units, **values)
    if box != "ready":
        player.do("move-air", units=[key for name, key in air_keys(player).items() if name not in before], box=box)


def test_a_roster_is_typed_in_one_line(game):
    game.axis.do("add-air", side="axis", units="2 × Ju 87, bf109")
    game.axis.do("add-air", side="axis", units="Ju-87")
    assert sheet(game.soviet, "axis") == {"Ready": ["Ju 87 #1", "Ju 87 #2", "Bf 109 #1", "Ju 87 #3"]}


def test_known_types_come_with_the_series_ratings_and_say_so(game):
    game.table.do("add-air", side="axis", units="Bf 109, Ju 87")
    game.table.do("add-air", side="soviet", units="Yak-1, Pe-2")
    ratings = {name: words(piece).split()[-1] for name, piece in pieces(game.table).items()}
    assert ratings == {"Bf 109 #1": "4/0", "Ju 87 #1": "1/2", "Yak-1 #1": "3/0", "Pe-2 #1": "2/1"}
    assert "series" in game.table.reads("axis-sheet")


def test_an_unknown_type_needs_its_ratings(game):
    assert "give its role and ratings" in game.axis.refused("add-air", side="axis", units="Hs 123")
    game.axis.do("add-air", side="axis", units="Hs 123", role="bomber", rating=1, support=3)
    assert words(pieces(game.axis)["Hs 123 #1"]).endswith("1/3")


def test_ratings_are_corrected_from_the_real_counter(game):
    game.axis.do("add-air", side="axis", units="Ju 87")
    game.axis.do("rate-air", units=air_keys(game.axis)["Ju 87 #1"], support=3)
    assert words(pieces(game.axis)["Ju 87 #1"]).endswith("1/3")
    assert "series" not in game.axis.reads("axis-sheet")


def test_only_soviet_units_carry_the_moscow_flag(game):
    assert "Only Soviet" in game.axis.refused("add-air", side="axis", units="Ju 87", moscow=True)
    game.soviet.do("add-air", side="soviet", units="MiG-3")
    game.soviet.do("flag-air", units=air_keys(game.soviet)["MiG-3 #1"], moscow=True)
    assert "★" in words(pieces(game.axis)["MiG-3 #1"])


def test_units_are_moved_and_removed_by_hand(game):
    game.axis.do("add-air", side="axis", units="3 Ju 87")
    first, second, third = air_keys(game.axis).values()
    game.axis.do("move-air", units=[first, second], box="damaged")
    game.axis.do("remove-air", units=third)
    assert sheet(game.axis, "axis") == {"Damaged": ["Ju 87 #1", "Ju 87 #2"]}


@pytest.mark.parametrize(
    ("side", "box", "weather", "storm", "moscow", "highest"),
    [
        ("axis", "flown", "dry", False, False, 7),
        ("axis", "flown", "frost", False, False, 6),
        ("axis", "flown", "mud", True, False, 2),
        ("axis", "damaged", "snow", True, False, 3),
        ("soviet", "flown", "arctic", False, False, 7),
        ("soviet", "flown", "dry", False, True, 8),
        ("soviet", "flown", "snow", True, True, 6),
        ("soviet", "damaged", "mud", False, True, 3),
    ],
)
def test_a_unit_climbs_on_the_sheet_s_number_less_today_s_modifiers(side, box, weather, storm, moscow, highest):
    table, name = game_on(7, weather, storm=storm).table, {"axis": "Ju 87", "soviet": "Il-2"}[side]
    place(table, side, box, f"2 {name}", moscow=moscow)
    chore(table, f"{side}_air", 7, f"{highest} {highest + 1}")
    above = {"flown": "Ready", "damaged": "Flown"}[box]
    assert sheet(table, side) == {above: [f"{name} #1"], box.title(): [f"{name} #2"]}


def test_each_box_names_the_dice_that_lift_a_unit_today():
    boxes = game_on(7, "mud").table.panel("soviet-sheet").select("legend small")
    assert [words(box) for box in boxes] == ["", "Ready on 1–7, ★ on 1–8", "Flown on 1–3", ""]


def test_flown_units_roll_first_and_none_climbs_two_boxes():
    axis = game_on(3, "dry").axis
    for box, name in [("damaged", "He 111"), ("flown", "Ju 87"), ("destroyed", "Do 17"), ("ready", "Bf 109")]:
        place(axis, "axis", box, name)
    chore(axis, "axis_air", 3, "7 1")
    assert sheet(axis, "axis") == {
        "Ready": ["Ju 87 #1", "Bf 109 #1"],
        "Flown": ["He 111 #1"],
        "Destroyed": ["Do 17 #1"],
    }
    assert {name: piece.i.text for name, piece in pieces(axis).items() if piece.i} == {
        "Ju 87 #1": "7",
        "He 111 #1": "1",
    }


def test_a_storm_makes_ready_units_roll_too():
    axis = game_on(3, "dry", storm=True).axis
    place(axis, "axis", "ready", "2 Ju 87")
    chore(axis, "axis_air", 3, "5 6")
    assert sheet(axis, "axis") == {"Ready": ["Ju 87 #1"], "Flown": ["Ju 87 #2"]}


def test_a_missing_real_die_is_asked_for_by_its_unit():
    axis = game_on(3, "dry").axis
    place(axis, "axis", "flown", "2 Ju 87")
    assert "Ju 87 #2" in axis.refused("do-chore", turn=3, chore="axis_air", dice="1")
    assert sheet(axis, "axis") == {"Flown": ["Ju 87 #1", "Ju 87 #2"]}


def test_an_air_replacement_brings_back_one_destroyed_unit(game):
    place(game.soviet, "soviet", "destroyed", "2 I-16")
    first, second = air_keys(game.soviet).values()
    game.soviet.do("count", name="soviet_air", delta=1)
    game.soviet.do("replace-air", units=first)
    assert "only for a destroyed unit" in game.soviet.refused("replace-air", units=first)
    assert "none left" in game.soviet.refused("replace-air", units=second)
    assert sheet(game.soviet, "soviet") == {"Ready": ["I-16 #1"], "Destroyed": ["I-16 #2"]}
