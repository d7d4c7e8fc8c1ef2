"""Empties the outbox, from one thread in each worker. Each post gets its own thread, so none waits for another."""

import logging
from collections import deque
from threading import Event, Thread

from django.db import connection
from django.utils import timezone

from tracker.engine import writing
from tracker.mail.alerts import calls, origins, outbox, posting
from tracker.models import Alert, Problem, Service

logger = logging.getLogger(__name__)

IDLE_SECONDS, AFTER_ERROR_SECONDS = 60, 5  # An idle sender looks this often for what a crashed worker has left.
MAX_AT_ONCE = 200


class Sender:
    def __init__(self) -> None:
        self.bell, self.stopped, self.under_way = Event(), False, 0
        self.outcomes: deque[tuple[Alert, posting.PostOutcome]] = deque()
        self.thread = Thread(target=self.run, name="alerts", daemon=True)

    def start(self) -> None:
        outbox.work_added.connect(self.wake)
        self.thread.start()

    def wake(self, **signal: object) -> None:
        self.bell.set()

    def stop(self) -> None:
        self.stopped = True
        self.wake()
        self.thread.join()

    def run(self) -> None:
        while not self.stopped:
            try:
                pause = self.round()
            except Exception as error:
                # Only the error's type is logged, since a database's own words may quote an address.
                logger.warning("Alerts are held up by %s, and will be tried again.", type(error).__name__)
                pause = AFTER_ERROR_SECONDS
            if pause >= AFTER_ERROR_SECONDS:
                connection.close()
            self.bell.wait(pause)
            self.bell.clear()
        connection.close()

    def round(self) -> float:
        """Returns the seconds until there may be more to do."""
        while self.outcomes:
            # An outcome is kept until the database has taken it.
            outbox.record_outcome(*self.outcomes[0])
            self.outcomes.popleft()
            self.under_way -= 1
        next_call, started = calls.settle_those_due(), timezone.now()
        outbox.delete_finished()
        posts = outbox.next_posts(MAX_AT_ONCE - self.under_way)
        for alert in posts:
            self.start_sending(alert)
        waits = (
            (moment - timezone.now()).total_seconds() for moment in (next_call, outbox.next_change(started)) if moment
        )
        return 0 if posts else max(0, min([IDLE_SECONDS, *waits]))

    def start_sending(self, alert: Alert) -> None:
        with writing():
            if not outbox.claim(alert):
                return
            if tomorrow := origins.take_from_allowance(alert):
                outbox.put_off(alert, tomorrow)
                return
            token = origins.push_token(alert.subscription) if alert.subscription.service == Service.PUSH else ""
        Thread(target=self.send, args=[alert, token], name="alert", daemon=True).start()
        self.under_way += 1

    def send(self, alert: Alert, push_token: str) -> None:
        try:
            outcome = posting.attempt(alert, push_token)
        except Exception as error:
            logger.warning("An alert could not be sent because of %s, and will be tried again.", type(error).__name__)
            outcome = posting.PostOutcome(Problem.SILENT)
        self.outcomes.append((alert, outcome))
        self.wake()


SENDER = Sender()
