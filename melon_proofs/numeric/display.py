"""Values as LaTeX, short enough to read and long enough to show a difference."""

from fractions import Fraction
from typing import Any

from mpmath import libmp

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.numeric.exact.inputs import as_lists
from melon_proofs.numeric.exact.runs import Choice
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball, ball, rounded
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, is_exact

DIGITS = 6
LONGEST_WHOLE = 10**40
LONGEST_FRACTION = 10**7


def value_latex(value: Any, digits: int = DIGITS) -> str:
    """A number, or a matrix as rows or a vector as a list, whether exact, an mpf, a float or a NumPy array."""
    return to_latex(value_tree(value, digits))


def value_tree(value: Any, digits: int = DIGITS, as_decimal: bool = False) -> t.Expr:
    value = as_lists(value)
    if type(value) is Choice:
        value = [list(value.at.values()) or [0]]
    if isinstance(value, tuple | list):
        rows = [row if isinstance(row, tuple | list) else [row] for row in value]
        return t.Matrix(tuple(tuple(value_tree(entry, digits, as_decimal) for entry in row) for row in rows))
    if isinstance(value, Infinite):
        return t.INFINITY if value.sign > 0 else t.Negate(t.INFINITY)
    if isinstance(value, int | Fraction):
        return _exact(Fraction(value), digits, as_decimal)
    if isinstance(value, Ball):
        return _decimal(value, digits)
    raw = libmp.from_float(value) if isinstance(value, float) else value._mpf_
    if raw == libmp.fnan:
        return t.Variable(r"\text{undefined}")
    if raw in (libmp.finf, libmp.fninf):
        return value_tree(Infinite(1 if raw == libmp.finf else -1))
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return value_tree(int(value))
    return _decimal(rounded(raw, 4 * digits + 64), digits)


def _signed(negative: bool, size: t.Expr) -> t.Expr:
    return t.Negate(size) if negative else size


def _exact(value: Fraction, digits: int, as_decimal: bool) -> t.Expr:
    if value.denominator == 1:
        short = abs(value) < LONGEST_WHOLE
    else:
        short = not as_decimal and max(abs(value.numerator), value.denominator) < LONGEST_FRACTION
    return _signed(value < 0, t.Number(abs(value))) if short else _decimal(ball(value, 4 * digits + 64), digits)


def _decimal(value: Ball, digits: int) -> t.Expr:
    if value.holds_zero():
        return t.ZERO
    known = (abs(value.middle) // (value.radius or 1)).bit_length() * 3 // 10 if value.radius else digits
    text = libmp.to_str(libmp.mpf_abs(value.raw()), max(1, min(digits, known)), min_fixed=-5, max_fixed=digits + 1)
    mantissa, _, exponent = text.partition("e")
    places = len(mantissa.rstrip("0").partition(".")[2])
    size: t.Expr = t.Number(Fraction(mantissa), places or None)
    if exponent:
        scale = t.Power(t.number(10), value_tree(int(exponent)))
        size = scale if Fraction(mantissa) == 1 else t.Multiply(size, scale)
    return _signed(value.middle < 0, size)


def sides_latex(left: Value, right: Value, as_decimal: bool) -> tuple[str, str]:
    """Two values, with digits enough to differ if they do."""
    for digits in (DIGITS, 12, 24, 40):
        first, second = (to_latex(value_tree(side, digits, as_decimal)) for side in (left, right))
        if left == right or not _look_alike(left, right, digits):
            return first, second
    if type(left) is tuple or type(right) is tuple:
        return first, second
    shared = value_tree(right, DIGITS, as_decimal)
    return to_latex(t.Add((shared, value_tree(left - right)))), to_latex(shared)


def _look_alike(left: Value, right: Value, digits: int) -> bool:
    def rough(number: Scalar) -> t.Expr | Scalar:
        return (
            _decimal(ball(number, 4 * digits + 64), digits - 1) if is_exact(number) or type(number) is Ball else number
        )

    return list(map(rough, matrices.entries(left))) == list(map(rough, matrices.entries(right)))
