"""Moves that undo a function or find the roots of a polynomial."""

from collections.abc import Callable
from functools import partial

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import (
    cancelled,
    collected,
    factored,
)
from melon_proofs.symbolic.derive.algebra.known import GIVES_UP, Known, Letters, positive
from melon_proofs.symbolic.derive.algebra.parts import as_power, ln, put, sigmoid_argument, sqrt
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
from melon_proofs.symbolic.derive.rules import tidying
from melon_proofs.symbolic.derive.rules.rule import math
from melon_proofs.symbolic.derive.rules.working import at_once, tidied
from melon_proofs.symbolic.derive.solving.sides import Move, Sides, equal, gathered, scaled


def zero_product(sides: Sides, known: Known) -> Move | None:
    term = term_of(sides.left)
    if not sides.is_isolated or sides.right != ZERO or term.chain or not all(map(sides.has, term.above)):
        return None
    bases = [
        base if (value_of(exponent) or 0) > 0 else factor
        for factor in term.above
        for base, exponent in [as_power(factor)]
    ]
    may_vanish = [base for base in dict.fromkeys(bases) if not known.shows(t.Compare(base, r"\ne", ZERO))]
    if may_vanish == [sides.left] or not may_vanish:
        return None
    never = tuple(t.Compare(base, r"\ne", ZERO) for base in bases if base not in may_vanish)
    return Move(By.ZERO_PRODUCT(), tuple(sides.to(base, ZERO) for base in may_vanish), never)


def undoing(sides: Sides, known: Known) -> Move | None:
    """The inverse of the outermost function, on both sides."""
    left, right = sides.left, sides.right
    base, exponent = as_power(left)
    order = value_of(exponent)

    def both(why: Reason, inner: Expr, undo: Callable[[Expr], Expr], *needs: t.Condition) -> Move:
        after = sides.to(inner, at_once(undo(right), tidying.PLAIN, known))
        return Move(why, (after,), (equal(undo(left), inner), equal(undo(right), after.right)), needs)

    if not is_scalar(left) or not sides.is_isolated:
        return None
    if (argument := sigmoid_argument(left)) is not None:
        bounds = (t.Compare(right, ">", ZERO), t.Compare(right, "<", ONE))
        return both(By.LOGIT_OF_BOTH_SIDES(), argument, lambda y: ln(over(y, minus(ONE, y))), *bounds)
    if isinstance(left, t.Function) and left.name in ("ln", "log") and not any(map(sides.has, left.arguments[1:])):
        return both(By.EXPONENTIAL_OF_BOTH_SIDES(), left.arguments[0], partial(power, (*left.arguments, E)[1]))
    if not sides.has(base) and not known.rules_out(positive(base)):
        return both(By.LOGARITHM_OF_BOTH_SIDES(), exponent, lambda y: over(ln(y), ln(base)), positive(right))
    if isinstance(left, t.Function) and left.name == "abs":
        return _either_sign(By.EITHER_SIGN(), sides, left.arguments[0], right, t.Compare(right, r"\ge", ZERO))
    if order == 2:
        root = tidied(sqrt(right), known)
        return _either_sign(By.SQUARE_ROOTS(), sides, base, root, t.Compare(right, r"\ge", ZERO))
    not_negative = t.Compare(right, r"\ge", ZERO)
    if order and order.numerator == 1 < order.denominator:
        whole, is_odd_root = rational(order.denominator), isinstance(left, t.Function) and order.denominator % 2
        why = By.POWER_OF_BOTH_SIDES(power=math(whole))
        return both(why, base, lambda y: power(y, whole), *[not_negative] * (not is_odd_root))
    if order and order > 2 and order % 2 == 0:
        half = rational(order / 2)
        return both(By.ROOT_OF_BOTH_SIDES(), power(base, TWO), lambda y: t.Function("root", (y, half)), not_negative)
    if order and order.denominator == 1 and order % 2 and order > 1:
        return both(By.ROOT_OF_BOTH_SIDES(), base, lambda y: t.Function("root", (y, exponent)))
    if exponent != ONE and not sides.has(exponent) and known.shows(positive(base)):
        return both(By.ROOT_OF_BOTH_SIDES(), base, lambda y: power(y, over(ONE, exponent)), positive(right))
    return None


