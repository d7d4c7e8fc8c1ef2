from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from tests.mail.stand_in import StandIn
from tests.server import PATIENCE
from tracker.mail.alerts.sender import Sender
from tracker.models import Alert


@pytest.fixture
def hook(settings):
    with StandIn() as stand_in:
        settings.WEBHOOK_ORIGINS = [stand_in.url]
        yield stand_in


class Postman(Sender):
    """The real sender, worked by hand on the test's own connection."""

    def attempt(self):
        """One try at each address whose time has come. Returns the seconds until the next."""
        while not (pause := self.round()) or self.under_way:
            if pause:
                assert self.bell.wait(PATIENCE)
                self.bell.clear()
        return pause

    def deliver(self, most=100):
        """Skips every wait."""
        for _ in range(most):
            if not Alert.objects.update(due=timezone.now(), holds_until=timezone.now()):
                break
            self.attempt()


@pytest.fixture
def postman():
    return Postman()


class Hours:
    """Lets time pass for the server, with the sender at work and the open screens keeping in touch."""

    def __init__(self, postman):
        self.postman, self.ahead, self.screens = postman, timedelta(), []

    def poll(self, player, leaving):
        seen = player.seen()["_seen"]
        player.client.post(
            f"{player.url}poll/", {"screen": f"s{id(player)}", "version": seen, "number": seen, "leaving": leaving}
        )

    def open(self, *players):
        self.screens += players
        for player in players:
            self.poll(player, "false")

    def close(self, player):
        self.screens.remove(player)
        self.poll(player, "true")

    def wait(self, seconds=0):
        """A screen that polls counts as gone after 30 seconds."""
        step = 25 if self.screens else seconds or 1
        for passed in range(0, seconds or 1, step):
            self.ahead += timedelta(seconds=min(step, seconds - passed))
            for player in self.screens:
                self.poll(player, "false")
            self.postman.attempt()


@pytest.fixture
def hours(postman, monkeypatch):
    passing = Hours(postman)

    # Django's module has one name for the clock and for the type of its readings.
    class Type(type):
        def __instancecheck__(cls, value):
            return isinstance(value, datetime)

    class Clock(metaclass=Type):
        @staticmethod
        def now(tz):
            return datetime.now(tz) + passing.ahead

    monkeypatch.setattr(timezone, "datetime", Clock)
    return passing
