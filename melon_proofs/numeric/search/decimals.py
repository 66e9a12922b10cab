"""Printed decimals: a result is compared at its digits, and nothing is refuted that rounding explains."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import map_parts, rewrite, unknown_names, walk
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.exact.relations import Truth
from melon_proofs.numeric.failures import Imprecise, NoValue, Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, is_exact, order, sign
from melon_proofs.reasons.evaluation import Evaluation

Sides: TypeAlias = tuple[t.Expr, t.Expr]
ValueOf: TypeAlias = Callable[[t.Expr], Value]
ROUNDED = Evaluation.ROUNDED_INPUTS()
ROUNDED_TO_WHOLE = Evaluation.ROUNDED_TO_WHOLE()
TRUNCATED = Evaluation.TRUNCATED_RESULT()
_LEAST_ROUNDED = 10  # a single digit is too often near some value by chance
_MOST_UNROUNDINGS = 16
_PLACES_BY_HAND = (2, 3, 4)
_MOST_PARTS_BY_HAND = 100
_ONE_UNIT = [Fraction(1)]
_WORKED_OUT = (t.Number, t.Add, t.Multiply, t.Divide, t.Power, t.Function, t.Fold)


def _literals(expr: t.Expr) -> list[t.Number] | None:
    """The numbers of a side that is nothing but a written number, or a matrix of them, in reading order."""
    match expr:
        case t.Number():
            return [expr]
        case t.Notation(meaning=inner) | t.Negate(inner):
            return _literals(inner)
        case t.Transpose(t.Matrix(rows)):
            return _literals(t.Matrix(tuple(zip(*rows, strict=True))))
        case t.Matrix(rows):
            cells = [_literals(cell) for row in rows for cell in row]
            return [cell[0] for cell in cells if cell] if all(cell and len(cell) == 1 for cell in cells) else None
        case _:
            return None


def units_of(side: t.Expr) -> list[Fraction] | None:
    """For each entry of a printed decimal, the unit of its last place. A whole entry has the finest of the others."""
    numbers = _literals(side) or []
    finest = max((number.places for number in numbers if number.places is not None), default=None)
    if finest is None:
        return None
    return [Fraction(10) ** -(finest if number.places is None else number.places) for number in numbers]


def roundable(problem: Problem, result: t.Expr | None) -> frozenset[int]:
    """The ids of the decimals that may have been rounded before they were used.

    They are those of two or more places, and those of one place that first appear on the right of an equality.
    Between numbers alone, two significant digits will do, as in 2.6. So will one, in a lone number that is only close.
    """
    left, right = ([] if side is result else _decimals(side) for side in (problem.left, problem.right))
    found = [number for number in (*left, *right) if number.places not in (0, 1)]
    if result is None and problem.relation in ("=", r"\approx"):
        inputs = {number.value for number in left}
        found += [number for number in right if number.value not in inputs]
    if problem.relation == r"\approx" and result is problem.right:
        found += [number for number in left if _literals(problem.left) or (number.places and number.value > 1)]
    if _is_calculation(problem):
        found += [number for number in (*left, *right) if number.value > 1 and number.value.denominator > 1]
    return frozenset(map(id, found))


def _decimals(side: t.Expr) -> list[t.Number]:
    return [node for node in walk(side) if isinstance(node, t.Number) and node.places is not None]


def _is_calculation(problem: Problem) -> bool:
    return problem.relation in ("=", r"\approx") and not unknown_names(problem.left, problem.right)


def unrounded(problem: Problem, value_of: ValueOf) -> Iterator[Sides]:
    """Other sides that the author of a calculation may have worked with."""
    if _is_calculation(problem):
        yield from _before_rounding_to_whole((problem.left, problem.right), value_of)
        yield from _before_cutting_off((problem.left, problem.right))


def _replaced(sides: Sides, chosen: Mapping[int, t.Node]) -> Sides:
    left, right = (rewrite(side, lambda node: chosen.get(id(node), node)) for side in sides)
    return left, right


def _before_rounding_to_whole(sides: Sides, value_of: ValueOf) -> Iterator[Sides]:
    """Inner whole numbers give way to parts of the other side that round to them, as 267 does to 800/3."""
    options: dict[int, list[t.Node]] = {}  # by the id of a number
    for side, other in (sides, sides[::-1]):
        for number in () if _literals(side) else walk(side):
            if isinstance(number, t.Number) and (sources := list(_rounding_to(number, other, value_of))):
                options[id(number)] = [*sources, number]
    for parts in islice(product(*options.values()), _MOST_UNROUNDINGS if options else 0):
        yield _replaced(sides, dict(zip(options, parts, strict=True)))


def _before_cutting_off(sides: Sides) -> Iterator[Sides]:
    """An input that was cut off, as 2.66 was from 8/3, is within half a unit of 2.665."""
    inputs = (number for side in sides if not _literals(side) for number in _decimals(side))
    middles = {
        id(number): t.Add((number, t.Number(Fraction(10) ** -(number.places or 0) / 2)))
        for number in inputs
        if _may_be_cut_off(number)
    }
    if middles:
        yield _replaced(sides, middles)


def _may_be_cut_off(number: t.Number) -> bool:
    """It has two places and two significant digits, and is no round share, such as 0.25."""
    digits = number.value * Fraction(10) ** (number.places or 0)
    return (number.places or 0) > 1 and digits > _LEAST_ROUNDED and (20 * number.value).denominator > 1


def rounded_on_the_way(problem: Problem) -> Iterator[Problem]:
    """Each inner value is rounded before it is used, as by hand: three thirds make 0.99, and 25 pi makes 78.50."""

    def rounded(places: int, node: t.Node) -> t.Node:
        if not isinstance(node, (*_WORKED_OUT, t.Constant)) or any(isinstance(x, t.Bound) for x in walk(node)):
            return node
        with suppress(NoValue, TypeError, OverflowError):  # a matrix or an infinite value stays as it is
            value = value_at(node, problem.setting, {})
            short = round(Fraction(float(value)), places)
            if abs(short) * 10**places >= _LEAST_ROUNDED:
                return t.Number(short)
        return node

    is_by_hand = (
        _is_calculation(problem) and units_of(problem.right) and len([*walk(problem.left)]) <= _MOST_PARTS_BY_HAND
    )
    for places in _PLACES_BY_HAND if is_by_hand else ():
        yield replace(problem, left=map_parts(problem.left, partial(rewrite, rule=partial(rounded, places))))


def _rounding_to(number: t.Number, side: t.Expr, value_of: ValueOf) -> Iterator[t.Expr]:
    if number.places is not None or number.value.denominator != 1 or number.value < _LEAST_ROUNDED:
        return
    for part in (node for node in walk(side) if isinstance(node, _WORKED_OUT)):
        with suppress(Undefined, Unsure):
            value = value_of(part)
            is_inexact = (is_exact(value) or type(value) is Ball) and order(value, number.value) != 0
            rounding = value, number.value, _ONE_UNIT
            if is_inexact and rounds_to(*rounding) is Truth.CERTAIN and not is_coarse(*rounding):
                yield part


def _gaps(value: Value, printed: Value, units: list[Fraction]) -> list[tuple[Scalar, Scalar, Fraction]]:
    values, shown = map(matrices.entries, matrices.paired(value, printed))
    return list(zip(values, shown, units * (len(shown) // len(units)), strict=True))


def rounds_to(value: Value, printed: Value, units: list[Fraction]) -> Truth:
    """Ties may go either way."""
    doubtful = False
    for exact, shown, unit in _gaps(value, printed, units):
        try:
            if order(exact, shown + unit / 2) > 0 or order(exact, shown - unit / 2) < 0:
                return Truth.FALSE
        except Imprecise:
            doubtful = True
    if doubtful:
        raise Imprecise(Evaluation.ROUNDING_TIE())
    return Truth.CERTAIN


def is_coarse(value: Value, printed: Value, units: list[Fraction]) -> bool:
    """Whether a rounding loses too much to be written with =. So 0.5 x 0.5 is neither 0.2 nor 0.3, and 0.01 is not 0.0.

    A value that could be written in full must keep two significant digits, and three if it is a tie.
    """

    def loses(exact: Scalar, shown: Scalar, unit: Fraction) -> bool:
        if shown == 0 and unit > Fraction(1, 1000):
            return bool(exact != 0) and not (type(exact) is Ball and exact.holds_zero())
        if not is_exact(exact) or exact == shown or (100 * exact / unit).denominator != 1:
            return False
        return bool(abs(shown) < unit * (100 if 2 * abs(exact - shown) == unit else 10))

    gaps = _gaps(value, printed, units)
    return len(gaps) == 1 and loses(*gaps[0])


def truncates_to(value: Value, printed: Value, units: list[Fraction]) -> bool:
    """Whether each entry is rounded or cut off."""

    def fits(exact: Scalar, shown: Scalar, unit: Fraction) -> bool:
        if type(exact) is Infinite:
            return False
        outwards = (sign(shown) or sign(exact)) * (exact - shown)
        return order(outwards, -unit / 2) >= 0 > order(outwards, unit)

    try:
        return all(fits(*gap) for gap in _gaps(value, printed, units))
    except Imprecise:
        return False
