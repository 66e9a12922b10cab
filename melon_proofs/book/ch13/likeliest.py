"""The likeliest parameters of one of two classes, by Newton's method on the log-likelihood itself."""

from typing import Any

import numpy as np

from melon_proofs.book.ch09.mixtures import Mixture, log_likelihood
from melon_proofs.book.procedures.differences import Floats, gradient, hessian


def likeliest_first_class(points: Floats, labels: Any, allowed: Floats) -> Mixture:
    """In the plane. The search starts from the true labels, and the second class keeps its mean and covariance."""
    first, second = points[labels == 0], points[labels == 1]
    centre, root = first.mean(axis=0), np.linalg.cholesky(np.cov(first.T, bias=True))
    other = second.mean(axis=0)

    def model(free: Floats) -> Mixture:
        """Any six numbers give valid weights and a valid covariance."""
        weight, axes = 1 / (1 + np.exp(-free[0])), root @ [[np.exp(free[3]), 0], [free[4], np.exp(free[5])]]
        means = np.array([centre + root @ free[1:3], other])
        return Mixture(np.array([weight, 1 - weight]), means, np.array([axes @ axes.T, np.eye(2)]))

    def height(free: Floats) -> float:
        return log_likelihood(model(free), points, allowed)

    free = np.zeros(6)
    for _ in range(50):
        slope = gradient(height, free)
        if abs(slope).max() < 2e-9:
            break
        # Taking each bend as downward makes every move go uphill, and a long move is cut short.
        bends, axes = np.linalg.eigh(hessian(height, free))
        move = axes @ (axes.T @ slope / abs(bends))
        free = free + move / max(1, 2 * np.linalg.norm(move))
    return model(free)
