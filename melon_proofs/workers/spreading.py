"""Independent pieces of work, spread over the cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from queue import SimpleQueue
from typing import TypeVar

from melon_proofs.reasons import Reason
from melon_proofs.reasons.judging import Judging
from melon_proofs.workers.process import Ended, Inbox, Raised, Request, Returned, Worker, receive, stop

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_each(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    lost: Callable[[Item, Reason], Result] | None = None,
) -> Iterator[Result]:
    """Like `map`, in `jobs` processes: by default one for each core. One job, or one item, runs in this process.

    The function must be importable, and the items and results picklable. If a process dies, `lost(item, reason)`
    stands in for its result and the rest go on.
    """
    remaining = iter(items)
    first = list(islice(remaining, jobs or cores()))
    everything = chain(first, remaining)
    return _spread(function, everything, len(first), lost) if len(first) > 1 else map(function, everything)


def _spread(
    function: Callable[[Item], Result], items: Iterator[Item], jobs: int, lost: Callable[[Item, Reason], Result] | None
) -> Iterator[Result]:
    inbox: Inbox = SimpleQueue()
    numbered = enumerate(items)
    idle: list[Worker] = []
    busy: dict[Worker, tuple[int, Item]] = {}
    finished: dict[int, Returned | Raised] = {}
    due = 0
    try:
        while True:
            for position, item in islice(numbered, jobs - len(busy)):
                worker = idle.pop() if idle else Worker(inbox)
                busy[worker] = position, item
                worker.send(Request(function, (item,)))
            while due in finished:
                outcome = finished.pop(due)
                if isinstance(outcome, Raised):
                    raise outcome.error
                yield outcome.value
                due += 1
            if not busy:
                return
            worker, reply = receive(inbox)
            if isinstance(reply, Ended):
                stop(worker)
                if worker in idle:
                    idle.remove(worker)
                    continue
            else:
                idle.append(worker)
            position, item = busy.pop(worker)
            finished[position] = _stand_in(item, reply, lost) if isinstance(reply, Ended) else reply
    finally:
        stop(*idle, *busy)


def _stand_in(item: Item, end: Ended, lost: Callable[[Item, Reason], Result] | None) -> Returned | Raised:
    reason = Judging.PROCESS_DIED(status=end.status)
    return Returned(lost(item, reason)) if lost else Raised(ChildProcessError(f"a job was lost: {reason}"))
