"""Trees that are built with Python's operators, and leave out the 0s and 1s that a hand would."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import substitute

Like: TypeAlias = "Term | t.Expr | int | Fraction"


@dataclass(frozen=True)
class Term:
    tree: t.Expr

    @property
    def value(self) -> Fraction | None:
        """Of an exact number."""
        return self.tree.value if isinstance(self.tree, t.Number) and self.tree.places is None else None

    @property
    def is_infinite(self) -> bool:
        return self.tree in (t.INFINITY, t.Negate(t.INFINITY))

    def __add__(self, like: Like) -> Term:
        other = term(like)
        if self.value is not None and other.value is not None:
            return term(self.value + other.value)
        if self.value == 0 or other.value == 0:
            return other if self.value == 0 else self
        if other.tree == t.Negate(self.tree) and is_scalar(self.tree):
            return term(0)
        last = t.Negate(t.Number(-other.value)) if other.value is not None and other.value < 0 else other.tree
        return Term(t.Add((*(self.tree.terms if isinstance(self.tree, t.Add) else (self.tree,)), last)))

    def __neg__(self) -> Term:
        if self.value is not None:
            return term(-self.value)
        return Term(self.tree.operand if isinstance(self.tree, t.Negate) else t.Negate(self.tree))

    def __mul__(self, like: Like) -> Term:
        other = term(like)
        if self.value is not None and other.value is not None:
            return term(self.value * other.value)
        for number, rest in ((self, other), (other, self)):
            if number.value == 0 and is_scalar(rest.tree):
                return number
            if number.value is not None and number.value < 0:
                return -(-number * rest)
            if number.value == 1:
                return rest
        return Term(t.Multiply(other.tree, self.tree) if other.value else t.Multiply(self.tree, other.tree))

    def __truediv__(self, like: Like) -> Term:
        other = term(like)
        if other.value and (self.value is not None or abs(other.value) == 1):
            return self * (1 / other.value)
        return Term(t.Divide(self.tree, other.tree))

    def __pow__(self, like: Like) -> Term:
        other = term(like)
        if other.value == 1 or self.value == 1:
            return self
        if other.value == 0:
            return term(1)
        if self.value is not None and other.value is not None and other.value in range(20):
            return term(self.value ** int(other.value))
        return Term(
            t.Power(self.tree, other.tree if other.value is None or other.value > 0 else t.Negate((-other).tree))
        )

    def __sub__(self, like: Like) -> Term:
        return self + -term(like)

    def __radd__(self, like: Like) -> Term:
        return term(like) + self

    def __rsub__(self, like: Like) -> Term:
        return term(like) - self

    def __rmul__(self, like: Like) -> Term:
        return term(like) * self

    def __rtruediv__(self, like: Like) -> Term:
        return term(like) / self

    def __lt__(self, like: Like) -> t.Compare:
        return t.Compare(self.tree, "<", term(like).tree)

    def __le__(self, like: Like) -> t.Compare:
        return t.Compare(self.tree, r"\le", term(like).tree)

    def __gt__(self, like: Like) -> t.Compare:
        return t.Compare(self.tree, ">", term(like).tree)

    def __ge__(self, like: Like) -> t.Compare:
        return t.Compare(self.tree, r"\ge", term(like).tree)

    def equals(self, like: Like) -> t.Compare:
        return t.Compare(self.tree, "=", term(like).tree)

    def entry(self, row: Like, column: Like = 1) -> Term:
        at = term(row).tree, term(column).tree
        match self.tree:
            case t.Transpose(operand):
                return Term(operand).entry(column, row)
            case t.Table(rows, columns, _, body):
                return Term(substitute(body, {rows: at[0], columns: at[1]}))
        return self if is_scalar(self.tree) else Term(t.Entry(self.tree, *at))

    @property
    def length(self) -> Term:
        return Term(shape_of(self.tree)[0])

    @property
    def transposed(self) -> Term:
        return self if is_scalar(self.tree) else Term(t.Transpose(self.tree))


def term(like: Like) -> Term:
    return like if isinstance(like, Term) else Term(t.number(like) if isinstance(like, int | Fraction) else like)


INFINITY = Term(t.INFINITY)
PI = Term(t.Constant("pi"))


def applied(name: t.FunctionName, *arguments: Like) -> Term:
    return Term(t.Function(name, tuple(term(argument).tree for argument in arguments)))


def exp(power: Term) -> Term:
    return term(1) if power.value == 0 else applied("exp", power)


def ln(argument: Term) -> Term:
    return term(0) if argument.value == 1 else applied("ln", argument)


def sqrt(argument: Like) -> Term:
    return term(1) if term(argument).value == 1 else applied("root", argument, 2)


def gamma(argument: Like) -> Term:
    return applied("gamma", argument)


def indicator(condition: t.Condition) -> Term:
    match condition:
        case t.Compare(t.Number(a), "=" | "<" | ">" | r"\le" | r"\ge" as relation, t.Number(b)):
            return term(int({"=": a == b, "<": a < b, ">": a > b, r"\le": a <= b, r"\ge": a >= b}[relation]))
        case t.Compare(left, "=", right) if left == right:
            return term(1)
    return Term(t.Indicator(condition))


def total(terms: Iterable[Like]) -> Term:
    return sum(map(term, terms), term(0))


def product(factors: Iterable[Like]) -> Term:
    result = term(1)
    for factor in factors:
        result *= factor
    return result
