"""Claims that stand above the tree, since no single relation between values says them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal, TypeAlias

from melon_proofs.formula.tree import Expr, Limit, Negate, Variable

if TYPE_CHECKING:
    from melon_proofs.formula.problem import Setting

Point: TypeAlias = Mapping[Variable, Expr]  # a member with a bound index stands for its whole family


@dataclass(frozen=True)
class Optimum:
    """Its constraints are those conditions of the setting that mention its variables."""

    sense: Literal["max", "min"]
    variables: tuple[str, ...]  # names of unknowns
    objective: Expr
    is_attained: bool = True  # False for sup and inf

    @property
    def loss(self) -> Expr:
        """What is made least."""
        return self.objective if self.sense == "min" else Negate(self.objective)


@dataclass(frozen=True)
class BestPoint:
    """The point meets the constraints, and no point that does is better. There may be others as good."""

    optimum: Optimum
    point: tuple[tuple[Variable, Expr], ...]


@dataclass(frozen=True)
class SameBestPoints:
    first: Optimum
    second: Optimum
    setting: Setting  # that of the problem, less its second point


@dataclass(frozen=True)
class BestValues:
    """The problem holds when each of these unknowns is the value of its optimum."""

    optima: tuple[tuple[Variable, Optimum], ...]


class Size(Enum):
    ZERO = auto()
    FINITE = auto()
    INFINITE = auto()


@dataclass(frozen=True)
class Growth:
    """An order such as O(n^2), as the sizes that the limit of a ratio may have."""

    limit: Limit
    allowed: frozenset[Size]


Statement: TypeAlias = BestPoint | SameBestPoints | BestValues | Growth
