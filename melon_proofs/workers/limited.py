"""Calls under hard limits, in workers that are kept for the next call and replaced when they hang or die."""

import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from melon_proofs import limits
from melon_proofs.reasons import Explained
from melon_proofs.reasons.processes import Processes
from melon_proofs.workers.counting import WorkSpent
from melon_proofs.workers.process import START_SECONDS, Ended, Raised, Request, Returned, Worker, loading, receive, stop


class Stopped(Explained):
    """The call gave no answer. The reason completes a sentence such as "the prover ..."."""


@dataclass
class _Solver:
    worker: Worker
    ready: bool = False  # no call's time limit pays for the start


class _Tally(threading.local):
    unanswered = 0


_tally = _Tally()
_idle: dict[str, list[_Solver]] = {}  # by the module that they have loaded
_lock = threading.Lock()
_turns = threading.Semaphore(os.cpu_count() or 1)


def warm_up(function: str) -> None:
    """Start loading the module of "module:name" now, while the caller does something else."""
    with _lock, suppress(Stopped):
        if _module_of(function) not in _idle:
            _idle[_module_of(function)] = [_started(function)]


def call_limited(function: str, *arguments: Any, seconds: float) -> Any:
    """Call "module:name". The `seconds` are CPU time, so that a busy machine gives the same answer."""
    with _turns:
        _tally.unanswered += 1
        solver = _take(function)
        try:
            value = _call(solver, Request(function, arguments, seconds), seconds)
        except BaseException:
            stop(solver.worker)
            raise
        _tally.unanswered -= 1
        if isinstance(value, Raised) and isinstance(value.error, WorkSpent):
            stop(solver.worker)
            raise Stopped(Processes.WORK_SPENT())
        with _lock:
            _idle[_module_of(function)].append(solver)
        if isinstance(value, Raised):
            raise Stopped(
                Processes.WORKER_FAILED(kind=type(value.error).__name__, error=str(value.error))
            ) from value.error
        return value.value


def unanswered_calls() -> int:
    """How many calls of this thread ran out of time or memory, or died. What rests on one may differ next time."""
    return _tally.unanswered


def _call(solver: _Solver, request: Request, seconds: float) -> Returned | Raised:
    out_of_time = Stopped(Processes.OUT_OF_TIME(seconds=f"{seconds:g}"))
    try:
        if not solver.ready:
            _, reply = receive(solver.worker.inbox, START_SECONDS)
            solver.ready = True
            if not isinstance(reply, Returned):
                raise Stopped(Processes.NOT_STARTED(error=str(reply.error) if isinstance(reply, Raised) else "it died"))
        solver.worker.send(request)
        _, reply = receive(solver.worker.inbox, seconds * limits.WALL_CLOCK_FACTOR)
    except TimeoutError:
        raise out_of_time from None
    match reply:
        case Ended(status) if sys.platform != "win32" and status == -signal.SIGPROF:
            raise out_of_time
        case Ended(status):
            raise Stopped(Processes.DIED(status=status))
        case Raised(MemoryError()):
            raise Stopped(Processes.OUT_OF_MEMORY())
    return reply


def _take(function: str) -> _Solver:
    with _lock:
        waiting = _idle.setdefault(_module_of(function), [])
        while waiting:
            solver = waiting.pop()
            if solver.worker.alive:
                return solver
            stop(solver.worker)
    return _started(function)


def _started(function: str) -> _Solver:
    try:
        return _Solver(loading(_module_of(function)))
    except OSError as error:
        raise Stopped(Processes.NOT_STARTED(error=str(error.strerror))) from error


def _module_of(function: str) -> str:
    return function.partition(":")[0]


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)
