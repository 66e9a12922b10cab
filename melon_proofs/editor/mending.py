"""A step's small edit as a change of the text that the author typed."""

import re
from os.path import commonprefix
from typing import NamedTuple

from melon_proofs.results import StepResult

# Rows, alignment and white space are not in the text of a side.
_TOKEN = re.compile(r"(\\\\|&|\s)|\\[A-Za-z]+|\\.|.", re.DOTALL)


class Change(NamedTuple):
    start: int
    end: int
    text: str


def change_for(step: StepResult, typed: str) -> Change | None:
    """Offsets are into `typed`, the whole formula. None unless it is certain where, as it is not inside a macro."""
    if not (step.edit and step.left and step.relation and step.right):
        return None
    left, relation, right = map(_words, (step.left, step.relation, step.right))
    old, edited, source = left + relation + right, _tokens(step.edit), _tokens(typed)
    new, words = [token[0] for token in edited], [token[0] for token in source]
    before = len(commonprefix([old, new]))
    after = len(commonprefix([old[before:][::-1], new[before:][::-1]]))
    text = step.edit[edited[before].start() : edited[-after - 1].end()] if before + after < len(new) else ""
    # The whole step, or failing that the side that changes: a relation has several spellings.
    for first, piece in ((0, old), (len(left + relation), right), (0, left)):
        places = [at for at in range(len(words)) if words[at : at + len(piece)] == piece]
        if len(places) == 1 and first <= before and len(old) - after <= first + len(piece):
            at, past = places[0] + before - first, places[0] + len(old) - after - first
            start = source[at].start() if at < past or before == first else source[at - 1].end()
            end = source[past - 1].end() if at < past else start
            return Change(start, end, _set_apart(typed[:start], text, typed[end:]))
    return None


def _tokens(latex: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(latex) if not token[1]]


def _words(latex: str) -> list[str]:
    return [token[0] for token in _tokens(latex)]


def _set_apart(before: str, text: str, after: str) -> str:
    """A letter must not run into the command before it."""

    def gap(first: str, second: str) -> str:
        return " " if re.search(r"\\[A-Za-z]+\Z", first[-40:]) and second[:1].isalpha() else ""

    return gap(before, text) + text + gap(before + text, after)
