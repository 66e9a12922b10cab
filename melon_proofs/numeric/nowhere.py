"""Showing that a side has no value anywhere. Sampling can only suggest that."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import children
from melon_proofs.numeric.survey import Survey

ANY_SIGN = frozenset({-1, 0, 1})
MOST_NODES = 400  # nothing here remembers shared parts, so a larger tree is not looked into


def why_nowhere(side: t.Expr, survey: Survey) -> str | None:
    if next(itertools.islice(_unshared(side), MOST_NODES, None), None) is not None:
        return None
    return next(filter(None, (_fault(node, survey) for node in _always_evaluated(side))), None)


def _unshared(node: t.Node) -> Iterator[t.Node]:
    yield node
    for part in children(node):
        yield from _unshared(part)


def _always_evaluated(node: t.Node) -> Iterator[t.Node]:
    yield node
    if not isinstance(node, t.Piecewise | t.Indicator | t.Fold | t.Integral | t.Limit | t.Derivative):
        for part in children(node):
            yield from _always_evaluated(part)


def _fault(node: t.Node, survey: Survey) -> str | None:
    match node:
        case t.Divide(_, bottom) if _signs(bottom, survey) == {0}:
            return "it divides by 0"
        case t.Function("ln" | "log", (argument, *_)) if _signs(argument, survey) == {-1}:
            return "it takes the logarithm of a negative number"
        case t.Function("root", (argument, t.TWO)) if _signs(argument, survey) == {-1}:
            return "it takes an even root of a negative number"
        case t.Power(base, exponent) if not is_scalar(base) and _signs(exponent, survey) == {-1}:
            size, rank = shape_of(base)[0], _greatest_rank(base)
            if isinstance(size, t.Number) and rank is not None and rank < size.value:
                return f"it inverts a matrix of size {size.value} whose rank is at most {rank}"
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


def _signs(expr: t.Expr, survey: Survey) -> frozenset[int]:
    """Every sign that a number can have, and perhaps more."""
    match expr:
        case t.Number(value):
            return frozenset({(value > 0) - (value < 0)})
        case t.Constant() | t.Function("exp"):
            return frozenset({1})
        case t.Function("abs", (part,)):
            return frozenset(map(abs, _signs(part, survey)))
        case t.Variable(name) | t.Call(name) if is_scalar(expr):
            domain = survey.domain(name)
            negative, positive = domain.low is None or domain.low < 0, domain.high is None or domain.high > 0
            return frozenset(itertools.compress((-1, 0, 1), (negative, Fraction(0) in domain, positive)))
        case t.Notation(meaning=part):
            return _signs(part, survey)
        case t.Negate(part):
            return frozenset(-sign for sign in _signs(part, survey))
        case t.Multiply(left, right) | t.Divide(left, right):
            return frozenset(first * second for first in _signs(left, survey) for second in _signs(right, survey))
        case t.Power(base, t.Number(value)) if is_scalar(base) and value.denominator == 1 and value > 0:
            return frozenset(sign if value % 2 else abs(sign) for sign in _signs(base, survey))
        case t.Add((first, t.Negate(second))) if first == second:
            return frozenset({0})
        case t.Add(terms):
            signs = [_signs(term, survey) for term in terms]
            met = frozenset().union(*signs)
            return ANY_SIGN if {-1, 1} <= met else met if all(0 in each for each in signs) else met - {0}
        case _:
            return ANY_SIGN
