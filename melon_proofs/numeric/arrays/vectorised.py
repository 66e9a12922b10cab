"""Walking a tree once for all cases, with NumPy. Sums loop over their index, and each step covers every case."""

import itertools
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, assert_never

import numpy as np

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import children, unknown_names
from melon_proofs.numeric.arrays import functions as arrays
from melon_proofs.numeric.arrays.functions import Array, where_defined
from melon_proofs.numeric.exact.inputs import BadInput, keyword_of
from melon_proofs.numeric.exact.operations import weighted_logarithm
from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.passing import Passing

_CONSTANTS = {"e": np.e, "pi": np.pi, "infinity": np.inf}
_FOLDS = {"sum": (np.add, 0), "product": (np.multiply, 1), "max": (np.maximum, -np.inf), "min": (np.minimum, np.inf)}


class NotVectorisable(Exception):
    """The cases must be evaluated one by one."""


def _number(value: Any) -> Array:
    return np.array([value], dtype=np.float64)


def _as_matrix(value: Array) -> Array:
    return value[:, None, None] if value.ndim == 1 else value


def _collapsed(value: Array) -> Array:
    return value[:, 0, 0] if value.shape[1:] == (1, 1) else value


def _aligned(*values: Array) -> list[Array]:
    shapes = {value.shape[1:] for value in values} - {()}
    if len(shapes) > 1:
        raise BadInput(Passing.INPUT_SIZES_MISFIT(sizes=", ".join(map(str, sorted(shapes)))))
    return [_as_matrix(value) if shapes else value for value in values]


def _chosen(truth: Array, yes: Array, no: Array) -> Array:
    truth, yes, no = _aligned(truth, yes, no)
    return where_defined(~np.isnan(truth), np.where(truth == 1, yes, no))


def _picked(array: Array, indices: list[Array]) -> Array:
    """For each case, the part of its array at these indices. NaN outside."""
    sizes = array.shape[1 : 1 + len(indices)]
    inside = [(index >= 1) & (index <= size) & (index % 1 == 0) for index, size in zip(indices, sizes, strict=True)]
    if all(len(index) == 1 for index in indices) and all(inside):
        view: Any = (slice(None), *(int(index[0]) - 1 for index in indices))
        return np.asarray(array[view])
    places = [np.where(ok, index - 1, 0).astype(np.intp) for index, ok in zip(indices, inside, strict=True)]
    part = array[(np.arange(len(array)), *places)] if array.size else np.zeros((1, *array.shape[1 + len(indices) :]))
    return where_defined(reduce(np.logical_and, inside).reshape(-1, *[1] * (part.ndim - 1)), part)


