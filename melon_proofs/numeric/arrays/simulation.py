"""How far the mean of independent draws can stray from its expectation.

For bounded draws every margin is a finite-sample bound, and none rests on a normal approximation. The empirical
Bernstein bound is theorem 4 of Maurer and Pontil, "Empirical Bernstein bounds and sample variance penalization" (2009).

No such bound exists for draws without bounds, since a value too rare to be seen can move the mean anywhere. They get
the same formula with the range that was seen for the width, which a heavy tail widens by itself. That is calibrated,
not guaranteed.
"""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.reasons import Reason
from melon_proofs.reasons.margins import Margin
from melon_proofs.reasons.passing import Passing

Sizes: TypeAlias = float | NDArray[np.float64]  # one for all entries, or one for each
FALSE_ALARM_BUDGET = 1e-5  # the chance at most that any simulation of a run rejects a true statement
SIMULATIONS = 1000  # the budget is cut into this many shares, so a share does not depend on what else is run
SHARE = FALSE_ALARM_BUDGET / SIMULATIONS
FEWEST_UNBOUNDED = 1000  # draws
HEAVIEST_SHARE = 0.2  # of the sum of squares that one draw may have. With more, the variance or the mean may not exist


@dataclass(frozen=True)
class Estimate:
    """A summary of draws. A draw may be a vector or a matrix, and then so are the mean and the variance."""

    draws: int
    mean: NDArray[np.float64]
    variance: NDArray[np.float64]  # of the sample, with divisor n - 1
    width: Sizes  # of the interval that holds every draw, or that was seen for each entry
    exact_variance: float | None = None
    is_bounded: bool = True  # only then is the chance of a false alarm guaranteed

    @property
    def bound(self) -> Reason:
        if self.exact_variance is None:
            return Margin.ESTIMATED_VARIANCE() if self.is_bounded else Margin.ESTIMATED_VARIANCE_UNBOUNDED()
        return Margin.KNOWN_VARIANCE() if self.is_bounded else Margin.KNOWN_VARIANCE_UNBOUNDED()

    def margin(self, false_alarm: float) -> NDArray[np.float64]:
        """Each entry of the mean lies this near its expectation, except with chance `false_alarm` for that entry."""
        if self.exact_variance is not None:  # neither margin depends on the draws, so the choice costs nothing
            margin = bernstein(self.draws, self.width, self.exact_variance, false_alarm)
        else:
            false_alarm /= 2
            margin = empirical_bernstein(self.draws, self.width, self.variance, false_alarm)
        if self.is_bounded:
            margin = np.minimum(margin, hoeffding(self.draws, self.width, false_alarm))
        return np.asarray(margin + np.zeros_like(self.mean))


def estimate(draws: Any, between: tuple[float, float] | None = None, exact_variance: float | None = None) -> Estimate:
    """With no `between`, draws that all lie from 0 to 1 are taken for shares. Raises BadInput."""
    values = np.asarray(draws, dtype=np.float64)
    if values.ndim == 0 or len(values) < 2 or values.size == 0:
        raise BadInput(Passing.TOO_FEW_DRAWS())
    if not np.isfinite(values).all():
        raise BadInput(Passing.DRAW_NOT_FINITE())
    least, most = values.min(), values.max()
    low, high = map(float, between or ((0, 1) if least >= 0 and most <= 1 else (-math.inf, math.inf)))
    if not low < high:
        raise BadInput(Passing.BAD_BOUNDS(bounds=str(between)))
    if least < low or most > high:
        raise BadInput(Passing.DRAWS_OUT_OF_BOUNDS(low=f"{least:g}", high=f"{most:g}", bounds=str(between)))
    if exact_variance is not None and not 0 <= exact_variance < math.inf:
        raise BadInput(Passing.BAD_VARIANCE(value=str(exact_variance)))
    mean, variance = np.asarray(values.mean(axis=0)), np.asarray(values.var(axis=0, ddof=1))
    known = None if exact_variance is None else float(exact_variance)
    if high - low < math.inf:
        return Estimate(len(values), mean, variance, high - low, known)
    if len(values) < FEWEST_UNBOUNDED:
        raise BadInput(Passing.TOO_FEW_UNBOUNDED_DRAWS(count=FEWEST_UNBOUNDED))
    squares = (values - mean) ** 2
    if known is None and (least == most or (squares.max(axis=0) > HEAVIEST_SHARE * squares.sum(axis=0)).any()):
        raise BadInput(Passing.TAILS_TOO_HEAVY())
    # An entry that never varies still has the rounding error of its mean.
    return Estimate(len(values), mean, variance, np.ptp(values, axis=0) + 1e-6 * np.abs(mean), known, is_bounded=False)


def hoeffding(draws: int, width: Sizes, false_alarm: float) -> Sizes:
    return width * math.sqrt(math.log(2 / false_alarm) / (2 * draws))


def bernstein(draws: int, width: Sizes, variance: float, false_alarm: float) -> Sizes:
    log = math.log(2 / false_alarm)
    return math.sqrt(2 * variance * log / draws) + 2 * width * log / (3 * draws)


def empirical_bernstein(draws: int, width: Sizes, variance: NDArray[np.float64], false_alarm: float) -> Sizes:
    log = math.log(4 / false_alarm)
    return np.sqrt(2 * variance * log / draws) + 7 * width * log / (3 * (draws - 1))
