"""Limits."""

from dataclasses import replace
from fractions import Fraction
from typing import TypeGuard

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.closed_forms.answers import accepted
from melon_proofs.symbolic.derive.algebra.expanding import cancelled, expanded, multiplied_out
from melon_proofs.symbolic.derive.algebra.known import GIVES_UP, Known, Letters, is_infinite
from melon_proofs.symbolic.derive.algebra.parts import (
    as_power,
    depends,
    exponent_of,
    fresh_bound,
    ln,
    put,
    size,
    sqrt,
    written,
)
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    Term,
    minus,
    opposite,
    over,
    power,
    rational,
    term_of,
    terms_of,
    times,
    total,
)
from melon_proofs.symbolic.derive.rules import tidying
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation, math
from melon_proofs.symbolic.derive.rules.working import derivative_of

_JUMPING = ("floor", "ceiling", "sign")


def _of(limit: t.Limit, body: Expr) -> t.Limit:
    return replace(limit, body=body)


def _is_varying_power(node: t.Node, x: Expr) -> bool:
    return isinstance(node, t.Power) and is_scalar(node) and depends(node.base, x) and depends(node.exponent, x)


def value_at(body: Expr, x: Expr, point: Expr, known: Known) -> Expr | None:
    """By putting the point in, which may be infinite, if no indeterminate form arises."""
    nodes = list(walk(body))
    if any(_is_varying_power(n, x) or (isinstance(n, t.Function) and n.name in _JUMPING) for n in nodes):
        return None
    letters = Letters(known.setting, x)
    try:
        at = {letters.sympy(x): letters.sympy(point)}
        for divisor in (node.denominator for node in nodes if isinstance(node, t.Divide)):
            if letters.sympy(divisor).xreplace(at) == 0:
                return None
        return letters.tree(accepted(letters.sympy(body).xreplace(at)))
    except GIVES_UP:
        return None


def putting_in(limit: t.Limit, known: Known) -> Rewrite | None:
    x, point = limit.variable, limit.point
    value = value_at(limit.body, x, point, known)
    if value is None:
        return None
    if is_infinite(point):
        return Rewrite(By.LIMIT_OF_EACH_PART(), value)
    return Rewrite(By.CONTINUITY(at=equation(x, point)), put(limit.body, x, point))


def varying_power(limit: t.Limit, known: Known) -> Rewrite | None:
    body = limit.body
    if not isinstance(body, t.Power) or not _is_varying_power(body, limit.variable):
        return None
    return Rewrite(By.POWER_AS_EXPONENTIAL(), _of(limit, power(E, times(body.exponent, ln(body.base)))))


def power_apart(limit: t.Limit, known: Known) -> Rewrite | None:
    """A power such as (1 + 1/n)^n, apart from the other factors."""
    term = term_of(limit.body)
    factor = next((factor for factor in term.above if _is_varying_power(factor, limit.variable)), None)
    if factor is None or factor == limit.body:
        return None
    parts = [_of(limit, cancelled(term * Term(below=(factor,))).tree()), _of(limit, factor)]
    if any((value := known.limit(part)) is None or is_infinite(value) for part in parts):
        return None
    return Rewrite(
        By.LIMIT_OF_PRODUCT(), times(*(part if depends(part.body, part.variable) else part.body for part in parts))
    )


def into_the_exponent(limit: t.Limit, known: Known) -> Rewrite | None:
    exponent = exponent_of(limit.body)
    value = None if exponent is None else known.limit(_of(limit, exponent))
    if exponent is None or value is None or is_infinite(value):
        return None
    return Rewrite(By.LIMIT_INTO_EXPONENT(), power(E, _of(limit, exponent)))


def _quotient(limit: t.Limit) -> tuple[Expr, Expr] | None:
    term = term_of(limit.body)
    return term.fraction() if any(depends(factor, limit.variable) for factor in term.below) else None


def highest_power(limit: t.Limit, known: Known) -> Rewrite | None:
    """For polynomials, and square roots of them."""
    x, quotient = limit.variable, _quotient(limit)
    if quotient is None or not is_infinite(limit.point):
        return None
    top, bottom = (terms_of(multiplied_out(part, lambda factor: depends(factor, x))) for part in quotient)
    radicands = {f: f.arguments[0] for term in top + bottom for f in term.above if _is_root(f) and depends(f, x)}
    degrees = []
    for term in top + bottom:
        root = next((factor for factor in term.above if factor in radicands), None)
        found = known.coefficients(radicands[root] if root else term.tree(), x)
        if found is None or (
            root and (limit.point != t.INFINITY or len(term.split(lambda f: depends(f, x))[1].factors) > 1)
        ):
            return None
        degrees.append(Fraction(len(found) - 1, 2 if root else 1))
    divisor = power(x, rational(max(degrees[len(top) :])))

    def divided(term: Term, by: Expr) -> Term:
        root = next((factor for factor in term.above if factor in radicands), None)
        if root is None:
            return cancelled(term * Term(below=(by,)))
        inside = total(divided(part, power(by, TWO)) for part in terms_of(radicands[root]))
        return cancelled(term * Term(above=(sqrt(inside),), below=(root,)))

    above, below = (total(divided(term, divisor) for term in part) for part in (top, bottom))
    return Rewrite(By.DIVIDING_ABOVE_AND_BELOW(by=math(divisor)), _of(limit, over(above, below)))


