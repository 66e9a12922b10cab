"""Linear algebra on the evaluator's numbers. A matrix is a tuple of rows, and one of size 1 x 1 is just its number."""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import Any, TypeAlias

from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers.duals import plain
from melon_proofs.numeric.numbers.scalars import Exact, Scalar, divide, is_exact, sign
from melon_proofs.reasons.evaluation import Evaluation

Rows: TypeAlias = tuple[tuple[Scalar, ...], ...]
Value: TypeAlias = Any  # a Scalar or Rows
MISFIT = Evaluation.SIZES_MISFIT()


def from_rows(rows: Iterable[Iterable[Scalar]]) -> Value:
    matrix = tuple(map(tuple, rows))
    return matrix[0][0] if len(matrix) == 1 == len(matrix[0]) else matrix


def rows_of(value: Value) -> Rows:
    return value if type(value) is tuple else ((value,),)


def size_of(value: Value) -> tuple[int, int]:
    return (len(value), len(value[0])) if type(value) is tuple else (1, 1)


def entries(value: Value) -> list[Scalar]:
    return [entry for row in value for entry in row] if type(value) is tuple else [value]


def each(change: Callable[[Scalar], Scalar], value: Value) -> Value:
    return tuple([tuple(map(change, row)) for row in value]) if type(value) is tuple else change(value)


def filled(number: Scalar, rows: int, columns: int) -> Value:
    return from_rows([(number,) * columns] * rows)


def identity(size: int) -> Value:
    return from_rows([int(row == column) for column in range(size)] for row in range(size))


def add(left: Value, right: Value) -> Value:
    if type(left) is not tuple and type(right) is not tuple:
        return left + right
    if size_of(left) != size_of(right):
        raise Undefined(MISFIT)
    return tuple([tuple(map(operator.add, first, second)) for first, second in zip(left, right, strict=True)])


def multiply(left: Value, right: Value) -> Value:
    if type(left) is not tuple:
        return each(lambda entry: left * entry, right) if type(right) is tuple else left * right
    if type(right) is not tuple:
        return each(lambda entry: entry * right, left)
    if len(left[0]) != len(right):
        raise Undefined(MISFIT)
    columns = list(zip(*right, strict=True))
    if not _are_fractions(left, right):
        return from_rows([[sum(map(operator.mul, row, column)) for column in columns] for row in left])
    # Whole numbers multiply many times faster than fractions, each of which is reduced as it is made.
    across, down = map(_over_one_denominator, left), list(map(_over_one_denominator, columns))
    return from_rows([[divide(sum(map(operator.mul, row, column)), a * b) for column, b in down] for row, a in across])


def _are_fractions(*matrices: Sequence[Sequence[Scalar]]) -> bool:
    """Whether all entries are exact, and not all are whole."""
    kinds = {type(entry) for matrix in matrices for row in matrix for entry in row}
    return kinds - {int} == {Fraction}


