"""Powers, magnitudes, exponentials and logarithms.

The logarithm here is that of the magnitude, which agrees with the real one wherever that is defined. So it splits over
factors whatever their signs. A power of a positive number is an exponential.
"""

from fractions import Fraction

import sympy as sp

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal import factoring, signs, substitution, sums
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import (
    LARGEST_EXPONENT,
    ONE,
    ZERO,
    Atom,
    Poly,
    Rational,
    Undefined,
    constant,
    is_whole,
    of,
    product,
    size,
    term,
    total,
)

POSITIVE = Domain(low=Fraction(0), low_open=True)
NONNEGATIVE = Domain(low=Fraction(0))
PLUS_OR_MINUS_ONE = Domain(whole=True, values=(Fraction(-1), Fraction(1)))
MOST_PEELED = 4
LARGEST_TRIAL_DIVISOR = 10_000


def power(context: Context, base: Poly, exponent: Rational, nonnegative: bool = False) -> Poly:
    """A fractional power is that of the magnitude. `nonnegative` vouches for the base in that case."""
    if exponent == 1:
        return base
    if exponent.denominator == 1 and exponent >= 0:
        context.spend(len(base.terms) ** min(int(exponent), 2))
        return base ** int(exponent)
    if size(exponent) > LARGEST_EXPONENT:
        raise OutOfReach("a power is too large")
    scale, factors = factoring.factored(context, base)
    if scale == 0:
        if exponent < 0:
            raise Undefined("division by zero")
        return ZERO
    if exponent.denominator == 1:
        return assembled(Fraction(scale) ** int(exponent), [(factor, own * exponent) for factor, own in factors])
    pieces = [(Atom("prime", name=str(prime), domain=POSITIVE), own * exponent) for prime, own in _primes(scale)]
    if nonnegative and len(factors) == 1 and factors[0][1] == 1:
        return term([*pieces, (_as_atom(factors[0][0] * (1 if scale > 0 else -1)), exponent)])
    unsigned = [factor for factor, own in factors if own == 1 and _direction(context, factor) == 0]
    if len(unsigned) > 1 and _direction(context, product(unsigned)):
        factors = [(factor, own) for factor, own in factors if factor not in unsigned] + [(product(unsigned), 1)]
    return term(pieces) * product(_magnitude_power(context, factor, own * exponent) for factor, own in factors)


def assembled(scale: Rational, factors: factoring.Factors) -> Poly:
    return term([(_as_atom(factor), exponent) for factor, exponent in factors], scale) if scale else ZERO


def divide(context: Context, numerator: Poly, denominator: Poly) -> Poly:
    return numerator * power(context, denominator, -1)


def magnitude(context: Context, value: Poly) -> Poly:
    if direction := _direction(context, value):
        return value * direction
    scale, factors = factoring.factored(context, value)
    return product(_magnitude_power(context, factor, own) for factor, own in factors) * size(scale)


def _direction(context: Context, value: Poly) -> int:
    """1 if the value is never negative, -1 if it is never positive, else 0."""
    possible = signs.signs(context, value)
    return 1 if -1 not in possible else -1 if 1 not in possible else 0


def _as_atom(factor: Poly) -> Atom:
    return factor.atom or Atom("base", (factor,))


def _magnitude_power(context: Context, factor: Poly, exponent: Rational) -> Poly:
    if factor.atom and factor.atom.kind in ("base", "prime"):  # these are factors only under a fractional power
        return term([(factor.atom, exponent)])
    direction = 1 if exponent % 2 == 0 else _direction(context, factor)
    if direction and exponent.denominator == 1:
        return term([(_as_atom(factor), exponent)], direction ** abs(int(exponent)))
    if direction:
        return term([(_as_atom(factor * direction), exponent)])
    if factor.atom and factor.atom.domain.values == PLUS_OR_MINUS_ONE.values:
        return ONE
    return term([(Atom("abs", (factoring.primitive(factor)[1],), domain=NONNEGATIVE), exponent)])


def _primes(value: Rational) -> list[tuple[int, int]]:
    """The prime factors of the magnitude with their exponents. A large cofactor may be left whole."""
    if max(abs(value.numerator), value.denominator).bit_length() > 4_000:
        raise OutOfReach("a number is too large to factor")
    return [
        (int(prime), side * int(own))
        for number, side in ((abs(value.numerator), 1), (value.denominator, -1))
        for prime, own in sp.factorint(
            number, LARGEST_TRIAL_DIVISOR, use_rho=False, use_pm1=False, use_ecm=False
        ).items()
    ]


