"""Distances, scatter and eigenvectors. Points are rows, and Fractions stay exact until a root is needed."""

from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats


def squared_distances(points: Any, others: Any) -> Any:
    """A row for each point, and a column for each of the others."""
    return ((points[:, None] - others[None]) ** 2).sum(axis=-1)


def centred(points: Any) -> Any:
    return points - points.mean(axis=0)


def scatter(points: Any) -> Any:
    return centred(points).T @ centred(points)


def eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """Largest first. The vectors are columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], vectors[:, ::-1]
