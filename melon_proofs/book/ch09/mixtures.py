"""A mixture of Gaussians and its EM algorithm.

`allowed[j, i]` is 1 if point j may come from component i. It is all ones unless some points are labelled.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats


@dataclass(frozen=True)
class Mixture:
    weights: Floats
    means: Floats
    covariances: Floats


def joint(mixture: Mixture, points: Floats, allowed: Any = 1) -> Floats:
    """Weight times density: a row for each point, a column for each component."""
    gaps = points[:, None] - mixture.means
    squares = np.einsum("jia,iab,jib->ji", gaps, np.linalg.inv(mixture.covariances), gaps)
    densities = np.exp(-squares / 2) / np.sqrt(np.linalg.det(2 * np.pi * mixture.covariances))
    return np.asarray(allowed * mixture.weights * densities)


def log_likelihood(mixture: Mixture, points: Floats, allowed: Any = 1) -> float:
    return float(np.log(joint(mixture, points, allowed).sum(axis=1)).sum())


def posteriors(mixture: Mixture, points: Floats, allowed: Any = 1) -> Floats:
    table = joint(mixture, points, allowed)
    return np.asarray(table / table.sum(axis=1, keepdims=True))


def em_round(mixture: Mixture, points: Floats, allowed: Any = 1) -> Mixture:
    shares = posteriors(mixture, points, allowed)
    sizes = shares.sum(axis=0)
    means = shares.T @ points / sizes[:, None]
    gaps = points[:, None] - means
    return Mixture(sizes / len(points), means, np.einsum("ji,jia,jib->iab", shares / sizes, gaps, gaps))


def em(start: Mixture, points: Floats, allowed: Any = 1, most: int = 3000) -> list[Mixture]:
    """The start and every round, until the means stop moving."""
    path = [start]
    for _ in range(most):
        path.append(em_round(path[-1], points, allowed))
        if abs(path[-1].means - path[-2].means).max() < 1e-9:
            break
    return path
