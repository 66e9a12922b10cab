"""Limits and infinite series. The error of each result is an estimate, so no result refutes anything by itself."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import comb
from typing import TypeAlias

from melon_proofs.numeric.exact.estimates import VANISHING, estimating, partwise, size
from melon_proofs.numeric.exact.runs import Code, Run
from melon_proofs.numeric.failures import Imprecise, OutOfWork, Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball, hull
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, divide, inexact, sign
from melon_proofs.reasons.evaluation import Evaluation

Function: TypeAlias = Callable[[Scalar], Value]
LIMIT_BITS = 640
SERIES_BITS = 320
SETTLED = 40  # bits
UNEVEN = Fraction(1009, 997)  # keeps the points off any period that a formula is likely to have
STAGES = (32, 64, 256, 1024, 4096)  # the numbers of terms after which a series is looked at
UNSETTLED = Evaluation.UNSETTLED()


def limit(run: Run, function: Function, point: Code, side: str | None, whole: bool) -> Value:
    with estimating(run, LIMIT_BITS):
        target = point(run)
        if type(target) is Infinite:
            return _at_infinity(run, lambda x: function(target.sign * x), whole)
        if type(target) is tuple:
            raise Unsure(Evaluation.LIMIT_AT_VECTOR())
        values = []
        for direction in {"+": (1,), "-": (-1,), None: (1, -1)}[side]:
            try:
                values.append(_along_reals(run, lambda x: function(target + divide(direction, x))))  # noqa: B023
            except Undefined:
                continue
        if not values:
            raise Unsure(Evaluation.NO_VALUES_NEAR_LIMIT())
        return _agreed(run, values)


def _at_infinity(run: Run, function: Function, whole: bool) -> Value:
    try:
        if not whole:
            return _along_reals(run, function)
        try:
            # Consecutive numbers, so that a sequence which alternates does not look settled.
            return _agreed(run, [_along_whole_numbers(run, function, offset) for offset in (0, 1, 5)])
        except OutOfWork:
            values = [function(n) for n in range(3, 3 + STAGES[0])]
            return partwise(lambda sequence: _accelerated(run, sequence, 3), values, run.bits)
    except Undefined as error:
        raise Unsure(Evaluation.NO_VALUE_FAR_OUT(why=error.reason)) from error


def _agreed(run: Run, values: list[Value]) -> Value:
    def common(estimates: list[Ball]) -> Ball:
        if not all((estimate - estimates[0]).holds_zero() for estimate in estimates):
            raise Unsure(Evaluation.LIMIT_DEPENDS_ON_PATH())
        return hull(estimates[0], estimates[-1])

    if all(value == values[0] for value in values):
        return values[0]
    if any(type(value) is Infinite for value in values):
        raise Unsure(Evaluation.LIMIT_DEPENDS_ON_PATH())
    return partwise(common, values, run.bits)


def _along_whole_numbers(run: Run, function: Function, offset: int) -> Value:
    return _climb(run, function, [6 * 2**height + offset for height in (30, 60, 90, 120)])


def _along_reals(run: Run, function: Function) -> Value:
    return _climb(run, function, [UNEVEN**place * 2 ** (30 * place) for place in (1, 2, 3, 4)])


def _climb(run: Run, function: Function, ladder: Sequence[Scalar]) -> Value:
    """The limit at infinity. What creeps like 1 / ln x is followed up a tower, where only a Ball can go."""
    values = [function(x) for x in ladder]
    if all(value == values[0] for value in values):
        return values[0]
    try:
        return partwise(_trend, values, run.bits)
    except Unsure:
        tower = [Ball(3, 0, 2**height, run.bits) for height in (16, 32, 48, 64)]
        return partwise(_trend, [function(x) for x in tower], run.bits)


def _trend(values: list[Ball]) -> Scalar:
    steps = [later - earlier for earlier, later in itertools.pairwise(values)]
    sizes, last = [size(step) for step in steps], values[-1]
    scale = max(0, size(last)) if size(last) < size(values[-2]) - 4 or last.holds_zero() else size(last)
    falling = all(step.holds_zero() or size(step) < before - 2 for before, step in zip(sizes, steps[1:], strict=False))
    if falling and sizes[-1] <= scale - SETTLED:
        return last + 2 * steps[-1].spread()
    if falling and size(last) < size(values[0]) - SETTLED and size(last) < -SETTLED:
        return 2 * last.spread()
    directions = {sign(step) for step in steps}
    growing = all(
        sign(sign(later) * (later - earlier * Fraction(99, 100))) > 0 for earlier, later in itertools.pairwise(steps)
    )
    if len(directions) == 1 and growing and sizes[-1] > 0:
        return Infinite(directions.pop())
    raise Unsure(UNSETTLED)


def endless_fold(run: Run, operation: str, term: Function, start: int, named: Sequence[int] = ()) -> Value:
    if operation not in ("sum", "product"):
        raise Unsure(Evaluation.EXTREMUM_OF_INFINITELY_MANY())
    with estimating(run, SERIES_BITS):
        try:
            change = term if operation == "sum" else lambda index: term(index) - 1
            if (divergence := _divergence(run, change, start)) is not None:
                if operation == "product":
                    raise Unsure(UNSETTLED)
                return divergence
            results = _partial_results(run, operation, term, start)
            return _series(run, results, start, lambda last: _comes_back(run, change, last, named))
        except Undefined as error:
            raise Unsure(Evaluation.TERM_WITHOUT_VALUE(why=error.reason)) from error


@contextmanager
def _probing(run: Run) -> Iterator[None]:
    """Terms far out may be dear, so they get only a part of the work."""
    outer = run.budget
    try:
        with outer.portion(20_000) as run.budget:
            yield
    finally:
        run.budget = outer


def _divergence(run: Run, term: Function, start: int) -> Infinite | None:
    """Look at terms far out, since acceleration gives a value even to 1 + 2 + 4 + ..."""
    try:
        with _probing(run):
            near, far = ([term(abs(start) + 2**height + step) for step in range(4)] for height in (30, 90))
    except (OutOfWork, Unsure):
        return None
    fall = max(map(size, near)) - max(map(size, far))
    if fall > 62 or max(map(size, far)) < -1000:
        return None
    signs = {sign(value) for value in far} - {0} if type(far[0]) is not tuple else set()
    if len(signs) == 2 and fall > 2:
        return None
    if len(signs) == 1 and (fall < 58 or _like_harmonic(near[0], far[0], run.bits)):
        return Infinite(signs.pop())
    raise Unsure(UNSETTLED)


def _like_harmonic(near: Scalar, far: Scalar, bits: int) -> bool:
    return size(divide(far * 2**60, near) - 1) < -16


def _partial_results(run: Run, operation: str, term: Function, start: int) -> Iterator[Value]:
    total = None
    for index in itertools.count(start):
        value = matrices.multiply(Ball(1, 0, 0, run.bits), term(index))
        total = value if total is None else matrices.add(total, value) if operation == "sum" else total * value
        yield total


def _comes_back(run: Run, term: Function, last: int, named: Sequence[int]) -> bool:
    """Whether a term at one of these indices is larger than those up to the last that was seen."""
    far = [index + step for index in named if index > last for step in (-1, 0, 1)]
    try:
        with _probing(run):
            return bool(far) and max(size(term(k)) for k in far) > max(size(term(last - k)) for k in range(8)) + 2
    except (OutOfWork, Unsure):
        return False


def _series(run: Run, results: Iterator[Value], start: int, comes_back: Callable[[int], bool]) -> Value:
    seen: list[Value] = []
    for stage in STAGES:
        seen += itertools.islice(results, stage - len(seen))
        if stage < STAGES[2] and all(size(result) == VANISHING for result in seen):
            continue  # the terms may only start late
        if comes_back(start + stage - 1):
            continue
        try:
            return partwise(lambda sequence: _sum_of(run, sequence, start), seen, run.bits)
        except Unsure:
            continue
    raise Unsure(UNSETTLED)


def _sum_of(run: Run, sums: list[Ball], start: int) -> Ball:
    run.budget.spend(len(sums))
    tail = max(size(sums[-1] - earlier) for earlier in sums[-len(sums) // 4 :])
    scale = max(map(size, sums))
    if tail <= scale - 56:
        return sums[-1].widened(tail + 6) if tail > VANISHING else sums[-1]
    if len(sums) > STAGES[2]:
        raise Unsure(UNSETTLED)
    return _accelerated(run, sums, start)


def _accelerated(run: Run, sums: list[Ball], start: int) -> Ball:
    """The limit of a sequence, if Levin's transformation of two stretches of it gives one value."""
    steps = [(later, later - earlier) for earlier, later in itertools.pairwise(sums)]
    steps = [(total, step) for total, step in steps if not step.holds_zero()]
    if not steps:
        return sums[-1]
    if len(steps) < 28 or size(steps[-1][1]) > size(steps[len(steps) // 2][1]):
        raise Unsure(UNSETTLED)
    run.budget.spend(1500)
    first, second = (_levin(steps, stop - order, stop) for stop, order in ((len(steps) - 5, 20), (len(steps), 24)))
    if size(first - second) > max(size(second), size(sums[-1])) - SETTLED:
        raise Unsure(UNSETTLED)
    estimate: Ball = second + 4 * (first - second).spread()
    return estimate


def _levin(steps: list[tuple[Ball, Ball]], first: int, stop: int) -> Ball:
    order = stop - first - 1
    top: Scalar = 0
    bottom: Scalar = 0
    for place, (total, step) in enumerate(steps[first:stop]):
        weight = (-1) ** place * comb(order, place) * (first + place + 2) ** (order - 2) * step.reciprocal()
        top, bottom = top + weight * total, bottom + weight
    try:
        return inexact(divide(top, bottom), steps[0][0].bits)
    except Imprecise:
        raise Unsure(UNSETTLED) from None
