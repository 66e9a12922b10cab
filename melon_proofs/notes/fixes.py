"""The one small edit that makes a wrong step hold."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from melon_proofs.judge import Options
from melon_proofs.latex.edits import small_edits
from melon_proofs.latex.errors import Unread
from melon_proofs.notes.premises import holds
from melon_proofs.reading.readings import Scope, Step, side_of

_EDITS_RANKED = 300  # of each side
_CHARACTERS_READ = 4000  # in all the edits that are tried, so that a short step gets many more than a long one
_FEWEST_TRIED = 12
_PIECE = re.compile(r"\\(?!left|right)[a-zA-Z]+|[^\s{}\\]")


def fix_for(step: Step, scope: Scope, options: Options) -> str | None:
    """The mended step in LaTeX."""
    tries = max(_FEWEST_TRIED, _CHARACTERS_READ // len(step.left.text + step.right.text))
    for mended in islice(_edited(step), tries):
        if holds(mended, scope, options):
            return f"{mended.left.text} {mended.relation} {mended.right.text}"
    return None


def _edited(step: Step) -> Iterator[Step]:
    """First the edits that make one side more like the other, then the commonest mistakes, right side before left."""
    ranked: list[tuple[int, int, bool, str]] = []
    for is_left, side, other in ((False, step.right.text, step.left.text), (True, step.left.text, step.right.text)):
        theirs = _pairs(other)
        unshared = (_pairs(side) - theirs).total()
        try:
            edits = list(islice(small_edits(side, nearby=other), _EDITS_RANKED))
        except Unread:
            continue
        for order, edit in enumerate(edits):
            gain = unshared - (_pairs(edit.latex) - theirs).total()
            ranked.append((order * (2 if is_left else 1) - 15 * max(gain, 0), order, is_left, edit.latex))
    for *_, is_left, latex in sorted(ranked):
        try:
            mended = replace(step, left=side_of(latex)) if is_left else replace(step, right=side_of(latex))
        except Unread:
            continue
        if mended.left.syntax != mended.right.syntax:
            yield mended


def _pairs(latex: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise(_PIECE.findall(latex)))
