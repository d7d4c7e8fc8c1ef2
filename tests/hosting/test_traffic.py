"""What passes between the server and a browser, apart from play."""

import asyncio

import pytest

from tests.hosting.playing import tap
from tests.remote import RemoteGame, until
from tests.server import wait_for
from tracker.live.sockets import Socket


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize("path", ["/static/css/base.css", "/static/icons.svg"])
def test_a_static_file_that_has_not_changed_answers_304(server, encoding, path):
    accepts = {"Accept-Encoding": encoding}
    first = server.get(path, headers=accepts)
    assert first.headers.get("Content-Encoding", "identity") == encoding
    assert "Last-Modified" not in first.headers
    known = accepts | {"If-None-Match": first.headers["ETag"]}
    again = server.get(path, headers=known)
    assert (again.status_code, again.headers["ETag"]) == (304, first.headers["ETag"])
    assert "Content-Encoding" not in again.headers
    changed = server.get(path, headers=accepts | {"If-None-Match": 'W/"older"'})
    assert (changed.status_code, changed.text) == (200, first.text)


def test_a_screen_that_hangs_up_just_before_a_message_leaves_as_usual(caplog):
    codes = []

    class Screen(Socket):
        async def disconnect(self, code):
            codes.append(code)

    async def gone(message):
        raise OSError

    async def visit():
        events = asyncio.Queue()
        for event in ({"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1001}):
            events.put_nowait(event)
        await Screen()({"type": "websocket"}, events.get, gone)

    asyncio.run(visit())
    assert (codes, caplog.messages) == ([1001], [])


def test_sockets_that_hang_up_log_nothing(own_server):
    greeting = own_server.log.read_text()
    with RemoteGame(own_server) as game:
        staying = game.listen(game.soviet)
        for _ in range(30):
            with game.axis.client.socket(game.axis.url) as socket:
                socket.send("0 0")
        tap(game.axis)
        until(staying, "Soviet step losses: 0 → 1")
        # A busy machine may still be seeing the thirty out, which a stop would cut short.
        wait_for(lambda: "Axis is away" in game.soviet.reads("presence"))
    own_server.stop()
    assert own_server.log.read_text() == greeting
