"""How far the mean of bounded, independent draws can stray from its expectation.

Every margin here is a finite-sample bound, and none rests on a normal approximation. The empirical Bernstein bound is
theorem 4 of Maurer and Pontil, "Empirical Bernstein bounds and sample variance penalization" (2009).
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.reasons.passing import Passing

FALSE_ALARM_BUDGET = 1e-5  # the chance at most that any simulation of a run rejects a true statement
SIMULATIONS = 1000  # the budget is cut into this many shares, so a share does not depend on what else is run
SHARE = FALSE_ALARM_BUDGET / SIMULATIONS


@dataclass(frozen=True)
class Estimate:
    """A summary of draws. A draw may be a vector or a matrix, and then so are the mean and the variance."""

    draws: int
    mean: NDArray[np.float64]
    variance: NDArray[np.float64]  # of the sample, with divisor n - 1
    width: float  # of the interval that holds every draw
    exact_variance: float | None = None

    @property
    def bound(self) -> str:
        return "Hoeffding or " + ("empirical Bernstein" if self.exact_variance is None else "Bernstein")

    def margin(self, false_alarm: float) -> NDArray[np.float64]:
        """Each entry of the mean lies this near its expectation, except with chance `false_alarm` for that entry."""
        if self.exact_variance is not None:  # neither margin depends on the draws, so the choice costs nothing
            known = bernstein(self.draws, self.width, self.exact_variance, false_alarm)
            return np.full_like(self.mean, min(known, hoeffding(self.draws, self.width, false_alarm)))
        observed = empirical_bernstein(self.draws, self.width, self.variance, false_alarm / 2)
        return np.asarray(np.minimum(observed, hoeffding(self.draws, self.width, false_alarm / 2)))


def estimate(draws: Any, between: tuple[float, float], exact_variance: float | None = None) -> Estimate:
    """Raises ValueError for draws that no bound applies to."""
    values = np.asarray(draws, dtype=np.float64)
    low, high = map(float, between)
    if values.ndim == 0 or len(values) < 2 or values.size == 0:
        raise BadInput(Passing.TOO_FEW_DRAWS())
    if not -math.inf < low < high < math.inf:
        raise BadInput(Passing.BAD_BOUNDS(bounds=str(between)))
    if not np.isfinite(values).all():
        raise BadInput(Passing.DRAW_NOT_FINITE())
    if values.min() < low or values.max() > high:
        raise BadInput(
            Passing.DRAWS_OUT_OF_BOUNDS(low=f"{values.min():g}", high=f"{values.max():g}", bounds=str(between))
        )
    if exact_variance is not None and not exact_variance >= 0:
        raise BadInput(Passing.BAD_VARIANCE(value=str(exact_variance)))
    mean, variance = np.asarray(values.mean(axis=0)), np.asarray(values.var(axis=0, ddof=1))
    return Estimate(len(values), mean, variance, high - low, None if exact_variance is None else float(exact_variance))


def hoeffding(draws: int, width: float, false_alarm: float) -> float:
    return width * math.sqrt(math.log(2 / false_alarm) / (2 * draws))


def bernstein(draws: int, width: float, variance: float, false_alarm: float) -> float:
    log = math.log(2 / false_alarm)
    return math.sqrt(2 * variance * log / draws) + 2 * width * log / (3 * draws)


def empirical_bernstein(
    draws: int, width: float, variance: NDArray[np.float64], false_alarm: float
) -> NDArray[np.float64]:
    log = math.log(4 / false_alarm)
    return np.sqrt(2 * variance * log / draws) + 7 * width * log / (3 * (draws - 1))
