"""Jensen's inequality for known convex functions, and for the logarithm in the form that entropies need."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from melon_proofs.symbolic.normal import powers, signs, substitution, sums, totality
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import ZERO, Atom, Poly, of, product, ratio, size, term, total
from melon_proofs.symbolic.tactics import inequalities
from melon_proofs.symbolic.tactics.attempts import succeeds

MOST_INDICES = 4


@dataclass
class _Weighted:
    """The sum over the indices of weight * logarithms."""

    indices: tuple[Atom, ...]
    weight: Poly
    logarithms: Poly


def by_log_sum(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """The sum of w ln(w / v) is at least W ln(W / V), and at least W - V, where W and V are the sums of w and v."""
    groups = [group for group in _weighted_logarithms(context, poly) if group.indices]
    for chosen in (groups, _weighted_logarithms(context, poly)):
        masses = [(group, found) for group in chosen if (found := _masses(context, group))]
        if not masses:
            continue
        rest = poly - total(sums.sum_over(context, own.indices, own.weight * own.logarithms) for own, _ in masses)
        w, v = (total(found[k] for _, found in masses) for k in (0, 1))
        bounds = [w - v]
        if signs.is_positive(context, w) and signs.is_positive(context, v):
            bounds.append(w * (powers.logarithm(context, w) - powers.logarithm(context, v)))
        # The first bound is met only if w = v throughout.
        apart = any(
            not own.indices and signs.is_positive(context, a) and signs.is_nonzero(context, a - b)
            for own, (a, b) in masses
        )
        for bound, strictly in zip(bounds, (strict and not apart, strict), strict=False):
            if succeeds(context, partial(inequalities.is_nonnegative, context, rest + bound, strictly, min(depth, 1))):
                context.cite("log-sum-inequality")
                return True
    return False


def _weighted_logarithms(context: Context, poly: Poly) -> list[_Weighted]:
    groups: list[_Weighted] = []
    for monomial, coefficient in poly.terms.items():
        indices, body = sums.unfolded(context, monomial)
        logged = [atom for atom in body.atoms() if atom.kind == "ln" and atom.names]
        line = body.linear_in(logged[0]) if len(logged) == 1 and len(indices) <= MOST_INDICES else None
        if line is None or line[1]:
            continue
        weight, logarithm = line[0], of(logged[0]) * coefficient
        for group, renaming in _renamings(groups, indices):
            if substitution.substitute(context, weight, renaming) == group.weight:
                group.logarithms += substitution.substitute(context, logarithm, renaming)
                break
        else:
            groups.append(_Weighted(indices, weight, logarithm))
    return groups


def _renamings(groups: list[_Weighted], indices: tuple[Atom, ...]) -> Iterator[tuple[_Weighted, dict[Atom, Poly]]]:
    for group in groups:
        for order in permutations(group.indices):
            if [index.args for index in order] == [index.args for index in indices]:
                yield group, dict(zip(indices, map(of, order), strict=True))


def _masses(context: Context, group: _Weighted) -> tuple[Poly, Poly] | None:
    """W and V. Wherever w is not 0, no argument of a logarithm may be."""
    if not group.logarithms or not signs.is_nonnegative(context, group.weight):
        return None
    scale = min(size(value) for value in group.logarithms.terms.values())
    logged = [(Poly({monomial: 1}).atom, ratio(-value, scale)) for monomial, value in group.logarithms.terms.items()]
    arguments = [(atom.args[0], exponent) for atom, exponent in logged if atom and atom.kind == "ln"]
    try:
        counted = assume(context, Fact(">", group.weight))
    except Contradiction:
        return None
    if len(arguments) < len(logged) or not all(signs.is_nonzero(counted, part) for part, _ in arguments):
        return None
    w = group.weight * scale
    v = w * product(powers.power(context, powers.magnitude(context, part), exponent) for part, exponent in arguments)
    if not totality.is_defined(context, v) or not signs.is_nonnegative(context, v):
        return None
    return sums.sum_over(context, group.indices, w), sums.sum_over(context, group.indices, v)


def by_jensen(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """Put W f(mean) in the place of a weighted sum of a convex f, or of a concave one that is subtracted."""
    for monomial, coefficient in poly.terms.items():
        for atom, exponent in monomial:
            if atom.kind != "sum":
                continue
            for side, bound in _bounds(context, atom):
                # The sum is the bound plus or minus something that is not negative.
                slack = Atom("unknown", name=context.new_name(), domain=powers.NONNEGATIVE)
                if exponent == 1:
                    outer = term([*monomial, (atom, -1)], coefficient)
                    if not signs.is_nonnegative(context, outer * side):
                        continue
                    goal = poly + outer * (bound - of(atom))
                else:
                    goal = substitution.substitute(context, poly, {atom: bound + of(slack) * side})
                if succeeds(context, partial(inequalities.is_nonnegative, context, goal, strict, min(depth, 2))):
                    context.cite("jensen")
                    return True
    return False


def _bounds(context: Context, summed: Atom) -> Iterator[tuple[int, Poly]]:
    """(1, a lower bound) or (-1, an upper bound)."""
    indices, body = substitution.opened(context, summed)
    if len(body.terms) != 1 or set(body.terms.values()) != {1}:
        return
    (monomial,) = body.terms

    def masses(weight: Poly, argument: Poly) -> tuple[Poly, Poly] | None:
        if not signs.is_nonnegative(context, weight):
            return None
        return sums.sum_over(context, indices, weight), sums.sum_over(context, indices, weight * argument)

    exponent = total(atom.args[0] * own for atom, own in monomial if atom.kind == "exp")
    found = (
        masses(term(factor for factor in monomial if factor[0].kind != "exp"), exponent) if exponent != ZERO else None
    )
    if found and signs.is_positive(context, found[0]):
        yield 1, found[0] * powers.exponential(context, powers.divide(context, found[1], found[0]))
    for atom, own in monomial:
        weight = term(factor for factor in monomial if factor[0] != atom)
        argument = atom.args[0] if atom.kind in ("abs", "base") else of(atom)
        if atom.kind == "abs" and own == 1:
            if found := masses(weight, argument):
                yield 1, powers.magnitude(context, found[1])
        elif own not in (1, 2) and atom.kind not in ("exp", "abs"):
            convex_there = signs.is_positive(context, argument) or (
                own > 0 and (own % 2 == 0 or signs.is_nonnegative(context, argument))
            )
            found = masses(weight, argument) if convex_there else None
            if found and signs.is_positive(context, found[0]):
                mean = powers.divide(context, found[1], found[0])
                yield (-1 if 0 < own < 1 else 1), found[0] * powers.power(context, mean, own)
