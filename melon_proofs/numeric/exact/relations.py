"""Whether two values stand in a relation, when either may carry an error."""

import math
from enum import Enum, auto
from fractions import Fraction

from melon_proofs.formula.tree import Relation
from melon_proofs.numeric.exact.operations import SIGNS, holds
from melon_proofs.numeric.failures import Imprecise, Tied, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, is_exact, magnitude, order, sign
from melon_proofs.reasons.evaluation import Evaluation

AGREEING_BITS = 64
ESTIMATED_BITS = 24  # for values that come from a limit, series or integral
MARGIN = 16  # by which the error of such an estimate is multiplied


class Truth(Enum):
    CERTAIN = auto()
    CLOSE = auto()  # true unless the sides differ by less than their tiny errors
    FALSE = auto()


def truth_of(left: Value, relation: Relation, right: Value, estimated: bool) -> Truth:
    """Raises Imprecise when the errors are too large to say, or when the relation is strict and they overlap."""
    left, right = matrices.paired(left, right)
    if relation not in SIGNS:
        return _definiteness(left, relation, right)
    orders, doubtful = [], False
    for first, second in zip(matrices.entries(left), matrices.entries(right), strict=True):
        try:
            orders.append(_order(first, second, estimated))
        except Imprecise:
            doubtful = True
    wanted = SIGNS[relation]
    if relation == r"\ne":
        if any(orders):
            return Truth.CERTAIN
    elif any(found is not None and found not in wanted for found in orders):
        return Truth.FALSE
    if doubtful:
        raise Imprecise(Evaluation.SIDES_IMPRECISE())
    if None in orders and 0 not in wanted:
        raise Tied(Evaluation.SIDES_TIED())
    return Truth.FALSE if relation == r"\ne" else Truth.CLOSE if None in orders else Truth.CERTAIN


def _order(left: Scalar, right: Scalar, estimated: bool) -> int | None:
    """The sign of left - right, or None if they agree to many digits."""
    if type(left) is Infinite or type(right) is Infinite:
        return order(left, right)
    gap = left - right
    if type(gap) is not Ball or not gap.radius:
        return sign(gap)
    if abs(gap.middle) > gap.radius * (MARGIN if estimated else 1):
        return sign(gap)
    clear = [magnitude(side) for side in (left, right) if side != 0 and not (type(side) is Ball and side.holds_zero())]
    if gap.error_magnitude() > max(clear, default=0) - (ESTIMATED_BITS if estimated else AGREEING_BITS):
        raise Imprecise
    return None


def _definiteness(left: Value, relation: Relation, right: Value) -> Truth:
    try:
        return Truth.CERTAIN if holds(left, relation, right) else Truth.FALSE
    except Imprecise:
        gap = matrices.subtract(left, right)
        if matrices.is_definite(gap, relation == r"\succ", lambda number: _order(number, 0, False) or 0):
            return Truth.CLOSE
        raise


def roughly_equal(left: Value, right: Value) -> Truth:
    """≈ with no printed digits to go by: true when close or rounded, false only when grossly off."""
    truths = list(map(_roughly, *map(matrices.entries, matrices.paired(left, right))))
    if Truth.FALSE in truths:
        return Truth.FALSE
    if None in truths:
        raise Unsure(Evaluation.CLOSENESS_UNSTATED())
    return Truth.CLOSE


def _roughly(left: Scalar, right: Scalar) -> Truth | None:
    gap, first, second = (_absolute(number) for number in (left - right, left, right))
    if order(20 * gap, second) <= 0 or (type(right) is int and order(2 * gap, _last_place(right)) <= 0):
        return Truth.CLOSE
    if left == 0 or right == 0:
        return Truth.FALSE if order(gap, Fraction(3, 4)) > 0 else None
    if order(first, 20 * second) > 0 or order(second, 20 * first) > 0:
        return Truth.FALSE
    if _is_order_of_magnitude(second) and sign(left) == sign(right):
        return Truth.CLOSE if order(first, 3 * second) < 0 < order(3 * first, second) else None
    apart = order(gap, Fraction(3, 4)) > 0 and order(3 * gap, first + second) > 0
    return Truth.FALSE if apart else None


def _is_order_of_magnitude(size: Scalar) -> bool:
    """Whether it is a power of ten so far from 1 that no leading digit is meant."""
    far = max(size, 1 / Fraction(size)) if is_exact(size) else 0
    return bool(far >= 10**6 and far == 10 ** round(math.log10(far.numerator)))


def _absolute(number: Scalar) -> Scalar:
    return -number if (number.middle if type(number) is Ball else number) < 0 else number


def _last_place(whole: int) -> int:
    """100 for 1200, but 10 for 100: a round number keeps two digits."""
    place = 1
    while whole % (10 * place) == 0 and abs(whole) >= 100 * place:
        place *= 10
    return place
