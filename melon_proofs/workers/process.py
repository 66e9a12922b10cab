"""A worker process, as its parent sees it.

It is a fresh interpreter that exchanges pickles over pipes. Unlike multiprocessing it never imports `__main__`, so it
works the same from a script without a guard, a notebook or a thread, on every platform.
"""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeAlias, cast

from melon_proofs import limits

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# The package comes from the last entry, which is the parent's own, whatever other copy the path holds.
_START = """
import sys
sys.path[:] = sys.argv[1:]
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
spec = PathFinder.find_spec("melon_proofs", sys.path[-1:])
sys.modules[spec.name] = package = module_from_spec(spec)
spec.loader.exec_module(package)
from melon_proofs.workers.serving import serve
serve()
"""
_GRACE_SECONDS = 0.5
START_SECONDS = 120  # for a worker to load its module


@dataclass(frozen=True)
class Request:
    function: Callable[..., Any] | str  # "module:name" spares the parent from importing the module
    arguments: tuple[Any, ...] = ()
    cpu_seconds: float | None = None


@dataclass(frozen=True)
class Returned:
    value: Any


@dataclass(frozen=True)
class Raised:
    error: BaseException


@dataclass(frozen=True)
class Ended:
    status: int


Reply: TypeAlias = Returned | Raised | Ended
Inbox: TypeAlias = "SimpleQueue[tuple[Worker, bytes | Ended]]"

_living: set[Worker] = set()


class Worker:
    """Answers each request in turn, into an inbox that several workers may share."""

    def __init__(self, inbox: Inbox, *, quiet: bool = False) -> None:
        self.inbox = inbox
        started: Future[subprocess.Popen[bytes]] = Future()
        threading.Thread(target=self._attend, args=(started, quiet), daemon=True).start()
        self._process = started.result()
        self._requests = cast(IO[bytes], self._process.stdin)
        _living.add(self)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: Request) -> None:
        message = pickle.dumps(request)
        with suppress(OSError):  # its end is reported through the inbox
            pickle.dump(message, self._requests)
            self._requests.flush()

    def _attend(self, started: Future[subprocess.Popen[bytes]], quiet: bool) -> None:
        # Linux ties a child's life to the thread that started it, so that must be this one, which outlives it.
        try:
            process = _start(quiet)
        except OSError as error:
            started.set_exception(error)
            return
        started.set_result(process)
        with cast(IO[bytes], process.stdout) as replies, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.inbox.put((self, pickle.load(replies)))
        self.inbox.put((self, Ended(process.wait())))


def loading(module: str) -> Worker:
    """A silent worker with its memory capped. Its first reply says that it has imported the module."""
    worker = Worker(SimpleQueue(), quiet=True)
    worker.send(Request("melon_proofs.workers.serving:prepare", (module, limits.PROOF_BYTES)))
    return worker


def receive(inbox: Inbox, seconds: float = float("inf")) -> tuple[Worker, Reply]:
    deadline = time.monotonic() + seconds
    while True:
        try:
            worker, message = inbox.get(timeout=0.1)  # on Windows, Ctrl-C cannot break a longer wait
        except Empty:
            if time.monotonic() > deadline:
                raise TimeoutError from None
        else:
            return worker, message if isinstance(message, Ended) else pickle.loads(message)


def stop(*workers: Worker) -> None:
    """Ask first, so that each can stop its own workers, and kill those that do not answer."""
    for worker in workers:
        with suppress(OSError):
            worker._requests.close()
    deadline = time.monotonic() + _GRACE_SECONDS
    for worker in workers:
        try:
            worker._process.wait(max(0.0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            worker._process.kill()
            worker._process.wait()
        _living.discard(worker)


@atexit.register
def stop_all() -> None:
    stop(*_living)


def _start(quiet: bool) -> subprocess.Popen[bytes]:
    # The current folder may be a stranger's notes: nothing is imported from it.
    path = [entry for entry in sys.path if Path(entry).resolve() != Path.cwd()]
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START, *path, str(Path(__file__).parents[2])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        env=os.environ | ONE_THREAD | {"PYTHONHASHSEED": "0"},
        # Ctrl-C goes to the parent alone, which then stops its workers.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_living.clear)
