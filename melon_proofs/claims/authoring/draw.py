"""Hypothesis behind a small typed face, imported only when a witness draws."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

T = TypeVar("T")


class Draw:
    """Draws the inputs of one case. Bounds are inclusive. Call it to draw from any Hypothesis strategy."""

    def __init__(self, data: Any) -> None:
        from hypothesis import strategies

        self._data, self._strategies = data, strategies

    def __call__(self, strategy: Any) -> Any:
        return self._data.draw(strategy)

    def integer(self, low: int, high: int) -> int:
        return int(self(self._strategies.integers(low, high)))

    def integers(self, low: int, high: int, size: int) -> list[int]:
        return list(self(self._strategies.lists(self._strategies.integers(low, high), min_size=size, max_size=size)))

    def fraction(self, low: int | Fraction, high: int | Fraction, denominator: int = 12) -> Fraction:
        return Fraction(self(self._strategies.fractions(low, high, max_denominator=denominator)))

    def fractions(self, low: int | Fraction, high: int | Fraction, size: int, denominator: int = 12) -> list[Fraction]:
        return [self.fraction(low, high, denominator) for _ in range(size)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def permutation(self, items: Sequence[T]) -> list[T]:
        return list(self(self._strategies.permutations(items)))
