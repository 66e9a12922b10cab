"""Determinants and low-rank fits, computed from their definitions."""

from itertools import combinations, permutations
from math import prod
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats


def determinant(A: Any) -> Any:
    """Take one entry from each row and column in every way. Each pair out of order flips the sign of their product."""
    return sum(
        (-1) ** sum(a > b for a, b in combinations(order, 2)) * prod(A[row][column] for row, column in enumerate(order))
        for order in permutations(range(len(A)))
    )


def best_factors(A: Floats, k: int) -> tuple[Floats, Floats]:
    """W, with k orthonormal columns, and C such that W C fits A best: each is fitted to the other until they settle."""
    C, fit = A[np.argsort(-abs(A).sum(axis=1))[:k]], np.zeros_like(A)
    for _ in range(10_000):
        W = np.linalg.qr(A @ C.T)[0]
        C = W.T @ A
        fit, before = W @ C, fit
        if abs(fit - before).max() < 1e-12:
            break
    return W, C
