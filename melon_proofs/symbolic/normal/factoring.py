"""A polynomial as a product. SymPy factors it, with a new variable in the place of each atom."""

import math
from fractions import Fraction
from functools import lru_cache

import sympy as sp
from sympy.polys.rings import ring

from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, Rational, of, rank, ratio, term, tidy, total

MOST_TERMS = 80
MOST_ATOMS = 12
HIGHEST_DEGREE = 16

Factors = list[tuple[Poly, Rational]]
Sparse = tuple[tuple[tuple[int, ...], int], ...]


def cleared(poly: Poly) -> tuple[Poly, dict[Atom, Rational]]:
    """The numerator, and the powers of atoms that the polynomial was multiplied by to leave it."""
    powers: dict[Atom, Rational] = {}
    for monomial in poly.terms:
        for atom, exponent in monomial:
            if exponent < 0:
                powers[atom] = max(powers.get(atom, 0), -exponent)
    return (poly.times(powers.items()) if powers else poly), powers


def primitive(poly: Poly) -> tuple[Rational, Poly]:
    """A number, and the one multiple of the polynomial that stands for all its multiples."""
    values = poly.terms.values()
    content = ratio(math.gcd(*(v.numerator for v in values)), math.lcm(*(v.denominator for v in values)))
    leading = poly.offset or poly.terms[min(poly.terms, key=rank)]
    scale = content if leading > 0 else -content
    return scale, poly * ratio(1, scale)


def factored(context: Context, poly: Poly) -> tuple[Rational, Factors]:
    """A number and powers of factors, each an atom or a primitive polynomial, whose product is the polynomial."""
    if poly not in context.ledger.factored:
        context.spend(len(poly.terms))
        exponents: dict[Poly, Rational] = {}
        scale = _collect(context, poly, 1, exponents) if poly else 0
        context.ledger.factored[poly] = scale, [(factor, tidy(e)) for factor, e in exponents.items() if e]
    return context.ledger.factored[poly]  # type: ignore[no-any-return]


def _collect(context: Context, poly: Poly, times: int, exponents: dict[Poly, Rational]) -> Rational:
    def note(factor: Poly, exponent: Rational) -> None:
        exponents[factor] = exponents.get(factor, 0) + exponent * times

    def note_atom(atom: Atom, exponent: Rational) -> Rational:
        if atom.kind == "base" and exponent.denominator == 1:
            return Fraction(_collect(context, atom.args[0], times * int(exponent), exponents)) ** int(exponent)
        note(of(atom), exponent)
        return 1

    scale: Rational = 1
    if len(poly.terms) > 1:
        poly, denominator = cleared(poly)
        for atom, exponent in denominator.items():
            scale *= note_atom(atom, -exponent)
    if not poly:
        return 0
    rows = [dict(monomial) for monomial in poly.terms]
    common = {atom: least for atom in rows[0] if (least := min(row.get(atom, 0) for row in rows))}
    for atom, exponent in common.items():
        scale *= note_atom(atom, exponent)
    own, rest = primitive(poly.times((atom, -exponent) for atom, exponent in common.items()) if common else poly)
    scale *= own
    if rest.value is None:
        sign, pieces = _irreducible(context, rest)
        scale *= sign
        for piece, multiplicity in pieces:
            own, piece = primitive(piece)
            scale *= own**multiplicity
            note(piece, multiplicity)
    return tidy(scale)


def _irreducible(context: Context, poly: Poly) -> tuple[int, list[tuple[Poly, int]]]:
    atoms = sorted(poly.atoms(), key=lambda atom: atom.digest)
    rows = [dict(monomial) for monomial in poly.terms]
    # With no common factor, a polynomial that has some atom in one term only, to the first power, is irreducible.
    lone = any([row[atom] for row in rows if atom in row] == [1] for atom in atoms)
    if lone or len(rows) > MOST_TERMS or len(atoms) > MOST_ATOMS:
        return 1, [(poly, 1)]
    steps = [math.lcm(*(row.get(atom, 0).denominator for row in rows)) for atom in atoms]
    degrees = [tuple(int(row.get(atom, 0) * step) for atom, step in zip(atoms, steps, strict=True)) for row in rows]
    if max(map(sum, degrees)) > HIGHEST_DEGREE or min(map(min, degrees)) < 0:
        return 1, [(poly, 1)]
    context.spend(4 * len(rows) * len(atoms))
    sign, pieces = _factor_list(tuple(sorted(zip(degrees, map(int, poly.terms.values()), strict=True))))

    def restored(piece: Sparse) -> Poly:
        return total(term(zip(atoms, map(ratio, powers, steps), strict=True), value) for powers, value in piece)

    return sign, [(restored(piece), multiplicity) for piece, multiplicity in pieces]


@lru_cache(maxsize=4096)
def _factor_list(terms: Sparse) -> tuple[int, list[tuple[Sparse, int]]]:
    polynomials = ring([sp.Symbol(f"x{k}") for k in range(len(terms[0][0]))], sp.ZZ)[0]
    sign, pieces = polynomials.from_dict(dict(terms)).factor_list()
    return int(sign), [(tuple((powers, int(value)) for powers, value in piece.terms()), n) for piece, n in pieces]
