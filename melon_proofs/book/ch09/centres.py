"""Clustering by prototypes: k-means and LVQ. Arrays of Fractions are handled exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from melon_proofs.book.procedures.geometry import squared_distances


@dataclass(frozen=True)
class Round:
    """The cluster of each point, and the means of those clusters."""

    labels: Any
    centres: Any


def nearest(points: Any, centres: Any) -> Any:
    return squared_distances(points, centres).argmin(axis=1)


def squared_error(points: Any, labels: Any, centres: Any) -> Any:
    return ((points - centres[labels]) ** 2).sum()


def k_means(points: Any, centres: Any, assign: Callable[[Any, Any], Any] = nearest) -> list[Round]:
    """Every round, up to the first that repeats the one before. An empty cluster keeps its centre."""
    rounds: list[Round] = []
    while len(rounds) < 2 or (rounds[-1].labels != rounds[-2].labels).any():
        labels = assign(points, centres)
        centres = np.array([points[labels == i].mean(axis=0) if i in labels else old for i, old in enumerate(centres)])
        rounds.append(Round(labels, centres))
    return rounds


def lvq_step(prototypes: Any, labels: Any, sample: Any, label: int, rate: Any) -> tuple[int, Any]:
    """Which prototype is nearest, and where it goes: towards a sample of its own label, and away from any other."""
    winner = int(nearest(sample[None], prototypes)[0])
    pull = rate * (sample - prototypes[winner])
    return winner, prototypes[winner] + (pull if labels[winner] == label else -pull)
