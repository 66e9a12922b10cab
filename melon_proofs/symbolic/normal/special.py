"""The gamma function with factorials and binomials, the floor, and the sine and cosine."""

import math
from fractions import Fraction

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal import powers, signs
from melon_proofs.symbolic.normal.context import WHOLE, Context
from melon_proofs.symbolic.normal.polynomials import (
    ONE,
    ZERO,
    Atom,
    Poly,
    constant,
    is_whole,
    of,
    product,
    rank,
    ratio,
    size,
    term,
    total,
)
from melon_proofs.symbolic.to_sympy.functions import LARGEST_FACTORIAL

PI = Atom("pi", name="pi", domain=Domain(low=Fraction(3)))
UNIT = Domain(low=Fraction(-1), high=Fraction(1))
LONGEST_FALLING_POWER = 8
LARGEST_MULTIPLE_ANGLE = 6


def reciprocal_gamma(context: Context, value: Poly) -> Poly:
    number = value.value
    if number is None:
        return ZERO if is_whole(value) and signs.is_nonnegative(context, -value) else of(Atom("rgamma", (value,)))
    if size(number) > LARGEST_FACTORIAL:
        raise OutOfReach("a factorial is too large")
    if number.denominator == 1:
        return constant(ratio(1, math.factorial(int(number) - 1))) if number > 0 else ZERO
    steps = math.floor(number)
    start = number - steps
    at_start = term([(PI, Fraction(-1, 2))]) if 2 * start == 1 else of(Atom("rgamma", (constant(start),)))
    return at_start * ratio(math.prod(start + k for k in range(steps, 0)), math.prod(start + k for k in range(steps)))


def gamma(context: Context, value: Poly) -> Poly:
    return powers.power(context, reciprocal_gamma(context, value), -1)


def falling(value: Poly, length: int) -> Poly:
    return product(value - k for k in range(length))


def binomial(context: Context, top: Poly, bottom: Poly) -> Poly:
    if not signs.is_nonnegative(context, top) or not is_whole(top):
        return of(Atom("call", (top, bottom), " binomial"))
    for length in (bottom.value, (top - bottom).value):
        if length is not None and length.denominator == 1 and length <= LONGEST_FALLING_POWER:
            return falling(top, int(length)) * ratio(1, math.factorial(int(length))) if length >= 0 else ZERO
    return gamma(context, top + 1) * reciprocal_gamma(context, bottom + 1) * reciprocal_gamma(context, top - bottom + 1)


def floor(value: Poly) -> Poly:
    whole = total(
        Poly({monomial: 1}) * math.floor(coefficient)
        for monomial, coefficient in value.terms.items()
        if is_whole(Poly({monomial: 1}))
    )
    rest = value - whole
    return whole if rest.value is not None else whole + of(Atom("floor", (rest,), domain=WHOLE))


def sine_and_cosine(angle: Poly) -> tuple[Poly, Poly]:
    """By the addition theorems, down to angles that are single terms."""
    sine, cosine = ZERO, ONE
    for monomial in sorted(angle.terms, key=rank):
        multiple = angle.terms[monomial]
        steps = abs(multiple.numerator) if abs(multiple.numerator) <= LARGEST_MULTIPLE_ANGLE else 1
        step = Poly({monomial: ratio(size(multiple), steps)})
        if step.atom == PI:
            step_sine, step_cosine = ZERO, -ONE
        elif (step * 2).atom == PI:
            step_sine, step_cosine = ONE, ZERO
        else:
            step_sine, step_cosine = of(Atom("sin", (step,), domain=UNIT)), of(Atom("cos", (step,), domain=UNIT))
        step_sine *= 1 if multiple > 0 else -1
        for _ in range(steps):
            sine, cosine = sine * step_cosine + cosine * step_sine, cosine * step_cosine - sine * step_sine
    return sine, cosine
