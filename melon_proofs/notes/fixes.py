"""The one small edit that makes a wrong step hold."""

from dataclasses import replace
from itertools import islice, zip_longest

from melon_proofs.formula.edits import small_edits
from melon_proofs.formula.errors import Unread
from melon_proofs.formula.reading import Scope, Side, Step, side_of
from melon_proofs.judge import Options, judge

_MOST_EDITS = 120  # of each side


def fix_for(step: Step, scope: Scope, options: Options) -> str | None:
    """The mended step in LaTeX. The right side is the likelier to be wrong, so its edits come first."""
    glance = replace(options, prove=False, effort=0.1)
    for pair in zip_longest(_edited(step.right, step.left), _edited(step.left, step.right)):
        for mended in (pair[0] and replace(step, right=pair[0]), pair[1] and replace(step, left=pair[1])):
            if (
                mended
                and mended.left.syntax != mended.right.syntax
                and judge(mended, scope, glance).verdict.holds
                and judge(mended, scope, replace(options, prove=False)).verdict.holds
            ):
                return f"{mended.left.text} {mended.relation} {mended.right.text}"
    return None


def _edited(side: Side, other: Side) -> list[Side]:
    sides = []
    try:
        for edit in islice(small_edits(side.text, nearby=other.text), _MOST_EDITS):
            try:
                sides.append(side_of(edit.latex))
            except Unread:
                continue
    except Unread:
        return []
    return sides
