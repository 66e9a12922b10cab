"""Independent pieces of work, spread over the cores."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from math import inf
from queue import SimpleQueue
from typing import TypeVar

from melon_proofs.reasons import Reason
from melon_proofs.reasons.judging import Judging
from melon_proofs.reasons.processes import Processes
from melon_proofs.workers.process import Ended, Inbox, Raised, Request, Returned, Worker, receive, stop

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """Those that this process may use: a container's quota counts."""
    from loky import cpu_count

    return int(cpu_count())


def run_each(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    lost: Callable[[Item, Reason], Result] | None = None,
    seconds: float = inf,
) -> Iterator[Result]:
    """Like `map`, in `jobs` processes: by default one for each core. One job, or one item, runs in this process.

    The function must be importable, and the items and results picklable. If a process dies, `lost(item, reason)`
    stands in for its result and the rest go on. So it does for an item that takes over `seconds` on the clock; with
    such a limit nothing runs in this process, which could not be stopped.
    """
    remaining = iter(items)
    first = list(islice(remaining, 2))
    count = (jobs or cores()) if len(first) > 1 else 1
    everything = chain(first, remaining)
    return (
        _spread(function, everything, count, lost, seconds) if count > 1 or seconds < inf else map(function, everything)
    )


def _spread(
    function: Callable[[Item], Result],
    items: Iterator[Item],
    jobs: int,
    lost: Callable[[Item, Reason], Result] | None,
    seconds: float,
) -> Iterator[Result]:
    inbox: Inbox = SimpleQueue()
    numbered = enumerate(items)
    idle: list[Worker] = []
    busy: dict[Worker, tuple[int, Item, float]] = {}  # in the order of their deadlines
    finished: dict[int, Returned | Raised] = {}
    due = 0
    try:
        while True:
            for position, item in islice(numbered, jobs - len(busy)):
                worker = idle.pop() if idle else Worker(inbox)
                busy[worker] = position, item, time.monotonic() + seconds
                worker.send(Request(function, (item,)))
            while due in finished:
                outcome = finished.pop(due)
                if isinstance(outcome, Raised):
                    raise outcome.error
                yield outcome.value
                due += 1
            if not busy:
                return
            worker, reply = _next_reply(inbox, busy, seconds)
            if isinstance(reply, Reason):
                stop(worker)
                idle = [other for other in idle if other is not worker]
            if worker in busy:
                position, item, _ = busy.pop(worker)
                finished[position] = _stand_in(item, reply, lost) if isinstance(reply, Reason) else reply
                idle += [] if isinstance(reply, Reason) else [worker]
    finally:
        stop(*idle, *busy)


def _next_reply(
    inbox: Inbox, busy: dict[Worker, tuple[int, Item, float]], seconds: float
) -> tuple[Worker, Returned | Raised | Reason]:
    """A reason says why the worker will give no reply."""
    oldest, (_, _, deadline) = next(iter(busy.items()))
    try:
        worker, reply = receive(inbox, deadline - time.monotonic())
    except TimeoutError:
        return oldest, Processes.PROCESS_STOPPED(seconds=f"{seconds:g}")
    return worker, Judging.PROCESS_DIED(status=reply.status) if isinstance(reply, Ended) else reply


def _stand_in(item: Item, reason: Reason, lost: Callable[[Item, Reason], Result] | None) -> Returned | Raised:
    return Returned(lost(item, reason)) if lost else Raised(ChildProcessError(f"a job was lost: {reason}"))
