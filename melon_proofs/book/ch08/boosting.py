"""AdaBoost with decision stumps. Labels and answers are -1 or +1."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from melon_proofs.book.ch03.melons import melon_points
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.searching import lowest_point


@dataclass(frozen=True)
class Round:
    weights: Floats  # of the samples, before the round
    votes: Floats  # of the ensemble, before the round
    answers: Floats  # of the new stump
    error: float
    alpha: float
    normaliser: float
    next_weights: Floats

    @property
    def next_votes(self) -> Floats:
        return self.votes + self.alpha * self.answers


def stumps(points: Floats) -> Floats:
    """What each stump says of each point: a row for every attribute, threshold and direction."""
    cuts = [column > (low + high) / 2 for column in points.T for low, high in pairwise(np.unique(column))]
    answers = np.where(cuts, 1.0, -1.0)
    return np.vstack([answers, -answers])


def exponential_loss(weights: Floats, labels: Floats, votes: Floats) -> Floats:
    """One loss for each row of votes."""
    return np.asarray(np.exp(-labels * votes) @ weights)


def best_alpha(weights: Floats, labels: Floats, answers: Floats) -> float:
    """Found by search, so that it owes nothing to the formula."""
    return lowest_point(lambda alphas: exponential_loss(weights, labels, np.outer(alphas, answers)), -10, 10)


def boost(points: Floats, labels: Floats, count: int) -> list[Round]:
    """No stump may be perfect on the points."""
    candidates, weights, votes = stumps(points), np.full(len(labels), 1 / len(labels)), np.zeros(len(labels))
    rounds = []
    for _ in range(count):
        errors = (candidates != labels) @ weights
        answers = candidates[errors.argmin()]
        alpha = best_alpha(weights, labels, answers)
        raw = weights * np.exp(-alpha * labels * answers)
        rounds.append(Round(weights, votes, answers, errors.min(), alpha, raw.sum(), raw / raw.sum()))
        weights, votes = rounds[-1].next_weights, rounds[-1].next_votes
    return rounds


@cache
def boosted_melons() -> tuple[Floats, tuple[Round, ...]]:
    """The labels of data set 3.0α, and 11 rounds on it."""
    points, ripe = melon_points()
    labels = 2.0 * ripe - 1
    return labels, tuple(boost(points.astype(float), labels, 11))
