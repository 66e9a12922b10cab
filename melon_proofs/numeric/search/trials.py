"""Trying a problem at one point, with as many digits as that takes."""

from collections.abc import Iterable
from enum import Enum, auto

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem
from melon_proofs.numeric.exact.binders import HORIZON
from melon_proofs.numeric.exact.relations import AGREEING_BITS, Truth, roughly_equal, truth_of
from melon_proofs.numeric.exact.runs import BASE_BITS, Budget, Code, Run
from melon_proofs.numeric.failures import Imprecise, OutOfWork, Tied, TooBig, Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite
from melon_proofs.numeric.sampling.points import Point, Space
from melon_proofs.numeric.search import decimals
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.records import record

CHEAP_BITS = 640


class Outcome(Enum):
    CERTAIN = auto()  # it holds here, exactly or with a real gap
    CLOSE = auto()  # the sides agree to more digits than a gap is likely to hide behind
    FAILS = auto()
    EXPLAINED = auto()  # it fails or seems to, but rounding may explain that
    TIED = auto()  # the sides of a strict relation agree to many digits
    UNDEFINED = auto()
    DIVERGES = auto()  # a side is infinite, as the sum of x^k is outside the domain that is meant
    VACUOUS = auto()  # both sides are infinite. That speaks against nothing, and for nothing either
    UNSURE = auto()


@record
class Result:
    outcome: Outcome
    reason: Reason | None = None
    left: Value = None
    right: Value = None
    analytic: bool = False


class Trial:
    def __init__(self, problem: Problem, space: Space) -> None:
        self.problem = problem
        self._sides = [space.interpreter.evaluator(side) for side in (problem.left, problem.right)]
        self._printed, self._units = 0, None  # the side that is a printed result, and its last places
        if problem.relation in ("=", r"\approx"):
            for place, side in enumerate((problem.left, problem.right)):
                if units := decimals.units_of(side):
                    self._printed, self._units = place, units
        result = (problem.left, problem.right)[self._printed] if self._units else None
        self._roundable = decimals.roundable(problem, result) if space.survey.has_decimals else frozenset()
        sides = problem.left, problem.right
        claims_infinity = any(side in (t.INFINITY, t.Negate(t.INFINITY)) for side in sides)
        self._needs_convergence = space.survey.adds_up and not claims_infinity
        self._lenient = problem.relation == r"\approx" and not space.survey.unknowns
        self._relation = "=" if problem.relation == r"\approx" else problem.relation

    def at(self, point: Point, budget: Budget, most_bits: int = limits.PRECISION_BITS) -> Result:
        """Raises OutOfWork."""
        try:
            return self._settled(point, budget, most_bits)
        except Undefined as error:
            return Result(Outcome.UNDEFINED, error.reason)
        except Unsure as error:
            return Result(Outcome.UNSURE, error.reason)

    def _value_and_result(self, left: Value, right: Value) -> tuple[Value, Value]:
        return (left, right) if self._printed else (right, left)

    def _truth(self, left: Value, right: Value, estimated: bool) -> Truth:
        if self._units:
            return decimals.rounds_to(*self._value_and_result(left, right), self._units)
        if self._lenient:
            return roughly_equal(left, right)
        return truth_of(left, self._relation, right, estimated)

    def _is_coarse(self, left: Value, right: Value) -> bool:
        if not self._units or self.problem.relation != "=":
            return False
        return decimals.is_coarse(*self._value_and_result(left, right), self._units)

    def _settled(self, point: Point, budget: Budget, most_bits: int) -> Result:
        bits, failed_before = BASE_BITS, False
        while True:
            run = Run(point, budget, bits)
            try:
                left, right = (side(run) for side in self._sides)
                truth = self._truth(left, right, run.analytic)
            except Imprecise as error:
                if type(error) is Tied and bits >= CHEAP_BITS and 4 * run.span < bits - BASE_BITS:
                    return Result(Outcome.TIED, error.reason)
                if run.analytic or bits >= most_bits:
                    raise
                bits = min(4 * bits, most_bits)
                continue
            if point.space.survey.endless and _last_index(point) >= HORIZON:
                raise Unsure(Evaluation.MEMBERS_BEYOND_CONDITIONS())
            if truth is Truth.FALSE:
                rough = any(type(number) is Ball for side in (left, right) for number in matrices.entries(side))
                if failed_before or run.analytic or not rough:
                    return self._failure(point, run, left, right)
                bits, failed_before = 2 * bits, True  # the error bounds say so already; a second precision must too
            elif self._needs_convergence and type(left) is type(right) is Infinite:
                return Result(Outcome.VACUOUS, Evaluation.DIVERGES())
            elif self._is_coarse(left, right):
                return Result(Outcome.EXPLAINED, Evaluation.COARSE_ROUNDING())
            elif truth is Truth.CERTAIN or run.analytic or self._lenient:
                is_certain = truth is Truth.CERTAIN and not run.analytic
                return Result(Outcome.CERTAIN if is_certain else Outcome.CLOSE, left=left)
            else:
                # ln(1 + e^-x) and e^-x differ by the square of the smallest value met, so look that far.
                needed = min(2 * run.span + AGREEING_BITS + 16, limits.PRECISION_BITS)
                if run.span + AGREEING_BITS > limits.PRECISION_BITS or needed > most_bits:
                    raise TooBig(Evaluation.SCALES_TOO_FAR_APART())
                if needed <= bits:
                    return Result(Outcome.CLOSE)
                bits = needed

    def _failure(self, point: Point, run: Run, left: Value, right: Value) -> Result:
        if point.rough:
            return Result(Outcome.EXPLAINED, Evaluation.FAILS_ONLY_APPROXIMATELY())
        if self._needs_convergence and point.read and Infinite in (type(left), type(right)):
            return Result(Outcome.DIVERGES, Evaluation.DIVERGES(), left, right, analytic=True)
        if self._units and decimals.truncates_to(*self._value_and_result(left, right), self._units):
            return Result(Outcome.EXPLAINED, decimals.TRUNCATED)
        if self._roundable and left != right and self._rounding_explains(self._sides, point, run):
            return Result(Outcome.EXPLAINED, decimals.ROUNDED)
        if self._whole_number_explains(point, run):
            return Result(Outcome.EXPLAINED, decimals.ROUNDED_TO_WHOLE)
        return Result(Outcome.FAILS, left=left, right=right, analytic=run.analytic)

    def _whole_number_explains(self, point: Point, exact: Run) -> bool:
        if exact.analytic:
            return False
        interpreter = point.space.interpreter

        def value_of(part: t.Expr) -> Value:
            return None if interpreter.compiled(part).free else interpreter.evaluator(part)(exact)

        try:
            variants = decimals.unrounded(self.problem, value_of)
            return any(self._rounding_explains(map(interpreter.evaluator, sides), point, exact) for sides in variants)
        except OutOfWork:
            return False  # so long a calculation was not worked by hand

    def _rounding_explains(self, sides: Iterable[Code], point: Point, exact: Run) -> bool:
        run = Run(point, exact.budget, exact.bits, self._roundable)
        try:
            left, right = (side(run) for side in sides)
            return self._truth(left, right, estimated=False) is not Truth.FALSE
        except (Undefined, Unsure):
            return True


def _last_index(point: Point) -> int:
    return max((index for cell in point.read for index in cell.indices if type(index) is int), default=0)
