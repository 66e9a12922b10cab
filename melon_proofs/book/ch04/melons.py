"""The watermelon tables as a tree sees them: their words in both languages, and their splits."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from melon_proofs.book.datasets import Row, dataset
from melon_proofs.claims import Words

RIPE, UNRIPE = "是", "否"
ATTRIBUTES = {
    "color": "色泽",
    "root": "根蒂",
    "sound": "敲声",
    "texture": "纹理",
    "umbilicus": "脐部",
    "surface": "触感",
}
VALUES = {
    "color": {"青绿": "green", "乌黑": "dark", "浅白": "light"},
    "root": {"蜷缩": "curly", "稍蜷": "slightly curly", "硬挺": "straight"},
    "sound": {"浊响": "muffled", "沉闷": "dull", "清脆": "crisp"},
    "texture": {"清晰": "clear", "稍糊": "slightly blurry", "模糊": "blurry"},
    "umbilicus": {"凹陷": "hollow", "稍凹": "slightly hollow", "平坦": "flat"},
    "surface": {"硬滑": "hard", "软粘": "soft"},
}

Counts = tuple[int, int]  # ripe, unripe


def melons() -> Sequence[Row]:
    return dataset("watermelon_2_0").rows


def attribute_words(attribute: str) -> Words:
    return Words(attribute, ATTRIBUTES[attribute])


def value_words(attribute: str, value: str) -> Words:
    return Words(VALUES[attribute][value], value)


def having(rows: Sequence[Row], attribute: str, value: object) -> list[Row]:
    return [row for row in rows if row[attribute] == value]


def counts(rows: Sequence[Row]) -> Counts:
    return len(having(rows, "ripe", RIPE)), len(having(rows, "ripe", UNRIPE))


def split(rows: Sequence[Row], attribute: str) -> list[Counts]:
    """A branch for each value of the attribute. A row in which it is missing goes into none."""
    values = VALUES.get(attribute) or dict.fromkeys(row[attribute] for row in rows)
    return [counts(having(rows, attribute, value)) for value in values]


def split_in_two(rows: Sequence[Row], attribute: str, value: str) -> list[Counts]:
    return [counts(having(rows, attribute, value)), counts([row for row in rows if row[attribute] != value])]


def split_at(rows: Sequence[Row], attribute: str, threshold: Fraction) -> list[Counts]:
    return [counts([row for row in rows if (row[attribute] <= threshold) == is_low]) for is_low in (True, False)]


def midpoints(rows: Sequence[Row], attribute: str) -> list[Fraction]:
    return [(low + high) / 2 for low, high in pairwise(sorted({row[attribute] for row in rows}))]
