"""Sums with a closed form: a power of the index, times a geometric term, times perhaps a binomial coefficient."""

import math

from sympy.functions.combinatorial.numbers import stirling

from melon_proofs.symbolic.normal import powers, ranges, signs, special, substitution, sums, totality
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, ZERO, Atom, Monomial, Poly, is_whole, of, ratio, term, total

HIGHEST_POWER = 12


def closed_form(context: Context, index: Atom, monomial: Monomial) -> Poly | None:
    varying = {atom: exponent for atom, exponent in monomial if atom.mentions([index])}
    if index.kind != "index" or not varying:
        return None
    kinds = {atom.kind for atom in varying if atom != index}
    if kinds == {"positive"} and (part := ranges.narrowed(context, index, monomial)):
        return ranges.between(context, index, part[2], part[0], part[1])
    if not kinds <= {"exp", "power", "rgamma"}:
        return None
    fixed = term(factor for factor in monomial if factor[0] not in varying)
    degree = varying.pop(index, 0)
    if degree.denominator != 1 or not 0 <= degree <= HIGHEST_POWER:
        return None
    if not (signs.is_nonempty(context, index) or totality.is_defined(context, fixed)):
        return None
    method = _binomial if "rgamma" in kinds else _geometric if varying else _polynomial
    result = method(context, index, int(degree), tuple(varying.items()))
    return None if result is None else fixed * result


def _polynomial(context: Context, index: Atom, degree: int, _: Monomial) -> Poly:
    """A power is a combination of falling powers, and each of those is the difference of the next."""
    context.cite("sum-of-powers")
    low, high = index.args
    return total(
        (special.falling(high + 1, k + 1) - special.falling(low, k + 1)) * ratio(int(stirling(degree, k)), k + 1)
        for k in range(degree + 1)
    )


def _rates(context: Context, index: Atom, factors: Monomial) -> tuple[Poly, Poly] | None:
    """(a, b) where a step of the index multiplies the factors by a / b. Only powers that may be 0 go into b."""
    rising, falling = ONE, ONE
    for atom, exponent in factors:
        line = atom.args[-1].linear_in(index)
        if line is None:
            return None
        slope = line[0] * exponent
        if atom.kind == "exp":
            rising *= powers.exponential(context, slope)
        elif not (is_whole(slope) and slope.value and exponent.denominator == 1) or atom.args[0].mentions(index):
            return None
        elif slope.value > 0 or signs.is_nonzero(context, atom.args[0]):
            rising *= powers.power(context, atom.args[0], slope.value)
        else:
            falling *= powers.power(context, atom.args[0], -slope.value)
    return rising, falling


def _geometric(context: Context, index: Atom, degree: int, factors: Monomial) -> Poly | None:
    rates = _rates(context, index, factors)
    if rates is None or not signs.is_nonzero(context, rates[0] - rates[1]) or not signs.is_nonempty(context, index):
        return None
    # With g the geometric term, b g(k + 1) = a g(k). If a q(k + 1) - b q(k) = k^degree, the terms are the differences
    # of b q(k) g(k), which is also a q(k) g(k - 1).
    a, b = rates
    inverse = powers.power(context, a - b, -1)
    q = [ZERO] * (degree + 1)
    for j in reversed(range(degree + 1)):
        higher = total(q[k] * math.comb(k, j) for k in range(j + 1, degree + 1))
        q[j] = (int(j == degree) - a * higher) * inverse
    low, high = index.args
    first, last = (total(q[j] * end**j for j in range(degree + 1)) for end in (low, high + 1))
    context.cite("geometric-sum")
    return a * last * ranges.at(context, index, factors, high) - b * first * ranges.at(context, index, factors, low)


def _binomial(context: Context, index: Atom, degree: int, factors: Monomial) -> Poly | None:
    """The terms k^degree a^k b^(n - k) / (k! (n - k)!) for k from 0 to n."""
    low, high = index.args
    if low.value == 1 and signs.is_nonnegative(context, high):
        whole = context.index(ZERO, high)
        body = totality.defined_at(context, term([*factors, (index, degree)]), {index: of(whole)})
        closed = sums.sum_over(context, [whole], body) if body else None
        if body and closed is not None and all(atom.kind != "sum" for atom in closed.atoms()):
            return closed - substitution.substitute(context, body, {whole: ZERO})
    gammas = {(atom.args[0], exponent) for atom, exponent in factors if atom.kind == "rgamma"}
    if low or gammas != {(of(index) + 1, 1), (high - of(index) + 1, 1)} or not signs.is_nonnegative(context, high):
        return None
    geometric = tuple(factor for factor in factors if factor[0].kind != "rgamma")
    rates = _rates(context, index, geometric)
    if rates is None or not is_whole(high):
        return None
    a, b = rates
    # What is left of the term at k = 0 without b^n.
    start = ONE
    for atom, exponent in geometric:
        slope = (atom.args[-1].by_powers(index)[1] * exponent).value
        if atom.kind == "power" and slope is not None and slope < 0 and not signs.is_nonzero(context, atom.args[0]):
            extra = substitution.substitute(context, atom.args[1], {index: high}) * exponent
            start *= powers.general_power(context, atom.args[0], extra)
        else:
            start *= ranges.at(context, index, ((atom, exponent),), ZERO)
    orders = [k for k in range(degree + 1) if stirling(degree, k)]
    if not (signs.is_nonzero(context, a + b) or signs.is_nonnegative(context, high - max(orders))):
        return None
    context.cite("binomial-theorem")
    moments = total(
        special.falling(high, k) * a**k * powers.general_power(context, a + b, high - k) * int(stirling(degree, k))
        for k in orders
    )
    return start * moments * special.reciprocal_gamma(context, high + 1)
