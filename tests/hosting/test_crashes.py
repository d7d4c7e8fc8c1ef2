"""`kill -9` under load: five games, ten times each."""

import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest

from tests.games.typhoon.reading import air_keys
from tests.hosting.playing import losses
from tests.length import FULL, some
from tests.remote import RemoteGame
from tests.server import wait_for

pytestmark = pytest.mark.long
KILLS = 10 if FULL else 2
ACTIONS = {
    "loss": ("count", {"name": "soviet_losses", "delta": 1}),
    # Three rows and a log entry, which must all be there or not at all.
    "planes": ("add-air", {"side": "axis", "units": "3 Ju 87"}),
}


class Finger:
    """Taps without a pause. Each tap gives its key as its reason, so that the log names it."""

    def __init__(self, player, action, numbers):
        self.player, self.action, self.numbers = player, action, numbers
        self.acknowledged, self.unanswered = [], None

    def tap(self):
        """As a screen does, it first sends again the tap that got no answer."""
        self.unanswered = key = self.unanswered or f"{self.action}-{next(self.numbers)}"
        name, values = ACTIONS[self.action]
        self.player.do(name, tap=key, why=key, **values)
        self.acknowledged.append(key)
        self.unanswered = None

    def tap_until_cut_off(self):
        with pytest.raises(httpx.TransportError):
            for _ in range(10_000):
                self.tap()


def kill_under_load(server, fingers, chance):
    def answered():
        return sum(len(finger.acknowledged) for finger in fingers)

    enough = answered() + chance.randint(1, 12)
    with ThreadPoolExecutor(len(fingers)) as pool:
        tapping = [pool.submit(finger.tap_until_cut_off) for finger in fingers]
        try:
            wait_for(lambda: answered() >= enough or any(each.done() for each in tapping))
            # Not a wait: it picks the moment.
            time.sleep(chance.uniform(0, 0.05))
        finally:
            server.kill()
    for each in tapping:
        each.result()


def check(game, fingers):
    logged = Counter(re.findall(r"Reason: (\w+-\d+)", game.gm.get("log.txt").text))
    acknowledged = {key for finger in fingers for key in finger.acknowledged}
    assert set(logged.values()) == {1}
    assert acknowledged <= set(logged) <= acknowledged | {finger.unanswered for finger in fingers}
    done = Counter(key.partition("-")[0] for key in logged)
    assert losses(game.gm) == done["loss"]
    assert len(air_keys(game.gm)) == 3 * done["planes"]


@pytest.mark.parametrize("seed", some(range(5), 5))
def test_every_acknowledged_tap_is_there_once_and_none_is_half_applied(own_server, seed):
    chance, numbers = random.Random(seed), count()
    with RemoteGame(own_server) as game:
        seats = [(game.axis, "planes"), (game.soviet, "loss"), (game.table, "loss"), (game.gm, "loss")]
        fingers = [Finger(player, action, numbers) for player, action in seats]
        for _ in range(KILLS):
            game.listen(game.spectator)
            kill_under_load(own_server, fingers, chance)
            own_server.start()
            check(game, fingers)
        for finger in fingers:
            finger.tap()
        check(game, fingers)
    # A backup is restored only if SQLite finds it sound.
    own_server.stop()
    assert "Games in it: 1." in own_server.says("restore", own_server.says("backup"))
    assert "Traceback" not in own_server.log.read_text()
