"""The lowest point of a function of one number, found by looking."""

from collections.abc import Callable
from typing import Any

import numpy as np


def lowest_point(function: Callable[[Any], Any], low: float, high: float) -> float:
    """Search a grid, then a finer one round its best point. For a function with one dip; good to about seven digits.

    The function is given the whole grid, as an array.

    >>> round(lowest_point(lambda x: abs(x - 1) + x**2, -5, 5), 6)
    0.5
    """
    for _ in range(9):
        grid = np.linspace(low, high, 41)
        best = int(np.argmin(function(grid)))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    return float(grid[best])
