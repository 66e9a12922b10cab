"""Entries of powers, inverses and matrices written out, and determinants."""

from itertools import product
from typing import TYPE_CHECKING

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import ONE, OutOfReach, Sym
from melon_proofs.symbolic.to_sympy.places import Place, Statement

if TYPE_CHECKING:
    from melon_proofs.symbolic.to_sympy.lowering import Lowering

LARGEST_EXPLICIT_INVERSE = 4


def determinant(lowering: "Lowering", square: t.Expr, place: Place) -> Sym:
    explicit = _explicit(lowering, square, place)
    if explicit is not None:
        return explicit.det(method="laplace")
    value = n.Det(lowering.grid(square, place))
    if place.varies(square):  # the rule for its derivative uses the inverse
        lowering.obligations.append(Statement("!=", value, place.indices))
    return value


def power(lowering: "Lowering", expr: t.Power, row: Sym, column: Sym, place: Place) -> Sym:
    exponent = lowering.scalar(expr.exponent, place)
    if not exponent.is_Integer or abs(exponent) > 8:
        raise OutOfReach("a matrix has a large or unknown power")
    if exponent == 0:
        return n.is_zero(row - column)
    if exponent != -1:
        factor = expr.base if exponent > 0 else t.Power(expr.base, t.number(-1))
        chain = factor
        for _ in range(abs(exponent) - 1):
            chain = t.Multiply(chain, factor)
        return lowering.entry(chain, row, column, place)
    explicit = _explicit(lowering, expr.base, place)
    if explicit is not None:
        adjugate, cells = explicit.adjugate(method="laplace"), product(range(explicit.rows), repeat=2)
        chosen = sp.Add(*(n.is_zero(row - i - 1) * n.is_zero(column - j - 1) * adjugate[i, j] for i, j in cells))
        return chosen / lowering.nonzero(explicit.det(method="laplace"), place)
    grid = lowering.grid(expr.base, place)
    lowering.require("!=", n.Det(grid), place)
    if place.guard != 1:
        unit = n.is_zero(grid.args[0] - grid.args[1])
        grid = n.Grid(*grid.args[:4], n.Guarded(place.guard, n.Det(grid), grid.args[4], unit))
    return n.InverseEntry(grid, row, column)


def _explicit(lowering: "Lowering", square: t.Expr, place: Place) -> Sym | None:
    size = lowering.sizes(square, place)[0]
    lowering.met_explicit_size |= bool(size.is_Integer and size > 1)
    if not (size.is_Integer and size <= (LARGEST_EXPLICIT_INVERSE if lowering.unroll else 1)):
        return None
    span = [sp.Integer(k + 1) for k in range(size)]
    return sp.Matrix([[lowering.entry(square, i, j, place) for j in span] for i in span])


def written_out(lowering: "Lowering", expr: t.Matrix, row: Sym, column: Sym, place: Place) -> Sym:
    parts, above = [], sp.S.Zero
    for cells in expr.rows:
        before = sp.S.Zero
        for cell in cells:
            rows, columns = lowering.sizes(cell, place)
            here = (ONE if len(expr.rows) == 1 else _within(row - above, rows)) * (
                ONE if len(cells) == 1 else _within(column - before, columns)
            )
            if here != 0:
                at = (ONE if rows == 1 else row - above), (ONE if columns == 1 else column - before)
                parts.append(here * lowering.entry(cell, *at, place if is_scalar(cell) else place.under(here)))
            before += columns
        above += rows
    return sp.Add(*parts)


def blocks(expr: t.Expr, axis: int) -> list[t.Expr]:
    """The sizes of the blocks that the rows (axis 0) or columns (1) fall into. Empty if no matrix is written out."""
    match expr:
        case t.Matrix(rows):
            return [shape_of(cell)[axis] for cell in (rows[0] if axis else [row[0] for row in rows])]
        case t.Notation(meaning=part) | t.Negate(part) | t.Divide(part):
            return blocks(part, axis)
        case t.Transpose(part):
            return blocks(part, 1 - axis)
        case t.Multiply(left, right):
            outer, inner = (right, left) if axis else (left, right)
            return blocks(inner if is_scalar(outer) else outer, axis)
    return []


def _within(position: Sym, size: Sym) -> Sym:
    return n.is_zero(position - 1) if size == 1 else n.is_positive(position) - n.is_positive(position - size)
