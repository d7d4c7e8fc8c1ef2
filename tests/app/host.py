"""Builds the app, and serves it as the plainest of static hosts would: below a path, and with no compression."""

import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import quote

ROOT = Path(__file__).resolve().parents[2]
PATH = quote("/le club/été/")


def build(target, source=ROOT):
    subprocess.run(
        [sys.executable, "-m", "config.app.build", target], cwd=source, check=True, stdout=subprocess.DEVNULL
    )
    return target


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments, host):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(PATH) if path.startswith(PATH) else "/nowhere")

    def copyfile(self, source, output):
        data = source.read()
        self.host.sent_bytes += len(data)
        output.write(data[: self.host.cut_after])

    def log_message(self, *arguments):
        pass


class Host:
    """Its `folder` can be changed, as a publisher would. With `cut_after`, it drops each reply after so many bytes."""

    def __init__(self, folder):
        self.folder, self.port, self.sent_bytes, self.cut_after, self.server = folder, 0, 0, None, None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{PATH}"

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(Handler, host=self))
        self.port = self.server.server_port
        Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
            self.server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
