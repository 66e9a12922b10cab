"""Sweeping a threshold down the scores of the positive and the negative samples."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

Scores = Sequence[Any]
Point = tuple[Fraction, Fraction]


def share_reaching(scores: Scores, threshold: Any) -> Fraction:
    return Fraction(sum(score >= threshold for score in scores), len(scores))


def roc_points(positives: Scores, negatives: Scores) -> list[Point]:
    """(FPR, TPR) from (0, 0) to (1, 1). Equal scores are passed together, so a tie makes one diagonal step."""
    thresholds = sorted({*positives, *negatives}, reverse=True)
    passed = [(share_reaching(negatives, threshold), share_reaching(positives, threshold)) for threshold in thresholds]
    return [(Fraction(0), Fraction(0)), *passed]


def area_under(points: list[Point]) -> Fraction:
    return Fraction(sum((right - left) * (low + high) / 2 for (left, low), (right, high) in pairwise(points)))


def mean_cost(positives: Scores, negatives: Scores, threshold: Any, miss: int, alarm: int) -> Fraction:
    """A positive below the threshold costs `miss`, and a negative that reaches it costs `alarm`."""
    bill = [miss * (score < threshold) for score in positives] + [alarm * (score >= threshold) for score in negatives]
    return Fraction(sum(bill), len(bill))
