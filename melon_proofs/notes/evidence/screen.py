"""A fixed point at which hundreds of variants of one problem can be tried. What passes is only worth a real look."""

from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from random import Random

from mpmath import libmp

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.exact.relations import Truth, roughly_equal, truth_of
from melon_proofs.numeric.exact.runs import Budget, Run
from melon_proofs.numeric.failures import NoValue
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.matrices import Value, entries
from melon_proofs.numeric.numbers.scalars import Exact
from melon_proofs.numeric.sampling.draws import Sampler
from melon_proofs.numeric.sampling.points import Cell, Point, Space
from melon_proofs.numeric.sampling.repair import Repairer
from melon_proofs.numeric.sampling.survey import Survey, survey_of

_BITS = 80
_POINT_WORK = 24_000  # for meeting the conditions, in all tries together
_WORK = 60_000  # for all variants together
_ANALYTIC_WORK = 200_000
_VARIANT_WORK = 30  # for building and compiling one
_OFFSETS = ((2, 1, 0), (1, 2, 0), (1, 0), (4, 2, 1))  # of indices from their least values, in each try


def _share(random: Random, survey: Survey) -> Fraction:
    """Most formulas have a value between 0 and 1, and few accidents happen in steps of 1/64."""
    return Fraction(random.randrange(7, 58, 2), 64)


def _count(random: Random, survey: Survey) -> int:
    return random.randint(2, 13)


def as_float(value: Value) -> float | None:
    """None for a matrix, an infinity or no value."""
    if isinstance(value, Ball):
        return float(libmp.to_float(value.raw()))
    return float(value) if isinstance(value, int | Fraction) and -1e300 < value < 1e300 else None


def _analytic_parts(*sides: t.Expr) -> set[t.Node]:
    return set(filter(t.is_analytic, walk(*sides)))


class Screen:
    def __init__(
        self, problem: Problem, seed: int, start: "Screen | None" = None, wholes: tuple[int, ...] = ()
    ) -> None:
        """`start` is the screen of a like problem, whose point may meet the conditions already.

        `wholes` are tried first for sizes and indices, as offsets from their least values.
        """
        survey = survey_of(problem)
        self._problem, self._space, self._sampler = problem, Space(survey), Sampler(survey, seed)
        self._repairer = Repairer(problem.setting.conditions, self._space, self._sampler.random)
        self._is_rough = survey.has_decimals or problem.relation == r"\approx"
        self._budget = Budget(_ANALYTIC_WORK if survey.analytic else _WORK)
        self._estimated = _analytic_parts(problem.left, problem.right) if survey.analytic else set()
        self._wholes = wholes
        self._run: Run | None = None
        self._cells: dict[Cell, Exact] = start._cells if start else {}
        self.left: Value = None
        self.right: Value = None
        self._settle()

    @property
    def has_values(self) -> bool:
        return self.left is not None and self.right is not None

    @property
    def is_balanced(self) -> bool:
        return self.has_values and self._agree(self.left, self.right)

    @property
    def vanishes(self) -> bool:
        return self.has_values and all(abs(as_float(entry) or 0) < 1e-18 for entry in entries(self.left))

    @property
    def is_spent(self) -> bool:
        return self._run is None or self._budget.left < _VARIANT_WORK

    def _settle(self) -> None:
        """Find a point at which both sides have a value, or else one at which one of them has."""
        budget = Budget(_POINT_WORK)
        for attempt in range(len(_OFFSETS)):
            if not (point := self._point(attempt, budget)):
                continue
            run = Run(point, self._budget, _BITS)
            left, right = (self._value(side, run) for side in (self._problem.left, self._problem.right))
            if (left is None) + (right is None) < (self.left is None) + (self.right is None):
                self._run, self._cells, self.left, self.right = run, point.cells, left, right
            if left is not None and right is not None:
                return

    def _point(self, attempt: int, budget: Budget) -> Point | None:
        # Whole numbers are small, and take turns so that one cannot stand in for another.
        sizes, indices = cycle((2, 1, 3) if attempt < 2 else (1, 2)), cycle(_OFFSETS[attempt])
        if self._wholes and not attempt:
            sizes = indices = cycle(self._wholes)
        sampler = self._sampler  # the point must not hold the screen, which holds the point

        def draw(cell: Cell) -> Exact:
            offsets = sizes if cell.name in sampler.survey.sizes else indices
            return sampler.value(cell, _count if attempt % 2 else _share, lambda most: min(most, next(offsets)))

        point = Point(self._space, draw, None if attempt else self._cells)
        with suppress(NoValue, LookupError):  # a gathered condition may use an index outside its sum
            if self._repairer.meet(point, budget):
                return point
        return None

    def _value(self, expr: t.Expr, run: Run) -> Value:
        try:
            return self._space.interpreter.evaluator(expr)(run)
        except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, AssertionError):
            return None  # a variant need not be well formed: its shapes may clash, or an index be out of its scope

    def balances(self, variant: t.Expr, on_left: bool) -> bool:
        """Whether this variant of one side seems to equal the other side."""
        other = self.right if on_left else self.left
        if self._run is None or other is None:
            return False
        if self._budget.left < _WORK and self._estimated and not self._estimated.issuperset(_analytic_parts(variant)):
            return False  # the rest is kept for the variants that need no new estimate
        self._budget.spend(min(_VARIANT_WORK, self._budget.left))
        value = self._value(variant, self._run)
        return value is not None and self._agree(value, other)

    def _agree(self, value: Value, other: Value) -> bool:
        try:
            truth = roughly_equal(value, other) if self._is_rough else truth_of(value, "=", other, estimated=True)
        except (ArithmeticError, TypeError, ValueError):
            return False
        return truth is not Truth.FALSE
