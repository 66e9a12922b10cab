"""Results as JSON documents. docs/commands.md lists the fields; one that does not apply is null."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from melon_proofs.results import ChainResult, Counterexample, Derivation, StepResult

if TYPE_CHECKING:
    from melon_proofs.claims import Claim
    from melon_proofs.claims.outcomes import ClaimResult, Evidence, SlipResult

VERSION = 1
Json = dict[str, Any]


def step_json(step: StepResult) -> Json:
    return asdict(step)


def chain_json(chain: ChainResult) -> Json:
    return {"version": VERSION, "verdict": chain.verdict, "steps": [step_json(step) for step in chain.steps]}


def derivation_json(derivation: Derivation) -> Json:
    return {"version": VERSION, **asdict(derivation)}


def listing_json(claims: Sequence[Claim]) -> Json:
    entries = [
        {
            "id": claim.id,
            "title": claim.title.pick("en"),
            "title_zh": claim.title.pick("zh"),
            "equations": list(claim.source.equation_numbers()),
        }
        for claim in claims
    ]
    return {"version": VERSION, "claims": entries}


def verification_json(results: Sequence[ClaimResult]) -> Json:
    return {"version": VERSION, "claims": [_claim_json(result) for result in results]}


def _claim_json(result: ClaimResult) -> Json:
    return {
        "id": result.id,
        "title": result.title.pick("en"),
        "verdict": result.verdict,
        "reason": result.reason,
        "steps": [step_json(step) for step in result.steps],
        "evidence": [_evidence_json(evidence) for evidence in result.evidence],
        "slips": [_slip_json(slip) for slip in result.slips],
        "mutants": asdict(result.mutants) if result.mutants else None,
        "replay": result.replay,
    }


def _evidence_json(evidence: Evidence) -> Json:
    return {
        "method": evidence.method,
        "cases": evidence.cases,
        "name": evidence.name,
        "verdict": evidence.verdict,
        "reason": evidence.reason,
        "counterexample": _counterexample_json(evidence.counterexample),
        "bound": evidence.bound,
        "false_alarm": evidence.false_alarm,
    }


def _slip_json(slip: SlipResult) -> Json:
    return {
        "statement": slip.statement,
        "verdict": slip.verdict,
        "counterexample": _counterexample_json(slip.counterexample),
        "refuted_by": slip.refuted_by,
        "reason": slip.reason,
    }


def _counterexample_json(counterexample: Counterexample | None) -> Json | None:
    return asdict(counterexample) if counterexample else None
