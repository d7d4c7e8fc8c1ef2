"""Two games that differ only in a secret give every other role the same bytes."""

import pytest

from tests.games.typhoon.reading import air_keys
from tests.reading import undo_ref
from tests.secrecy import assert_secret, transcripts

pytestmark = pytest.mark.long
PREVIEWS = (
    "chart/combat/?part=answer&attack=12&defense=4",
    "chart/anti-aircraft/?part=answer&side=soviet&aa_units=1",
)


def test_the_plan_shows_in_no_total_log_or_undo(server):
    def story(game, die):
        game.soviet.do("save-settings", soviet_steps_per_vp=2, vp_redraw=-1, axis_victory=4, soviet_victory=2)
        game.axis.do("draw-plan", dice=die)
        game.soviet.do("hold", place="kalinin", axis=True)
        game.table.do("count", name="soviet_losses", delta=4)
        game.soviet.refused("reveal-plan")
        game.axis.do("draw-plan", dice=5 - die)
        game.look_around()
        game.gm.undo()
        game.soviet.do("end-turn", turn=20)

    assert_secret(server, story, 1, 2, owner="axis", turn=20)


def test_revealing_the_last_plan_says_nothing_of_the_one_before(server):
    def story(game, marker):
        game.axis.do("draw-plan", marker=marker)
        game.axis.do("draw-plan", marker="compromise")
        game.axis.do("reveal-plan")

    assert_secret(server, story, "hitler", "von_bock", owner="axis")


def test_a_sealed_order_looks_like_none_however_often_it_changes(server):
    def story(game, orders):
        game.axis.do("attack", attack=12, defense=4, hex="M2829", then="declare")
        [attack] = game.axis.keys("attack")
        for order in orders:
            game.soviet.do("defend", attack=attack, order=order)
        game.axis.do("attack", declared=attack, attack=16, defense=4, hex="M2829", then="declare")
        game.look_around()
        game.axis.do("cancel-attack", attack=attack)

    assert_secret(server, story, ["none"], ["additional_retreat", "no_retreat"], owner="soviet", routes=PREVIEWS)


def test_undoing_past_a_sealed_order_does_not_show_it(server):
    def story(game, orders):
        game.axis.do("attack", attack=12, defense=4, then="declare")
        for order in orders:
            game.soviet.do("defend", attack=game.soviet.keys("attack")[0], order=order)
        entry = undo_ref(game.axis)
        game.axis.do("undo", entry=entry)
        game.soviet.answer()

    assert_secret(server, story, ["none"], ["no_retreat", "additional_retreat"], owner="soviet")


def test_face_down_air_units_show_on_no_sheet_hangar_or_preview(server):
    def story(game, choices):
        game.axis.do("add-air", side="axis", units="Bf 109, 2 Ju 87")
        game.soviet.do("add-air", side="soviet", units="Yak-1")
        game.axis.do("attack", attack=12, defense=4, then="declare")
        game.axis.do("launch", attack=game.axis.keys("attack")[0])
        units, [mission] = air_keys(game.axis), game.axis.keys("mission")
        for choice in choices:
            game.axis.do("commit", mission=mission, side="axis", **{duty: units[name] for duty, name in choice.items()})
        game.soviet.refused("take-off", mission=mission)
        # A second mission's hangar leaves out the units that are promised to the first.
        game.table.do("launch", purpose="interdiction")
        game.table.do("move-air", units=units["Ju 87 #1"], box="damaged")
        game.look_around()
        game.soviet.do("close-mission", mission=mission)

    something = [{"bombers": "Ju 87 #2"}, {"fighters": "Bf 109 #1", "bombers": "Ju 87 #1"}]
    assert_secret(server, story, [{}], something, owner="axis", routes=PREVIEWS)


def test_private_notes_and_reminders_leave_no_trace(server):
    def story(game, text):
        game.axis.do("count", name="axis_losses", delta=1)
        if text:
            game.soviet.do("write", text=text, to="private")
            game.soviet.do("remind", turn=1, text=text, private=True)
            game.soviet.do("remind", turn=2, text=text, private=True)
            game.soviet.undo()
        game.axis.undo()
        game.soviet.do("remind", turn=1, text="For everyone")

    assert_secret(server, story, "", "Counterattack at Tula", owner="soviet")


def test_a_blind_deployment_shows_on_no_map_list_or_record(server):
    def story(game, sectors):
        game.table.do("open-deployment")
        for sector in sectors:
            game.blue.do("load-army", side="blue", cells=f"Unit;Number;Name\nInfantry;4;Guards of {sector}")
            game.blue.do("place-unlisted", side="blue", item="armor", to=sector, anywhere=True)
        # Red deploys where Blue may already stand, and the others try to change what they cannot see.
        game.red.do("place-unlisted", side="red", item="infantry", to="C4")
        game.red.get("tool/orders/", tool="select", tapped="C4")
        game.gm.refused("enlist", side="blue", item="infantry", delta=-1)
        game.red.refused("enlist", side="blue", item="infantry", delta=-1)
        game.blue.do("ready", side="blue")
        game.look_around()
        game.gm.do("roll-back", turn=0)

    options = {"kind": "marmitages", "fog_of_war": "true"}
    assert_secret(server, story, [], ["C4", "B2"], owner="blue", routes=["replay/?number=8"], **options)


def test_the_record_is_among_what_is_compared(server):
    received = transcripts(server, lambda game, secret: None, None)
    doors = {door.removeprefix("GET /s/TOKEN/") for door, _ in received["spectator"]}
    assert doors >= {"log/", "log.txt", "log.csv", "replay/", "report/", "print/", "export.json", "tool/luck/"}


def test_the_comparison_notices_a_secret_that_is_told(server):
    def story(game, text):
        game.axis.do("write", text=text, to="note")

    with pytest.raises(AssertionError, match="leak to soviet"):
        assert_secret(server, story, "north", "south", owner="axis")
