"""Derivatives. The variable may be a vector or a matrix, wherever the rule is the same as for a number."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from melon_proofs.formula import tree as t
from melon_proofs.formula.functions import FUNCTIONS
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import logarithm
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import (
    as_power,
    depends,
    exponent_of,
    fresh_bound,
    fresh_name,
    ln,
    put,
    sigmoid,
    sigmoid_argument,
)
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    Term,
    identity,
    minus,
    neat,
    negated,
    over,
    plus,
    power,
    term_of,
    terms_of,
    times,
    total,
    zero,
)
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation

OfOne = Callable[[Expr], Expr]


def of(name: t.FunctionName) -> OfOne:
    return lambda u: t.Function(name, (u,))


@dataclass(frozen=True)
class Composite:
    """outer(inner), where the derivative of `outer` is known."""

    inner: Expr
    outer: OfOne
    slope: OfOne

    def fact(self, letter: Expr) -> str:
        return rf"$\left({to_latex(self.outer(letter))}\right)' = {to_latex(self.slope(letter))}$"


def composite(body: Expr, x: Expr) -> Composite | None:
    if (argument := sigmoid_argument(body)) is not None:
        here = partial(_sigmoid_like, body, argument)
        return Composite(argument, sigmoid, lambda u: times(here(u), minus(ONE, here(u))))
    match body:
        case t.Function(name, (u, *fixed)) if (slope := FUNCTIONS[name].derivative) and not any(
            depends(f, x) for f in fixed
        ):
            return Composite(u, lambda v: replace(body, arguments=(v, *fixed)), lambda v: neat(slope(v, *fixed)))
        case t.Function("max", (t.ZERO, u) | (u, t.ZERO)):
            return Composite(u, lambda v: t.Function("max", (ZERO, v)), lambda v: t.Indicator(t.Compare(v, ">", ZERO)))
        case t.Power(u, n) if is_scalar(u) and not depends(n, x):
            return Composite(u, lambda v: power(v, n), lambda v: times(n, power(v, minus(n, ONE))))
        case t.Power(base, u) if is_scalar(base) and not depends(base, x):
            return Composite(u, lambda v: power(base, v), lambda v: times(power(base, v), ln(base)))
        case t.Divide(t.ONE, below):
            u, n = (below.base, below.exponent) if isinstance(below, t.Power) else (below, ONE)
            u, n = (below, ONE) if depends(n, x) else (u, n)
            return Composite(u, lambda v: over(ONE, power(v, n)), lambda v: negated(over(n, power(v, plus(n, ONE)))))
        case t.Call(name, (u,)) if is_scalar(body) and is_scalar(u) and u != x and name.endswith("(#)"):
            return Composite(u, lambda v: replace(body, arguments=(v,)), partial(_primed, body))
    return None


def _sigmoid_like(model: Expr, argument: Expr, u: Expr) -> Expr:
    """Under the name that the author gave it."""
    return model if u == argument else sigmoid(u)


def _primed(call: t.Call, point: Expr) -> Expr:
    variable = fresh_bound(("t",), call)
    meaning = t.Derivative(replace(call, arguments=(variable,)), variable, point)
    return t.Notation(call.name.removesuffix("(#)") + "'(#)", (point,), meaning)


def by(derivative: t.Derivative, body: Expr) -> Expr:
    """The derivative of something else by the same variable, if that is not plain at a glance."""
    x, whole = derivative.variable, replace(derivative, body=body)
    if not depends(body, x):
        return zero(shape_of(whole))
    if body == x:
        return ONE if is_scalar(x) else identity(shape_of(x)[0]) if shape_of(x)[1] == ONE else whole
    return whole


def _at_a_glance(derivative: t.Derivative, body: Expr) -> Expr:
    """As `by`, but the slope of ax + b is seen at once."""
    x = derivative.variable
    parts = [term.split(lambda factor: depends(factor, x)) for term in terms_of(body)]
    if is_scalar(x) and is_scalar(body) and all(varying.tree() in (ONE, x) for _, varying in parts):
        return total(fixed for fixed, varying in parts if varying.factors)
    return by(derivative, body)


def _linear_part(derivative: t.Derivative, term: Term) -> Term:
    x = derivative.variable
    fixed, varying = term.split(lambda factor: depends(factor, x))
    start = next((at for at, link in enumerate(varying.chain) if depends(link, x)), 0)
    if varying.above or varying.below:
        start = 0
    inner = _at_a_glance(derivative, replace(varying, chain=varying.chain[start:]).tree())
    return replace(fixed, chain=varying.chain[:start]) * term_of(inner)


def linearity(derivative: t.Derivative, known: Known) -> Rewrite | None:
    x, terms = derivative.variable, terms_of(derivative.body)
    value = total((_linear_part(derivative, term) for term in terms), shape_of(derivative))
    if not depends(derivative.body, x):
        return Rewrite(By.CONSTANT_HAS_NO_SLOPE(), value)
    if not is_scalar(x) and not is_scalar(derivative.body) and not _has_derivative(value):
        return Rewrite(By.JACOBIAN_OF_LINEAR_MAP(), value)
    if len(terms) > 1:
        return Rewrite(By.SUM_RULE(), value)
    return Rewrite(By.CONSTANT_FACTOR_RULE() if _has_derivative(value) else By.SLOPE_OF_A_LINE(), value)


def _has_derivative(expr: Expr) -> bool:
    return any(isinstance(factor, t.Derivative) for term in terms_of(expr) for factor in term.factors)


def under_the_sum(derivative: t.Derivative, known: Known) -> Rewrite | None:
    match fold := derivative.body:
        case t.Fold("sum", over=span, where=where) if not any(
            depends(p, derivative.variable) for p in (span, where) if p
        ):
            return Rewrite(By.DERIVATIVE_UNDER_SUM(), replace(fold, body=by(derivative, fold.body)))
    return None


def _bare_product(derivative: t.Derivative) -> Term | None:
    """The body, if it is a number with no constant factor left in it."""
    fixed, varying = term_of(derivative.body).split(lambda factor: depends(factor, derivative.variable))
    return varying if fixed == Term() and not varying.chain else None


def product_rule(derivative: t.Derivative, known: Known) -> Rewrite | None:
    term = _bare_product(derivative)
    if term is None or term.below or len(term.above) < 2:
        return None
    u, v = term.above[0], times(*term.above[1:])
    return Rewrite(By.PRODUCT_RULE(), plus(times(v, by(derivative, u)), times(u, by(derivative, v))))


def quotient_rule(derivative: t.Derivative, known: Known) -> Rewrite | None:
    term = _bare_product(derivative)
    if term is None or not term.below or not term.above:
        return None
    u, v = term.fraction()
    top = minus(times(v, by(derivative, u)), times(u, by(derivative, v)))
    return Rewrite(By.QUOTIENT_RULE(), over(top, power(v, TWO)))


def chain_rule(derivative: t.Derivative, known: Known, briefly: bool = False) -> Rewrite | None:
    found = composite(derivative.body, derivative.variable) if _bare_product(derivative) else None
    if found is None or found.inner == derivative.variable:
        return None
    u = t.Variable(fresh_name(("u", "v", "s", "t"), derivative))
    why = By.CHAIN_RULE(inner=equation(u, found.inner), fact=found.fact(u))
    return Rewrite(why, times(found.slope(found.inner), (_at_a_glance if briefly else by)(derivative, found.inner)))


def from_the_table(derivative: t.Derivative, known: Known) -> Rewrite | None:
    found = composite(derivative.body, derivative.variable)
    if found is None or found.inner != derivative.variable:
        return None
    is_power = isinstance(derivative.body, t.Power) and derivative.body.base == found.inner
    why = By.POWER_RULE if is_power else By.STANDARD_DERIVATIVE
    return Rewrite(why(fact=found.fact(found.inner)), found.slope(found.inner))


def logarithm_first(derivative: t.Derivative, known: Known) -> Rewrite | None:
    match derivative.body:
        case t.Function("ln", (inside,)) if (opened := logarithm(inside)) != derivative.body:
            bases = (as_power(factor)[0] for factor in term_of(inside).factors)
            if all(isinstance(base, t.Fold) or known.shows(t.Compare(base, ">", ZERO)) for base in bases):
                return Rewrite(By.LAWS_OF_LOGARITHMS(), by(derivative, opened))
    return None


def varying_power(derivative: t.Derivative, known: Known) -> Rewrite | None:
    match derivative.body:
        case t.Power(base, exponent) if is_scalar(base) and exponent_of(derivative.body) is None:
            if depends(base, derivative.variable) and depends(exponent, derivative.variable):
                return Rewrite(By.POWER_AS_EXPONENTIAL(), by(derivative, power(E, times(exponent, ln(base)))))
    return None


def other_member(derivative: t.Derivative, known: Known) -> Rewrite | None:
    match derivative.body, derivative.variable:
        case t.Variable(name, mine) as member, t.Variable(other, theirs) if name == other and is_scalar(member):
            pairs = list(zip(mine, theirs, strict=True))
        case t.Entry(matrix, row, column), t.Entry(other_matrix, other_row, other_column) if matrix == other_matrix:
            pairs = [(row, other_row), (column, other_column)]
        case _:
            return None
    deltas = (t.Notation(r"\delta_{##}", (i, j), t.Indicator(t.Compare(i, "=", j))) for i, j in pairs if i != j)
    return Rewrite(By.KRONECKER_DELTA(), times(*deltas))


def shorthand(derivative: t.Derivative, known: Known) -> Rewrite | None:
    body = derivative.body
    if isinstance(body, t.Notation) and is_scalar(body) and not isinstance(body.meaning, t.Fold):
        return Rewrite(By.DEFINITIONS_PUT_IN(), replace(derivative, body=body.meaning))
    return None


def at_a_letter(derivative: t.Derivative, known: Known) -> Rewrite | None:
    """f'(x) is the derivative of f(x) by x."""
    match derivative:
        case t.Derivative(body, t.Bound() as bound, t.Variable() as x) if not depends(body, x):
            return Rewrite(By.DEFINITIONS_PUT_IN(), t.Derivative(put(body, bound, x), x))
    return None


def on_derivatives(*rules: Callable[[t.Derivative, Known], Rewrite | None]) -> tuple[Rule, ...]:
    def by_a_variable(rule: Callable[[t.Derivative, Known], Rewrite | None]) -> Rule:
        return Rule(t.Derivative, lambda node, known: rule(node, known) if node.at is None else None)

    return tuple(map(by_a_variable, rules))


# What takes a derivative apart comes first, so that the standard ones are all looked up on one line.
TAKING_APART = (
    Rule(t.Derivative, at_a_letter),
    *on_derivatives(linearity, under_the_sum, product_rule, quotient_rule, varying_power, logarithm_first, chain_rule),
)
BRIEFLY = on_derivatives(
    logarithm_first, partial(chain_rule, briefly=True)
)  # where the derivative is only a part of the work
LOOKING_UP = on_derivatives(from_the_table, other_member)
LAST_RESORT = on_derivatives(shorthand)
