"""From the tree to SymPy, one entry at a time.

A matrix becomes its entry at a given row and column, a matrix product a sum over a new index, a family a function of
its indices, and a condition a value that is 1 or 0. What must hold for the formula to be defined is noted on the way,
before SymPy can cancel it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Literal, assert_never

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import ONE, OutOfReach, Sym
from melon_proofs.symbolic.to_sympy import calculus, functions, matrices
from melon_proofs.symbolic.to_sympy.places import Place, Statement

VISITS = 20_000
LONGEST_UNROLLED = 200
TOP = Place()
CONSTANTS = {"e": sp.E, "pi": sp.pi, "infinity": sp.oo}


class Lowering:
    """Lowers the expressions of one setting. With `unroll`, sums of a small explicit length are written out."""

    def __init__(self, setting: Setting, unroll: bool = True) -> None:
        self.setting = setting
        self.unroll = unroll
        # A symbol, or the function that stands for a family or a matrix. The function's arguments are the family's
        # indices, then the row and the column, each left out if the matrix has only one.
        self.unknowns: dict[Sym, t.Variable] = {}
        self.requirements: list[Statement] = []
        self.obligations: list[Statement] = []  # to be proved, or a rule that was used does not apply
        self.kinks: list[t.Condition] = []  # taken for granted, so that a derivative exists
        self.met_explicit_size = False  # whether `unroll` made a difference
        self.made_up: set[Sym] = set()  # the symbols that `fresh` gave
        self._heads: dict[str, Sym] = {}
        self._visits = 0

    def scalar(self, expr: t.Expr, place: Place = TOP) -> Sym:
        return self.entry(expr, ONE, ONE, place)

    def fresh(self, **assumptions: bool) -> Sym:
        """A symbol that no other has the name of; a whole number, unless told otherwise."""
        symbol = sp.Symbol(f"#{len(self.made_up) + 1}", **(assumptions or {"integer": True}))
        self.made_up.add(symbol)
        return symbol

    def domain(self, name: str) -> Domain:
        return self.setting.unknowns[name].domain if name in self.setting.unknowns else Domain()

    def entry(self, expr: t.Expr, row: Sym, column: Sym, place: Place = TOP) -> Sym:
        self._visits += 1
        if self._visits > VISITS:
            raise OutOfReach("the formula is too large")
        match expr:
            case t.Number(value):
                return sp.Rational(value.numerator, value.denominator)
            case t.Constant(name):
                return CONSTANTS[name]
            case t.Variable(_, indices):
                arguments = [self.scalar(index, place) for index in indices] + _axes(expr.shape, row, column)
                return self._head(expr)(*arguments) if arguments else self._head(expr)
            case t.Bound():
                if expr not in place.values:
                    raise OutOfReach("a bound variable stands outside its binder")
                return place.values[expr] if is_scalar(expr) else place.values[expr](row, column)
            case t.Call(name, arguments):
                lowered = [
                    self.scalar(part, place) if is_scalar(part) else self.grid(part, place) for part in arguments
                ]
                at = sp.Tuple(*_axes(expr.shape, row, column))
                return n.Called(sp.Symbol(name), sp.Tuple(*lowered), at, sp.Tuple())
            case t.Notation(meaning=meaning):
                return self.entry(meaning, row, column, place)
            case t.Add(terms):
                return sp.Add(*(self.entry(term, row, column, place) for term in terms))
            case t.Negate(operand):
                return -self.entry(operand, row, column, place)
            case t.Multiply():
                return self._product(expr, row, column, place)
            case t.Divide(numerator, denominator):
                return self.entry(numerator, row, column, place) / self.nonzero(self.scalar(denominator, place), place)
            case t.Power(base, exponent) if is_scalar(base):
                return functions.power(self, self.scalar(base, place), self.scalar(exponent, place), place)
            case t.Power():
                return matrices.power(self, expr, row, column, place)
            case t.Function("trace", (square,)):
                return self._sum(
                    self.sizes(square, place)[0], place, lambda k, inside: self.entry(square, k, k, inside)
                )
            case t.Function("det", (square,)):
                return matrices.determinant(self, square, place)
            case t.Function("rank", (matrix,)):
                return n.Rank(self.grid(matrix, place))
            case t.Function():
                return functions.function(self, expr, place)
            case t.Transpose(operand):
                return self.entry(operand, column, row, place)
            case t.Entry(matrix):
                at = [self.scalar(expr.row, place), self.scalar(expr.column, place)]
                for position, size in zip(at, self.sizes(matrix, place), strict=True):
                    self.require(">=", position - 1, place)
                    self.require(">=", size - position, place)
                return self.entry(matrix, at[0], at[1], place)
            case t.Table(body=body):
                return self.scalar(body, place.binding(expr.row, row).binding(expr.column, column))
            case t.Matrix():
                return matrices.written_out(self, expr, row, column, place)
            case t.Lookup(function, key):
                return n.ValueAt(self.scalar(function, place), self.scalar(key, place))
            case t.Fold(over=t.Range() as span) if t.INFINITY in walk(span):
                return calculus.opaque(self, expr, row, column, place)
            case t.Fold():
                return self._fold(expr, row, column, place)
            case t.Derivative():
                return calculus.derivative(self, expr, row, column, place)
            case t.Integral() | t.Limit():
                return calculus.opaque(self, expr, row, column, place)
            case t.Indicator(condition):
                return self.truth(condition, place)
            case t.Piecewise():
                return self._piecewise(expr, row, column, place)
        assert_never(expr)

    def sizes(self, expr: t.Expr, place: Place = TOP) -> list[Sym]:
        return [self.scalar(size, place) for size in shape_of(expr)]

    def grid(self, expr: t.Expr, place: Place = TOP) -> Sym:
        rows, columns = self.sizes(expr, place)
        row, column = self.fresh(), self.fresh()
        inside = place.over(row, n.Between(ONE, rows)).over(column, n.Between(ONE, columns))
        body = self.entry(expr, ONE if rows == 1 else row, ONE if columns == 1 else column, inside)
        return n.Grid(row, column, rows, columns, body)

    def truth(self, condition: t.Condition, place: Place = TOP) -> Sym:
        """1 where the condition holds, else 0."""
        match condition:
            case t.Compare(left, relation, right) if is_scalar(left) and is_scalar(right):
                gap = self.scalar(left, place) - self.scalar(right, place)
                calculus.kink(self, left, right, gap, place)
                return _comparison(relation, gap)
            case t.And(parts) | t.Or(parts):
                # A later part need not be defined where an earlier one settles the matter.
                undecided = ONE
                for part in parts:
                    value = self.truth(part, place.under(undecided))
                    undecided *= value if isinstance(condition, t.And) else 1 - value
                return undecided if isinstance(condition, t.And) else 1 - undecided
            case t.Not(operand):
                return 1 - self.truth(operand, place)
            case t.ForAll(index, over, body, where):
                return self.scalar(t.Fold("product", index, over, t.Indicator(body), where), place)
            case t.Compare():
                raise OutOfReach("matrices are compared inside a formula")
        assert_never(condition)

    def positions(self, span: t.Span, place: Place) -> list[tuple[Sym, Place]]:
        """Each value of a short explicit span, or else one index that stands for them all."""
        match span:
            case t.Values(items):
                if not all(map(is_scalar, items)):
                    raise OutOfReach("an index runs over vectors")
                return [(self.scalar(item, place), place) for item in items]
            case t.Range():
                low, high = self.scalar(span.low, place), self.scalar(span.high, place)
                self.require(">=", high - low + 1, place)
                if place.guard != 1 and not (high - low + 1).is_nonnegative:
                    high = place.guard * high + (1 - place.guard) * (low - 1)
                return self.between(low, high, place)
            case t.Maps(key, keys, where, values):
                index, function = self.fresh(), self.fresh()
                low, high = self.scalar(keys.low, place), self.scalar(keys.high, place)
                inside = place.binding(key, index).over(index, n.Between(low, high))
                images = [self.scalar(item, place) for item in values.items]
                functions = n.Functions(index, low, high, self.truth(where, inside) if where else ONE, *images)
                return [(function, place.over(function, functions))]
        assert_never(span)

    def between(self, low: Sym, high: Sym, place: Place) -> list[tuple[Sym, Place]]:
        length = high - low + 1
        if length.is_Integer and length < 0:
            raise OutOfReach("a range runs backwards")
        self.met_explicit_size |= bool(length.is_Integer and length > 1)
        if length.is_Integer and length <= (LONGEST_UNROLLED if self.unroll else 1):
            return [(low + offset, place) for offset in range(length)]
        index = self.fresh(integer=True, **({"positive": True} if low.is_positive else {}))
        return [(index, place.over(index, n.Between(low, high)))]

    def require(self, relation: Literal["!=", ">", ">="], value: Sym, place: Place) -> None:
        if place.guard == 1 and place.informative and not value.has(sp.oo, -sp.oo):
            self.requirements.append(Statement(relation, value, place.indices))

    def _head(self, variable: t.Variable) -> Sym:
        if variable.name not in self._heads:
            kind = sp.Symbol if is_scalar(variable) and not variable.indices else sp.Function
            self._heads[variable.name] = kind(variable.name, **n.assumptions_of(self.domain(variable.name)))
            self.unknowns[self._heads[variable.name]] = variable
        first = self.unknowns[self._heads[variable.name]]
        if [size == t.ONE for size in first.shape] != [size == t.ONE for size in variable.shape]:
            raise OutOfReach("one name has two shapes")
        return self._heads[variable.name]

    def nonzero(self, value: Sym, place: Place) -> Sym:
        self.require("!=", value, place)
        if place.guard != 1 and not (value.is_Rational and value != 0):
            return n.Guarded(place.guard, value, value, ONE)
        if value == 0:
            raise OutOfReach("division by zero")
        return value

    def _sum(self, size: Sym, place: Place, term: Callable[[Sym, Place], Sym]) -> Sym:
        return _folded("sum", [(inside, term(k, inside)) for k, inside in self.between(ONE, size, place)], place)

    def _product(self, expr: t.Multiply, row: Sym, column: Sym, place: Place) -> Sym:
        left, right = expr.left, expr.right
        if not is_scalar(left) and not is_scalar(right):

            def term(before: Sym, k: Sym, inside: Place) -> Sym:
                return self.entry(left, row, before + k, inside) * self.entry(right, before + k, column, inside)

            # A sum for each block, in which an index is then known to stay.
            blocks = matrices.blocks(left, 1) or matrices.blocks(right, 0) or [shape_of(left)[1]]
            sizes = [self.scalar(size, place) for size in blocks]
            return sp.Add(*(self._sum(size, place, partial(term, sp.Add(*sizes[:k]))) for k, size in enumerate(sizes)))
        factors, needs = [], []
        for part in (left, right):
            known = len(self.requirements)
            factors.append(self.scalar(part, place) if is_scalar(part) else self.entry(part, row, column, place))
            needs.append(range(known, len(self.requirements)) if _is_logarithm(part) else range(0))
        # 0 times the logarithm of 0 is 0, so the argument need be positive only where the other factor is not 0.
        for other, positions in zip(reversed(factors), needs, strict=True):
            for position in positions:
                needed = self.requirements[position]
                if needed.relation == ">":
                    self.requirements[position] = replace(needed, value=needed.value + n.is_zero(other))
                    self.requirements.append(replace(needed, relation=">="))
        return sp.S.Zero if 0 in factors else factors[0] * factors[1]

    def _fold(self, expr: t.Fold, row: Sym, column: Sym, place: Place) -> Sym:
        terms = []
        for value, outside in self.positions(expr.over, place):
            inside = outside.binding(expr.index, value)
            guard = self.truth(expr.where, inside) if expr.where else ONE
            if guard == 0:
                continue
            if guard != 1 and expr.operation in ("max", "min"):
                raise OutOfReach("a greatest value over part of a range")
            body = guard * self.entry(expr.body, row, column, inside.under(guard))
            terms.append((outside, body + 1 - guard if expr.operation == "product" else body))
        if expr.operation in ("max", "min") and place.varies(expr.body):
            self._note_ties(expr, [body for _, body in terms], place)
        return _folded(expr.operation, terms, place)

    def _note_ties(self, greatest: t.Fold, values: list[Sym], place: Place) -> None:
        """A greatest value that is written out has a kink wherever two of its terms meet."""
        if len(values) > 1 and greatest.where:
            raise OutOfReach("a derivative may be taken at a kink")
        bodies = [substitute(greatest.body, {greatest.index: item}) for item in _first(len(values), greatest.over)]
        for (left, first), (right, second) in combinations(zip(bodies, values, strict=False), 2):
            calculus.kink(self, left, right, first - second, place)

    def _piecewise(self, expr: t.Piecewise, row: Sym, column: Sym, place: Place) -> Sym:
        total, remaining = sp.S.Zero, ONE
        for condition, value in expr.branches:
            holds = self.truth(condition, place.under(remaining)) if remaining != 0 else sp.S.Zero
            if holds != 0:
                total += remaining * holds * self.entry(value, row, column, place.under(remaining * holds))
            remaining *= 1 - holds
        if expr.otherwise is None:
            self.require(">=", -remaining, place)
        elif remaining != 0:
            total += remaining * self.entry(expr.otherwise, row, column, place.under(remaining))
        return total


def _first(count: int, span: t.Span) -> list[t.Expr]:
    match span:
        case t.Values(items):
            return list(items[:count])
        case t.Range(t.Number(low)):
            return [t.number(low + offset) for offset in range(count)]
        case t.Range(low):
            return [t.Add((low, t.number(offset))) if offset else low for offset in range(count)]
    return []


def _is_logarithm(expr: t.Expr) -> bool:
    """Whether a logarithm is a factor of it."""
    match expr:
        case t.Notation(meaning=part) | t.Negate(part) | t.Divide(part):
            return _is_logarithm(part)
        case t.Multiply(left, right):
            return _is_logarithm(left) or _is_logarithm(right)
    return isinstance(expr, t.Function) and expr.name in ("ln", "log")


def _axes(shape: t.Shape, row: Sym, column: Sym) -> list[Sym]:
    return [position for position, size in zip((row, column), shape, strict=True) if size != t.ONE]


def _comparison(relation: str, gap: Sym) -> Sym:
    match relation:
        case "=":
            return n.is_zero(gap)
        case r"\ne":
            return 1 - n.is_zero(gap)
        case ">" | r"\succ":
            return n.is_positive(gap)
        case "<":
            return n.is_positive(-gap)
        case r"\ge" | r"\succeq":
            return 1 - n.is_positive(-gap)
        case r"\le":
            return 1 - n.is_positive(gap)
    raise OutOfReach(f"{relation} is no condition")


def _folded(operation: str, terms: list[tuple[Place, Sym]], outside: Place) -> Sym:
    """The fold of terms that are written out, or of one term over the index that its place has gained."""
    if terms and len(terms[0][0].indices) > len(outside.indices):
        place, body = terms[0]
        return n.Folded(sp.Symbol(operation), *place.indices[-1], body)
    values = [value for _, value in terms]
    if operation in ("sum", "product"):
        return (sp.Add if operation == "sum" else sp.Mul)(*values)
    if not 0 < len(values) <= 8:
        raise OutOfReach("a greatest value of none or of many")
    return functions.apply(operation, values)
