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
            if not Alert.objects.update(due=timezone.now()):
                break
            self.attempt()


@pytest.fixture
def postman():
    return Postman()
