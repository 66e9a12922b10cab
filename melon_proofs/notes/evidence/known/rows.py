"""What a row of the tables of known formulas holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from melon_proofs.notes.evidence.known.shadow import Shadow
from melon_proofs.reasons import Reason

DENSITIES = ("p", "P", "f", "Pr", "q", r"\phi", r"\varphi", "pdf")
VARIANCES = ("Var", "var", "V", "D")


@dataclass(frozen=True)
class Known:
    title: Reason
    cue: str  # a pattern for the words that name it
    heads: tuple[str, ...]  # the letters for it, when the words name it
    names: tuple[str, ...]  # in lower case, the left sides that name it by themselves
    forms: Callable[[], Iterator[Shadow]]
    unless: str = ""  # words by which something else may be meant
    is_of_vectors: bool | None = None
    is_bound: bool = False  # it stands after a "less than"
    is_loose: bool = False  # its constants vary with the setting, so that only signs and powers count

    def is_named_by(self, words: str) -> bool:
        return bool(self.cue and re.search(self.cue, words, re.I))

    def is_denied_by(self, words: str) -> bool:
        return bool(self.unless and re.search(self.unless, words, re.I))
