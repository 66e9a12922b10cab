"""Derivatives by central finite differences: nudge an input both ways, and watch the output."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def gradient(function: Callable[[Any], Any], at: ArrayLike, step: float = 1e-5) -> Floats:
    """The slope along each entry of `at`, which is a number or any array. Good to about nine digits.

    The result has the shape of `at`. If the function gives an array, its axes come first, as in a Jacobian.

    >>> gradient(lambda v: v[0] ** 2 * v[1], [3, 5]).round(6).tolist()
    [30.0, 9.0]
    """
    point = np.asarray(at, dtype=np.float64)
    nudges = step * np.eye(point.size).reshape(point.size, *point.shape)
    slopes = [np.subtract(function(point + nudge), function(point - nudge)) / (2 * step) for nudge in nudges]
    return np.stack(slopes, axis=-1).reshape(np.shape(slopes[0]) + point.shape)


def hessian(function: Callable[[Any], Any], at: ArrayLike, step: float = 1e-4) -> Floats:
    """The slopes of the slopes. Good to about six digits."""
    return gradient(lambda point: gradient(function, point, step), at, step)
