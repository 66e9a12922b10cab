"""Running a witness: giving it what it asks for, and taking what it hands back."""

import hashlib
import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping
from copy import copy as shallow_copy
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

import mpmath
import numpy as np

from melon_proofs.claims.authoring.cases import Case, Cases, Draws
from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking.values import size
from melon_proofs.claims.outcomes import Evidence
from melon_proofs.numeric.arrays.simulation import SHARE, Estimate, estimate
from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.reasons import Explained, Reason
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import Verdict


class Broken(Explained):
    """A witness cannot give evidence either way. The reason is for its author."""


@dataclass(frozen=True)
class Run:
    claim: str
    seed: int = 0
    deep: bool = False
    at: Mapping[str, Any] = field(default_factory=dict)  # a reader's values for swept parameters

    def seed_for(self, witness: Witness) -> int:
        """The same whichever other claims are run, and in whatever order."""
        return int.from_bytes(hashlib.sha256(f"{self.seed} {self.claim} {witness.name}".encode()).digest()[:16])


@dataclass(frozen=True)
class Simulated:
    estimate: Estimate
    false_alarm: float  # for each entry of the mean
    inputs: dict[str, Any]

    @property
    def margin(self) -> Any:
        return self.estimate.margin(self.false_alarm)


Observation: TypeAlias = Case | Cases | Simulated


def observe(witness: Witness, run: Run, fails: Callable[[Case], bool] | None = None) -> Iterator[Observation]:
    """What the witness finds. Drawn cases come smallest first, and one that `fails` is shrunk. Raises Broken."""
    try:
        if witness.kind == "simulation":
            yield from _simulated(witness, run)
        elif "draw" in witness.parameters:
            from melon_proofs.claims.checking.drawing import drawn_cases

            for arguments, swept in _calls(witness, run):
                cases = drawn_cases(_drawer(witness, arguments, swept), run.seed_for(witness), run.deep, fails)
                yield from sorted(cases, key=lambda case: size(case.inputs))
        else:
            for arguments, swept in _calls(witness, run):
                yield from map(_not_draws, _handed_back(witness, arguments, swept))
    except Broken:
        raise
    except (Exception, SystemExit) as error:
        raise Broken(described(error, witness.function)) from error


def described(error: BaseException, function: Callable[..., Any]) -> Reason:
    """An error in a user's function, with the last line of the user's file that it passed through."""
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    if not lines:
        return Claims.RAISED(kind=type(error).__name__, error=str(error))
    return Claims.RAISED_AT(kind=type(error).__name__, place=f"{Path(file).name}:{lines[-1]}", error=str(error))


def evidence_of(witness: Witness, verdict: Verdict, cases: int, **fields: Any) -> Evidence:
    return Evidence(
        witness.kind, witness.name, witness.description, verdict, cases, recomputes=witness.recomputes, **fields
    )


def count_of(cases: Cases) -> int:
    parts = [cases.value, cases.tight, *cases.inputs.values()]
    lengths = {len(part) for part in parts if is_per_case(part)} - {1}
    if len(lengths) > 1:
        raise Broken(Claims.RAGGED_CASES(lengths=str(sorted(lengths))))
    return lengths.pop() if lengths else 1


def case_at(cases: Cases, place: int) -> Case:
    def pick(part: Any) -> Any:
        return part[place if len(part) > 1 else 0] if is_per_case(part) else part

    inputs = {name: pick(part) for name, part in cases.inputs.items()}
    return Case(pick(cases.value), tight=bool(pick(cases.tight))).with_inputs(inputs)


def is_per_case(part: Any) -> bool:
    return isinstance(part, list | tuple) or (isinstance(part, np.ndarray) and part.ndim > 0)


def _calls(witness: Witness, run: Run) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    supplied: dict[str, Any] = {"rng": np.random.default_rng(run.seed_for(witness)), "deep": run.deep}
    if "mp" in witness.parameters:
        supplied["mp"] = mpmath.mp.clone()
        supplied["mp"].dps = 3 * witness.digits
    arguments = {name: value for name, value in supplied.items() if name in witness.parameters}
    choices = [
        (run.at[name],) if name in run.at else sweep.deep if run.deep else sweep.usual
        for name, sweep in witness.sweeps.items()
    ]
    for values in product(*choices):
        swept = dict(zip(witness.sweeps, values, strict=True))
        yield arguments | swept, swept


def _handed_back(witness: Witness, arguments: dict[str, Any], swept: dict[str, Any]) -> Iterator[Case | Cases | Draws]:
    output = witness.function(**arguments)
    is_list = isinstance(output, list) and all(isinstance(item, Case | Cases | Draws) for item in output)
    for item in () if output is None else output if is_list or isinstance(output, Iterator) else [output]:
        found = item if isinstance(item, Case | Cases | Draws) else Case(item)
        shared = {name: [value] if is_per_case(value) else value for name, value in swept.items()}
        inputs = (shared if isinstance(found, Cases) else swept) | found.inputs
        copy = shallow_copy(found)  # the witness may hand back the same object again
        copy.inputs = inputs
        if witness.value is not None:
            if witness.value not in inputs:
                raise Broken(Claims.VALUE_MISSING(name=witness.value))
            setattr(copy, "draws" if isinstance(copy, Draws) else "value", inputs.pop(witness.value))
        yield copy


def _not_draws(found: Case | Cases | Draws) -> Case | Cases:
    if isinstance(found, Draws):
        raise Broken(Claims.DRAWS_WITHOUT_SIMULATION())
    return found


def _drawer(witness: Witness, arguments: dict[str, Any], swept: dict[str, Any]) -> Callable[[Any], list[Case]]:
    def cases(draw: Any) -> list[Case]:
        found: list[Case] = []
        for item in map(_not_draws, _handed_back(witness, arguments | {"draw": draw}, swept)):
            found += [item] if isinstance(item, Case) else [case_at(item, place) for place in range(count_of(item))]
        return found

    return cases


def _simulated(witness: Witness, run: Run) -> list[Simulated]:
    found: list[tuple[Estimate, dict[str, Any]]] = []
    for arguments, swept in _calls(witness, run):
        for draws in _handed_back(witness, arguments, swept):
            if not isinstance(draws, Draws):
                raise Broken(Claims.SIMULATION_WITHOUT_DRAWS())
            try:
                found.append((estimate(draws.draws, draws.between, draws.variance), draws.inputs))
            except BadInput as error:
                raise Broken(error.reason) from error
    comparisons = sum(summary.mean.size for summary, _ in found)
    return [Simulated(summary, SHARE / comparisons, inputs) for summary, inputs in found]
