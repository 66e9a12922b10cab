"""A witness's findings in batches, so that a formula is evaluated on many cases at once."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from melon_proofs.claims.authoring.cases import Case, Cases
from melon_proofs.claims.checking.observing import Broken, Observation, Simulated, case_at, count_of, is_per_case
from melon_proofs.claims.checking.values import is_exact, leaves
from melon_proofs.reasons.claims import Claims

Floats: TypeAlias = NDArray[np.float64]

_MOST_WAITING = 4096


class NotNumbers(Broken):
    """An input such as a function, a mapping or ragged lists, which is evaluated a case at a time."""


class Batch:
    """Cases whose inputs have the same names and shapes."""

    def __init__(self, cases: Cases | list[Case], simulated: Simulated | None = None) -> None:
        self._cases, self.simulated = cases, simulated
        self.count = count_of(cases) if isinstance(cases, Cases) else len(cases)
        self.names = frozenset((cases if isinstance(cases, Cases) else cases[0]).inputs)
        self._columns: dict[str, Floats] = {}

    def case(self, place: int) -> Case:
        return case_at(self._cases, place) if isinstance(self._cases, Cases) else self._cases[place]

    def visited(self, inside: NDArray[np.bool_]) -> int:
        if not isinstance(self._cases, Cases):
            return sum(case.visited for case, counts in zip(self._cases, inside, strict=True) if counts)
        kept = int(inside.sum())
        return kept if self._cases.visited is None else int(self._cases.visited) * kept // self.count

    def is_exact(self, names: Iterable[str]) -> bool:
        parts = [self._cases] if isinstance(self._cases, Cases) else self._cases
        return is_exact([[part.value, *(part.inputs[name] for name in names)] for part in parts])

    def column(self, name: str) -> Floats:
        """An input, with a first axis over the cases."""
        if name not in self._columns:
            cases = self._cases
            part = cases.inputs[name] if isinstance(cases, Cases) else [case.inputs[name] for case in cases]
            self._columns[name] = self._spread(part, name)
        return self._columns[name]

    def columns(self, names: Iterable[str]) -> dict[str, Floats]:
        return {name: self.column(name) for name in names}

    def has_column(self, name: str) -> bool:
        try:
            self.column(name)
        except NotNumbers:
            return False
        return True

    def has_input(self, name: str, value: Any) -> NDArray[np.bool_]:
        if not self.has_column(name) or self.column(name).shape[1:] != _shape(value):
            return np.zeros(self.count, dtype=bool)
        return np.asarray((self.column(name) == _floats(value)).reshape(self.count, -1).all(axis=1))

    @cached_property
    def values(self) -> Floats:
        cases = self._cases
        part = cases.value if isinstance(cases, Cases) else [case.value for case in cases]
        if any(leaf is None for leaf in leaves(part)):
            raise Broken(Claims.CASE_WITHOUT_VALUE())
        return self._spread(part, "the value")

    @cached_property
    def tight(self) -> NDArray[np.bool_]:
        cases = self._cases
        part = cases.tight if isinstance(cases, Cases) else [case.tight for case in cases]
        return np.broadcast_to(np.asarray(part, dtype=bool), self.count)

    def _spread(self, part: Any, name: str) -> Floats:
        try:
            numbers = _floats(part)
        except (TypeError, ValueError):
            raise NotNumbers(Claims.IRREGULAR_INPUT(name=name)) from None
        return np.broadcast_to(numbers, (self.count, *(numbers.shape[1:] if is_per_case(part) else ())))


def batches(findings: Iterable[Observation]) -> Iterator[Batch]:
    waiting: dict[Any, list[Case]] = {}
    count = 0
    for found in findings:
        if isinstance(found, Case):
            shapes = tuple((name, _shape(part)) for name, part in found.inputs.items())
            waiting.setdefault((_shape(found.value), shapes), []).append(_kept(found))
            count += 1
        if count == _MOST_WAITING or not isinstance(found, Case):
            yield from map(Batch, waiting.values())
            waiting, count = {}, 0
        if isinstance(found, Simulated):
            yield Batch([Case(found.estimate.mean, visited=found.estimate.draws).with_inputs(found.inputs)], found)
        elif isinstance(found, Cases) and count_of(found):
            yield Batch(found)
    yield from map(Batch, waiting.values())


def _kept(case: Case) -> Case:
    """A copy, since the witness may go on to change its arrays in place."""

    def copy(part: Any) -> Any:
        if isinstance(part, list):
            return [copy(item) for item in part]
        return part.copy() if isinstance(part, np.ndarray) else part

    case.value, case.inputs = copy(case.value), {name: copy(part) for name, part in case.inputs.items()}
    return case


def _shape(part: Any) -> tuple[int, ...]:
    if isinstance(part, list | tuple | range):
        return (len(part), *_shape(part[0])) if part else (0,)
    return part.shape if isinstance(part, np.ndarray) else ()


def _floats(part: Any) -> Floats:
    if np.asarray(part).dtype.kind not in "biufO":
        raise TypeError
    try:
        return np.asarray(part, dtype=np.float64)
    except OverflowError:  # such a case is then compared exactly
        return np.asarray(np.frompyfunc(_clipped, 1, 1)(np.asarray(part, dtype=object)), dtype=np.float64)


def _clipped(number: Any) -> float:
    return float(number) if abs(number) < 10**308 else math.inf if number > 0 else -math.inf
