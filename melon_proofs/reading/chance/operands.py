"""Expectations as they stand in a run of factors."""

from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.reading.chance import expectation, randomness
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import scripts
from melon_proofs.reading.runs import bracket_at, part


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    """The expectation that starts here, and where the next factor starts."""
    head, group = s.scripted(run.items[at]), bracket_at(run, at + 1)
    if not randomness.is_expectation(cx, head, group):
        return None
    if group is None:
        return expectation.expectation(cx, head, part(run, at + 1)), len(run.items)
    value = scripts.raised(cx, expectation.expectation(cx, head, group.body), head.upper)
    return scripts.applied(cx, value, run.items[at + 1]), at + 2
