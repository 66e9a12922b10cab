"""Conditions and goals as statements about single entries."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import combinations
from typing import Literal

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.symbolic.nodes import IsZero, Sym
from melon_proofs.symbolic.to_sympy.lowering import TOP, Lowering
from melon_proofs.symbolic.to_sympy.matrices import LARGEST_EXPLICIT_INVERSE
from melon_proofs.symbolic.to_sympy.places import Place, Statement

AGAINST_ZERO: dict[str, tuple[Literal["=", "!=", ">", ">="], int]] = {
    "=": ("=", 1), r"\ne": ("!=", 1), ">": (">", 1), r"\ge": (">=", 1), "<": (">", -1), r"\le": (">=", -1),
    r"\succ": (">", 1), r"\succeq": (">=", 1),
}  # fmt: skip


def statements(lowering: Lowering, condition: t.Condition, place: Place = TOP) -> Iterator[Statement]:
    """What follows from the condition. That is all it says, unless matrices are to differ or to be definite."""
    match condition:
        case t.And(parts):
            for part in parts:
                yield from statements(lowering, part, place)
        case t.ForAll(index, over, body, where):
            for value, outside in lowering.positions(over, place):
                inside = outside.binding(index, value)
                guard = lowering.truth(where, inside) if where else 1
                if guard != 0:
                    yield from statements(lowering, body, inside.under(guard))
        case t.Not(t.Compare(left, relation, right)) if is_scalar(left) and relation in t.OPPOSITE:
            yield from statements(lowering, t.Compare(left, t.OPPOSITE[relation], right), place)
        case t.Compare(left, r"\ne", right) if not is_scalar(left):
            gap = t.subtract(left, right)
            yield _guarded(
                ">", lowering.scalar(t.Function("trace", (t.Multiply(t.Transpose(gap), gap),)), place), place
            )
        case t.Compare(left, r"\succ" | r"\succeq" as relation, right) if not is_scalar(left):
            yield from _definite(lowering, t.subtract(left, right), relation == r"\succ", place)
        case t.Compare(left, relation, right) if relation in AGAINST_ZERO:
            kind, sign = AGAINST_ZERO[relation]
            rows, columns = lowering.sizes(left, place)
            for row, in_row in lowering.between(sp.S.One, rows, place):
                for column, inside in lowering.between(sp.S.One, columns, in_row):
                    gap = lowering.entry(left, row, column, inside) - lowering.entry(right, row, column, inside)
                    yield _guarded(kind, sign * gap, inside)
        case _:
            yield _guarded("=", lowering.truth(condition, place) - 1, place)


def _guarded(relation: Literal["=", "!=", ">", ">="], value: Sym, place: Place) -> Statement:
    elsewhere = 0 if relation in ("=", ">=") else 1 - place.guard
    return Statement(relation, place.guard * value + elsewhere, place.indices)


def _definite(lowering: Lowering, matrix: t.Expr, strict: bool, place: Place) -> Iterator[Statement]:
    yield from statements(lowering, t.Compare(matrix, "=", t.Transpose(matrix)), place)
    size = lowering.sizes(matrix, place)[0]
    relation: Literal[">", ">="] = ">" if strict else ">="
    if lowering.unroll and size.is_Integer and size <= LARGEST_EXPLICIT_INVERSE:
        span = [sp.Integer(k + 1) for k in range(size)]
        for chosen in (chosen for length in span for chosen in combinations(span, length)):
            minor = sp.Matrix([[lowering.entry(matrix, i, j, place) for j in chosen] for i in chosen])
            yield _guarded(relation, minor.det(method="laplace"), place)
    elif place.guard == 1:
        yield Statement("pd" if strict else "psd", lowering.grid(matrix, place), place.indices)
        for k, inside in lowering.between(sp.S.One, size, place):
            yield _guarded(relation, lowering.entry(matrix, k, k, inside), inside)


def quadratic_form(matrix: t.Expr, vector: t.Expr) -> t.Expr:
    """v^T M v, bracketed so that the form of B^T B reads as the sum of the squares of B v."""
    match matrix:
        case t.Notation(meaning=meaning):
            return quadratic_form(meaning, vector)
        case t.Add(terms):
            return t.Add(tuple(quadratic_form(term, vector) for term in terms))
        case t.Negate(operand):
            return t.Negate(quadratic_form(operand, vector))
        case t.Fold("sum", body=body):
            return replace(matrix, body=quadratic_form(body, vector))
    factors = _factors(matrix)
    chain = [factor for factor in factors if not is_scalar(factor)]
    left = reduce(t.Multiply, [t.Transpose(vector), *chain[: len(chain) // 2]])
    right = reduce(lambda product, factor: t.Multiply(factor, product), reversed(chain[len(chain) // 2 :]), vector)
    return reduce(t.Multiply, filter(is_scalar, factors), t.Multiply(left, right))


def _factors(expr: t.Expr) -> list[t.Expr]:
    return (
        [*_factors(expr.left), *_factors(expr.right)]
        if isinstance(expr, t.Multiply) and not is_scalar(expr)
        else [expr]
    )


def consequences(lowering: Lowering, condition: t.Condition) -> Iterator[t.Condition]:
    """A square matrix that undoes another from one side does so from the other, and has the reciprocal determinant."""
    match condition:
        case t.Compare(t.Multiply(a, b), "=", unit) if not is_scalar(unit) and shape_of(a) == shape_of(b) == shape_of(
            unit
        ):
            row, column = lowering.fresh(), lowering.fresh()
            if lowering.entry(unit, row, column, Place(informative=False)) in (
                IsZero(row - column),
                IsZero(column - row),
            ):
                yield t.Compare(t.Multiply(b, a), "=", unit)
                yield t.Compare(t.Multiply(t.Function("det", (a,)), t.Function("det", (b,))), "=", t.ONE)
