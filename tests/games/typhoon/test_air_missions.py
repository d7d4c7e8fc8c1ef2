import pytest

from tests.games.typhoon.reading import air_keys, apply, letters, proposed, sheet, totals
from tests.players import Game, words
from tests.reading import latest

pytestmark = pytest.mark.django_db
BF109, BF110, STUKA, HEINKEL = "Bf 109 #1", "Bf 110 #1", "Ju 87 #1", "He 111 #1"
YAK, MIG, STURMOVIK = "Yak-1 #1", "MiG-3 #1", "Il-2 #1"


class Sortie:
    """One mission, in a game where both sides have a small roster."""

    def __init__(self, game, purpose="support", **values):
        self.game, self.table = game, game.table
        game.axis.do("add-air", side="axis", units="Bf 109, Bf 110, Ju 87, He 111")
        game.soviet.do("add-air", side="soviet", units="Yak-1, MiG-3, Il-2")
        game.axis.do("launch", purpose=purpose, **values)
        self.units, [self.key] = air_keys(game.table), game.table.keys("mission")

    def choice(self, side, fighters=(), bombers=()):
        keys = {"fighters": [self.units[name] for name in fighters], "bombers": [self.units[name] for name in bombers]}
        return {"mission": self.key, "side": side, **keys}

    def commit(self, side, fighters=(), bombers=()):
        getattr(self.game, side).do("commit", **self.choice(side, fighters, bombers))

    def do(self, action, **values):
        self.table.do(action, mission=self.key, **values)

    def shots(self, *pairs):
        return [f"{self.units[firer]}>{self.units[target]}" for firer, target in pairs]

    def stage(self):
        return self.table.panel("missions").h3.small.text.removeprefix("· ")

    def out_of_ready(self):
        """The box of each unit that is no longer Ready."""
        sheets = [sheet(self.table, side) for side in ("axis", "soviet")]
        return {name: box for each in sheets for box, names in each.items() if box != "Ready" for name in names}


def declared(game):
    game.axis.do("attack", attack=12, defense=4, hex="M2829", then="declare")
    return game.axis.keys("attack")[0]


def test_close_air_support_flies_from_the_hangar_into_the_ground_combat(game):
    attack = declared(game)
    sortie = Sortie(game, attack=attack)
    sortie.commit("axis", [BF109], [STUKA, HEINKEL])
    sortie.commit("soviet", [YAK])
    assert "air mission first" in game.table.refused("roll-attack", attack=attack, skip=True, dice="5")
    sortie.do("roll-initiative", dice="3")
    # At +1 a 1 destroys, and at −1 a 3 aborts: the Yak fires although it is shot down.
    sortie.do("dogfight", stage="dogfight", dice="1 3")
    # 7 + 1 − 1 misses the Ju 87, and 9 + 1 damages the He 111.
    sortie.do("flak", side="soviet", aa_units=1, dice="7 9")
    assert sortie.stage() == "Mission over"
    assert sortie.out_of_ready() == {BF109: "Flown", STUKA: "Flown", HEINKEL: "Damaged", YAK: "Destroyed"}
    game.table.do("roll-attack", attack=attack, skip=True, dice="5")
    assert "5 − 2 attacker's air support = 3" in latest(game.table)
    assert proposed(game.table) == ("1", "2")


def test_both_sides_bombers_face_flak_and_add_their_support(game):
    attack = declared(game)
    sortie = Sortie(game, attack=attack)
    sortie.commit("axis", bombers=[HEINKEL])
    sortie.commit("soviet", bombers=[STURMOVIK])
    sortie.do("flak", side="soviet", hold_fire=True)
    sortie.do("flak", side="axis", aa_units=1, unsupplied=True, dice="7")
    game.table.do("roll-attack", attack=attack, skip=True, dice="4")
    assert "4 + 2 defender's air support − 1 attacker's air support = 5" in latest(game.table)


@pytest.mark.parametrize(("die", "box"), [(6, "Flown"), (8, "Damaged"), (10, "Destroyed")])
def test_a_bomber_hit_by_flak_gives_no_support(game, die, box):
    attack = declared(game)
    sortie = Sortie(game, attack=attack)
    sortie.commit("axis", bombers=[HEINKEL])
    sortie.commit("soviet")
    sortie.do("flak", side="soviet", aa_units=1, hqs=1, dice=die)
    assert sortie.out_of_ready() == {HEINKEL: box}
    game.table.do("roll-attack", attack=attack, skip=True, dice="5")
    assert "air support" not in latest(game.table)


