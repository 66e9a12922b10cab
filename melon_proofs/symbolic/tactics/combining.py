"""A goal as a combination of known inequalities, their products, squares, and tangents to exp and ln."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations, product

from melon_proofs.symbolic.normal import cones, matching, powers, signs, substitution, sums
from melon_proofs.symbolic.normal.context import Context, Fact, Relation
from melon_proofs.symbolic.normal.polynomials import ONE, ZERO, Poly, of, ratio, term, total

MOST_FACTORS = 16
MOST_SQUARED = 5


def by_products(context: Context, poly: Poly, strict: bool, _: int) -> bool:
    known = [
        *_tangents(context, poly),
        *signs.relevant_facts(context, poly),
        *_parts(context, poly),
        *_totals(context, poly),
    ]
    if not known:
        return False
    atoms = dict.fromkeys(atom for part in (poly, *(fact.value for fact in known)) for atom in part.atoms())
    known += signs.signs_of_monomials(context, [of(atom) for atom in atoms if atom.kind != "base"])
    known = [fact for fact in dict.fromkeys(known) if fact.relation != "!="]

    def follows(facts: list[Fact]) -> bool:
        monomials = signs.signs_of_monomials(context, [poly, *(fact.value for fact in facts)])
        return cones.follows(context, poly, strict, [*monomials, *facts])

    return follows(known) or follows(list(dict.fromkeys([*known, *_products(context, poly, known[:MOST_FACTORS])])))


def _products(context: Context, poly: Poly, facts: list[Fact]) -> Iterator[Fact]:
    for first, second in combinations_with_replacement(facts, 2):
        context.spend(len(first.value.terms) * len(second.value.terms))
        relations = {first.relation, second.relation}
        relation: Relation = "=" if "=" in relations else ">" if relations == {">"} else ">="
        yield Fact(relation, first.value * second.value, lemma=first.lemma or second.lemma)
    # Each fact times what turns one of its terms into a term of the goal.
    for fact in facts:
        for multiplier in _multipliers(poly, fact.value):
            possible = signs.signs(context, multiplier)
            if fact.relation == "=" or not {-1, 1} <= possible:
                relation = ">=" if fact.relation == ">" and 0 in possible else fact.relation
                yield Fact(relation, fact.value * multiplier * (-1 if -1 in possible else 1), lemma=fact.lemma)
    squared = [of(atom) for atom in poly.atoms() if atom.kind != "base"][:MOST_SQUARED]
    for a, b in combinations([ONE, *squared], 2):
        yield from (Fact(">=", (a + b * sign) ** 2) for sign in (1, -1))


def _multipliers(goal: Poly, fact: Poly) -> list[Poly]:
    found: dict[Poly, None] = {}
    for mine in goal.terms:
        have = dict(mine)
        for theirs in fact.terms:
            if theirs and all(have.get(atom, 0) * ratio(1, exponent) >= 1 for atom, exponent in theirs):
                found[term([*mine, *((atom, -exponent) for atom, exponent in theirs)])] = None
    return [multiplier for multiplier in found if multiplier != ONE][:MOST_FACTORS]


def _tangents(context: Context, poly: Poly) -> Iterator[Fact]:
    """exp lies above its tangents and ln below, and each touches a tangent at one point only."""
    exponents = [total(atom.args[0] * own for atom, own in monomial if atom.kind == "exp") for monomial in poly.terms]
    for a, b in permutations(list(dict.fromkeys([ZERO, *exponents]))[:4], 2):
        value = powers.exponential(context, a) - powers.exponential(context, b) * (a - b + 1)
        yield Fact(">" if signs.is_nonzero(context, a - b) else ">=", value, lemma="tangent-to-exp")
    logged = [atom.args[0] for atom in poly.atoms() if atom.kind == "ln" and signs.is_nonzero(context, atom.args[0])]
    for a, b in permutations([ONE, *(powers.magnitude(context, part) for part in logged[:3])], 2):
        value = a - b - b * (powers.logarithm(context, a) - powers.logarithm(context, b))
        yield Fact(">" if signs.is_nonzero(context, a - b) else ">=", value, lemma="tangent-to-ln")


def _parts(context: Context, poly: Poly) -> Iterator[Fact]:
    """A greatest value, or a sum of terms that are not negative, is at least its part at an index in the goal."""
    named = list(dict.fromkeys(value for atom in poly.atoms() for value in matching.positions(atom)))
    for atom in poly.atoms() if named else []:
        for value in named if atom.kind == "max" else []:
            if signs.is_within(context, value, atom.bound[0]):
                part = substitution.body_at(context, atom, value)
                yield Fact(">=", of(atom) - part, lemma="maximum-is-attained")
                yield from signs.relevant_facts(context, part)
        if atom.kind == "sum":
            indices, body = substitution.opened(context, atom)
            if signs.is_nonnegative(context, body):
                for index, value in product(indices, named):
                    if signs.is_within(context, value, index):
                        others = [other for other in indices if other != index]
                        part = sums.sum_over(context, others, substitution.substitute(context, body, {index: value}))
                        yield Fact(">=", of(atom) - part)


def _totals(context: Context, poly: Poly) -> Iterator[Fact]:
    """An inequality that holds at every index, summed over the index, if that gives a sum which the goal has."""
    wanted = [atom for atom in poly.atoms() if atom.kind == "sum"]
    for fact in context.facts if wanted else []:
        if fact.relation in (">", ">=") and len(fact.variables) == 1 and len(fact.value.terms) > 1:
            if ("total", fact) not in context.memo:
                context.memo["total", fact] = sums.sum_over(context, fact.variables, fact.value)
            if any(atom in wanted for atom in context.memo["total", fact].atoms()):
                yield Fact(">=", context.memo["total", fact])
