"""A real nginx with the manual's configuration, and players who go through it."""

import re
import ssl
import subprocess

import httpx
from websockets.sync.client import connect

from tests.cluster.services import Service, program
from tests.remote import Device, RemoteGame
from tests.server import PATIENCE, ROOT, free_port

# What Debian's nginx.conf does around conf.d, in a folder of our own. Its logs are as talkative as they can be made.
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log info;
events {}
http {
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include staffwork.conf;
}
"""


class Nginx(Service):
    def __init__(self):
        super().__init__()
        self.url, self.plain_port = f"https://localhost:{self.port}", free_port()
        self.command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
        command = [program("openssl"), *request.split(), "-addext", "subjectAltName=DNS:localhost"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def before(self, server):
        """Only names, ports and folders differ from the manual."""
        [text] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/games.example.org/": f"{self.folder}/",
            "/var/log/nginx/": f"{self.folder}/",
            "https://games.example.org": self.url,
            "games.example.org": "localhost",
        }.items():
            assert theirs in text
            text = text.replace(theirs, ours)
        (self.folder / "staffwork.conf").write_text(text)
        (self.folder / "nginx.conf").write_text(MAIN)
        return self

    def logs(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))


class SecureDevice(Device):
    def __init__(self, nginx, address="127.0.0.1"):
        self.origin, self.trust = nginx.url, nginx.trust
        limits = httpx.Limits(max_keepalive_connections=0)
        transport = httpx.HTTPTransport(verify=nginx.trust, local_address=address, limits=limits)
        self.http = httpx.Client(
            base_url=nginx.url, transport=transport, trust_env=False, timeout=PATIENCE, headers={"Origin": nginx.url}
        )

    def socket(self, seat_url):
        address = f"wss{self.origin.removeprefix('https')}{seat_url}live/"
        cookie = {"Cookie": f"staffwork_device={self.http.cookies['staffwork_device']}"}
        options = {"open_timeout": PATIENCE, "ping_interval": None, "proxy": None, "max_queue": None}
        return connect(address, ssl=self.trust, origin=self.origin, additional_headers=cookie, **options)


class SecureGame(RemoteGame):
    def __init__(self, nginx):
        self.nginx = nginx
        super().__init__(nginx)

    def new_device(self, role):
        return SecureDevice(self.nginx)
