"""Rules that need the law of a random variable: its density, or what the table of laws knows of it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import Any

import sympy as sp

from melon_proofs.formula import terms as written_in
from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.formula.walk import rewrite, walk
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import as_power, depends, exponent_of, fresh_bound, ln, put, sqrt
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    minus,
    neat,
    negated,
    opposite,
    plus,
    power,
    term_of,
    times,
    value_of,
)
from melon_proofs.symbolic.derive.random_values import (
    Chance,
    Covariance,
    Distributed,
    Entropy,
    Mean,
    Moment,
    mean,
)
from melon_proofs.symbolic.derive.rules.rule import Rewrite, equation, math
from melon_proofs.symbolic.derive.rules.working import tidied

_HIGHEST_ORDER = 8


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
    law, parameters = LAWS[distributed.law], for_member(distributed.subject, x, distributed.parameters)
    is_of_number = parameters is not None and all(map(is_scalar, (x, *parameters)))
    return Drawn(x, law, parameters or ()) if isinstance(law, Law) and is_of_number else None


def for_member(general: t.Variable, x: t.Variable, values: tuple[Expr, ...]) -> tuple[Expr, ...] | None:
    """What is said of X_i, as it holds of this member."""
    if general.name != x.name:
        return None
    for free, index in zip(general.indices, x.indices, strict=True):
        if free != index and not isinstance(free, t.Variable):
            return None
        values = tuple(put(value, free, index) for value in values)
    return values


def only_variable(moment: Moment, known: Known) -> Drawn | None:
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
    names = {x.name for part in moment.arguments for x in known.chance.variables_in(part)}
    return isinstance(moment, Entropy | Chance) or any(names == {law.subject.name} for law in known.chance.laws)


def is_basic(value: Expr, known: Known) -> bool:
    """Whether to look it up would be to answer the question with itself."""
    variable = only_variable(value, known) if isinstance(value, Mean | Covariance) else None
    if variable is None or not isinstance(value, Moment):
        return False
    inside = neat(value.arguments[0])
    return inside in (variable.x, power(variable.x, TWO)) or exponent_of(inside) is not None


def mean_like(model: Mean, value: Expr, known: Known) -> Expr:
    """The mean of another value, under the same law."""
    return replace(model, arguments=(value,), shape=shape_of(value)) if known.chance.is_random(value) else value


def _as_shifted_power(moment: Mean, x: Expr, known: Known) -> tuple[Expr, int] | None:
    """The c and the k of (X - c)^k."""
    base, exponent = as_power(moment.arguments[0])
    found, order = known.coefficients(base, x), value_of(exponent)
    if found is None or found[1:] != [ONE] or order not in range(1, _HIGHEST_ORDER + 1):
        return None
    return opposite(found[0]), int(order or 0)


def about_the_mean(moment: Mean, known: Known) -> Rewrite | None:
    """For a square about another point, and for a high power of a normal variable, whose odd central moments are 0."""
    variable = only_variable(moment, known)
    found = variable and _as_shifted_power(moment, variable.x, known)
    if not variable or not found or found[1] == 1:
        return None
    (point, order), centre = found, variable.moment(1, known)
    gap, deviation = plus(centre, opposite(point)), plus(variable.x, opposite(centre))
    if known.is_zero(gap) or not (point != ZERO or (variable.law.name == "normal" and order > 2)):
        return None
    parts = (
        times(
            t.number(comb(order, j)),
            power(gap, t.number(order - j)),
            mean_like(moment, power(deviation, t.number(j)), known),
        )
        for j in range(order + 1)
        if j != 1
    )
    why = By.ABOUT_THE_MEAN(deviation=math(deviation))
    return Rewrite(why, plus(*parts))


def from_the_table(moment: Mean, known: Known) -> Rewrite | None:
    variable = only_variable(moment, known)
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
    variable = only_variable(moment, known)
    if variable is None:
        return None
    law, everything = variable.law, (moment, *variable.parameters)
    if law.name == "normal" and variable.parameters != (ZERO, ONE):
        z, (centre, variance) = fresh_bound(("z", "y", "s"), *everything), variable.parameters
        x = plus(centre, times(tidied(sqrt(variance), known), z))
        scale, bell = term_of(replace(variable, parameters=(ZERO, ONE)).ask(law.density, z)).split(
            lambda f: depends(f, z)
        )
        integral = t.Integral(times(put(moment.arguments[0], variable.x, x), bell), z, *variable.ask(law.support))
        return Rewrite(By.MEAN_BY_STANDARD_NORMAL(new=equation(variable.x, x)), times(scale, integral))
    point = fresh_bound(("k", "j", "l") if law.whole else ("x", "y", "s"), *everything)
    low, high = variable.ask(law.support)
    weighted = times(put(moment.arguments[0], variable.x, point), variable.ask(law.density, point))
    if law.whole:
        return Rewrite(By.MEAN_AS_SUM(), t.Fold("sum", point, t.Range(low, high), weighted))
    return Rewrite(By.MEAN_AS_INTEGRAL(), t.Integral(weighted, point, low, high))


def of_a_normal_vector(moment: Moment, known: Known) -> Rewrite | None:
    for law in known.chance.laws:
        if law.law == "normal" and moment.arguments == (law.subject,) and not is_scalar(law.parameters[1]):
            value = law.parameters[isinstance(moment, Covariance)]
            is_fitting = shape_of(value) == shape_of(moment)
            return Rewrite(By.KNOWN_MOMENT(fact=equation(moment, value)), value) if is_fitting else None
    return None


def known_variance(moment: Covariance, known: Known) -> Rewrite | None:
    variable = only_variable(moment, known)
    if variable is None or moment.arguments != (variable.x,):
        return None
    value = tidied(variable.central(2, known), known)
    return Rewrite(By.KNOWN_MOMENT(fact=equation(moment, value)), value)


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
            relation, other = t.MIRRORED.get(relation, relation), bound.left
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