def exponential(context: Context, exponent: Poly) -> Poly:
    if len(exponent.terms) > 1 and any(atom.kind == "base" for atom in exponent.atoms()):  # the fraction may cancel
        exponent = min(exponent, assembled(*factoring.factored(context, exponent)), key=lambda own: len(own.terms))
    return exponential_by_terms(context, exponent)


def exponential_by_terms(context: Context, exponent: Poly) -> Poly:
    result = ONE
    for monomial, coefficient in exponent.terms.items():
        inner = Poly({monomial: 1})
        if inner.atom and inner.atom.kind == "ln" and signs.is_nonzero(context, inner.atom.args[0]):
            result *= power(context, magnitude(context, inner.atom.args[0]), coefficient, nonnegative=True)
        else:
            result = result.times([(Atom("exp", (inner,), domain=POSITIVE), coefficient)])
    return result


def logarithm(context: Context, value: Poly, harmless_at_zero: bool = True) -> Poly:
    """A logarithm as written is multiplied by 0 wherever its argument is 0. One that a proof builds need not be."""
    scale, factors = factoring.factored(context, value)
    if scale == 0:
        return ZERO
    if not (harmless_at_zero or signs.is_nonzero(context, value)):
        if abs(scale) != 1 or len(factors) != 1:
            return of(Atom("ln", (value,)))
        if factors[0][0].atom and factors[0][0].atom.kind in ("product", "power"):
            return of(Atom("ln", (factors[0][0],))) * factors[0][1]
    numbers = total(of(Atom("ln", (constant(prime),))) * own for prime, own in _primes(scale))
    return numbers + total(_logarithm_of_factor(context, factor) * own for factor, own in factors)


def _logarithm_of_factor(context: Context, factor: Poly) -> Poly:
    atom = factor.atom
    if atom is None:
        return of(Atom("ln", (factor,)))
    match atom.kind:
        case "exp":
            return atom.args[0]
        case "prime":
            return logarithm(context, constant(int(atom.name)))
        case "abs" | "base":
            return logarithm(context, atom.args[0])
        case "power":
            return atom.args[1] * logarithm(context, atom.args[0])
        case "product":
            indices, body = substitution.opened(context, atom)
            return sums.sum_over(context, indices, logarithm(context, body))
    return ZERO if set(atom.domain.values or [2]) <= {-1, 0, 1} else of(Atom("ln", (factor,)))


def general_power(context: Context, base: Poly, exponent: Poly) -> Poly:
    if exponent.value is not None:
        return power(context, base, exponent.value)
    scale, factors = factoring.factored(context, base)
    if scale == 0:
        return ZERO if signs.is_positive(context, exponent) else of(Atom("power", (ZERO, exponent)))
    result = exponential(context, exponent * logarithm(context, constant(scale)))
    sign, unsettled = (1 if scale > 0 else -1), []
    for factor, own in factors:
        direction = _direction(context, factor)
        if direction and own % 2 == 1:
            sign *= direction
        if direction and signs.is_nonzero(context, factor):
            result *= exponential(context, exponent * logarithm(context, factor) * own)
        else:
            unsettled.append((factor * (direction or 1), own, direction))
    whole = is_whole(exponent)
    if (whole and all(own.denominator == 1 for _, own, _ in unsettled)) or (sign > 0 and all(u[2] for u in unsettled)):
        result *= product(_plain_power(context, factor, exponent * own) for factor, own, _ in unsettled)
        return result if sign > 0 else result * _alternating(exponent)
    rest = assembled(sign, [(factor, own) for factor, own, _ in unsettled])
    return result * of(Atom("power", (rest, exponent)))


def _plain_power(context: Context, base: Poly, exponent: Poly) -> Poly:
    atom = base.atom
    if atom and atom.kind == "base":
        base = atom.args[0]
    if atom and atom.kind == "power" and (is_whole(exponent) or signs.is_nonnegative(context, atom.args[0])):
        return general_power(context, atom.args[0], atom.args[1] * exponent)
    if exponent.offset >= 1 and signs.is_nonnegative(context, exponent - 1) and exponent.offset <= MOST_PEELED:
        return base * _plain_power(context, base, exponent - 1)
    return of(Atom("power", (base, exponent)))


def _alternating(exponent: Poly) -> Poly:
    """-1 to a whole power."""
    odd = [Poly({monomial: 1}) for monomial, coefficient in exponent.terms.items() if coefficient % 2]
    return product(-ONE if part == ONE else of(Atom("power", (-ONE, part), domain=PLUS_OR_MINUS_ONE)) for part in odd)
