"""The worker imports this to start Django, and then calls `database` and `handler`."""

import asyncio
import gc

import django

# Pyodide says that an event loop is always running, and Django would then refuse to use the database.
asyncio._set_running_loop(None)
# Starting makes many objects and no garbage.
gc.disable()
django.setup()

from config.app import database, handler  # noqa: E402

__all__ = ["database", "handler"]

gc.freeze()
gc.set_threshold(20_000, 20, 100)
gc.enable()
