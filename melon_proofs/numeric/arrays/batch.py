"""An expression's value on many cases at once, in float64."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from mpmath import libmp

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.arrays.functions import Array
from melon_proofs.numeric.arrays.vectorised import NotVectorisable, Vectoriser
from melon_proofs.numeric.exact.evaluate import precisely
from melon_proofs.numeric.exact.inputs import BadInput, Inputs, by_name, keyword_of
from melon_proofs.numeric.exact.interpreter import Interpreter
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, inexact
from melon_proofs.reasons.passing import Passing

MOST_REDONE = 2_000  # cases that overflowed float64 on the way and are computed again with more care


def evaluate_batch(expr: t.Expr | t.Condition, setting: Setting, inputs: Mapping[str, Any], count: int) -> Array:
    """The values, as an array of shape (count,) or (count, rows, columns). NaN marks a case that has none.

    An input is a number, a function, a mapping from a family's indices to inputs, or an array. An array has a leading
    axis of `count` cases (or 1, for all of them), then an axis for each index of a family (position 0 is index 1), then
    those of a matrix. Sizes that the arrays show may be left out. A condition gives 1 or 0, and takes numbers that
    agree to nine digits for equal. Raises BadInput, or OutOfWork.
    """
    wanted = {keyword_of(node.name, setting) for node in walk(expr) if isinstance(node, t.Variable | t.Call)}
    arrays = {key: _checked(key, value, count) if key in wanted else value for key, value in inputs.items()}
    axes = {key: value.shape[1:] for key, value in arrays.items() if isinstance(value, np.ndarray)}
    values = {name: _checked(name, value, count) for name, value in by_name(expr, setting, arrays, axes).items()}
    overflows: list[str] = []
    try:
        with np.errstate(all="ignore", over="call", under="call", call=lambda kind, _: overflows.append(kind)):
            result = Vectoriser(values, setting).value(expr)
    except NotVectorisable:
        return _case_by_case(expr, setting, values, np.arange(count))
    if result.ndim == 3 and _gives_a_number(expr):
        result = result[:, 0, 0]
    elif result.ndim == 1 and not _gives_a_number(expr):
        result = result[:, None, None]
    result = np.array(np.broadcast_to(result, (count, *result.shape[1:])), dtype=np.float64)
    lost = np.flatnonzero(~np.isfinite(result).all(axis=tuple(range(1, result.ndim))))
    if overflows and 0 < len(lost) <= MOST_REDONE:
        result[lost] = _case_by_case(expr, setting, values, lost)
    return result


def _gives_a_number(expr: t.Expr | t.Condition) -> bool:
    return isinstance(expr, t.Compare | t.And | t.Or | t.Not | t.ForAll) or is_scalar(expr)


def _checked(keyword: str, value: Any, count: int) -> Any:
    if callable(value):
        return value
    if isinstance(value, Mapping):
        return {index: _checked(keyword, member, count) for index, member in value.items()}
    try:
        array = np.asarray(value)
    except ValueError:
        raise BadInput(Passing.RAGGED_INPUT(name=keyword)) from None
    if array.dtype.kind not in "biufO":
        raise BadInput(Passing.INPUT_WITHOUT_NUMBERS(name=keyword))
    array = array.reshape(1) if array.ndim == 0 else array
    if len(array) not in (1, count):
        raise BadInput(Passing.CASE_COUNT_DIFFERS(name=keyword, length=len(array), count=count))
    return array


def _of_case(value: Any, case: int) -> Any:
    if isinstance(value, Mapping):
        return {index: _of_case(member, case) for index, member in value.items()}
    return value if callable(value) else value[case % len(value) : case % len(value) + 1].tolist()[0]


def _case_by_case(expr: t.Expr | t.Condition, setting: Setting, values: Mapping[str, Any], cases: Any) -> Array:
    code = Interpreter().evaluator(expr)
    known: dict[str, list[list[float]] | None] = {}
    results = []
    for case in cases:
        inputs = {name: _of_case(value, case) for name, value in values.items()}
        key = repr(inputs)
        if key not in known:
            try:
                value = precisely(code, Inputs(inputs, setting), 53)
                known[key] = [list(map(_as_float, row)) for row in matrices.rows_of(value)]
            except (Undefined, Unsure):
                known[key] = None
        results.append(known[key])
    shapes = {np.shape(result) for result in known.values() if result is not None} or {(1, 1)}
    if len(shapes) > 1:
        raise BadInput(Passing.CASES_OF_SEVERAL_SIZES())
    missing = np.full(shapes.pop(), np.nan)
    array = np.array([missing if result is None else result for result in results]).reshape(-1, *missing.shape)
    return array[:, 0, 0] if _gives_a_number(expr) else array


def _as_float(number: Scalar) -> float:
    if type(number) is Infinite:
        return number.sign * math.inf
    return float(libmp.to_float(inexact(int(number) if type(number) is bool else number, 80).raw(), rnd="n"))
