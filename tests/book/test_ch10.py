"""The embeddings of chapter 10, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.spatial.distance import cdist, mahalanobis
from sklearn.decomposition import PCA, KernelPCA
from sklearn.manifold import locally_linear_embedding

from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.book.ch10 import embeddings, metric_learning
from melon_proofs.book.procedures.geometry import centred, eigenpairs

POINTS = np.random.default_rng(0).normal(size=(12, 4))


def test_mds_keeps_the_distances():
    values, vectors = embeddings.scaling_eigenpairs(cdist(POINTS, POINTS, "sqeuclidean"))
    found = vectors * np.sqrt(values)
    assert found.shape == POINTS.shape
    assert_allclose(cdist(found, found), cdist(POINTS, POINTS))


def test_pca():
    (values, vectors), theirs = embeddings.principal_axes(POINTS), PCA().fit(POINTS)
    assert_allclose(values / (len(POINTS) - 1), theirs.explained_variance_)
    assert_allclose(abs(theirs.components_ @ vectors), np.eye(4), atol=1e-9)


def test_kernel_pca():
    features = centred(quadratic_features(POINTS))
    values, vectors = eigenpairs(features @ features.T)
    directions = features.T @ vectors[:, :2] / np.sqrt(values[:2])
    theirs = KernelPCA(2, kernel="poly", degree=2, gamma=1, coef0=0).fit_transform(POINTS)
    assert_allclose(abs(features @ directions), abs(theirs))


def test_lle_weights():
    point, near = POINTS[0], POINTS[1:4]
    sums_to_one = {"type": "eq", "fun": lambda w: w.sum() - 1}
    theirs = minimize(lambda w: np.sum((point - w @ near) ** 2), np.ones(3) / 3, constraints=sums_to_one, tol=1e-12)
    assert_allclose(embeddings.rebuilding_weights(point, near), theirs.x, atol=1e-5)


def test_lle_libraries_drop_the_constant_vector():
    W = embeddings.lle_weights(POINTS, 4)
    places, error = locally_linear_embedding(POINTS, n_neighbors=4, n_components=2, reg=1e-13, eigen_solver="dense")
    assert embeddings.embedding_eigenpairs(W)[0][1:3].sum() == pytest.approx(error, rel=1e-4)
    assert embeddings.embedding_error(places, W) == pytest.approx(error, rel=1e-4)


def test_mahalanobis():
    for case in metric_learning.weighted_gaps(3, np.random.default_rng(0)):
        x, y, P = (case.inputs[name] for name in "xyP")
        assert case.value == pytest.approx(mahalanobis(x, y, P @ P.T) ** 2)


def test_climbing_finds_the_first_principal_axis():
    points = centred(POINTS * [3, 1, 1, 1])
    assert abs(embeddings.widest_direction(points) @ PCA(1).fit(points).components_[0]) == pytest.approx(1)
