"""Clustering by neighbours: DBSCAN and complete linkage. Both need only a table that orders the distances."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np


def neighbourhoods(distances: Any, radius: Any) -> list[set[int]]:
    """A point is its own neighbour."""
    return [set(np.flatnonzero(row <= radius).tolist()) for row in distances]


def core_points(near: list[set[int]], least: int) -> set[int]:
    return {point for point, neighbours in enumerate(near) if len(neighbours) >= least}


def dbscan(near: list[set[int]], least: int, order: Iterable[int]) -> list[set[int]]:
    """Grow a cluster from each core point of `order` that is still free. A border point joins the first to reach it."""
    cores, free, clusters = core_points(near, least), set(range(len(near))), []
    for seed in order:
        if seed in cores & free:
            cluster = {seed}
            while reached := {point for core in cluster & cores for point in near[core] & free} - cluster:
                cluster |= reached
            clusters.append(cluster)
            free -= cluster
    return clusters


def complete_linkage(distances: Any, count: int) -> list[set[int]]:
    """Merge the two clusters whose farthest members are closest, until `count` are left."""
    table, clusters = distances.tolist(), [{point} for point in range(len(distances))]
    while len(clusters) > count:
        first, second = min(
            combinations(clusters, 2), key=lambda pair: max(table[i][j] for i in pair[0] for j in pair[1])
        )
        clusters.remove(second)
        first |= second
    return clusters
