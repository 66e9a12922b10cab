"""The lowest point of a quadratic function of several numbers, found from its values alone."""

from collections.abc import Callable
from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats, gradient, hessian


def lowest_of_quadratic(function: Callable[[Any], Any], size: int) -> Floats:
    """One Newton step from 0. On a quadratic, differences are exact for any step, and so is Newton.

    >>> lowest_of_quadratic(lambda v: (v[0] - v[1]) ** 2 + (v[0] - 3) ** 2, 2).round(9).tolist()
    [3.0, 3.0]
    """
    origin = np.zeros(size)
    move = np.linalg.solve(hessian(function, origin, step=1), -gradient(function, origin, step=1))
    return np.asarray(move, dtype=np.float64)
