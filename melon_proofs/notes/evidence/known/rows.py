"""What a row of the tables of known formulas holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from melon_proofs.notes.evidence.known.shadow import Shadow, shadow_of
from melon_proofs.reading.readings import side_of
from melon_proofs.reasons import Reason

DENSITIES = ("p", "P", "f", "Pr", "q", r"\phi", r"\varphi", "pdf")
VARIANCES = ("Var", "var", "V", "D")
WEIGHTS = ("w", "W", "b", r"\theta", r"\beta")
LOSSES = ("L", "J", "l", r"\ell", "E", "C", "loss", "cost")
MEAN, HALF_MEAN = r"\frac{1}{n}", r"\frac{1}{2n}"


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
    is_loose: bool = False  # its constants vary with the setting, so that only signs, powers and operators count
    looks: str = ""  # a pattern for its spelling, where only the usual letters tell it from something else
    is_lettered: bool = False  # one name in the place of another is a mistake, not a special case

    def is_named_by(self, words: str) -> bool:
        return bool(self.cue and re.search(self.cue, words, re.I))

    def is_denied_by(self, words: str) -> bool:
        return bool(self.unless and re.search(self.unless, words, re.I))


def written(*forms: str) -> Callable[[], Iterator[Shadow]]:
    def shadows() -> Iterator[Shadow]:
        for form in forms:
            shadow = shadow_of(side_of(form).syntax, frozenset("xy"))
            assert shadow, form
            yield shadow

    return shadows


def scaled(form: str, *factors: str) -> list[str]:
    return [f"{factor} {form}" for factor in factors]
