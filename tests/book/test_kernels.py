"""Each tuned kernel against its plain version."""

import tracemalloc

import numpy as np
import pytest
from scipy.stats import chisquare

from melon_proofs.book.ch01 import learners, targets
from melon_proofs.book.ch02.resampling import count_left_out, left_out, quick_draws, resample, simulate_left_out
from melon_proofs.numeric.arrays.enumeration import all_vectors


def test_the_targets_are_all_the_labellings():
    assert np.array_equal(targets.all_targets(10), all_vectors(10))


@pytest.mark.parametrize(("points", "trained"), [(4, 2), (7, 1), (9, 3), (12, 2), (14, 7), (16, 3)])
def test_the_packed_tally_is_the_plain_one(points, trained, monkeypatch):
    monkeypatch.setattr(targets, "BLOCK_POINTS", 8)
    arbitrary = learners.from_table(np.random.default_rng(0).random((2**trained, points)) < 0.5)
    for learner in (learners.always_one, learners.majority, learners.nearest_neighbour, arbitrary):
        assert targets.packed_tally(learner, points, trained) == targets.tally(learner, points, trained)


def test_the_packed_tally_compares_with_the_targets_that_it_is_given(monkeypatch):
    """Off the training set every honest count is one half, so agreeing with the plain version says too little."""
    honest = targets.all_targets
    monkeypatch.setattr(targets, "all_targets", lambda points: honest(points) & honest(points)[:, :1])
    zero, one = (targets.packed_tally(learner, 10, 2) for learner in (learners.always_zero, learners.always_one))
    assert zero.mistakes == (512, 256, 512, 256, 512, 256, 256, 256, 256, 256)
    assert one.mistakes == tuple(1024 - count for count in zero.mistakes)


def test_a_learner_is_shown_each_training_labelling_and_no_other_label():
    shown = set()

    def spy(labels, points):
        shown.update(map(tuple, labels.tolist()))
        return learners.nearest_neighbour(labels, points)

    assert targets.packed_tally(spy, 12, 3).mistakes[:3] == (0, 0, 0)
    assert shown == set(map(tuple, all_vectors(3).tolist()))


def test_all_targets_of_30_points_are_visited_in_little_memory():
    tracemalloc.start()
    found = targets.packed_tally(learners.nearest_neighbour, 30, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == targets.Tally(2**30, (0,) * 5 + (2**29,) * 25)
    assert peak < 50e6


@pytest.mark.parametrize(("size", "count"), [(1, 5), (3, 20_000), (8, 50), (13, 50), (1000, 60), (70_000, 2)])
def test_ticking_off_counts_what_the_plain_version_does(size, count):
    resamples = resample(size, count, np.random.default_rng(0))
    expected = left_out(resamples).sum(axis=1)
    assert np.array_equal(count_left_out(resamples), expected)
    assert np.array_equal(count_left_out(resamples.astype(np.min_scalar_type(size))), expected)


@pytest.mark.parametrize("size", [2, 3, 1000, 3900, 4096, 4097])
def test_quick_draws_are_uniform(size):
    counts = np.bincount(quick_draws(size, 2_000_001, np.random.default_rng(0)))
    assert len(counts) == size and counts.sum() == 2_000_001
    assert chisquare(counts).pvalue > 1e-6


def test_the_simulation_has_the_distribution_of_all_resamples():
    exact = np.bincount(left_out(all_vectors(5, range(5))).sum(axis=1))
    drawn = np.bincount(simulate_left_out(5, 100_001, np.random.default_rng(0)))
    assert chisquare(drawn, exact / exact.sum() * 100_001).pvalue > 1e-6
