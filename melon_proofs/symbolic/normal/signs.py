"""The signs that a polynomial can have, as far as they are quick to see: by terms, by factors, by linear arithmetic."""

from collections.abc import Iterable
from itertools import product

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.normal import cones, constants, factoring, matching, matrices, powers, substitution
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import ONE, Atom, Monomial, Poly, Rational, is_whole, of, size

Signs = frozenset[int]
ANY = frozenset({-1, 0, 1})
POSITIVE = frozenset({1})
NONNEGATIVE = frozenset({0, 1})
MOST_OPEN_SUMS = 3
MOST_FACTS = 40
MOST_NEW_TERMS = 6


def is_positive(context: Context, poly: Poly) -> bool:
    return signs(context, poly) <= POSITIVE


def is_nonnegative(context: Context, poly: Poly) -> bool:
    return -1 not in _by_terms(context, poly) or -1 not in signs(context, poly)


def is_nonzero(context: Context, poly: Poly) -> bool:
    return 0 not in signs(context, poly)


def is_nonempty(context: Context, variable: Atom) -> bool:
    return variable.kind != "index" or is_nonnegative(context, variable.args[1] - variable.args[0])


def is_within(context: Context, value: Poly, variable: Atom) -> bool:
    """Whether the value is one of those that the variable runs over."""
    if value.atom and (value.atom.kind, value.atom.args) == (variable.kind, variable.args):
        return True
    if variable.kind != "index" or not is_whole(value):
        return False
    return is_nonnegative(context, value - variable.args[0]) and is_nonnegative(context, variable.args[1] - value)


def signs(context: Context, poly: Poly) -> Signs:
    if poly.value is not None:
        return frozenset({_sign(poly.value)})
    key = "signs", poly
    if key not in context.memo and (ends := constants.enclosure(poly)) and ends[0] * ends[1] > 0:
        context.memo[key] = frozenset({_sign(ends[0])})
    if key not in context.memo:
        context.spend(len(poly.terms))
        # Each partial answer is stored at once, as the facts about an atom may lead back to it.
        context.memo[key] = _of_domain(poly.atom.domain) if poly.atom else ANY
        for method in (_by_kind if poly.atom else _by_terms, _by_facts, _by_factors, _by_logarithms):
            if len(context.memo[key]) > 1:
                context.memo[key] &= method(context, poly)
    return context.memo[key]  # type: ignore[no-any-return]


def of_power(base: Signs, exponent: Rational) -> Signs:
    base = base - {0} if exponent < 0 else base
    return base if exponent % 2 == 1 else frozenset(map(abs, base))


def of_product(factors: Iterable[Signs]) -> Signs:
    result = POSITIVE
    for factor in factors:
        result = frozenset(a * b for a, b in product(result, factor))
    return result


def of_monomial(context: Context, monomial: Monomial) -> Signs:
    return of_product(of_power(signs(context, of(atom)), exponent) for atom, exponent in monomial)


def _sign(value: Rational) -> int:
    return (value > 0) - (value < 0)


def _of_domain(domain: Domain) -> Signs:
    if domain.values:
        return frozenset(map(_sign, domain.values))
    found = set(ANY)
    if domain.low is not None and domain.low >= 0:
        found -= {-1, 0} if domain.low > 0 or domain.low_open else {-1}
    if domain.high is not None and domain.high <= 0:
        found -= {1, 0} if domain.high < 0 or domain.high_open else {1}
    return frozenset(found)


def _by_terms(context: Context, poly: Poly) -> Signs:
    found = frozenset({0})
    for monomial, coefficient in poly.terms.items():
        own = {sign * _sign(coefficient) for sign in of_monomial(context, monomial)}
        if any(a * b < 0 for a, b in product(found, own)):
            return ANY
        found = frozenset(a or b for a, b in product(found, own))
    return found


def _by_kind(context: Context, poly: Poly) -> Signs:
    atom = poly.atoms()[0]
    match atom.kind:
        case "base":
            return signs(context, atom.args[0])
        case "abs":
            return of_power(signs(context, atom.args[0]), 2)
        case "ln" if is_nonnegative(context, atom.args[0]):
            return signs(context, atom.args[0] - 1) | {0}
        case "power":
            base = signs(context, atom.args[0])
            return base | {1}
        case "rgamma" if is_positive(context, atom.args[0]):
            return POSITIVE
        case "rgamma" if is_whole(atom.args[0]):
            return NONNEGATIVE
        case "floor" if is_nonnegative(context, atom.args[0]):
            return NONNEGATIVE
        case "det":
            return matrices.sign_of_determinant(context, atom)
        # A fact about a sum's terms may speak of another sum, and so on without end.
        case "sum" | "product" | "max" if context.ledger.open_sums < MOST_OPEN_SUMS:
            context.ledger.open_sums += 1
            try:
                return _of_fold(context, atom)
            finally:
                context.ledger.open_sums -= 1
    return ANY


