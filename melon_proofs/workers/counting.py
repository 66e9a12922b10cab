"""A limit on the work of a library that counts it but cannot be told to stop."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_POLL_SECONDS = 0.1


class WorkSpent(BaseException):
    """The library may be left half way through a change, so the process should end. No `except Exception` stops it."""


@contextmanager
def at_most(work: int, done: Callable[[], int]) -> Iterator[None]:
    """Raises WorkSpent if `done()` grows by more than `work`. The clock only decides how soon that is noticed."""
    last = done() + work

    def check(*_: object) -> None:
        if done() > last:
            raise WorkSpent

    with _polling(check):
        yield
    check()


@contextmanager
def _polling(check: Callable[..., None]) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, check)
    signal.setitimer(signal.ITIMER_VIRTUAL, _POLL_SECONDS, _POLL_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