def engaged(game, initiative, axis=(BF109,), soviet=(YAK,), bombers=(STUKA,)):
    sortie = Sortie(game, "interdiction")
    sortie.commit("axis", axis, bombers)
    sortie.commit("soviet", soviet)
    sortie.do("roll-initiative", dice=initiative)
    return sortie


@pytest.mark.parametrize("die", [6, 7])
def test_with_no_air_combat_the_fighters_go_home_and_the_bombers_fly_on(game, die):
    sortie = engaged(game, die)
    assert sortie.stage() == "Anti-aircraft fire"
    assert sortie.out_of_ready() == {BF109: "Flown", YAK: "Flown"}


def test_the_side_with_the_initiative_pairs_the_units(game):
    sortie = engaged(game, 8)
    pairing = {"mission": sortie.key, "stage": "dogfight", "shots": sortie.shots((BF109, YAK), (YAK, STUKA))}
    assert game.axis.refused("dogfight", **pairing) == "Only Soviet can do that."
    game.soviet.do("dogfight", **pairing, dice="10 4")
    assert sortie.out_of_ready() == {BF109: "Flown", YAK: "Flown", STUKA: "Damaged"}
    assert "No bomber gets through" in game.axis.reads("missions")


def test_bombers_never_fire(game):
    sortie = engaged(game, 2, axis=())
    sortie.do("dogfight", stage="dogfight", shots=sortie.shots((STUKA, YAK), (YAK, STUKA)), dice="1")
    assert sortie.out_of_ready() == {STUKA: "Destroyed", YAK: "Flown"}


def test_a_unit_hit_twice_suffers_the_worse_hit(game):
    sortie = engaged(game, 9, axis=(), soviet=(YAK, MIG))
    sortie.do("dogfight", stage="dogfight", dice="3 5")
    assert sortie.out_of_ready()[STUKA] == "Destroyed"


def test_local_tactical_advantage_gives_unhit_fighters_an_unanswered_shot(game):
    sortie = engaged(game, 1, axis=(BF109, BF110), soviet=(YAK, MIG))
    # Only the MiG hits: at 0, a 4 aborts the Bf 110.
    sortie.do("dogfight", stage="dogfight", dice="10 10 10 4")
    assert sortie.stage() == "Local tactical advantage"
    sortie.do("dogfight", stage="advantage", shots=sortie.shots((BF109, MIG)), dice="3")
    assert sortie.stage() == "Anti-aircraft fire"
    assert sortie.out_of_ready() == {BF110: "Flown", MIG: "Destroyed"}


def test_a_committed_unit_that_is_no_longer_ready_is_named_at_take_off(game):
    sortie = Sortie(game)
    sortie.commit("axis", [BF109], [STUKA])
    game.axis.do("move-air", units=sortie.units[STUKA], box="flown")
    sortie.commit("soviet")
    assert f"left behind: {STUKA}" in game.table.reads("missions")


def test_a_step_happens_once_when_both_players_press(game):
    sortie = engaged(game, 3)
    assert "already done" in game.soviet.refused("roll-initiative", mission=sortie.key, dice="10")
    assert "Initiative: Axis" in game.soviet.reads("missions")


def test_a_step_shows_its_dice_one_line_and_what_became_of_each_counter(game):
    sortie = engaged(game, 3)
    sortie.do("dogfight", stage="dogfight", dice="1 10")
    card = game.spectator.panel("missions")
    assert words(card.select_one(".verdict")) == "1 10 Yak-1 #1: Destroyed"
    assert [words(unit) for unit in card.select(".air-scene li")] == [
        "Ju 87 #1 1/2",
        "Bf 109 #1 4/0",
        "Yak-1 #1 3/0 Destroyed",
    ]


def test_one_tablet_can_send_both_sides_up_at_once(db):
    table = Game().table
    table.do("add-air", side="axis", units="Bf 109, Ju 87")
    table.do("add-air", side="soviet", units="Yak-1, Il-2")
    table.do("launch", purpose="interdiction")
    units, [mission] = air_keys(table), table.keys("mission")
    assert "only send fighters" in table.refused("commit-both", mission=mission, bombers=units[STURMOVIK])
    table.do("commit-both", mission=mission, fighters=[units[BF109], units[YAK]], bombers=units[STUKA])
    assert f"In the air, Axis: {BF109}, {STUKA} In the air, Soviet: {YAK}" in table.reads("missions")


def test_nobody_takes_off_face_up_for_a_side_with_its_own_device(game):
    sortie = Sortie(game)
    assert "chooses face down" in game.table.refused("commit-both", mission=sortie.key)
    game.axis.refused("commit-both", mission=sortie.key)
    sortie.commit("axis", bombers=[STUKA])
    assert "chooses face down" in game.gm.refused("commit-both", mission=sortie.key)


