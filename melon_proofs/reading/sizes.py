"""Sizes of vectors, matrices and ranges: finding out which of them must be equal."""

from collections import Counter
from fractions import Fraction
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import N, rewrite, walk

Linear: TypeAlias = dict[Expr, Fraction]  # the coefficient of each variable, and of ONE


def linear(expr: Expr) -> Linear | None:
    """The expression as a sum of multiples of plain variables, if it is one."""
    match expr:
        case t.Number(value):
            return {ONE: value} if value else {}
        case t.Variable(indices=()) | t.Bound() if is_scalar(expr):
            return {expr: Fraction(1)}
        case t.Notation(meaning=meaning):
            return linear(meaning)
        case t.Negate(operand):
            return combine((-1, linear(operand)))
        case t.Add(terms):
            return combine(*((1, linear(term)) for term in terms))
        case t.Multiply(t.Number(value), other):
            return combine((value, linear(other)))
    return None


def combine(*scaled: tuple[int | Fraction, Linear | None]) -> Linear | None:
    total: Linear = {}
    for factor, form in scaled:
        if form is None:
            return None
        for term, coefficient in form.items():
            total[term] = total.get(term, Fraction(0)) + factor * coefficient
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def difference(first: Expr, second: Expr) -> Linear | None:
    return combine((1, linear(first)), (-1, linear(second)))


def from_linear(form: Linear) -> Expr:
    terms: list[Expr] = []
    for term, coefficient in sorted(form.items(), key=lambda item: (item[1] < 0, item[0] == ONE)):
        size = t.number(abs(coefficient))
        multiple = size if term == ONE else term if size == ONE else t.Multiply(size, term)
        terms.append(t.Negate(multiple) if coefficient < 0 else multiple)
    return t.Add(tuple(terms)) if len(terms) > 1 else terms[0] if terms else t.ZERO


class Sizes:
    """A size that the author did not name is open: it takes the value of the first size that it has to match."""

    def __init__(self) -> None:
        self.open: dict[Expr, Expr | None] = {}
        self._counts: Counter[str] = Counter()

    def named(self, name: str) -> t.Variable:
        size = t.Variable(name)
        self.open.setdefault(size, None)
        return size

    def fresh(self, label: str) -> t.Variable:
        self._counts[label] += 1
        return self.named(f"n_{{{label}{self._counts[label] if self._counts[label] > 1 else ''}}}")

    def is_open(self, size: Expr) -> bool:
        return size in self.open and self.open[size] is None

    def resolved(self, size: Expr) -> Expr:
        if isinstance(size, t.Variable):
            value = self.open.get(size)
            return size if value is None else self.resolved(value)
        return size if isinstance(size, t.Number) else self.settled(size)

    def settled(self, root: N) -> N:
        """The tree with every size that has a value replaced by it."""
        if not any(self.open.values()):
            return root
        return rewrite(root, lambda node: self.resolved(node) if isinstance(node, t.Variable) else node)

    def unify(self, first: Expr, second: Expr) -> bool:
        """Make two sizes equal, if they can be. Neither is made 1, since that would change what has been built."""
        first, second = self.resolved(first), self.resolved(second)
        if first == second:
            return True
        if ONE in (first, second):
            return False
        if any(isinstance(node, t.Bound) for node in walk(first, second)):  # an open size is also used outside the sum
            return difference(first, second) == {}
        for size, other in ((second, first), (first, second)):
            if self.is_open(size) and size not in (linear(other) or {}):
                self.open[size] = other
                return True
        if isinstance(first, t.Add) and isinstance(second, t.Add) and self._unify_blocks(first.terms, second.terms):
            return True
        if isinstance(first, t.Multiply) and isinstance(second, t.Multiply):  # of Kronecker products
            if self._unify_blocks((first.left, first.right), (second.left, second.right)):
                return True
            return (first.left, first.right) == (second.right, second.left) or difference(first, second) == {}
        gap = difference(first, second)
        for size, coefficient in (gap or {}).items():
            rest = {term: -value / coefficient for term, value in (gap or {}).items() if term != size}
            is_positive_sum = bool(rest.keys() - {ONE}) and all(value > 0 for value in rest.values())
            if self.is_open(size) and abs(coefficient) == 1 and is_positive_sum:
                self.open[size] = from_linear(rest)
                return True
        return gap == {}

    def _unify_blocks(self, first: tuple[Expr, ...], second: tuple[Expr, ...]) -> bool:
        """Matrices with as many blocks are parted alike."""
        pairs = list(zip(first, second, strict=False))
        can_fit = all(a == b or (ONE not in (a, b) and (self.is_open(a) or self.is_open(b))) for a, b in pairs)
        return len(first) == len(second) and can_fit and all(self.unify(*pair) for pair in pairs)
