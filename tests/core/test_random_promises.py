"""Three promises, checked under seeded random play in each kind of game. New actions join by themselves.

For a longer search: STAFFWORK_RANDOM_GAMES=20 pytest tests/core/test_random_promises.py
"""

import os
from random import Random
from urllib.parse import parse_qsl

import pytest

from tests.core.inputs import Typist, stored_game, thrown_away
from tests.forms.files import demo
from tests.length import FULL
from tests.players import Player, soup, words
from tests.reading import stored
from tests.rulesets import games as own
from tracker.engine import log
from tracker.engine.registry import definition_of
from tracker.models import EntryKind

pytestmark = [
    pytest.mark.long,
    pytest.mark.django_db,
    pytest.mark.parametrize("seed", range(int(os.environ.get("STAFFWORK_RANDOM_GAMES", 1)))),
    pytest.mark.parametrize("kind", ["typhoon", "marmitages", "a rule set"]),
]
ROUNDS = 35 if FULL else 25
CLOCK_ACTIONS = ("set-phase", "next-phase", "end-turn", "set-turn", "start-turn", "roll-back", "finish", "ready")
# These would stop the play, and leave the rest of the rounds with nothing to check.
LEFT_OUT = {"pause", "archive", "finish", "answer-automatically"}


class Session:
    """A game under way, and its players' random taps."""

    def __init__(self, kind, seed):
        self.game = own.under_way() if kind == "a rule set" else demo(kind)
        self.random, self.record = Random(seed), stored_game(self.game)
        self.roles = [*definition_of(self.record).sides, "table", "gm"]
        self.players = {role: getattr(self.game, role) for role in self.roles}
        self.typist = Typist(self.game)

    def actions(self, among=None):
        return [name for name in self.typist.kind.actions if name not in LEFT_OUT and name in (among or (name,))]

    def accepted(self, role, action, values):
        return self.players[role].post(action, **values).status_code == 200

    def find_tap(self, roles, actions):
        """A tap that the game would accept now, or None. It is not made."""
        for _ in range(30):
            role, action = self.random.choice(roles), self.random.choice(actions)
            values = self.typist.fill(action, role, self.random, self.random.randint(0, 3))
            with thrown_away():
                before = stored(self.game)
                if self.accepted(role, action, values) and stored(self.game) != before:
                    return role, action, values
        return None

    def play(self, roles=None, actions=None):
        if tap := self.find_tap(roles or self.roles, actions or self.actions()):
            self.accepted(*tap)
            self.typist.read()

    def moment(self):
        [clock] = stored(self.game)["clock"].values()
        return clock["turn"], self.typist.kind.sequence.phases.index(clock["phase"])

    def last_entry(self):
        return self.record.entries.latest("id")


def sent_by(form):
    return dict(parse_qsl(form.get("data-with", "")))


def as_query(values):
    return {name: str(value).lower() if isinstance(value, bool) else value for name, value in values.items()}


def typhoon_strips(session, role):
    player, random = session.players[role], session.random
    rows = player.panel("attacks").select("[data-fill]")
    opened = dict(parse_qsl(random.choice(rows)["data-fill"])) if rows and random.random() < 0.5 else {}
    ticked = session.typist.fill("attack", role, random, 6)
    tapped = {"odds": random.choice(["1-1", "3-1", "5-1"]), "net": random.randint(-3, 3), "covers": "net woods"}
    tapped = {name: tapped[name] for name in list(tapped)[: random.randint(1, 3)]}
    values = ticked | {"declared": "", "was": "", "hex": ""} | opened | tapped | {"then": "force"}
    yield "attack", values, "tool/attack-chances/"
    yield "roll-overrun", session.typist.fill("roll-overrun", role, random) | {"odds": 9}, "tool/overrun-chances/"
    yield "roll-surrender", session.typist.fill("roll-surrender", role, random) | {"part": "strip"}, "chart/surrender/"


def marmitages_strips(session, role):
    [clock], random = session.typist.state["clock"].values(), session.random
    sector = random.choice([row["place"] for row in session.typist.state["piece"].values() if row["place"]] + ["A1"])
    values = {"side": clock["phase"], "phase": clock["phase"], "plan": f"{sector}:1", "tool": "fire"}
    yield "fire", values | {"guns": random.choice(["light", "heavy"]), "mode": "bombardment"}, "tool/orders/"


def rule_set_strips(session, role):
    for table in session.typist.kind.tables:
        values = session.typist.fill(f"roll-{table.name}", role, session.random, 6)
        yield f"roll-{table.name}", values | {"part": "chances"}, f"chart/{table.name}/"


