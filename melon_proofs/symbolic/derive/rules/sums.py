"""Sums and series."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import cancelled, collected, is_same, multiplied_out
from melon_proofs.symbolic.derive.algebra.known import GIVES_UP, Known, Letters
from melon_proofs.symbolic.derive.algebra.parts import as_power, depends, fresh_bound, put
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    Term,
    minus,
    over,
    plus,
    power,
    rational,
    term_of,
    terms_of,
    times,
    total,
    value_of,
)
from melon_proofs.symbolic.derive.rules.limits import value_at
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation, math

_MOST_WRITTEN_OUT = 4
# The sum of k^p from 1 to n, by p.
_POWER_SUMS: dict[int, Callable[[Expr], Expr]] = {
    1: lambda n: over(times(n, plus(n, ONE)), TWO),
    2: lambda n: over(times(n, plus(n, ONE), plus(times(TWO, n), ONE)), t.number(6)),
    3: lambda n: over(times(power(n, TWO), power(plus(n, ONE), TWO)), t.number(4)),
}
# The sum of k^p r^(k - 1) from 1 on, by p.
_WEIGHTED_SERIES: dict[int, Callable[[Expr], Expr]] = {
    1: lambda r: over(ONE, power(_less(ONE, r), TWO)),
    2: lambda r: over(plus(ONE, r), power(_less(ONE, r), t.number(3))),
}


@dataclass(frozen=True)
class Sum:
    """A sum over a range, with no condition on its index."""

    k: t.Bound
    low: Expr
    high: Expr
    body: Expr

    def of(self, body: Expr) -> t.Fold:
        return t.Fold("sum", self.k, t.Range(self.low, self.high), body)

    def at(self, index: Expr) -> Expr:
        value: Expr = put(self.body, self.k, index)
        return value

    def varies(self, expr: Expr) -> bool:
        return depends(expr, self.k)

    @property
    def is_series(self) -> bool:
        return self.high == t.INFINITY

    @property
    def count(self) -> Expr:
        return plus(_less(self.high, self.low), ONE)


def as_sum(node: t.Node) -> Sum | None:
    match node:
        case t.Fold("sum", index, t.Range(low, high), body, None):
            return Sum(index, low, high, body)
    return None


def _less(left: Expr, right: Expr) -> Expr:
    return total(collected([*terms_of(left), *(-term for term in terms_of(right))]))


def is_over_data(fold: t.Fold) -> bool:
    unknowns = (node for node in walk(fold.body) if isinstance(node, t.Variable | t.Call | t.Entry | t.Lookup))
    return any(depends(node, fold.index) for node in unknowns)


def picked_by_delta(sum_: Sum, known: Known) -> Rewrite | None:
    for factor in term_of(sum_.body).above:
        match factor:
            case t.Notation(meaning=t.Indicator(t.Compare(a, "=", b))) if sum_.k in (a, b) and a != b:
                other = b if a == sum_.k else a
                rest = put(put(sum_.body, factor, ONE), sum_.k, other)
                return Rewrite(By.DELTA_PICKS_TERM(at=equation(sum_.k, other)), rest)
    return None


def split_for_delta(sum_: Sum, known: Known) -> Rewrite | None:
    def has_delta(expr: Expr) -> bool:
        notations = (node for node in walk(expr) if isinstance(node, t.Notation))
        return any(isinstance(node.meaning, t.Indicator) and sum_.varies(node) for node in notations)

    terms = terms_of(multiplied_out(sum_.body, has_delta)) if has_delta(sum_.body) else []
    return Rewrite(By.SPLITTING_SUM(), split(sum_, terms)) if len(terms) > 1 else None


def split(sum_: Sum, terms: list[Term]) -> Expr:
    """A sum for each term, with what does not vary taken out of it."""
    found = []
    for term in terms:
        fixed, varying = term.split(sum_.varies)
        moving = [at for at, link in enumerate(varying.chain) if sum_.varies(link)]
        start, end = (moving[0], moving[-1] + 1) if moving else (0, 0)
        inside = replace(varying, chain=varying.chain[start:end]).tree()
        value = sum_.count if inside == ONE and not sum_.is_series else sum_.of(inside)
        found.append(fixed * Term(chain=varying.chain[:start]) * term_of(value) * Term(chain=varying.chain[end:]))
    return total(found, shape_of(sum_.body))


def written_out(sum_: Sum, known: Known) -> Rewrite | None:
    count = None if sum_.is_series else value_of(sum_.count)
    if count is None or not 0 < count <= _MOST_WRITTEN_OUT:
        return None
    return Rewrite(By.WRITING_OUT(), plus(*(sum_.at(plus(sum_.low, t.number(n))) for n in range(int(count)))))


def telescoping(sum_: Sum, known: Known) -> Rewrite | None:
    terms = terms_of(sum_.body)
    if len(terms) != 2:
        return None
    for kept, gone in (terms, terms[::-1]):
        ahead = replace(sum_, body=kept.tree())
        for gap in (1, 2, 3):
            if known.is_zero(plus(ahead.at(plus(sum_.k, t.number(gap))), gone.tree())):
                first = [ahead.at(plus(sum_.low, t.number(n))) for n in range(gap)]
                last = [ahead.at(plus(sum_.high, t.number(n + 1))) for n in range(gap)]
                if sum_.is_series and value_at(ahead.body, sum_.k, t.INFINITY, known) != ZERO:
                    return None
                return Rewrite(
                    By.TELESCOPING(), total([*map(term_of, first), *(-term_of(x) for x in last if not sum_.is_series)])
                )
    return None


def linearity(sum_: Sum, known: Known) -> Rewrite | None:
    terms = terms_of(sum_.body)
    if not sum_.varies(sum_.body):
        return (
            None
            if sum_.is_series
            else Rewrite(By.EQUAL_TERMS(count=math(sum_.count)), split(sum_, [term_of(sum_.body)]))
        )
    return Rewrite(By.SPLITTING_SUM() if len(terms) > 1 else By.CONSTANT_OUT_OF_SUM(), split(sum_, terms))


def _order(sum_: Sum, factor: Expr) -> int | None:
    """The p of k^p."""
    base, exponent = as_power(factor)
    order = value_of(exponent)
    return int(order) if base == sum_.k and order and order.denominator == 1 else None


def sum_of_powers(sum_: Sum, known: Known) -> Rewrite | None:
    formula = _POWER_SUMS.get(_order(sum_, sum_.body) or 0)
    if formula is None or sum_.is_series:
        return None
    n = t.Variable("n")
    fact = equation(replace(sum_, low=ONE, high=n).of(sum_.body), formula(n))
    return Rewrite(By.STANDARD_SUM(fact=fact), minus(formula(sum_.high), formula(minus(sum_.low, ONE))))


def _ratio(sum_: Sum, term: Term, known: Known) -> Expr | None:
    """From one term to the next, if the index stands only in exponents."""
    ratio = Term()
    for factor in (*term.above, *term.below):
        base, exponent = as_power(factor)
        slope = None if sum_.varies(base) else known.slope(exponent, sum_.k)
        if slope is None:
            return None
        is_falling = base != E and term_of(slope).coefficient < 0
        step = term_of(power(base, times(rational(-1), slope) if is_falling else slope))
        ratio *= step if (factor in term.above) != is_falling else step.reciprocal()
    return ratio.tree()


def _converges(ratio: Expr) -> tuple[t.Condition, ...]:
    return t.Compare(rational(-1), "<", ratio), t.Compare(ratio, "<", ONE)


def geometric(sum_: Sum, known: Known) -> Rewrite | None:
    ratio = _ratio(sum_, term_of(sum_.body), known)
    if ratio is None or ratio == ONE:
        return None
    why, first = By.GEOMETRIC_SERIES(ratio=math(ratio)), sum_.at(sum_.low)
    if sum_.is_series:
        return Rewrite(why, over(first, _less(ONE, ratio)), _converges(ratio))
    if known.shows(t.Compare(ratio, ">", ONE)):
        return Rewrite(why, over(times(first, minus(power(ratio, sum_.count), ONE)), _less(ratio, ONE)))
    return Rewrite(why, over(times(first, minus(ONE, power(ratio, sum_.count))), _less(ONE, ratio)))


def _without(term: Term, factor: Expr) -> Term:
    above, below = (tuple(f for f in factors if f != factor) for factors in (term.above, term.below))
    return replace(term, above=above, below=below)


def weighted_geometric(sum_: Sum, known: Known) -> Rewrite | None:
    term = term_of(sum_.body)
    weight = next((factor for factor in term.above if _order(sum_, factor) in _WEIGHTED_SERIES), None)
    if weight is None or not sum_.is_series or sum_.low not in (ZERO, ONE):
        return None
    ratio, formula = _ratio(sum_, _without(term, weight), known), _WEIGHTED_SERIES[_order(sum_, weight) or 0]
    if ratio is None or ratio == ONE:
        return None
    r = t.Variable("r")
    fact = equation(replace(sum_, low=ONE).of(times(weight, power(r, minus(sum_.k, ONE)))), formula(r))
    why = By.DIFFERENTIATED_GEOMETRIC_SERIES(fact=fact, ratio=math(ratio))
    return Rewrite(why, times(sum_.at(ONE), formula(ratio)), _converges(ratio))


def exponential_series(sum_: Sum, known: Known) -> Rewrite | None:
    term, factorial = term_of(sum_.body), t.Function("factorial", (sum_.k,))
    ratio = _ratio(sum_, rest := _without(term, factorial), known) if factorial in term.below else None
    if ratio is None or not sum_.is_series or sum_.low not in (ZERO, ONE):
        return None
    series = minus(power(E, ratio), sum_.low)
    return Rewrite(By.EXPONENTIAL_SERIES(), times(put(rest.tree(), sum_.k, ZERO), series))


def binomial_theorem(sum_: Sum, known: Known) -> Rewrite | None:
    term, binomial = term_of(sum_.body), t.Function("binomial", (sum_.high, sum_.k))
    if binomial not in term.above or sum_.low != ZERO:
        return None
    rest = _without(term, binomial)
    is_falling = {f: is_same(as_power(f)[1], _less(sum_.high, sum_.k)) for f in rest.above}
    rising = replace(rest, above=tuple(factor for factor in rest.above if not is_falling[factor]))
    a, b = _ratio(sum_, rising, known), times(*(as_power(f)[0] for f in rest.above if is_falling[f]))
    if a is None:
        return None
    return Rewrite(By.BINOMIAL_THEOREM(), times(put(rising.tree(), sum_.k, ZERO), power(plus(a, b), sum_.high)))


def absorbing_the_index(sum_: Sum, known: Known) -> Rewrite | None:
    """k C(n, k) is n C(n - 1, k - 1), and k / k! is 1 / (k - 1)!, from k = 1 on."""
    term, k = term_of(sum_.body), sum_.k
    if not any((_order(sum_, factor) or 0) > 0 for factor in term.above) or sum_.low not in (ZERO, ONE):
        return None
    for factor in term.factors:
        match factor:
            case t.Function("binomial", (n, lower)) if lower == k and factor in term.above:
                before, after = times(k, factor), times(n, t.Function("binomial", (minus(n, ONE), minus(k, ONE))))
            case t.Function("factorial", (argument,)) if argument == k and factor in term.below:
                before, after = over(k, factor), over(ONE, t.Function("factorial", (minus(k, ONE),)))
            case _:
                continue
        if sum_.low == ZERO:
            return Rewrite(By.FIRST_TERM_VANISHES(at=equation(k, ZERO)), replace(sum_, low=ONE).of(sum_.body))
        rest = cancelled(_without(term, factor) * Term(below=(k,)))
        return Rewrite(By.IDENTITY(fact=equation(before, after)), sum_.of(times(after, rest)))
    return None


def shifting(sum_: Sum, known: Known) -> Rewrite | None:
    behind = minus(sum_.k, ONE)
    calls = (f for f in term_of(sum_.body).factors if isinstance(f, t.Function) and f.name in ("binomial", "factorial"))
    if sum_.low != ONE or not any(call.arguments[-1] == behind for call in calls):
        return None
    j = fresh_bound(("j", "i", "l", "m"), sum_.of(sum_.body))
    body = term_of(sum_.at(plus(j, ONE)))
    opened = tuple(replace(f, exponent=multiplied_out(f.exponent)) if isinstance(f, t.Power) else f for f in body.above)
    shifted = Sum(j, ZERO, sum_.high if sum_.is_series else minus(sum_.high, ONE), replace(body, above=opened).tree())
    return Rewrite(By.SUBSTITUTING(new=equation(j, behind)), shifted.of(shifted.body))


def partial_fractions(body: Expr, variable: Expr, known: Known) -> Expr | None:
    letters = Letters(known.setting, variable)
    if not any(depends(factor, variable) for factor in term_of(body).below):
        return None
    try:
        value, letter = letters.sympy(body), letters.sympy(variable)
        found = sp.apart(value, letter) if value.is_rational_function(letter) else None
        return letters.tree(found) if found is not None and found.is_Add else None
    except GIVES_UP:
        return None


def into_partial_fractions(sum_: Sum, known: Known) -> Rewrite | None:
    body = partial_fractions(sum_.body, sum_.k, known)
    if body is None or telescoping(replace(sum_, body=body), known) is None:
        return None
    return Rewrite(By.PARTIAL_FRACTIONS(), sum_.of(body))


def multiplying_out(sum_: Sum, known: Known) -> Rewrite | None:
    return Rewrite(By.MULTIPLYING_OUT(), sum_.of(multiplied_out(sum_.body, sum_.varies)))


def on_sums(rule: Callable[[Sum, Known], Rewrite | None], over_data: bool = False) -> Rule:
    def apply(fold: t.Fold, known: Known) -> Rewrite | None:
        sum_ = as_sum(fold)
        has_inner_sum = any(isinstance(node, t.Fold) and not is_over_data(node) for node in walk(fold.body))
        if sum_ is None or not (over_data or (is_scalar(fold) and not is_over_data(fold) and not has_inner_sum)):
            return None
        return rule(sum_, known)

    return Rule(t.Fold, apply)


DELTAS = (on_sums(picked_by_delta, over_data=True), on_sums(split_for_delta, over_data=True))
RULES = tuple(
    map(
        on_sums,
        (
            *(written_out, telescoping, linearity, sum_of_powers, geometric, weighted_geometric, exponential_series),
            *(binomial_theorem, absorbing_the_index, shifting, into_partial_fractions, multiplying_out),
        ),
    )
)
