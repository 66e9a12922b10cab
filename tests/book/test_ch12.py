"""Chapter 12's procedures against SciPy."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy import optimize, stats

from melon_proofs.book.ch12 import labellings, tails


def test_sums_of_coins_are_binomial():
    assert tails.sum_chances([0.7, 0.3], 12) == pytest.approx(stats.binom.pmf(range(13), 12, 0.3))


def test_samples_are_multinomial():
    counts, chances = tails.all_samples([0.2, 0.3, 0.5], 7)
    assert chances == pytest.approx(stats.multinomial.pmf(counts, 7, [0.2, 0.3, 0.5]))
    assert chances.sum() == pytest.approx(1)


@pytest.mark.parametrize("delta", [0.01, 0.2, 0.7])
def test_the_rarely_exceeded_value_is_a_quantile(delta):
    found = tails.rarely_exceeded(np.arange(31), tails.sum_chances([0.7, 0.3], 30), delta)
    assert found == stats.binom.isf(delta, 30, 0.3)


@pytest.mark.parametrize(("m", "epsilon"), [(1, 0.7), (10, 0.1), (10, 0.5), (37, 0.13), (100, 0.1), (100, 0.9)])
def test_the_uniform_gap_is_kolmogorovs(m, epsilon):
    assert tails.uniform_gap_chance(m, epsilon) == pytest.approx(stats.kstwo.sf(epsilon, m), abs=1e-9)


def is_separable(points, labels):
    rows = (1 - 2 * np.array(labels))[:, None] * np.column_stack([points, np.ones(len(points))])
    return optimize.linprog(np.zeros(3), A_ub=rows, b_ub=-np.ones(len(points)), bounds=(None, None)).success


@pytest.mark.parametrize("points", list(combinations([(0, 0), (1, 1), (3, 3), (4, 0), (2, 1), (0, 3)], 4))[::2])
def test_half_planes_give_the_labellings_that_a_linear_program_separates(points):
    separable = {labels for labels in product((0, 1), repeat=4) if is_separable(points, labels)}
    assert labellings.by_half_planes(points) == separable


def test_one_hypothesis_is_the_poorest_class_and_all_of_them_the_richest():
    everything = list(product((-1, 1), repeat=4))
    assert (labellings.vc_dimension(everything), labellings.rademacher(everything)) == (4, 1)
    assert (labellings.vc_dimension(everything[:1]), labellings.rademacher(everything[:1])) == (0, 0)


def test_the_mean_complexity_is_the_mean_over_all_samples():
    functions, chances = np.array([[1, -1, 1], [-1, -1, 1], [1, 1, -1]]), np.array([0.2, 0.3, 0.5])
    samples = [list(sample) for sample in product(range(3), repeat=3)]
    listed = sum(chances[sample].prod() * labellings.rademacher(functions[:, sample]) for sample in samples)
    assert labellings.mean_rademacher(functions, chances, 3) == pytest.approx(listed)
