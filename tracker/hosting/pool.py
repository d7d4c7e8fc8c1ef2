"""The threads that do the database's work. Each keeps its connection."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import sync_to_async

P = ParamSpec("P")
R = TypeVar("R")
# Set once the server has stopped waiting for its requests. A long job then gives up, and says so.
STOPPING = Event()


def roomy(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """CPython keeps its frames in chunks of 16 kB, and gives one back to the system as soon as it is empty.

    Nested templates cross that edge thousands of times a page, which is a quarter of the page's cost. This function's
    own frame is made so large that the chunk which holds it has room for all that it calls.
    """
    return function(*args, **kwargs)


roomy.__code__ = roomy.__code__.replace(co_stacksize=2**15)


class Lane:
    """Some threads, and the count of the jobs that they have or owe. Only the event loop changes that."""

    def __init__(self, name: str, threads: int) -> None:
        self.threads, self.jobs = ThreadPoolExecutor(threads, thread_name_prefix=name), 0

    async def __call__(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        run: Any = sync_to_async(roomy, thread_sensitive=False, executor=self.threads)
        self.jobs += 1
        try:
            result: R = await run(function, *args, **kwargs)
        finally:
            self.jobs -= 1
        return result


in_pool = Lane("staffwork", 8)
# For what reads or writes a whole log, so that it never keeps a tap waiting for a thread.
in_slow_lane = Lane("heavy", 2)
