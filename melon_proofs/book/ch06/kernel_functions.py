"""The kernels of the book's table. Each takes two arrays with a row for each point, and gives all the pairs' values."""

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.geometry import squared_distances


def polynomial(points: Floats, others: Floats, degree: int) -> Floats:
    return (points @ others.T) ** degree


def gaussian(points: Floats, others: Floats, width: float) -> Floats:
    return np.asarray(np.exp(-squared_distances(points, others) / (2 * width**2)))


def laplacian(points: Floats, others: Floats, width: float) -> Floats:
    """With the Euclidean distance. scikit-learn's kernel of this name uses the L1 distance."""
    return np.asarray(np.exp(-np.sqrt(squared_distances(points, others)) / width))


def hyperbolic_tangent(points: Floats, others: Floats, beta: float, theta: float) -> Floats:
    """The so-called sigmoid kernel."""
    return np.tanh(beta * points @ others.T + theta)


def quadratic_features(points: Floats) -> Floats:
    """Every product of two coordinates: the features behind the polynomial kernel of degree 2."""
    return np.array([np.outer(point, point).ravel() for point in points])
