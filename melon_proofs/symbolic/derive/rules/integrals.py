"""Integrals. One with no limits is written as an integral that starts and ends at its own variable."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.closed_forms.answers import main_case
from melon_proofs.symbolic.derive.algebra.expanding import cancelled, is_same, multiplied_out
from melon_proofs.symbolic.derive.algebra.known import GIVES_UP, Known, Letters, is_infinite, positive
from melon_proofs.symbolic.derive.algebra.parts import (
    as_power,
    depends,
    exponent_of,
    fresh_bound,
    fresh_name,
    ln,
    put,
    sqrt,
)
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    Term,
    minus,
    negated,
    opposite,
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
from melon_proofs.symbolic.derive.by_sympy.forms import tidy_forms
from melon_proofs.symbolic.derive.display import Ends, is_indefinite
from melon_proofs.symbolic.derive.rules.derivatives import OfOne, of
from melon_proofs.symbolic.derive.rules.limits import value_at
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation, math
from melon_proofs.symbolic.derive.rules.sums import partial_fractions
from melon_proofs.symbolic.derive.rules.working import derivative_of, tidied

_MOST_BY_PARTS = 2
_PRIMITIVES: dict[str, OfOne] = {
    "exp": of("exp"),
    "sin": lambda u: negated(of("cos")(u)),
    "cos": of("sin"),
    "tan": lambda u: negated(ln(of("abs")(of("cos")(u)))),
    "sinh": of("cosh"),
    "cosh": of("sinh"),
    "tanh": lambda u: ln(of("cosh")(u)),
}


@dataclass(frozen=True)
class Standard:
    """outer(inner), where an antiderivative of `outer` is known."""

    inner: Expr
    outer: OfOne
    primitive: OfOne

    def fact(self, u: Expr) -> str:
        return rf"$\int {to_latex(self.outer(u))} \, d{to_latex(u)} = {to_latex(self.primitive(u))}$"


def _standards(factor: Expr, is_below: bool, x: Expr) -> list[Standard]:
    base, exponent = as_power(factor)
    exponent = negated(exponent) if is_below else exponent
    found = []
    match factor, is_below:
        case t.Function(name, (u,)), False if name in _PRIMITIVES:
            found.append(Standard(u, of(name), _PRIMITIVES[name]))
        case t.Add((t.ONE, t.Power(u, t.TWO)) | (t.Power(u, t.TWO), t.ONE)), True:
            found.append(Standard(u, lambda v: over(ONE, plus(ONE, power(v, TWO))), of("arctan")))
        case t.Function("root", (t.Add((t.ONE, t.Negate(t.Power(u, t.TWO)))), t.TWO)), True:
            found.append(Standard(u, lambda v: over(ONE, sqrt(minus(ONE, power(v, TWO)))), of("arcsin")))
        case t.Power(t.Function("cos", (u,)), t.TWO), True:
            found.append(Standard(u, lambda v: over(ONE, power(of("cos")(v), TWO)), of("tan")))
    if not depends(base, x):
        found.append(Standard(exponent, lambda v: power(base, v), lambda v: over(power(base, v), ln(base))))
    elif value_of(exponent) == -1:
        found.append(Standard(base, lambda v: over(ONE, v), lambda v: ln(of("abs")(v))))
    elif not depends(exponent, x):
        higher = multiplied_out(plus(exponent, ONE))
        found.append(Standard(base, lambda v: power(v, exponent), lambda v: over(power(v, higher), higher)))
    return found


def _looked_up(body: Expr, x: Expr, known: Known) -> tuple[Standard, Expr] | None:
    """A standard form f(u) such that the body is a constant times f(u) u', and the antiderivative of the body."""
    term = term_of(body)
    for factor in term.above + term.below:
        is_below = factor not in term.above
        rest = Term(below=(factor,)).reciprocal() if is_below else Term(below=(factor,))
        for standard in _standards(factor, is_below, x) if depends(factor, x) else ():
            slope = derivative_of(standard.inner, x, known)
            if slope is None or slope == ZERO:
                continue
            scale = known.changed(over(cancelled(term * rest, always=True).tree(), slope), sp.factor)
            if not depends(scale, x):
                return standard, times(scale, standard.primitive(standard.inner))
    return None


