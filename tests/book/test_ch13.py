"""The semi-supervised procedures, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import laplacian
from scipy.stats import multivariate_normal
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.semi_supervised import LabelPropagation, LabelSpreading

from melon_proofs.book.ch09 import em_trials, mixtures
from melon_proofs.book.ch13 import graphs, guided, likeliest
from melon_proofs.book.procedures.quadratics import lowest_of_quadratic

POINTS, LABELS = np.random.default_rng(0).normal(size=(7, 2)), [0, 1, 0, -1, -1, -1, -1]
W = rbf_kernel(POINTS, gamma=0.3) - np.eye(7)
Y = np.equal.outer(LABELS, [0, 1]) * 1.0


def test_labelled_points_count_through_their_own_class_alone():
    model = em_trials.random_mixture(np.random.default_rng(0), 2, 2)
    densities = [multivariate_normal(*parts).pdf(POINTS) for parts in zip(model.means, model.covariances, strict=True)]
    joint, allowed = model.weights * np.transpose(densities), em_trials.allowed_components(np.array(LABELS), 3)
    theirs = np.log(joint[range(3), LABELS[:3]]).sum() + np.log(joint[3:].sum(axis=1)).sum()
    assert mixtures.log_likelihood(model, POINTS, allowed) == pytest.approx(theirs)
    assert_allclose(mixtures.posteriors(model, POINTS, allowed)[:3], Y[:3])


@pytest.mark.parametrize("seed", range(5))
def test_a_round_of_em_leaves_the_likeliest_class_as_it_is(seed):
    labels = np.resize([1, 0], 12)
    points = np.random.default_rng(seed).normal(size=(12, 2)) + 2.5 * labels[:, None]
    allowed = em_trials.allowed_components(labels, 8)
    found = likeliest.likeliest_first_class(points, labels, allowed)
    after = mixtures.em_round(found, points, allowed)
    for part in ("weights", "means", "covariances"):
        assert_allclose(getattr(after, part)[0], getattr(found, part)[0], atol=1e-7)


def test_energy():
    assert graphs.energy(W, POINTS[:, 0]) == pytest.approx(POINTS[:, 0] @ laplacian(W) @ POINTS[:, 0])
    assert_allclose(np.eye(7) - graphs.normalised(W), laplacian(W, normed=True))


@pytest.mark.parametrize("solve", [graphs.least_energy, graphs.propagate])
def test_harmonic_scores(solve):
    theirs = LabelPropagation(gamma=0.3, tol=1e-12).fit(POINTS, LABELS).label_distributions_
    assert_allclose(solve(W, Y[:3, 0]), theirs[3:, 0])


def test_spreading():
    ours = graphs.spread(W, Y, 0.7)
    theirs = LabelSpreading(gamma=0.3, alpha=0.7, tol=1e-12, max_iter=500).fit(POINTS, LABELS).label_distributions_
    assert_allclose(ours / ours.sum(axis=1, keepdims=True), theirs)


@pytest.mark.parametrize(("anchored", "scores"), [(1, [1, 1]), (2, [2 / 3, 1 / 3])])
def test_the_printed_cost_has_another_minimiser(anchored, scores):
    found = lowest_of_quadratic(lambda f: graphs.spreading_cost(1 - np.eye(2), np.array([1, 0]), 1, f, anchored), 2)
    assert_allclose(found, scores)


def test_links_outrank_distance_and_may_be_impossible():
    points, centres = np.array([[0], [1], [9]]), np.array([[0], [10]])
    assert guided.assign_with_links(points, centres, must=[(2, 0)], cannot=[(0, 1)]).tolist() == [0, 1, 0]
    with pytest.raises(ValueError, match="point 2"):
        guided.assign_with_links(points, centres, must=[], cannot=[(0, 1), (0, 2), (1, 2)])
