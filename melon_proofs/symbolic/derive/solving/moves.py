"""What may be done to an equation. Each move comes with the identities that justify it, for the judge to check."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, ZERO, Expr
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import (
    INVERSE,
    cancelled,
    collected,
    common_factors,
    expanded,
    factored,
    is_same,
    multiplied_out,
)
from melon_proofs.symbolic.derive.algebra.known import GIVES_UP, Known, Letters, positive
from melon_proofs.symbolic.derive.algebra.parts import as_power, depends, exponent_of, ln, sigmoid_argument, sqrt
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    Term,
    identity,
    is_inner_product,
    links_of,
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
    transposed,
    value_of,
    zero,
)
from melon_proofs.symbolic.derive.rules import sums, tidying
from melon_proofs.symbolic.derive.rules.rule import math
from melon_proofs.symbolic.derive.rules.working import at_once, tidied


@dataclass(frozen=True)
class Sides:
    left: Expr
    right: Expr
    x: Expr  # the unknown

    def has(self, node: t.Node) -> bool:
        return depends(node, self.x)

    @property
    def gap(self) -> Expr:
        return t.subtract(self.left, self.right)

    @property
    def terms(self) -> list[Term]:
        """With everything on the left."""
        return [*terms_of(self.left), *(-term for term in terms_of(self.right))]

    @property
    def varying(self) -> list[Term]:
        return [term for term in self.terms if any(map(self.has, term.factors))]

    def to(self, left: Expr, right: Expr) -> "Sides":
        return Sides(left, right, self.x)


@dataclass(frozen=True)
class Move:
    why: Reason
    cases: tuple[Sides, ...]  # the equation holds just when one of them does
    claims: tuple[t.Compare, ...]
    needs: tuple[t.Condition, ...] = ()  # of a solution


def _equal(left: Expr, right: Expr) -> t.Compare:
    return t.Compare(left, "=", right)


def _scaled(why: Reason, before: Sides, after: Sides, change: Callable[[Expr], Expr] = lambda gap: gap) -> Move:
    return Move(why, (after,), (_equal(change(before.gap), after.gap),))


def _each_side(why: Reason, sides: Sides, change: Callable[[Expr], Expr]) -> Move | None:
    after = sides.to(change(sides.left), change(sides.right))
    return None if is_same(after.left, sides.left) and is_same(after.right, sides.right) else _scaled(why, sides, after)


def _reopened(term: Term, x: Expr) -> Term:
    """(a^T x) b as b a^T x, so that the unknown stands last."""
    for factor in term.above if term.chain and shape_of(term.chain[-1])[1] == ONE else ():
        for links in (links_of(factor), [transposed(link) for link in reversed(links_of(factor))]):
            if is_inner_product(factor) and links[-1] == x:
                return replace(term, above=tuple(f for f in term.above if f is not factor), chain=(*term.chain, *links))
    return term


def opening_sums(sides: Sides, known: Known) -> Move | None:
    def opened(node: Any) -> Any:
        sum_ = sums.as_sum(node)
        if sum_ is None or sum_.is_series:
            return node if isinstance(node, t.Notation | t.Variable) else map_parts(node, opened)
        terms = [part for term in expanded(sum_.body, sides.has) for part in _without_plain_brackets(term, sum_)]
        return sums.split(sum_, [_reopened(term, sides.x) for term in terms])

    is_inside = any(isinstance(node, t.Fold) and sides.has(node) for node in walk(sides.gap))
    return _each_side(By.SPLITTING_SUM(), sides, lambda side: plus(opened(side))) if is_inside else None


def _without_plain_brackets(term: Term, sum_: sums.Sum) -> list[Term]:
    """The sum of 1 - x_i is n less the sum of x_i, and that may cancel."""
    moving = [factor for factor in term.factors if sum_.varies(factor)]
    is_bracket = len(moving) == 1 and isinstance(moving[0], t.Add)
    return expanded(term.tree(), lambda factor: factor in moving) if is_bracket else [term]


def simplifying(sides: Sides, known: Known) -> Move | None:
    return _each_side(By.LIKE_TERMS(), sides, lambda side: at_once(side, tidying.PLAIN, known))


def dividing_each_term(sides: Sides, known: Known) -> Move | None:
    """By a number that all terms share, such as the 2 of a square's derivative."""
    shared = abs(common_factors(sides.terms)[0].coefficient) if len(sides.varying) > 1 else 1
    if shared == 1:
        return None
    left, right = (
        total((term * Term(1 / Fraction(shared)) for term in terms_of(side)), shape_of(side))
        for side in (sides.left, sides.right)
    )
    why = _dividing_by(Term(Fraction(shared)))
    return _scaled(why, sides, sides.to(left, right), lambda gap: t.Divide(gap, rational(shared)))


