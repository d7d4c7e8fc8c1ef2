"""Opens what a released Staffwork stored."""

import json
import shutil
from types import SimpleNamespace

from tests.remote import Device, RemotePlayer
from tests.server import Server


def holds(new, old):
    """Every old value is there. A later release may have added columns."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def links_in(database):
    return json.loads((database / "links.json").read_bytes())


class Club:
    """Today's server on a copy of a release's database, and the devices that sat at its games."""

    def __init__(self, database, folder, opened):
        self.server, self.opened, self.links = Server(folder), opened, links_in(database)
        self.server.data.mkdir()
        shutil.copy(database / "staffwork.sqlite3", self.server.data)
        opened.enter_context(self.server)

    def returning(self, link, device):
        browser = Device(self.server.url)
        self.opened.callback(browser.http.close)
        browser.http.cookies.set("staffwork_device", device, domain="127.0.0.1")
        # Any CSRF cookie will do, so long as the header repeats it.
        browser.http.cookies.set("staffwork_csrf", device, domain="127.0.0.1")
        return RemotePlayer(link, browser)

    def seats(self, name):
        return {role: self.returning(**seat) for role, seat in self.links["games"][name].items() if role != "seats"}

    def game(self, name):
        return SimpleNamespace(**self.seats(name))

    def check_whole(self, name, then):
        """Every page opens for each seat, and the game holds all that its export of the time did."""
        seats = self.seats(name)
        for player in seats.values():
            for page in ("", "log/", "replay/?number=8", "report/", "print/"):
                assert player.client.get(player.url + page).status_code == 200
        gm = seats["gm"]
        if gm.client.post(f"{gm.url}export-whole.json").status_code == 403:
            for side in seats.keys() - {"table", "gm", "spectator"}:
                seats[side].answer()
        now = json.loads(gm.client.post(f"{gm.url}export-whole.json").text)
        assert holds(now["state"], then["state"])
        assert all(now["state"][track].keys() == rows.keys() for track, rows in then["state"].items())
        assert holds(now["log"][: len(then["log"])], then["log"])
        assert "A new device" not in json.dumps(now["log"][len(then["log"]) :])
