"""Scatter matrices and linear discriminants. `points` has a row for each sample; Fractions stay exact in a scatter."""

from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.geometry import eigenpairs, scatter


def classes(points: Any, labels: Any) -> list[Any]:
    return [points[labels == label] for label in np.unique(labels)]


def within_scatter(points: Any, labels: Any) -> Any:
    return sum(scatter(members) for members in classes(points, labels))


def between_scatter(points: Any, labels: Any) -> Any:
    """The scatter that is left when every point is moved to the mean of its class."""
    return scatter(np.array([points[labels == label].mean(axis=0) for label in labels]))


def separation(direction: Any, points: Any, labels: Any) -> Any:
    """Project two classes on a line: the squared gap between their means, over the spread within them."""
    first, second = classes(points @ direction, labels)
    return (first.mean() - second.mean()) ** 2 / (scatter(first) + scatter(second))


def discriminants(points: Floats, labels: Any) -> tuple[Floats, Floats]:
    """The generalised eigenvalues, largest first, and their eigenvectors as columns of within-class scatter 1."""
    whiten = np.linalg.inv(np.linalg.cholesky(within_scatter(points, labels)))
    values, vectors = eigenpairs(whiten @ between_scatter(points, labels) @ whiten.T)
    return values, whiten.T @ vectors
