"""Mixtures to try EM on, with or without labelled points, and ways to check it that do not use it."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from melon_proofs.book.ch09.mixtures import Mixture, em, log_likelihood
from melon_proofs.book.procedures.differences import Floats, gradient
from melon_proofs.book.procedures.random_inputs import positive_definite, probability_table
from melon_proofs.claims import Case


def slopes(mixture: Mixture, points: Floats, allowed: Any, part: str) -> Floats:
    def changed(values: Floats) -> float:
        return log_likelihood(replace(mixture, **{part: values}), points, allowed)

    return gradient(changed, getattr(mixture, part))


def random_mixture(rng: np.random.Generator, count: int, dimension: int) -> Mixture:
    covariances = np.array([positive_definite(rng, dimension) for _ in range(count)])
    return Mixture(probability_table(rng, count), rng.normal(size=(count, dimension)), covariances)


def allowed_components(labels: Any, labelled: int) -> Floats:
    """The first points are tied to their labels, and the rest are free."""
    allowed = np.ones((len(labels), labels.max() + 1))
    allowed[:labelled] = np.eye(labels.max() + 1)[labels[:labelled]]
    return allowed


def em_run(rng: np.random.Generator, labelled: int) -> tuple[list[Mixture], Floats, Floats]:
    """On two clouds that touch, with enough points that no component collapses."""
    labels = np.resize([0, 1, 1], 90)
    points, allowed = rng.normal(size=(90, 2)) + 3.5 * labels[:, None], allowed_components(labels, labelled)
    start = Mixture(np.full(2, 0.5), np.array([[1.0, 0], [2, 3]]), np.array([np.eye(2)] * 2))
    return em(start, points, allowed), points, allowed


def watched_em(rng: np.random.Generator, labelled: int) -> Case:
    """The least that a round of one run adds to the log-likelihood, and the steepest slope where it ends."""
    path, points, allowed = em_run(rng, labelled)
    heights = [log_likelihood(mixture, points, allowed) for mixture in path]
    steepest = max(abs(slopes(path[-1], points, allowed, part)).max() for part in ("means", "covariances"))
    return Case(least_gain=min(after - before for before, after in pairwise(heights)), slope=steepest)


@cache
def likeliest_mixture() -> tuple[Mixture, Floats]:
    """Two components for two clouds that touch, found without EM, and those points."""
    from scipy.optimize import minimize

    points = np.random.default_rng(1).normal(size=(24, 2)) + np.resize([0, 3, 3], 24)[:, None]

    def unpacked(free: Floats) -> Mixture:
        weight, roots = 1 / (1 + np.exp(-free[0])), np.zeros((2, 2, 2))
        roots[:, [0, 1, 1], [0, 0, 1]] = free[5:].reshape(2, 3)
        return Mixture(np.array([weight, 1 - weight]), free[1:5].reshape(2, 2), roots @ roots.transpose(0, 2, 1))

    start = np.array([0.0, 0, 0, 3, 3, 1, 0, 1, 1, 0, 1])
    found = minimize(lambda free: -log_likelihood(unpacked(free), points), start, jac="3-point", tol=1e-7)
    return unpacked(found.x), points
