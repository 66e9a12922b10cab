"""The clustering procedures, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial import distance
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import davies_bouldin_score, fowlkes_mallows_score, pair_confusion_matrix, rand_score
from sklearn.mixture import GaussianMixture

from melon_proofs.book.ch09 import (
    centres,
    density,
    em_trials,
    internal_indices,
    linking,
    minkowski,
    mixture_worked,
    mixtures,
    pairs,
)
from melon_proofs.book.ch09.melons import clusters_of, ids_of, melons

POINTS = melons().astype(float)


def test_pair_indices():
    u, v = np.random.default_rng(0).integers(3, size=(2, 12))
    (d, c), (b, a) = pair_confusion_matrix(u, v) // 2
    assert pairs.pair_counts(u, v) == {"a": a, "b": b, "c": c, "d": d}
    assert pairs.jaccard(u, v) == pytest.approx(a / (a + b + c))
    assert pairs.rand(u, v) == pytest.approx(rand_score(u, v))
    assert pairs.fowlkes_mallows(u, v) == pytest.approx(fowlkes_mallows_score(u, v))


@pytest.mark.parametrize("p", [0.5, 1, 2, 3.5, np.inf])
def test_minkowski(p):
    assert minkowski.minkowski(*POINTS[:2], p) == pytest.approx(distance.minkowski(*POINTS[:2], p))


@pytest.mark.parametrize("start", [(6, 12, 24), (6, 12, 27)])
def test_k_means(start):
    rounds = centres.k_means(melons(), melons(*start))
    first, last = (
        KMeans(3, init=melons(*start).astype(float), n_init=1, max_iter=most, tol=0).fit(POINTS) for most in (1, 50)
    )
    assert_allclose(rounds[0].centres.astype(float), first.cluster_centers_)
    assert_array_equal(rounds[-1].labels, last.labels_)
    assert float(centres.squared_error(melons(), rounds[-1].labels, rounds[-1].centres)) == pytest.approx(last.inertia_)


def test_an_empty_cluster_keeps_its_centre():
    assert centres.k_means(np.array([[0.0], [2]]), np.array([[0.0], [9]]))[-1].centres.tolist() == [[1], [9]]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("rounds", [1, 10])
def test_em(rounds):
    start = mixture_worked.start()
    ours = mixtures.em(start, POINTS, most=rounds)[-1]
    initial = {
        "weights_init": start.weights,
        "means_init": start.means,
        "precisions_init": np.linalg.inv(start.covariances),
    }
    theirs = GaussianMixture(3, max_iter=rounds, reg_covar=0, tol=0, random_state=0, **initial).fit(POINTS)
    assert_allclose(ours.weights, theirs.weights_)
    assert_allclose(ours.means, theirs.means_)
    assert_allclose(ours.covariances, theirs.covariances_)
    assert mixtures.log_likelihood(ours, POINTS) == pytest.approx(theirs.score(POINTS) * len(POINTS))


def test_dbscan():
    theirs = DBSCAN(eps=0.11, min_samples=5).fit(POINTS)
    assert density.crowded() == ids_of(theirs.core_sample_indices_)
    assert tuple(map(ids_of, linking.dbscan(density.near(), 5, range(30)))) == clusters_of(theirs.labels_)
    assert theirs.labels_[7 - 1] != theirs.labels_[8 - 1]


def test_complete_linkage():
    theirs = clusters_of(fcluster(linkage(POINTS, "complete"), 7, "maxclust") - 1)
    assert density.linked_clusters() == sorted(theirs, key=min)


def test_the_optimiser_finds_the_mixture_that_scikit_learn_does():
    best, points = em_trials.likeliest_mixture()
    oracle = GaussianMixture(2, means_init=[[0, 0], [3, 3]], reg_covar=0, tol=1e-14, random_state=0).fit(points)
    assert_allclose(best.weights, oracle.weights_, atol=1e-5)
    assert_allclose(best.means, oracle.means_, atol=1e-5)
    assert_allclose(best.covariances, oracle.covariances_, atol=1e-5)


def test_the_slip_in_the_davies_bouldin_index_is_the_value_of_scikit_learn():
    (slip,) = internal_indices.scores.slips
    assert davies_bouldin_score([[0], [1], [5], [10], [12]], [0, 0, 0, 1, 1]) == pytest.approx(float(slip.wrong["DBI"]))
