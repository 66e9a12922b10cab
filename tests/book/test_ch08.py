"""The ensembles of chapter 8, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import cohen_kappa_score, matthews_corrcoef
from sklearn.tree import DecisionTreeClassifier

from melon_proofs.book.ch03.melons import melon_points
from melon_proofs.book.ch08.boosting import best_alpha, boost, boosted_melons, stumps
from melon_proofs.book.ch08.diversity import agreement_beyond_chance, answers, correlation, pair_orders
from melon_proofs.book.ch08.voting import bags_by_omissions, majority_error


@pytest.mark.parametrize("voters", [1, 4, 7])
def test_the_error_of_a_majority(voters):
    assert majority_error(voters, 0.3) == pytest.approx(stats.binom.cdf(voters // 2, voters, 0.7))


def test_the_omissions_are_binomial():
    assert np.divide(bags_by_omissions(3, 3), 27**3) == pytest.approx(stats.binom.pmf(range(4), 3, 8 / 27))


def test_the_search_for_a_weight():
    oracle = optimize.minimize_scalar(lambda vote: 0.8 * np.exp(-vote) + 0.2 * np.exp(vote))
    assert best_alpha(np.array([0.8, 0.2]), np.array([1, -1]), np.ones(2)) == pytest.approx(oracle.x)


def test_the_stumps_include_the_one_that_a_tree_grows():
    points, labels = melon_points()[0].astype(float), boosted_melons()[0]
    grown = DecisionTreeClassifier(max_depth=1).fit(points, labels).predict(points)
    assert (stumps(points) == grown).all(axis=1).any()


def test_samme_has_the_same_errors_and_twice_the_weights(monkeypatch):
    """Its trees split by impurity and not by error, so our rounds choose among its stumps."""
    points, labels = melon_points()[0].astype(float), boosted_melons()[0]
    oracle = AdaBoostClassifier(n_estimators=3, random_state=0).fit(points, labels)
    grown = np.array([tree.predict(points) for tree in oracle.estimators_])
    monkeypatch.setattr("melon_proofs.book.ch08.boosting.stumps", lambda _: grown)
    rounds = boost(points, labels, 3)
    assert [now.error for now in rounds] == pytest.approx(oracle.estimator_errors_)
    assert [2 * now.alpha for now in rounds] == pytest.approx(oracle.estimator_weights_)


def test_eleven_rounds_fit_the_melons():
    labels, rounds = boosted_melons()
    assert np.sign(rounds[-1].next_votes).tolist() == labels.tolist()


@pytest.mark.parametrize("table", [(4, 1, 2, 3), (1, 5, 2, 1), (2, 4, 3, 6)])
def test_the_measures_of_diversity(table):
    both = answers(*table)
    odds = stats.fisher_exact(np.reshape(table, (2, 2))).statistic
    assert correlation(both) == pytest.approx(matthews_corrcoef(*both.T))
    assert np.mean(pair_orders(both)) == pytest.approx((odds - 1) / (odds + 1))
    assert float(agreement_beyond_chance(both)) == pytest.approx(cohen_kappa_score(*both.T))
