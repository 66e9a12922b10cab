"""A statement's verdict, from those of its steps, witnesses and slips."""

from collections.abc import Sequence

from melon_proofs.claims.outcomes import Evidence, SlipResult
from melon_proofs.reasons import Reason
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import StepResult, Verdict, weakest


def statement_verdict(
    steps: Sequence[StepResult], evidence: Sequence[Evidence], slips: Sequence[SlipResult]
) -> tuple[Verdict, Reason | None]:
    """The verdict and, if it does not hold, why. With no steps, the best witness speaks for the statement."""
    faults = [
        (step.verdict, Claims.STEP_FAILS(place=place, verdict=step.verdict.word).because(step.why))
        for place, step in enumerate(steps, 1)
        if not step.verdict.holds
    ]
    for found in evidence:
        if not found.verdict.holds:
            fault = Claims.WITNESS_DISAGREES if found.verdict is Verdict.REFUTED else Claims.WITNESS_BROKEN
            faults.append((found.verdict, fault(name=found.name).because(found.why)))
    if not steps and not evidence:
        faults.append((Verdict.UNDECIDED, Claims.NO_WITNESS()))
    faults += [
        (Verdict.UNDECIDED, Claims.SLIP_STANDS(place=place).because(slip.why))
        for place, slip in enumerate(slips, 1)
        if slip.verdict is not Verdict.REFUTED
    ]
    if faults:
        verdict = weakest(verdict for verdict, _ in faults)
        return next(fault for fault in faults if fault[0] is verdict)
    if steps:
        return weakest(step.verdict for step in steps), None
    return Verdict.PROVED if any(found.verdict is Verdict.PROVED for found in evidence) else Verdict.TESTED, None
