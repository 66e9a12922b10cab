"""Small edits of LaTeX, token by token: the mutants of a claim, and the fixes to try on a wrong step.

An edit keeps the author's spelling everywhere else. It may be unreadable, or mean the same as before.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from melon_proofs.latex.edits import common, rarer
from melon_proofs.latex.edits.text import Edit, Kind, Text

__all__ = ["Edit", "Kind", "Text", "every_edit", "small_edits"]


def small_edits(latex: str, nearby: str = "") -> Iterator[Edit]:
    """Each distinct edit of the common kinds, the commonest mistakes first. Raises Unread.

    A letter is swapped for another of `latex` or of `nearby`.
    """
    seen = {"".join(latex.split())}
    for edit in common.edits(Text(latex), Text(nearby)):
        if (spelling := "".join(edit.latex.split())) not in seen:
            seen.add(spelling)
            yield edit


def every_edit(text: Text, nearby: Text) -> Iterable[Edit]:
    """The rarer kinds too. Two of them may give the same LaTeX."""
    return chain(common.edits(text, nearby), rarer.edits(text, nearby))
