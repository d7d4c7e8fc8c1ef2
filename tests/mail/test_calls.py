"""One move makes one alert, and it waits for whoever is still playing."""

from random import Random

import pytest
from django.test import Client

from tests.core.inputs import Typist, stored_game
from tests.length import FULL
from tests.mail.test_teams import invitation, join
from tests.players import Game, Player, words
from tests.rulesets.games import THREE_FORDS, brought
from tracker.engine.registry import KINDS, find_kind
from tracker.models import Game as StoredGame

MINUTE = 60


@pytest.fixture
def game(game, hook):
    for side in ("axis", "soviet"):
        getattr(game, side).do("notify-me", webhook=f"{hook.url}/{side}")
    return game


def declare(player, hex):
    player.do("attack", attack=12, defense=4, hex=hex, then="declare")


def test_the_next_phase_orders_and_a_hand_over_are_one_post(game, hook, hours):
    hours.open(game.axis)
    game.axis.do("set-phase", turn=1, phase="soviet_motorized")
    hours.wait(4 * MINUTE)
    game.axis.do("answer-automatically")
    hours.wait(4 * MINUTE)
    assert not hook.posts
    game.axis.do("hand-over", text="Yours")
    hours.wait()
    assert len(hook.posts) == 1
    hours.close(game.axis)
    hours.wait(60 * MINUTE)
    [text] = hook.texts("/soviet")
    assert "> Yours" in text and "Axis answers automatically in turn 1" in text


@pytest.mark.parametrize("end", ["hands over", "is done", "leaves", "is idle"])
def test_a_team_s_alert_waits_for_its_last_commander(game, hook, hours, end):
    anna, ben = game.axis, join(invitation(game.axis))
    hours.open(anna, ben)
    anna.do("hand-over", text="The north is done")
    hours.wait(2 * MINUTE)
    ben.do("count", name="soviet_losses", delta=1)
    hours.wait(2 * MINUTE)
    assert not hook.posts and "Your move" in game.soviet.reads("status")
    if end == "hands over":
        ben.do("hand-over", text="So is the south")
    elif end == "is done":
        ben.do("i-am-done")
    elif end == "leaves":
        hours.close(ben)
    hours.wait({"leaves": MINUTE + 1, "is idle": 3 * MINUTE + 1}.get(end, 0))
    [text] = hook.texts("/soviet")
    assert "> The north is done" in text and "Soviet step losses: 0 → 1" in text
    assert ("So is the south" in text) == (end == "hands over")


def test_three_attacks_and_their_answers_are_one_post_each_way(game, hook, hours):
    hours.open(game.axis)
    for hex in ("P2814", "P2815", "P2816"):
        declare(game.axis, hex)
        hours.wait(2 * MINUTE)
    # A reload is not leaving.
    hours.close(game.axis)
    hours.wait(20)
    hours.open(game.axis)
    hours.wait(MINUTE)
    assert not hook.posts
    hours.close(game.axis)
    hours.wait(MINUTE + 1)
    [text] = hook.texts("/soviet")
    assert [f"Soviet to move · Axis attack on P281{last}" in text for last in "456"] == [True] * 3

    hours.open(game.soviet)
    for attack in game.soviet.keys("attack"):
        game.soviet.do("defend", attack=attack)
        hours.wait(2 * MINUTE)
    assert len(hook.posts) == 1
    hours.wait(3 * MINUTE + 1)
    assert (len(hook.posts), len(hook.texts("/axis"))) == (2, 1)


def test_ending_the_turn_names_and_calls_the_side_that_starts_the_next(game, hook, hours):
    game.axis.do("hand-over")
    game.soviet.do("end-turn", turn=1)
    assert words(game.spectator.panel("status").select_one(".waited-for")) == "Axis to move"
    hours.wait(MINUTE + 1)
    assert hook.texts("/axis")[0].startswith("Typhoon! · Turn 2 · Weather\nAxis to move\n")


def test_the_end_of_the_game_is_told(game, hook, hours):
    game.axis.do("finish", winner="soviet")
    hours.wait(MINUTE + 1)
    assert "Victory: Soviet" in hook.texts("/soviet")[0] and len(hook.posts) == 1


@pytest.mark.parametrize("screen", ["none", "look", "own"])
def test_a_side_is_called_in_its_language_unless_its_own_screen_is_open(db, hook, hours, screen):
    game = Game()
    soviet = Player(game.links["soviet"], Client(HTTP_ACCEPT_LANGUAGE="fr")).sit()
    if screen != "none":
        game.soviet = soviet
        hours.open(game.table.look("soviet") if screen == "look" else soviet)
    soviet.do("notify-me", webhook=f"{hook.url}/soviet")
    declare(game.axis, "M2829")
    hours.wait(MINUTE + 1)
    assert ["Tour 1" in text and "M2829" in text for text in hook.texts("/soviet")] == [True] * (screen != "own")


