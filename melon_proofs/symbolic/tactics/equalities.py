"""Showing that a polynomial is 0."""

from functools import partial

from melon_proofs.symbolic.normal import signs, substitution, sums
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, of, total
from melon_proofs.symbolic.tactics import aligning, cases, gathering, induction, inequalities, relations
from melon_proofs.symbolic.tactics.attempts import DEPTH, succeeds


def vanishes(context: Context, poly: Poly, depth: int = DEPTH) -> bool:
    if not poly or succeeds(context, lambda: not aligning.numerator(context, poly)):
        return True
    if poly.value is not None:
        return False
    if context.facts and signs.signs(context, poly) == {0}:
        return True
    if succeeds(context, lambda: _by_relations(context, poly)):
        return True
    if facts := cases.alternatives(context, poly, any(fact.relation == "=" for fact in context.facts)):
        return cases.in_every_case(context, poly, facts, partial(vanishes, depth=depth))
    if _is_canonical(context, poly):
        return False
    tactics = (_by_values, _by_inverting, _term_by_term, _under_one_integral, _by_induction, _by_edge_cases, _by_bounds)
    return depth > 0 and any(succeeds(context, partial(tactic, context, poly, depth - 1)) for tactic in tactics)


def _is_canonical(context: Context, poly: Poly) -> bool:
    """Whether it holds only sums of products of unknowns, in which the normal form leaves nothing to find."""

    def is_plain(atom: Atom) -> bool:
        if atom.kind == "sum":
            whole_ranges = all(index.args[0].value == 1 and index.args[1].atom for index in atom.bound)
            return whole_ranges and all(map(is_plain, atom.args[0].atoms()))
        return atom.kind == "unknown" and all(arg.atom or arg.value for arg in atom.args)

    no_denominator = all(exponent > 0 for monomial in poly.terms for _, exponent in monomial)
    speaks = any(fact.relation == "=" for fact in context.facts)
    return no_denominator and not speaks and all(map(is_plain, poly.atoms()))


def _by_relations(context: Context, poly: Poly) -> bool:
    return any(
        relations.is_combination(context, own) for own in dict.fromkeys([aligning.numerator(context, poly), poly])
    )


def _by_values(context: Context, poly: Poly, depth: int) -> bool:
    split = cases.by_values(context, poly)
    return split != poly and vanishes(context, split, depth)


def _term_by_term(context: Context, poly: Poly, depth: int) -> bool:
    return any(
        succeeds(context, partial(vanishes, context, body, min(depth, 2)))
        for own in dict.fromkeys([poly, aligning.numerator(context, poly)])
        for body in gathering.summands(context, own)
    )


def _by_inverting(context: Context, poly: Poly, depth: int) -> bool:
    """A vector is 0 if an invertible matrix takes it to 0. Try those whose inverses it begins with, largest first."""
    choices: dict[tuple[Atom, Atom, int], None] = {}
    for monomial in poly.terms:
        summed, body = sums.unfolded(context, monomial)
        for entry in (atom for atom in body.atoms() if atom.kind == "inverse"):
            matrix = entry.args[0].atoms()[0]
            for side, index in enumerate(arg.atom for arg in entry.args[1:]):
                fits = index and index.args == matrix.bound[0].args and not matrix.mentions([index, *summed])
                if index and fits and _is_arbitrary(context, poly, index, summed):
                    choices[matrix, index, side] = None

    def multiplied(matrix: Atom, index: Atom, side: int) -> bool:
        ends = [of(context.like(index)), of(index)]
        weight = substitution.body_at(context, matrix, *(ends[::-1] if side else ends))
        return vanishes(context, sums.sum_over(context, [index], weight * poly), depth)

    ordered = sorted(choices, key=lambda choice: -len(choice[0].args[0].terms))
    return any(succeeds(context, partial(multiplied, *choice)) for choice in ordered[:2])


def _by_edge_cases(context: Context, poly: Poly, depth: int) -> bool:
    return depth > 1 and cases.by_edge_cases(context, poly, partial(vanishes, depth=depth))


def _is_arbitrary(context: Context, poly: Poly, index: Atom, summed: tuple[Atom, ...]) -> bool:
    known = [fact.value for fact in context.facts] + [rule.result + Poly({rule.factors: 1}) for rule in context.rules]
    return (
        index.kind == "index"
        and index not in summed
        and not any(part.mentions(index) for part in known)
        and not any(atom.is_variable and index in atom.inner for atom in poly.all_atoms())
    )


def _under_one_integral(context: Context, poly: Poly, depth: int) -> bool:
    """Integrals, series or limits of one kind, each of which exists, are that of the sum of their bodies."""
    opaque = [atom for atom in poly.atoms() if atom.kind == "opaque"]
    if not opaque:
        return False
    alike = [atom for atom in opaque if (atom.name, atom.args[1:]) == (opaque[0].name, opaque[0].args[1:])]
    point, rest, bodies = of(context.like(alike[0].bound[0])), poly, []
    for atom in alike:
        weight = rest.by_powers(atom).get(1)
        if weight is not None:
            rest -= weight * of(atom)
            bodies.append(weight * substitution.body_at(context, atom, point))
    return bool(bodies) and vanishes(context, total(bodies), depth) and vanishes(context, rest, depth)


def _by_induction(context: Context, poly: Poly, depth: int) -> bool:
    has_fold = any(atom.kind in ("sum", "product") for atom in poly.all_atoms())
    return has_fold and depth == DEPTH - 1 and induction.by_induction(context, poly, "=", partial(vanishes, depth=1))


def _by_bounds(context: Context, poly: Poly, depth: int) -> bool:
    return any(atom.kind in ("max", "floor") for atom in poly.atoms()) and all(
        inequalities.is_nonnegative(context, poly * sign, depth=depth) for sign in (1, -1)
    )
