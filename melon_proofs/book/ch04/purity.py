"""How mixed a set of labels is. A split is a table of counts or weights: a row for a branch, a column for a class."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

Split = Sequence[Sequence[Any]]


def entropy(counts: Sequence[Any]) -> float:
    """In bits. A class that is absent adds nothing."""
    return sum(count / sum(counts) * math.log2(sum(counts) / count) for count in counts if count) + 0.0


def gain(split: Split) -> float:
    classes = [sum(column) for column in zip(*split, strict=True)]
    return entropy(classes) - float(sum(sum(branch) * entropy(branch) for branch in split) / sum(classes))


def intrinsic_value(split: Split) -> float:
    return entropy([sum(branch) for branch in split])


def likelihood(split: Split) -> Fraction:
    """The chance of the labels, if each is drawn with the shares of its branch.

    Its logarithm is minus the size of the data times the entropy left after the split. So it orders the splits of one
    data set as the gain does, and being exact it tells a true tie from a near one.
    """
    return Fraction(math.prod(Fraction(count, sum(branch)) ** count for branch in split for count in branch if count))


def gini(counts: Sequence[int]) -> Fraction:
    """The share of the ordered pairs of samples whose labels differ."""
    labels = [label for label, count in enumerate(counts) for _ in range(count)]
    return Fraction(sum(first != second for first, second in product(labels, repeat=2)), len(labels) ** 2)


def gini_index(split: Split) -> Fraction:
    return Fraction(sum(sum(branch) * gini(branch) for branch in split if any(branch)), sum(map(sum, split)))
