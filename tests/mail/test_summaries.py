"""The account of a move: in a hand-over, and in "Since you left"."""

import pytest
from django.test import Client

from tests.forms.files import imported
from tests.games.marmitages.field import battle
from tests.mail.test_by_mail import leave, letter, since
from tests.mail.test_teams import invitation, join
from tests.players import Player, soup, words
from tests.reading import stored
from tests.rulesets.games import HEAD, opened, table
from tracker.management.commands.restore import log_the_restore

pytestmark = pytest.mark.django_db


def unread(player):
    mark = player.page().find(id="unread")
    return 0 if mark.has_attr("hidden") else int(mark.span.text)


def found(player, sought):
    return [words(each) for each in soup(player.get("search/", sought=sought).text).select(".said")]


def test_a_move_is_told_with_its_reasons_what_was_applied_and_each_net_change(game):
    axis, soviet = game.axis, game.soviet
    axis.do("add-air", side="axis", units="Ju 87")
    soviet.do("hand-over")
    leave(soviet)
    axis.do("roll-dice", handful="2d6", dice="3 4", reason="Bridge at Kalinin")
    for delta in (1, 1, 1, -1):
        axis.do("count", name="axis_losses", delta=delta)
    axis.do("move-air", units=axis.panel("axis-sheet").select_one("input[name=units]")["value"], box="damaged")
    axis.do("attack", hex="P2814", odds="3-1", then="force", dice=2)
    axis.do("apply-result", result=axis.keys("result")[0], soviet_steps=3)
    axis.do("write", text="Sorry about\nthe 16th Army")
    axis.do("hand-over", text="Yours")
    told = [
        "Axis step losses: 0 → 2",
        "Soviet step losses: 0 → 3",
        "Air units neither damaged nor destroyed, Axis: 1 → 0",
        "#1 Rolled 2d6: 7, dice 3 4 (real dice) · Reason: Bridge at Kalinin",
        "#2 P2814 3-1, die 2: Axis 0, Soviet 2; Soviet retreats 2 hexes (real dice) · Applied: Axis 0, Soviet 3",
    ]
    *lines, moved = letter(axis)[1:]
    assert lines == ["> Yours", "> Axis: Sorry about", "> the 16th Army", *told]
    assert "Ju 87" in moved and "Damaged" in moved
    card = since(soviet)
    assert [line for line in (*told, moved.removeprefix("- "), "the 16th Army") if line not in card] == []
    assert letter(imported(axis.get("export.json").content).axis) == letter(axis)


def test_what_is_applied_and_undone_is_not_told_as_applied(game):
    game.table.do("attack", odds="3-1", dice=2)
    game.table.do("apply-result", result=game.table.keys("result")[0], soviet_steps=3)
    game.table.undo()
    game.table.do("hand-over")
    assert letter(game.table)[1:] == ["#1 Axis 3-1, die 2: Axis 0, Soviet 2; Soviet retreats 2 hexes (real dice)"]


def test_an_assault_is_told_with_the_losses_that_were_taken():
    field = battle({"C3": "infantry"}, {"C4": "infantry"})
    field.assault("C3", "C4", "6 1")
    field.accept()
    field.gm.do("hand-over")
    assert [line for line in letter(field.gm) if line.endswith("Applied: Blue 0, Red 1")]


def test_chat_and_warnings_outlast_any_number_of_taps_and_a_search_finds_them(game):
    leave(game.soviet)
    game.axis.do("write", text="Méfiez-vous de Toula")
    game.axis.do("write", text="Toula is a feint", to="team")
    log_the_restore()
    for _ in range(101):
        game.axis.arrange("remind", turn=3, text="Bridge")
    page = game.soviet.page()
    card = page.select_one("#missed .banner")
    assert card.has_attr("data-unfolds") and "restored from a backup" in words(card.select_one(".grow"))
    assert [words(entry.select_one(".said"))[:20] for entry in card.select(".kind-alert, .kind-chat")] == [
        "The server was resto",
        "Méfiez-vous de Toula",
    ]
    assert "The whole log" in words(card) and "Toula" not in words(page.find(id="entries"))
    assert found(game.soviet, "TOULA mefiez") == found(game.soviet, "toula") == ["Méfiez-vous de Toula"]
    assert len(found(game.axis, "toula")) == 2 and found(game.soviet, "feint") == []
    french = Player(game.links["spectator"], Client(HTTP_ACCEPT_LANGUAGE="fr")).sit()
    assert len(found(french, "sauvegarde")) == len(found(game.soviet, "restored")) == 1


def test_a_folded_summary_leads_with_the_chat_and_the_mark_stays_until_it_is_read(game):
    soviet = game.soviet
    leave(soviet)
    game.axis.do("write", text="Back on Sunday")
    game.axis.do("write", text="Tula", to="team")
    game.axis.do("roll-dice", handful="d6")
    assert words(soviet.page().select_one("#missed .grow")) == "Since you left · Back on Sunday"
    soviet.do("write", text="Fine")
    shown = soviet.seen()["_seen"]
    leave(soviet)
    assert (unread(soviet), unread(soviet)) == (1, 1)
    game.axis.do("write", text="Or Monday")
    soviet.client.post(f"{soviet.url}read/", {"version": shown})
    assert unread(soviet) == 1
    soviet.client.post(f"{soviet.url}read/", {"version": shown + 1})
    assert (unread(soviet), unread(game.axis)) == (0, 1)


def test_an_undo_of_an_earlier_move_is_told_and_a_side_s_two_hand_overs_make_one_letter(game):
    game.axis.do("answer-automatically")
    game.axis.do("hand-over")
    game.soviet.do("hand-over")
    game.axis.undo()
    game.axis.do("hand-over", text="North")
    join(invitation(game.axis)).do("hand-over", text="South")
    assert letter(game.axis)[1:] == ["> South", "> Axis: North", "- Undid: Axis answers automatically in turn 1"]


def test_each_result_of_a_chain_is_told_as_applied_and_a_secret_counter_only_to_its_side():
    counters = '[counters.morale]\nlabel = "Morale"\n[counters.gold]\nlabel = "Gold"\nside = "Blue"\nsecret = true\n'
    first = table("1-6 Hit", "results.Hit.moves.morale = 1\nresults.Hit.then = 'u'")
    game = opened(HEAD + counters + first + table("1-6 Hit", "results.Hit.moves.morale = 2", name="u"))
    mate = join(invitation(game.blue))
    for player in (mate, game.red):
        leave(player)
    game.blue.do("roll-t")
    for result in sorted(stored(game)["roll"]):
        game.blue.do("apply-result", result=result)
    game.blue.do("count", name="gold", delta=3)
    assert "Applied: Morale: 0 → 1 · Applied: Morale: 1 → 3" in since(game.red)
    assert "Gold: 0 → 3" in since(mate) and "Gold" not in since(game.red)


def test_a_hand_over_s_message_shows_in_the_log_and_counts_as_unread(game):
    game.axis.do("hand-over")
    assert unread(game.soviet) == 0
    game.axis.do("hand-over", text="I moved the ferry")
    said = game.soviet.panel("log").select_one("[data-message] .said")
    assert (unread(game.soviet), words(said)) == (1, "Hands over to Soviet I moved the ferry")
