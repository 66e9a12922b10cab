"""Closed forms for the limits, integrals and series in a tree. One that cannot be closed safely stays as it is."""

from dataclasses import replace
from typing import Any

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.ranges import worth_saying
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.symbolic.closed_forms import limits, sums
from melon_proofs.symbolic.closed_forms.answers import SYMPY_GIVES_UP, Closed
from melon_proofs.symbolic.from_sympy.lifting import Lifting
from melon_proofs.symbolic.nodes import OutOfReach, Sym, stock
from melon_proofs.symbolic.to_sympy.lowering import Lowering
from melon_proofs.symbolic.to_sympy.places import Place

Kinds = dict[t.Bound, dict[str, bool]]  # what SymPy may take for granted of each enclosing bound variable


def closed_forms(problem: Problem) -> Problem:
    """What a closed form takes for granted joins the setting's conditions, and is listed under `assuming`."""
    (left, right), setting = close_all((problem.left, problem.right), problem.setting)
    return Problem(left, problem.relation, right, setting)


def close_all(
    exprs: tuple[t.Expr, ...], setting: Setting, finite_too: bool = False
) -> tuple[tuple[t.Expr, ...], Setting]:
    closing = _Closing(setting, finite_too)
    closed = tuple(closing.visit(expr, {}) for expr in exprs)
    taken = tuple(dict.fromkeys(closing.provided))
    stated = tuple(map(to_latex, worth_saying(taken, setting)))
    return closed, replace(setting, conditions=setting.conditions + taken, assuming=setting.assuming + stated)


class _Closing:
    def __init__(self, setting: Setting, finite_too: bool) -> None:
        self.setting = setting
        self.finite_too = finite_too
        self.provided: list[t.Condition] = []

    def is_wanted(self, node: t.Node) -> bool:
        return t.is_analytic(node) or (self.finite_too and isinstance(node, t.Fold))

    def visit(self, node: Any, kinds: Kinds) -> Any:
        if not any(map(self.is_wanted, walk(node))):
            return node
        if isinstance(node, t.Notation):
            return self.visit(node.meaning, kinds)
        inside = kinds | self._kind_of_variable(node)
        node = map_parts(node, lambda part: self.visit(part, inside))
        if not (self.is_wanted(node) and is_scalar(node)):
            return node
        try:
            return self._closed(node, kinds, inside)
        except (OutOfReach, *SYMPY_GIVES_UP):
            return node

    def _closed(self, node: t.Limit | t.Integral | t.Fold, kinds: Kinds, inside: Kinds) -> t.Expr:
        lowering = Lowering(self.setting)
        symbols = {bound: lowering.fresh(**kind) for bound, kind in inside.items()}
        closed = self._by_sympy(node, lowering, Place(symbols))
        outer = {symbols[bound]: bound for bound in kinds}
        # What is taken for granted must be one fact, and not one for each value of an enclosing index.
        poles = [part.base for part in closed.value.atoms(sp.Pow) if part.exp.is_negative and not part.base.is_nonzero]
        if any(part.has(*outer) for part in closed.provided) or any(
            pole.has(symbol) for pole in poles for symbol in outer if symbol.is_integer
        ):
            raise OutOfReach("the closed form depends on the value of an index")
        lifting = Lifting({**lowering.unknowns, **outer})
        value = lifting.expr(closed.value)
        needs = [
            need for need in requirements(value, self.setting) if not any(part in kinds for part in _bounds_in(need))
        ]
        kinks = [kink for kink in lowering.kinks if not _bounds_in(kink)]  # of a derivative by a parameter
        self.provided += [*map(lifting.condition, closed.provided), *needs, *kinks]
        return value

    def _by_sympy(self, node: t.Limit | t.Integral | t.Fold, lowering: Lowering, place: Place) -> Closed:
        def lowered(part: t.Expr) -> Sym:
            return stock(lowering.scalar(part, place))

        match node:
            case t.Limit(body, variable, point, side) if is_scalar(variable):
                term = lowered(body)
                needed = [need.value for need in lowering.requirements if need.relation in (">", ">=")]
                domains = {symbol: lowering.domain(known.name) for symbol, known in lowering.unknowns.items()}
                return limits.limit(term, place.values[variable], lowered(point), side, needed, domains)
            case t.Integral(body, variable, low, high) if is_scalar(variable):
                return sums.integral(lowered(body), place.values[variable], lowered(low), lowered(high))
            case t.Fold("sum" | "product" as operation, index, t.Range(low, high), body, None):
                return sums.series(operation, lowered(body), place.values[index], lowered(low), lowered(high))
        raise OutOfReach("no closed form is sought for this")

    def _kind_of_variable(self, node: t.Node) -> Kinds:
        match node:
            case t.Fold(_, index, t.Range(low)):
                return {index: {"integer": True} | self._sign(low)}
            case t.Integral(_, variable, low, high):
                inside_half_line = self._sign(low) and self._sign(high)
                return {variable: {"positive" if inside_half_line else "real": True}}
            case t.Limit(_, variable, point, side, whole):
                positive = "positive" in self._sign(point) or (point == t.ZERO and side == "+")
                kind = {"integer" if whole and t.INFINITY in walk(point) else "real": True}
                return {variable: kind | ({"positive": True} if positive else {})}
            case t.Derivative(_, t.Bound() as variable, at) if at is not None and is_scalar(variable):
                return {variable: {"real": True}}
            case t.Table(row, column):
                return {index: {"integer": True, "positive": True} for index in (row, column)}
        return {}

    def _sign(self, expr: t.Expr) -> dict[str, bool]:
        if expr == t.INFINITY:
            return {"positive": True}
        try:
            value = Lowering(self.setting).scalar(expr)
        except OutOfReach:
            return {}
        return {"positive": True} if value.is_positive else {"nonnegative": True} if value.is_nonnegative else {}


def _bounds_in(node: t.Node) -> list[t.Bound]:
    return [part for part in walk(node) if isinstance(part, t.Bound)]
