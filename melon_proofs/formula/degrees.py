"""The powers with which a formula holds some of its unknowns."""

from collections.abc import Collection
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.moving import mentions

_HIGHEST_POWER = 12


def degrees(expr: t.Expr, names: Collection[str]) -> frozenset[Fraction] | None:
    """The degree of each term, if the formula is a sum of homogeneous ones: {0, 2} for 1 + x^2, and {1} for |x|."""
    if not mentions(expr, names):
        return frozenset({Fraction(0)})
    match expr:
        case t.Variable(name) if name in names:
            return frozenset({Fraction(1)})
        case t.Notation(meaning=part) | t.Negate(part) | t.Transpose(part) | t.Entry(part) | t.Table(body=part):
            return degrees(part, names)
        case t.Fold("sum", _, over, part) if not mentions(over, names):
            return degrees(part, names)
        case t.Function("trace", (part,)):
            return degrees(part, names)
        case t.Add() | t.Matrix():
            parts = expr.terms if isinstance(expr, t.Add) else [cell for row in expr.rows for cell in row]
            found = [degrees(part, names) for part in parts]
            return None if None in found else frozenset(degree for own in found for degree in own or ())
        case t.Multiply(left, right):
            return _sums(degrees(left, names), degrees(right, names))
        case t.Divide(numerator, denominator):
            return _sums(degrees(numerator, names), _scaled(degrees(denominator, names), Fraction(-1)))
        case t.Function("abs", (part,)):
            return _scaled(degrees(part, names), Fraction(1))
        case t.Function("root", (part, t.Number(value))) if value:
            return _scaled(degrees(part, names), 1 / value)
        case t.Power(base, exponent) if (times := number_in(exponent)) is not None:
            own = degrees(base, names)
            if own and times.denominator == 1 and 0 < times <= _HIGHEST_POWER:
                total: frozenset[Fraction] | None = own
                for _ in range(int(times) - 1):
                    total = _sums(total, own)
                return total
            return _scaled(own, times)
    return None


def degree(expr: t.Expr, names: Collection[str]) -> Fraction | None:
    """The degree of a homogeneous formula."""
    found = degrees(expr, names)
    return min(found) if found and len(found) == 1 else None


def number_in(expr: t.Expr) -> Fraction | None:
    """The value of 2, -1 or 1/2."""
    match expr:
        case t.Number(value):
            return value
        case t.Negate(part) if (inner := number_in(part)) is not None:
            return -inner
        case t.Divide(top, t.Number(bottom)) if bottom and (inner := number_in(top)) is not None:
            return inner / bottom
    return None


def _sums(first: frozenset[Fraction] | None, second: frozenset[Fraction] | None) -> frozenset[Fraction] | None:
    return frozenset(a + b for a in first for b in second) if first and second else None


def _scaled(found: frozenset[Fraction] | None, factor: Fraction) -> frozenset[Fraction] | None:
    return frozenset({min(found) * factor}) if found and len(found) == 1 else None
