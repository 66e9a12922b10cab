"""Exact chances of large deviations."""

from math import lgamma
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.numeric.arrays.enumeration import Rows, all_compositions


def sum_chances(one_draw: Any, m: int) -> Floats:
    """The chances of the sums 0, 1, ... of m independent draws, from those of a single draw."""
    chances: Floats = np.ones(1)
    for _ in range(m):
        chances = np.convolve(chances, one_draw)
    return chances


def deviations(one_draw: list[float], m: int) -> tuple[Any, Any]:
    """How far the average can be above its expectation, and the chances. The values are evenly spread over [0, 1]."""
    chances = sum_chances(one_draw, m)
    averages = np.linspace(0, 1, len(chances))
    return averages - averages @ chances, chances


def all_samples(chances: Any, m: int) -> tuple[Rows, Floats]:
    """Every vector of counts of m independent draws, and its chance."""
    counts = all_compositions(m, len(chances))
    log_factorial = np.array([lgamma(count + 1) for count in range(m + 1)])
    return counts, np.exp(log_factorial[m] - log_factorial[counts].sum(axis=1) + counts @ np.log(chances))


def rarely_exceeded(values: Floats, chances: Floats, delta: float) -> float:
    """The least of the values that is exceeded with chance at most delta."""
    falling = np.argsort(-values)
    return float(values[falling][np.argmax(np.cumsum(chances[falling]) > delta)])


def uniform_gap_chance(m: int, epsilon: float) -> float:
    """The chance that, of m uniform points in [0, 1], the share below some t is more than epsilon away from t.

    Follow the count of a Poisson process from left to right, strike out the paths that stray, and keep those that end
    at m. Given its count, such a process is uniform points.
    """
    gates = [(i / m - epsilon, 0, i - 1) for i in range(1, m + 1)] + [(i / m + epsilon, i + 1, m) for i in range(m)]
    arrivals, count, before = np.arange(1, 25), np.eye(1, m + 1)[0], 0.0
    for t, fewest, most in [*sorted(gate for gate in gates if 0 < gate[0] < 1), (1.0, m, m)]:
        rate = m * (t - before)
        pieces = int(rate) + 1  # short enough that 25 arrivals in one are out of the question
        piece = np.exp(-rate / pieces) * np.cumprod([1, *(rate / pieces / arrivals)])
        for _ in range(pieces):
            count = np.convolve(count, piece)[: m + 1]
        count[:fewest], count[most + 1 :], before = 0, 0, t
    return max(0.0, float(1 - count[m] / np.exp(m * np.log(m) - m - lgamma(m + 1))))