def _of(integral: t.Integral, body: Expr) -> Expr:
    return replace(integral, body=body)


def _between(integral: t.Integral, primitive: Expr) -> Expr:
    return primitive if is_indefinite(integral) else Ends.of(primitive, integral.variable, integral.low, integral.high)


def _dying_out(integral: t.Integral, known: Known) -> tuple[t.Condition, ...]:
    """What it takes for an exponential factor to vanish at an infinite end."""
    exponents = [exponent for factor in term_of(integral.body).above if (exponent := exponent_of(factor))]
    found = known.coefficients(plus(*exponents), integral.variable) if exponents else None
    if not found or len(found) < 2:
        return ()
    signs = [-1] * is_infinite(integral.high) + [(-1) ** len(found)] * is_infinite(integral.low)
    return tuple(positive(found[-1] if sign > 0 else opposite(found[-1])) for sign in signs)


def linearity(integral: t.Integral, known: Known) -> Rewrite | None:
    x, terms = integral.variable, terms_of(integral.body)
    if not depends(integral.body, x):
        return Rewrite(By.INTEGRAL_OF_CONSTANT(), _between(integral, times(integral.body, x)))
    parts = (term.split(lambda factor: depends(factor, x)) for term in terms)
    value = total(fixed * term_of(_of(integral, varying.tree())) for fixed, varying in parts)
    why = By.SPLITTING_INTEGRAL() if len(terms) > 1 else By.CONSTANT_OUT_OF_INTEGRAL()
    return Rewrite(why, value, _dying_out(integral, known))


def one_exponential(integral: t.Integral, known: Known) -> Rewrite | None:
    term = term_of(integral.body)
    merged = cancelled(term, always=True)
    is_merged = len(merged.factors) < len(term.factors)
    return (
        Rewrite(By.GATHERING_POWERS(), _of(integral, merged.tree()), _dying_out(integral, known)) if is_merged else None
    )


def from_the_table(integral: t.Integral, known: Known) -> Rewrite | None:
    x, found = integral.variable, _looked_up(integral.body, integral.variable, known)
    if found is None:
        return None
    standard, primitive = found
    u = t.Variable(fresh_name(("u", "v", "s", "t"), integral))
    why = By.STANDARD_INTEGRAL(fact=standard.fact(x))
    if standard.inner != x:
        why = By.INTEGRAL_BY_SUBSTITUTION(new=equation(u, standard.inner), fact=standard.fact(u))
    return Rewrite(why, _between(integral, primitive), _dying_out(integral, known))


def by_parts(integral: t.Integral, known: Known) -> Rewrite | None:
    """What is differentiated is a logarithm or an inverse function if there is one, and else a power."""
    x, term = integral.variable, term_of(integral.body)
    bases = {factor: as_power(factor)[0] for factor in term.above}
    logarithms = [
        f for f, base in bases.items() if isinstance(base, t.Function) and base.name in ("ln", "arctan", "arcsin")
    ]
    powers = [f for f, base in bases.items() if base == x and value_of(as_power(f)[1]) in range(1, _MOST_BY_PARTS + 2)]
    for u in logarithms or powers:
        rest = cancelled(term * Term(below=(u,))).tree()
        found = _looked_up(rest, x, known)
        v = x if rest == ONE else None if found is None else found[1]
        slope = derivative_of(u, x, known)
        is_simpler = found is None or (
            found[0].inner == x if logarithms else known.slope(found[0].inner, x) is not None
        )
        if v is not None and slope is not None and is_simpler:
            fixed, varying = cancelled(term_of(times(v, slope))).split(lambda factor: depends(factor, x))
            value = minus(_between(integral, times(u, v)), times(fixed, _of(integral, varying.tree())))
            why = By.PARTS(differentiated=math(u), integrated=math(rest))
            return Rewrite(why, value, _dying_out(integral, known))
    return None


