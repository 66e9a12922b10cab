"""Arithmetic on intervals with exact ends, each of which may be open or infinite."""

from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeAlias

from melon_proofs.formula.problem import Domain

Number: TypeAlias = Fraction | int | float  # a float only if it is infinite
_LONGEST = 400  # bits in an end: definitions that square one another would double them at each step


class Interval(NamedTuple):
    low: Number = -inf
    high: Number = inf
    low_open: bool = True
    high_open: bool = True

    @property
    def is_positive(self) -> bool:
        return self.low > 0 or (self.low == 0 and self.low_open)

    @property
    def is_negative(self) -> bool:
        return self.high < 0 or (self.high == 0 and self.high_open)

    def negated(self) -> "Interval":
        return Interval(-self.high, -self.low, self.high_open, self.low_open)

    def plus(self, other: "Interval") -> "Interval":
        low = -inf if -inf in (self.low, other.low) else self.low + other.low
        high = inf if inf in (self.high, other.high) else self.high + other.high
        return Interval(low, high, self.low_open or other.low_open, self.high_open or other.high_open)

    def times(self, other: "Interval") -> "Interval":
        corners = [_corner(*first, *second) for first in self._ends() for second in other._ends()]
        if any(isinstance(end, Fraction | int) and _length(end) > _LONGEST for end, _ in corners):
            return ANY
        low, low_open = min(corners)
        high, high_closed = max((end, not is_open) for end, is_open in corners)
        return Interval(low, high, low_open, not high_closed)

    def inverse(self) -> "Interval":
        """Of its members other than 0."""
        if self.low < 0:
            return self.negated().inverse().negated() if self.high <= 0 else ANY
        low = 0 if self.high in (0, inf) else 1 / Fraction(self.high)
        return Interval(low, 1 / Fraction(self.low) if self.low else inf, self.high_open, self.low_open or not self.low)

    def absolute(self) -> "Interval":
        if self.low >= 0 or self.high <= 0:
            return self if self.low >= 0 else self.negated()
        return Interval(0, max(-self.low, self.high), False, False)

    def meet(self, other: "Interval") -> "Interval":
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        high, high_closed = min((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not high_closed)

    def only_sign(self) -> "Interval":
        """All the numbers of its sign, if it is not negative."""
        return ANY if self.low < 0 else Interval(0, inf, self.is_positive)

    def _ends(self) -> tuple[tuple[Number, bool], ...]:
        return (self.low, self.low_open), (self.high, self.high_open)


ANY = Interval()
NOT_NEGATIVE = Interval(0, inf, False)


def closed(low: Number, high: Number) -> Interval:
    return Interval(low, high, False, False)


def of_domain(domain: Domain) -> Interval:
    if domain.values:
        return closed(min(domain.values), max(domain.values))
    low, high = -inf if domain.low is None else domain.low, inf if domain.high is None else domain.high
    if domain.whole:
        low = low // 1 + 1 if domain.low is not None and domain.low_open else low
        return closed(low, -(-high // 1) - 1 if domain.high is not None and domain.high_open else high)
    return Interval(low, high, domain.low_open, domain.high_open)


def _corner(x: Number, x_open: bool, y: Number, y_open: bool) -> tuple[Number, bool]:
    if not x or not y:
        return 0, bool(x or x_open) and bool(y or y_open)
    if inf in (abs(x), abs(y)):
        return inf if (x > 0) == (y > 0) else -inf, True
    return x * y, x_open or y_open


def _length(end: Fraction | int) -> int:
    return max(end.numerator.bit_length(), end.denominator.bit_length())
