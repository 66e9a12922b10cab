"""Labels on a weighted graph. The labelled points come first, and `scores` has a row for each point."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.quadratics import lowest_of_quadratic


def random_graph(rng: np.random.Generator, size: int) -> Floats:
    """Symmetric, with no loops and every other edge."""
    upper = np.triu(rng.uniform(0.3, 2, (size, size)), 1)
    return np.asarray(upper + upper.T)


def energy(W: Floats, scores: Any) -> float:
    """Each edge once: its weight times the squared gap across it."""
    return float(sum(W[i, j] * np.sum((scores[i] - scores[j]) ** 2) for i, j in combinations(range(len(W)), 2)))


def least_energy(W: Floats, known: Floats) -> Floats:
    """The scores of the unlabelled points, by numerical minimisation."""
    return lowest_of_quadratic(lambda free: energy(W, np.r_[known, free]), len(W) - len(known))


def propagate(W: Floats, known: Floats, rounds: int = 400) -> Floats:
    """Each unlabelled point takes the weighted mean of its neighbours, again and again."""
    scores = np.r_[known, np.zeros(len(W) - len(known))]
    for _ in range(rounds):
        scores[len(known) :] = (W @ scores / W.sum(axis=1))[len(known) :]
    return np.asarray(scores[len(known) :])


def normalised(W: Floats) -> Floats:
    return np.asarray(W / np.sqrt(np.outer(W.sum(axis=1), W.sum(axis=1))))


def spreading(W: Floats, Y: Floats, alpha: float, rounds: int = 300) -> Iterator[Floats]:
    """The scores after each round of label spreading."""
    scores, S = Y, normalised(W)
    for _ in range(rounds):
        scores = alpha * S @ scores + (1 - alpha) * Y
        yield scores


def spread(W: Floats, Y: Floats, alpha: float) -> Floats:
    *_, last = spreading(W, Y, alpha)
    return last


def spreading_cost(W: Floats, y: Floats, mu: float, f: Floats, anchored: int | None = None) -> float:
    """For one class. Only the first `anchored` points are held to `y`: by default, all."""
    return energy(W, f / np.sqrt(W.sum(axis=1))) + mu * float(((f - y)[:anchored] ** 2).sum())