def _dividing_by(divisor: Term) -> Reason:
    if abs(divisor.coefficient.numerator) == 1 and not divisor.above:
        return By.MULTIPLYING_BOTH_SIDES(by=math(divisor.reciprocal().tree()))
    return By.DIVIDING_BOTH_SIDES(by=math(divisor.tree()))


def clearing_fractions(sides: Sides, known: Known) -> Move | None:
    """e^-x counts as a fraction where it stands beside another exponential."""
    powers = {factor for term in sides.varying for factor in term.above if exponent_of(factor) and sides.has(factor)}
    falling = [factor for factor in powers if term_of(as_power(factor)[1]).coefficient < 0 and len(powers) > 1]
    common = Term(above=tuple(power(E, opposite(as_power(factor)[1])) for factor in falling[:1]))
    for term in sides.varying:
        common *= Term(above=cancelled(Term(below=tuple(filter(sides.has, term.below))) * common).below)
    if not common.factors:
        return None

    def cleared(side: Expr) -> Expr:
        return total((cancelled(term * common, always=True) for term in terms_of(side)), shape_of(side))

    after = sides.to(cleared(sides.left), cleared(sides.right))
    return _scaled(By.MULTIPLYING_BOTH_SIDES(by=math(common.tree())), sides, after, partial(t.Multiply, common.tree()))


def _gathered(why: Reason, sides: Sides, varying: list[Term], left: Callable[[list[Term]], Expr]) -> Move | None:
    """The unknown on the left, with a plus sign, and the rest on the right."""
    is_negative = all(term.coefficient < 0 for term in varying) or term_of(left(varying)).coefficient < 0
    sign = -1 if is_negative else 1
    fixed = [-term if sign > 0 else term for term in sides.terms if term not in varying]
    right = total(sorted(collected(fixed), key=lambda term: term.coefficient < 0), shape_of(sides.left))
    after = sides.to(left([term if sign > 0 else -term for term in varying]), right)
    if after == sides:
        return None
    return _scaled(why, sides, after, t.Negate if sign < 0 else lambda gap: gap)


def isolating(sides: Sides, known: Known) -> Move | None:
    if len(sides.varying) != 1 or (len(sides.terms) == 1 and not sides.has(sides.right)):
        return None
    return _gathered(By.MOVING_TERMS(), sides, sides.varying, total) if sides.left != sides.varying[0].tree() else None


def _is_isolated(sides: Sides) -> bool:
    return len(terms_of(sides.left)) == 1 and not sides.has(sides.right)


def dividing(sides: Sides, known: Known) -> Move | None:
    fixed, varying = term_of(sides.left).split(sides.has)
    if not _is_isolated(sides) or fixed == Term():
        return None
    after = sides.to(varying.tree(), cancelled(term_of(sides.right) * fixed.reciprocal()).tree())
    return _scaled(_dividing_by(fixed), sides, after, lambda gap: t.Divide(gap, fixed.tree()))


