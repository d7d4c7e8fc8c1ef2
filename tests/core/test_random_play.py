"""Random actions of every game, from every seat. New actions join by themselves.

For a longer search: STAFFWORK_FULL_TESTS=1 STAFFWORK_RANDOM_GAMES=100 pytest tests/core/test_random_play.py
"""

import os
from collections import Counter
from functools import partial
from itertools import groupby
from random import Random
from types import SimpleNamespace

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.core.inputs import Typist, stored_game, thrown_away
from tests.forms.files import demo, imported, log_rows, whole
from tests.length import FULL
from tests.players import Game
from tests.reading import panels, patched, stored
from tests.rulesets.games import WINTER_ROAD, brought
from tests.secrecy import normalised
from tracker.engine import log
from tracker.engine.board import Board, Viewpoint
from tracker.engine.queries import Reader
from tracker.engine.registry import KINDS, find_kind
from tracker.forms.fields import Flag
from tracker.live import listener, screens

GAMES = int(os.environ.get("STAFFWORK_RANDOM_GAMES", 1))
pytestmark = pytest.mark.long
RECORD = ("", "log/", "log.txt", "log.csv", "export.json", "print/", "report/", "replay/?number=999999")
# A refused form is filled in again, more and more plainly, as a player would.
EXTRAS = (4, 3, 2, 2, 1, 1, 0, 0)
# These are tried too, but need an address that the server allows, or a referee.
OUT_OF_REACH = {"notify-me", "push-me", "test-alert", "whisper", "roll-in-secret"}


def new_game(kind):
    """With every optional rule. Returns the game and its first state."""
    fields = find_kind(kind).start_form.base_fields
    game = Game(kind, **{name: "true" for name, field in fields.items() if isinstance(field, Flag)})
    return game, stored(game)