def _over_one_denominator(numbers: Sequence[Exact]) -> tuple[list[int], int]:
    ratios = [number.as_integer_ratio() for number in numbers]
    common = lcm(*[bottom for _, bottom in ratios])
    return [top * (common // bottom) for top, bottom in ratios], common


def transpose(value: Value) -> Value:
    return tuple(zip(*value, strict=True)) if type(value) is tuple else value


def from_blocks(blocks: Sequence[Sequence[Value]]) -> Value:
    rows: list[list[Scalar]] = []
    for band in blocks:
        if len({size_of(block)[0] for block in band}) != 1:
            raise Undefined(MISFIT)
        rows += [[entry for part in parts for entry in part] for parts in zip(*map(rows_of, band), strict=True)]
    if len({len(row) for row in rows}) != 1:
        raise Undefined(MISFIT)
    return from_rows(rows)


def square(value: Value) -> Rows:
    rows, columns = size_of(value)
    if rows != columns:
        raise Undefined(Evaluation.NOT_SQUARE())
    return rows_of(value)


def trace(value: Value) -> Scalar:
    return sum(row[place] for place, row in enumerate(square(value)))


def determinant(value: Value) -> Scalar:
    rows = square(value)
    if _are_fractions(rows):
        whole, denominators = zip(*map(_over_one_denominator, rows), strict=True)
        return divide(determinant(tuple(map(tuple, whole))), prod(denominators))
    if len(rows) <= 4:
        return _by_cofactors(rows)
    _, pivots, volume = reduced(rows, len(rows))
    return volume if len(pivots) == len(rows) else 0


def _by_cofactors(rows: Sequence[tuple[Scalar, ...]]) -> Scalar:
    """With no division, so that a singular matrix has a derivative too."""
    if len(rows) == 1:
        return rows[0][0]
    minors = ([row[:place] + row[place + 1 :] for row in rows[1:]] for place in range(len(rows)))
    return sum((-1) ** place * rows[0][place] * _by_cofactors(minor) for place, minor in enumerate(minors))


def inverse(value: Value) -> Value:
    rows = square(value)
    size = len(rows)
    if all(is_exact(entry) for row in rows for entry in row):
        return _exact_inverse(rows)
    solved, pivots, _ = reduced([row + unit for row, unit in zip(rows, rows_of(identity(size)), strict=True)], size)
    if len(pivots) < size:
        raise Undefined(Evaluation.SINGULAR_MATRIX())
    return from_rows(row[size:] for row in solved)


def _exact_inverse(matrix: Rows) -> Value:
    """Bareiss's elimination, in which every entry stays a whole number."""
    size = len(matrix)
    scaled = enumerate(map(_over_one_denominator, matrix))
    rows = [row + [common * (column == place) for column in range(size)] for place, (row, common) in scaled]
    previous = 1
    for top in range(size):
        found = next((place for place in range(top, size) if rows[place][top]), None)
        if found is None:
            raise Undefined(Evaluation.SINGULAR_MATRIX())
        rows[top], rows[found] = rows[found], rows[top]
        lead, pivot = rows[top], rows[top][top]
        for place, row in enumerate(rows):
            if place != top:
                rows[place] = [(pivot * old - row[top] * new) // previous for old, new in zip(row, lead, strict=True)]
        previous = pivot
    return from_rows([divide(entry, previous) for entry in row[size:]] for row in rows)


def rank(value: Value) -> int:
    return len(reduced(rows_of(value), size_of(value)[1])[1])


def reduced(matrix: Sequence[Sequence[Scalar]], columns: int) -> tuple[list[list[Scalar]], list[int], Scalar]:
    """Gauss-Jordan elimination on the first `columns`: the rows, the pivots' columns, and their signed product."""
    rows = [list(row) for row in matrix]
    pivots: list[int] = []
    volume: Scalar = 1
    for column in range(columns):
        top = len(pivots)
        found = _pivot([row[column] for row in rows[top:]])
        if found is None:
            continue
        rows[top], rows[top + found] = rows[top + found], rows[top]
        pivot = rows[top][column]
        volume = volume * (-pivot if found else pivot)
        lead = rows[top] = [divide(entry, pivot) if entry != 0 else 0 for entry in rows[top]]
        for place, row in enumerate(rows):
            if place != top and (factor := row[column]) != 0:
                rows[place] = [old - factor * new if new != 0 else old for old, new in zip(row, lead, strict=True)]
        pivots.append(column)
    return rows, pivots, volume


def _pivot(candidates: list[Scalar]) -> int | None:
    for place, candidate in enumerate(map(plain, candidates)):
        if candidate != 0 and (is_exact(candidate) or not candidate.holds_zero()):
            return place
    if all(candidate == 0 for candidate in candidates):
        return None
    raise Unsure(Evaluation.NEARLY_SINGULAR())


def is_definite(value: Value, strictly: bool, sign_of: Callable[[Scalar], int] = sign) -> bool:
    """Whether a matrix is symmetric and positive (semi)definite."""
    rows = [list(row) for row in square(value)]
    if any(sign_of(rows[row][column] - rows[column][row]) for row in range(len(rows)) for column in range(row)):
        return False
    while rows:
        (pivot, *edge), *rest = rows
        side = sign_of(pivot)
        if side < 0 or (side == 0 and (strictly or any(map(sign_of, edge)))):
            return False
        factors = [divide(row[0], pivot) if side else 0 for row in rest]
        rows = [
            [old - factor * new for old, new in zip(row[1:], edge, strict=True)]
            for row, factor in zip(rest, factors, strict=True)
        ]
    return True


def paired(left: Value, right: Value) -> tuple[Value, Value]:
    """Two values of one size. A number that is compared with a matrix stands for each entry."""
    if type(left) is not tuple:
        return (filled(left, *size_of(right)) if type(right) is tuple else left), right
    if type(right) is not tuple:
        return left, filled(right, *size_of(left))
    if size_of(left) != size_of(right):
        raise Undefined(MISFIT)
    return left, right


def subtract(left: Value, right: Value) -> Value:
    return add(left, each(operator.neg, right))