def inverting(sides: Sides, known: Known) -> Move | None:
    term = term_of(sides.left)
    places = [at for at, link in enumerate(term.chain) if sides.has(link)]
    if not _is_isolated(sides) or len(places) != 1 or len(term.chain) < 2 or term.above or term.below:
        return None
    on_the_left = places[0] > 0
    cut = places[0] if on_the_left else 1
    before, after = times(*term.chain[:cut]), times(*term.chain[cut:])
    matrix, rest = (before, after) if on_the_left else (after, before)
    if len(set(shape_of(matrix))) > 1:
        return None
    inverse = matrix.base if isinstance(matrix, t.Power) and matrix.exponent == INVERSE else t.Power(matrix, INVERSE)

    def applied(expr: Expr) -> Expr:
        return t.Multiply(inverse, expr) if on_the_left else t.Multiply(expr, inverse)

    why = By.MULTIPLYING_ON_THE_LEFT if on_the_left else By.MULTIPLYING_ON_THE_RIGHT
    right = cancelled(term_of(applied(sides.right))).tree()
    return _scaled(why(by=math(inverse)), sides, sides.to(rest, right), applied)


def zero_product(sides: Sides, known: Known) -> Move | None:
    term = term_of(sides.left)
    if not _is_isolated(sides) or sides.right != ZERO or term.chain or not all(map(sides.has, term.above)):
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
    return Move(
        By.ZERO_PRODUCT(),
        tuple(sides.to(base, ZERO) for base in may_vanish),
        never or (_equal(sides.left, term.tree()),),
    )


def undoing(sides: Sides, known: Known) -> Move | None:
    """The inverse of the outermost function, on both sides."""
    left, right = sides.left, sides.right
    base, exponent = as_power(left)
    order = value_of(exponent)

    def both(why: Reason, inner: Expr, undo: Callable[[Expr], Expr], *needs: t.Condition) -> Move:
        after = sides.to(inner, at_once(undo(right), tidying.PLAIN, known))
        return Move(why, (after,), (_equal(undo(left), inner), _equal(undo(right), after.right)), needs)

    if not is_scalar(left) or not _is_isolated(sides):
        return None
    if (argument := sigmoid_argument(left)) is not None:
        bounds = (t.Compare(right, ">", ZERO), t.Compare(right, "<", ONE))
        return both(By.LOGIT_OF_BOTH_SIDES(), argument, lambda y: ln(over(y, minus(ONE, y))), *bounds)
    if isinstance(left, t.Function) and left.name in ("ln", "log") and not any(map(sides.has, left.arguments[1:])):
        return both(By.EXPONENTIAL_OF_BOTH_SIDES(), left.arguments[0], partial(power, (*left.arguments, E)[1]))
    if not sides.has(base):
        return both(By.LOGARITHM_OF_BOTH_SIDES(), exponent, lambda y: over(ln(y), ln(base)), positive(right))
    if isinstance(left, t.Function) and left.name == "abs":
        return _either_sign(By.EITHER_SIGN(), sides, left.arguments[0], right, t.Compare(right, r"\ge", ZERO))
    if order == 2:
        root = tidied(sqrt(right), known)
        return _either_sign(By.SQUARE_ROOTS(), sides, base, root, t.Compare(right, r"\ge", ZERO))
    if order and order.numerator == 1 < order.denominator:
        whole = rational(order.denominator)
        return both(
            By.POWER_OF_BOTH_SIDES(power=math(whole)), base, lambda y: power(y, whole), t.Compare(right, r"\ge", ZERO)
        )
    if order and order.denominator == 1 and order % 2 and order > 1:
        return both(By.ROOT_OF_BOTH_SIDES(), base, lambda y: t.Function("root", (y, exponent)))
    return None


def _either_sign(why: Reason, sides: Sides, inner: Expr, size: Expr, need: t.Condition) -> Move:
    squares = sides.gap if as_power(sides.left)[1] == TWO else t.subtract(power(sides.left, TWO), power(size, TWO))
    claim = _equal(squares, t.Multiply(t.subtract(inner, size), t.Add((inner, size))))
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

    return _gathered(By.ONE_LOGARITHM(), sides, terms, joined)


