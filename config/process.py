"""How a serving process behaves."""

import gc
import multiprocessing
import signal
import sys
from threading import Thread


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
