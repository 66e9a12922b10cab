"""Equalities that cannot be applied in one direction only.

Each gives linear relations among terms. The goal is 0 if it is a combination of those that its terms lead to.
"""

from collections.abc import Iterator

from melon_proofs.symbolic.normal import (
    equations,
    indicators,
    matching,
    matrices,
    ranges,
    signs,
    substitution,
    sums,
    totality,
)
from melon_proofs.symbolic.normal.context import Context, Rule
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, of, ratio, term

ROUNDS = 3
MOST_TERMS = 150


def is_combination(context: Context, goal: Poly) -> bool:
    facts = [fact for fact in context.facts if fact.relation == "="]
    for matrix in _inverted(context, goal):
        facts += [fact for fact in matrices.undoing(context, matrix) if fact.value]  # unless a rule has made it 0
    rules = [rule for fact in facts for rule in equations.all_rules(context, fact)]
    spans = list(dict.fromkeys(i.args for a in goal.atoms() if a.kind == "sum" for i in a.bound if i.kind == "index"))
    if not rules and not spans:
        return False
    basis: list[tuple[Monomial, Poly]] = []
    seen = dict.fromkeys(goal.terms)
    frontier = list(seen)
    for _ in range(ROUNDS):
        known = len(seen)
        for monomial in frontier:
            for equal in _rewritings(context, monomial, rules, spans):
                seen.update(dict.fromkeys(equal.terms))
                if relation := _reduced(context, equal - Poly({monomial: 1}), basis):
                    pivot, value = next(iter(relation.terms.items()))
                    basis.append((pivot, relation * ratio(1, value)))
                    goal = _reduced(context, goal, basis[-1:])
                    if not goal:
                        return True
        frontier = list(seen)[known:MOST_TERMS]
    return False


def _inverted(context: Context, goal: Poly) -> list[Atom]:
    """The sums of matrices whose inverses stand in the goal, and which are known to have one."""
    factors = [part for atom in goal.atoms() if atom.kind == "sum" for part in atom.args[0].atoms()]
    grids = dict.fromkeys(atom.args[0].atoms()[0] for atom in factors if atom.kind == "inverse")
    free = goal.all_atoms()
    return [
        matrix
        for matrix in grids
        if matrix in free
        and len(matrix.args[0].terms) > 1
        and signs.is_nonzero(context, matrices.determinant(context, matrix))
    ]


def _reduced(context: Context, poly: Poly, basis: list[tuple[Monomial, Poly]]) -> Poly:
    for pivot, relation in basis:
        if pivot in poly.terms:
            context.spend(1 + len(relation.terms) // 4)
            poly -= relation * poly.terms[pivot]
    return poly


def _rewritings(
    context: Context, monomial: Monomial, rules: list[Rule], spans: list[tuple[Poly, ...]]
) -> Iterator[Poly]:
    """Polynomials that equal the monomial."""
    indices, body = sums.unfolded(context, monomial)
    if len(body.terms) != 1:
        return
    ((factors, scale),) = body.terms.items()
    for rule in rules:
        yield from (result * scale for result in matching.applications(context, rule, indices, factors))
    for atom, _ in factors:
        if atom.kind == "positive" and atom.mentions(indices):
            others = 1 - indicators.positive(context, -atom.args[0]) - indicators.zero(context, atom.args[0])
            yield sums.sum_over(context, indices, term([*factors, (atom, -1)], scale) * others)
        if atom.kind == "zero" and atom.mentions(indices):
            for result in _equated(context, atom, term([*factors, (atom, -1)], scale)):
                yield sums.sum_over(context, indices, result * of(atom))
    for index in indices:
        if index.kind == "index":
            for result in _moved(context, index, factors, spans):
                yield sums.sum_over(context, [other for other in indices if other != index], result * scale)


def _equated(context: Context, delta: Atom, rest: Poly) -> Iterator[Poly]:
    """Beside the indicator of a = b, either may stand for the other."""
    for atom in delta.args[0].atoms():
        line = delta.args[0].linear_in(atom)
        if line and line[0].value and atom.kind in ("unknown", "call") and rest.mentions(atom):
            result = totality.defined_at(context, rest, {atom: line[1] * ratio(-1, line[0].value)})
            if result is not None:
                yield result


def _moved(context: Context, index: Atom, factors: Monomial, spans: list[tuple[Poly, ...]]) -> Iterator[Poly]:
    """The sum over the index, cut where another range ends, or shifted or reflected onto another range."""
    low, high = index.args
    cuts = dict.fromkeys(cut for start, end in spans for cut in (start - 1, end))
    for cut in (cut for cut in cuts if cut not in (low - 1, high)):
        if signs.is_nonnegative(context, cut - low + 1) and signs.is_nonnegative(context, high - cut):
            yield ranges.between(context, index, factors, low, cut) + ranges.between(
                context, index, factors, cut + 1, high
            )
    for start, end in spans:  # joined with the range that follows it
        if start == high + 1 and signs.is_nonnegative(context, end - high):
            whole, after = context.index(low, end), context.index(start, end)
            if body := totality.defined_at(context, Poly({factors: 1}), {index: of(whole)}, everything=True):
                added = sums.sum_over(context, [after], ranges.at(context, index, factors, of(after)))
                yield sums.sum_over(context, [whole], body) - added
    if part := ranges.narrowed(context, index, factors):
        yield ranges.between(context, index, part[2], part[0], part[1])
    if all(atom.kind == "unknown" and of(index) in atom.args for atom, _ in factors if atom.mentions([index])):
        return  # moving it would only change its indices
    for start, end in spans:
        new = context.index(start, end)
        for value in (of(new) - start + low, high + start - of(new)):
            if value != of(new) and end - start == high - low:
                yield sums.sum_over(
                    context, [new], substitution.substitute(context, Poly({factors: 1}), {index: value})
                )
        if (start - low).value and (end - high).value is not None and end - start != high - low:
            new = context.index(start, high + start - low)
            yield sums.sum_over(context, [new], ranges.at(context, index, factors, of(new) - start + low))
