"""Verifying a formula: its steps by the judge, its result by the witnesses, and its slips by either."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from melon_proofs.claims.authoring.cases import Case
from melon_proofs.claims.authoring.statements import Formula
from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.checking.batches import Batch, batches
from melon_proofs.claims.checking.chain import Chain, chain_of, judged_lines
from melon_proofs.claims.checking.mutation import count_mutants, mutants_of
from melon_proofs.claims.checking.observing import Broken, Run, evidence_of, observe
from melon_proofs.claims.checking.predictions import Prediction
from melon_proofs.claims.checking.rivals import Rival
from melon_proofs.claims.checking.slips import rival_of, slip_result
from melon_proofs.claims.checking.verdicts import statement_verdict
from melon_proofs.claims.checking.worked import example_of
from melon_proofs.claims.outcomes import Evidence, Mutants, Point, StatementResult
from melon_proofs.judge import Options
from melon_proofs.latex.errors import Unread
from melon_proofs.numeric.arrays.simulation import SHARE
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import side_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import Counterexample, StepResult, Verdict, weakest

MOST_POINTS = 40
_CHECKED_EXACTLY = 48  # of a witness's exact cases; the rest are first screened in floats
_PROOF = Words(
    "Every step is proved, for all values that the conditions allow.", "每一步都对条件允许的所有取值得到证明。"
)


@dataclass
class Tally:
    """What one witness has shown so far."""

    cases: int = 0
    outside: int = 0
    compared: int = 0
    tolerance: float | None = None
    bound: Reason | None = None
    guaranteed: bool = True  # the chance of a false alarm, which it is not for draws with no bounds
    counterexample: Counterexample | None = None
    points: list[Point] = field(default_factory=list)
    samples: list[Case] = field(default_factory=list)  # from which a worked example is chosen


def verify_formula(formula: Formula, run: Run, options: Options, mutate: bool) -> tuple[StatementResult, Mutants]:
    lines, was_read = judged_lines(formula.chain, [*formula.given, *formula.where], options)
    result = StatementResult("formula", formula.text, Verdict.UNDECIDED, formula.given, formula.where, lines)
    result = replace(result, quantity=formula.quantity, setting_tags=formula.setting_tags)
    if not lines:
        return replace(result, why=Claims.NO_CHAIN()), Mutants()
    if not was_read:
        verdict, reason = statement_verdict(result.steps, (), ())
        return replace(result, verdict=verdict, why=reason), Mutants()
    chain = chain_of(result)
    slips = [rival_of(slip, formula, chain) for slip in formula.slips]
    mutants = mutants_of(formula.witnesses, chain) if mutate else []
    rivals = [rival for rival in slips if rival] + mutants
    examined = [examine(chain, witness, run, rivals) for witness in formula.witnesses]
    evidence = tuple(found for found, _ in examined)
    slip_results = tuple(
        slip_result(slip, rival, formula, chain, options) for slip, rival in zip(formula.slips, slips, strict=True)
    )
    verdict, reason = statement_verdict(result.steps, evidence, slip_results)
    if verdict.holds and (formula.quantity or not result.steps):
        # No step joins the quantity to the first line: only the witnesses that are compared with a line do.
        of_a_line = [found for found in evidence if found.measures and chain.place_of(found.measures) is not None]
        witnessed, reason = statement_verdict((), of_a_line, ())
        reason = Claims.NO_WITNESS_MEASURES() if evidence and not of_a_line else reason
        verdict = weakest([verdict, witnessed])
    try:
        worked = example_of(chain, formula, [tally.samples for _, tally in examined])
    except Broken as error:
        worked = None
        if verdict.holds:
            verdict, reason = Verdict.UNDECIDED, Claims.NO_EXAMPLE(why=error.reason)
    evidence = _proof(result.steps) + evidence
    result = replace(result, verdict=verdict, why=reason, evidence=evidence, slips=slip_results, worked=worked)
    return result, count_mutants(mutants, chain, options)


def examine(
    chain: Chain, witness: Witness, run: Run, rivals: Sequence[Rival] = (), only: Mapping[str, Any] | None = None
) -> tuple[Evidence, Tally]:
    """Runs a witness once, against the formula and all its rivals. With `only`, on the cases that have those inputs."""
    tally, about = Tally(), {}
    try:
        prediction, relation = _prediction_for(chain, witness)
        about = {"measures": prediction.side.text, "relation": relation}
        followed = Prediction(chain.scope, chain.sides, side_of(witness.follows)) if witness.follows else None
        findings = observe(witness, run)
        for batch in batches((followed.filled(found, witness) for found in findings) if followed else findings):
            _take(
                batch, prediction, relation, witness, tally, only, every=not chain.sides[1:] and bool(witness.complete)
            )
            for rival in rivals:
                rival.face(batch, witness, prediction)
        if tally.cases < 1:
            raise Broken(Claims.ALL_CASES_OUTSIDE(count=str(tally.outside)) if tally.outside else Claims.NO_CASE())
        if tally.counterexample and "draw" in witness.parameters:
            tally.counterexample = _shrunk(prediction, relation, witness, run) or tally.counterexample
    except (Broken, Unread, NoMeaning) as error:
        if tally.counterexample is None:
            return evidence_of(witness, Verdict.UNDECIDED, tally.cases, why=error.reason, **about), tally
    in_full = witness.is_complete(unless_told=False) and tally.tolerance is None
    return evidence_of(
        witness,
        Verdict.REFUTED if tally.counterexample else Verdict.PROVED if in_full else Verdict.TESTED,
        tally.cases,
        why=Claims.ANOTHER_VALUE() if tally.counterexample else None,
        counterexample=tally.counterexample,
        outside=tally.outside,
        tolerance=None if tally.bound else tally.tolerance,
        bound=tally.bound,
        false_alarm=SHARE if tally.bound and tally.guaranteed else None,
        points=tuple(tally.points),
        **about,
    ), tally


def _prediction_for(chain: Chain, witness: Witness) -> tuple[Prediction, str]:
    if witness.measures is not None:
        return Prediction(chain.scope, chain.sides, side_of(witness.measures)), "="
    relation = chain.relation_to_result(None)
    if relation is None:
        raise Broken(Claims.MEASURE_UNSTATED())
    return Prediction(chain.scope, chain.sides, chain.sides[chain.result]), relation


def _take(
    batch: Batch,
    prediction: Prediction,
    relation: str,
    witness: Witness,
    tally: Tally,
    only: Mapping[str, Any] | None,
    every: bool,
) -> None:
    inside = prediction.inside(batch)
    tally.outside += batch.count - int(inside.sum())
    for name, value in (only or {}).items():
        if name in batch.names:
            inside = inside & batch.has_input(name, value)
    places = inside.nonzero()[0]
    if not len(places):
        return
    tally.cases += batch.visited(inside)
    if batch.simulated:
        tally.bound = batch.simulated.estimate.bound
        tally.guaranteed &= batch.simulated.estimate.is_bounded
    if tally.counterexample:
        return
    exactly = len(places) if every else max(0, _CHECKED_EXACTLY - tally.compared)
    comparison = prediction.compare(batch, inside, relation, witness, exactly)
    tally.compared += len(places)
    tally.counterexample = comparison.counterexample
    if comparison.undefined:
        raise Broken(comparison.undefined)
    if comparison.tolerance is not None:
        tally.tolerance = max(comparison.tolerance, tally.tolerance or 0)
    tally.points += [
        comparison.point(place) for place in places[: MOST_POINTS - len(tally.points)] if comparison.is_scalar
    ]
    if len(tally.samples) < 10 * MOST_POINTS:
        for case in map(batch.case, places[: 5 * MOST_POINTS]):
            tally.samples.append(case.with_inputs(prediction.shown_inputs(case, witness)))


def _shrunk(prediction: Prediction, relation: str, witness: Witness, run: Run) -> Counterexample | None:
    def against(case: object) -> Counterexample | None:
        assert isinstance(case, Case)
        batch = Batch([case])
        return prediction.compare(batch, prediction.inside(batch), relation, witness, exactly=1).counterexample

    return next(filter(None, map(against, observe(witness, run, lambda case: against(case) is not None))), None)


def _proof(steps: Sequence[StepResult]) -> tuple[Evidence, ...]:
    if not steps or any(step.verdict is not Verdict.PROVED for step in steps):
        return ()
    return (Evidence("symbolic", "proof", _PROOF, Verdict.PROVED, len(steps)),)
