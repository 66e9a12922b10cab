"""Applying an increasing function to both sides: a power, the logarithm or the exponential."""

import math
from fractions import Fraction

from melon_proofs.symbolic.normal import powers, signs
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, Poly, size, total
from melon_proofs.symbolic.tactics import inequalities

HIGHEST_POWER = 8


def by_squaring(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """Part the terms with some square root from the rest, and compare the squares of the two parts."""
    root = next((a for monomial in poly.terms for a, own in monomial if own.denominator == 2 and a.kind != "exp"), None)
    if root is None:
        return False
    rooted = Poly({m: value for m, value in poly.terms.items() if Fraction(dict(m).get(root, 0)).denominator != 1})
    for larger, other in ((rooted, poly - rooted), (poly - rooted, rooted)):
        if inequalities.is_nonnegative(context, larger, False, min(depth, 2)):
            if inequalities.is_nonnegative(context, other, strict, 0):
                return True
            if inequalities.is_nonnegative(context, larger**2 - other**2, strict, depth):
                return True
    return False


def by_logarithms(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    if not any(atom.kind == "exp" or own.denominator > 2 for monomial in poly.terms for atom, own in monomial):
        return False
    pivot = next(iter(poly.terms))
    alike = total(part for part in poly.parts() if _exponent(part) == _exponent(Poly({pivot: 1})))
    gains = Poly({monomial: value for monomial, value in poly.terms.items() if value > 0})
    for larger in dict.fromkeys([alike, poly - alike, gains]):
        smaller = larger - poly
        if all(
            len(set(map(_exponent, side.parts()))) == 1 and signs.is_positive(context, side)
            for side in (larger, smaller)
        ):
            gap = powers.logarithm(context, larger) - powers.logarithm(context, smaller)
            return inequalities.is_nonnegative(context, gap, strict, depth)
    return False


def by_raising(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """Raise both sides to the positive power that undoes an unknown exponent."""
    gains = Poly({monomial: value for monomial, value in poly.terms.items() if value > 0})
    sides = gains, gains - poly
    if not all(len(side.terms) == 1 and signs.is_nonnegative(context, side) for side in sides):
        return False
    for atom in poly.atoms():
        if atom.kind == "power" and signs.is_positive(context, atom.args[1]):
            undoing = powers.power(context, atom.args[1], -1)
            larger, smaller = (powers.general_power(context, side, undoing) for side in sides)
            return inequalities.is_nonnegative(context, larger - smaller, strict, depth)
    return False


def _exponent(part: Poly) -> Poly:
    return total(atom.args[0] * own for monomial in part.terms for atom, own in monomial if atom.kind == "exp")


def by_exponentials(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    logarithms = [part for part in poly.parts() if (atom := (part * _reciprocal(part)).atom) and atom.kind == "ln"]
    if not logarithms or any(atom.kind == "ln" for atom in (poly - total(logarithms)).atoms()):
        return False
    scale = math.lcm(*(value.denominator for part in logarithms for value in part.terms.values()))
    if any(size(value) * scale > HIGHEST_POWER for part in logarithms for value in part.terms.values()):
        return False
    if not all(signs.is_nonzero(context, part.atoms()[0].args[0]) for part in logarithms):
        return False
    return inequalities.is_nonnegative(context, powers.exponential(context, poly * scale) - ONE, strict, depth)


def _reciprocal(part: Poly) -> Fraction:
    return 1 / Fraction(next(iter(part.terms.values())))
