"""Claims and their results, for people."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.words import Language
from melon_proofs.claims.outcomes import ClaimResult, Evidence, Mutants, SlipResult, StatementResult
from melon_proofs.reasons.judging import Judging
from melon_proofs.report.math_text import inert, math_text, prose_text
from melon_proofs.report.terminal import (
    STYLES,
    counted,
    counterexample_lines,
    headline,
    indented,
    labelled,
    lines,
    step_text,
    values_text,
)
from melon_proofs.results import Verdict


def listing_text(claims: Sequence[Claim], language: Language = "en") -> Text:
    width = max((len(claim.id) for claim in claims), default=0)
    return lines(
        Text.assemble((inert(claim.id).ljust(width), "bold"), "  ", prose_text(claim.title.pick(language)))
        for claim in claims
    )


def claim_line(result: ClaimResult, width: int = 0) -> Text:
    """One line for a claim that holds, and what went wrong for one that does not."""
    cases = sum(evidence.cases for evidence in result.evidence if evidence.kind != "symbolic")
    refuted = sum(slip.verdict is Verdict.REFUTED for slip in result.slips)
    counts = [counted(len(result.steps), "step")] if result.steps else []
    counts += [counted(cases, "case"), f"{counted(refuted, 'slip')} refuted"]
    first = headline(result.verdict, result.id.ljust(width)) + Text("  " + ", ".join(counts), "dim")
    return lines([first, *indented(_failures(result) + _mutant_lines(result.mutants), 2)])


def claim_text(result: ClaimResult) -> Text:
    """Every step, witness and slip."""
    parts = [headline(result.verdict, f"{result.id}: {prose_text(result.title.pick('en'))}")]
    for statement in result.statements:
        parts += [Text(), *indented(_statement_lines(statement), 2)]
    if ending := _mutant_lines(result.mutants) + _why_not(result):
        parts += [Text(), *indented(ending, 2)]
    return lines(parts)


def summary_text(results: Sequence[ClaimResult]) -> Text:
    counts = Counter(result.verdict for result in results)
    verdicts = [
        Text(f"{counts[verdict]} {verdict}", STYLES[verdict]) for verdict in reversed(Verdict) if counts[verdict]
    ]
    summary = Text(f"{counted(len(results), 'claim')}: ") + Text(", ").join(verdicts) + "."
    mutants = [result.mutants for result in results if result.mutants]
    if made := sum(found.made for found in mutants):
        killed = sum(found.killed for found in mutants)
        summary += f"\nThe witnesses killed {killed:,} of {counted(made, 'mutant')} ({killed / made:.1%})."
    return summary


def evidence_text(evidence: Evidence) -> Text:
    method = "recalculation" if evidence.recomputes else evidence.method
    found = f"{method}, {counted(evidence.cases, 'case')}: {_described(evidence)}"
    first = labelled("witness", found) if evidence.verdict.holds else headline(evidence.verdict, f"by {found}")
    rest = [labelled("because", prose_text(evidence.reason))] if evidence.reason else []
    if example := evidence.counterexample:
        formula = f"{math_text(evidence.measures)} = " if evidence.measures else ""
        rest += [labelled("at", values_text(example.at))] if example.at else []
        rest += [labelled("found", math_text(example.left))] if example.left else []
        rest += [labelled("claimed", formula + math_text(example.right))] if example.right else []
    return lines([first, *indented(rest)])


def slip_text(slip: SlipResult) -> Text:
    description = prose_text(slip.description.pick("en"))
    statement = "" if slip.in_words else math_text(slip.statement)
    first = labelled("slip", f"{description}  {statement}".strip())
    if slip.verdict is Verdict.REFUTED and slip.counterexample:
        return lines([first, *indented(counterexample_lines(slip.counterexample))])
    label = "refuted" if slip.verdict is Verdict.REFUTED else "survives"
    return lines([first, *indented([labelled(label, prose_text(slip.reason or slip.verdict))])])


def _statement_lines(statement: StatementResult) -> list[Text]:
    words = prose_text(statement.text.pick("en"))
    found = [Text(words, "italic")] if words else []
    found += [labelled("given", math_text(latex)) for latex in statement.given]
    found += [labelled("where", math_text(latex)) for latex in statement.where]
    found += [step_text(step) for step in statement.steps]
    if not statement.steps:
        value = statement.lines[0].latex if statement.lines else statement.expected
        if statement.quantity and statement.lines:
            value = f"{statement.quantity} {statement.lines[0].relation or '='} {value}"
        found.append(headline(statement.verdict, math_text(value or "")))
    found += [evidence_text(evidence) for evidence in statement.evidence if evidence.kind != "symbolic"]
    return found + [slip_text(slip) for slip in statement.slips]


def _failures(result: ClaimResult) -> list[Text]:
    if result.verdict.holds:  # a proof that was lost, and not just never found, is worth a word
        return [step_text(step) for step in result.steps if step.is_because(Judging.PROVER_STOPPED)]
    return [
        *(step_text(step) for step in result.steps if not step.verdict.holds),
        *(evidence_text(evidence) for evidence in result.evidence if not evidence.verdict.holds),
        *(slip_text(slip) for slip in result.slips if slip.verdict is not Verdict.REFUTED),
        *_why_not(result),
    ]


def _why_not(result: ClaimResult) -> list[Text]:
    if result.verdict.holds:
        return []
    return [labelled("because", prose_text(result.reason or result.verdict)), labelled("replay", result.replay)]


def _mutant_lines(mutants: Mutants | None) -> list[Text]:
    if mutants is None:
        return []
    return [
        labelled("mutants", f"{mutants.killed} of {mutants.made} killed; {mutants.equivalent} more were equivalent"),
        *(labelled("survivor", math_text(latex)) for latex in mutants.survivors),
        *(labelled("unsound", f"the prover accepts {math_text(latex)}") for latex in mutants.wrongly_proved),
    ]


def _described(evidence: Evidence) -> str:
    return prose_text(evidence.description.pick("en")) or evidence.name