def _of_fold(context: Context, atom: Atom) -> Signs:
    indices, body = substitution.opened(context, atom)
    inside = signs(context, body)
    if atom.kind == "product":
        return inside | {1}
    if {-1, 1} <= inside:
        return ANY
    return inside if all(is_nonempty(context, index) for index in indices) else inside | {0}


def _by_logarithms(context: Context, poly: Poly) -> Signs:
    """ln a - ln b has the sign of a - b."""
    sides = {1: ONE, -1: ONE}
    for monomial, coefficient in poly.terms.items():
        atom = Poly({monomial: 1}).atom
        if not atom or atom.kind != "ln" or coefficient not in (-2, -1, 1, 2) or not is_nonzero(context, atom.args[0]):
            return ANY
        sides[_sign(coefficient)] *= powers.magnitude(context, atom.args[0]) ** int(size(coefficient))
    return signs(context, sides[1] - sides[-1])


def _by_facts(context: Context, poly: Poly) -> Signs:
    facts = relevant_facts(context, poly)
    if not facts:
        return ANY
    found = set(ANY)
    shape = factoring.primitive(poly)[1]
    if any(fact.relation == "!=" and factoring.primitive(fact.value)[1] == shape for fact in facts):
        found.discard(0)
    facts += signs_of_monomials(context, [poly, *(fact.value for fact in facts)])
    for sign in (1, -1):
        if cones.follows(context, poly * sign, False, facts):
            found.discard(-sign)
            if 0 in found and cones.follows(context, poly * sign, True, facts):
                return frozenset({sign})
    return frozenset(found)


def _by_factors(context: Context, poly: Poly) -> Signs:
    if len(poly.terms) == 1:
        return ANY
    scale, factors = factoring.factored(context, poly)
    if len(factors) == 1 and factors[0][1] == 1 and len(factors[0][0].terms) == len(poly.terms):
        return ANY
    return of_product([frozenset({_sign(scale)}), *(of_power(signs(context, f), e) for f, e in factors)])


def signs_of_monomials(context: Context, polys: list[Poly]) -> list[Fact]:
    found = []
    for monomial in dict.fromkeys(monomial for poly in polys for monomial in poly.terms if monomial):
        possible = of_monomial(context, monomial)
        for sign in (1, -1):
            if -sign not in possible:
                found.append(Fact(">=" if 0 in possible else ">", Poly({monomial: sign})))
    return found


def relevant_facts(context: Context, poly: Poly) -> list[Fact]:
    """Facts without variables about the atoms of the polynomial, and about the atoms of those facts."""
    found: dict[Fact, None] = {}
    atoms, seen = poly.atoms(), set(poly.terms)
    for atom in atoms:  # grows
        for fact in _about(context, atom):
            # A fact with many terms of its own is about something else.
            if len(found) < MOST_FACTS and fact not in found and len(fact.value.terms.keys() - seen) <= MOST_NEW_TERMS:
                found[fact] = None
                seen.update(fact.value.terms)
                atoms.extend(other for other in fact.value.atoms() if other not in atoms)
    context.spend(len(found))
    return list(found)


def _about(context: Context, atom: Atom) -> list[Fact]:
    key = "about", atom
    if key not in context.memo:
        context.memo[key] = bounds(atom, of(atom))
        context.memo[key] = context.memo[key] + matching.instances_about(context, atom)
    return context.memo[key]  # type: ignore[no-any-return]


def bounds(atom: Atom, value: Poly) -> list[Fact]:
    """What the atom's own nature says of a value that equals it."""
    if atom.kind == "index":
        return [Fact(">=", value - atom.args[0]), Fact(">=", atom.args[1] - value)]
    if atom.kind == "abs":
        return [Fact(">=", value - atom.args[0]), Fact(">=", value + atom.args[0])]
    if atom.kind == "floor":
        return [Fact(">=", atom.args[0] - value), Fact(">", value + ONE - atom.args[0])]
    if ends := constants.enclosure(of(atom), places=6):
        return [Fact(">", value - ends[0]), Fact(">", ends[1] - value)]
    domain = atom.domain
    if domain.values:
        return [Fact(">=", value - min(domain.values)), Fact(">=", max(domain.values) - value)]
    found = []
    if domain.low is not None:
        found.append(Fact(">" if domain.low_open else ">=", value - domain.low))
    if domain.high is not None:
        found.append(Fact(">" if domain.high_open else ">=", domain.high - value))
    return found
