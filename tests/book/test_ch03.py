"""The linear models of chapter 3, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, special
from scipy.spatial.distance import pdist
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from melon_proofs.book.ch03.logistic import log_loss, newton_steps, sigmoid
from melon_proofs.book.ch03.melons import melon_direction, melon_points
from melon_proofs.book.ch03.newton import melon_design
from melon_proofs.book.ch03.output_codes import codewords, least_distance
from melon_proofs.book.ch03.scatter import between_scatter, discriminants, separation, within_scatter
from melon_proofs.book.procedures.random_inputs import labelled_points


def test_the_sigmoid_and_the_loss():
    (points, labels), beta = melon_design(), np.array([1.0, 4, -2])
    chances = special.expit(points @ beta)
    assert_allclose(sigmoid(points @ beta), chances)
    assert log_loss(beta, points, labels) == pytest.approx(metrics.log_loss(labels, chances, normalize=False))


def test_newtons_method_reaches_the_unpenalised_fit():
    points, labels = melon_design()
    model = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-10, max_iter=1000).fit(points, labels)
    assert_allclose(newton_steps(points, labels, 10)[-1], model.coef_[0], rtol=1e-4)


def test_the_discriminant_of_the_melons_is_parallel_to_scikit_learns():
    points, labels = melon_points()
    ratios = LinearDiscriminantAnalysis().fit(points.astype(float), labels).coef_[0] / melon_direction().astype(float)
    assert ratios[0] == pytest.approx(ratios[1])


def test_discriminants_solve_the_generalised_eigenproblem():
    points, labels = labelled_points(np.random.default_rng(0), 4, 5, 6, dimension=3)
    values, vectors = discriminants(points, labels)
    expected_values, expected = linalg.eigh(between_scatter(points, labels), within_scatter(points, labels))
    assert_allclose(values, expected_values[::-1], atol=1e-12)
    assert_allclose(np.abs(vectors), np.abs(expected[:, ::-1]))


def test_the_within_class_scatter_is_the_pooled_covariance_times_the_size():
    points, labels = labelled_points(np.random.default_rng(0), 4, 5, 6, dimension=3)
    model = LinearDiscriminantAnalysis(store_covariance=True).fit(points, labels)
    assert_allclose(within_scatter(points, labels), 15 * model.covariance_)


def test_separation_on_a_line():
    assert separation(np.ones(1), np.array([[0], [2], [5], [9]]), np.array([0, 0, 1, 1])) == 36 / (2 + 8)


def test_the_least_hamming_distance():
    assert least_distance(codewords()) == pdist(codewords(), "cityblock").min()
