import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config.handler import PooledHandler  # noqa: E402
from config.process import allow_many_files, stop_with_parent, tune_python  # noqa: E402
from tracker.alerts.sender import SENDER  # noqa: E402
from tracker.live.sockets import routes  # noqa: E402
from tracker.web.limits import is_heavy, room_for  # noqa: E402

application = ProtocolTypeRouter({"http": PooledHandler(room_for, is_heavy), "websocket": URLRouter(routes)})
tune_python()
allow_many_files()
stop_with_parent()
SENDER.start()
