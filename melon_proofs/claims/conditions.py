"""Which of a witness's cases meet a statement's conditions."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from melon_proofs.claims.batches import Batch, Floats, NotNumbers
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.numeric.batch import evaluate_batch
from melon_proofs.numeric.evaluate import value_at
from melon_proofs.numeric.failures import NoValue
from melon_proofs.numeric.inputs import BadInput

_ROUNDING = t.number(Fraction(1, 10**8))


def used(setting: Setting, names: frozenset[str]) -> list[str]:
    """The inputs that the formulas speak of. The others are only shown."""
    return sorted(names & {unknown.keyword for unknown in setting.unknowns.values()})


def inside(batch: Batch, setting: Setting) -> NDArray[np.bool_]:
    """Allowing for rounding. A condition on something that the witness does not give says nothing of its cases."""
    meets = np.ones(batch.count, dtype=bool)
    names = used(setting, batch.names)
    for unknown in setting.unknowns.values():
        if unknown.keyword in names and batch.has_column(unknown.keyword):
            meets &= _in_domain(batch.column(unknown.keyword), unknown.domain)
    for condition in map(loosened, setting.conditions):
        try:
            meets &= evaluate_batch(condition, setting, batch.columns(names), batch.count) == 1
        except NotNumbers:
            meets &= [meets_exactly(condition, setting, batch.case(place).inputs) for place in range(batch.count)]
        except BadInput:
            continue
    return meets


def meets_exactly(condition: t.Condition, setting: Setting, inputs: Mapping[str, Any]) -> bool:
    try:
        return bool(value_at(condition, setting, inputs))
    except BadInput:
        return True
    except NoValue:
        return False


def loosened(condition: t.Condition) -> t.Condition:
    """Weights in floats sum to 1 only nearly, and a matrix in floats is only nearly symmetric."""
    match condition:
        case t.Compare(left, "=", right):
            return _near_zero(t.subtract(left, right))
        case t.Compare(left, r"\le", right) | t.Compare(right, r"\ge", left) if is_scalar(left) and is_scalar(right):
            return t.Compare(left, r"\le", t.Add((right, _ROUNDING)))
        case t.Compare(left, r"\succ" | r"\succeq" as relation, right) if not is_scalar(left):
            gap = left if is_scalar(right) else t.subtract(left, right)
            row, column = t.Bound("row", -1), t.Bound("column", -2)
            identity = t.Table(row, column, shape_of(gap), t.Indicator(t.Compare(row, "=", column)))
            floor = t.Multiply(t.ZERO if relation == r"\succ" else t.Negate(_ROUNDING), identity)
            symmetric = t.Add((gap, t.Transpose(gap)))
            return t.And((_near_zero(t.subtract(gap, t.Transpose(gap))), t.Compare(symmetric, r"\succ", floor)))
        case t.And(parts) | t.Or(parts):
            return type(condition)(tuple(map(loosened, parts)))
        case t.ForAll(index, over, body, where):
            return t.ForAll(index, over, loosened(body), where)
        case _:
            return condition


def _near_zero(gap: t.Expr) -> t.Condition:
    if is_scalar(gap):
        return t.Compare(t.Function("abs", (gap,)), r"\le", _ROUNDING)
    squares = t.Multiply(t.Transpose(gap), gap)
    total = squares if is_scalar(squares) else t.Function("trace", (squares,))
    return t.Compare(total, r"\le", t.Multiply(_ROUNDING, _ROUNDING))


def _in_domain(numbers: Floats, domain: Domain) -> NDArray[np.bool_]:
    if domain == Domain():
        return np.ones(len(numbers), dtype=bool)
    meets = np.ones(numbers.shape, dtype=bool)
    if domain.whole:
        meets &= numbers == np.floor(numbers)
    if domain.values is not None:
        meets &= np.isin(numbers, [float(value) for value in domain.values])
    if domain.low is not None:
        meets &= numbers > float(domain.low) if domain.low_open else numbers >= float(domain.low)
    if domain.high is not None:
        meets &= numbers < float(domain.high) if domain.high_open else numbers <= float(domain.high)
    return np.asarray(meets.all(axis=tuple(range(1, meets.ndim))))