class Vectoriser:
    def __init__(self, values: Mapping[str, Any], setting: Setting, work: int = 10 * limits.EVALUATION_WORK) -> None:
        self._values, self._setting = values, setting
        self._bound: dict[t.Bound, Array] = {}
        self._frees: dict[int, frozenset[t.Bound]] = {}
        self._known: dict[int, Array] = {}
        self._steps = Budget(work)

    def value(self, node: t.Expr | t.Condition) -> Array:
        if id(node) in self._known:
            return self._known[id(node)]
        value = _collapsed(self._computed(node))
        self._steps.spend(1 + min(value.size // 1000, 100))
        if (self._bound or isinstance(node, t.Notation)) and not self._free(node):
            self._known[id(node)] = value
        return value

    def _free(self, node: t.Node) -> frozenset[t.Bound]:
        if id(node) not in self._frees:
            inside = frozenset([node] if isinstance(node, t.Bound) else []).union(*map(self._free, children(node)))
            own = {node.index} if isinstance(node, t.Fold | t.ForAll) else set()
            self._frees[id(node)] = inside - ({node.row, node.column} if isinstance(node, t.Table) else own)
        return self._frees[id(node)]

    def _computed(self, node: t.Expr | t.Condition) -> Array:
        value = self.value
        match node:
            case t.Number(number) if number.numerator.bit_length() < 1000:
                return _number(number)
            case t.Constant(name):
                return _number(_CONSTANTS[name])
            case t.Bound():
                return self._bound[node]
            case t.Variable(name, indices, shape) | t.Call(name, indices, shape):
                return self._member(name, [value(index) for index in indices], shape)
            case t.Notation(meaning=meaning):
                return value(meaning)
            case t.Add(terms):
                return reduce(np.add, _aligned(*map(value, terms)))
            case t.Negate(operand):
                return -value(operand)
            case t.Multiply(left, right):
                return self._product(left, right)
            case t.Divide(top, bottom):
                return arrays.divide(*_aligned(value(top), value(bottom)))
            case t.Power(base, exponent):
                if is_scalar(base):
                    return arrays.power(value(base), value(exponent))
                matrix, times = self._square(base), self._constant(exponent)
                return np.linalg.matrix_power(arrays.inverse(matrix) if times < 0 else matrix, abs(times))
            case t.Function("trace", (matrix,)):
                return np.asarray(np.trace(self._square(matrix), axis1=1, axis2=2))
            case t.Function("det", (matrix,)):
                return np.asarray(np.linalg.det(self._square(matrix)))
            case t.Function("rank", (matrix,)):
                return arrays.rank(_as_matrix(value(matrix)))
            case t.Function(name, arguments):
                return arrays.FUNCTIONS[name](*map(value, arguments))
            case t.Transpose(operand):
                return _as_matrix(value(operand)).transpose(0, 2, 1)
            case t.Entry(matrix, row, column):
                return _picked(_as_matrix(value(matrix)), [value(row), value(column)])
            case t.Table():
                return self._table(node)
            case t.Matrix(rows):
                return _from_blocks([[value(cell) for cell in row] for row in rows])
            case t.Fold():
                return self._fold(node)
            case t.Indicator(condition):
                return value(condition)
            case t.Piecewise(branches, otherwise):
                result = _number(np.nan) if otherwise is None else value(otherwise)
                for condition, branch in reversed(branches):
                    result = _chosen(value(condition), value(branch), result)
                return result
            case t.Compare(left, relation, right):
                first, second = _aligned(value(left), value(right))
                return arrays.compared(first, relation, second)
            case t.And(parts):
                return reduce(lambda so_far, part: _chosen(so_far, part, so_far), map(value, parts))
            case t.Or(parts):
                return reduce(lambda so_far, part: _chosen(so_far, so_far, part), map(value, parts))
            case t.Not(operand):
                return 1 - value(operand)
            case t.ForAll():
                result = _number(1)
                for counted in self._each(node):
                    result = _chosen(result, _chosen(counted, value(node.body), result), result)
                return result
            case t.Number() | t.Lookup() | t.Derivative() | t.Integral() | t.Limit():
                raise NotVectorisable
        assert_never(node)

    def _constant(self, expr: t.Expr) -> int:
        """A whole number that is the same in every case."""
        values = self.value(expr)
        if not (len(values) and values[0] % 1 == 0 and (values == values[0]).all()):
            raise NotVectorisable
        return int(values[0])

    def _square(self, expr: t.Expr) -> Array:
        matrix = _as_matrix(self.value(expr))
        if matrix.shape[1] != matrix.shape[2]:
            raise BadInput(Passing.INPUT_NOT_SQUARE(size=str(matrix.shape[1:])))
        return matrix

    def _member(self, name: str, indices: list[Array], shape: t.Shape) -> Array:
        given, keyword = self._values[name], keyword_of(name, self._setting)
        rows, columns = (1, 1) if shape == t.SCALAR else map(self._constant, shape)
        if callable(given):
            raise NotVectorisable
        if isinstance(given, Mapping):
            if any(index.shape != (1,) for index in indices):
                raise NotVectorisable
            key = tuple(float(index[0]) for index in indices)
            part = given.get(key[0] if len(key) == 1 else key, np.full((1, rows, columns), np.nan))
        elif given.ndim <= len(indices) or any(index.ndim > 1 for index in indices):
            raise BadInput(Passing.BATCH_AXES_MISSING(name=keyword, count=len(indices)))
        else:
            part = _picked(given, indices) if indices else given
        if [size for size in part.shape[1:] if size != 1] != [size for size in (rows, columns) if size != 1]:
            needed = Part.NUMBER() if rows == columns == 1 else f"{rows} x {columns}"
            found = " x ".join(map(str, part.shape[1:])) or Part.NUMBER()
            raise BadInput(Passing.BATCH_SHAPE_WRONG(name=keyword, found=found, needed=needed))
        try:
            return np.asarray(part, dtype=np.float64).reshape(len(part), rows, columns)
        except (OverflowError, TypeError, ValueError):
            raise NotVectorisable from None

    def _product(self, left: t.Expr, right: t.Expr) -> Array:
        first, second = self.value(left), self.value(right)
        if first.ndim == 3 == second.ndim:
            if first.shape[2] != second.shape[1]:
                raise BadInput(Passing.INPUTS_CANNOT_MULTIPLY(first=str(first.shape[1:]), second=str(second.shape[1:])))
            return first @ second
        product: Array = np.multiply(*_aligned(first, second))
        if (parts := weighted_logarithm(left, right)) and product.ndim == 1 and np.isnan(product).any():
            weight, logarithm = parts
            while not isinstance(logarithm, t.Function):
                (logarithm,) = children(logarithm)  # type: ignore[assignment]
            at_zero = self.value(logarithm.arguments[0]) == 0
            return np.where(((first if weight is left else second) == 0) & at_zero, 0, product)
        return product

    def _each(self, node: t.Fold | t.ForAll) -> Iterator[Array]:
        """Bind the index to each member in turn, and yield 1 for the cases in which it counts, 0 for the others."""
        outer = dict(self._bound)
        for member, counted in self._members(node.over):
            self._bound[node.index] = member
            if node.where is not None:
                counted = _chosen(counted, self.value(node.where), counted)
            yield counted
        self._bound = outer

    def _members(self, span: t.Span) -> Iterator[tuple[Array, Array]]:
        if isinstance(span, t.Values):
            items = [self.value(item) for item in span.items]
            for place, item in enumerate(items):
                repeats = [arrays.compared(item, "=", earlier) for earlier in items[:place]]
                yield item, 1 - reduce(np.maximum, repeats, _number(0))
            return
        if isinstance(span, t.Maps) or span.high == t.INFINITY:
            raise NotVectorisable
        low, high = self.value(span.low), self.value(span.high)
        in_order = (high >= low - 1) & (low % 1 == 0) & (high % 1 == 0)
        lengths = np.where(in_order, high - low + 1, 0)
        self._steps.spend(longest := int(lengths.max(initial=0)))
        for step in range(max(longest, 1)):  # at least once, since the body gives an empty sum its shape
            counted = where_defined(in_order, step < lengths)
            yield low + step, counted[:1] if (counted == counted[:1]).all() else counted

    def _fold(self, node: t.Fold) -> Array:
        combine, neutral = _FOLDS[node.operation]
        total = self._running(node)
        if total is None:
            total = _number(neutral)
            for counted in self._each(node):
                term = self.value(node.body)
                if len(counted) != 1 or counted[0] != 1:
                    term = _chosen(counted, term, _number(neutral))
                total = combine(*_aligned(total, term))
        return total if node.operation in ("sum", "product") else where_defined(total != neutral, total)

    def _running(self, node: t.Fold) -> Array | None:
        """If the cases differ only in where the range ends, one running total serves them all."""
        if not isinstance(node.over, t.Range) or node.over.high == t.INFINITY or node.where or not is_scalar(node):
            return None
        low, high = self.value(node.over.low), self.value(node.over.high)
        if len(low) > 1 or len(high) == 1:
            return None
        inputs = [self._values[name] for name in unknown_names(node.body)]
        inputs += [self._bound[index] for index in self._free(node.body) - {node.index}]
        if not all(isinstance(given, np.ndarray) and given.shape == (1,) for given in inputs):
            return None
        in_order = (high >= low - 1) & (low % 1 == 0) & (high % 1 == 0)
        lengths = np.where(in_order, high - low + 1, 0)
        self._steps.spend((longest := int(lengths.max())) // 100)
        outer, self._bound = self._bound, self._bound | {node.index: low + np.arange(max(longest, 1))}
        terms = np.broadcast_to(self.value(node.body), max(longest, 1))
        self._bound = outer
        combine, neutral = _FOLDS[node.operation]
        return where_defined(in_order, combine.accumulate(np.append(neutral, terms))[lengths.astype(np.intp)])

    def _table(self, node: t.Table) -> Array:
        rows, columns = map(self._constant, node.shape)
        self._steps.spend(rows * columns)
        outer, cells = dict(self._bound), []
        for row, column in itertools.product(range(1, rows + 1), range(1, columns + 1)):
            self._bound |= {node.row: _number(row), node.column: _number(column)}
            cells.append(self.value(node.body))
        self._bound = outer
        return np.stack(np.broadcast_arrays(*cells), axis=1).reshape(-1, rows, columns)


def _from_blocks(blocks: list[list[Array]]) -> Array:
    cases = max(len(block) for band in blocks for block in band)
    spread = [[np.broadcast_to(block, (cases, *block.shape[1:])) for block in map(_as_matrix, band)] for band in blocks]
    try:
        return np.block(spread)
    except ValueError:
        raise BadInput(Passing.INPUT_BLOCKS_MISFIT()) from None