def test_a_face_down_choice_can_change_until_the_other_side_commits(game):
    sortie = Sortie(game)
    sortie.commit("axis", bombers=[STUKA])
    sortie.commit("axis", bombers=[HEINKEL])
    sortie.commit("soviet")
    assert "In the air, Axis: He 111 #1 In the air, Soviet: nothing" in game.soviet.reads("missions")


def test_only_a_side_that_has_committed_can_fly_without_waiting(game):
    sortie = Sortie(game)
    assert "Commit your own units first" in game.axis.refused("take-off", mission=sortie.key)
    sortie.commit("axis", bombers=[STUKA])
    assert game.soviet.refused("take-off", mission=sortie.key) == "Only Axis can do that."
    game.axis.do("take-off", mission=sortie.key)
    assert "without waiting for Soviet" in latest(game.soviet)


def test_only_a_side_s_own_ready_units_fly_and_in_a_role_that_they_have(game):
    sortie = Sortie(game, "interdiction")
    game.axis.do("move-air", units=sortie.units[BF109], box="flown")
    assert "Ready unit of your own" in game.axis.refused("commit", **sortie.choice("axis", [BF109]))
    assert "Ready unit of your own" in game.axis.refused("commit", **sortie.choice("axis", [YAK]))
    assert "only fighters" in game.axis.refused("commit", **sortie.choice("axis", [STUKA]))
    assert "only send fighters" in game.soviet.refused("commit", **sortie.choice("soviet", bombers=[STURMOVIK]))


def test_more_than_three_units_fly_with_a_reminder(game):
    sortie = Sortie(game)
    sortie.commit("axis", [BF109, BF110], [STUKA, HEINKEL])
    sortie.commit("soviet")
    assert "at most 3 units" in game.axis.reads("missions")


def test_calling_off_costs_nothing_on_the_ground(game):
    sortie = Sortie(game)
    sortie.commit("axis", bombers=[STUKA])
    sortie.do("close-mission")
    assert (game.table.keys("mission"), sortie.out_of_ready()) == ([], {})


def test_calling_off_in_the_air_lands_every_unit_in_flown(game):
    sortie = engaged(game, 3)
    sortie.do("close-mission")
    game.axis.answer()
    assert sortie.out_of_ready() == {}
    game.soviet.answer()
    assert sortie.out_of_ready() == dict.fromkeys([BF109, STUKA, YAK], "Flown")


def raid(game):
    sortie = Sortie(game, "bombing")
    sortie.commit("axis", bombers=[HEINKEL])
    sortie.commit("soviet")
    return sortie


def test_a_raid_that_gets_through_rolls_on_the_bombing_table(game):
    sortie = raid(game)
    sortie.do("flak", side="soviet", dice="7")
    sortie.do("bomb", dice="3")
    apply(game.axis)
    assert totals(game.soviet) == (1, 1, 1, 1)
    assert sortie.out_of_ready() == {HEINKEL: "Flown"}


def test_a_raid_that_is_turned_back_drops_nothing(game):
    sortie = raid(game)
    sortie.do("flak", side="soviet", dice="8")
    game.axis.refused("bomb", mission=sortie.key, dice="3")
    assert game.axis.keys("result") == []


def bombed(game, die, **changes):
    game.axis.do("roll-bombing", dice=die)
    apply(game.axis, **changes)


def test_the_soviets_pick_the_replacement_step_that_a_raid_destroys(game):
    game.soviet.do("count", name="soviet_nkvd", delta=2)
    bombed(game, 1)
    game.soviet.do("choose", todo=letters(game.soviet)["!"], points="nkvd")
    assert (game.soviet.counter("Soviet NKVD replacements"), letters(game.soviet)) == (1, {})


@pytest.mark.parametrize("die", [4, 5])
def test_the_lost_moscow_supply_unit_is_a_soviet_to_do(game, die):
    bombed(game, die)
    assert "Moscow supply unit" in game.soviet.reads("todos")


def test_a_raid_does_nothing_on_6_or_more(game):
    bombed(game, 6)
    assert (totals(game.soviet), letters(game.soviet)) == ((0, 0, 0, 0), {})


def test_the_players_can_change_a_raid_s_result(game):
    bombed(game, 6, raid="victory_point")
    assert totals(game.soviet) == (1, 1, 1, 1)


def test_moscow_is_bombed_only_in_the_campaign():
    axis = Game(scenario=4).axis
    assert "only in scenario 5" in axis.refused("roll-bombing")
    assert "only in scenario 5" in axis.refused("launch", purpose="bombing")
    assert "Bombing Moscow" not in axis.reads("launcher")
