"""The statistics that compare learners, and their critical values."""

from fractions import Fraction
from typing import Any

import numpy as np

from melon_proofs.numeric.arrays.enumeration import all_vectors


def error_count_chances(m: int, rate: Any) -> list[Any]:
    """The chance of 0, 1, ... m errors, from listing which of the m samples are wrong."""
    patterns = np.bincount(all_vectors(m).sum(axis=1)).tolist()
    return [count * rate**wrong * (1 - rate) ** (m - wrong) for wrong, count in enumerate(patterns)]


def t_statistic(values: Any, mean: float = 0) -> Any:
    """Along the last axis."""
    return (values.mean(axis=-1) - mean) / (values.std(axis=-1, ddof=1) / np.sqrt(values.shape[-1]))


def five_by_two_statistic(differences: Any) -> Any:
    """The last two axes run over the five repeats and their two folds."""
    return differences[..., 0, :].mean(axis=-1) / np.sqrt(differences.var(axis=-1, ddof=1).mean(axis=-1))


def yates_statistic(first: int, second: int) -> Fraction:
    """Pearson's statistic for two counts that should be equal, with each deviation shortened by a half."""
    expected = Fraction(first + second, 2)
    return Fraction(sum((abs(count - expected) - Fraction(1, 2)) ** 2 / expected for count in (first, second)))


def rank_scatters(ranks: Any) -> tuple[Any, Any]:
    """The squared deviations of a table with a column for each algorithm: between the columns, and within them."""
    means = ranks.mean(axis=0)
    return len(ranks) * ((means - ranks.mean()) ** 2).sum(), ((ranks - means) ** 2).sum()


def friedman_statistic(ranks: Any) -> Any:
    """The scatter between the algorithms, in units of the sample variance of the ranks 1 to k. Ties are ignored."""
    untied = np.array([Fraction(rank + 1) for rank in range(ranks.shape[1])])
    return rank_scatters(ranks)[0] / untied.var(ddof=1)


def variance_ratio(ranks: Any) -> Any:
    """The F statistic of a two-way analysis of variance. Every row has the same mean, so rows explain nothing."""
    (between, within), (sets, algorithms) = rank_scatters(ranks), ranks.shape
    return (between / (algorithms - 1)) / (within / ((algorithms - 1) * (sets - 1)))


def range_quantile(k: int, chance: float) -> float:
    """The range of k standard normal numbers stays under this with that chance."""
    from scipy.optimize import brentq
    from scipy.special import ndtr

    lowest, step = np.linspace(-9, 9, 181, retstep=True)
    density = np.exp(-(lowest**2) / 2) / np.sqrt(2 * np.pi)

    def within(width: float) -> float:  # any of the k is the lowest, and the others lie within the width above it
        return float(k * (density * (ndtr(lowest + width) - ndtr(lowest)) ** (k - 1)).sum() * step)

    return float(brentq(lambda width: within(width) - chance, 0, 10))
