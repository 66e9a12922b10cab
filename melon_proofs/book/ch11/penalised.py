"""Least squares with a penalty on the weights. `X` has a row for each sample."""

from itertools import product

import numpy as np

from melon_proofs.book.procedures.differences import Floats


def squared_error(X: Floats, y: Floats, w: Floats) -> float:
    return float(((y - X @ w) ** 2).sum())


def ridge(X: Floats, y: Floats, penalty: float) -> Floats:
    """Plain least squares, with one made-up sample for each weight that pulls it to 0."""
    pulls = penalty**0.5 * np.eye(X.shape[1])
    return np.asarray(np.linalg.lstsq(np.vstack([X, pulls]), np.r_[y, np.zeros(len(pulls))])[0], dtype=np.float64)


def lasso_cost(X: Floats, y: Floats, penalty: float, w: Floats) -> float:
    return squared_error(X, y, w) + penalty * float(abs(w).sum())


def lasso(X: Floats, y: Floats, penalty: float) -> Floats:
    """For each guess at the signs of the weights the cost is a quadratic. Solve them all, and keep the best."""

    def solved(signs: Floats) -> Floats:
        w, kept = np.zeros(len(signs)), X[:, signs != 0]
        w[signs != 0] = np.linalg.solve(kept.T @ kept, kept.T @ y - penalty * signs[signs != 0] / 2)
        return w

    guesses = (solved(np.array(signs)) for signs in product((0, -1, 1), repeat=X.shape[1]))
    return min(guesses, key=lambda w: lasso_cost(X, y, penalty, w))


def steepest_bend(X: Floats) -> float:
    """The least Lipschitz constant of the gradient of the squared error."""
    return float(2 * np.linalg.eigvalsh(X.T @ X)[-1])


def proximal_path(X: Floats, y: Floats, penalty: float, L: float, steps: int) -> list[Floats]:
    """Proximal gradient descent (ISTA): the weights at the start, which are 0, and after each step."""
    path = [np.zeros(X.shape[1])]
    for _ in range(steps):
        z = path[-1] - 2 * X.T @ (X @ path[-1] - y) / L
        path.append(z - z.clip(-penalty / L, penalty / L))
    return path
