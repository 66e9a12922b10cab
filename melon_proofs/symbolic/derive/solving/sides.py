"""An equation, and a move on it. Each move comes with the identities that justify it, for the judge to check."""

from collections.abc import Callable
from dataclasses import dataclass

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import Expr
from melon_proofs.reasons import Reason
from melon_proofs.symbolic.derive.algebra.expanding import (
    collected,
    is_same,
)
from melon_proofs.symbolic.derive.algebra.parts import depends
from melon_proofs.symbolic.derive.algebra.terms import (
    Term,
    term_of,
    terms_of,
    total,
    zero,
)


@dataclass(frozen=True)
class Sides:
    left: Expr
    right: Expr
    x: Expr  # the unknown

    def has(self, node: t.Node) -> bool:
        return depends(node, self.x)

    @property
    def gap(self) -> Expr:
        return t.subtract(self.left, self.right)

    @property
    def terms(self) -> list[Term]:
        """With everything on the left."""
        return [*terms_of(self.left), *(-term for term in terms_of(self.right))]

    @property
    def varying(self) -> list[Term]:
        return [term for term in self.terms if any(map(self.has, term.factors))]

    @property
    def is_isolated(self) -> bool:
        """Whether the unknown stands in one term, alone on the left."""
        return len(terms_of(self.left)) == 1 and not self.has(self.right)

    def to(self, left: Expr, right: Expr) -> "Sides":
        return Sides(left, right, self.x)


@dataclass(frozen=True)
class Move:
    why: Reason
    cases: tuple[Sides, ...]  # the equation holds just when one of them does
    claims: tuple[t.Compare, ...]
    needs: tuple[t.Condition, ...] = ()  # of a solution


def against_zero(expr: Expr, x: Expr) -> Sides:
    return Sides(expr, zero(shape_of(expr)), x)


def equal(left: Expr, right: Expr) -> t.Compare:
    return t.Compare(left, "=", right)


def scaled(why: Reason, before: Sides, after: Sides, change: Callable[[Expr], Expr] = lambda gap: gap) -> Move:
    return Move(why, (after,), (equal(change(before.gap), after.gap),))


def each_side(why: Reason, sides: Sides, change: Callable[[Expr], Expr]) -> Move | None:
    after = sides.to(change(sides.left), change(sides.right))
    return None if is_same(after.left, sides.left) and is_same(after.right, sides.right) else scaled(why, sides, after)


def gathered(why: Reason, sides: Sides, varying: list[Term], left: Callable[[list[Term]], Expr]) -> Move | None:
    """The unknown on the left, with a plus sign, and the rest on the right."""
    is_negative = (
        2 * sum(term.coefficient < 0 for term in varying) > len(varying) or term_of(left(varying)).coefficient < 0
    )
    sign = -1 if is_negative else 1
    fixed = [-term if sign > 0 else term for term in sides.terms if term not in varying]
    right = total(sorted(collected(fixed), key=lambda term: term.coefficient < 0), shape_of(sides.left))
    after = sides.to(left([term if sign > 0 else -term for term in varying]), right)
    if after == sides:
        return None
    return scaled(why, sides, after, t.Negate if sign < 0 else lambda gap: gap)
