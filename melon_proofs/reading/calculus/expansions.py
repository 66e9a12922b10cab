"""Taylor polynomials, as trees. Two smooth formulas agree to some order just when theirs are equal."""

from dataclasses import dataclass
from fractions import Fraction
from math import factorial
from typing import Literal

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.degrees import degree, degrees, number_in
from melon_proofs.formula.moving import derivative_at_zero, mentions, moved
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.tree import ONE, ZERO, Expr
from melon_proofs.formula.walk import rewrite, substitute, walk
from melon_proofs.reading.calculus.state import Conclude
from melon_proofs.reading.context import Context

_JUMPS = ("sign", "floor", "ceiling", "max", "min", "factorial", "rank")


@dataclass(frozen=True)
class Approach:
    """Some unknowns tend to 0 together, or one tends to a point."""

    variables: tuple[t.Variable, ...]
    point: Expr = ZERO
    side: Literal["+", "-"] | None = None

    @property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]

    @property
    def spelled(self) -> str:
        mark = f"^{{{self.side}}}" if self.side else ""
        return rf"{', '.join(map(to_latex, self.variables))} \to {to_latex(self.point)}{mark}"

    def in_offsets(self, expr: Expr) -> Expr | None:
        """The formula with x for each x - a. None if x also stands elsewhere."""
        if self.point == ZERO:
            return expr
        (variable,) = self.variables
        offset = t.Add((variable, self.point.operand if isinstance(self.point, t.Negate) else t.Negate(self.point)))
        is_elsewhere = mentions(substitute(expr, {offset: ONE}), self.names)
        return None if is_elsewhere else substitute(expr, {offset: variable})

    def degrees(self, expr: Expr) -> frozenset[Fraction] | None:
        offsets = self.in_offsets(expr)
        return None if offsets is None else degrees(offsets, self.names)

    def degree(self, expr: Expr) -> Fraction | None:
        offsets = self.in_offsets(expr)
        return None if offsets is None else degree(offsets, self.names)

    def scaled(self, expr: Expr, time: t.Bound) -> Expr:
        """The formula at a fraction `time` of the way from the point."""
        if self.point == ZERO:
            return moved(expr, self.names, lambda x: t.Multiply(time, x))
        return moved(expr, self.names, lambda x: t.Add((self.point, t.Multiply(time, t.subtract(x, self.point)))))


def to_order(cx: Context, sides: list[Expr], approach: Approach, order: int, conclude: Conclude) -> Problem | None:
    """That the sides have the same terms up to this order. None if one is not smooth at the point."""
    time = cx.bound("t")
    cleared = [_cleared(side, approach, time) for side in sides]
    pole = max(own for _, own in cleared)
    if order + pole > limits.TAYLOR_ORDER or any(_is_rough(node, approach) for node in walk(*sides)):
        return None
    paths = [_times_power(path, time, pole - own) for path, own in cleared]
    for path in paths:  # a side may have an order at a point where it has no value, but no polynomial
        for need in requirements(_with_poles_at_kinks(path, time)):
            if time in walk(need):
                cx.require(substitute(need, {time: ZERO}))
    cx.attempt.calculus.moving.update(approach.names)
    shown = rf"T_{{{order}}}\left[#\right]"
    polynomials = [_polynomial(path, time, order + pole) for path in paths]
    values, setting = conclude([t.Notation(shown, (side,), own) for side, own in zip(sides, polynomials, strict=True)])
    return Problem(values[0], "=", values[1], setting)


def _polynomial(path: Expr, time: t.Bound, order: int) -> Expr:
    terms = [derivative_at_zero(path, time, own) for own in range(order + 1)]
    return t.Add(tuple(t.Divide(term, t.number(factorial(k))) if k > 1 else term for k, term in enumerate(terms)))


def _times_power(expr: Expr, time: t.Bound, power: int) -> Expr:
    return t.Multiply(t.Power(time, t.number(power)), expr) if power else expr


def _cleared(expr: Expr, approach: Approach, time: t.Bound) -> tuple[Expr, int]:
    """The scaled formula times a power of the time, and that power. A difference quotient then has a value at 0."""
    match expr:
        case t.Add(terms):
            parts = [_cleared(term, approach, time) for term in terms]
            pole = max(own for _, own in parts)
            return t.Add(tuple(_times_power(part, time, pole - own) for part, own in parts)), pole
        case t.Negate(operand):
            part, pole = _cleared(operand, approach, time)
            return t.Negate(part), pole
        case t.Multiply(left, right):
            (first, a), (second, b) = _cleared(left, approach, time), _cleared(right, approach, time)
            return t.Multiply(first, second), a + b
        case t.Divide(numerator, denominator) if (own := approach.degree(denominator)) and own > 0 and own % 1 == 0:
            part, pole = _cleared(numerator, approach, time)
            return t.Divide(part, denominator), pole + int(own)
    return approach.scaled(expr, time), 0


def _kinked(node: t.Node) -> Expr | None:
    """The argument at whose 0 the node is not smooth."""
    match node:
        case t.Function("abs" | "root", (argument, *_)):
            return argument
        case t.Power(base, exponent) if (times := number_in(exponent)) is None or times % 1:
            return base
    return None


def _is_rough(node: t.Node, approach: Approach) -> bool:
    jumps = isinstance(node, t.Piecewise | t.Indicator) or (isinstance(node, t.Function) and node.name in _JUMPS)
    argument = node.arguments[0] if isinstance(node, t.Function) and node.name in ("ln", "log") else _kinked(node)
    return (jumps and mentions(node, approach.names)) or bool(argument and approach.degree(argument))


def _with_poles_at_kinks(path: Expr, time: t.Bound) -> Expr:
    def rule(node: t.Node) -> t.Node:
        argument = _kinked(node)
        return t.Divide(node, argument) if argument and isinstance(node, t.Expr) and time in walk(argument) else node

    return rewrite(path, rule)
