"""A theorem or an exercise against the line on which its proof ends."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from melon_proofs.notes import discharge
from melon_proofs.notes.case import Case
from melon_proofs.notes.discharge import Holds
from melon_proofs.notes.evidence.differences import edit_between
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.roles import Link
from melon_proofs.reading.readings import Step
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Suspect, Verdict


def mismatches(cases: Iterable[Case]) -> Iterator[tuple[Link, Suspect]]:
    """Where the two are one edit apart and unequal. The goal is the suspect if the proof's last step holds."""
    endings: dict[Fact, list[Case]] = {}
    for case in (case for case in cases if not case.link.place and not case.link.mood.is_imposed):
        last = case.neighbours[-1]
        if (goal := case.obligations.same_head(Sort.GOAL)) and set(case.link.chain.relations) == {"="}:
            endings.setdefault(goal, []).append(last)
    for goal, found in endings.items():
        last, stated, docket = found[-1], goal.links[-1], found[-1].docket
        ours, theirs = last.link.step.right, stated.step.right
        if any(case.link.sides[1] == theirs.syntax for case in found) or not edit_between(ours, theirs):
            continue
        if docket.is_reported(last.link) or docket.is_reported(stated):
            continue
        attempt = replace(last.obligations.needed.attempt, step=Step(ours, "=", theirs))
        agreement = docket.remember(discharge.holds, Holds(attempt, replace(docket.options, prove=False)))
        suspected, other = (stated, last.link) if docket.results[last.link].verdict.holds else (last.link, stated)
        change = edit_between(suspected.step.right, other.step.right)
        is_unchecked = docket.results[suspected].verdict in (Verdict.GIVEN, Verdict.UNDECIDED)
        if change and is_unchecked and not (agreement and agreement.verdict.holds):
            yield suspected, Suspect(Suspects.DIFFERS_FROM_LINE(old=change.old, new=change.new, line=str(other.line)))
