"""Verifying a statement in words against its witnesses."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from melon_proofs.claims.authoring.cases import Case, Cases
from melon_proofs.claims.authoring.printed import Printed, printed
from melon_proofs.claims.authoring.statements import Fact, Slip
from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking.observing import (
    Broken,
    Observation,
    Run,
    Simulated,
    case_at,
    count_of,
    described,
    evidence_of,
    observe,
)
from melon_proofs.claims.checking.showing import in_order, name_latex, prose_latex, shown
from melon_proofs.claims.checking.values import has_nan, is_exact, matches, plain, size
from melon_proofs.claims.checking.verdicts import statement_verdict
from melon_proofs.claims.outcomes import Evidence, Mutants, SlipResult, StatementResult
from melon_proofs.numeric.arrays.simulation import SHARE
from melon_proofs.reasons import Reason
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import Counterexample, Verdict

_MOST_COMPARED = 2000  # of a batch's failing cases, in looking for the smallest


@dataclass
class _Test:
    """A value or a predicate, and the first case that speaks against it (or, if `wanted`, for it)."""

    subject: Any
    is_predicate: bool
    wanted: bool = False
    found: Counterexample | None = None
    by: str | None = None
    trouble: Reason | None = None


def verify_fact(fact: Fact, run: Run, mutate: bool = False) -> tuple[StatementResult, Mutants]:
    expected = plain(fact.expected)
    predicate = fact.always or fact.sometimes
    slips = [_Test(wrong_value(slip, expected), callable(slip.wrong)) for slip in fact.slips]
    is_scored = mutate and not predicate and not all(witness.recomputes for witness in fact.witnesses)
    mutants = [_Test(changed, False) for changed in _changed(expected)] if is_scored else []
    evidence = tuple(
        examine_fact(fact, witness, run, slips if witness.recomputes else slips + mutants) for witness in fact.witnesses
    )
    slip_results = tuple(map(_slip_result, fact.slips, slips))
    verdict, reason = statement_verdict((), evidence, slip_results)
    result = StatementResult(
        "always" if fact.always else "sometimes" if fact.sometimes else "value",
        fact.text,
        verdict,
        expected=None if predicate else shown(expected),
        evidence=evidence,
        slips=slip_results,
        why=reason,
    )
    survivors = tuple(shown(mutant.subject) for mutant in mutants if not mutant.found)
    return result, Mutants(len(mutants), len(mutants) - len(survivors), survivors=survivors)


def examine_fact(fact: Fact, witness: Witness, run: Run, others: Sequence[_Test] = ()) -> Evidence:
    predicate = fact.always or fact.sometimes
    own = _Test(predicate or plain(fact.expected), bool(predicate), wanted=bool(fact.sometimes))
    cases, values, exact, bound = 0, 0, is_exact(fact.expected), None
    guaranteed = True
    try:
        for found in observe(witness, run):
            _require_usable(found, own)
            _apply(own, found, witness)
            if isinstance(found, Simulated):
                cases, exact, bound = cases + found.estimate.draws, False, found.estimate.bound
                guaranteed &= found.estimate.is_bounded
            else:
                cases += count_of(found) if isinstance(found, Cases) and found.visited is None else found.visited or 0
                values += count_of(found) if isinstance(found, Cases) else 1
                exact = exact and is_exact([found.value, found.inputs])
            for other in others:
                try:
                    _apply(other, found, witness)
                except Broken as error:
                    other.trouble = error.reason
        if cases < 1:
            raise Broken(Claims.NO_CASE())
        if own.found and not own.wanted and "draw" in witness.parameters:
            shrunk = observe(witness, run, lambda case: _first_against(own, case, witness) is not None)
            own.found = next((_first_against(own, case, witness) for case in shrunk), own.found)
    except Broken as error:
        return evidence_of(witness, Verdict.UNDECIDED, cases, why=error.reason)
    evidence = evidence_of(
        witness,
        Verdict.PROVED if exact and _is_complete(fact, witness, values) else Verdict.TESTED,
        cases,
        tolerance=None if exact or bound or predicate else witness.tolerance,
        bound=bound,
        false_alarm=SHARE if bound and guaranteed else None,
    )
    if own.wanted and own.found:
        return replace(evidence, example=own.found.at)
    if own.wanted:
        verdict = Verdict.REFUTED if witness.complete and exact else Verdict.UNDECIDED
        return replace(evidence, verdict=verdict, why=Claims.NO_CASE_HAS_PROPERTY())
    if own.found:
        reason = Claims.CASE_LACKS_PROPERTY() if predicate else Claims.ANOTHER_VALUE()
        return replace(evidence, verdict=Verdict.REFUTED, why=reason, counterexample=own.found)
    return evidence


def _is_complete(fact: Fact, witness: Witness, values: int) -> bool:
    if fact.sometimes:
        return witness.can_prove
    return witness.is_complete(unless_told=fact.always is None and values == 1 and not witness.varies)


def _require_usable(found: Observation, own: _Test) -> None:
    if isinstance(found, Simulated):
        if own.is_predicate:
            raise Broken(Claims.SIMULATION_OF_PROPERTY())
    elif found.value is None and not own.is_predicate:
        raise Broken(Claims.CASE_WITHOUT_VALUE())
    elif has_nan([found.value, found.inputs]):
        raise Broken(Claims.CASE_WITH_NAN())


def _apply(test: _Test, found: Observation, witness: Witness) -> None:
    if test.found is None and (counterexample := _first_against(test, found, witness)):
        test.found, test.by = counterexample, witness.name


def _first_against(test: _Test, found: Observation, witness: Witness) -> Counterexample | None:
    if isinstance(found, Simulated):
        if test.is_predicate:
            return None
        mean, margin = plain(found.estimate.mean), float(np.max(found.margin))
        if matches(mean, test.subject, witness.tolerance, margin):
            return None
        return Counterexample(
            _at(witness.shown(found.inputs)), rf"{shown(mean)} \pm {shown(margin, 2)}", shown(test.subject)
        )
    if test.is_predicate:
        case = _smallest_where(test.subject, found, test.wanted)
        if case is None:
            return None
        inputs = witness.shown(case.inputs, needed=_parameters(test.subject))
        return Counterexample(_at(inputs | ({} if case.value is None else {"value": case.value})), "", "")
    for case in [found] if isinstance(found, Case) else _distinct(found):
        if not matches(plain(case.value), test.subject, witness.tolerance):
            return Counterexample(_at(witness.shown(case.inputs)), shown(case.value), shown(test.subject))
    return None


def _distinct(cases: Cases) -> Iterator[Case]:
    """The first case with each value."""
    places: Any = range(count_of(cases))
    if isinstance(cases.value, np.ndarray) and cases.value.dtype != object and cases.value.ndim and len(places):
        places = np.sort(np.unique(cases.value, axis=0, return_index=True)[1])
    return (case_at(cases, place) for place in places)


def _smallest_where(predicate: Callable[..., Any], found: Case | Cases, truth: bool) -> Case | None:
    known = {"value": found.value} | found.inputs
    parameters = _parameters(predicate).values()
    if missing := [item.name for item in parameters if item.name not in known and item.default is item.empty]:
        raise Broken(Claims.PREDICATE_INPUT_MISSING(name=missing[0]))
    try:
        answers = np.asarray(predicate(**{item.name: known[item.name] for item in parameters if item.name in known}))
    except Exception as error:
        raise Broken(Claims.PREDICATE_FAILED(error=described(error, predicate))) from error
    if answers.dtype != bool and not (answers.dtype == object and all(isinstance(a, bool) for a in answers.flat)):
        raise Broken(Claims.PREDICATE_NOT_BOOLEAN())
    if isinstance(found, Case):
        return found if bool(answers.all()) == truth else None
    count = count_of(found)
    if answers.shape[:1] not in ((count,), (1,)) and count > 1:
        raise Broken(Claims.PREDICATE_NOT_PER_CASE())
    holds = answers.astype(bool).all(axis=tuple(range(1, answers.ndim)))
    places = np.flatnonzero(np.broadcast_to(holds, count) == truth)[:_MOST_COMPARED]
    return min((case_at(found, place) for place in places), key=lambda case: size(case.inputs), default=None)


@lru_cache(maxsize=64)
def _parameters(predicate: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(predicate).parameters


def _at(inputs: dict[str, Any]) -> dict[str, str]:
    return {name_latex(name): shown(value) for name, value in inputs.items()}


def wrong_value(slip: Slip, expected: Any) -> Any:
    wrong = plain(slip.wrong)
    return expected | wrong if isinstance(expected, dict) and isinstance(wrong, dict) else wrong


def _slip_result(slip: Slip, test: _Test) -> SlipResult:
    statement = prose_latex(slip.description.pick("en") or "a property") if test.is_predicate else shown(slip.wrong)
    result = SlipResult(statement, slip.description, Verdict.REFUTED, test.found, test.by, None, slip.erratum)
    if test.found is None:
        result = replace(result, verdict=Verdict.UNDECIDED, why=test.trouble or Claims.NO_WITNESS_REFUTES())
    return replace(result, in_words=test.is_predicate)


def _changed(value: Any) -> Iterator[Any]:
    """The value with one small change."""
    match value:
        case bool():
            yield not value
        case int() | Fraction() | float():
            unit = Fraction(1, value.denominator) if not isinstance(value, float) else (abs(value) or 1) / 100
            yield from (value + unit, value - unit)
        case Printed(text):
            decimal = Decimal(text.removesuffix("%"))
            last = Decimal((0, (1,), int(decimal.as_tuple().exponent)))
            yield from (printed(f"{decimal + change}{'%' * text.endswith('%')}") for change in (last, -last))
        case str():
            yield value + "′"
        case tuple():
            for place, item in enumerate(value):
                yield from ((*value[:place], other, *value[place + 1 :]) for other in _changed(item))
        case frozenset():
            yield from (value - {item} for item in in_order(value))
        case dict():
            for key, item in value.items():
                yield from (value | {key: other} for other in _changed(item))
