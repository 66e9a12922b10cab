"""The shape of an expression's value."""

from typing import assert_never

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import SCALAR, Expr, Shape


def shape_of(expr: Expr) -> Shape:
    match expr:  # the commonest come first
        case t.Variable() | t.Bound():
            return expr.shape
        case t.Multiply():
            return _combined(shape_of(expr.left), shape_of(expr.right), columns_from=1)
        case t.Number() | t.Function():
            return SCALAR
        case t.Call() | t.Table():
            return expr.shape
        case t.Notation(meaning=part) | t.Negate(part) | t.Divide(part) | t.Power(part) | t.Fold(body=part):
            return shape_of(part)
        case t.Integral(part) | t.Limit(part):
            return shape_of(part)
        case t.Add(terms):
            return shape_of(terms[0])
        case t.Piecewise(branches):
            return shape_of(branches[0][1])
        case t.Transpose(operand):
            rows, columns = shape_of(operand)
            return columns, rows
        case t.Derivative(body, variable):
            return _combined(shape_of(body), shape_of(variable), columns_from=0)
        case t.Matrix(cells):
            return _total([shape_of(row[0])[0] for row in cells]), _total([shape_of(cell)[1] for cell in cells[0]])
        case t.Constant() | t.Entry() | t.Lookup() | t.Indicator():
            return SCALAR
        case _:
            assert_never(expr)


def is_scalar(expr: Expr) -> bool:
    return shape_of(expr) == SCALAR


def _combined(first: Shape, second: Shape, columns_from: int) -> Shape:
    if first == SCALAR:
        return second
    return first if second == SCALAR else (first[0], second[columns_from])


def _total(sizes: list[Expr]) -> Expr:
    known = sum(size.value for size in sizes if isinstance(size, t.Number))
    terms = [size for size in sizes if not isinstance(size, t.Number)] + ([t.number(known)] if known else [])
    return terms[0] if len(terms) == 1 else t.Add(tuple(terms))
