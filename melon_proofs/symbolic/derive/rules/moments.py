"""Expectations, variances, entropies and divergences."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product
from math import comb
from typing import Any

import sympy as sp

from melon_proofs.formula import terms as written_in
from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.formula.walk import map_parts, rewrite, walk
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import logarithm, multiplied_out
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import as_power, exponent_of, fresh_bound, ln, put
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    minus,
    neat,
    negated,
    opposite,
    plus,
    power,
    term_of,
    terms_of,
    times,
    total,
    value_of,
)
from melon_proofs.symbolic.derive.random_values import (
    Chance,
    Covariance,
    Distributed,
    Entropy,
    Mean,
    Moment,
    covariance,
    mean,
)
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation, math
from melon_proofs.symbolic.derive.rules.working import tidied

_HIGHEST_ORDER = 8
_TURNED: dict[str, t.Relation] = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}


@dataclass(frozen=True)
class Drawn:
    """A random variable with its row of the table of laws."""

    x: t.Variable
    law: Law
    parameters: tuple[Expr, ...]

    def ask(self, formula: Any, *first: Expr | int) -> Any:
        """What a formula of the row gives, in trees."""
        arguments = (part if isinstance(part, int) else written_in.Term(part) for part in (*first, *self.parameters))
        found = formula(*arguments)
        if isinstance(found, list | tuple):
            return [neat(part if isinstance(part, t.Compare) else written_in.term(part).tree) for part in found]
        return neat(rewrite(written_in.term(found).tree, _with_short_powers))

    def moment(self, order: int, known: Known) -> Expr:
        return tidied(self.ask(self.law.moment, order), known) if order else ONE

    def central(self, order: int, known: Known) -> Expr:
        shift = negated(self.moment(1, known))
        parts = (
            times(t.number(comb(order, j)), self.moment(j, known), power(shift, t.number(order - j)))
            for j in range(order + 1)
        )
        return known.changed(plus(*parts), sp.factor)


def _with_short_powers(node: t.Node) -> t.Node:
    """e^-x, but exp(...) of a fraction."""
    match node:
        case t.Function("exp", (exponent,)) if not any(isinstance(part, t.Divide) for part in walk(exponent)):
            return power(E, exponent)
    return node


def drawn(distributed: Distributed, x: t.Variable) -> Drawn | None:
    law, parameters = LAWS[distributed.law], _for_member(distributed.subject, x, distributed.parameters)
    return Drawn(x, law, parameters) if isinstance(law, Law) and parameters is not None else None


def _for_member(general: t.Variable, x: t.Variable, values: tuple[Expr, ...]) -> tuple[Expr, ...] | None:
    """What is said of X_i, as it holds of this member."""
    if general.name != x.name:
        return None
    for free, index in zip(general.indices, x.indices, strict=True):
        if free != index and not isinstance(free, t.Variable):
            return None
        values = tuple(put(value, free, index) for value in values)
    return values


def _only_variable(moment: Moment, known: Known) -> Drawn | None:
    variables = {x for part in moment.arguments for x in known.chance.variables_in(part)}
    if len(variables) != 1 or any(isinstance(node, t.Fold) for node in walk(moment)):
        return None
    (x,) = variables
    return next(filter(None, (drawn(law, x) for law in known.chance.laws)), None)


def with_laws(known: Known) -> Known:
    """What a law needs of its parameters goes without saying."""
    for distributed in (*known.chance.laws, *known.chance.compared):
        if variable := drawn(distributed, distributed.subject):
            for count in (variable.parameters[at] for at in variable.law.counts):
                if isinstance(count, t.Variable):
                    whole = replace(known.setting.unknowns[count.name], domain=Domain(whole=True, low=Fraction(1)))
                    known = known.with_unknown(count.name, whole)
            known = known.assuming(variable.ask(variable.law.valid))
    return replace(known, provided=())


def has_law(moment: Moment, known: Known) -> bool:
    return isinstance(moment, Entropy | Chance) or _only_variable(moment, known) is not None


def is_basic(value: Expr, known: Known) -> bool:
    """Whether to look it up would be to answer the question with itself."""
    variable = _only_variable(value, known) if isinstance(value, Mean | Covariance) else None
    if variable is None or not isinstance(value, Moment):
        return False
    inside = neat(value.arguments[0])
    return inside in (variable.x, power(variable.x, TWO)) or exponent_of(inside) is not None


def _of(model: Mean, value: Expr, known: Known) -> Expr:
    return replace(model, arguments=(value,)) if known.chance.is_random(value) else value


def as_given(moment: Moment, known: Known) -> Rewrite | None:
    for fact, value in known.chance.facts.items():
        pairs = zip(known.chance.variables_in(_inside(fact)), known.chance.variables_in(_inside(moment)), strict=False)
        general, x = next(pairs, (None, None))
        found = _for_member(general, x, (fact, value)) if general and x else None
        if found and found[0] == moment:
            return Rewrite(By.AS_GIVEN(fact=equation(fact, value)), found[1])
    return None


def _inside(moment: Expr) -> Expr:
    return t.Add(moment.arguments) if isinstance(moment, Moment) else moment


def linearity(moment: Mean, known: Known) -> Rewrite | None:
    def inside(value: Expr) -> Expr:
        if isinstance(value, t.Fold) and value.operation == "sum":
            return replace(value, body=_of(moment, value.body, known))
        return _of(moment, value, known)

    parts = (term.split(known.chance.is_random) for term in terms_of(moment.arguments[0]))
    return Rewrite(By.LINEARITY_OF_MEANS(), total(fixed * term_of(inside(varying.tree())) for fixed, varying in parts))


def independent_factors(moment: Mean, known: Known) -> Rewrite | None:
    term = term_of(moment.arguments[0])
    if (
        len(term.above) < 2
        or term.below
        or not all(known.chance.are_independent(*p) for p in combinations(term.above, 2))
    ):
        return None
    return Rewrite(By.INDEPENDENT_FACTORS(), times(*(_of(moment, factor, known) for factor in term.above)))


def _as_shifted_power(moment: Mean, x: Expr, known: Known) -> tuple[Expr, int] | None:
    """The c and the k of (X - c)^k."""
    base, exponent = as_power(moment.arguments[0])
    found, order = known.coefficients(base, x), value_of(exponent)
    if found is None or found[1:] != [ONE] or order not in range(1, _HIGHEST_ORDER + 1):
        return None
    return opposite(found[0]), int(order or 0)


def about_the_mean(moment: Mean, known: Known) -> Rewrite | None:
    """For a square about another point, and for a high power of a normal variable, whose odd central moments are 0."""
    variable = _only_variable(moment, known)
    found = variable and _as_shifted_power(moment, variable.x, known)
    if not variable or not found or found[1] == 1:
        return None
    (point, order), centre = found, variable.moment(1, known)
    gap, deviation = plus(centre, opposite(point)), plus(variable.x, opposite(centre))
    if known.is_zero(gap) or not (point != ZERO or (variable.law.name == "normal" and order > 2)):
        return None
    parts = (
        times(
            t.number(comb(order, j)), power(gap, t.number(order - j)), _of(moment, power(deviation, t.number(j)), known)
        )
        for j in range(order + 1)
        if j != 1
    )
    why = By.ABOUT_THE_MEAN(deviation=math(deviation))
    return Rewrite(why, plus(*parts))


def from_the_table(moment: Mean, known: Known) -> Rewrite | None:
    variable = _only_variable(moment, known)
    if variable is None:
        return None
    law, x, value, needs = variable.law, variable.x, moment.arguments[0], []
    found, exponent = _as_shifted_power(moment, x, known), exponent_of(value)
    if found and found[0] == ZERO:
        result = variable.moment(found[1], known)
    elif found and known.is_zero(minus(found[0], variable.moment(1, known))):
        result = variable.central(found[1], known)
    elif exponent and law.mgf and (line := known.coefficients(exponent, x)) and line[::2] == [ZERO]:
        result, needs = variable.ask(law.mgf, line[1]), variable.ask(law.mgf_exists, line[1])
    elif value == ln(x) and law.mean_log:
        result = variable.ask(law.mean_log)
    else:
        return None
    return Rewrite(By.KNOWN_MOMENT(fact=equation(mean(value), result)), result, tuple(needs))


def by_definition(moment: Mean, known: Known) -> Rewrite | None:
    variable = _only_variable(moment, known)
    if variable is None:
        return None
    law, everything = variable.law, (moment, *variable.parameters)
    point = fresh_bound(("k", "j", "l") if law.whole else ("x", "y", "s"), *everything)
    low, high = variable.ask(law.support)
    weighted = times(put(moment.arguments[0], variable.x, point), variable.ask(law.density, point))
    if law.whole:
        return Rewrite(By.MEAN_AS_SUM(), t.Fold("sum", point, t.Range(low, high), weighted))
    return Rewrite(By.MEAN_AS_INTEGRAL(), t.Integral(weighted, point, low, high))


def multiplying_out(moment: Mean, known: Known) -> Rewrite | None:
    return Rewrite(
        By.MULTIPLYING_OUT(), _of(moment, multiplied_out(moment.arguments[0], known.chance.is_random), known)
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
    return Rewrite(By.LAWS_OF_LOGARITHMS(), _of(moment, flat, known))


def bilinearity(moment: Covariance, known: Known) -> Rewrite | None:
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


def known_variance(moment: Covariance, known: Known) -> Rewrite | None:
    variable = _only_variable(moment, known)
    if variable is None or moment.arguments != (variable.x,):
        return None
    value = tidied(variable.central(2, known), known)
    return Rewrite(By.KNOWN_MOMENT(fact=equation(moment, value)), value)


def as_means(moment: Covariance, known: Known) -> Rewrite | None:
    variables = {x for part in moment.arguments for x in known.chance.variables_in(part)}
    if not (_only_variable(moment, known) or all(as_given(mean(x), known) for x in variables)):
        return None
    first, last = moment.arguments[0], moment.arguments[-1]
    if first == last:
        return Rewrite(By.VARIANCE_FROM_MEANS(), minus(mean(power(first, TWO)), power(mean(first), TWO)))
    return Rewrite(By.COVARIANCE_FROM_MEANS(), minus(mean(times(first, last)), times(mean(first), mean(last))))


def as_a_mean(entropy: Entropy, known: Known) -> Rewrite | None:
    first = known.chance.compared[0]
    variables = [drawn(law, first.subject) for law in known.chance.compared]
    logarithms = [ln(variable.ask(variable.law.density, variable.x)) for variable in variables if variable]
    under = rf"_{{{to_latex(first.subject)} \sim {first.spelled}}}" if first.spelled else ""
    match logarithms:
        case [p] if len(variables) == 1:
            return Rewrite(By.ENTROPY_AS_MEAN(), negated(mean(p, under)))
        case [p, q]:
            return Rewrite(By.DIVERGENCE_AS_MEAN(), mean(minus(p, q), under))
    return None


def over_the_event(chance: Chance, known: Known) -> Rewrite | None:
    variable = drawn(law := known.chance.compared[0], law.subject)
    if variable is None:
        return None
    is_whole, (first, last) = variable.law.whole, variable.ask(variable.law.support)
    low, high = first, last
    for bound in known.chance.event:
        relation, other = bound.relation, bound.right
        if bound.right == variable.x:
            relation, other = _TURNED.get(relation, relation), bound.left
        low = plus(other, t.number(is_whole and relation == ">")) if relation in (">", r"\ge", "=") else low
        high = minus(other, t.number(is_whole and relation == "<")) if relation in ("<", r"\le", "=") else high
    needs = tuple(
        t.Compare(a, r"\le", b) for a, b in ((first, low), (high, last)) if a != b and t.INFINITY not in walk(a, b)
    )
    point = fresh_bound(("k", "j", "l") if is_whole else ("x", "y", "s"), *known.chance.event, *variable.parameters)
    density = variable.ask(variable.law.density, point)
    if not is_whole:
        return Rewrite(By.CHANCE_AS_INTEGRAL(), t.Integral(density, point, low, high), needs)
    if high == last and value_of(low) is not None:
        others = t.Fold("sum", point, t.Range(first, minus(low, ONE)), density)
        return Rewrite(By.CHANCE_BY_COMPLEMENT(), minus(ONE, others), needs)
    return Rewrite(By.CHANCE_AS_SUM(), t.Fold("sum", point, t.Range(low, high), density), needs)


_TAKING_APART = (
    Rule(Entropy, as_a_mean),
    Rule(Chance, over_the_event),
    Rule(Mean | Covariance, as_given),
    *(Rule(Covariance, rule) for rule in (bilinearity, independent_terms)),
    *(Rule(Mean, rule) for rule in (laws_of_logarithms, linearity, independent_factors, second_moment)),
)
_LOOKING_UP = tuple(Rule(Mean, rule) for rule in (about_the_mean, from_the_table, multiplying_out, by_definition))
# The moments of a law are either worked out from its density, or looked up.
FROM_DENSITIES = (*_TAKING_APART, Rule(Covariance, as_means), Rule(Mean, by_definition), Rule(Mean, multiplying_out))
FROM_KNOWN_MEANS = (*_TAKING_APART, Rule(Covariance, as_means), *_LOOKING_UP)
FROM_THE_TABLE = (*_TAKING_APART, Rule(Covariance, known_variance), Rule(Covariance, as_means), *_LOOKING_UP)
