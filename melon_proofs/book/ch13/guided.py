"""Two ways for k-means to assign points when something is known about them. Points are numbered from 0."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from melon_proofs.book.ch09.centres import nearest
from melon_proofs.book.procedures.geometry import squared_distances

Links = Sequence[tuple[int, int]]


def assign_with_links(points: Any, centres: Any, must: Links, cannot: Links) -> Any:
    """In order, each point takes the nearest centre that breaks no link with a point already placed."""
    labels: list[int] = []
    for point, distances in enumerate(squared_distances(points, centres)):
        joined, parted = ({labels[min(link)] for link in links if max(link) == point} for links in (must, cannot))
        free = [int(i) for i in np.argsort(distances) if joined <= {i} and i not in parted]
        if not free:
            raise ValueError(f"point {point} can join no cluster without breaking a link")
        labels.append(free[0])
    return np.array(labels)


def assign_with_seeds(points: Any, centres: Any, seeds: Sequence[Sequence[int]]) -> Any:
    labels = nearest(points, centres)
    for label, members in enumerate(seeds):
        labels[list(members)] = label
    return labels
