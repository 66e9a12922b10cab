"""Logistic regression. `points` has a row for each sample, with a 1 appended if the model is to have an intercept."""

from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats

SIGMOID = r"\sigma(z) = \frac{1}{1 + e^{-z}}"  # for the formulas


def sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def log_loss(beta: Floats, points: Floats, labels: Any) -> float:
    """Minus the logarithm of the chance that the model gives to exactly these 0/1 labels."""
    positive = sigmoid(points @ beta)
    return float(-np.log(np.where(labels == 1, positive, 1 - positive).prod()))


def newton_steps(points: Floats, labels: Any, steps: int) -> list[Floats]:
    """The weights at the start, which are 0, and after each step."""
    path = [np.zeros(points.shape[1])]
    for _ in range(steps):
        positive = sigmoid(points @ path[-1])
        curvature = (points.T * positive * (1 - positive)) @ points
        path.append(path[-1] - np.linalg.solve(curvature, points.T @ (positive - labels)))
    return path
