"""Tunes a serving process, raises its limit of open files, and stops it with its parent."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import time
from contextlib import ExitStack, suppress
from threading import Thread

logger = logging.getLogger(__name__)
MACOS_FILES, SPARE_FILES = 10_240, 4


def tune_python() -> None:
    # A full collection walks every open socket, and nothing is served meanwhile.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # Each query gives up the interpreter, and would wait five milliseconds to get it back from a busy thread.
    sys.setswitchinterval(0.0005)


def stop_with_parent() -> None:
    """A worker that outlived a killed server would keep its port."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            signal.raise_signal(signal.SIGTERM)

        Thread(target=watch, name="parent", daemon=True).start()


def allow_many_files() -> None:
    """Each open screen takes a file, and systemd starts a service with room for 1,024."""
    if sys.platform == "win32":
        return
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and refuses more than MACOS_FILES.
    for wanted in (hard, MACOS_FILES):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    Thread(target=watch_files, args=[limit], name="files", daemon=True).start()


def watch_files(limit: int) -> None:
    """The event loop resets the connections that it has no file for, and says nothing."""
    while True:
        time.sleep(1)
        try:
            with ExitStack() as opened:
                for _ in range(SPARE_FILES):
                    opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        except OSError:
            words = "Staffwork has reached its limit of %d open files, so new connections fail. Raise it: LimitNOFILE, or ulimit -Hn."
            logger.error(words, limit)
            time.sleep(60)
