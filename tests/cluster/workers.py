"""Two workers on ports of their own, as on two machines, so that a test chooses who sits on which."""

from tests.remote import Device, RemoteGame


class SplitGame(RemoteGame):
    """The Soviet seat is on the second worker, and every other on the first."""

    def __init__(self, workers):
        self.workers = workers
        super().__init__(workers[0])

    def new_device(self, role):
        return Device(self.workers[role == "soviet"].url)
