"""Which of a witness's cases meet a statement's conditions."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from melon_proofs.claims.checking.batches import Batch, Floats
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.numeric.arrays.batch import evaluate_batch
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.numeric.failures import NoValue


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
    for condition in setting.conditions:
        with suppress(BadInput):
            if all(map(batch.has_column, names)):
                meets &= evaluate_batch(condition, setting, batch.columns(names), batch.count) == 1
                continue
            for place in range(batch.count):
                inputs = {name: _alone(batch.case(place).inputs[name]) for name in names}
                meets[place] &= evaluate_batch(condition, setting, inputs, 1)[0] == 1
    return meets


def break_exactly(inputs: Mapping[str, Any], setting: Setting) -> bool:
    for condition in setting.conditions:
        with suppress(BadInput, NoValue):
            if not value_at(condition, setting, {name: inputs[name] for name in used(setting, frozenset(inputs))}):
                return True
    return False


def _alone(part: Any) -> Any:
    """An input as a batch of one case."""
    if isinstance(part, Mapping):
        return {index: _alone(member) for index, member in part.items()}
    return part if callable(part) else [part]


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
