"""Expectations, variances and covariances under any law."""

from dataclasses import replace
from itertools import combinations, product
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import TWO, ZERO, Expr
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import logarithm, multiplied_out
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import as_power, fresh_bound, put
from melon_proofs.symbolic.derive.algebra.terms import (
    links_of,
    minus,
    neat,
    plus,
    power,
    term_of,
    terms_of,
    times,
    total,
    transposed,
)
from melon_proofs.symbolic.derive.random_values import (
    Chance,
    Covariance,
    Entropy,
    Mean,
    Moment,
    covariance,
    mean,
)
from melon_proofs.symbolic.derive.rules import laws
from melon_proofs.symbolic.derive.rules.laws import for_member, mean_like, only_variable
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation


def as_given(moment: Moment, known: Known) -> Rewrite | None:
    for fact, value in known.chance.facts.items():
        pairs = zip(known.chance.variables_in(_inside(fact)), known.chance.variables_in(_inside(moment)), strict=False)
        general, x = next(pairs, (None, None))
        found = for_member(general, x, (fact, value)) if general and x else None
        if found and found[0] == moment:
            return Rewrite(By.AS_GIVEN(fact=equation(fact, value)), found[1])
    return None


def _inside(moment: Expr) -> Expr:
    return t.Add(moment.arguments) if isinstance(moment, Moment) else moment


def linearity(moment: Mean, known: Known) -> Rewrite | None:
    def inside(value: Expr) -> Expr:
        if isinstance(value, t.Fold) and value.operation == "sum":
            return replace(value, body=mean_like(moment, value.body, known))
        return mean_like(moment, value, known)

    parts = (term.split(known.chance.is_random) for term in terms_of(moment.arguments[0]))
    return Rewrite(By.LINEARITY_OF_MEANS(), total(fixed * term_of(inside(varying.tree())) for fixed, varying in parts))


def _linear_map(moment: Moment, known: Known) -> tuple[Expr, Expr] | None:
    """The A and the x of Ax + b, where only x is random."""
    terms = [term for term in terms_of(moment.arguments[0]) if known.chance.is_random(term.tree())]
    *links, last = links_of(terms[0].tree()) if len(terms) == len(moment.arguments) == 1 else [ZERO]
    if is_scalar(last) or all(map(is_scalar, links)) or any(map(known.chance.is_random, links)):
        return None
    return times(*links), last


def through_a_matrix(moment: Moment, known: Known) -> Rewrite | None:
    if (found := _linear_map(moment, known)) is None:
        return None
    matrix, x = found
    if isinstance(moment, Covariance):
        return Rewrite(By.VARIANCE_OF_LINEAR_MAP(), times(matrix, covariance(x), transposed(matrix)))
    return Rewrite(By.LINEARITY_OF_MEANS(), put(moment.arguments[0], x, mean(x)))


def independent_factors(moment: Mean, known: Known) -> Rewrite | None:
    term = term_of(moment.arguments[0])
    if (
        len(term.above) < 2
        or term.below
        or not all(known.chance.are_independent(*p) for p in combinations(term.above, 2))
    ):
        return None
    return Rewrite(By.INDEPENDENT_FACTORS(), times(*(mean_like(moment, factor, known) for factor in term.above)))


def multiplying_out(moment: Mean, known: Known) -> Rewrite | None:
    return Rewrite(
        By.MULTIPLYING_OUT(), mean_like(moment, multiplied_out(moment.arguments[0], known.chance.is_random), known)
    )


def second_moment(moment: Mean, known: Known) -> Rewrite | None:
    base, exponent = as_power(moment.arguments[0])
    variables = set(known.chance.variables_in(base))
    if exponent != TWO or not all(known.slope(base, x) and as_given(covariance(x), known) for x in variables):
        return None
    return Rewrite(By.SECOND_MOMENT(), plus(covariance(base), power(mean(base), TWO)))


