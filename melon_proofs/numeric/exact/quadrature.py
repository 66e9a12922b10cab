"""Integrals by the double exponential rule, which copes with infinite ranges and with poles at the ends."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial, reduce
from typing import TypeAlias

from melon_proofs.numeric.exact.estimates import VANISHING, estimating, partwise, size
from melon_proofs.numeric.exact.runs import Run
from melon_proofs.numeric.failures import Imprecise, TooBig, Undefined, Unsure
from melon_proofs.numeric.numbers import balls, matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, order, sign
from melon_proofs.reasons.evaluation import Evaluation

Integrand: TypeAlias = Callable[[Scalar], Value]
BITS = 256
LEVELS = 8  # each halves the step
REACH = 6  # of the rule's own variable, which takes a node to within 2^-450 of an end
SETTLED = 32  # the bits on which two levels must agree. The finer one then has nearly twice as many
ROUGH = 10  # bits. Across a kink the levels settle slowly, which is enough to show a gross difference
NEGLIGIBLE = 56
DIVERGES = Evaluation.INTEGRAL_DIVERGES()


def integral(run: Run, integrand: Integrand, low: Scalar, high: Scalar, marks: list[Scalar]) -> Value:
    direction = order(high, low)
    if direction == 0:
        return 0
    ends = [low, high][::direction]
    for mark in [*marks, 0]:
        _insert(ends, mark)
    with estimating(run, BITS):
        try:
            pieces = [_piece(run, integrand, start, stop) for start, stop in itertools.pairwise(ends)]
        except Undefined as error:
            raise Unsure(Evaluation.INTEGRAND_WITHOUT_VALUE(why=error.reason)) from error
    if infinities := {piece.sign for piece in pieces if type(piece) is Infinite}:
        if len(infinities) > 1:
            raise Unsure(DIVERGES)
        return Infinite(direction * infinities.pop())
    return matrices.multiply(direction, reduce(matrices.add, pieces))


def _insert(ends: list[Scalar], mark: Scalar) -> None:
    try:
        sides = [order(mark, end) for end in ends]
    except Unsure:
        return  # it is as good as one of them
    if 0 not in sides and sides[0] != sides[-1]:
        ends.insert(sides.index(-1), mark)


@cache
def _node(place: float, endless: bool) -> tuple[Ball, Ball]:
    """A node's distance from the nearer end of (0, 1), or from the start of (0, ∞), and its weight.

    A place is a multiple of a power of 2, which a float holds exactly.
    """
    rise, fall = (balls.exp(balls.ball(side * Fraction(place), BITS)) for side in (1, -1))
    sinh, cosh = (rise - fall) * Fraction(3, 4), (rise + fall) * Fraction(3, 4)
    if endless:
        distance = balls.exp(sinh)
        return distance, distance * cosh
    distance = (1 + balls.exp(2 * sinh)).reciprocal()
    return distance, 2 * cosh * distance * (1 - distance)


def _piece(run: Run, integrand: Integrand, start: Scalar, stop: Scalar) -> Value:
    def term(place: float) -> Value:
        run.budget.spend(20)
        if type(start) is Infinite or type(stop) is Infinite:
            distance, weight = _node(place, True)
            x = start + distance if type(stop) is Infinite else stop - distance
        else:
            distance, weight = _node(abs(place), False)
            width = stop - start
            x, weight = (stop - width * distance if place > 0 else start + width * distance), width * weight
        return matrices.multiply(weight, integrand(x))

    terms = _first_level(term)
    if isinstance(terms, Infinite):
        return terms
    scale = max(map(size, terms.values()))
    kept = [place for place, value in terms.items() if size(value) >= scale - NEGLIGIBLE]
    first, last = max(min(kept) - 0.5, min(terms)), min(max(kept) + 0.5, max(terms))
    total = reduce(matrices.add, terms.values())
    estimate = matrices.multiply(Fraction(1, 2), total)
    for level in range(2, LEVELS + 1):
        fresh = [term(place) for place in _odd_multiples(0.5**level, first, last)]
        total, coarser = reduce(matrices.add, fresh, total), estimate
        estimate = matrices.multiply(Fraction(1, 2**level), total)
        scale = max(scale, *map(size, fresh))
        if scale == VANISHING and level >= 4:
            return estimate
        if level >= 3 and size(matrices.subtract(estimate, coarser)) <= scale - SETTLED:
            return partwise(partial(_with_error, scale), [estimate, coarser], run.bits)
    if size(matrices.subtract(estimate, coarser)) <= scale - ROUGH:
        return partwise(lambda levels: levels[0].widened(scale - ROUGH), [estimate], run.bits)
    raise Unsure(Evaluation.INTEGRAL_IMPRECISE())


def _with_error(scale: int, levels: list[Ball]) -> Ball:
    estimate, coarser = levels
    return estimate.widened(max(size(estimate - coarser) - 6, scale - NEGLIGIBLE + 8))


def _first_level(term: Callable[[float], Value]) -> dict[float, Value] | Infinite:
    """The terms at steps of a half, outwards until they have died away on both sides."""
    terms = {0.0: term(0.0)}
    scale = size(terms[0.0])
    infinities = set()
    for side in (-1, 1):
        outwards: list[Value] = []
        with suppress(Imprecise, TooBig):
            for step in range(1, 2 * REACH + 1):
                outwards.append(term(side * step / 2))
                terms[side * step / 2] = outwards[-1]
                scale = max(scale, size(outwards[-1]))
                if step >= 5 and (scale == VANISHING or size(outwards[-1]) < scale - NEGLIGIBLE):
                    outwards = [0]
                    break
        if outwards != [0]:
            infinities.add(_growth(outwards))
    if len(infinities) > 1:
        raise Unsure(DIVERGES)
    return infinities.pop() if infinities else terms


def _growth(terms: list[Value]) -> Infinite:
    """Of terms that did not die away. Even for 1/x they grow by over 3/5 at each step."""
    last = terms[-4:]
    if len(terms) >= 8 and all(type(value) is Ball and not value.holds_zero() for value in last):
        ratios = [later * earlier.reciprocal() for earlier, later in itertools.pairwise(last)]
        if all(order(ratio, Fraction(8, 5)) > 0 for ratio in ratios):
            return Infinite(sign(last[-1]))
    raise Unsure(DIVERGES)


def _odd_multiples(step: float, first: float, last: float) -> Iterator[float]:
    return (count * step for count in range(math.floor(first / step) + 1, math.ceil(last / step), 2))
