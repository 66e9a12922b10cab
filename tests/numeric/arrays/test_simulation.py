import math

import numpy as np
import pytest
from scipy.stats import binom

from melon_proofs.numeric.arrays.simulation import SHARE, estimate


@pytest.mark.parametrize("chance", [0.001, 0.05, 0.5])
@pytest.mark.parametrize("known_variance", [False, True])
def test_a_margin_is_missed_no_more_often_than_it_says(chance, known_variance):
    draws, false_alarm, missed = 400, 0.05, 0.0
    for hits in range(draws + 1):
        found = estimate(np.arange(draws) < hits, (0, 1), chance * (1 - chance) if known_variance else None)
        missed += binom.pmf(hits, draws, chance) * (abs(found.mean - chance) > found.margin(false_alarm))
    assert missed <= false_alarm


@pytest.mark.parametrize(("law", "mean"), [("normal", 0), ("exponential", 1), ("lognormal", math.exp(0.5))])
def test_draws_with_no_bounds_get_a_margin_that_tells_a_near_miss(law, mean):
    found = estimate(getattr(np.random.RandomState(0), law)(size=100_000))
    assert not found.is_bounded
    assert abs(found.mean - mean) < found.margin(SHARE) < 0.06 * found.variance**0.5


def test_a_small_variance_narrows_the_margin():
    narrow, wide = (estimate(np.tile([0.5 - spread, 0.5 + spread], 50_000), (0, 1)) for spread in (0.01, 0.5))
    assert narrow.margin(SHARE) < wide.margin(SHARE) / 10
    assert wide.margin(SHARE) == pytest.approx(math.sqrt(math.log(4 / SHARE) / 200_000))


@pytest.mark.parametrize(
    ("draws", "between", "message"),
    [
        ([0.5], (0, 1), "at least two"),
        ([0.5, np.nan], (0, 1), "NaN"),
        ([0.5, 2], (0, 1), "not between"),
        ([0.5, 2], (3, 0), "low before high"),
        ([0.5, 2], (0, np.inf), "at least 1,000"),
        ([2] * 1000, None, "shows nothing"),
        (np.tan(np.linspace(-1.5707, 1.5707, 5000)), None, "shows nothing"),
    ],
)
def test_draws_that_no_bound_fits_are_refused(draws, between, message):
    with pytest.raises(ValueError, match=message):
        estimate(draws, between)
