"""Verifying a whole claim."""

import shlex
import traceback
from dataclasses import replace
from functools import cache
from typing import Literal

from melon_proofs import limits
from melon_proofs.claims.authoring.claim import Claim, Table
from melon_proofs.claims.authoring.statements import Fact, Formula
from melon_proofs.claims.checking.facts import verify_fact
from melon_proofs.claims.checking.formulas import verify_formula
from melon_proofs.claims.checking.mutation import total
from melon_proofs.claims.checking.observing import Broken, Run, described
from melon_proofs.claims.checking.showing import prose
from melon_proofs.claims.outcomes import ClaimResult, Mutants, StatementResult, TableResult
from melon_proofs.judge import DEFAULTS, Options
from melon_proofs.reasons import Reason
from melon_proofs.reasons.claims import Claims
from melon_proofs.reasons.processes import Processes
from melon_proofs.results import Verdict, weakest
from melon_proofs.workers.alarm import Overdue, alarm


def verify(claim: Claim, options: Options = DEFAULTS, *, deep: bool = False, mutants: bool = False) -> ClaimResult:
    """Whatever is wrong with the claim is in the result; nothing is raised."""
    run = Run(claim.id, options.seed, deep)
    verified = [_verify_statement(statement, run, options, mutants) for statement in claim.statements]
    statements = tuple(
        replace(statement, opening=opening, closing=closing)
        for (opening, closing), (statement, _) in zip(map(claim.passages_of, claim.statements), verified, strict=True)
    )
    findings = [
        (
            statement.verdict,
            Claims.IN_STATEMENT(place=place, why=statement.why)
            if statement.why and len(statements) > 1
            else statement.why,
        )
        for place, statement in enumerate(statements, 1)
    ] or [(Verdict.UNDECIDED, Claims.STATES_NOTHING())]
    tables = []
    for table in claim.tables:
        try:
            tables.append(_computed(table))
        except Broken as error:
            findings.append((Verdict.UNDECIDED, Claims.TABLE_BROKEN(name=table.rows.__name__, why=error.reason)))
    verdict = weakest(verdict for verdict, _ in findings)
    return replace(
        unverified(claim, next(reason for found, reason in findings if found is verdict), options.seed, deep),
        verdict=verdict,
        statements=statements,
        tables=tuple(tables),
        mutants=total([found for _, found in verified]) if mutants else None,
    )


@cache
def verified(claim: Claim) -> ClaimResult:
    """The result under the default options, computed once in a process."""
    return verify(claim)


def unverified(claim: Claim, reason: Reason | None, seed: int = 0, deep: bool = False) -> ClaimResult:
    """All that is known of a claim without running it."""
    replay = replay_command(claim.id, seed, deep)
    return ClaimResult(
        claim.id, claim.title, Verdict.UNDECIDED, claim.question, claim.source, claim.errata,
        why=reason, replay=replay, seed=seed, keywords=claim.keywords, conclusion=claim.conclusion,
    )  # fmt: skip


def statement_seconds(thorough: bool) -> float:
    return limits.STATEMENT_SECONDS * (limits.THOROUGH_FACTOR if thorough else 1)


def replay_command(selector: str, seed: int = 0, deep: bool = False) -> str:
    selector = f"./{selector}" if selector.startswith("-") else selector
    return shlex.join(["melon", "verify", selector, *["--deep"] * deep, *(["--seed", str(seed)] if seed else [])])


def _verify_statement(
    statement: Formula | Fact, run: Run, options: Options, mutants: bool
) -> tuple[StatementResult, Mutants]:
    seconds = statement_seconds(run.deep or mutants)
    try:
        with alarm(seconds):
            if isinstance(statement, Fact):
                return verify_fact(statement, run, mutants)
            return verify_formula(statement, run, options, mutants)
    except Overdue as overdue:
        reason = _stopped(statement, overdue, seconds)
    except Exception as error:  # one claim's trouble must not end the run
        reason = Claims.NOT_VERIFIED(kind=type(error).__name__, error=str(error))
    kind: Literal["value", "formula"] = "value" if isinstance(statement, Fact) else "formula"
    return StatementResult(kind, statement.text, Verdict.UNDECIDED, why=reason), Mutants()


def _stopped(statement: Formula | Fact, overdue: Overdue, seconds: float) -> Reason:
    """Names the witness that was running, if one was."""
    running = {frame.f_code for frame, _ in traceback.walk_tb(overdue.__traceback__)}
    reason = Processes.PROCESS_STOPPED(seconds=f"{seconds:g}")
    guilty = (witness for witness in statement.witnesses if getattr(witness.function, "__code__", None) in running)
    return next((Claims.WITNESS_BROKEN(name=witness.name).because(reason) for witness in guilty), reason)


def _computed(table: Table) -> TableResult:
    try:
        rows = tuple(tuple(map(prose, row)) for row in table.rows())
    except Exception as error:
        raise Broken(described(error, table.rows)) from error
    if any(len(row) != len(table.columns) for row in rows):
        raise Broken(Claims.RAGGED_TABLE(count=len(table.columns)))
    return TableResult(table.caption, table.columns, rows)
