"""Data set 4.0 as 30 points in the plane. A melon's id is its row, counted from 1."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from melon_proofs.book.datasets import dataset
from melon_proofs.book.procedures.geometry import squared_distances
from melon_proofs.claims import Canvas

MARKERS = "os^Dv<>"
PLACE = ("density, sugar", "密度、含糖率")
PYTHAGORAS = {"en": "Take the square roots.", "zh": "分别开平方。"}


def melons(*ids: int) -> Any:
    """Density and sugar as exact Fractions: of these melons, or of all."""
    table = dataset("watermelon_4_0")
    return np.array([[row["density"], row["sugar"]] for row in (map(table.row, ids) if ids else table.rows)])


def distances(points: Any, others: Any) -> Any:
    return np.sqrt(squared_distances(points, others).astype(float))


def ids_of(rows: Iterable[int]) -> set[int]:
    return {int(row) + 1 for row in rows}


def clusters_of(labels: Any) -> tuple[set[int], ...]:
    return tuple(ids_of(np.flatnonzero(labels == label)) for label in range(labels.max() + 1))


def distances_latex(*others: tuple[int, int]) -> str:
    """A row of the distances from melon 1, by the definition `FROM_FIRST`."""
    return "(" + ", ".join(f"D({density}, {sugar})" for density, sugar in others) + ")"


FROM_FIRST = r"D(a, b) = \frac{\sqrt{(697 - a)^2 + (460 - b)^2}}{1000}"


def draw_clusters(canvas: Canvas, axes: Any, clusters: Sequence[set[int]], title: str, centres: Any = None) -> None:
    for cluster, marker in zip(clusters, MARKERS, strict=False):
        axes.plot(*melons(*sorted(cluster)).astype(float).T, marker, markersize=4)
    if centres is not None:
        axes.plot(*centres.astype(float).T, "k+", markersize=11)
    axes.set(title=title, xlabel=canvas.say("density", "密度"), ylabel=canvas.say("sugar", "含糖率"))
    axes.label_outer()


def from_first(*ids: int) -> Any:
    return distances(melons(1), melons(*ids))[0]