def laws_of_logarithms(moment: Mean, known: Known) -> Rewrite | None:
    def opened(node: Any) -> Any:
        is_logarithm = isinstance(node, t.Function) and node.name == "ln" and known.chance.is_random(node)
        return logarithm(node.arguments[0]) if is_logarithm else map_parts(node, opened)

    value = neat(opened(moment.arguments[0]))
    if value == moment.arguments[0]:
        return None
    flat = multiplied_out(value, lambda factor: any(isinstance(node, t.Function) for node in walk(factor)))
    return Rewrite(By.LAWS_OF_LOGARITHMS(), mean_like(moment, flat, known))


def bilinearity(moment: Covariance, known: Known) -> Rewrite | None:
    if not is_scalar(moment):
        return None
    sides = [
        [term.split(known.chance.is_random) for term in terms_of(value) if known.chance.is_random(term.tree())]
        for value in moment.arguments
    ]
    if len(sides) == 2:
        pairs = product(*sides)
        terms = [a * b * term_of(covariance(*sorted((x.tree(), y.tree()), key=to_latex))) for (a, x), (b, y) in pairs]
        return Rewrite(By.BILINEARITY(), total(terms))
    terms = [a * a * term_of(covariance(x.tree())) for a, x in sides[0]]
    linked = [
        pair
        for pair in combinations(sides[0], 2)
        if not known.chance.are_independent(pair[0][1].tree(), pair[1][1].tree())
    ]
    terms += [term_of(TWO) * a * b * term_of(covariance(x.tree(), y.tree())) for (a, x), (b, y) in linked]
    why = By.VARIANCE_OF_SUM() if linked else By.VARIANCES_ADD() if len(sides[0]) > 1 else By.VARIANCE_OF_LINE()
    return Rewrite(why, total(terms))


def independent_terms(moment: Covariance, known: Known) -> Rewrite | None:
    match moment.arguments:
        case [t.Fold("sum", index) as fold]:
            members = set(known.chance.variables_in(fold.body))
            other = put(fold.body, index, fresh_bound(("j",), fold))
            if all(index in x.indices for x in members) and known.chance.are_independent(fold.body, other):
                return Rewrite(By.VARIANCES_ADD(), replace(fold, body=covariance(fold.body)))
        case [first, second] if known.chance.are_independent(first, second):
            return Rewrite(By.INDEPENDENT_PAIR(), ZERO)
    return None


def as_means(moment: Covariance, known: Known) -> Rewrite | None:
    variables = {x for part in moment.arguments for x in known.chance.variables_in(part)}
    if not (only_variable(moment, known) or all(as_given(mean(x), known) for x in variables)):
        return None
    first, last = moment.arguments[0], moment.arguments[-1]
    if first == last:
        return Rewrite(By.VARIANCE_FROM_MEANS(), minus(mean(power(first, TWO)), power(mean(first), TWO)))
    return Rewrite(By.COVARIANCE_FROM_MEANS(), minus(mean(times(first, last)), times(mean(first), mean(last))))


_TAKING_APART = (
    Rule(Entropy, laws.as_a_mean),
    Rule(Chance, laws.over_the_event),
    Rule(Mean | Covariance, as_given),
    Rule(Mean | Covariance, through_a_matrix),
    Rule(Mean | Covariance, laws.of_a_normal_vector),
    *(Rule(Covariance, rule) for rule in (bilinearity, independent_terms)),
    *(Rule(Mean, rule) for rule in (laws_of_logarithms, linearity, independent_factors, second_moment)),
)
_LOOKING_UP = tuple(
    Rule(Mean, rule) for rule in (laws.about_the_mean, laws.from_the_table, multiplying_out, laws.by_definition)
)
# The moments of a law are either worked out from its density, or looked up.
FROM_DENSITIES = (
    *_TAKING_APART,
    Rule(Covariance, as_means),
    Rule(Mean, laws.by_definition),
    Rule(Mean, multiplying_out),
)
FROM_KNOWN_MEANS = (*_TAKING_APART, Rule(Covariance, as_means), *_LOOKING_UP)
FROM_THE_TABLE = (*_TAKING_APART, Rule(Covariance, laws.known_variance), Rule(Covariance, as_means), *_LOOKING_UP)
