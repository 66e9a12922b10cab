"""Immutable data of which millions are made."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """A dataclass that is frozen for the type checker alone, since a frozen one takes three times as long to make.

    It keeps any equality and hash that it has or inherits.
    """
    has_equality = kind.__eq__ is not object.__eq__
    has_hash = kind.__hash__ is not object.__hash__
    return dataclass(kind, eq=not has_equality, unsafe_hash=not has_hash)
