"""Rewriting atoms that the normal form keeps apart in terms of one another: (n + 1)! and n!, or x^(k + 1) and x^k."""

from collections.abc import Iterable

from melon_proofs.symbolic.normal import factoring, powers, special, substitution
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, ZERO, Atom, Poly, of, product, term, total

FARTHEST = 12


def aligned(context: Context, poly: Poly) -> Poly:
    """The same value, written with as few different factorials and powers as possible."""
    return _powers(context, _exponentials(context, _gammas(context, poly)))


def numerator(context: Context, poly: Poly) -> Poly:
    """A polynomial without denominators that is 0 exactly where this one is."""
    for _ in range(2):
        poly = factoring.cleared(poly)[0]
        context.spend(len(poly.terms))
        poly = aligned(context, poly)
    return poly


def _families(arguments: Iterable[Poly]) -> list[list[Poly]]:
    """The arguments grouped by whether they differ by a small whole number, each group in rising order."""
    groups: dict[Poly, list[Poly]] = {}
    for argument in dict.fromkeys(arguments):
        groups.setdefault(argument - argument.offset // 1, []).append(argument)
    ordered = [sorted(group, key=lambda argument: argument.offset) for group in groups.values()]
    return [group for group in ordered if 0 < group[-1].offset - group[0].offset <= FARTHEST]


def _gammas(context: Context, poly: Poly) -> Poly:
    values = {}
    for family in _families(atom.args[0] for atom in poly.all_atoms() if atom.kind == "rgamma"):
        last = family[-1]
        for argument in family[:-1]:
            steps = int(last.offset - argument.offset)
            values[Atom("rgamma", (argument,))] = special.falling(last - 1, steps) * of(Atom("rgamma", (last,)))
    return substitution.substitute(context, poly, values) if values else poly


def _powers(context: Context, poly: Poly) -> Poly:
    """Multiply the powers of each base, then take out the least that occurs, which is the one known to be defined."""
    if not any(atom.kind == "power" for atom in poly.atoms()):
        return poly
    merged = []
    for monomial, coefficient in poly.terms.items():
        exponents: dict[Poly, Poly] = {}
        rest = []
        for atom, exponent in monomial:
            if atom.kind == "power" and exponent.denominator == 1 and not atom.domain.values:
                exponents[atom.args[0]] = exponents.get(atom.args[0], ZERO) + atom.args[1] * exponent
            else:
                rest.append((atom, exponent))
        merged.append((term(rest, coefficient), exponents))
    least = {
        (base, exponent): family[0]
        for base in dict.fromkeys(base for _, exponents in merged for base in exponents)
        for family in _families(own[base] for _, own in merged if base in own and own[base].value is None)
        for exponent in family
    }

    def power(base: Poly, exponent: Poly) -> Poly:
        lower = least.get((base, exponent), exponent)
        return powers.general_power(context, base, lower) * base ** int((exponent - lower).offset)

    return total(rest * product(power(*item) for item in exponents.items()) for rest, exponents in merged)


def _exponentials(context: Context, poly: Poly) -> Poly:
    """Bring all exponents over one denominator, if some have a sum for theirs."""
    atoms = [atom for atom in poly.atoms() if atom.kind == "exp"]
    denominator = factoring.cleared(total(atom.args[0] for atom in atoms))[1]
    if len(atoms) < 2 or not any(atom.kind == "base" for atom in denominator):
        return poly
    divided = ONE.times((atom, -exponent) for atom, exponent in denominator.items())
    values = {atom: powers.exponential(context, atom.args[0].times(denominator.items()) * divided) for atom in atoms}
    return substitution.substitute(context, poly, values)
