"""A rule looks at one part of an expression, and may give another way to write it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.reasons import Reason
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.display import printed


@dataclass(frozen=True)
class Rewrite:
    why: Reason
    value: t.Expr
    needs: tuple[t.Condition, ...] = ()  # on the parameters


@dataclass(frozen=True)
class Rule:
    kind: Any  # the class, or the union of classes, of the nodes that it looks at
    apply: Callable[[Any, Known], Rewrite | None]
    inside_too: bool = True  # False if it looks only at the whole line


Rules: TypeAlias = tuple[Rule, ...]  # the first that applies anywhere gives the next line


def math(node: t.Node) -> str:
    """To stand in a reason."""
    return f"${printed(node)}$"


def equation(left: t.Expr, right: t.Expr) -> str:
    return math(t.Compare(left, "=", right))
