"""The threads that talk to the database. There are few, and each keeps its connection."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async

P = ParamSpec("P")
R = TypeVar("R")

THREADS = 8
POOL = ThreadPoolExecutor(THREADS, thread_name_prefix="staffwork")


async def in_pool(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    return await sync_to_async(function, thread_sensitive=False, executor=POOL)(*args, **kwargs)
