"""Redo, and what a roll-back takes and spares."""

from tests.forms.files import imported, whole
from tests.games.marmitages.field import deploying
from tests.games.typhoon.reading import losses, proposed, turn
from tests.players import Game, Player
from tests.reading import entries, latest, stored

SCHEDULE = "Turn\tText\n3\tSiberians arrive"


def offers_redo(player):
    return player.panel("last").find(id="redo") is not None


def test_redo_brings_back_each_undo_until_somebody_makes_a_new_change(game):
    table = game.table
    table.do("load-schedule", cells=SCHEDULE)
    table.do("count", name="axis_losses", delta=1)
    before = stored(game)
    for step in (table.undo, table.undo, table.redo, table.redo):
        step()
    assert stored(game) == before and not offers_redo(table)
    table.undo()
    table.do("write", text="Chat is no change")
    ref = table.panel("last").find(id="redo")["data-with"].removeprefix("entry=")
    table.do("count", name="soviet_losses", delta=1)
    assert not offers_redo(table) and "cannot be redone" in table.refused("redo", entry=ref)


def test_a_roll_comes_back_with_the_same_die_and_takes_the_same_consent(game):
    soviet = game.soviet
    game.axis.do("attack", odds="3-1", dice="3", then="force")
    game.axis.undo()
    soviet.answer()
    game.axis.redo()
    assert not soviet.keys("result") and "Redo: Axis attack" in soviet.reads("request")
    soviet.answer()
    assert proposed(soviet) == ("1", "2") and "Redid: Axis attack" in latest(soviet)


def test_a_secret_move_is_redone_in_secret(game):
    others = (game.soviet, game.gm)
    game.axis.do("seal-hexes", hex="P2814", order="no_retreat")
    before, log = stored(game), entries(game.soviet)
    game.axis.undo()
    assert not any(map(offers_redo, others))
    game.axis.redo()
    assert (stored(game), entries(game.soviet)) == (before, log)


def played_to_turn_7(game):
    for number in range(1, 7):
        game.gm.do("attack", odds="3-1", dice="3")
        game.gm.arrange("end-turn", turn=number)
    return game.gm


def test_a_roll_back_says_what_will_go_and_can_be_taken_back(game):
    gm, before = played_to_turn_7(game), stored(game)
    assert "turns 1 to 7: 12 changes, with 6 rolls" in gm.asked("roll-back", turn=1)
    gm.tap("roll-back", "back", turn=1)
    assert turn(gm) == 1
    gm.redo()
    assert stored(game) == before == stored(imported(whole(game)))


def test_a_roll_back_spares_a_name_a_rulebook_value_and_the_schedule(game):
    gm = game.gm
    gm.do("name-players", axis_player="Wrong name")
    gm.do("end-turn", turn=1)
    gm.do("count", name="axis_losses", delta=2)
    gm.do("name-players", axis_player="Right name")
    gm.do("save-settings", drm_limit=4)
    gm.do("load-schedule", cells=SCHEDULE)
    before = stored(game)
    gm.do("roll-back", turn=2)
    assert losses(gm) == (0, 0)
    assert all(stored(game)[track] == before[track] != {} for track in ("entrant", "settingvalue", "reminder"))


def test_a_request_that_play_overtakes_leaves_a_line(game):
    soviet = game.soviet
    game.axis.do("attack", odds="3-1", then="force")
    game.axis.undo()
    soviet.do("count", name="axis_losses", delta=1)
    assert "the request to undo has lapsed" in latest(game.axis) and game.axis.reads("request") == ""


def test_a_secret_move_cannot_be_redone_once_the_reveal_has_been(db):
    field = deploying(fog_of_war="true")
    blue, red = field.game.blue, field.game.red
    blue.do("place-unlisted", side="blue", item="cavalry", to="C2")
    [piece] = stored(field.game)["piece"]
    red.do("ready", side="red")
    blue.do("ready", side="blue")
    field.gm.undo()
    blue.do("relocate", pieces=piece, at="C2", to="D2")
    blue.undo()
    field.gm.redo()
    assert not offers_redo(blue) and len(stored(field.game)["piece"]) == 1


def test_a_player_who_sits_down_with_answers_takes_no_redo_away(game):
    elsewhere = Game().axis
    elsewhere.answer_values(rows_from_one=1)
    game.gm.do("count", name="axis_losses", delta=1)
    game.gm.undo()
    Player(game.links["axis"], elsewhere.client).sit()
    assert offers_redo(game.gm)
