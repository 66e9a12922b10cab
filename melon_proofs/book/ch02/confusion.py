"""Counting a classifier's answers against the true labels. Arrays have a row for each case."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.numeric.arrays.enumeration import Rows


class Confusion(NamedTuple):
    TP: Any
    FP: Any
    FN: Any
    TN: Any


def confusion(truth: Rows, predicted: Rows) -> Confusion:
    def count(said: int, actual: int) -> Any:
        return ((predicted == said) & (truth == actual)).sum(axis=-1)

    return Confusion(TP=count(1, 1), FP=count(1, 0), FN=count(0, 1), TN=count(0, 0))


def precision(truth: Rows, predicted: Rows) -> Floats:
    """Among the samples predicted positive, the share that are. NaN if there is none."""
    among = predicted == 1
    with np.errstate(invalid="ignore"):
        share: Floats = (among & (truth == 1)).sum(axis=-1) / among.sum(axis=-1)
    return share


def recall(truth: Rows, predicted: Rows) -> Floats:
    """Among the positive samples, the share predicted so. NaN if there is none."""
    return precision(predicted, truth)


def shares(matrix: Confusion) -> tuple[Any, Any]:
    """Precision and recall."""
    return matrix.TP / (matrix.TP + matrix.FP), matrix.TP / (matrix.TP + matrix.FN)


def harmonic_mean(first: Any, second: Any, weight: Any = 1) -> Any:
    """The reciprocal of the mean of the reciprocals, in which the second counts `weight` times."""
    return 1 / ((1 / first + weight / second) / (1 + weight))


def f_score(matrix: Confusion, beta: Any = 1) -> Any:
    return harmonic_mean(*shares(matrix), weight=beta**2)


def pr_curve(ranking: str) -> list[tuple[Fraction, Fraction]]:
    """Precision and recall as the threshold passes each sample. A ranking such as "+-+" starts at the top score."""
    tops = [ranking[:cut] for cut in range(1, len(ranking) + 1)]
    return [(Fraction(top.count("+"), len(top)), Fraction(top.count("+"), ranking.count("+"))) for top in tops]
