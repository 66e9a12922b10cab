"""Showing that a side has no value anywhere. Sampling can only suggest that."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import children, walk
from melon_proofs.numeric.exact.operations import weighted_logarithm
from melon_proofs.numeric.sampling.survey import Survey
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation

End: TypeAlias = Fraction | float  # a float only if it is infinite
MOST_NODES = 400  # nothing here remembers shared parts, so a larger tree is not looked into


def why_nowhere(side: t.Expr, survey: Survey) -> Reason | None:
    if next(itertools.islice(_unshared(side), MOST_NODES, None), None) is not None:
        return None
    return next(filter(None, (_fault(node, survey) for node in _always_evaluated(side, survey))), None)


def _unshared(node: t.Node) -> Iterator[t.Node]:
    yield node
    for part in children(node):
        yield from _unshared(part)


def _always_evaluated(node: t.Node, survey: Survey) -> Iterator[t.Node]:
    yield node
    match node:
        case t.Fold(_, _, t.Range(low, high), body, None):
            if _reach(low, survey)[1] <= _reach(high, survey)[0]:
                yield from _always_evaluated(body, survey)
        case t.Multiply(left, right) if parts := weighted_logarithm(left, right):
            yield from _always_evaluated(parts[0], survey)
            if _never_zero(parts[0], survey):
                yield from _always_evaluated(parts[1], survey)
        case t.Piecewise() | t.Indicator() | t.Fold() | t.Integral() | t.Limit() | t.Derivative():
            return
        case _:
            for part in children(node):
                yield from _always_evaluated(part, survey)


def _fault(node: t.Node, survey: Survey) -> Reason | None:
    match node:
        case t.Divide(_, bottom) if _reach(bottom, survey) == (0, 0):
            return Evaluation.DIVISION_BY_ZERO()
        case t.Function("ln" | "log", (argument, *_)) if _reach(argument, survey)[1] <= 0:
            return Evaluation.LOGARITHM_OF_NON_POSITIVE()
        case t.Function("root", (argument, t.TWO)) if _is_negative(argument, survey):
            return Evaluation.EVEN_ROOT_OF_NEGATIVE()
        case t.Multiply(left, right) if parts := weighted_logarithm(left, right):
            logarithm = next(part for part in walk(parts[1]) if isinstance(part, t.Function))
            if _is_negative(logarithm.arguments[0], survey):
                return Evaluation.LOGARITHM_OF_NEGATIVE()
        case t.Power(base, exponent) if not is_scalar(base) and _is_negative(exponent, survey):
            size, rank = shape_of(base)[0], _greatest_rank(base)
            if isinstance(size, t.Number) and rank is not None and rank < size.value:
                return Evaluation.RANK_TOO_LOW(size=str(size.value), rank=str(rank))
    return None


def _greatest_rank(matrix: t.Expr) -> Fraction | None:
    bounds = [size.value for size in shape_of(matrix) if isinstance(size, t.Number)]
    match matrix:
        case t.Notation(meaning=part) | t.Negate(part) | t.Transpose(part) | t.Divide(part):
            parts = [part]
        case t.Multiply(left, right):
            parts = [part for part in (left, right) if not is_scalar(part)]
        case _:
            parts = []
    return min([*bounds, *filter(None, map(_greatest_rank, parts))], default=None)


def _is_negative(expr: t.Expr, survey: Survey) -> bool:
    high = _reach(expr, survey)[1]
    return high < 0 or (high == 0 and _never_zero(expr, survey))


def _never_zero(expr: t.Expr, survey: Survey) -> bool:
    match expr:
        case t.Variable(name) | t.Call(name):
            return is_scalar(expr) and Fraction(0) not in survey.domain(name)
        case t.Notation(meaning=part) | t.Negate(part) | t.Divide(part):
            return _never_zero(part, survey)
        case t.Multiply(left, right):
            return _never_zero(left, survey) and _never_zero(right, survey)
        case _:
            low, high = _reach(expr, survey)
            return low > 0 or high < 0


def _reach(expr: t.Expr, survey: Survey) -> tuple[End, End]:
    """Bounds on a number, wherever it has a value. They may be far from tight."""
    match expr:
        case t.Number(value):
            return value, value
        case t.Constant("e" | "pi"):
            return Fraction(2), Fraction(4)
        case t.Variable(name) | t.Call(name) if is_scalar(expr):
            domain = survey.domain(name)
            return -inf if domain.low is None else domain.low, inf if domain.high is None else domain.high
        case t.Notation(meaning=part):
            return _reach(part, survey)
        case t.Negate(part):
            low, high = _reach(part, survey)
            return -high, -low
        case t.Add((first, t.Negate(second))) if first == second:
            return Fraction(0), Fraction(0)
        case t.Add(terms):
            lows, highs = zip(*(_reach(term, survey) for term in terms), strict=True)
            return -inf if -inf in lows else sum(lows), inf if inf in highs else sum(highs)
        case t.Multiply(left, right):
            ends = [_times(first, second) for first in _reach(left, survey) for second in _reach(right, survey)]
            return min(ends), max(ends)
        case t.Divide(top, bottom):
            low, high = _reach(bottom, survey)
            inverse = (0, inf) if low >= 0 else (-inf, 0) if high <= 0 else (-inf, inf)
            ends = [_times(first, second) for first in _reach(top, survey) for second in inverse]
            return min(ends), max(ends)
        case t.Power(base, t.TWO) | t.Function("abs", (base,)) if is_scalar(base):
            low, high = _reach(base, survey)
            least, most = max(low, -high, Fraction(0)), max(-low, high)
            return (_times(least, least), _times(most, most)) if isinstance(expr, t.Power) else (least, most)
        case t.Function("exp") | t.Function("root", (_, t.TWO)) | t.Power(t.Constant("e")):
            return Fraction(0), inf
        case t.Function("ln", (argument,)):
            low, high = _reach(argument, survey)
            return Fraction(0) if low >= 1 else -inf, inf if high == inf else high - 1
        case _:
            return -inf, inf


def _times(first: End, second: End) -> End:
    if not first or not second:
        return Fraction(0)
    if inf in (first, -first, second, -second):
        return inf if (first > 0) == (second > 0) else -inf
    return first * second
