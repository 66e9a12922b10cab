"""Approximate numbers that carry a bound on their own error, so that noise is never taken for a difference.

The functions come from mpmath's low level, which is given its precision in each call and has no global state.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import libmp

from melon_proofs import limits
from melon_proofs.numeric.failures import Imprecise, TooBig

RawFloat: TypeAlias = tuple[int, int, int, int]  # mpmath's sign, mantissa, exponent and bit count
RawFunction: TypeAlias = Callable[[RawFloat, int], RawFloat]
GUARD_BITS = 20
NARROW = -20  # below a radius of 2^NARROW, a bound on the slope is as tight as evaluating both ends


class Ball:
    """Some number within (middle ± radius) · 2^exponent, kept to `bits` binary digits."""

    __slots__ = ("bits", "exponent", "middle", "radius")

    def __init__(self, middle: int, radius: int, exponent: int, bits: int) -> None:
        excess = (abs(middle) | radius).bit_length() - bits
        if excess > 0:
            middle, radius, exponent = middle >> excess, (radius >> excess) + 2, exponent + excess
        self.middle, self.radius, self.exponent, self.bits = middle, radius, exponent, bits

    def __repr__(self) -> str:
        return f"{libmp.to_str(self.raw(), 20)} ± {libmp.to_str(libmp.from_man_exp(self.radius, self.exponent), 2)}"

    def __neg__(self) -> Ball:
        return Ball(-self.middle, self.radius, self.exponent, self.bits)

    def __add__(self, other: Any) -> Ball:
        if type(other) is not Ball:
            if type(other) is not int and type(other) is not Fraction:
                return NotImplemented
            if not other:
                return self
            other = ball(other, self.bits)
        coarse, fine = (self, other) if self.exponent >= other.exponent else (other, self)
        gap, bits = coarse.exponent - fine.exponent, max(self.bits, other.bits)
        middle, radius = fine.middle, fine.radius
        if gap > 2 * bits:
            if not (coarse.middle or coarse.radius):
                return fine
            lost, gap = gap - 2 * bits, 2 * bits
            middle, radius = middle >> lost, (radius >> lost) + 2
        return Ball((coarse.middle << gap) + middle, (coarse.radius << gap) + radius, coarse.exponent - gap, bits)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        if type(other) is not Ball:
            if type(other) is not int and type(other) is not Fraction:
                return NotImplemented
            if not other:
                return 0
            other = ball(other, self.bits)
        radius = abs(self.middle) * other.radius + (abs(other.middle) + other.radius) * self.radius
        return Ball(self.middle * other.middle, radius, self.exponent + other.exponent, max(self.bits, other.bits))

    __rmul__ = __mul__

    def reciprocal(self) -> Ball:
        clearance = abs(self.middle) - self.radius
        if clearance <= 0:
            raise Imprecise
        shift = self.bits + self.middle.bit_length()
        middle = (1 << shift) // self.middle
        return Ball(middle, (abs(middle) + 1) * self.radius // clearance + 2, -shift - self.exponent, self.bits)

    def holds_zero(self) -> bool:
        return abs(self.middle) <= self.radius

    def magnitude(self) -> int:
        """Every number in the ball is smaller than 2 to this power."""
        return (abs(self.middle) + self.radius).bit_length() + self.exponent

    def error_magnitude(self) -> int:
        return self.radius.bit_length() + self.exponent

    def widened(self, magnitude: int) -> Ball:
        return self + Ball(0, 1, magnitude, self.bits)

    def spread(self) -> Ball:
        """The ball around 0 that reaches as far as this one."""
        return Ball(0, abs(self.middle) + self.radius, self.exponent, self.bits)

    def raw(self, end: int = 0) -> RawFloat:
        """The middle, or with `end` -1 or 1 the lower or upper end."""
        value: RawFloat = libmp.from_man_exp(self.middle + end * self.radius, self.exponent)
        return value


def ball(value: int | Fraction | Ball, bits: int) -> Ball:
    if isinstance(value, Ball):
        return value
    top, bottom = value.numerator, value.denominator
    if bottom == 1:
        return Ball(top, 0, 0, bits)
    shift = bits + bottom.bit_length() - top.bit_length()
    middle = (top << shift) // bottom if shift >= 0 else top // (bottom << -shift)
    return Ball(middle, 1, -shift, bits)


def rounded(value: RawFloat, bits: int) -> Ball:
    """The ball around a result that mpmath computed with guard bits to spare."""
    negative, mantissa, exponent, length = value
    if not mantissa:
        return Ball(0, 0, 0, bits)
    padding = max(0, bits + 4 - length)
    return Ball(int(-mantissa if negative else mantissa) << padding, 1, int(exponent - padding), bits)


def hull(first: Ball, second: Ball) -> Ball:
    half = Ball(1, 0, -1, first.bits)
    whole: Ball = (first + second) * half + ((first - second) * half).spread()
    return whole


def monotone(function: RawFunction, x: Ball) -> Ball:
    low = rounded(function(x.raw(-1), x.bits + GUARD_BITS), x.bits)
    return hull(low, rounded(function(x.raw(1), x.bits + GUARD_BITS), x.bits)) if x.radius else low


def gentle(function: RawFunction, x: Ball, slope_magnitude: int = 0) -> Ball:
    """A function whose slope inside the ball is at most 2^slope_magnitude."""
    value = rounded(function(x.raw(), x.bits + GUARD_BITS), x.bits)
    return value + Ball(0, x.radius, x.exponent + slope_magnitude, x.bits) if x.radius else value


def check_size(x: Ball) -> Ball:
    if x.magnitude() > limits.EXPONENT_BITS:
        raise TooBig
    return x


def exp(x: Ball) -> Ball:
    if x.magnitude() > limits.EXPONENT_BITS and x.middle < -2 * x.radius:
        return Ball(0, 1, -(1 << (limits.EXPONENT_BITS - 2)), x.bits)
    if check_size(x).magnitude() < -x.bits:
        return Ball(1, 0, 0, x.bits).widened(-x.bits)
    if x.error_magnitude() > NARROW:
        return monotone(libmp.mpf_exp, x)
    value = rounded(libmp.mpf_exp(x.raw(), x.bits + GUARD_BITS), x.bits)
    return value.widened(value.magnitude() + x.error_magnitude() + 1) if x.radius else value


def ln(x: Ball) -> Ball:
    """Of a ball that is wholly positive."""
    if x.radius.bit_length() - x.middle.bit_length() > NARROW:
        return monotone(libmp.mpf_log, x)
    return gentle(libmp.mpf_log, x, 3 - x.magnitude())


def sqrt(x: Ball) -> Ball:
    """Of a ball that is wholly positive."""
    if x.radius.bit_length() - x.middle.bit_length() > NARROW:
        return monotone(libmp.mpf_sqrt, x)
    return gentle(libmp.mpf_sqrt, x, (3 - x.magnitude()) // 2)


def pi(bits: int) -> Ball:
    return rounded(libmp.mpf_pi(bits + GUARD_BITS), bits)


def floor(x: Ball) -> int:
    if x.exponent >= 0:
        raise Imprecise
    low, high = (x.middle - x.radius) >> -x.exponent, (x.middle + x.radius) >> -x.exponent
    if low != high:
        raise Imprecise
    return low
