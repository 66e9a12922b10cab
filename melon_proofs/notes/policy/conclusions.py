"""The suspects that show only once the whole note has been read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from melon_proofs.notes import discharge
from melon_proofs.notes.case import Case
from melon_proofs.notes.discharge import Holds
from melon_proofs.notes.docket import Docket
from melon_proofs.notes.evidence.differences import edit_between
from melon_proofs.notes.evidence.outvoted import odd_copies
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.roles import Link
from melon_proofs.reading.readings import Step
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Suspect, Verdict


def mismatches(cases: Iterable[Case]) -> Iterator[tuple[Link, Suspect]]:
    endings: dict[Fact, list[Case]] = {}
    docket = None
    for case in cases:
        docket, link = case.docket, case.link
        goal = None if link.place or link.mood.is_imposed else case.obligations.same_head(Sort.GOAL)
        if goal and set(link.chain.relations) == {"="}:
            endings.setdefault(goal, []).append(case.neighbours[-1])
    yield from _outvoted(docket) if docket else ()
    yield from _unlike_their_proofs(endings)


def _outvoted(docket: Docket) -> Iterator[tuple[Link, Suspect]]:
    """One copy of a long expression against several. Within a formula, or in a case, a variant is meant."""
    links = [link for link in docket.results if link.is_read]
    sides = [(link, side) for link in links for side in link.sides[bool(link.place) :]]
    for link, other, change in odd_copies(sides):
        own = [x for x in links if x.chain is link.chain]
        is_unchecked = docket.results[link].verdict in (Verdict.GIVEN, Verdict.UNDECIDED)
        is_variant = link.clause.is_conditional or link.clause.is_contrasted or link.clause.denial
        is_apart = link.sentence is not other.sentence and not docket.is_reported(other)
        if is_unchecked and is_apart and not is_variant and not any(map(docket.is_reported, own)):
            yield link, Suspect(Suspects.DIFFERS_FROM_LINE(old=change.old, new=change.new, line=str(other.line)))


def _unlike_their_proofs(endings: dict[Fact, list[Case]]) -> Iterator[tuple[Link, Suspect]]:
    """A goal one edit from the end of its proof, and unequal. The goal is the suspect if the last step holds."""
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
