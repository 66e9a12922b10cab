"""Running the function at one point, and telling a disagreement from the rounding of floating point."""

import inspect
import warnings
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from mpmath import libmp
from numpy.typing import NDArray

from melon_proofs import limits
from melon_proofs.agreement.parameters import Argument, values_at
from melon_proofs.formula.problem import Problem
from melon_proofs.numeric.exact.runs import Budget, Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import ball
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar
from melon_proofs.numeric.sampling.points import Point, Space
from melon_proofs.numeric.search.trials import Outcome, Result, Trial
from melon_proofs.reasons.agreement import Agreement

TOLERANCE = {2: 5e-2, 4: 1e-3}  # relative, by the bytes of a float that is returned
DOUBLE_TOLERANCE = 1e-7
MILD = 1e3  # inputs further than this from 1 can cancel or overflow in right code
MILD_BITS = 20  # the same for the exponentials on the way
_NUDGES = 4
_NOISE_FACTOR = 100

Floats = NDArray[np.float64]


class FunctionTrial(Trial):
    """The left side is what the function returns, and the right the formula's exact value."""

    def __init__(self, function: Callable[..., Any], arguments: list[Argument], problem: Problem, space: Space) -> None:
        super().__init__(problem, space)
        self._function, self.arguments = function, arguments
        self._formula = space.interpreter.evaluator(problem.right)
        self._ends = {end: space.interpreter.evaluator(end) for own in arguments for _, end in own.reaches}

    def at(self, point: Point, budget: Budget, most_bits: int = limits.PRECISION_BITS) -> Result:
        run = Run(point, budget)
        try:
            exact = self._formula(run)
            expected = np.array(matrices.each(_as_float, exact), dtype=np.float64)
            values = values_at(self.arguments, point, lambda end: int(self._ends[end](run)))
        except Undefined as error:
            return Result(Outcome.UNDEFINED, error.reason)
        except Unsure as error:
            return Result(Outcome.UNSURE, error.reason)
        except OverflowError:
            return Result(Outcome.UNSURE)
        if not np.isfinite(expected).all():
            return Result(Outcome.UNSURE)
        result = self._compared(values, expected)
        is_mild = run.span <= MILD_BITS and not point.rough and all(map(_is_mild, values))
        if result.outcome is Outcome.FAILS and not is_mild:
            return Result(Outcome.UNSURE)
        return Result(result.outcome, result.reason, result.left, exact)

    def _compared(self, values: list[Any], expected: Floats) -> Result:
        try:
            returned = self._called(values)
        except Exception as error:
            return Result(Outcome.FAILS, Agreement.FUNCTION_RAISED(kind=type(error).__name__, error=str(error)))
        found = _as_numbers(returned)
        if found is None:
            return Result(Outcome.FAILS, Agreement.NO_NUMBERS_RETURNED(kind=type(returned).__name__))
        if found.squeeze().shape != expected.squeeze().shape:
            shapes = {"found": str(found.shape), "needed": str(expected.squeeze().shape)}
            return Result(Outcome.FAILS, Agreement.RETURNED_SHAPE(**shapes))
        tolerance = TOLERANCE.get(found.itemsize, DOUBLE_TOLERANCE) if found.dtype.kind == "f" else DOUBLE_TOLERANCE
        found = found.reshape(expected.shape).astype(np.float64)
        gap = np.abs(found - expected).max()
        if gap <= tolerance * max(np.abs(expected).max(), 1):
            return Result(Outcome.CLOSE)
        if gap <= _NOISE_FACTOR * self._noise(values, found, tolerance):
            return Result(Outcome.UNSURE)
        return Result(Outcome.FAILS, left=found.tolist())

    def _noise(self, values: list[Any], found: Floats, tolerance: float) -> float:
        """How far the result moves when the inputs that were rounded move in their last digits."""
        random, moves = np.random.default_rng(0), [0.0]
        for _ in range(_NUDGES):
            try:
                nudged = self._called([_nudged(value, random, tolerance**2) for value in values])
                moves.append(np.abs(np.reshape(nudged, found.shape) - found).max())
            except Exception:  # it was no more than a probe
                continue
        return float(np.nanmax(moves))

    def _called(self, values: list[Any]) -> Any:
        pairs = [(argument.parameter, deepcopy(value)) for argument, value in zip(self.arguments, values, strict=True)]
        in_order = [value for own, value in pairs if own.kind is inspect.Parameter.POSITIONAL_ONLY]
        by_name = {own.name: value for own, value in pairs if own.kind is not inspect.Parameter.POSITIONAL_ONLY}
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return self._function(*in_order, **by_name)


def _as_float(number: Scalar) -> float:
    return number.sign * np.inf if type(number) is Infinite else float(libmp.to_float(ball(number, 80).raw()))


def _as_numbers(returned: object) -> NDArray[Any] | None:
    try:
        array = np.asarray(returned)
        if array.dtype.kind == "O" and returned is not None:  # fractions, or very long integers
            return array.astype(np.float64)
        return array if array.dtype.kind in "biuf" else None
    except (TypeError, ValueError):
        return None


def _is_mild(value: Any) -> bool:
    sizes = np.abs(np.asarray(value, dtype=np.float64))
    return bool(((sizes == 0) | ((sizes >= 1 / MILD) & (sizes <= MILD))).all())


def _nudged(value: Any, random: np.random.Generator, step: float) -> Any:
    """Halves, quarters and the like are exact in floating point, so a tie between them is a real one."""
    array = np.asarray(value)
    if array.dtype.kind != "f":
        return value
    moved = array * (1 + step * random.standard_normal(array.shape) * (array * 1024 % 1 != 0))
    return moved if array.ndim else float(moved)