def _either_sign(why: Reason, sides: Sides, inner: Expr, size: Expr, need: t.Condition) -> Move:
    squares = sides.gap if as_power(sides.left)[1] == TWO else t.subtract(power(sides.left, TWO), power(size, TWO))
    claim = equal(squares, t.Multiply(t.subtract(inner, size), t.Add((inner, size))))
    return Move(why, (sides.to(inner, size), sides.to(inner, negated(size))), (claim,), (need,))


def one_logarithm(sides: Sides, known: Known) -> Move | None:
    terms = sides.varying
    logarithms = [term.factors[0] for term in terms if len(term.factors) == 1 and not term.below]
    arguments = [f.arguments[0] for f in logarithms if isinstance(f, t.Function) and f.name == "ln"]
    if len(arguments) != len(terms) or len(terms) < 2 or any(term.coefficient.denominator > 1 for term in terms):
        return None

    def joined(signed: list[Term]) -> Expr:
        powers = (power(u, rational(term.coefficient)) for u, term in zip(arguments, signed, strict=True))
        return ln(cancelled(term_of(times(*powers))).tree())

    return gathered(By.ONE_LOGARITHM(), sides, terms, joined)


def factoring(sides: Sides, known: Known) -> Move | None:
    if not is_scalar(sides.left) or len(sides.terms) < 2:
        return None
    whole = total(collected(sides.terms))
    for form in (known.changed(whole, sp.factor), factored(whole) if terms_of(whole) else whole):
        varying = list(filter(sides.has, term_of(form).above))
        if len(varying) > 1 or any((value_of(as_power(factor)[1]) or 0) > 1 for factor in varying):
            return scaled(By.FACTORING(), sides, sides.to(form, ZERO))
    return None


def quadratic_formula(sides: Sides, known: Known) -> Move | None:
    found = known.coefficients(sides.gap, sides.x) if is_scalar(sides.left) else None
    if found is None or len(found) != 3:
        return None
    c, b, a = found
    discriminant = known.changed(minus(power(b, TWO), times(t.number(4), a, c)), sp.expand)
    roots = [over(add(opposite(b), sqrt(discriminant)), times(TWO, a)) for add in (plus, minus)]
    claim = equal(sides.gap, times(a, *(t.subtract(sides.x, root) for root in roots)))
    cases = tuple(sides.to(sides.x, root) for root in roots)
    return Move(By.QUADRATIC_FORMULA(), cases, (claim,), (t.Compare(discriminant, r"\ge", ZERO),))


def squaring(sides: Sides, known: Known) -> Move | None:
    """A root beside other terms in the unknown."""
    roots = [
        term for term in sides.varying if any(as_power(f)[1] == over(ONE, TWO) and sides.has(f) for f in term.above)
    ]
    if len(roots) != 1 or len(roots[0].factors) != 1:
        return None
    if terms_of(sides.left) != roots:
        return gathered(By.MOVING_TERMS(), sides, roots, total)
    after = sides.to(known.changed(power(sides.left, TWO), sp.expand), power(sides.right, TWO))
    sign = t.Compare(sides.right, r"\ge" if roots[0].coefficient > 0 else r"\le", ZERO)
    claim = equal(power(sides.left, TWO), after.left)
    return Move(By.POWER_OF_BOTH_SIDES(power=math(TWO)), (after,), (claim,), (sign,))


def by_sympy(sides: Sides, known: Known) -> Move | None:
    letters = Letters(known.setting, sides.x)
    try:
        unknown, gap = sp.Dummy(real=True), letters.sympy(sides.gap) if is_scalar(sides.left) else None
        found = gap is not None and sp.solveset(gap.xreplace({letters.sympy(sides.x): unknown}), unknown, sp.S.Reals)
        roots = [letters.tree(root) for root in sp.ordered(found)] if isinstance(found, sp.FiniteSet) else []
    except GIVES_UP:
        return None
    cases = tuple(sides.to(sides.x, root) for root in roots)
    claims = tuple(equal(put(sides.gap, sides.x, root), ZERO) for root in roots)
    return Move(By.SOLVED_BY_SYMPY(), cases, claims) if roots else None
