"""Points with labels -1 and +1 for the machines to be trained on, and the picture of a margin."""

import numpy as np

from melon_proofs.book.ch03.melons import melon_points
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import labelled_points
from melon_proofs.claims import Canvas

Sample = tuple[Floats, Floats]


def three_points() -> Sample:
    return np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])


def melons() -> Sample:
    """Data set 3.0 alpha: density and sugar."""
    points, labels = melon_points()
    return points.astype(np.float64), 2.0 * labels - 1


def overlapping(rng: np.random.Generator) -> Sample:
    points, labels = labelled_points(rng, 4, 3)
    return points, 2.0 * labels - 1


def separable(rng: np.random.Generator) -> Sample:
    points, y = overlapping(rng)
    points[:, 0] = y * (abs(points[:, 0]) + 0.3) + 1
    return points, y


def draw_margin(canvas: Canvas, points: Floats, y: Floats, w: Floats, b: float) -> None:
    axes = canvas.axes
    axes.scatter(points[y > 0, 0], points[y > 0, 1], marker="+", s=60, color="C0", label=canvas.say("positive", "正例"))
    axes.scatter(points[y < 0, 0], points[y < 0, 1], marker="_", s=60, color="C1", label=canvas.say("negative", "反例"))
    axes.margins(0.25)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim(), aspect="equal")
    canvas.figure.set_layout_engine("compressed")  # or equal scales push the labels off the page
    for level, style, label in ((0, "-", "f = 0"), (1, "--", "f = ±1"), (-1, "--", None)):
        on_line = (level - b) * w / (w @ w)
        axes.axline(tuple(on_line), tuple(on_line + [-w[1], w[0]]), color="grey", linestyle=style, label=label)


def ring(canvas: Canvas, points: Floats, label: str, marker: str = "o") -> None:
    canvas.axes.scatter(
        points[:, 0], points[:, 1], marker=marker, s=150, facecolors="none", edgecolors="C2", label=label
    )
    canvas.axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
