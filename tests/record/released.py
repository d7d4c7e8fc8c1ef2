"""Opens what a released Staffwork stored."""

import json
import shutil
from hashlib import sha256
from types import SimpleNamespace

from tests.once import made_once
from tests.players import soup, words
from tests.remote import Device, RemotePlayer
from tests.server import Server

# Rows of releases up to 1.2 had a roll's parts in these columns.
OLD_ROLL_COLUMNS = ("lines", "gist", "die", "faces")


def facts_in(stored):
    """Every sentence, name and number in some stored messages. A key that only joins its values says nothing itself."""
    if isinstance(stored, dict):
        stored = list(stored.values())
    if isinstance(stored, list):
        return {fact for part in stored for fact in facts_in(part)}
    return {stored} if stored and not str(stored).startswith(("{p0}", "{headline}")) else set()


def without_past_steps(row):
    """A mission of release 1.2 had a hidden line for its card at each step. Only the last one was ever shown."""
    steps = [line for line in row.get("lines", []) if isinstance(line, dict) and line.get("key") == "{headline}"]
    return row | {"lines": [line for line in row["lines"] if line not in steps[:-1]]} if steps else row


def holds(new, old):
    """Every old value is there. A later release may have added columns, or gathered a roll's parts into one."""
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    if not isinstance(old, dict):
        return new == old
    if isinstance(new.get("roll"), dict) and "roll" not in old:
        old = without_past_steps(old)
        parts = [old[name] for name in OLD_ROLL_COLUMNS if name in old]
        old = {name: value for name, value in old.items() if name not in OLD_ROLL_COLUMNS}
        assert not (lost := facts_in(parts) - facts_in([new, list(new.get("fates", ()))])), lost
    return all(name in new and holds(new[name], value) for name, value in old.items())


def links_in(database):
    return json.loads((database / "links.json").read_bytes())


def upgraded(database):
    """The data folder of today's server, once it has started on a release's database and stopped again."""
    file = database / "staffwork.sqlite3"

    def upgrade(folder):
        server = Server(folder)
        server.data.mkdir()
        shutil.copy(file, server.data)
        server.start().stop()

    return made_once(f"upgraded-{sha256(file.read_bytes()).hexdigest()}", upgrade) / "data"


class Club:
    """Today's server on a copy of a release's database, and the devices that sat at its games."""

    def __init__(self, database, folder, opened):
        self.server, self.opened, self.links = Server(folder), opened, links_in(database)
        shutil.copytree(upgraded(database), self.server.data)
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

    def whole_export(self, name):
        seats = self.seats(name)
        gm = seats["gm"]
        if gm.client.post(f"{gm.url}export-whole.json").status_code == 403:
            for side in seats.keys() - {"table", "gm", "spectator"}:
                seats[side].answer()
        reply = gm.client.post(f"{gm.url}export-whole.json")
        assert reply.status_code == 200, (name, words(soup(reply.text)))
        return json.loads(reply.text)

    def check_whole(self, name, then):
        """Every page opens for each seat, and the game holds all that its export of the time did."""
        for player in self.seats(name).values():
            for page in ("", "log/", "replay/?number=8", "report/", "print/"):
                assert player.client.get(player.url + page).status_code == 200
        now = self.whole_export(name)
        assert holds(now["state"], then["state"])
        assert all(now["state"][track].keys() == rows.keys() for track, rows in then["state"].items())
        assert holds(now["log"][: len(then["log"])], then["log"])
        assert "A new device" not in json.dumps(now["log"][len(then["log"]) :])
