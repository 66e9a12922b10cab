"""The labellings that a class of hypotheses gives to some points, and how rich they are."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from melon_proofs.book.ch12.tails import all_samples
from melon_proofs.numeric.arrays.enumeration import all_vectors

Labelling = tuple[int, ...]
Point = tuple[int, int]


def by_intervals(m: int) -> set[Labelling]:
    """Only the order of the points matters, so put them at 1, 3, 5, ... and try the ends in every gap."""
    ends = range(0, 2 * m + 1, 2)
    return {tuple(int(a <= x <= b) for x in range(1, 2 * m, 2)) for a, b in product(ends, repeat=2)}


def by_half_planes(points: Sequence[Point]) -> set[Labelling]:
    """A separating line can be slid and turned until it meets two points. So turn each such line a little."""
    found = {(0,) * len(points), (1,) * len(points)}
    for (px, py), (qx, qy) in permutations(points, 2):
        for turn in (-1, 1):
            heights = [((qy - py) * x - (qx - px) * y, turn * ((qx - px) * x + (qy - py) * y)) for x, y in points]
            found |= {tuple(int(height >= cut) for height in heights) for cut in heights}
    return found


def has_three_in_line(points: Sequence[Point]) -> bool:
    return any(
        (bx - ax) * (cy - ay) == (by - ay) * (cx - ax) for (ax, ay), (bx, by), (cx, cy) in combinations(points, 3)
    )


def vc_dimension(labellings: Collection[Labelling]) -> int:
    """The size of the largest set of points that gets every possible labelling."""
    m = len(next(iter(labellings)))
    return max(
        size
        for size in range(m + 1)
        for chosen in combinations(range(m), size)
        if len({tuple(labels[i] for i in chosen) for labels in labellings}) == 2**size
    )


def rademacher(functions: Any) -> Fraction:
    """The best agreement of a row of whole numbers with random signs, per point, averaged over all the signs."""
    signs = all_vectors(np.shape(functions)[1], (-1, 1))
    return Fraction(int((signs @ np.transpose(functions)).max(axis=1).sum()), signs.size)


def mean_rademacher(functions: Any, chances: Any, m: int) -> float:
    """Averaged over samples of m draws too. A draw is a point with a sign, and only the counts of those matter."""
    counts, weights = all_samples(np.tile(chances, 2) / 2, m)
    positive, negative = np.hsplit(counts, 2)
    return float(weights @ ((positive - negative) @ np.transpose(functions)).max(axis=1) / m)
