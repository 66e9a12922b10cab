"""Independent pieces of work, spread over the cores."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import inf
from queue import SimpleQueue
from typing import Generic, TypeVar

from melon_proofs.reasons import Reason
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
    helping: Callable[[Item], Sequence[Item]] = lambda item: (),
) -> Iterator[Result]:
    """Like `map`, in `jobs` processes: by default one for each core. One job, or one item, runs in this process.

    The function must be importable, and the items and results picklable. If a process dies, `lost(item, reason)`
    stands in for its result and the rest go on. So it does for an item that takes over `seconds` on the clock; with
    such a limit nothing runs in this process, which could not be stopped.

    A process with nothing left to do takes from `helping(item)` of an item that is still running. Such work counts
    for its effects alone, and is cut short when the items are done.
    """
    remaining = iter(items)
    first = list(islice(remaining, 2))
    count = (jobs or cores()) if len(first) > 1 or any(map(helping, first)) else 1
    everything = chain(first, remaining)
    if count == 1 and seconds == inf:
        return map(function, everything)
    return _spread(function, everything, count, lost, seconds, helping)


@dataclass
class _Task(Generic[Item]):
    item: Item
    position: int | None = None  # None if it only helps another
    help: Iterator[Item] = iter(())
    deadline: float = inf


def _spread(
    function: Callable[[Item], Result],
    items: Iterator[Item],
    jobs: int,
    lost: Callable[[Item, Reason], Result] | None,
    seconds: float,
    helping: Callable[[Item], Sequence[Item]],
) -> Iterator[Result]:
    inbox: Inbox = SimpleQueue()
    tasks = (_Task(item, position, iter(helping(item))) for position, item in enumerate(items))
    idle: list[Worker] = []
    busy: dict[Worker, _Task[Item]] = {}  # in the order of their deadlines
    finished: dict[int, Returned | Raised] = {}
    due = 0
    try:
        while True:
            while len(busy) < jobs and (task := next(tasks, None) or _help_for(busy.values())):
                worker = idle.pop() if idle else Worker(inbox)
                busy[worker], task.deadline = task, time.monotonic() + seconds
                worker.send(Request(function, (task.item,)))
            while due in finished:
                outcome = finished.pop(due)
                if isinstance(outcome, Raised):
                    raise outcome.error
                yield outcome.value
                due += 1
            if all(task.position is None for task in busy.values()):
                return
            worker, reply = _next_reply(inbox, busy, seconds)
            if isinstance(reply, Reason):
                stop(worker)
                idle = [other for other in idle if other is not worker]
            if task := busy.pop(worker, None):
                idle += [] if isinstance(reply, Reason) else [worker]
                if task.position is not None:
                    finished[task.position] = _stand_in(task.item, reply, lost) if isinstance(reply, Reason) else reply
    finally:
        stop(*idle, *busy)


def _help_for(running: Collection[_Task[Item]]) -> _Task[Item] | None:
    """The task that began last is likely to have most left."""
    return next((_Task(item) for task in reversed(list(running)) for item in task.help), None)


def _next_reply(
    inbox: Inbox, busy: dict[Worker, _Task[Item]], seconds: float
) -> tuple[Worker, Returned | Raised | Reason]:
    """A reason says why the worker will give no reply."""
    oldest, task = next(iter(busy.items()))
    try:
        worker, reply = receive(inbox, task.deadline - time.monotonic())
    except TimeoutError:
        return oldest, Processes.PROCESS_STOPPED(seconds=f"{seconds:g}")
    return worker, Processes.PROCESS_DIED(status=reply.status) if isinstance(reply, Ended) else reply


def _stand_in(item: Item, reason: Reason, lost: Callable[[Item, Reason], Result] | None) -> Returned | Raised:
    return Returned(lost(item, reason)) if lost else Raised(ChildProcessError(f"a job was lost: {reason}"))
