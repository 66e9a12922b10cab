"""Sums over symbolic ranges.

A sum is taken term by term. Sums inside it are merged into it, each index that a rule can sum away is summed away,
factors without an index are pulled out, and what is left falls into independent sums with canonically named indices.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, permutations, product

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.normal import closed_sums, maps, matching, matrices, ranges, signs, substitution, totality
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, Atom, Monomial, Poly, is_whole, of, term, total

MOST_ORDERS = 120
Indices = tuple[Atom, ...]


def sum_over(context: Context, indices: Sequence[Atom], body: Poly) -> Poly:
    """The sum over indices whose ranges do not depend on one another."""
    if not indices:
        return body
    return total(_sum_of(context, tuple(indices), monomial) * value for monomial, value in body.terms.items())


def unfolded(context: Context, monomial: Monomial, within: Indices | None = None) -> tuple[Indices, Poly]:
    """The monomial as one sum: its indices and its body. Only sums that depend on `within` are opened, if given."""
    indices: list[Atom] = []
    kept, body = [], ONE
    for atom, exponent in monomial:
        if atom.kind == "sum" and (
            within is None or (atom.mentions(within) and not any(index.mentions(within) for index in atom.bound))
        ):
            for _ in range(math.floor(exponent)):
                more, inner = substitution.opened(context, atom)
                indices += more
                body *= inner
                exponent -= 1
        kept.append((atom, exponent))
    return tuple(indices), body.times(kept)


def _sum_of(context: Context, indices: Indices, monomial: Monomial) -> Poly:
    context.spend(2 + len(indices) * len(monomial))
    if any(atom.kind == "sum" for atom, _ in monomial):
        more, body = unfolded(context, monomial, indices)
        if more:
            return sum_over(context, indices + more, body)
    simpler = next(_simplifications(context, indices, monomial), None)
    return _separated(context, indices, monomial) if simpler is None else simpler


def _simplifications(context: Context, indices: Indices, monomial: Monomial) -> Iterator[Poly]:
    def by_index(*methods: ranges.Method) -> Iterator[Poly]:
        for method, index in product(methods, indices):
            result = method(context, index, monomial)
            if result is not None:
                yield sum_over(context, [other for other in indices if other != index], result)

    yield from by_index(ranges.at_delta, ranges.written_out)
    for rule in (*context.rules, *matrices.inverse_rules(context, monomial)):
        if rule.summed:
            yield from matching.applications(context, rule, indices, monomial)
    yield from by_index(maps.over_functions, closed_sums.closed_form, ranges.shifted, ranges.peeled)
    yield from _cancellations(context, indices, monomial)
    if (rectangular := ranges.rectangular(context, indices, monomial)) is not None:
        yield sum_over(context, indices, rectangular)


def _cancellations(context: Context, indices: Indices, monomial: Monomial) -> Iterator[Poly]:
    """Sum first over the indices that give a sum which stands in the denominator, as in a softmax."""
    for divisor, exponent in monomial:
        if divisor.kind == "sum" and exponent <= -1 and divisor.mentions(indices):
            own = [index for index in indices if not divisor.mentions([index]) and signs.is_nonempty(context, index)]
            for chosen in permutations(own, len(divisor.bound)):
                if [index.args for index in chosen] == [index.args for index in divisor.bound]:
                    inside = term(factor for factor in monomial if factor[0].mentions(chosen))
                    if inside == substitution.body_at(context, divisor, *map(of, chosen)):
                        rest = [factor for factor in monomial if not factor[0].mentions(chosen)]
                        yield sum_over(context, [i for i in indices if i not in chosen], term([*rest, (divisor, 1)]))


def _separated(context: Context, indices: Indices, monomial: Monomial) -> Poly:
    if not all(signs.is_nonempty(context, index) for index in indices):
        # Under an empty sum a factor need not be defined, so it may not leave.
        empty = [index for index in indices if not signs.is_nonempty(context, index)]
        loose = term(factor for factor in monomial if not all(factor[0].mentions([index]) for index in empty))
        if not totality.is_defined(context, loose):
            return _canonical(context, indices, monomial)
    groups = [{index} for index in indices]
    for atom, _ in monomial:
        touched = [group for group in groups if atom.mentions(group)]
        if len(touched) > 1:
            groups = [group for group in groups if group not in touched] + [set().union(*touched)]
    result = term(factor for factor in monomial if not factor[0].mentions(indices))
    for group in groups:
        factors = tuple(factor for factor in monomial if factor[0].mentions(group))
        own = tuple(index for index in indices if index in group)
        result *= _canonical(context, own, factors) if factors else count(context, own[0])
    return result


def count(context: Context, index: Atom) -> Poly:
    return index.args[1] - index.args[0] + 1 if index.kind == "index" else maps.count(context, index)


def _canonical(context: Context, indices: Indices, monomial: Monomial) -> Poly:
    """The sum under the least of the namings of its indices."""
    candidates: dict[Monomial, Poly] = {}
    best: tuple[int, Indices, Poly] | None = None
    for order in islice(_orders(indices, monomial), MOST_ORDERS):
        bound, body = substitution.renamed(context, order, Poly({monomial: 1}))
        if len(body.terms) == 1 and candidates.setdefault(next(iter(body.terms)), body) == -body:
            return body * 0  # swapping indices changes its sign
        key = hash(Poly(dict.fromkeys(body.terms, 1)))
        if best is None or key < best[0]:
            best = key, bound, body
    assert best is not None
    _, bound, body = best
    return total(
        of(Atom("sum", (Poly({own: 1}),), bound=bound, domain=Domain(whole=is_whole(Poly({own: 1}))))) * value
        for own, value in body.terms.items()
    )


def _orders(indices: Indices, monomial: Monomial) -> Iterator[Indices]:
    """The orders of the indices that agree with how each is used. Only indices that are used alike are permuted."""
    colours = {index: hash(index.args) for index in indices}
    uses = [(atom, exponent, [index for index in indices if atom.mentions([index])]) for atom, exponent in monomial]
    for _ in range(min(len(indices) - 1, 3)):
        marks = [
            hash((atom.outline, exponent, *sorted(colours[index] for index in own))) for atom, exponent, own in uses
        ]
        colours = {
            index: hash(
                (colours[index], *sorted(mark for mark, use in zip(marks, uses, strict=True) if index in use[2]))
            )
            for index in indices
        }
    alike = [list(group) for _, group in groupby(sorted(indices, key=colours.__getitem__), colours.__getitem__)]
    return (tuple(chain(*choice)) for choice in product(*(islice(permutations(group), MOST_ORDERS) for group in alike)))
