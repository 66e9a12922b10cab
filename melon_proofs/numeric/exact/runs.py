"""The state of one evaluation: where the unknowns come from, the precision, and the work that is left."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

from melon_proofs import limits
from melon_proofs.numeric.failures import OutOfWork
from melon_proofs.numeric.numbers.balls import Ball, ball
from melon_proofs.numeric.numbers.duals import Dual, plain
from melon_proofs.numeric.numbers.matrices import Value, each
from melon_proofs.numeric.numbers.scalars import Scalar, length, magnitude

BASE_BITS = 160
Indices: TypeAlias = tuple[Any, ...]
Code: TypeAlias = Callable[["Run"], Any]


class Choice(tuple[tuple[int, Scalar], ...]):
    """One function out of a `Maps`, as its pairs of key and value. It is number `rank` of them, from 1."""

    at: dict[int, Scalar]
    rank: int


class Source(Protocol):
    """The values of the unknowns."""

    def member(self, name: str, indices: Indices, rows: int, columns: int) -> Value: ...

    def call(self, name: str, arguments: Indices, rows: int, columns: int, run: Run) -> Value: ...


class Budget:
    """Work is counted in operations of about a microsecond, so that a busy machine reaches the same result."""

    __slots__ = ("left",)

    def __init__(self, operations: int) -> None:
        self.left = operations

    def spend(self, operations: int) -> None:
        """Pay for work before doing it. What cannot be paid for is refused, and costs nothing."""
        if operations > self.left:
            raise OutOfWork
        self.left -= operations

    @contextmanager
    def portion(self, operations: int) -> Iterator[Budget]:
        """A smaller budget, whose spending comes out of this one."""
        part = Budget(allowed := min(operations, self.left))
        try:
            yield part
        finally:
            self.left -= allowed - part.left


class Run:
    __slots__ = ("analytic", "bits", "blurred", "budget", "cache", "depth", "members", "slots", "source", "span")

    def __init__(
        self, source: Source, budget: Budget, bits: int = BASE_BITS, blurred: frozenset[int] = frozenset()
    ) -> None:
        self.source, self.budget, self.bits = source, budget, bits
        self.blurred = blurred  # the ids of the decimals that stand for anything that rounds to them
        self.slots: dict[int, Value] = {}  # the bound variables
        self.members: dict[tuple[str, Indices], Value] = {}  # the unknowns that were read
        self.cache: dict[Hashable, Value] = {}
        self.depth = 0  # of nested derivatives
        self.span = 0  # how far from 1 the values have been, in binary places: a real gap may be that small
        self.analytic = False  # a limit, series or integral was estimated, so error bounds are no longer rigorous

    def noted(self, number: Scalar) -> Scalar:
        if (span := abs(magnitude(number))) > self.span:
            # The noise of a cancellation says nothing about scale, though an underflow does.
            near = plain(number)
            if not (type(near) is Ball and near.holds_zero() and span < 2**40):
                self.span = span
        return number

    def tamed(self, value: Value, exact_bits: int = limits.EXACT_BITS) -> Value:
        """Pay for long fractions, and give up exactness before they grow without bound."""
        kind = type(value)
        if kind is int or kind is Fraction:
            size = value.bit_length() if kind is int else length(value)
            if size > 1000:
                self.budget.spend(size * size >> 20)
                return self.noted(ball(value, self.bits)) if size > exact_bits else value
        elif kind is tuple:
            return each(self.tamed, value)
        elif kind is Dual:
            self.budget.spend(len(value.partials))
            partials = {key: self.tamed(partial) for key, partial in value.partials.items()}
            return Dual(value.depth, self.tamed(value.value), partials)
        return value


@contextmanager
def restoring(values: dict[Any, Value], key: Any) -> Iterator[None]:
    """A definition that is applied to itself nests one binder inside its own scope."""
    outer = values.get(key)
    try:
        yield
    finally:
        values[key] = outer