def test_nobody_is_called_to_a_move_that_is_taken_back_or_already_made(game, hook, hours):
    declare(game.axis, "P2814")
    game.axis.undo()
    hours.wait(10 * MINUTE)
    declare(game.axis, "P2814")
    declare(game.axis, "P2815")
    game.soviet.do("defend", attack=game.soviet.keys("attack")[0])
    hours.wait(10 * MINUTE)
    assert not hook.texts("/soviet")


def test_a_team_mate_s_chat_holds_the_alert_and_the_giver_s_end_of_turn_makes_no_other(game, hook, hours):
    mate = join(invitation(game.soviet))
    game.axis.do("set-phase", turn=1, phase="surrender")
    hours.open(mate)
    hours.wait(6 * MINUTE)
    mate.do("write", text="Wait, I am still moving")
    game.soviet.do("hand-over")
    hours.wait(MINUTE)
    assert not hook.posts
    mate.do("i-am-done")
    game.soviet.do("end-turn", turn=1)
    hours.wait(6 * MINUTE)
    assert len(hook.posts) == 1


def test_a_hand_over_that_is_taken_back_while_it_waits_is_not_sent(game, hook, hours):
    hours.open(join(invitation(game.axis)))
    game.axis.do("hand-over")
    game.axis.do("count", name="axis_losses", delta=1)
    hours.wait(6 * MINUTE)
    assert not hook.posts


def test_a_game_that_cannot_be_read_holds_up_no_other_s_alert(game, hook, hours):
    broken = Game()
    broken.soviet.do("notify-me", webhook=f"{hook.url}/broken")
    for each in (broken, game):
        declare(each.axis, "P2814")
    StoredGame.objects.filter(pk=stored_game(broken).pk).update(kind="removed")
    hours.wait(MINUTE + 1)
    assert [post.path for post in hook.posts] == ["/soviet"]


def test_a_secret_move_does_not_hold_an_alert_back(game, hook, hours):
    hours.open(game.axis)
    declare(game.axis, "P2814")
    hours.wait(4 * MINUTE)
    game.axis.do("seal-hexes", hex="P2815", order="no_retreat")
    hours.wait(MINUTE + 1)
    assert len(hook.texts("/soviet")) == 1


def test_a_channel_that_both_sides_share_gets_one_post(db, hook, hours):
    game = Game("marmitages")
    for side in (game.blue, game.red):
        side.do("notify-me", webhook=f"{hook.url}/both")
    game.gm.do("finish", winner="draw")
    hours.wait(MINUTE + 1)
    assert len(hook.posts) == 1


NO_SIDED_PHASE = 'format = 1\ntitle = "Skirmish"\nsides = ["North", "South", "West"]\nturns = 40\n[counters.losses]\nlabel = "Losses"\n'
NOT_PLAY = {"hand-over", "pause", "archive", "notify-me", "push-me", "test-alert", "finish", "referee", "rename"}


@pytest.mark.long
@pytest.mark.parametrize("kind", ["typhoon", "marmitages", THREE_FORDS, NO_SIDED_PHASE], ids=range(4))
def test_a_random_game_by_mail_never_waits_for_a_side_that_has_not_been_told(db, hook, hours, kind):
    """A side must get a post if a sitting of another side's begins its wait, or is the first to answer its own move."""
    slug = kind if kind in KINDS else brought(kind)
    game, random, definition = Game(slug), Random(23), find_kind(slug)
    usual = ["next-phase", "end-turn", "answer", "ready", "roll-terrain", "attack", "defend", "count"]
    actions = [name for name in [*definition.actions, *usual * 12] if name in definition.actions.keys() - NOT_PLAY]
    players = {side: getattr(game, side) for side in definition.sides}
    for side, player in players.items():
        player.do("notify-me", webhook=f"{hook.url}/{side}")
    typist, changes = Typist(game), stored_game(game).entries.filter(owner="", kind="change")

    def awaited():
        return {side for side, player in players.items() if player.panel("status").p["data-moves"] == "own"}

    waited, unanswered = awaited(), set()
    for _ in range(40 if FULL else 14):
        side = random.choice(sorted(waited) if waited and random.random() < 0.8 else list(players))
        posts, moves, untold = len(hook.posts), changes.filter(role=side).count(), set()
        hours.open(players[side])
        for action in [*random.choices(actions, k=6), *["hand-over"] * (random.random() < 0.3)]:
            if players[side].post(action, **typist.fill(action, side, random, extras=0)).status_code == 200:
                typist.read()
                before, waited = waited, awaited()
                untold = (untold | (waited - before)) & (waited - {side})
                assert waited or next(iter(typist.state["clock"].values()))["finished"], action
                hours.wait(1)
        hours.close(players[side])
        hours.wait(MINUTE + 1)
        told = [post.path.strip("/") for post in hook.posts[posts:]]
        if changes.filter(role=side).count() > moves:
            untold |= unanswered & waited - {side}
            unanswered.add(side)
        assert untold <= set(told) and side not in told and len(told) == len(set(told))
        unanswered -= set(told)
    assert len(hook.posts) >= 3
