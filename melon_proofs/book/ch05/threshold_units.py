"""Threshold units: what they output, which truth tables they can have, and how they learn."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))
TRUTH_TABLES = tuple(product((0, 1), repeat=len(CORNERS)))
XOR = (0, 1, 1, 0)


def output(weights: Sequence[Any], threshold: Any, inputs: Sequence[Any]) -> int:
    return int(sum(weight * value for weight, value in zip(weights, inputs, strict=True)) >= threshold)


def truth_table(weights: Sequence[Any], threshold: Any) -> tuple[int, ...]:
    return tuple(output(weights, threshold, corner) for corner in CORNERS)


def extended(points: Any) -> Any:
    """Each point with a last input of -1, whose weight is the threshold."""
    return np.array([(*point, -1) for point in points])


def is_separable(points: Sequence[Sequence[int]], labels: Sequence[int]) -> bool:
    """Whether any real weights give these labels, decided exactly by Fourier-Motzkin elimination.

    Each row asks for `row @ weights > 0`. A weight drops out when a lower and an upper bound on it are combined.
    """
    rows = [point if label else -point for point, label in zip(extended(points).astype(object), labels, strict=True)]
    for column in range(len(rows[0])):
        lower, upper = [row for row in rows if row[column] > 0], [row for row in rows if row[column] < 0]
        combined = [high * low[column] - low * high[column] for low, high in product(lower, upper)]
        rows = [row for row in rows if row[column] == 0] + combined
    return not rows  # what is left asks for 0 > 0


def corrections(points: Any, labels: Sequence[int]) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """The perceptron rule at rate 1, from zero weights: the place of each mistake, and the weights after it.

    It ends after a pass with no mistake, so it may never end.
    """
    inputs = extended(points)
    weights, is_clean = np.zeros_like(inputs[0]), False
    while not is_clean:
        is_clean = True
        for place, (point, label) in enumerate(zip(inputs, labels, strict=True)):
            if error := label - output(weights, 0, point):
                weights, is_clean = weights + error * point, False
                yield place, tuple(weights.tolist())


def stops(points: Any, labels: Sequence[int]) -> bool:
    """For whole-number points. The same weights after a mistake at the same place mean a cycle."""
    seen = set()
    for state in corrections(points, labels):
        if state in seen:
            return False
        seen.add(state)
    return True
