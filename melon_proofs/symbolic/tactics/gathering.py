"""Writing a polynomial as one sum, so that what holds of every term holds of the whole."""

from collections.abc import Iterator
from itertools import permutations

from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal import powers, signs, substitution, sums
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, of, product, ratio, term, total

MOST_ARRANGEMENTS = 24
MOST_SLOTS = 3


def summands(context: Context, poly: Poly) -> Iterator[Poly]:
    """Polynomials in new indices, each of which sums over them to this one."""
    seen = set()
    for like in ranges_in(poly):
        depth = max(_depth(monomial, like) for monomial in poly.terms)
        slots = [context.like(like) for _ in range(min(depth, MOST_SLOTS))]
        plans = dict.fromkeys([(1, True), (1, False), (min(2, depth), False), (len(slots), False)])
        for count, largest_only in plans:
            for weight in _weights(context, like):
                try:
                    body = _gathered(context, poly, slots[:count], largest_only, weight)
                except OutOfReach:
                    continue
                if body not in seen:
                    seen.add(body)
                    yield body


def ranges_in(poly: Poly) -> list[Atom]:
    """One index for each range that is summed over, those in the most terms first."""
    found = {index.args: index for monomial in poly.terms for atom in _sums(monomial) for index in atom.bound}
    return sorted(found.values(), key=lambda like: -sum(_depth(monomial, like) > 0 for monomial in poly.terms))


def _sums(monomial: Monomial) -> list[Atom]:
    return [atom for atom, exponent in monomial if atom.kind == "sum" for _ in range(int(exponent // 1))]


def _depth(monomial: Monomial, like: Atom) -> int:
    return sum(index.args == like.args for atom in _sums(monomial) for index in atom.bound)


def summed_over(poly: Poly, like: Atom) -> Poly:
    """The terms that hold a sum over the range."""
    return Poly({monomial: value for monomial, value in poly.terms.items() if _depth(monomial, like)})


def _weights(context: Context, like: Atom) -> Iterator[tuple[Atom, Poly] | None]:
    """Weights that sum to 1, with which a term is spread over an index that it lacks. None stands for equal ones."""
    for rule in context.rules:
        if len(rule.summed) == 1 and not rule.variables and rule.summed[0].args == like.args and rule.result.value:
            yield rule.summed[0], Poly({rule.factors: ratio(1, rule.result.value)})
    yield None


def _gathered(
    context: Context, poly: Poly, slots: list[Atom], largest_only: bool, weight: tuple[Atom, Poly] | None
) -> Poly:
    """Each term's indices are put into the slots in every way, and the results averaged."""
    like = slots[0]

    def spread(slot: Atom) -> Poly:
        if weight:
            return substitution.substitute(context, weight[1], {weight[0]: of(slot)})
        if not signs.is_nonempty(context, slot):
            raise OutOfReach("the range may be empty")
        return powers.power(context, sums.count(context, slot), -1)

    parts = []
    for monomial, coefficient in poly.terms.items():
        chosen = [atom for atom in _sums(monomial) if any(index.args == like.args for index in atom.bound)]
        if largest_only and chosen:
            chosen = [max(chosen, key=lambda atom: (atom.height, len(atom.names), len(atom.bound)))]
        indices, body = sums.unfolded(context, tuple((atom, 1) for atom in chosen))
        body *= term([*monomial, *((atom, -1) for atom in chosen)], coefficient)
        own = [index for index in indices if index.args == like.args]
        if len(own) >= len(slots):
            ways = [dict(zip(order, slots, strict=True)) for order in permutations(own, len(slots))]
        else:
            ways = [dict(zip(own, order, strict=True)) for order in permutations(slots, len(own))]
        if len(ways) > MOST_ARRANGEMENTS:
            raise OutOfReach("a term has too many indices")
        for way in ways:
            placed = substitution.substitute(context, body, {index: of(slot) for index, slot in way.items()})
            rest = sums.sum_over(context, [index for index in indices if index not in way], placed)
            parts.append(
                rest * product(spread(slot) for slot in slots if slot not in way.values()) * ratio(1, len(ways))
            )
    return total(parts)
