"""What the worker is asked, and what it proposes. Neither holds any SymPy."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from melon_proofs.formula.problem import Setting
from melon_proofs.formula.tree import Compare, Condition, Expr
from melon_proofs.reasons import Reason
from melon_proofs.symbolic.derive.random_values import Randomness


@dataclass(frozen=True)
class Expression:
    value: Expr
    named: tuple[Expr, ...] = ()  # the quantities in which to write the result
    teach: bool = True  # False if only the result is wanted
    chance: Randomness | None = None  # if the value has means and variances that are kept whole


@dataclass(frozen=True)
class Equation:
    sides: Compare
    unknown: Expr


@dataclass(frozen=True)
class Optimum:
    sense: Literal["min", "max"]
    is_argument: bool  # whether the point is asked for, or the value there
    objective: Expr
    variables: tuple[Expr, ...]
    constraints: tuple[Compare, ...] = ()  # equalities
    chance: Randomness | None = None


Question: TypeAlias = Expression | Equation | Optimum


@dataclass(frozen=True)
class Line:
    """It stands if all its claims hold in its setting. With none it only supposes, as a derivative set to 0 does."""

    why: Reason
    shown: Compare
    claims: tuple[Compare, ...]
    setting: Setting
    provided: tuple[Condition, ...] = ()  # what the setting has gained on the way to this line


@dataclass(frozen=True)
class Plan:
    lines: tuple[Line, ...]
    results: tuple[Expr, ...]  # one, or each solution
    why_none: Reason | None = None
