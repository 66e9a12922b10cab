"""Results as JSON documents. docs/commands.md lists the fields; one that does not apply is null."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

from melon_proofs.reasons import WithReason
from melon_proofs.results import ChainResult, Counterexample, Derivation, StepResult

if TYPE_CHECKING:
    from melon_proofs.claims import Claim
    from melon_proofs.claims.outcomes import ClaimResult, Evidence, SlipResult

VERSION = 1
Json = dict[str, Any]


def step_json(step: StepResult, language: str = "en") -> Json:
    hidden = ("why", "conventions", "region")
    plain = {field.name: getattr(step, field.name) for field in fields(step) if field.name not in hidden}
    plain["rule"] = step.rule and step.rule.text(language)
    suspect = step.suspect and {"code": step.suspect.code, "message": step.suspect.message}
    return (
        plain | _reason_json(step) | {"counterexample": _counterexample_json(step.counterexample), "suspect": suspect}
    )


def chain_json(chain: ChainResult) -> Json:
    return {"version": VERSION, "verdict": chain.verdict, "steps": [step_json(step) for step in chain.steps]}


def derivation_json(derivation: Derivation) -> Json:
    return {
        "version": VERSION,
        "question": derivation.question,
        "result": derivation.result,
        "unknown": derivation.unknown,
        "solutions": derivation.solutions,
        "steps": [step_json(step, derivation.language) for step in derivation.steps],
        **_reason_json(derivation),
        "decimal": derivation.decimal,
    }


def listing_json(claims: Sequence[Claim]) -> Json:
    entries = [
        {
            "id": claim.id,
            "title": claim.title.pick("en"),
            "title_zh": claim.title.pick("zh"),
            "equations": list(claim.source.equation_numbers()),
            "keywords": list(dict.fromkeys(text for word in claim.keywords for text in (word.en, word.zh) if text)),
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
        **_reason_json(result),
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
        "recomputes": evidence.recomputes,
        "verdict": evidence.verdict,
        **_reason_json(evidence),
        "counterexample": _counterexample_json(evidence.counterexample),
        "bound": evidence.bound and evidence.bound.text(),
        "false_alarm": evidence.false_alarm,
    }


def _slip_json(slip: SlipResult) -> Json:
    return {
        "statement": slip.statement,
        "verdict": slip.verdict,
        "counterexample": _counterexample_json(slip.counterexample),
        "refuted_by": slip.refuted_by,
        **_reason_json(slip),
    }


def _reason_json(result: WithReason) -> Json:
    return {"reason": result.reason, "reason_code": result.reason_code}


def _counterexample_json(counterexample: Counterexample | None) -> Json | None:
    return asdict(counterexample) if counterexample else None
