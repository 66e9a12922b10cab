"""Two partitions compared by the pairs of points that each puts together."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import sqrt

Pairs = set[tuple[int, int]]


def together(labels: Sequence[int]) -> Pairs:
    return {(i, j) for i, j in combinations(range(len(labels)), 2) if labels[i] == labels[j]}


def apart(labels: Sequence[int]) -> Pairs:
    return set(combinations(range(len(labels)), 2)) - together(labels)


def pair_counts(u: Sequence[int], v: Sequence[int]) -> dict[str, int]:
    kinds = [len(first & second) for first in (together(u), apart(u)) for second in (together(v), apart(v))]
    return dict(zip("abcd", kinds, strict=True))


def jaccard(u: Sequence[int], v: Sequence[int]) -> Fraction:
    return Fraction(len(together(u) & together(v)), len(together(u) | together(v)))


def fowlkes_mallows(u: Sequence[int], v: Sequence[int]) -> float:
    """The geometric mean of the shares of each partition's pairs that the other confirms."""
    confirmed = [
        sum(other[i] == other[j] for i, j in together(one)) / len(together(one)) for one, other in ((u, v), (v, u))
    ]
    return sqrt(confirmed[0] * confirmed[1])


def rand(u: Sequence[int], v: Sequence[int]) -> Fraction:
    agreements = [(u[i] == u[j]) == (v[i] == v[j]) for i, j in combinations(range(len(u)), 2)]
    return Fraction(sum(agreements), len(agreements))
