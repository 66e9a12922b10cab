"""Derivatives, which are worked out, and limits, integrals and series, which are kept whole."""

from dataclasses import replace
from typing import TYPE_CHECKING

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import ONE, OutOfReach, Sym
from melon_proofs.symbolic.to_sympy.differentiation import differentiate
from melon_proofs.symbolic.to_sympy.places import Place, Statement

if TYPE_CHECKING:
    from melon_proofs.symbolic.to_sympy.lowering import Lowering


def derivative(lowering: "Lowering", expr: t.Derivative, row: Sym, column: Sym, place: Place) -> Sym:
    body, variable = expr.body, expr.variable
    if is_scalar(variable):
        of, by = (row, column), (ONE, ONE)
    elif is_scalar(body):
        of, by = (ONE, ONE), (row, column)
    elif shape_of(body)[1] == shape_of(variable)[1] == t.ONE:
        of, by = (row, ONE), (column, ONE)
    else:
        raise OutOfReach("a derivative of a matrix by a matrix")
    named = next(node for node in walk(variable) if isinstance(node, t.Variable | t.Bound))
    inside = replace(place, varying=place.varying | {named.name})
    if expr.at is None or not isinstance(variable, t.Bound):
        target = lowering.entry(variable, *by, place)
        if not (target.is_Symbol or isinstance(target, AppliedUndef)) or target.is_integer:
            raise OutOfReach("a derivative by something that cannot vary freely")
        return differentiate(lowering.entry(body, *of, inside), target, lowering.fresh)
    point, symbol = expr.at, lowering.fresh(real=True)
    head = symbol if is_scalar(variable) else sp.Function(symbol.name, real=True)
    inside = inside.binding(variable, head)
    needed, owed, kinks = len(lowering.requirements), len(lowering.obligations), len(lowering.kinks)
    slope = differentiate(lowering.entry(body, *of, inside), lowering.entry(variable, *by, inside), lowering.fresh)

    def at_point(value: Sym) -> Sym:
        if is_scalar(variable):
            return value.xreplace({symbol: lowering.scalar(point, place)})
        return value.replace(head, lambda i, j: lowering.entry(point, i, j, replace(place, informative=False)))

    for noted, start in ((lowering.requirements, needed), (lowering.obligations, owed)):
        noted[start:] = [replace(statement, value=at_point(statement.value)) for statement in noted[start:]]
    lowering.kinks[kinks:] = [substitute(kink, {variable: point}) for kink in lowering.kinks[kinks:]]
    return at_point(slope)


def kink(lowering: "Lowering", left: t.Expr, right: t.Expr, gap: Sym, place: Place) -> None:
    """A derivative is taken only away from where two sides meet and a branch changes. The proof will say so."""
    if place.varies(left, right):
        if gap == 0 or not place.informative:
            raise OutOfReach("a derivative may be taken at a kink")
        lowering.kinks.append(t.Compare(left, r"\ne", right))
        lowering.requirements.append(Statement("!=", gap, place.indices))


def opaque(lowering: "Lowering", expr: t.Integral | t.Limit | t.Fold, row: Sym, column: Sym, place: Place) -> Sym:
    match expr:
        case t.Integral(body, bound, low, high):
            label, ends = "integral", [low, high]
        # Which sides a limit without one is taken from depends on the body's domain, which simplifying can widen.
        case t.Limit(body, bound, point, side, whole) if side or t.INFINITY in walk(point):
            label, ends = f"limit {side} {whole}", [point]
        case t.Fold("sum", bound, t.Range(low, high), body, None):
            label, ends = "series", [low, high]
        case _:
            raise OutOfReach("a limit from both sides, or an endless product")
    if not is_scalar(bound):
        raise OutOfReach("a limit or an integral over a vector")
    variable = lowering.fresh() if label == "series" else lowering.fresh(real=True)
    value = lowering.entry(body, row, column, replace(place.binding(bound, variable), informative=False))
    return n.Opaque(sp.Symbol(label), variable, value, *(lowering.scalar(end, place) for end in ends))
