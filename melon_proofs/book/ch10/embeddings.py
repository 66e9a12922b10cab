"""MDS, PCA, kernel PCA and LLE. Points are rows here, though the book's matrices hold them as columns."""

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.geometry import centred, eigenpairs, scatter, squared_distances
from melon_proofs.book.procedures.quadratics import lowest_of_quadratic


def scaling_eigenpairs(squares: Floats) -> tuple[Floats, Floats]:
    """Classical MDS: the non-zero eigenpairs of the inner products that the squared distances imply."""
    values, vectors = eigenpairs(-centred(centred(squares).T) / 2)
    kept = values > 1e-9 * values[0]
    return values[kept], vectors[:, kept]


def principal_axes(points: Floats) -> tuple[Floats, Floats]:
    """The eigenpairs of the scatter matrix."""
    return eigenpairs(scatter(points))


def projected_scatter(points: Floats, W: Floats) -> float:
    return float((centred(points @ W) ** 2).sum())


def widest_direction(points: Floats) -> Floats:
    """Gradient ascent on the spread of centred points, scaled back to length 1 after each step."""
    direction = np.ones(points.shape[1])
    for _ in range(300):
        direction = direction + 2 * (points @ direction) @ points
        direction /= np.linalg.norm(direction)
    return direction


def rebuilding_error(point: Floats, neighbours: Floats, weights: Floats) -> float:
    return float(((point - weights @ neighbours) ** 2).sum())


def rebuilding_weights(point: Floats, neighbours: Floats) -> Floats:
    """Minimise the error over all the weights but the last, which makes up their sum to 1."""

    def completed(free: Floats) -> Floats:
        return np.append(free, 1 - free.sum())

    best = lowest_of_quadratic(lambda free: rebuilding_error(point, neighbours, completed(free)), len(neighbours) - 1)
    return completed(best)


def lle_weights(points: Floats, count: int) -> Floats:
    """Row i rebuilds point i from its `count` nearest neighbours."""
    W = np.zeros((len(points), len(points)))
    for i, near in enumerate(squared_distances(points, points).argsort(axis=1)[:, 1 : count + 1]):
        W[i, near] = rebuilding_weights(points[i], points[near])
    return W


def embedding_error(places: Floats, W: Floats) -> float:
    return sum(rebuilding_error(place, places, weights) for place, weights in zip(places, W, strict=True))


def embedding_eigenpairs(W: Floats) -> tuple[Floats, Floats]:
    """Smallest first, with the constant vector among them."""
    _, lengths, directions = np.linalg.svd(np.eye(len(W)) - W)
    return lengths[::-1] ** 2, directions[::-1].T
