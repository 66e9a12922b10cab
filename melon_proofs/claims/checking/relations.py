"""Comparing what a witness found with a formula's values. Arrays have the axes case, row and column."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.claims import Claims

IN_FLOATS = (r"\succeq", r"\succ", r"\preceq", r"\prec", r"\propto")


def related(found: NDArray[Any], relation: str, formula: NDArray[Any], slack: Any, sure: bool) -> NDArray[np.bool_]:
    """For each case, whether `found relation formula` holds, when their gap is known only to within `slack`.

    A strict relation is granted only if it is `sure`, or else unless it surely fails. Entries may be Fractions.
    """
    gap = found - formula
    match relation:
        case "=" | r"\equiv":
            holds = abs(gap) <= slack
        case r"\le":
            holds = gap <= slack
        case "<":
            holds = gap < (-slack if sure else slack)
        case r"\ge" | ">":
            return related(formula, r"\le" if relation == r"\ge" else "<", found, slack, sure)
        case r"\preceq" | r"\prec":
            return related(formula, relation.replace("prec", "succ"), found, slack, sure)
        case r"\ne":
            return np.asarray(np.any(abs(gap) > (slack if sure else 0), axis=(1, 2)), dtype=bool)
        case r"\succeq" | r"\succ":
            gap = gap.astype(np.float64)
            least = np.linalg.eigvalsh(np.nan_to_num(gap))[:, :1, None]
            holds = (abs(gap - gap.swapaxes(1, 2)) <= slack) & (least >= -slack * gap.shape[1])
        case r"\propto":
            one, other = _unit(found), _unit(formula)
            sign = np.sign((one * other).sum(axis=(1, 2), keepdims=True))
            holds = abs(one - sign * other) <= slack / np.maximum(1, largest(found, formula).astype(np.float64))
            # Zero has no direction, and is proportional only to zero.
            has_zero = ~(one.any(axis=(1, 2), keepdims=True) & other.any(axis=(1, 2), keepdims=True))
            holds = np.where(has_zero, abs(gap) <= slack, holds)
        case _:
            raise NoMeaning(Claims.RELATION_WITHOUT_WITNESS(relation=relation))
    return np.asarray(np.all(holds, axis=(1, 2)), dtype=bool)


def largest(found: NDArray[Any], formula: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.maximum(abs(found), abs(formula)).max(axis=(1, 2), keepdims=True))


def as_matrices(values: NDArray[Any]) -> NDArray[Any]:
    """A number becomes 1 x 1, and a vector a column."""
    return values.reshape(values.shape + (1,) * (3 - values.ndim)) if values.ndim < 3 else values


def _unit(values: NDArray[Any]) -> NDArray[np.float64]:
    """Zero stays zero. The rest is scaled first, since the square of an entry may be out of the range of floats."""
    scale = abs(values).max(axis=(1, 2), keepdims=True)
    numbers = (values / np.where(scale == 0, 1, scale)).astype(np.float64)
    return np.asarray(numbers / np.maximum(1, np.linalg.norm(numbers, axis=(1, 2), keepdims=True)))
