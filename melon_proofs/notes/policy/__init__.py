"""Pass 8: from all that was found to a verdict and a suspect. docs/checking.md gives the rules in their order."""

from dataclasses import replace

from melon_proofs.notes.case import Case
from melon_proofs.notes.facts import Origin
from melon_proofs.notes.policy import suspects, verdicts
from melon_proofs.notes.rules import first_answer
from melon_proofs.reasons.notes import Notes
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import StepResult, Suspect, Verdict


def ruling_on(case: Case) -> StepResult:
    link = case.link
    if link.is_read and not case.is_open:
        result = verdicts.given(case)
    else:
        result = first_answer(verdicts.RULES, case) or verdicts.unsettled(case)
    if result.verdict is Verdict.UNREAD:
        return replace(result, relation=link.relation)
    is_unchecked = result.verdict in (Verdict.GIVEN, Verdict.UNDECIDED) and not result.is_because(Notes.REPORTED_ABOVE)
    if is_unchecked and link.is_read and not link.clause.denial and (ground := first_answer(suspects.RULES, case)):
        remark = str(ground) if ground.code is Suspects.UNLIKE_MEASURE else None
        edit = case.edited(case.typo.repair) if case.typo and ground == case.typo.repair.why else None
        result = replace(result, suspect=Suspect(ground), remark=remark, edit=edit)
    if case.is_open and case.is_implied and (result.verdict.holds or result.is_finding):
        result = replace(result, assuming=(*_meaning(case), *result.assuming))
    return replace(result, left=link.step.left.text, relation=link.relation, right=link.step.right.text)


def _meaning(case: Case) -> tuple[str, ...]:
    """The value that the words were taken to give the left side."""
    found = case.support or case.typo
    row = found.plan.continued if found else None
    return (f"{row.row.left.text} = {row.row.right.text}",) if row and row.row and row.origin is Origin.PROSE else ()
