"""Rigorous bounds on a polynomial in constants such as ln 2, e and pi."""

import math
from fractions import Fraction
from typing import Any

from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational

from melon_proofs.symbolic.normal.polynomials import Atom, Poly, Rational

KINDS = ("pi", "prime", "base", "abs", "exp", "ln", "sin", "cos")
LARGEST = 10**4  # of an exponent
intervals = MPIntervalContext()
intervals.prec = 120


class _Unbounded(Exception):
    pass


def enclosure(poly: Poly, places: int = 30) -> tuple[Fraction, Fraction] | None:
    """Decimals strictly below and above the value."""
    if any(atom.names or atom.kind not in KINDS for atom in poly.atoms()):
        return None
    try:
        low, high = (Fraction(*to_rational(end)) * 10**places for end in _value(poly)._mpi_)
    except _Unbounded:
        return None
    return Fraction(math.ceil(low) - 1, 10**places), Fraction(math.floor(high) + 1, 10**places)


def _number(value: Rational) -> Any:
    return intervals.mpf(value.numerator) / value.denominator


def _value(poly: Poly) -> Any:
    result = intervals.mpf(0)
    for monomial, coefficient in poly.terms.items():
        part = _number(coefficient)
        for atom, exponent in monomial:
            base = _of_atom(atom)
            if exponent == 1:
                part *= base
            else:
                size = _exponential(_logarithm(base) * _number(exponent))
                part *= -size if base.b < 0 and exponent % 2 == 1 else size
        result += part
    return result


def _logarithm(value: Any) -> Any:
    if 0 in value:
        raise _Unbounded
    return intervals.log(abs(value))


def _exponential(value: Any) -> Any:
    if abs(value).b > LARGEST:
        raise _Unbounded
    return intervals.exp(value)


def _of_atom(atom: Atom) -> Any:
    if atom.kind not in KINDS:
        raise _Unbounded
    if not atom.args:
        return +intervals.pi if atom.kind == "pi" else intervals.mpf(int(atom.name))
    inner = _value(atom.args[0])
    functions = {"abs": abs, "exp": _exponential, "ln": _logarithm, "sin": intervals.sin, "cos": intervals.cos}
    return functions[atom.kind](inner) if atom.kind in functions else inner
