"""Random matrices, probability tables and labelled points, all far from degenerate."""

import numpy as np
from numpy.typing import NDArray

from melon_proofs.book.procedures.differences import Floats


def orthonormal(rng: np.random.Generator, rows: int, columns: int | None = None) -> Floats:
    """A matrix with orthonormal columns, every one equally likely. Square, unless `columns` is given."""
    q, r = np.linalg.qr(rng.normal(size=(rows, rows if columns is None else columns)))
    return np.asarray(q * np.sign(np.diag(r)), dtype=np.float64)


def positive_definite(rng: np.random.Generator, size: int) -> Floats:
    """Exactly symmetric, with eigenvalues between 0.5 and 3."""
    axes = orthonormal(rng, size)
    matrix: Floats = (axes * rng.uniform(0.5, 3, size)) @ axes.T
    return (matrix + matrix.T) / 2


def probability_table(rng: np.random.Generator, *shape: int) -> Floats:
    """A distribution or a joint table: positive entries that sum to 1 in all."""
    weights = rng.uniform(0.1, 1, shape)
    return np.asarray(weights / weights.sum())


def conditional_table(rng: np.random.Generator, *shape: int) -> Floats:
    """Positive entries that sum to 1 along the last axis, as in a transition matrix."""
    weights = rng.uniform(0.1, 1, shape)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def labelled_points(rng: np.random.Generator, *sizes: int, dimension: int = 2) -> tuple[Floats, NDArray[np.int64]]:
    """A row for each point, and its class 0, 1, ... The classes have these sizes, and are clouds that may overlap."""
    labels = np.repeat(np.arange(len(sizes)), sizes)
    centres = rng.normal(size=(len(sizes), dimension))
    return centres[labels] + rng.normal(size=(len(labels), dimension)), labels
