"""Lets the async client end a blocking call when its task is cancelled."""

import asyncio
import contextlib
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextvars import ContextVar, copy_context
from typing import TypeVar

T = TypeVar("T")


class _Call:
    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self.socket: socket.socket | None = None

    def cancel(self) -> None:
        self.cancelled.set()
        if connection := self.socket:
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


_current: ContextVar[_Call | None] = ContextVar("askwire_call", default=None)


def sleep(seconds: float) -> None:
    if (_current.get() or _Call()).cancelled.wait(max(seconds, 0)):
        raise CancelledError


@contextlib.contextmanager
def using(connection: socket.socket) -> Iterator[None]:
    call = _current.get() or _Call()
    call.socket = connection
    try:
        sleep(0)
        yield
    finally:
        call.socket = None


async def in_thread(work: Callable[[], T]) -> T:
    """Each call gets a thread: waits that last for days would fill asyncio's pool, and block its exit."""
    call = _Call()
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        _current.set(call)
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), name="askwire", daemon=True).start()
    try:
        return await asyncio.wrap_future(outcome)
    finally:
        call.cancel()
