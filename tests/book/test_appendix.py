"""The appendix's procedures against SciPy and scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import linalg, stats
from sklearn.decomposition import TruncatedSVD

from melon_proofs.book.appendix import conjugate_prior, distributions, divergence, factoring


@pytest.mark.parametrize("n", range(1, 6))
def test_the_determinant(n):
    A = np.random.default_rng(n).normal(size=(n, n))
    assert factoring.determinant(A) == pytest.approx(linalg.det(A))


@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_fitted_factors_multiply_to_the_truncated_svd(k):
    rng = np.random.default_rng(k)
    A, svd = rng.normal(size=(6, 4)), TruncatedSVD(k, random_state=0)
    W, C = factoring.best_factors(A, k)
    assert np.allclose(W @ C, svd.inverse_transform(svd.fit_transform(A)))


def test_the_moments_of_a_density_that_is_steep_at_one_end():
    found = distributions.moments_of_density(lambda x: x**-0.2 * (1 - x) ** 2, 0, 1)
    assert found == pytest.approx(stats.beta.stats(0.8, 3))


def test_counts_are_multinomial():
    chances = distributions.count_chances([Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)], 4)
    expected = stats.multinomial.pmf(list(chances), 4, [1 / 2, 1 / 3, 1 / 6])
    assert [float(chance) for chance in chances.values()] == pytest.approx(expected)


def test_dirichlet_moments():
    alpha = np.array([1.3, 2, 4.5])
    mean, covariance = distributions.dirichlet_moments(alpha)
    assert mean == pytest.approx(stats.dirichlet.mean(alpha))
    assert covariance == pytest.approx(stats.dirichlet.cov(alpha))


def test_the_updated_belief_is_a_beta_density():
    mu, density = conjugate_prior.updated_belief(2, 1.5, [1, 0, 1])
    assert density == pytest.approx(stats.beta.pdf(mu, 4, 2.5))


def test_the_extra_length_is_the_relative_entropy():
    found = divergence.extra_length([0] * 9 + [1], divergence.BENT, divergence.FAIR)
    assert found == pytest.approx(stats.entropy([0.9, 0.1], [0.5, 0.5]))
