"""Trying one thing after another, so that a failure costs only part of the work and leaves no citation behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal.context import Context

DEPTH = 4  # of tactics that lead to new goals


@contextmanager
def allowance(context: Context) -> Iterator[None]:
    """Keep a quarter of the work that is left for what comes after."""
    kept = context.ledger.work_left // 4
    context.ledger.work_left -= kept
    try:
        yield
    finally:
        context.ledger.work_left = max(context.ledger.work_left, 0) + kept


def succeeds(context: Context, attempt: Callable[[], bool]) -> bool:
    cited = len(context.ledger.lemmas)
    try:
        with allowance(context):
            context.spend(5)
            if attempt():
                return True
    except OutOfReach:
        pass
    del context.ledger.lemmas[cited:]
    return False