def game_under_way(kind):
    game, start = demo(kind), {track: {} for track in find_kind(kind).tracks}
    for change in stored_game(game).entries.earliest("id").changes:
        start[change["track"]][change["key"]] = change["after"]
    return game, start


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, kind, opening, random, accepted, updates):
        super().__init__()
        self.updates = updates
        self.kind, self.opening, self.random, self.accepted = find_kind(kind), opening, random, accepted
        self.game, self.private, self.deck = None, {}, []

    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        self.random.seed(seed)
        self.game, self.start = self.opening(self.kind.slug)
        self.players = {role: getattr(self.game, role) for role in self.game.links}
        self.typist, self.record = Typist(self.game), stored_game(self.game)
        self.watcher = self.random.choice([*self.kind.sides, "table", "gm"])
        self.screen = self.drawn()
        self.updates.clear()

    @rule(taps=st.integers(6, 9))
    def play(self, taps):
        """One rule, since Hypothesis would spend a whole game on the simplest of several."""
        self.random.choice([self.type_nonsense, self.keep_a_secret_and_think_again])()
        for _ in range(taps):
            action = self.next_action()
            for extras in EXTRAS:
                role = self.random.choice([*self.kind.sides, "gm", *self.players])
                if self.send(role, action, self.typist.fill(action, role, self.random, extras)):
                    break

    @invariant()
    def no_refusal_changed_anything(self):
        assert stored(self.game) == self.typist.state

    def drawn(self):
        return panels(screens.render_all(Viewpoint(Board(stored_game(self.game)), self.watcher)))

    def check_no_panel_is_stale(self, *tap):
        """What was pushed to one seat adds up to what it would be shown afresh."""
        for update in self.updates:
            self.screen = patched(self.screen, update.html(Reader(self.watcher, False, "en")))
        self.updates.clear()
        assert [name for name, html in self.drawn().items() if self.screen[name] != html] == [], (self.watcher, tap)

    def type_nonsense(self):
        for action in self.random.sample(list(self.kind.actions), 4):
            role = self.random.choice(list(self.players))
            self.send(role, action, self.typist.spoil(self.typist.fill(action, role, self.random), self.random))

    def keep_a_secret_and_think_again(self):
        side, word = self.random.choice(self.kind.sides), f"private{len(self.private)}x"
        self.private[word] = side
        assert self.send(side, "write", {"text": word, "to": "private"})
        for role, action in (
            (side, "undo"),
            (self.random.choice([other for other in self.kind.sides if other != side]), "answer"),
        ):
            self.send(role, action, self.typist.fill(action, role, self.random))

    def teardown(self):
        if self.game:
            self.check_pages()
            self.check_exports()
            while entry := log.changes_in_force(self.record).first():
                self.players[entry.owner or "gm"].do("undo", entry=entry.ref)
            assert stored(self.game) == self.start

    def next_action(self):
        """Each comes up before any comes up again. A module's actions build on each other, so they come in a run."""
        if not self.deck:
            runs = [
                list(run) for _, run in groupby(self.kind.actions, lambda n: self.kind.actions[n].handler.__module__)
            ]
            for run in self.random.sample(runs, len(runs)):
                self.deck += run if self.random.random() < 0.7 else self.random.sample(run, len(run))
        return self.deck.pop(0)

    def send(self, role, action, values):
        """Whether the action was accepted."""
        point, reply = transaction.savepoint(), self.players[role].post(action, **values)
        assert reply.status_code in (200, 403, 422) and reply.text.strip(), (role, action, values)
        if reply.status_code != 200:
            return False
        if action != "write" and self.record.entries.latest("id").owner:
            # Another role gets the same page with and without a secret move.
            other = self.random.choice([each for each in self.players if each != role])
            after = normalised(self.players[other].get().text)
            transaction.savepoint_rollback(point)
            assert normalised(self.players[other].get().text) == after, (role, action, values, other)
            self.players[role].do(action, **values)
        if action in ("pause", "archive"):
            self.players["gm"].post(action)
        self.check_no_panel_is_stale(role, action, values)
        self.typist.read()
        assert not [secret for secret in self.secrets_from(role) if secret in reply.text], (role, action, values)
        self.accepted[action] += 1
        # A game that is over would refuse most of what is left to try.
        if action == "finish":
            self.send("gm", "take-back-result", {})
        return True

    def secrets_from(self, role):
        """The keys of the rows that are hidden from a role now, and the other side's private notes."""
        rows = (item for rows in self.typist.state.values() for item in rows.items())
        hidden = {key for key, row in rows if row["owner"] not in ("", role)}
        return hidden | {word for word, owner in self.private.items() if owner != role}

    def check_pages(self):
        # A row that was once in the open is no secret in the log.
        changes = (change for changes in self.record.entries.values_list("changes", flat=True) for change in changes)
        told = {change["key"] for change in changes if change["after"] and not change["after"]["owner"]}
        for role in (self.random.choice(self.kind.sides), self.random.choice(["table", "gm", "spectator"])):
            for path in RECORD:
                reply = self.players[role].client.get(self.players[role].url + path)
                assert reply.status_code == 200, (role, path)
                assert not [each for each in self.secrets_from(role) - told if each in reply.text], (role, path)

    def check_exports(self):
        side, role = self.random.choice(self.kind.sides), self.random.choice(list(self.players))
        rows, document = log_rows(self.players[side]), whole(self.game)
        seen = {
            track: {key: row for key, row in found.items() if row["owner"] in ("", role)}
            for track, found in self.typist.state.items()
        }
        with thrown_away():
            copy = imported(document)
            assert stored(copy) == self.typist.state
            assert whole(copy)["log"][: len(document["log"])] == document["log"]
            assert log_rows(getattr(copy, side))[: len(rows)] == rows
            assert stored(imported(self.players[role].get("export.json").content)) == seen


@pytest.mark.parametrize("kind", KINDS)
def test_random_play_never_fails_leaks_or_loses_anything(db, monkeypatch, kind):
    play_at_random(monkeypatch, kind, [new_game, game_under_way])


def test_random_play_of_a_rule_set(db, monkeypatch):
    play_at_random(monkeypatch, brought(WINTER_ROAD), [new_game])


def play_at_random(monkeypatch, kind, openings):
    random, accepted = Random(), Counter()
    monkeypatch.setattr("rules.dice.secrets", SimpleNamespace(randbelow=random.randrange))

    updates, made = [], listener.Update
    monkeypatch.setattr(listener, "Update", lambda *parts: updates.append(made(*parts)) or updates[-1])
    quick = settings(max_examples=GAMES, stateful_step_count=11 if FULL else 5, phases=[Phase.generate])
    for opening in openings:
        run_state_machine_as_test(partial(RandomPlay, kind, opening, random, accepted, updates), settings=quick)
    assert len(accepted) > len(find_kind(kind).actions.keys() - OUT_OF_REACH) / (2 if FULL else 5), (
        "most actions must get past their checks"
    )
