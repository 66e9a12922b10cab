"""Dictionaries, sensing matrices and the nuclear norm, handled without a singular value decomposition."""

from itertools import combinations

import numpy as np

from melon_proofs.book.appendix.factoring import best_factors
from melon_proofs.book.procedures.differences import Floats


def best_outer_product(E: Floats) -> tuple[Floats, Floats]:
    """The unit column b and the row a that fit E best."""
    column, (row,) = best_factors(E, 1)
    return column[:, 0], row


def without_atom(X: Floats, B: Floats, A: Floats, i: int) -> Floats:
    return X - np.delete(B, i, axis=1) @ np.delete(A, i, axis=0)


def update_atom(X: Floats, B: Floats, A: Floats, i: int) -> tuple[Floats, Floats]:
    """One step of K-SVD: refit atom i and its coefficients, on the samples that use it."""
    B, A, users = B.copy(), A.copy(), A[i] != 0
    B[:, i], A[i, users] = best_outer_product(without_atom(X, B, A, i)[:, users])
    return B, A


def worst_distortion(A: Floats) -> float:
    """The most that A changes the squared length of a unit vector with two entries that are not 0, by a sweep."""
    angles = np.linspace(0, np.pi, 4001)
    circle = np.array([np.cos(angles), np.sin(angles)])
    return max(
        float(abs(((A[:, pair] @ circle) ** 2).sum(axis=0) - 1).max()) for pair in combinations(range(A.shape[1]), 2)
    )


def nuclear_norm(X: Floats) -> float:
    """The singular values, and their negatives, are the eigenvalues of this symmetric matrix."""
    rows, columns = X.shape
    mirrored = np.block([[np.zeros((rows, rows)), X], [X.T, np.zeros((columns, columns))]])
    return float(abs(np.linalg.eigvalsh(mirrored)).sum() / 2)
