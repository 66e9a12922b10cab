"""The Bayes classifiers of chapter 7, against scikit-learn and SciPy."""

from itertools import pairwise

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import mutual_info_score
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, VALUES
from melon_proofs.book.ch07 import hidden_variables, network_tables
from melon_proofs.book.ch07.dependence import root_by_umbilicus
from melon_proofs.book.ch07.estimates import LABELS, MEASURES, bell, melons, of_class, priors, value_shares
from melon_proofs.book.ch07.models import coin_chances, fit_normal, log_densities, mutual_information, simplex_mean
from melon_proofs.book.datasets import dataset
from melon_proofs.book.procedures.random_inputs import labelled_points

CLASSES = [LABELS.index(row["ripe"]) for row in melons()]


def test_the_fitted_normal_and_its_density():
    points = np.random.default_rng(0).normal(size=(20, 3))
    mean, covariance = fit_normal(points)
    oracle = GaussianMixture(1, reg_covar=0, init_params="random", random_state=0).fit(points)
    assert mean == pytest.approx(oracle.means_[0])
    assert covariance == pytest.approx(oracle.covariances_[0])
    assert log_densities(points, mean, covariance) == pytest.approx(
        stats.multivariate_normal(mean, covariance).logpdf(points)
    )


def test_lda_gives_the_posterior_odds_of_normal_classes():
    points, labels = labelled_points(np.random.default_rng(0), 12, 20)
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(points, labels)
    zero, one = (log_densities(points, mean, oracle.covariance_) for mean in oracle.means_)
    assert one - zero + np.log(20 / 12) == pytest.approx(oracle.decision_function(points))


@pytest.mark.parametrize("smooth", [False, True])
def test_the_shares_are_those_of_categorical_naive_bayes(smooth):
    codes = [[list(VALUES[name]).index(row[name]) for name in ATTRIBUTES] for row in melons()]
    oracle = CategoricalNB(alpha=1 if smooth else 1e-14).fit(codes, CLASSES)
    for name, logs in zip(ATTRIBUTES, oracle.feature_log_prob_, strict=True):
        ours = [list(value_shares(of_class(label), name, smooth).values()) for label in LABELS]
        assert np.array(ours, dtype=float) == pytest.approx(np.exp(logs))
    assert list(priors().values()) == pytest.approx(np.exp(oracle.class_log_prior_))


def test_the_curves_differ_from_gaussian_naive_bayes_by_their_divisor():
    oracle = GaussianNB(var_smoothing=0).fit(dataset("watermelon_3_0").floats(*MEASURES), CLASSES)
    for label, means, variances, n in zip(LABELS, oracle.theta_, oracle.var_, oracle.class_count_, strict=True):
        assert [bell(label, name).mean for name in MEASURES] == pytest.approx(means)
        assert [bell(label, name).variance for name in MEASURES] == pytest.approx(variances * n / (n - 1))
    sugar = stats.norm(oracle.theta_[LABELS.index(RIPE), 1], oracle.var_[LABELS.index(RIPE), 1] ** 0.5)
    assert sugar.pdf(0.460) == pytest.approx(0.669, abs=5e-4)


@pytest.mark.parametrize("counts", [(8, 9), (6, 2, 0), (10, 7, 3), (0, 0, 0, 1)])
def test_the_posterior_mean_is_dirichlets(counts):
    assert simplex_mean(np.array(counts)) == pytest.approx(stats.dirichlet.mean(np.add(counts, 1)))


@pytest.mark.parametrize("label", LABELS)
def test_mutual_information(label):
    columns = ([row[name] for row in of_class(label)] for name in ("root", "umbilicus"))
    assert mutual_information(root_by_umbilicus(label)) == pytest.approx(mutual_info_score(*columns))


def test_the_search_finds_the_frequencies():
    samples = network_tables.random_samples(np.random.default_rng(0))
    a, b, c = samples.T
    frequencies = [a.mean(), b[a == 0].mean(), b[a == 1].mean(), c[b == 0].mean(), c[b == 1].mean()]
    assert network_tables.searched_tables(samples)[:, 1] == pytest.approx(frequencies, abs=1e-6)


def test_each_round_on_the_coins_raises_the_expectation_and_the_likelihood():
    tosses = hidden_variables.TOSSES
    for old, new in pairwise(hidden_variables.coin_rounds(tosses, 0.6, 0.62, 5)):
        before, after = coin_chances(tosses, old), coin_chances(tosses, new)
        assert before == pytest.approx(np.transpose([s * stats.bernoulli(p).pmf(tosses).prod(axis=1) for s, p in old]))
        assert (before / before.sum(axis=1, keepdims=True) * np.log(after / before)).sum() > 0
        assert hidden_variables.log_likelihood(tosses, new) > hidden_variables.log_likelihood(tosses, old)
