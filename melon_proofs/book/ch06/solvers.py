"""Support vector machines as quadratic programs. The primal and the dual are solved apart, to be compared.

`points` has a row for each sample. With no `C`, the margin is hard.
"""

import numpy as np

from melon_proofs.book.procedures.differences import Floats

_AT_A_BOUND = 1e-8


def quadratic_program(P: Floats, q: Floats, G: Floats, h: Floats, balance: Floats | None = None) -> Floats:
    """The x that minimises `x P x / 2 + q x` under `G x <= h` and `balance x = 0`, by an interior-point method."""
    A = np.zeros((0, len(q))) if balance is None else balance[None]
    x, slack, price, shift = np.zeros(len(q)), np.ones(len(h)), np.ones(len(h)), np.zeros(len(A))
    system = np.zeros((len(q) + len(A) + len(h),) * 2)
    system[: len(q)] = np.hstack([P, A.T, G.T])
    system[:, : len(q)] = np.vstack([P, A, G])
    for _ in range(200):
        stationary, feasible, gap = P @ x + q + shift @ A + price @ G, G @ x + slack - h, slack @ price / len(h)
        if gap < 1e-14 and abs(stationary).max() < 1e-8 and abs(feasible).max() < 1e-8:
            return x
        system[-len(h) :, -len(h) :] = np.diag(-slack / price)
        wanted = 0.1 * gap / price - slack  # Newton's step aims at a tenth of the gap
        move = np.linalg.solve(system, np.concatenate([-stationary, -A @ x, -feasible - wanted]))
        d_x, d_shift, d_price = np.split(move, [len(q), len(q) + len(A)])
        d_slack = wanted - slack / price * d_price
        length = 0.9 / max(0.9, *(-d_slack / slack), *(-d_price / price))
        x, shift, price, slack = (
            x + length * d_x,
            shift + length * d_shift,
            price + length * d_price,
            slack + length * d_slack,
        )
    raise ArithmeticError("the quadratic program has no solution")


def _widest(rows: Floats, demands: Floats, C: float | None) -> tuple[Floats, float, Floats]:
    """The w, b and slacks of least cost under `rows (w, b) + slacks >= demands`."""
    count, size = rows.shape
    curvature = np.r_[np.ones(size - 1), 0]
    if C is None:
        found = quadratic_program(np.diag(curvature), np.zeros(size), -rows, -demands)
    else:
        G = -np.block([[rows, np.eye(count)], [np.zeros_like(rows), np.eye(count)]])
        P, q = np.diag(np.r_[curvature, np.zeros(count)]), np.r_[np.zeros(size), np.full(count, C)]
        found = quadratic_program(P, q, G, -np.r_[demands, np.zeros(count)])
    return found[: size - 1], float(found[size - 1]), found[size:]


def _multipliers(gram: Floats, signs: Floats, rewards: Floats, C: float | None) -> Floats:
    box, limits = -np.eye(len(signs)), np.zeros(len(signs))
    if C is not None:
        box, limits = np.vstack([box, -box]), np.r_[limits, limits + C]
    alpha = quadratic_program(np.outer(signs, signs) * gram, -rewards, box, limits, balance=signs)
    for bound in (0, C or 0):  # an interior method never quite gets there
        alpha[abs(alpha - bound) < _AT_A_BOUND] = bound
    return alpha


def primal(points: Floats, y: Floats, C: float | None = None) -> tuple[Floats, float, Floats]:
    return _widest(y[:, None] * np.c_[points, np.ones(len(y))], np.ones(len(y)), C)


def dual(gram: Floats, y: Floats, C: float | None = None) -> Floats:
    return _multipliers(gram, y, np.ones(len(y)), C)


def regression_primal(points: Floats, y: Floats, C: float, epsilon: float) -> tuple[Floats, float, Floats]:
    """Each sample makes two demands: not too high, and not too low."""
    rows = np.c_[points, np.ones(len(y))]
    return _widest(np.vstack([-rows, rows]), np.r_[-y, y] - epsilon, C)


def regression_dual(gram: Floats, y: Floats, C: float, epsilon: float) -> tuple[Floats, Floats]:
    """The multipliers of "not too high", and those of "not too low"."""
    both = _multipliers(np.tile(gram, (2, 2)), np.repeat([-1.0, 1.0], len(y)), np.r_[-y, y] - epsilon, C)
    return both[: len(y)], both[len(y) :]


def dual_value(gram: Floats, y: Floats, alpha: Floats) -> float:
    return float(alpha.sum() - (alpha * y) @ gram @ (alpha * y) / 2)