def _power_and_exponent(integral: t.Integral, known: Known) -> tuple[Expr, list[Expr]] | None:
    """Of x^s e^p(x): s, and the coefficients of the polynomial p."""
    term, x = term_of(integral.body), integral.variable
    exponents = [exponent for factor in term.above if (exponent := exponent_of(factor))]
    others = [as_power(factor) for factor in term.above if not exponent_of(factor)]
    if len(exponents) != 1 or term.below or len(others) > 1 or any(b != x or depends(s, x) for b, s in others):
        return None
    found = known.coefficients(exponents[0], x)
    return (others[0][1] if others else ZERO, found) if found else None


def gamma_integral(integral: t.Integral, known: Known) -> Rewrite | None:
    found = _power_and_exponent(integral, known) if (integral.low, integral.high) == (ZERO, t.INFINITY) else None
    if found is None or len(found[1]) != 2 or found[1][0] != ZERO or value_of(found[0]) in range(_MOST_BY_PARTS + 1):
        return None
    order, rate = multiplied_out(plus(found[0], ONE)), opposite(found[1][1])
    return Rewrite(By.GAMMA_INTEGRAL(), over(of("gamma")(order), power(rate, order)), (positive(order), positive(rate)))


def beta_integral(integral: t.Integral, known: Known) -> Rewrite | None:
    x, term = integral.variable, term_of(integral.body)
    powers = dict(map(as_power, term.above))
    if (integral.low, integral.high) != (ZERO, ONE) or term.below or set(powers) != {x, minus(ONE, x)}:
        return None
    a, b = (multiplied_out(plus(powers[base], ONE)) for base in (x, minus(ONE, x)))
    if depends(a, x) or depends(b, x) or (value_of(a) and value_of(b) and (value_of(b) or 0) <= _MOST_BY_PARTS + 1):
        return None
    gamma = of("gamma")
    value = over(times(gamma(a), gamma(b)), gamma(multiplied_out(plus(a, b))))
    return Rewrite(By.BETA_INTEGRAL(), value, (positive(a), positive(b)))


def _is_whole_line(integral: t.Integral) -> bool:
    return (integral.low, integral.high) == (negated(t.INFINITY), t.INFINITY)


def gaussian_integral(integral: t.Integral, known: Known) -> Rewrite | None:
    is_half = (integral.low, integral.high) == (ZERO, t.INFINITY)
    found = _power_and_exponent(integral, known) if is_half or _is_whole_line(integral) else None
    order = value_of(found[0]) if found else None
    if found is None or order is None or order not in range(9) or found[1][:-1] != [ZERO, ZERO]:
        return None
    a, x = opposite(found[1][2]), integral.variable
    if order % 2 and not is_half:
        return Rewrite(By.ODD_INTEGRAND(), ZERO, (positive(a),))
    if order > 1:
        bell, u = power(E, negated(times(a, power(x, TWO)))), power(x, rational(order - 1))
        lower = _of(integral, times(power(x, rational(order - 2)), bell))
        why = By.PARTS_WITHOUT_ENDS(differentiated=math(u), integrated=math(times(x, bell)))
        return Rewrite(why, times(over(rational(order - 1), times(TWO, a)), lower), (positive(a),))
    value = over(sqrt(over(t.Constant("pi"), a)), TWO if is_half else ONE)
    why = (By.HALF_GAUSSIAN_INTEGRAL if is_half else By.GAUSSIAN_INTEGRAL)(rate=math(a))
    return None if order else Rewrite(why, value, (positive(a),))


