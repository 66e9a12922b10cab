"""From an entry in index notation back to matrices: the sum over k of X_ki y_k is entry i of X^T y."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import reduce

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.from_sympy.lifting import Lifting
from melon_proofs.symbolic.nodes import OutOfReach, Sym


def without_deltas(entry: Sym) -> Sym:
    """Sums over Kronecker deltas carried out. It takes each index to lie in range, so the result must be checked."""
    if not entry.has(n.IsZero):
        return entry
    entry = entry.func(*map(without_deltas, entry.args))
    if isinstance(entry, n.IsZero):
        return n.is_zero(entry.args[0])
    if not _is_sum(entry):
        return entry
    _, index, span, body = entry.args
    parts = _by_delta(body, index)
    chosen = [without_deltas(part.xreplace({index: value})) for value, part in parts if value is not None]
    return sp.Add(*chosen, n.summed(index, span, sp.Add(*(part for value, part in parts if value is None))))


def _by_delta(expr: Sym, index: Sym) -> list[tuple[Sym | None, Sym]]:
    """The expression as terms, each with the one value of the index at which it counts, if it has one."""
    if isinstance(expr, n.IsZero) and expr.args[0].coeff(index) in (1, -1):
        value = index - expr.args[0] * expr.args[0].coeff(index)
        return [(None, expr)] if value.has(index) else [(value, sp.S.One)]
    if expr.is_Add and expr.has(n.IsZero):
        return [part for term in expr.args for part in _by_delta(term, index)]
    if _is_sum(expr):
        return [(value, n.summed(expr.args[1], expr.args[2], part)) for value, part in _by_delta(expr.args[3], index)]
    for position, factor in enumerate(expr.args if expr.is_Mul else ()):
        parts = _by_delta(factor, index) if factor.has(n.IsZero) else []
        if any(value is not None for value, _ in parts):
            rest = sp.Mul(*expr.args[:position], *expr.args[position + 1 :])
            return [(value, rest * part) for value, part in parts]
    return [(None, expr)]


class MatrixLifting:
    """A row or a column is the symbol that indexes it, or None where there is only one.

    Each product of matrices becomes one symbol, so that SymPy can collect like terms.
    """

    def __init__(self, lifting: Lifting, sizes: dict[Sym, Sym], symmetric: Collection[t.Expr] = ()) -> None:
        self.lifting = lifting
        self.sizes = sizes  # the last value of each index
        self.symmetric = symmetric
        self.symbols: dict[t.Expr, Sym] = {}

    def expr(self, entry: Sym, row: Sym | None, column: Sym | None) -> t.Expr:
        form = self._form(entry, row, column)
        matrices = [symbol for tree, symbol in self.symbols.items() if not is_scalar(tree)]
        tidy = sp.factor_terms(sp.collect(sp.expand_mul(form, deep=False), matrices, sp.factor))
        trees = {symbol: tree for tree, symbol in self.symbols.items()}
        return Lifting({**self.lifting.atoms, **trees}).expr(min(form, tidy, key=sp.count_ops))

    def _symbol(self, tree: t.Expr) -> Sym:
        if tree not in self.symbols:
            self.symbols[tree] = sp.Dummy(to_latex(tree), real=True)
        return self.symbols[tree]

    def _form(self, entry: Sym, row: Sym | None, column: Sym | None) -> Sym:
        if entry.is_Add:
            return sp.Add(*(self._form(term, row, column) for term in entry.args))
        if row is None and column is None:
            if not entry.has(n.Folded, n.Grid):
                return entry
            if isinstance(entry, n.Det | n.Rank):
                name: t.FunctionName = "det" if isinstance(entry, n.Det) else "rank"
                return self._symbol(t.Function(name, (self._of_grid(entry.args[0]),)))
            if not (entry.is_Mul or isinstance(entry, n.Folded | n.InverseEntry)):
                return entry.func(*(self._form(part, None, None) for part in entry.args))
        return self._product(*_flattened(entry), row, column)

    def _product(self, spans: dict[Sym, Sym], factors: list[Sym], row: Sym | None, column: Sym | None) -> Sym:
        indices = [*spans, *(axis for axis in (row, column) if axis is not None)]
        self.sizes |= {index: span.args[1] for index, span in spans.items()}
        numbers = [factor for factor in factors if not factor.has(*indices)]
        factors = [factor for factor in factors if factor.has(*indices)]
        if any(isinstance(number, n.Folded | n.InverseEntry) for number in numbers):
            raise OutOfReach("this has no matrix notation")
        scale = sp.Mul(*(self._form(number, None, None) for number in numbers))
        for index, span in spans.items():
            if span.args[0] != 1 or sum(self._uses_as_axis(factor, index) for factor in factors) != 2:
                return scale * self._written_sum(index, spans, factors, row, column)
        return scale * sp.Mul(*map(self._symbol, self._chains(factors, indices, spans, row, column)))

    def _written_sum(
        self, symbol: Sym, spans: dict[Sym, Sym], factors: list[Sym], row: Sym | None, column: Sym | None
    ) -> Sym:
        """A sum that is no matrix product, such as one over the samples."""
        index, inside = self.lifting.new_index(symbol)
        body = sp.Mul(*factors)
        for other, span in reversed(spans.items()):
            body = body if other == symbol else n.summed(other, span, body)
        over = t.Range(*map(self.lifting.expr, spans[symbol].args))
        return self._symbol(
            t.Fold("sum", index, over, MatrixLifting(inside, self.sizes, self.symmetric).expr(body, row, column))
        )

    def _uses_as_axis(self, part: Sym, index: Sym) -> int:
        """How often the index stands for a row or a column. More than 2 if it is used in any other way."""
        other = 3
        if not part.has(index):
            return 0
        if part.is_Add:
            counts = {self._uses_as_axis(term, index) for term in part.args}
            return 1 if counts == {1} else other
        if part.is_Mul or _is_sum(part):
            return sum(self._uses_as_axis(factor, index) for factor in _flattened(part)[1])
        axes = self._axes(part)
        return axes.count(index) if Counter(sp.preorder_traversal(part))[index] == axes.count(index) else other

    def _axes(self, part: Sym) -> list[Sym | None]:
        """The row and the column of an entry of a matrix."""
        if isinstance(part, n.InverseEntry):
            return list(part.args[1:])
        if isinstance(part, n.IsZero) and len(pair := list(sp.ordered(part.free_symbols))) == 2:
            return pair if part.args[0] in (pair[0] - pair[1], pair[1] - pair[0]) else []
        if isinstance(part, AppliedUndef) and isinstance(head := self.lifting.atoms.get(part.func), t.Variable):
            positions = iter(part.args[len(head.indices) :])
            return [None if size == t.ONE else next(positions) for size in head.shape]
        return []

    def _chains(
        self, factors: list[Sym], indices: list[Sym], spans: dict[Sym, Sym], row: Sym | None, column: Sym | None
    ) -> list[t.Expr]:
        """The factors, strung together by the indices that they share."""
        unused = list(factors)

        def follow(start: Sym | None, first: Sym | None = None) -> tuple[list[t.Expr], Sym | None]:
            links, at = [], start
            while True:
                factor = first if first is not None else next((f for f in unused if f.has(at)), None)
                if factor is None or (at is not None and not 0 < self._uses_as_axis(factor, at) <= 2):
                    raise OutOfReach("this has no matrix notation")
                unused.remove(factor)
                onward = [index for index in indices if index != at and factor.has(index)]
                if len(onward) > 1:
                    raise OutOfReach("a factor has three indices")
                diagonal = at is not None and self._uses_as_axis(factor, at) == 2
                to = at if diagonal else onward[0] if onward else None
                links.append(self._link(factor, at, to))
                if to is None or to not in spans or to == start:
                    return links, to
                at, first = to, None

        links, end = follow(row) if row is not None else ([], None)
        if column is not None and end != column:
            links += [self._transposed(link) for link in reversed(follow(column)[0])]
        chains = [reduce(t.Multiply, links)] if links else []
        while unused:
            if any(factor.has(*(index for index in indices if index not in spans)) for factor in unused):
                raise OutOfReach("a product entry by entry has no matrix notation here")
            ends = [factor for factor in unused if sum(self._uses_as_axis(factor, k) for k in indices) == 1]
            if ends:
                links = follow(None, ends[0])[0]
                backwards = [self._transposed(link) for link in reversed(links)]
                chains.append(min(reduce(t.Multiply, links), reduce(t.Multiply, backwards), key=_plainness))
            else:
                links = follow(next(index for index in spans if unused[0].has(index)))[0]
                chains.append(t.Function("trace", (reduce(t.Multiply, links),)))
        return chains

    def _link(self, factor: Sym, row: Sym | None, column: Sym | None) -> t.Expr:
        axes = self._axes(factor)
        if factor.is_Add:
            if row is None:
                return self._transposed(self.expr(factor, column, None))
            return self.expr(factor, row, column)
        if axes not in ([row, column], [column, row]):
            raise OutOfReach("this has no matrix notation")
        matrix: t.Expr
        if isinstance(factor, n.IsZero):
            return _identity(self.lifting.expr(self.sizes[row]))
        if isinstance(factor, n.InverseEntry):
            matrix = t.Power(self._of_grid(factor.args[0]), t.Negate(t.ONE))
        else:
            head = self.lifting.atoms[factor.func]
            assert isinstance(head, t.Variable)
            matrix = replace(head, indices=tuple(map(self.lifting.expr, factor.args[: len(head.indices)])))
        return matrix if axes == [row, column] else self._transposed(matrix)

    def _of_grid(self, grid: Sym) -> t.Expr:
        row, column, rows, columns, body = grid.args
        self.sizes |= {row: rows, column: columns}
        return self.expr(body, row, column)

    def _transposed(self, matrix: t.Expr) -> t.Expr:
        if (matrix.base if isinstance(matrix, t.Power) else matrix) in self.symmetric:
            return matrix
        return matrix.operand if isinstance(matrix, t.Transpose) else t.Transpose(matrix)


def _identity(size: t.Expr) -> t.Expr:
    row, column = t.Bound("i", 0), t.Bound("j", 0)
    return t.Notation("I", (), t.Table(row, column, (size, size), t.Indicator(t.Compare(row, "=", column))))


def _plainness(tree: t.Expr) -> tuple[int, str]:
    return len(latex := to_latex(tree)), latex


def _is_sum(expr: Sym) -> bool:
    return n.is_sum(expr) and isinstance(expr.args[2], n.Between)


def _flattened(expr: Sym) -> tuple[dict[Sym, Sym], list[Sym]]:
    """A product of sums as one sum of a product: the span of each index, and the factors."""
    spans: dict[Sym, Sym] = {}
    factors, pending = [], [expr]
    while pending:
        part = pending.pop()
        if part.is_Mul:
            pending += reversed(part.args)
        elif part.is_Pow and part.exp == 2:
            pending += [part.base, part.base]
        elif part.is_Add and (content := part.as_content_primitive())[0] != 1:
            factors += content
        elif _is_sum(part):
            index = sp.Dummy(integer=True)
            spans[index] = part.args[2]
            pending.append(part.args[3].xreplace({part.args[1]: index}))
        else:
            factors.append(part)
    return spans, factors
