"""A stand-in for an unknown function: smooth, not a polynomial, and with coefficients to draw like any unknown."""

import math
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.walk import rewrite

ROW, COLUMN = t.Bound("row", -1), t.Bound("column", -1)  # the entry of the function's value
_COEFFICIENT = "coefficient of "


def coefficients_of(name: str) -> str:
    return _COEFFICIENT + name


def parameters(count: int) -> tuple[t.Bound, ...]:
    """One for each number among the arguments."""
    return (t.Bound("t", -1),) if count == 1 else tuple(t.Bound(f"t_{{{place + 1}}}", -1) for place in range(count))


def generic_function(name: str, count: int, domain: Domain) -> t.Expr:
    arguments = parameters(count)
    labels = iter(range(3 * count + 4))

    def coefficient() -> t.Variable:
        return t.Variable(coefficients_of(name), (t.number(next(labels)), ROW, COLUMN, t.number(count)))

    def line() -> t.Expr:
        return t.Add((t.ZERO, *(t.Multiply(coefficient(), argument) for argument in arguments)))

    def ridge(degree: int) -> t.Expr:
        return t.Multiply(
            coefficient(), t.Power(line() if count > 1 else t.Add((t.ZERO, *arguments)), t.number(degree))
        )

    bump = t.Divide(coefficient(), t.Add((t.ONE, *(t.Power(argument, t.TWO) for argument in arguments))))
    return _kept_inside(t.Add((ridge(3), ridge(2), line(), coefficient(), bump)), domain)


def _kept_inside(free: t.Expr, domain: Domain) -> t.Expr:
    low, high = domain.low, domain.high
    if domain.values is not None or domain.whole:
        start = math.ceil(low) if low is not None else math.floor(high) - 2 if high is not None else 0
        values = [value for value in domain.values or map(Fraction, range(start, start + 3)) if value in domain]
        if not values:
            return t.Divide(t.ONE, t.ZERO)
        return t.Piecewise(((t.Compare(free, ">", t.ZERO), t.Number(values[-1])),), t.Number(values[0]))
    square = t.Power(free, t.TWO)
    if low is not None and high is not None:
        swing = t.Multiply(t.Number((high - low) * Fraction(9, 10)), t.Divide(free, t.Add((t.ONE, square))))
        return t.Add((t.Number((low + high) / 2), swing))
    if low is not None:
        return t.Add((square, t.Number(low + Fraction(1, 4))))
    return free if high is None else t.subtract(t.Number(high - Fraction(1, 4)), square)


def tidied(function: t.Expr) -> t.Expr:
    """Without the terms and factors that coefficients of 0 and 1 leave behind."""

    def tidy(node: t.Node) -> t.Node:
        match node:
            case t.Multiply(t.ZERO, _) | t.Multiply(_, t.ZERO) | t.Divide(t.ZERO, _) | t.Power(t.ZERO, _):
                return t.ZERO
            case t.Multiply(t.ONE, factor):
                return factor
            case t.Multiply(t.Number(value), factor) if value < 0:
                return t.Negate(factor if value == -1 else t.Multiply(t.Number(-value), factor))
            case t.Add(terms):
                flat = [part for term in terms for part in (term.terms if isinstance(term, t.Add) else (term,))]
                kept = tuple(term for term in flat if term != t.ZERO)
                return t.Add(kept) if len(kept) > 1 else kept[0] if kept else t.ZERO
            case _:
                return node

    return rewrite(function, tidy)