def _is_root(expr: t.Node) -> TypeGuard[t.Function]:
    return isinstance(expr, t.Function) and expr.name == "root" and expr.arguments[1] == TWO


def vanishing_factor(limit: t.Limit, known: Known) -> Rewrite | None:
    quotient = _quotient(limit)
    if quotient is None or is_infinite(limit.point) or not all(known.coefficients(p, limit.variable) for p in quotient):
        return None
    return Rewrite(By.FACTORING(), _of(limit, over(*(known.changed(part, sp.factor) for part in quotient))))


def conjugate(limit: t.Limit, known: Known) -> Rewrite | None:
    term = term_of(limit.body)
    for factor in term.above:
        parts = terms_of(factor)
        has_root = any(_is_root(f) for part in parts for f in part.above)
        if len(parts) == 2 and has_root and parts[0].coefficient * parts[1].coefficient < 0:
            other = total([parts[0], -parts[1]])
            squares = known.changed(minus(*(power(part.tree(), TWO) for part in parts)), sp.expand)
            rest = cancelled(term * Term(below=(factor,)))
            return Rewrite(By.CONJUGATE(by=math(other)), _of(limit, over(times(rest, squares), other)))
    return None


def lhopital(limit: t.Limit, known: Known) -> Rewrite | None:
    quotient = _quotient(limit)
    if quotient is None or _counts(limit):
        return None
    ends = [known.limit(_of(limit, part)) for part in quotient]
    if ends != [ZERO, ZERO] and not all(map(is_infinite, ends)):
        return None
    top, bottom = (derivative_of(part, limit.variable, known) for part in quotient)
    if top is None or bottom is None:
        return None
    after = cancelled(term_of(over(top, bottom))).tree()
    # Roots come back however often they are differentiated.
    is_endless = is_infinite(ends[0]) and _roots(after) >= _roots(limit.body) > 0 and size(after) >= size(limit.body)
    if is_endless or size(after) > 3 * size(limit.body) or known.limit(_of(limit, after)) is None:
        return None
    form = "$0/0$" if ends[0] == ZERO else r"$\infty/\infty$"
    return Rewrite(By.LHOPITAL(form=form), _of(limit, over(top, bottom)))


def _counts(limit: t.Limit) -> bool:
    """Whether it has a value at whole numbers only."""
    return any(isinstance(node, t.Function) and node.name in ("factorial", "binomial") for node in walk(limit))


def _roots(expr: Expr) -> int:
    return sum(map(_is_root, written(expr)))


def reciprocal_variable(limit: t.Limit, known: Known) -> Rewrite | None:
    x = limit.variable
    inside = (node for factor in term_of(limit.body).above for node in written(factor))
    if limit.point != t.INFINITY or not any(isinstance(n, t.Divide) and x in term_of(n).below for n in inside):
        return None
    if _counts(limit):
        return None
    new = fresh_bound(("t", "h", "s", "u"), limit)
    body = put(limit.body, x, over(ONE, new))
    return Rewrite(By.SUBSTITUTING(new=equation(new, over(ONE, x))), t.Limit(body, new, ZERO, "+"))


def product_as_quotient(limit: t.Limit, known: Known) -> Rewrite | None:
    """For 0 times infinity. An exponential goes below if there is one, and else a power."""
    term = term_of(limit.body)
    varying = [factor for factor in term.above if depends(factor, limit.variable)]
    if len(varying) != 2 or _quotient(limit):
        return None
    lowered = [f for f in varying if exponent_of(f)] or [f for f in varying if as_power(f)[0] == limit.variable]
    if not lowered:
        return None
    base, exponent = as_power(lowered[0])
    rest = cancelled(term * Term(below=(lowered[0],)), always=base == E).tree()
    return Rewrite(By.PRODUCT_AS_QUOTIENT(), _of(limit, over(rest, power(base, opposite(exponent)))))


def one_fraction(limit: t.Limit, known: Known) -> Rewrite | None:
    if isinstance(limit.body, t.Add) and any(term.below for term in expanded(limit.body)):
        return Rewrite(By.COMMON_DENOMINATOR(), _of(limit, known.changed(limit.body, sp.together)))
    return None


def squeeze(limit: t.Limit, known: Known) -> Rewrite | None:
    term = term_of(limit.body)
    for factor in term.above:
        is_bounded = isinstance(factor, t.Function) and factor.name in ("sin", "cos")
        if is_bounded and known.limit(_of(limit, cancelled(term * Term(below=(factor,))).tree())) == ZERO:
            return Rewrite(By.SQUEEZE(bounded=math(factor)), ZERO)
    return None


def cancelling(limit: t.Limit, known: Known) -> Rewrite | None:
    """But a negative power that was put below stays there."""
    term = term_of(limit.body)
    found = tidying.cancelling(limit.body, known) if len(cancelled(term).factors) < len(term.factors) else None
    return found and replace(found, value=_of(limit, found.value))


RULES = tuple(
    Rule(t.Limit, rule)
    for rule in (
        cancelling,
        putting_in,
        varying_power,
        power_apart,
        into_the_exponent,
        highest_power,
        vanishing_factor,
        conjugate,
        lhopital,
        squeeze,
        reciprocal_variable,
        product_as_quotient,
        one_fraction,
    )
)
