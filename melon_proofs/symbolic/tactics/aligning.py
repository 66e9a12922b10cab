"""Rewriting atoms that the normal form keeps apart in terms of one another: (n + 1)! and n!, or x^(k + 1) and x^k."""

from collections.abc import Iterable

from melon_proofs.symbolic.normal import factoring, powers, products, signs, special, substitution, sums
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, ZERO, Atom, Poly, of, product, term, total

FARTHEST = 12


def aligned(context: Context, poly: Poly) -> Poly:
    """The same value, written with as few different factorials and powers as possible."""
    return _powers(context, _exponentials(context, _gammas(context, poly)))


def numerator(context: Context, poly: Poly) -> Poly:
    """A polynomial without denominators that is 0 exactly where this one is."""
    poly = _ranges(context, poly)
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


def _ranges(context: Context, poly: Poly) -> Poly:
    """Take factors off the ends of products, and terms off the sums in exponents, until their ranges agree."""
    alike: dict[tuple[Poly, ...], list[Atom]] = {}
    for atom in poly.all_atoms():
        folded = atom.kind == "product" or (atom.kind == "sum" and atom not in poly.atoms())
        if folded and len(atom.bound) == 1 and atom.bound[0].kind == "index":
            alike.setdefault(tuple(end - end.offset for end in atom.bound[0].args), []).append(atom)
    values = {}
    for atoms in alike.values():
        low = max((atom.bound[0].args[0] for atom in atoms), key=lambda end: end.offset)
        high = min((atom.bound[0].args[1] for atom in atoms), key=lambda end: end.offset)
        for atom in atoms if signs.is_nonnegative(context, high - low + 1) else []:
            first, last = atom.bound[0].args
            before, after = (low - first).offset, (last - high).offset
            if 0 < before + after <= FARTHEST:
                ends = [first + k for k in range(int(before))] + [last - k for k in range(int(after))]
                taken = [substitution.body_at(context, atom, end) for end in ends]
                index = context.index(low, high)
                body = substitution.body_at(context, atom, of(index))
                if atom.kind == "product":
                    values[atom] = product([*taken, products.product_over(context, index, body)])
                else:
                    values[atom] = total([*taken, sums.sum_over(context, [index], body)])
    return substitution.substitute(context, poly, values) if values else poly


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
    values = {
        atom: powers.exponential_by_terms(context, atom.args[0].times(denominator.items()) * divided) for atom in atoms
    }
    return substitution.substitute(context, poly, values)
