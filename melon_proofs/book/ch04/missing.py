"""Splitting rows that have weights and missing values, as C4.5 does."""

from collections.abc import Sequence
from fractions import Fraction

from melon_proofs.book.ch04.melons import RIPE, UNRIPE, VALUES
from melon_proofs.book.ch04.purity import gain
from melon_proofs.book.datasets import Row

Weighted = Sequence[tuple[Row, Fraction]]


def unit_weights(rows: Sequence[Row]) -> Weighted:
    return [(row, Fraction(1)) for row in rows]


def weight_of(rows: Weighted, **wanted: object) -> Fraction:
    return Fraction(sum(weight for row, weight in rows if all(row[name] == wanted[name] for name in wanted)))


def known_split(rows: Weighted, attribute: str) -> list[list[Fraction]]:
    """The weight of each class in each branch, of the rows in which the attribute is known."""
    return [
        [weight_of(rows, **{attribute: value}, ripe=ripe) for ripe in (RIPE, UNRIPE)] for value in VALUES[attribute]
    ]


def gain_with_gaps(rows: Weighted, attribute: str) -> float:
    return gain(known_split(rows, attribute)) * float(1 - weight_of(rows, **{attribute: None}) / weight_of(rows))


def send_down(rows: Weighted, attribute: str) -> list[Weighted]:
    """The rows of each branch. A row without the attribute enters all, in proportion to what they hold."""
    held = [sum(branch) for branch in known_split(rows, attribute)]
    return [
        [(row, weight) for row, weight in rows if row[attribute] == value]
        + [(row, weight * share / sum(held)) for row, weight in rows if row[attribute] is None]
        for value, share in zip(VALUES[attribute], held, strict=True)
    ]
