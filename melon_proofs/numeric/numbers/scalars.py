"""Arithmetic on the evaluator's numbers: exact for as long as it can be, and never guessing a sign."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import Any, NoReturn, TypeAlias

from melon_proofs import limits
from melon_proofs.numeric.failures import Imprecise, LogarithmOfZero, Undefined, Unsure
from melon_proofs.numeric.numbers import balls
from melon_proofs.numeric.numbers.balls import Ball, ball
from melon_proofs.numeric.numbers.duals import Dual, plain
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation

Exact: TypeAlias = int | Fraction
Scalar: TypeAlias = Any  # an Exact, a Ball, a Dual or Infinite: they mix through their operators


@dataclass(frozen=True)
class Infinite:
    """An end of the number line. It can be compared, and takes part in no arithmetic."""

    sign: int

    def __neg__(self) -> Infinite:
        return Infinite(-self.sign)

    def _refuse(self, other: object) -> NoReturn:
        raise Unsure(Evaluation.ARITHMETIC_WITH_INFINITY())

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse


def is_exact(x: Scalar) -> bool:
    return type(x) is int or type(x) is Fraction


def simplest(x: Exact) -> Exact:
    """Whole numbers are kept as `int`, which is many times faster than Fraction."""
    return x.numerator if x.denominator == 1 else x


def length(x: Exact) -> int:
    top, bottom = x.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def magnitude(x: Scalar) -> int:
    """About log2 |x|, and 0 for 0."""
    if type(x) is int:
        return x.bit_length() - 1 if x else 0
    x = plain(x)
    if type(x) is Ball:
        return x.magnitude()
    return x.numerator.bit_length() - x.denominator.bit_length() if is_exact(x) and x else 0


def sign(x: Scalar) -> int:
    if type(x) is Ball:
        if x.holds_zero() and x.radius:
            raise Imprecise
        x = x.middle
    elif type(x) is Dual:
        if side := sign(x.value):
            return side
        raise Unsure(Evaluation.DERIVATIVE_AT_KINK())
    elif type(x) is Infinite:
        return x.sign
    top: int = x.numerator
    return (top > 0) - (top < 0)


def order(left: Scalar, right: Scalar) -> int:
    """The sign of left - right."""
    if type(left) is Infinite or type(right) is Infinite:
        return sign((left.sign if type(left) is Infinite else 0) - (right.sign if type(right) is Infinite else 0))
    return sign(left - right)


def whole(x: Scalar, role: Reason) -> int:
    if type(x) is int:
        return x
    if type(x) is not Fraction:
        raise Unsure(Evaluation.INEXACT(role=role))
    if x.denominator != 1:
        raise Undefined(Evaluation.NOT_WHOLE(role=role))
    return x.numerator


def divide(top: Scalar, bottom: Scalar) -> Scalar:
    if type(bottom) is int or type(bottom) is Fraction:
        if not bottom:
            raise Undefined(Evaluation.DIVISION_BY_ZERO())
        if type(top) is int and type(bottom) is int:
            return Fraction(top, bottom) if top % bottom else top // bottom
        if type(top) is int or type(top) is Fraction:
            return simplest(Fraction(top.numerator * bottom.denominator, top.denominator * bottom.numerator))
        return top * Fraction(bottom.denominator, bottom.numerator)
    if type(bottom) is Ball:
        return top * bottom.reciprocal()
    if type(bottom) is Dual:
        inverse = divide(1, bottom.value)
        return top * bottom.chain(inverse, -inverse * inverse)
    raise Unsure(Evaluation.ARITHMETIC_WITH_INFINITY())


def inexact(x: Scalar, bits: int) -> Ball:
    if type(x) is Infinite:
        raise Unsure(Evaluation.ARITHMETIC_WITH_INFINITY())
    return ball(x, bits)


def exp(x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        value = exp(x.value, bits)
        return x.chain(value, value)
    return 1 if x == 0 else balls.exp(inexact(x, bits))


def ln(x: Scalar, bits: int) -> Scalar:
    side = sign(x)
    if side <= 0:
        raise Undefined(Evaluation.LOGARITHM_OF_NEGATIVE()) if side else LogarithmOfZero()
    if type(x) is Dual:
        return x.chain(ln(x.value, bits), divide(1, x.value))
    return 0 if x == 1 else balls.ln(inexact(x, bits))


def power(base: Scalar, exponent: Scalar, bits: int) -> Scalar:
    if is_exact(exponent) and exponent.denominator == 1:
        return _whole_power(base, exponent.numerator, bits)
    if type(exponent) is Infinite:
        raise Unsure(Evaluation.ARITHMETIC_WITH_INFINITY())
    side = sign(base)
    if side < 0:
        if type(exponent) is Fraction and exponent.denominator % 2 == 0:
            raise Undefined(Evaluation.EVEN_ROOT_OF_NEGATIVE())
        raise Unsure(Evaluation.POWER_OF_NEGATIVE())
    if side == 0:
        if sign(exponent) <= 0:
            raise Undefined(Evaluation.DIVISION_BY_ZERO())
        return 0
    if type(exponent) is Fraction:
        if type(base) is Dual:
            value = power(base.value, exponent, bits)
            return base.chain(value, exponent * divide(value, base.value))
        if is_exact(base) and (root := _exact_root(base, exponent.denominator)) is not None:
            return _whole_power(root, exponent.numerator, bits)
        if exponent.denominator == 2:
            return _whole_power(balls.sqrt(inexact(base, bits)), exponent.numerator, bits)
    return exp(exponent * ln(base, bits), bits)


def _whole_power(base: Scalar, exponent: int, bits: int) -> Scalar:
    if type(base) is Infinite:
        raise Unsure(Evaluation.ARITHMETIC_WITH_INFINITY())
    if exponent < 0:
        return _whole_power(divide(1, base), -exponent, bits)
    if exponent <= 1:
        return base if exponent else 1
    if type(base) is Dual:
        below = _whole_power(base.value, exponent - 1, bits)
        return base.chain(below * base.value, exponent * below)
    if type(base) is not Ball:
        if length(base) <= 1:
            return base if exponent % 2 else base * base
        if length(base) * exponent <= limits.EXACT_BITS:
            return base**exponent
        base = ball(base, bits + min(exponent.bit_length(), limits.EXPONENT_BITS))
    if exponent > 1024:
        side = sign(base)
        size = exp(exponent * ln(side * base, bits), bits) if side else 0
        return side * size if exponent % 2 else size
    half = _whole_power(base, exponent // 2, bits)
    return half * half * base if exponent % 2 else half * half


def _exact_root(x: Exact, degree: int) -> Exact | None:
    top, bottom = _whole_root(x.numerator, degree), _whole_root(x.denominator, degree)
    return None if top is None or bottom is None else simplest(Fraction(top, bottom))


def _whole_root(n: int, degree: int) -> int | None:
    if n == 1:
        return 1
    if degree >= n.bit_length() or n.bit_length() > limits.PRECISION_BITS:
        return None
    root = isqrt(n) if degree == 2 else 1 << -(-n.bit_length() // degree)
    while (lower := ((degree - 1) * root + n // root ** (degree - 1)) // degree) < root:
        root = lower
    return root if root**degree == n else None
