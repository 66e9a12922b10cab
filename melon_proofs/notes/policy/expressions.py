"""A formula without a relation, such as an objective. It is no step, unless it has a flaw to report."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.notes.evidence.known import unlike_idiom
from melon_proofs.notes.evidence.wellformed import flaw_in
from melon_proofs.notes.outline import Formula
from melon_proofs.reading.readings import Scope, Side, Step
from melon_proofs.reasons.notes import Notes
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import StepResult, Suspect, Verdict


def flawed_expressions(formula: Formula) -> Iterator[tuple[StepResult, int]]:
    """Each with its offset. In a line of prose an expression may be a fragment, so only displays count."""
    is_looked_at = formula.region.display and not formula.region.skip
    for chain in formula.chains if is_looked_at else ():
        side = chain.sides[0]
        if chain.relations or side.error:
            continue
        flaw = flaw_in(Step(Side("", s.NOTHING), "", side), Scope()) or unlike_idiom(side.syntax)
        if flaw and flaw.code is not Suspects.SUM_WITHOUT_TERM:  # the sign itself may be on show
            yield StepResult(Verdict.GIVEN, side.text, why=Notes.NO_COMPARISON(), suspect=Suspect(flaw)), chain.start
