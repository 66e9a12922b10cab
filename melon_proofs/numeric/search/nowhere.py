"""Showing that a side has no value anywhere. Sampling can only suggest that."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.ranges import Ranges
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import children, walk
from melon_proofs.numeric.exact.operations import weighted_logarithm
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation

MOST_NODES = 400  # nothing here remembers shared parts, so a larger tree is not looked into


def why_nowhere(side: t.Expr, setting: Setting) -> Reason | None:
    if next(itertools.islice(_unshared(side), MOST_NODES, None), None) is not None:
        return None
    ranges = Ranges(setting)
    return next(filter(None, (_fault(node, ranges) for node in _always_evaluated(side, ranges))), None)


def weighs_a_logarithm(*sides: t.Expr) -> bool:
    return any(isinstance(node, t.Multiply) and weighted_logarithm(node.left, node.right) for node in walk(*sides))


def _unshared(node: t.Node) -> Iterator[t.Node]:
    yield node
    for part in children(node):
        yield from _unshared(part)


def _always_evaluated(node: t.Node, ranges: Ranges) -> Iterator[t.Node]:
    yield node
    match node:
        case t.Fold(_, _, t.Range(low, high), body, None):
            if ranges.imply(t.Compare(low, r"\le", high)):
                yield from _always_evaluated(body, ranges)
        case t.Multiply(left, right) if parts := weighted_logarithm(left, right):
            yield from _always_evaluated(parts[0], ranges)
            if ranges.imply(t.Compare(parts[0], r"\ne", t.ZERO)):
                yield from _always_evaluated(parts[1], ranges)
        case t.Piecewise() | t.Indicator() | t.Fold() | t.Integral() | t.Limit() | t.Derivative():
            return
        case _:
            for part in children(node):
                yield from _always_evaluated(part, ranges)


def _fault(node: t.Node, ranges: Ranges) -> Reason | None:
    match node:
        case t.Divide(_, bottom) if ranges.of(bottom)[:2] == (0, 0):
            return Evaluation.DIVISION_BY_ZERO()
        case t.Function("ln" | "log", (argument, *_)) if ranges.of(argument).high <= 0:
            return Evaluation.LOGARITHM_OF_NON_POSITIVE()
        case t.Function("root", (argument, t.TWO)) if ranges.of(argument).is_negative:
            return Evaluation.EVEN_ROOT_OF_NEGATIVE()
        case t.Multiply(left, right) if parts := weighted_logarithm(left, right):
            logarithm = next(part for part in walk(parts[1]) if isinstance(part, t.Function))
            if ranges.of(logarithm.arguments[0]).is_negative:
                return Evaluation.LOGARITHM_OF_NEGATIVE()
        case t.Power(base, exponent) if not is_scalar(base) and ranges.of(exponent).is_negative:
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
