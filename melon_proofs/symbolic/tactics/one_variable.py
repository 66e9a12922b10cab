"""A goal as a polynomial in one of its atoms."""

import math
from collections.abc import Iterator
from itertools import product

import sympy as sp

from melon_proofs.symbolic.normal import signs
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.intervals import ends
from melon_proofs.symbolic.normal.polynomials import ZERO, Atom, Poly, ratio, term, total
from melon_proofs.symbolic.tactics import inequalities

HIGHEST_DEGREE = 12


def _polynomials(poly: Poly) -> Iterator[tuple[Atom, list[Poly]]]:
    """Each atom in which the goal is a polynomial, with the coefficients from the constant one up."""
    for atom in poly.atoms():
        found = poly.by_powers(atom)
        if all(own in range(HIGHEST_DEGREE + 1) and not part.mentions(atom) for own, part in found.items()):
            yield atom, [found.get(k, ZERO) for k in range(int(max(found)) + 1)]


def by_discriminant(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    for atom in poly.atoms():
        found = poly.by_powers(atom)
        top = max(found)
        if top <= 0 or atom.kind == "base" or not set(found) <= {0, ratio(top, 2), top}:
            continue
        if ratio(top, 2) not in found:
            continue
        a, b, c = found[top], found[ratio(top, 2)], found.get(0, ZERO)
        lead = signs.is_positive(context, a)
        if not lead and (strict or not all(inequalities.is_nonnegative(context, end, False, 1) for end in (a, c))):
            continue
        if inequalities.is_nonnegative(context, a * c * 4 - b * b, strict, depth + lead):
            return True
    return False


def by_slack(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """Write the goal in the distances of an atom from its bounds, and show that no coefficient is negative."""
    for atom, coefficients in _polynomials(poly):
        lower, upper = ends(context, atom)
        degree = len(coefficients) - 1
        for low, high in product([*lower, None], [*upper, None]):
            if low and high:
                if not signs.is_positive(context, high.value - low.value):
                    continue
                # x = (low * v + high * u) / (u + v), where u and v are the distances from the two bounds.
                shifted = _taylor(coefficients, low.value, high.value - low.value)
                weights = [
                    total(shifted[j] * math.comb(degree - j, k - j) for j in range(k + 1)) for k in range(degree + 1)
                ]
                alive = [(k == 0 or low.open) and (k == degree or high.open) for k in range(degree + 1)]
            elif end := low or high:
                if end.value.value == 0 and len(poly.terms) > 1 and len(poly.atoms()) > 3:
                    continue  # it would only part the terms by their degree
                weights = _taylor(coefficients, end.value, term([], 1 if low else -1))
                alive = [k == 0 or end.open for k in range(degree + 1)]
            else:
                continue
            if all(inequalities.is_nonnegative(context, weight, False, depth) for weight in weights):
                positive = [not strict or inequalities.is_nonnegative(context, w, True, depth) for w in weights]
                if all(positive) or any(a and b for a, b in zip(positive, alive, strict=True)):
                    return True
    return False


def _taylor(coefficients: list[Poly], origin: Poly, unit: Poly) -> list[Poly]:
    """The coefficients in t, where x = origin + unit * t."""
    return [
        total(own * origin ** (k - j) * math.comb(k, j) for k, own in enumerate(coefficients) if k >= j) * unit**j
        for j in range(len(coefficients))
    ]


def by_counting_roots(context: Context, poly: Poly, strict: bool, _: int) -> bool:
    """A polynomial in one atom keeps one sign on an interval in which Sturm's theorem finds it no crossing."""
    found = list(_polynomials(poly)) if len(poly.atoms()) == 1 else []
    if not found:
        return False
    atom, coefficients = found[0]
    context.spend(20 * len(coefficients))
    low, high = (next((end for end in side if end.value.value is not None), None) for side in ends(context, atom))
    a, b = (sp.Rational(end.value.offset) if end else None for end in (low, high))
    curve = sp.Poly([sp.Rational(own.offset) for own in reversed(coefficients)], sp.Symbol("x"))
    if a is not None and b is not None and a >= b:
        return False
    for factor, multiplicity in curve.sqf_list()[1]:
        excused = [end for end, bound in ((a, low), (b, high)) if bound and (bound.open or not strict)]
        if (strict or multiplicity % 2) and factor.count_roots(a, b) > sum(factor.eval(end) == 0 for end in excused):
            return False
    start = a if a is not None else b - 1 if b is not None else 0
    width = b - start if b is not None else 1
    samples = (curve.eval(start + width * sp.Rational(1, k + 2)) for k in range(len(coefficients)))
    return bool(next(value for value in samples if value != 0) > 0)
