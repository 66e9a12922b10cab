"""Numbers that carry their own derivatives, so that differentiation is exact and needs no step size."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any


class Dual:
    """A value with its partial derivatives. Derivatives nest: an inner one is deeper, and wraps the outer."""

    __slots__ = ("depth", "partials", "value")

    def __init__(self, depth: int, value: Any, partials: dict[Hashable, Any]) -> None:
        self.depth, self.value, self.partials = depth, value, partials

    def chain(self, value: Any, slope: Any) -> Dual:
        """The result of a function that has this value and slope here."""
        return Dual(self.depth, value, {key: slope * partial for key, partial in self.partials.items()})

    def __neg__(self) -> Dual:
        return Dual(self.depth, -self.value, {key: -partial for key, partial in self.partials.items()})

    def __add__(self, other: Any) -> Dual:
        if type(other) is not Dual or other.depth < self.depth:
            return Dual(self.depth, self.value + other, self.partials)
        if other.depth > self.depth:
            return other + self
        partials = dict(self.partials)
        for key, partial in other.partials.items():
            partials[key] = partials[key] + partial if key in partials else partial
        return Dual(self.depth, self.value + other.value, partials)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Dual:
        if type(other) is not Dual or other.depth < self.depth:
            return self.chain(self.value * other, other)
        if other.depth > self.depth:
            return other * self
        mine, theirs = self.value, other.value
        partials = {key: partial * theirs for key, partial in self.partials.items()}
        for key, partial in other.partials.items():
            partials[key] = partials[key] + mine * partial if key in partials else mine * partial
        return Dual(self.depth, mine * theirs, partials)

    __rmul__ = __mul__


def plain(number: Any) -> Any:
    """The number without its derivatives."""
    while type(number) is Dual:
        number = number.value
    return number


def value_of(number: Any, depth: int) -> Any:
    return number.value if type(number) is Dual and number.depth == depth else number


def partials_of(number: Any, depth: int) -> dict[Hashable, Any]:
    return number.partials if type(number) is Dual and number.depth == depth else {}
