"""The procedures behind chapter 2's witnesses, against scikit-learn where it computes the same."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics, model_selection

from melon_proofs.book.ch02 import confusion, splitting
from melon_proofs.book.ch02.bootstrap import chance_of_missing, mean_share_left_out


@pytest.mark.parametrize("seed", range(5))
def test_counts_and_scores(seed):
    truth, predicted = np.random.default_rng(seed).integers(2, size=(2, 40))
    matrix = confusion.confusion(truth, predicted)
    assert metrics.confusion_matrix(truth, predicted).tolist() == [[matrix.TN, matrix.FP], [matrix.FN, matrix.TP]]
    expected = pytest.approx((metrics.precision_score(truth, predicted), metrics.recall_score(truth, predicted)))
    assert (confusion.precision(truth, predicted), confusion.recall(truth, predicted)) == expected
    assert confusion.shares(matrix) == expected
    for beta in (0.5, 1, 3):
        assert confusion.f_score(matrix, beta) == pytest.approx(metrics.fbeta_score(truth, predicted, beta=beta))


def test_the_pr_curve():
    ranking = "+-++--+-+-"
    p, r, _ = metrics.precision_recall_curve([label == "+" for label in ranking], -np.arange(len(ranking)))
    assert np.allclose(np.array(confusion.pr_curve(ranking), dtype=float), np.column_stack([p, r])[-2::-1])


@pytest.mark.parametrize("k", [2, 3, 5])
def test_stratified_folds_hold_the_same_counts_as_scikit_learns(k):
    labels = np.repeat([0, 1, 2], [7, 11, 5])
    ours = splitting.stratified_folds(labels.tolist(), k, np.random.default_rng(0))
    theirs = [test for _, test in model_selection.StratifiedKFold(k).split(labels, labels)]
    assert [Counter(labels[fold]) for fold in ours] == [Counter(labels[fold]) for fold in theirs]


def test_a_stratified_split_holds_the_same_counts_as_scikit_learns():
    labels = np.repeat([0, 1], [30, 70])
    ours = splitting.stratified_split(labels.tolist(), Fraction(7, 10), np.random.default_rng(0))
    theirs = model_selection.train_test_split(labels, train_size=0.7, stratify=labels, random_state=0)
    assert [Counter(labels[part]) for part in ours] == [Counter(part) for part in theirs]


def test_the_runs_of_single_folds_are_leave_one_out():
    theirs = [(train.tolist(), test.tolist()) for train, test in model_selection.LeaveOneOut().split(range(5))]
    assert splitting.runs([[sample] for sample in range(5)]) == theirs


def test_the_partitions_number_the_bell_numbers():
    distinct = [{frozenset(map(frozenset, folds)) for folds in splitting.partitions(count)} for count in range(7)]
    assert list(map(len, distinct)) == [1, 1, 2, 5, 15, 52, 203]


def test_counting_resamples_draw_by_draw_agrees_with_listing_them():
    assert [mean_share_left_out(m) for m in range(1, 7)] == [chance_of_missing(m) for m in range(1, 7)]
