"""A time limit on code that must run in this process, such as a witness that pytest has collected."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Overdue(BaseException):
    """It is no Exception, so that a loop which catches every error cannot swallow it."""


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """Raises Overdue in the body. It does nothing on Windows, or outside the main thread: they get no such signal."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise Overdue

    handler, start = signal.signal(signal.SIGALRM, ring), time.monotonic()
    left, interval = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if left:  # somebody else's alarm, such as that of pytest-timeout
            signal.setitimer(signal.ITIMER_REAL, max(left - (time.monotonic() - start), 1e-3), interval)
