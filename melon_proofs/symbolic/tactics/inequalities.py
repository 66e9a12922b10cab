"""Showing that a polynomial is not negative or, with `strict`, that it is positive."""

from functools import partial

from melon_proofs.symbolic.normal import factoring, powers, signs, substitution
from melon_proofs.symbolic.normal.assuming import assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import REAL, ZERO, Poly, of
from melon_proofs.symbolic.tactics import (
    aligning,
    calculus,
    cases,
    combining,
    convexity,
    equalities,
    forms,
    gathering,
    induction,
    monotone,
    one_variable,
)
from melon_proofs.symbolic.tactics.attempts import DEPTH, succeeds

FEW_CASES = 8  # atoms to split on; with more, it is worth trying without


def is_nonnegative(context: Context, poly: Poly, strict: bool = False, depth: int = DEPTH) -> bool:
    possible = signs.signs(context, poly)
    allowed = signs.POSITIVE if strict else signs.NONNEGATIVE
    if possible <= allowed or not possible & allowed:
        return possible <= allowed
    key = "failed", poly, strict
    if context.memo.get(key, -1) >= depth or _is_hopeless(context, poly):
        return False
    context.memo[key] = depth  # which also stops a circle
    if _attempts(context, poly, strict, depth):
        del context.memo[key]
        return True
    return False


def _is_hopeless(context: Context, poly: Poly) -> bool:
    """Whether an unknown of which nothing is known can drive the value down without bound."""
    constrained = context.constrained_names()
    atoms = poly.atoms()
    for atom in (atom for atom in atoms if atom.kind == "unknown" and atom.domain == REAL):
        others = [other for other in atoms if other != atom and atom.name in other.names]
        if atom.name not in constrained and all(other.kind == "unknown" for other in others):
            found = poly.by_powers(atom)
            leading = found[max(found)]
            plain = all(other.kind == "unknown" for other in leading.atoms()) and len(leading.terms) == 1
            if plain and max(found) > 0 and (max(found) % 2 == 1 or signs.is_nonnegative(context, -leading)):
                return True
    return False


def _attempts(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    facts = cases.alternatives(context, poly, polynomial_too=True)
    if not facts or sum(bool(atom.domain.values) or atom.kind == "abs" for atom in poly.all_atoms()) > FEW_CASES:
        direct = (_by_factors, combining.by_products)
        if any(succeeds(context, partial(tactic, context, poly, strict, depth)) for tactic in direct):
            return True
    if facts:
        return cases.in_every_case(context, poly, facts, partial(is_nonnegative, strict=strict, depth=depth))
    tactics = (
        _by_attaining,
        monotone.by_squaring,
        monotone.by_raising,
        monotone.by_logarithms,
        monotone.by_exponentials,
        forms.by_definiteness,
        convexity.by_log_sum,
        convexity.by_jensen,
        _term_by_term,
        one_variable.by_counting_roots,
        one_variable.by_discriminant,
        one_variable.by_slack,
        calculus.by_derivative,
        _by_edge_cases,
        _by_induction,
        _by_equality,
    )
    return depth > 0 and any(succeeds(context, partial(tactic, context, poly, strict, depth - 1)) for tactic in tactics)


def direction(context: Context, poly: Poly, strict: bool, depth: int = DEPTH) -> int:
    """1 if the polynomial is shown to be >= 0 (or > 0), -1 if <= 0 (or < 0), else 0."""
    attempts = ((sign, partial(is_nonnegative, context, poly * sign, strict, depth)) for sign in (1, -1))
    return next((sign for sign, attempt in attempts if succeeds(context, attempt)), 0)


def _by_factors(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    scale, factors = factoring.factored(context, aligning.aligned(context, poly))
    if not scale:
        return not strict
    sign, unsettled = (1 if scale > 0 else -1), []
    for factor, exponent in factors:
        own = signs.of_power(signs.signs(context, factor), exponent)
        if {-1, 1} <= own or (strict and 0 in own):
            unsettled.append((factor, exponent))
        elif -1 in own:
            sign = -sign
    odd: factoring.Factors = [(factor, 1) for factor, exponent in unsettled if exponent % 2 == 1]
    if len(odd) == len(unsettled):
        core = powers.assembled(sign, odd)
        simpler = factoring.primitive(core)[1] != factoring.primitive(poly)[1]
        if simpler and succeeds(context, lambda: is_nonnegative(context, core, strict, depth)):
            return True
        if len(odd) < 2:
            return False
    for factor, exponent in unsettled:
        found = direction(context, factor, strict, depth - 1) if depth else 0
        sign *= found if exponent % 2 == 1 else abs(found)
        if not sign:
            return False
    return sign > 0


def _by_attaining(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """A greatest value is taken at some index, and no other index gives more."""
    # One that is added needs only a lower bound, which any index gives, so those that are subtracted come first.
    maxima = [atom for atom in poly.all_atoms() if atom.kind == "max"]
    greatest = min(maxima, key=lambda atom: signs.is_positive(context, poly.by_powers(atom).get(1, ZERO)), default=None)
    if greatest is None or not signs.is_nonempty(context, greatest.bound[0]):
        return False
    context.cite("maximum-is-attained")
    best, other = context.like(greatest.bound[0]), context.like(greatest.bound[0])
    value = substitution.body_at(context, greatest, of(best))
    bound = Fact(">=", value - substitution.body_at(context, greatest, of(other)), (other,))
    # A condition on the greatest value is one on the value at that index.
    inside = assume(context, bound)
    inside = inside.changed(facts=(*inside.facts, Fact("=", value - of(greatest))))
    rewritten = substitution.substitute(inside, poly, {greatest: value})
    return is_nonnegative(inside, rewritten, strict, depth + 1)


def _term_by_term(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    ranges = gathering.ranges_in(poly)
    for like in ranges:
        own = gathering.summed_over(poly, like)
        if own != poly and succeeds(context, partial(_in_two_parts, context, own, poly - own, strict, depth)):
            return True
    if strict and not all(signs.is_nonempty(context, like) for like in ranges):
        return False
    split = cases.by_values(context, poly) if ranges else poly
    if split != poly and succeeds(context, lambda: is_nonnegative(context, split, strict, depth)):
        return True
    bodies = []
    for body in gathering.summands(context, poly):  # first those that need no more than factoring
        if succeeds(context, partial(is_nonnegative, context, body, strict, 0)):
            return True
        bodies.append(body)
    return depth > 0 and any(
        succeeds(context, partial(is_nonnegative, context, body, strict, depth)) for body in bodies
    )


def _in_two_parts(context: Context, first: Poly, second: Poly, strict: bool, depth: int) -> bool:
    return any(
        is_nonnegative(context, second, strictly, min(depth, 2))
        and is_nonnegative(context, first, strict and not strictly, depth)
        for strictly in dict.fromkeys([strict, False])
    )


def _by_edge_cases(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    goal = partial(is_nonnegative, strict=strict, depth=depth + 1)
    return depth == DEPTH - 1 and cases.by_edge_cases(context, poly, goal)


def _by_induction(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    goal = partial(is_nonnegative, strict=strict, depth=1)
    return depth == DEPTH - 1 and induction.by_induction(context, poly, ">" if strict else ">=", goal)


def _by_equality(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    return not strict and depth == DEPTH - 1 and equalities.vanishes(context, poly, 1)
