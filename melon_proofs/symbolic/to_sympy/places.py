"""Where in a formula the lowering stands, and what it learns there."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import sympy as sp

from melon_proofs.formula.tree import Bound, Expr, Variable
from melon_proofs.formula.walk import walk
from melon_proofs.symbolic.nodes import Sym


@dataclass(frozen=True)
class Place:
    values: Mapping[Bound, Sym] = field(default_factory=dict)  # of the bound variables; a matrix is a function
    indices: tuple[tuple[Sym, Sym], ...] = ()  # the enclosing indices with their spans, outermost first
    guard: Sym = sp.S.One  # 1 where this part counts, 0 where a `where` or a branch leaves it out
    varying: frozenset[str] = frozenset()  # the names by which this part is differentiated
    informative: bool = True  # False under a limit or an integral, whose body need not be defined at every point

    def varies(self, *parts: Expr) -> bool:
        return bool(self.varying) and any(
            isinstance(node, Variable | Bound) and node.name in self.varying for node in walk(*parts)
        )

    def binding(self, bound: Bound, value: Sym) -> "Place":
        return replace(self, values={**self.values, bound: value})

    def over(self, index: Sym, span: Sym) -> "Place":
        return replace(self, indices=(*self.indices, (index, span)))

    def under(self, guard: Sym) -> "Place":
        return replace(self, guard=self.guard * guard)


@dataclass(frozen=True)
class Statement:
    """`value relation 0` at all values of the indices. The relation `psd` or `pd` speaks of a Grid."""

    relation: Literal["=", "!=", ">", ">=", "psd", "pd"]
    value: Sym
    indices: tuple[tuple[Sym, Sym], ...] = ()
