"""Distributions as weighted points. Densities are given only up to a factor, and are normalised by adding them up."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats


def mean_and_covariance(points: Any, weights: Any) -> tuple[Any, Any]:
    """A point is a number or a row. Exact if the points and weights are."""
    points, weights = np.asarray(points), np.asarray(weights)
    mean = weights @ points / weights.sum()
    return mean, ((points - mean).T * weights) @ (points - mean) / weights.sum()


def nodes(low: float, high: float) -> tuple[Floats, Floats]:
    """Points and widths for integrating (the tanh-sinh rule). They crowd at the ends, where a density may be steep."""
    t, spacing = np.linspace(-3, 3, 241, retstep=True)
    share = 1 / (1 + np.exp(-np.pi * np.sinh(t)))
    return low + (high - low) * share, (high - low) * spacing * np.pi * np.cosh(t) * share * (1 - share)


def moments_of_density(height: Callable[[Floats], Any], low: float, high: float) -> tuple[Any, Any]:
    x, widths = nodes(low, high)
    return mean_and_covariance(x, widths * height(x))


def count_chances(chances: Sequence[Fraction], draws: int) -> dict[tuple[int, ...], Fraction]:
    """The chance of each vector of counts, from every sequence of draws."""
    found: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for drawn in product(range(len(chances)), repeat=draws):
        found[tuple(map(drawn.count, range(len(chances))))] += prod(chances[k] for k in drawn)
    return found


def dirichlet_moments(alpha: Floats) -> tuple[Floats, Floats]:
    """For three shares: the first takes a part of the whole, and the second a part of what is left."""
    x, widths = nodes(0, 1)
    first, part = (grid.ravel() for grid in np.meshgrid(x, x))
    shares = np.column_stack([first, (1 - first) * part, (1 - first) * (1 - part)])
    areas = np.outer(widths, widths).ravel() * (1 - first)
    return mean_and_covariance(shares, areas * (shares ** (alpha - 1)).prod(axis=1))
