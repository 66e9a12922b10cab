"""The procedures of chapter 6, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise
from sklearn.svm import SVC, SVR

from melon_proofs.book.ch06 import kernel_functions, samples, smo, solvers


def coefficients(machine, count):
    signed = np.zeros(count)
    signed[machine.support_] = machine.dual_coef_[0]
    return signed


@pytest.mark.parametrize(
    ("sample", "C"),
    [
        (samples.three_points(), None),
        (samples.separable(np.random.default_rng(0)), None),
        (samples.melons(), 100),
        (samples.melons(), 30),
    ],
)
def test_both_problems_agree_with_svc(sample, C):
    x, y = sample
    svc = SVC(kernel="linear", C=C or 1e8, tol=1e-10).fit(x, y)
    w, b, _ = solvers.primal(x, y, C)
    assert_allclose([*w, b], [*svc.coef_[0], *svc.intercept_], atol=1e-3)
    assert_allclose(solvers.dual(x @ x.T, y, C) * y, coefficients(svc, len(y)), atol=1e-2)


def test_both_problems_agree_with_svr():
    points = samples.melons()[0]
    x, y = points[:, :1], points[:, 1]
    svr = SVR(kernel="linear", C=10, epsilon=0.1, tol=1e-10).fit(x, y)
    w, b, _ = solvers.regression_primal(x, y, 10, 0.1)
    alpha, alpha_hat = solvers.regression_dual(x @ x.T, y, 10, 0.1)
    assert_allclose([*w, b], [*svr.coef_[0], *svr.intercept_], atol=1e-4)
    assert_allclose(alpha_hat - alpha, coefficients(svr, len(y)), atol=1e-3)


def test_a_hard_margin_for_mixed_classes_is_an_error():
    with pytest.raises((ArithmeticError, np.linalg.LinAlgError)), np.errstate(all="ignore"):
        solvers.primal(*samples.melons())


def test_the_line_search_agrees_with_scipy():
    x, y = samples.melons()
    gram, alpha = x @ x.T, np.ones(len(y))
    found = minimize_scalar(lambda by: -solvers.dual_value(gram, y, smo.moved(alpha, y, 0, 9, by)))
    assert smo.best_move(gram, y, alpha, 0, 9, -50, 50) == pytest.approx(found.x, abs=1e-5)


def test_the_kernels():
    x, z = np.random.default_rng(0).normal(size=(2, 4, 3))
    assert_allclose(kernel_functions.polynomial(x, z, 3), pairwise.polynomial_kernel(x, z, 3, gamma=1, coef0=0))
    assert_allclose(kernel_functions.gaussian(x, z, 2), pairwise.rbf_kernel(x, z, gamma=1 / 8))
    assert_allclose(kernel_functions.laplacian(x, z, 2), np.exp(-cdist(x, z) / 2))
    assert_allclose(kernel_functions.hyperbolic_tangent(x, z, 2, -1), pairwise.sigmoid_kernel(x, z, 2, -1))
    features = kernel_functions.quadratic_features
    assert_allclose(features(x) @ features(z).T, kernel_functions.polynomial(x, z, 2))
