"""What one attempt at a reading has worked out about its calculus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from melon_proofs.formula.problem import Setting
from melon_proofs.formula.tree import Bound, Expr, Range, Variable
from melon_proofs.latex.names import Name

Conclude: TypeAlias = Callable[[Sequence[Expr]], tuple[list[Expr], Setting]]  # reads the conditions and settles sizes


@dataclass(frozen=True)
class Argument:
    name: Name
    shared: tuple[int | None, ...]  # for each slot, the slot of the dependent that it copies
    is_explicit: bool = False  # the dependent moves with it directly, and also through another argument


@dataclass(frozen=True)
class Dependent:
    """A quantity that is differentiated but never defined, and so is some function of its arguments."""

    name: Name
    arguments: tuple[Argument, ...]
    is_doubtful: bool = False  # the step also calls it, and not on these arguments


@dataclass(frozen=True)
class ReadOptimum:
    operator: str  # max, argmin, sup, ...
    variables: tuple[Expr, ...]
    objective: Expr

    @property
    def is_argument(self) -> bool:
        return self.operator.startswith("arg")


@dataclass
class CalculusState:
    """None stands for what has not been worked out yet."""

    dependences: list[bool] = field(default_factory=list)  # for each derivative, whether its body has its variable
    dependents: list[Dependent] | None = None
    differentials: list[Name] | None = None  # the names that stand after a d, in a step about differentials
    moving: set[str] = field(default_factory=set)  # the unknowns that a differential or a statement moves
    ends: dict[Bound, Range] = field(default_factory=dict)  # of each integral, by its variable
    uses_tending: bool = False  # whether a stated x \to 0 has been used
    in_order: bool = False  # so that O(h) stands for some multiple of h
    multiples: set[str] = field(default_factory=set)  # the unknown factors of those
    optima: dict[Variable, ReadOptimum] = field(default_factory=dict)  # by the unknown that stands for the value
