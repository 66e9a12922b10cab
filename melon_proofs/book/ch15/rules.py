"""Propositional rules on the ten training melons. A rule's body is a tuple of tests, each an attribute and a value."""

from collections.abc import Sequence
from fractions import Fraction

from melon_proofs.book.ch04.melons import VALUES
from melon_proofs.book.datasets import Row, dataset

Body = tuple[tuple[str, str], ...]


def covered(body: Body) -> list[Row]:
    return [row for row in dataset("watermelon_2_0_train").rows if all(row[name] == value for name, value in body)]


def ids(rows: Sequence[Row]) -> set[int]:
    return {row["id"] for row in rows}


def precision(body: Body) -> Fraction:
    return Fraction(sum(row["good"] for row in covered(body)), len(covered(body)))


def refinements(body: Body) -> list[Body]:
    """With one more test, and still covering something. In the order of the columns."""
    longer = [(*body, (name, value)) for name, values in VALUES.items() if name not in dict(body) for value in values]
    return [rule for rule in longer if covered(rule)]


def ranked(bodies: Sequence[Body]) -> list[Body]:
    """By precision, then by coverage, then as they come."""
    return sorted(bodies, key=lambda body: (-precision(body), -len(covered(body))))


def beam_search(width: int) -> Body:
    """Lengthen the best `width` rules until one covers no negative. A width of 1 is the greedy search."""
    beam: list[Body] = [()]
    while precision(beam[0]) < 1:
        beam = ranked([longer for body in beam for longer in refinements(body)])[:width]
    return beam[0]
