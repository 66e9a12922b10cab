"""Probabilities estimated from the melons of data set 3.0, as the Bayes classifiers do it."""

import statistics
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any

from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, UNRIPE, VALUES, having
from melon_proofs.book.datasets import Row, dataset

LABELS = (RIPE, UNRIPE)
MEASURES = {"density": "密度", "sugar": "含糖率"}


def melons() -> Sequence[Row]:
    return dataset("watermelon_3_0").rows


def new_melon() -> Row:
    """The book's test melon has the attributes of the first row."""
    return dataset("watermelon_3_0").row(1)


def of_class(label: str) -> list[Row]:
    return having(melons(), "ripe", label)


def shares(seen: Sequence[Any], possible: Sequence[Any], smooth: bool = False) -> dict[Any, Fraction]:
    """How often each value was seen. Smoothing pretends to have seen every possible value once more."""
    pool = [*seen, *possible] if smooth else list(seen)
    return {value: Fraction(pool.count(value), len(pool)) for value in possible}


def priors(smooth: bool = False) -> dict[str, Fraction]:
    return shares([row["ripe"] for row in melons()], LABELS, smooth)


def value_shares(rows: Sequence[Row], attribute: str, smooth: bool = False) -> dict[str, Fraction]:
    return shares([row[attribute] for row in rows], list(VALUES[attribute]), smooth)


def bell(label: str, measure: str) -> statistics.NormalDist:
    """The normal curve of a measure within a class. Its variance has the divisor n - 1."""
    return statistics.NormalDist.from_samples(float(row[measure]) for row in of_class(label))


def factors(melon: Row, label: str, smooth: bool = False) -> dict[str, Fraction | float]:
    counted = {name: value_shares(of_class(label), name, smooth)[melon[name]] for name in ATTRIBUTES}
    return {**counted, **{name: bell(label, name).pdf(float(melon[name])) for name in MEASURES}}


def score(melon: Row, label: str, smooth: bool = False) -> float:
    return float(priors(smooth)[label] * prod(factors(melon, label, smooth).values()))