def centring(integral: t.Integral, known: Known) -> Rewrite | None:
    """Complete the square in the exponent, and then move its centre to 0."""
    x, term = integral.variable, term_of(integral.body)
    bell = next((factor for factor in term.above if exponent_of(factor)), None)
    exponent = exponent_of(bell) if bell and _is_whole_line(integral) else None
    found = known.coefficients(exponent, x) if exponent else None
    if bell is None or exponent is None or found is None or len(found) != 3 or found[:2] == [ZERO, ZERO]:
        return None
    c, b, a = found
    centre = known.changed(negated(over(b, times(TWO, a))), sp.expand)
    height = known.changed(minus(c, over(power(b, TWO), times(t.number(4), a))), sp.expand)
    gap = plus(x, opposite(centre))
    rest, needs = cancelled(term * Term(below=(bell,))).tree(), (positive(opposite(a)),)
    if height != ZERO or len(terms_of(exponent)) > 1:
        body = times(rest, power(E, times(a, power(gap, TWO))))
        return Rewrite(By.COMPLETING_THE_SQUARE(), times(power(E, height), _of(integral, body)), needs)
    z = fresh_bound(("z", "u", "y", "s"), integral)
    moved = put(put(rest, gap, z), x, plus(z, centre))
    body = times(moved, power(E, times(a, power(z, TWO))))
    return Rewrite(By.SUBSTITUTING(new=equation(z, gap)), replace(integral, body=body, variable=z), needs)


def half_angle(integral: t.Integral, known: Known) -> Rewrite | None:
    match square := integral.body:
        case t.Power(t.Function("sin" | "cos" as name, (u,)), t.TWO):
            value = over((minus if name == "sin" else plus)(ONE, of("cos")(times(TWO, u))), TWO)
            return Rewrite(By.IDENTITY(fact=equation(square, value)), _of(integral, value))
    return None


def multiplying_out(integral: t.Integral, known: Known) -> Rewrite | None:
    opened = multiplied_out(integral.body, lambda factor: depends(factor, integral.variable))
    if any(isinstance(factor, t.Add) for factor in term_of(integral.body).below) or is_same(opened, integral.body):
        return None
    return Rewrite(By.MULTIPLYING_OUT(), _of(integral, opened))


def into_partial_fractions(integral: t.Integral, known: Known) -> Rewrite | None:
    body = partial_fractions(integral.body, integral.variable, known)
    return Rewrite(By.PARTIAL_FRACTIONS(), _of(integral, body)) if body else None


def at_the_ends(ends: Ends, known: Known) -> Rewrite | None:
    primitive, x, low, high = ends.parts
    values, limits = [], []
    for end, side in ((high, "-"), (low, "+")):
        limit = Ends.approached(primitive, x, end, side)
        if not is_infinite(end) and value_at(primitive, x, end, known) is not None:
            values.append(put(primitive, x, end))
        elif (value := known.limit(limit)) is not None and not is_infinite(value):
            values.append(tidied(value, known))
            limits.append(equation(limit, values[-1]))
        else:
            return None
    return Rewrite(By.ENDS_AS_LIMITS(limits=", ".join(limits)) if limits else By.ENDS_PUT_IN(), minus(*values))


def by_sympy(integral: t.Integral, known: Known) -> Rewrite | None:
    if not is_indefinite(integral):
        return None
    letters = Letters(known.setting, integral.variable)
    try:
        found = main_case(sp.integrate(letters.sympy(integral.body), letters.sympy(integral.variable)))
        return Rewrite(By.SYMPY(), letters.tree(tidy_forms(found.value)[0]))
    except GIVES_UP:
        return None


def _on_numbers(rule: Callable[[t.Integral, Known], Rewrite | None]) -> Rule:
    return Rule(
        t.Integral, lambda node, known: rule(node, known) if is_scalar(node) and is_scalar(node.variable) else None
    )


RULES = (
    *map(_on_numbers, (linearity, one_exponential, gaussian_integral, centring, gamma_integral, beta_integral)),
    *map(_on_numbers, (from_the_table, by_parts, half_angle, multiplying_out, into_partial_fractions)),
    Rule(Ends, at_the_ends),
    _on_numbers(by_sympy),
)