STRIPS = {"typhoon": typhoon_strips, "marmitages": marmitages_strips, "a rule set": rule_set_strips}


def strips_on_show(session, kind, role):
    """Each as its action, the values that its form would send, and what each face says."""
    player = session.players[role]
    previews = [
        (action, values, soup(player.get(address, **as_query(values)).text))
        for action, values, address in STRIPS[kind](session, role)
    ]
    forms = [(form["data-do"], sent_by(form), form) for form in player.page().select("form[data-do]")]
    for action, values, html in previews + [each for each in forms if len(each[2].select(".strip")) == 1]:
        faces = {face["value"]: face["aria-label"].partition(": ")[2] for face in html.select(".face:not([disabled])")}
        if faces and all(faces.values()):
            # The weather's face may go on to say why, as in "Snow, after a first Frost result".
            yield action, values, {die: text.partition(", after")[0] for die, text in faces.items()}


def test_a_roll_gives_what_the_strip_showed_for_that_face(kind, seed):
    session, checked = Session(kind, seed), 0
    for _ in range(ROUNDS // 2):
        session.play()
        role = session.random.choice(session.roles)
        for action, values, faces in list(strips_on_show(session, kind, role)):
            die = session.random.choice(list(faces))
            with thrown_away():
                if not session.accepted(role, action, values | {"dice": die}) or not session.last_entry().dice:
                    continue
                said = words(session.players[role].panel("log").select_one(".kind-change")).lower()
            # The attacker's strip cannot show what a sealed order will do.
            if "sealed order:" not in said:
                given = [text for text in faces.values() if text.lower() in said]
                assert faces[die] in given, (action, values, die, said)
                assert not [text for text in given if faces[die] in text and text != faces[die]], (action, die, said)
                checked += 1
    assert checked >= 5


def rows_changed(entries):
    changes = (change for entry in entries for change in entry.changes if change["track"] != "counter")
    return {(change["track"], change["key"]): change for change in changes}


def test_a_tap_that_is_held_back_never_moves_the_clock_back_or_settles_what_its_player_never_saw(kind, seed):
    session, refused = Session(kind, seed), 0
    team_mates = {side: Player(session.game.links[side]).sit() for side in definition_of(session.record).sides}
    for _ in range(ROUNDS):
        random, clock_actions = session.random, session.actions(CLOCK_ACTIONS)
        held = session.find_tap(session.roles, random.choice([clock_actions, session.actions()]))
        if held is None:
            continue
        role, action, values = held
        seen, since, then = session.players[role].seen()["_seen"], session.last_entry().pk, session.moment()
        # The others often do the very thing that the held tap is about.
        for actions in random.sample([clock_actions, [action], session.actions()], random.randint(1, 2)):
            session.play([other for other in session.roles if other != role], actions)
        if role in team_mates:
            team_mates[role].post(action, **session.typist.fill(action, role, random, 3))
        entries = session.record.entries.filter(pk__gt=since, owner__in=("", role))
        missed, now = rows_changed(entries), session.moment()
        since = session.last_entry().pk
        if not session.accepted(role, action, values | {"_seen": seen}):
            refused += 1
            continue
        assert now == then or session.moment() >= now, held
        for entry in session.record.entries.filter(pk__gt=since):
            for row, change in rows_changed([entry]).items():
                owner = missed[row]["after"]["owner"] if row in missed and missed[row]["after"] else None
                assert not (owner == "" and (entry.dice or change["after"] is None)), (held, row)
                assert owner != role or action in ("undo", "redo"), (held, row)
        session.typist.read()
    assert refused >= 3


def test_an_undo_and_then_a_redo_give_the_same_state(kind, seed):
    session, redone = Session(kind, seed), 0
    for _ in range(ROUNDS):
        session.play()
        before, undos = stored(session.game), []
        for _ in range(session.random.randint(1, 3)):
            if entry := log.changes_in_force(session.record).first():
                session.players[entry.owner or "gm"].do("undo", entry=entry.ref)
                undos.append(session.record.entries.filter(kind=EntryKind.UNDO).latest("id"))
        if session.random.random() < 0.2 and session.accepted("gm", "roll-back", {"turn": session.moment()[0]}):
            undos += session.record.entries.filter(kind=EntryKind.UNDO, taken_back__isnull=False).order_by("-id")[:1]
        for undo in dict.fromkeys(reversed(undos)):
            session.players[undo.owner or "gm"].do("redo", entry=undo.ref)
            redone += 1
        assert stored(session.game) == before
    assert redone >= ROUNDS
