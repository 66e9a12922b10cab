"""Vectors that are built entry by entry, in the notation that our reader takes back."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.symbolic.derive.algebra.parts import depends, exponent_of, fresh_bound
from melon_proofs.symbolic.derive.algebra.terms import times


def ones(size: Expr) -> Expr:
    return t.Notation(r"\mathbf{1}", (), t.Table(t.Bound("i", 0), t.Bound("j", 0), (size, ONE), ONE))


def hadamard(*vectors: Expr) -> t.Notation:
    row, column = _indices(*vectors)
    table = t.Table(row, column, shape_of(vectors[0]), times(*(t.Entry(vector, row, ONE) for vector in vectors)))
    return t.Notation(r" \odot ".join("#" * len(vectors)), vectors, table)


def diagonal(vector: Expr) -> Expr:
    (row, column), size = _indices(vector), shape_of(vector)[0]
    entry = t.Multiply(t.Indicator(t.Compare(row, "=", column)), t.Entry(vector, row, ONE))
    return t.Notation(r"\mathrm{diag}(#)", (vector,), t.Table(row, column, (size, size), entry))


def diagonal_of(matrix: Expr) -> Expr | None:
    match matrix.operand if isinstance(matrix, t.Transpose) else matrix:
        case t.Notation(_, (vector,), t.Table(row, column, _, t.Multiply(t.Indicator(t.Compare(a, "=", b)), _))):
            return vector if (a, b) == (row, column) else None
    return None


def _indices(*vectors: Expr) -> tuple[t.Bound, t.Bound]:
    row = fresh_bound(("i", "k", "l"), *vectors)
    return row, fresh_bound(("j", "r", "s"), row, *vectors)


def as_vector(body: Expr, row: t.Bound) -> Expr | None:
    """sign(w) for the column of the sign(w_i). It serves only to be printed."""
    match body:
        case t.Entry(vector, index, t.ONE) if index == row and not depends(vector, row):
            return vector
        case t.Power() if (exponent := exponent_of(body)) and (inner := as_vector(exponent, row)):
            return t.Function("exp", (inner,))
        case t.Function(name, (argument,)) if inner := as_vector(argument, row):
            return t.Function(name, (inner,))
        case t.Negate(operand) if inner := as_vector(operand, row):
            return t.Negate(inner)
        case t.Multiply(left, right) if not depends(left, row) and (inner := as_vector(right, row)):
            return replace(body, right=inner)
        case t.Divide(above, below) if not depends(below, row) and (inner := as_vector(above, row)):
            return replace(body, numerator=inner)
        case t.Add(terms) if all(parts := [as_vector(term, row) for term in terms]):
            return t.Add(tuple(filter(None, parts)))
    return None
