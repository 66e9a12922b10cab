"""Values of the unknowns that a caller passes by keyword."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any

from mpmath import libmp

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.numeric.exact.runs import Choice, Indices, Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.duals import Dual
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Exact, Scalar, simplest, whole
from melon_proofs.reasons import Explained
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.passing import Passing


class BadInput(Explained, ValueError):
    """The inputs do not fit the expression."""


def keyword_of(name: str, setting: Setting) -> str:
    return setting.unknowns[name].keyword if name in setting.unknowns else name


def by_name(
    node: t.Node, setting: Setting, inputs: Mapping[str, Any], axes: Mapping[str, Sequence[int]]
) -> dict[str, Any]:
    """The inputs under the names of the node's unknowns, with the sizes that were left out.

    `axes` has the lengths of each array's own axes, by keyword.
    """
    names = unknown_names(node)
    known = {name: inputs[keyword] for name in names if (keyword := keyword_of(name, setting)) in inputs}
    for size, length in _sizes(setting, axes, node, *setting.conditions):
        if size in names:
            known.setdefault(size, length)
    if missing := [keyword_of(name, setting) for name in names if name not in known]:
        passed = ", ".join(inputs) or Part.NONE()
        raise BadInput(Passing.INPUT_MISSING(names=", ".join(dict.fromkeys(missing)), passed=passed))
    return known


def _sizes(setting: Setting, axes: Mapping[str, Sequence[int]], *nodes: t.Node) -> Iterator[tuple[str, int]]:
    """Each size that an array shows: as a side of its matrix, or as the end of a range that indexes it."""
    parts = list(walk(*nodes))
    ends: dict[t.Expr, t.Expr] = {}
    for part in parts:
        match part:
            case t.Fold(_, index, t.Range(t.ONE, high)) | t.ForAll(index, t.Range(t.ONE, high)):
                ends[index] = high
            case t.Maps(index, t.Range(t.ONE, high)):
                ends[index] = high
            case t.Table(row, column, (rows, columns)):
                ends[row], ends[column] = rows, columns
    for part in parts:
        if isinstance(part, t.Variable | t.Call):
            indices = part.indices if isinstance(part, t.Variable) else part.arguments
            lengths = axes.get(keyword_of(part.name, setting), ())
            sides = [side for side in part.shape if side != t.ONE or len(lengths) == len(indices) + 2]
            sizes = [*(ends.get(index) if isinstance(index, t.Bound) else None for index in indices), *sides]
            for size, length in zip(sizes, lengths, strict=False):
                while isinstance(size, t.Notation):
                    size = size.meaning
                if isinstance(size, t.Variable) and not size.indices:
                    yield size.name, length


def as_lists(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def axes_of(value: Any) -> list[int]:
    value = as_lists(value)
    return [len(value), *(axes_of(value[0]) if value else [])] if isinstance(value, list | tuple) else []


def exact(number: Any) -> Exact:
    """A float stands for the decimal that it prints as: 0.1 is a tenth."""
    number = as_lists(number)
    if isinstance(number, Rational):
        return simplest(Fraction(int(number.numerator), int(number.denominator)))
    if hasattr(number, "_mpf_"):
        return simplest(Fraction(*libmp.to_rational(number._mpf_)))
    if not isinstance(number, Real | Decimal):
        raise BadInput(Passing.INPUT_NOT_A_NUMBER(value=repr(number)))
    if not isfinite(number):
        raise Undefined(Evaluation.INPUT_NOT_FINITE())
    return simplest(Fraction(str(number)))


class Inputs:
    """A Source of given values. A family is nested lists, whose position 0 is index 1, or a mapping by index.

    A function is a callable, or is given like a family. A function out of `Maps` stands for its place among them, in
    the order of itertools.product.
    """

    def __init__(self, values: Mapping[str, Any], setting: Setting) -> None:
        self._values = {name: as_lists(value) for name, value in values.items()}
        self._setting = setting

    def member(self, name: str, indices: Indices, rows: int, columns: int) -> Value:
        value, keyword = self._values[name], keyword_of(name, self._setting)
        if callable(value):
            return _shaped(value(*map(_for_python, indices)), rows, columns, keyword)
        if isinstance(value, Mapping):
            key = indices[0] if len(indices) == 1 else indices
            if key not in value:
                raise Undefined(Evaluation.NO_SUCH_MEMBER(name=keyword, place=str(key)))
            return _shaped(value[key], rows, columns, keyword)
        for index in indices:
            value = as_lists(value)
            if not isinstance(value, list | tuple):
                raise BadInput(Passing.AXES_MISSING(name=keyword, count=len(indices)))
            place = index.rank if type(index) is Choice else whole(index, Part.INDEX_OF(name=keyword))
            if not 1 <= place <= len(value):
                raise Undefined(Evaluation.NO_SUCH_MEMBER(name=keyword, place=place))
            value = value[place - 1]
        return _shaped(value, rows, columns, keyword)

    def call(self, name: str, arguments: Indices, rows: int, columns: int, run: Run) -> Value:
        return self.member(name, arguments, rows, columns)


def _for_python(value: Value) -> Any:
    """An argument as a caller's function expects it."""
    if type(value) is tuple:
        import numpy as np

        array = np.array([[float(_for_python(entry)) for entry in row] for row in value])
        return array[:, 0] if array.shape[1] == 1 else array
    if type(value) is Dual:
        raise Unsure(Evaluation.PYTHON_FUNCTION_DIFFERENTIATED())
    if type(value) is Choice:
        return tuple(value.at.values())
    return libmp.to_float(value.raw()) if type(value) is Ball else value if type(value) is int else float(value)


def _shaped(value: Any, rows: int, columns: int, keyword: str) -> Value:
    axes = axes_of(value)
    if [length for length in axes if length != 1] != [length for length in (rows, columns) if length != 1]:
        needed = Part.NUMBER() if rows == columns == 1 else f"{rows} x {columns}"
        raise BadInput(
            Passing.SHAPE_WRONG(name=keyword, found=" x ".join(map(str, axes)) or Part.NUMBER(), needed=needed)
        )
    flat = list(_flattened(value))
    return matrices.from_rows(flat[row * columns : (row + 1) * columns] for row in range(rows))


def _flattened(value: Any) -> Iterator[Scalar]:
    value = as_lists(value)
    if isinstance(value, list | tuple):
        for item in value:
            yield from _flattened(item)
    else:
        yield exact(value)
