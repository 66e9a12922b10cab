"""The procedures behind ROC curves, averages and significance tests, against scikit-learn and SciPy."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, LeaveOneOut, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from melon_proofs.book.ch02 import significance, tuning, underfitting
from melon_proofs.book.ch02.binomial import critical_count, scanned_rates
from melon_proofs.book.ch02.comparing_several import table_2_5
from melon_proofs.book.ch02.comparing_two import approximate_p, exact_p
from melon_proofs.book.ch02.confusion import f_score, harmonic_mean
from melon_proofs.book.ch02.f_weighting import higher_score
from melon_proofs.book.ch02.macro_micro import labelings, macro_f1, one_against_rest, pooled
from melon_proofs.book.ch02.roc import area_under, mean_cost, roc_points
from melon_proofs.book.ch02.split_exercises import majority_error


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_roc_curve_and_its_area_with_tied_scores(rng):
    labels, scores = np.repeat([1, 0], [7, 9]), rng.integers(6, size=16)
    points = roc_points(scores[:7].tolist(), scores[7:].tolist())
    fpr, tpr, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
    assert_allclose(np.array(points, dtype=float), np.column_stack([fpr, tpr]))
    assert area_under(points) == pytest.approx(metrics.roc_auc_score(labels, scores))


def test_the_normalised_cost_is_a_weighted_error_rate(rng):
    labels, scores = np.repeat([1, 0], [7, 9]), rng.integers(6, size=16)
    prices = np.where(labels == 1, 5, 2)
    cost = mean_cost(scores[:7].tolist(), scores[7:].tolist(), 3, miss=5, alarm=2)
    assert cost / prices.mean() == pytest.approx(1 - metrics.accuracy_score(labels, scores >= 3, sample_weight=prices))


def test_macro_and_micro_averages(rng):
    for truth, predicted in labelings(3, rng):
        matrices = one_against_rest(truth, predicted, 3)
        precision, recall, mean_f1, _ = metrics.precision_recall_fscore_support(truth, predicted, average="macro")
        assert macro_f1(matrices) == pytest.approx(harmonic_mean(precision, recall))
        assert f_score(matrices).mean() == pytest.approx(mean_f1)
        assert f_score(pooled(matrices)) == pytest.approx(metrics.f1_score(truth, predicted, average="micro"))


@pytest.mark.parametrize("m", [5, 10, 13])
def test_the_binomial_test(m):
    assert_allclose(significance.error_count_chances(m, 0.3), stats.binom.pmf(range(m + 1), m, 0.3))
    assert critical_count(m, Fraction(3, 10), Fraction(1, 20)) == stats.binom.ppf(0.95, m, 0.3)


@pytest.mark.parametrize("m", [5, 7, 11])
def test_the_likeliest_rate_at_any_size(m):
    assert_allclose([case.value for case in scanned_rates(m)], np.arange(1, m) / m, atol=1e-7)


def test_a_beta_just_above_1_still_favours_recall():
    found = higher_score(1 + Fraction(1, 10**13), deep=False)
    assert np.array_equal(found.value, np.sign(found.inputs["R"] - found.inputs["P"]))


def test_the_t_statistic_alone_and_paired(rng):
    first, second = rng.uniform(size=(2, 10))
    assert significance.t_statistic(first, 0.4) == pytest.approx(stats.ttest_1samp(first, 0.4).statistic)
    assert significance.t_statistic(first - second) == pytest.approx(stats.ttest_rel(first, second).statistic)


def test_the_five_by_two_statistic_follows_t5_only_after_scaling(rng):
    statistic = significance.five_by_two_statistic(rng.normal(size=(20_000, 5, 2)))
    assert stats.kstest(np.sqrt(2) * statistic, stats.t(5).cdf).pvalue > 1e-6
    assert stats.kstest(statistic, stats.t(5).cdf).pvalue < 1e-6


@pytest.mark.parametrize(("first", "second"), [(5, 10), (12, 3), (0, 7)])
def test_mcnemars_p_values(first, second):
    assert exact_p(first, second) == pytest.approx(stats.binomtest(first, first + second).pvalue)
    statistic = float(significance.yates_statistic(first, second))
    assert approximate_p(first, second) == pytest.approx(stats.chi2.sf(statistic, 1))


def test_friedmans_statistic_is_scipys_unless_ranks_tie(rng):
    ranks = np.array([rng.permutation(4) + 1 for _ in range(6)])
    assert significance.friedman_statistic(ranks) == pytest.approx(stats.friedmanchisquare(*ranks.T).statistic)
    assert stats.friedmanchisquare(*table_2_5().astype(float).T).statistic == pytest.approx(7.6)


@pytest.mark.parametrize(("k", "chance"), [(2, 0.95), (5, 0.9), (7, 0.95)])
def test_the_quantiles_of_the_range(k, chance):
    assert significance.range_quantile(k, chance) == pytest.approx(stats.studentized_range.ppf(chance, k, np.inf))


@pytest.mark.parametrize("splitter", [StratifiedKFold(10), LeaveOneOut()])
def test_the_majority_learner(splitter):
    points, labels = np.zeros((100, 1)), [0, 1] * 50
    accuracy = cross_val_score(DummyClassifier(), points, labels, cv=splitter).mean()
    assert majority_error(labels, list(splitter.split(points, labels))) == pytest.approx(1 - accuracy)


@pytest.mark.parametrize("degree", [1, 2, 6])
def test_the_errors_of_the_three_fits(degree):
    x, y = underfitting.TRAINING[:, None], underfitting.TRAINING**2 + underfitting.NOISE
    model, new = make_pipeline(PolynomialFeatures(degree), LinearRegression()).fit(x, y), underfitting.NEW
    errors = [metrics.mean_squared_error(truth, model.predict(at)) for at, truth in ((x, y), (new[:, None], new**2))]
    assert_allclose(underfitting.errors(degree), errors, atol=1e-8)


class ShrunkenMean(BaseEstimator):
    def __init__(self, setting=1):
        self.setting = setting

    def fit(self, x, y):
        self.answer_ = self.setting * np.mean(y)
        return self

    def score(self, x, y):
        return -np.mean((self.answer_ - y) ** 2)


def test_tuning_and_retraining_is_a_grid_search_that_refits():
    search, x = GridSearchCV(ShrunkenMean(), {"setting": [0.5, 1]}, cv=[([0, 1], [2, 3])]), np.zeros((4, 1))
    found = [
        (-search.fit(x, labels).best_score_, -search.score(x, np.array([0, 1])))
        for labels in np.array(list(product((0, 1), repeat=4)), dtype=float)
    ]
    ours = tuning.every_data_set().value
    assert_allclose(np.mean(found, axis=0), [float(ours["validation"]), float(ours["retrained"])])
