"""The procedures of chapter 11, against scikit-learn and NumPy's decompositions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import mutual_info_score

from melon_proofs.book.ch04.melons import melons
from melon_proofs.book.ch04.purity import gain
from melon_proofs.book.ch11 import low_rank, penalised, subsets

X, y = np.random.default_rng(0).normal(size=(10, 3)), np.random.default_rng(1).normal(size=10)


@pytest.mark.parametrize("attributes", [["texture"], ["color", "surface"], ["root", "sound", "umbilicus"]])
def test_the_gain_of_a_subset_is_mutual_information(attributes):
    joint = [" ".join(row[attribute] for attribute in attributes) for row in melons()]
    nats = mutual_info_score(joint, [row["ripe"] for row in melons()])
    assert gain(subsets.joint_split(melons(), attributes)) == pytest.approx(nats / np.log(2))


def test_ridge():
    w = penalised.ridge(X, y, 2)
    assert_allclose(w, Ridge(alpha=2, fit_intercept=False).fit(X, y).coef_)
    assert_allclose(w, KernelRidge(alpha=2).fit(X, y).dual_coef_ @ X)


@pytest.mark.parametrize("penalty", [0.1, 2, 50])
def test_both_ways_to_the_lasso(penalty):
    expected = Lasso(alpha=penalty / (2 * len(y)), fit_intercept=False, tol=1e-12).fit(X, y).coef_
    assert_allclose(penalised.lasso(X, y, penalty), expected, atol=1e-8)
    assert_allclose(penalised.proximal_path(X, y, penalty, penalised.steepest_bend(X), 1000)[-1], expected, atol=1e-8)


def test_fitting_in_turn_finds_the_leading_singular_term():
    U, sigma, Vh = np.linalg.svd(X)
    assert_allclose(np.outer(*low_rank.best_outer_product(X)), sigma[0] * np.outer(U[:, 0], Vh[0]), atol=1e-8)


def test_the_sweep_finds_the_spectral_norm():
    pair = X[:, :2] / 3
    assert low_rank.worst_distortion(pair) == pytest.approx(np.linalg.norm(pair.T @ pair - np.eye(2), 2), abs=1e-5)


def test_the_nuclear_norm():
    assert low_rank.nuclear_norm(X) == pytest.approx(np.linalg.norm(X, "nuc"))