def multiplying_out(sides: Sides, known: Known) -> Move | None:
    def opened(side: Expr) -> Expr:
        return multiplied_out(side, lambda factor: sides.has(factor) or isinstance(factor, t.Add))

    return _each_side(By.MULTIPLYING_OUT(), sides, lambda side: opened(side) if sides.has(side) else side)


def collecting(sides: Sides, known: Known) -> Move | None:
    """When the unknown stands in each term in the same way."""
    terms = [_reopened(term, sides.x) for term in sides.varying]
    if len(terms) < 2:
        return None
    if all(term.chain[-1:] == (sides.x,) or term.chain[:1] == (sides.x,) for term in terms):
        return _gathered(By.COLLECTING(unknown=math(sides.x)), sides, sides.varying, partial(_matrix_times, sides))
    kernels = [term.split(sides.has)[1].tree() for term in terms]
    if not all(is_same(kernel, kernels[0]) for kernel in kernels):
        return None

    def taken_out(signed: list[Term]) -> Expr:
        return times(multiplied_out(total(term.split(sides.has)[0] for term in signed)), kernels[0])

    return _gathered(By.COLLECTING(unknown=math(kernels[0])), sides, sides.varying, taken_out)


def _matrix_times(sides: Sides, terms: list[Term]) -> Expr:
    terms = [_reopened(term, sides.x) for term in terms]
    on_the_left = all(term.chain[-1] == sides.x for term in terms)
    rests = [replace(term, chain=term.chain[:-1] if on_the_left else term.chain[1:]) for term in terms]
    if any(rest.chain for rest in rests):
        size = shape_of(sides.x)[0 if on_the_left else 1]
        rests.sort(key=lambda rest: not rest.chain and bool(rest.factors))  # A + cI, but I - cA
        rests = [replace(rest, chain=rest.chain or (identity(size),)) for rest in rests]
    return times(total(rests), sides.x) if on_the_left else times(sides.x, total(rests))


def factoring(sides: Sides, known: Known) -> Move | None:
    if not is_scalar(sides.left) or len(sides.terms) < 2:
        return None
    whole = total(collected(sides.terms))
    for form in (known.changed(whole, sp.factor), factored(whole) if terms_of(whole) else whole):
        varying = list(filter(sides.has, term_of(form).above))
        if len(varying) > 1 or any((value_of(as_power(factor)[1]) or 0) > 1 for factor in varying):
            return _scaled(By.FACTORING(), sides, sides.to(form, ZERO))
    return None


def quadratic_formula(sides: Sides, known: Known) -> Move | None:
    found = known.coefficients(sides.gap, sides.x) if is_scalar(sides.left) else None
    if found is None or len(found) != 3:
        return None
    c, b, a = found
    discriminant = known.changed(minus(power(b, TWO), times(t.number(4), a, c)), sp.expand)
    roots = [over(add(opposite(b), sqrt(discriminant)), times(TWO, a)) for add in (plus, minus)]
    claim = _equal(sides.gap, times(a, *(t.subtract(sides.x, root) for root in roots)))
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
        return _gathered(By.MOVING_TERMS(), sides, roots, total)
    after = sides.to(known.changed(power(sides.left, TWO), sp.expand), power(sides.right, TWO))
    sign = t.Compare(sides.right, r"\ge" if roots[0].coefficient > 0 else r"\le", ZERO)
    claim = _equal(power(sides.left, TWO), after.left)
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
    return Move(By.SOLVED_BY_SYMPY(), cases, ()) if roots else None


def against_zero(expr: Expr, x: Expr) -> Sides:
    return Sides(expr, zero(shape_of(expr)), x)


# The first that applies is made.
MOVES = (
    *(
        opening_sums,
        simplifying,
        dividing_each_term,
        isolating,
        clearing_fractions,
        dividing,
        zero_product,
        undoing,
        one_logarithm,
    ),
    *(inverting, collecting, squaring, multiplying_out, factoring, quadratic_formula, by_sympy),
)
