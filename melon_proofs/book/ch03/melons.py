"""Data set 3.0α as points in the plane."""

from typing import Any

import numpy as np

from melon_proofs.book.ch03.scatter import classes, within_scatter
from melon_proofs.book.datasets import dataset
from melon_proofs.claims import Canvas


def melon_points() -> tuple[Any, Any]:
    """Density and sugar as exact Fractions, and the label 1 for ripe and 0 for unripe."""
    rows = dataset("watermelon_3_0_alpha").rows
    points = np.array([[row["density"], row["sugar"]] for row in rows])
    return points, np.array([int(row["ripe"] == "是") for row in rows])


def draw_melons(canvas: Canvas) -> None:
    points, labels = melon_points()
    canvas.axes.plot(*points[labels == 1].astype(float).T, "C2o", label=canvas.say("ripe", "好瓜"))
    canvas.axes.plot(*points[labels == 0].astype(float).T, "kx", label=canvas.say("unripe", "坏瓜"))
    canvas.axes.set(xlabel=canvas.say("density", "密度"), ylabel=canvas.say("sugar", "含糖率"))


def melon_direction() -> Any:
    """The linear discriminant, exactly, by Cramer's rule."""
    points, labels = melon_points()
    (a, b), (c, d) = within_scatter(points, labels)
    unripe, ripe = classes(points, labels)
    return np.array([[d, -b], [-c, a]]) @ (unripe.mean(axis=0) - ripe.mean(axis=0)) / (a * d - b * c)
