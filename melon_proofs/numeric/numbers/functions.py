"""The named functions of numbers, with their derivatives."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from mpmath import libmp

from melon_proofs import limits
from melon_proofs.numeric.failures import Imprecise, Undefined, Unsure
from melon_proofs.numeric.numbers import balls
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.duals import Dual, plain
from melon_proofs.numeric.numbers.scalars import (
    Scalar,
    divide,
    exp,
    inexact,
    is_exact,
    length,
    ln,
    order,
    power,
    sign,
    whole,
)
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.parts import Part

HALF = Fraction(1, 2)
SPECIAL_BITS = 400  # mpmath takes seconds to prepare gamma and its kin at much more


def log(x: Scalar, base: Scalar, bits: int) -> Scalar:
    if sign(base) <= 0 or base == 1:
        raise Undefined(Evaluation.BAD_LOGARITHM_BASE())
    value = divide(ln(x, bits), ln(base, bits))
    if type(value) is Ball and is_exact(x) and is_exact(base) and value.exponent < 0 and value.magnitude() < 16:
        twelfths = (24 * value.middle + (1 << -value.exponent)) >> (1 - value.exponent)
        guess = Fraction(twelfths, 12)
        if (value - guess).holds_zero() and power(base, guess, bits) == x:
            return divide(twelfths, 12)
    return value


def root(x: Scalar, degree: Scalar, bits: int) -> Scalar:
    if is_exact(degree) and degree % 2 == 1 and sign(x) < 0:
        return -power(-x, divide(1, degree), bits)
    return power(x, divide(1, degree), bits)


def absolute(x: Scalar, bits: int) -> Scalar:
    if type(x) is Ball and x.holds_zero():
        return x.spread()
    return -x if sign(x) < 0 else x


def floor(x: Scalar, bits: int) -> int:
    if type(x) is Dual:
        below = floor(x.value, bits)
        sign(x - below)  # refuses a derivative at a jump
        return below
    return math.floor(x) if is_exact(x) else balls.floor(inexact(x, bits))


def greater(first: Scalar, second: Scalar) -> Scalar:
    try:
        return first if order(first, second) >= 0 else second
    except Imprecise:
        if type(first) is Dual or type(second) is Dual:
            raise
        return first + (second - first).spread()


def lesser(first: Scalar, second: Scalar) -> Scalar:
    return -greater(-first, -second)


def factorial(x: Scalar, bits: int) -> Scalar:
    if is_exact(x) and x.denominator != 1:
        raise Unsure(Evaluation.FACTORIAL_OF_FRACTION())
    if whole(x, Part.FACTORIAL_ARGUMENT()) < 0:
        raise Undefined(Evaluation.FACTORIAL_OF_NEGATIVE())
    return gamma(x + 1, bits)


def binomial(n: Scalar, k: Scalar, bits: int) -> Scalar:
    # Books differ on what a negative top or a fractional bottom means, so neither may give a counterexample.
    if not is_exact(k) or k.denominator != 1 or sign(n) < 0:
        raise Unsure(Evaluation.BAD_BINOMIAL())
    if k < 0:
        return 0
    if is_exact(n) and n.denominator == 1:
        if k > n:
            return 0
        if min(n, min(k, n - k) * length(n)) <= limits.EXACT_BITS:
            return math.comb(n.numerator, k.numerator)
    elif k <= 64:
        return divide(math.prod(n - step for step in range(k.numerator)), math.factorial(k.numerator))
    return divide(gamma(n + 1, bits), gamma(k + 1, bits) * gamma(n - k + 1, bits))


def gamma(x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        value = gamma(x.value, bits)
        return x.chain(value, value * _polygamma(0, x.value, bits))
    if is_exact(x) and x.denominator == 1:
        if x <= 0:
            raise Undefined(Evaluation.GAMMA_POLE())
        if x * length(x) <= limits.EXACT_BITS:
            return math.factorial(x.numerator - 1)
    if sign(x) < 0:
        return divide(balls.pi(bits), sin(balls.pi(bits) * x, bits) * gamma(1 - x, bits))
    near = balls.check_size(_coarse(x, bits))
    if 4 * near.radius >= near.middle:
        raise Imprecise
    # The slope of ln gamma is below 1/x + ln(x + 1).
    slope_magnitude = 3 + max(-near.magnitude(), abs(near.magnitude()).bit_length())
    return balls.exp(balls.gentle(libmp.mpf_loggamma, near, slope_magnitude))


def _coarse(x: Scalar, bits: int) -> Ball:
    near = inexact(x, bits)
    return Ball(near.middle, near.radius, near.exponent, min(near.bits, SPECIAL_BITS))


def _polygamma(degree: int, x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        return x.chain(_polygamma(degree, x.value, bits), _polygamma(degree + 1, x.value, bits))
    if sign(x) <= 0:
        raise Unsure(Evaluation.DIGAMMA_OF_NEGATIVE())
    near = balls.check_size(_coarse(x, bits))
    value = balls.monotone(lambda raw, precision: libmp.mpf_psi(degree, raw, precision), near)
    return value.widened(8 - near.bits)  # mpmath bounds its error here absolutely, not relatively


def erf(x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        slope = divide(2 * exp(-x.value * x.value, bits), balls.sqrt(balls.pi(bits)))
        return x.chain(erf(x.value, bits), slope)
    return 0 if x == 0 else balls.gentle(libmp.mpf_erf, balls.check_size(_coarse(x, bits)), 1)


def sin(x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        return x.chain(sin(x.value, bits), cos(x.value, bits))
    return 0 if x == 0 else _wave(libmp.mpf_sin, inexact(x, bits))


def cos(x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        return x.chain(cos(x.value, bits), -sin(x.value, bits))
    return 1 if x == 0 else _wave(libmp.mpf_cos, inexact(x, bits))


def _wave(function: balls.RawFunction, x: Ball) -> Ball:
    if x.magnitude() > limits.EXPONENT_BITS or (x.radius and x.error_magnitude() > 0):
        return Ball(0, 1, 0, x.bits)
    return balls.gentle(function, x)


def arctan(x: Scalar, bits: int) -> Scalar:
    if type(x) is Dual:
        return x.chain(arctan(x.value, bits), divide(1, 1 + x.value * x.value))
    return 0 if x == 0 else balls.monotone(libmp.mpf_atan, inexact(x, bits))


def arcsin(x: Scalar, bits: int) -> Scalar:
    if sign(1 - x * x) < 0:
        raise Undefined(Evaluation.BAD_ARCSINE())
    return 2 * arctan(divide(x, 1 + power(1 - x * x, HALF, bits)), bits)


def arccos(x: Scalar, bits: int) -> Scalar:
    return 0 if x == 1 else balls.pi(bits) * HALF - arcsin(x, bits)


def tanh(x: Scalar, bits: int) -> Scalar:
    leading = plain(x)
    side = -1 if sign(leading.middle if type(leading) is Ball else leading) < 0 else 1
    decay = exp(-2 * side * x, bits)
    return side * divide(1 - decay, 1 + decay)


# Each takes its arguments, then the precision.
FUNCTIONS: dict[str, Callable[..., Scalar]] = {
    "exp": exp,
    "ln": ln,
    "log": log,
    "root": root,
    "abs": absolute,
    "sign": lambda x, bits: sign(x),
    "floor": floor,
    "ceiling": lambda x, bits: -floor(-x, bits),
    "factorial": factorial,
    "binomial": binomial,
    "gamma": gamma,
    "digamma": lambda x, bits: _polygamma(0, x, bits),
    "erf": erf,
    "max": lambda *arguments: reduce(greater, arguments[:-1]),
    "min": lambda *arguments: reduce(lesser, arguments[:-1]),
    "sin": sin,
    "cos": cos,
    "tan": lambda x, bits: divide(sin(x, bits), cos(x, bits)),
    "arcsin": arcsin,
    "arccos": arccos,
    "arctan": arctan,
    "sinh": lambda x, bits: (exp(x, bits) - exp(-x, bits)) * HALF,
    "cosh": lambda x, bits: (exp(x, bits) + exp(-x, bits)) * HALF,
    "tanh": tanh,
}
