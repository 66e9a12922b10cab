"""What limits, series and integrals share: they estimate a value, and its error, from several others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from melon_proofs.numeric.exact.runs import Run
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.duals import Dual, partials_of, value_of
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Scalar, inexact

VANISHING = -(1 << 400)  # the magnitude of exactly 0


@contextmanager
def estimating(run: Run, bits: int) -> Iterator[None]:
    """Work at another precision. The extreme values met on the way say nothing about the result's scale."""
    outer = run.bits, run.span, run.cache
    run.bits, run.cache, run.analytic = max(bits, run.bits), {}, True
    try:
        yield
    finally:
        run.bits, run.span, run.cache = outer


def partwise(estimate: Callable[[list[Ball]], Scalar], values: Sequence[Value], bits: int) -> Value:
    """Apply `estimate` to each entry, and each derivative, of a sequence of like values."""
    if type(values[0]) is tuple:
        return matrices.from_rows(
            [partwise(estimate, entries, bits) for entries in zip(*rows, strict=True)]
            for rows in zip(*values, strict=True)
        )
    depth = max((value.depth for value in values if type(value) is Dual), default=None)
    if depth is None:
        return estimate([inexact(value, bits) for value in values])
    partials = [partials_of(value, depth) for value in values]
    keys = dict.fromkeys(key for each in partials for key in each)
    return Dual(
        depth,
        partwise(estimate, [value_of(value, depth) for value in values], bits),
        {key: partwise(estimate, [each.get(key, 0) for each in partials], bits) for key in keys},
    )


def size(value: Value) -> int:
    """About log2 of the largest entry or derivative."""
    if type(value) is tuple:
        return max(map(size, matrices.entries(value)))
    if type(value) is Dual:
        return max(map(size, (value.value, *value.partials.values())))
    near = inexact(value, 32)
    return near.magnitude() if near.middle or near.radius else VANISHING
