"""Moves that bring the unknown to one side, and free it of sums and factors."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import (
    INVERSE,
    cancelled,
    collected,
    common_factors,
    expanded,
    is_same,
    multiplied_out,
)
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import as_power, exponent_of
from melon_proofs.symbolic.derive.algebra.terms import (
    E,
    Term,
    identity,
    is_inner_product,
    links_of,
    opposite,
    plus,
    power,
    rational,
    term_of,
    terms_of,
    times,
    total,
    transposed,
    zero,
)
from melon_proofs.symbolic.derive.rules import sums, tidying
from melon_proofs.symbolic.derive.rules.rule import math
from melon_proofs.symbolic.derive.rules.working import at_once
from melon_proofs.symbolic.derive.solving.sides import Move, Sides, each_side, gathered, scaled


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
    return each_side(By.SPLITTING_SUM(), sides, lambda side: plus(opened(side))) if is_inside else None


def _without_plain_brackets(term: Term, sum_: sums.Sum) -> list[Term]:
    """The sum of 1 - x_i is n less the sum of x_i, and that may cancel."""
    moving = [factor for factor in term.factors if sum_.varies(factor)]
    is_bracket = len(moving) == 1 and isinstance(moving[0], t.Add)
    return expanded(term.tree(), lambda factor: factor in moving) if is_bracket else [term]


def simplifying(sides: Sides, known: Known) -> Move | None:
    return each_side(By.LIKE_TERMS(), sides, lambda side: at_once(side, tidying.PLAIN, known))


def cancelling_across(sides: Sides, known: Known) -> Move | None:
    terms = collected(sides.terms)
    if len(collected(sides.varying)) + 2 > len(sides.varying) or len(terms) == len(sides.terms):
        return None
    shape = shape_of(sides.left)
    return scaled(By.CANCELLING_ACROSS(), sides, sides.to(total(terms, shape), zero(shape)))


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
    return scaled(why, sides, sides.to(left, right), lambda gap: t.Divide(gap, rational(shared)))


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
    common = cancelled(common)

    def cleared(side: Expr) -> Expr:
        return total((cancelled(term * common, always=True) for term in terms_of(side)), shape_of(side))

    after = sides.to(cleared(sides.left), cleared(sides.right))
    return scaled(By.MULTIPLYING_BOTH_SIDES(by=math(common.tree())), sides, after, partial(t.Multiply, common.tree()))


def clearing_inverses(sides: Sides, known: Known) -> Move | None:
    x, inverse = sides.x, t.Power(sides.x, INVERSE)
    on_the_left = any(term.chain[:1] == (inverse,) for term in sides.varying)
    if not on_the_left and not any(term.chain[-1:] == (inverse,) for term in sides.varying):
        return None

    def applied(expr: Expr) -> Expr:
        return t.Multiply(x, expr) if on_the_left else t.Multiply(expr, x)

    left, right = (
        total((cancelled(term_of(applied(term.tree()))) for term in terms_of(side)), shape_of(side))
        for side in (sides.left, sides.right)
    )
    why = By.MULTIPLYING_ON_THE_LEFT if on_the_left else By.MULTIPLYING_ON_THE_RIGHT
    return scaled(why(by=math(x)), sides, sides.to(left, right), applied)


def isolating(sides: Sides, known: Known) -> Move | None:
    if len(sides.varying) != 1 or (len(sides.terms) == 1 and not sides.has(sides.right)):
        return None
    return gathered(By.MOVING_TERMS(), sides, sides.varying, total) if sides.left != sides.varying[0].tree() else None


def dividing(sides: Sides, known: Known) -> Move | None:
    fixed, varying = term_of(sides.left).split(sides.has)
    if not sides.is_isolated or fixed == Term():
        return None
    after = sides.to(varying.tree(), cancelled(term_of(sides.right) * fixed.reciprocal()).tree())
    return scaled(_dividing_by(fixed), sides, after, lambda gap: t.Divide(gap, fixed.tree()))


def inverting(sides: Sides, known: Known) -> Move | None:
    term = term_of(sides.left)
    places = [at for at, link in enumerate(term.chain) if sides.has(link)]
    if not sides.is_isolated or len(places) != 1 or len(term.chain) < 2 or term.above or term.below:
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
    return scaled(why(by=math(inverse)), sides, sides.to(rest, right), applied)


def multiplying_out(sides: Sides, known: Known) -> Move | None:
    def opened(side: Expr) -> Expr:
        return multiplied_out(side, lambda factor: sides.has(factor) or isinstance(factor, t.Add))

    return each_side(By.MULTIPLYING_OUT(), sides, lambda side: opened(side) if sides.has(side) else side)


def collecting(sides: Sides, known: Known) -> Move | None:
    """When the unknown stands in each term in the same way."""
    terms = [_reopened(term, sides.x) for term in sides.varying]
    if len(terms) < 2:
        return None
    if all(term.chain[-1:] == (sides.x,) or term.chain[:1] == (sides.x,) for term in terms):
        return gathered(By.COLLECTING(unknown=math(sides.x)), sides, sides.varying, partial(_matrix_times, sides))
    kernels = [term.split(sides.has)[1].tree() for term in terms]
    if not all(is_same(kernel, kernels[0]) for kernel in kernels):
        return None

    def taken_out(signed: list[Term]) -> Expr:
        return times(multiplied_out(total(term.split(sides.has)[0] for term in signed)), kernels[0])

    return gathered(By.COLLECTING(unknown=math(kernels[0])), sides, sides.varying, taken_out)


def _matrix_times(sides: Sides, terms: list[Term]) -> Expr:
    terms = [_reopened(term, sides.x) for term in terms]
    on_the_left = all(term.chain[-1] == sides.x for term in terms)
    rests = [replace(term, chain=term.chain[:-1] if on_the_left else term.chain[1:]) for term in terms]
    if any(rest.chain for rest in rests):
        size = shape_of(sides.x)[0 if on_the_left else 1]
        rests.sort(key=lambda rest: not rest.chain and bool(rest.factors))  # A + cI, but I - cA
        rests = [replace(rest, chain=rest.chain or (identity(size),)) for rest in rests]
    return times(total(rests), sides.x) if on_the_left else times(sides.x, total(rests))
