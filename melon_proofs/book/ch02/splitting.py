"""Ways to split the samples 0, 1, 2, ... of a data set for training and testing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

Split = tuple[list[int], list[int]]  # the training set and the test set


def shuffled_classes(labels: Sequence[int], rng: np.random.Generator) -> list[list[int]]:
    return [rng.permutation(np.flatnonzero(np.equal(labels, label))).tolist() for label in sorted(set(labels))]


def stratified_split(labels: Sequence[int], share: Fraction, rng: np.random.Generator) -> Split:
    """Train on that share of each class, as nearly as whole samples allow."""
    train: list[int] = []
    test: list[int] = []
    for samples in shuffled_classes(labels, rng):
        cut = round(share * len(samples))
        train += samples[:cut]
        test += samples[cut:]
    return train, test


def stratified_folds(labels: Sequence[int], k: int, rng: np.random.Generator) -> list[list[int]]:
    """Deal the samples round the k folds like cards, one class after another."""
    pack = [sample for samples in shuffled_classes(labels, rng) for sample in samples]
    return [pack[fold::k] for fold in range(k)]


def runs(folds: list[list[int]]) -> list[Split]:
    """Each fold in turn is the test set, and the others together the training set."""
    return [
        ([sample for other in folds[:turn] + folds[turn + 1 :] for sample in other], fold)
        for turn, fold in enumerate(folds)
    ]


def repeated_runs(labels: Sequence[int], k: int, repeats: int, rng: np.random.Generator) -> list[Split]:
    return [run for _ in range(repeats) for run in runs(stratified_folds(labels, k, rng))]


def partitions(count: int) -> Iterator[list[list[int]]]:
    """Every way to cut the samples into non-empty folds. The last sample joins a fold of the others or is alone."""
    if count == 0:
        yield []
        return
    for folds in partitions(count - 1):
        for joined in folds:
            yield [[*fold, count - 1] if fold is joined else fold for fold in folds]
        yield [*folds, [count - 1]]
