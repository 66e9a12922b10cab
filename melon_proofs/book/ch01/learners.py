"""Learners on the points 0, 1, 2, ..., of which the first few are the training set.

A learner is given `labels`, a row of training labels for each target, and the number of points. It returns a row of
predictions for each target. It never sees a label outside the training set.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from melon_proofs.numeric.arrays.enumeration import all_vectors

Labels = NDArray[np.bool_]
Learner = Callable[[Labels, int], Labels]
Lottery = list[tuple[Fraction, Learner]]  # a randomised learner: how it may behave, and with what chance


def everywhere(answer: Labels, points: int) -> Labels:
    """The hypotheses that give one answer at every point."""
    return np.repeat(answer[:, None], points, axis=1)


def always_zero(labels: Labels, points: int) -> Labels:
    return np.zeros((len(labels), points), dtype=bool)


def always_one(labels: Labels, points: int) -> Labels:
    return ~always_zero(labels, points)


def majority(labels: Labels, points: int) -> Labels:
    """The commoner training label; 0 on a tie."""
    return everywhere(2 * labels.sum(axis=1) > labels.shape[1], points)


def anti_majority(labels: Labels, points: int) -> Labels:
    return ~majority(labels, points)


def nearest_neighbour(labels: Labels, points: int) -> Labels:
    """The label of the nearest training point, with the points set round a circle."""
    apart = abs(np.arange(points)[:, None] - np.arange(labels.shape[1]))
    return labels[:, np.minimum(apart, points - apart).argmin(axis=1)]


def copying(example: int) -> Learner:
    """The learner that gives every point the label of one training example."""
    return lambda labels, points: everywhere(labels[:, example], points)


def negating(example: int) -> Learner:
    return lambda labels, points: everywhere(~labels[:, example], points)


def surely(learner: Learner) -> Lottery:
    return [(Fraction(1), learner)]


def copying_at_random(trained: int) -> Lottery:
    return [(Fraction(1, trained), copying(example)) for example in range(trained)]


def usual_learners(trained: int) -> dict[str, Lottery]:
    return {
        "always 0": surely(always_zero),
        "majority": surely(majority),
        "anti-majority": surely(anti_majority),
        "nearest neighbour": surely(nearest_neighbour),
        "random copy": copying_at_random(trained),
    }


def from_table(table: Labels) -> Learner:
    """The learner that reads the training labels as a binary number, and answers with that row of the table."""
    return lambda labels, points: table[labels @ 2 ** np.arange(labels.shape[1])]


def every_learner(points: int, trained: int) -> Iterator[Learner]:
    """A deterministic learner is no more than a hypothesis for each labelling of the training set."""
    for answers in all_vectors(2**trained * points).astype(bool):
        yield from_table(answers.reshape(2**trained, points))
