"""What a row of the tables of known formulas holds."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.notes.evidence.known.shadow import Shadow, shadow_of
from melon_proofs.reading.readings import side_of
from melon_proofs.reasons import Reason

DENSITIES = ("p", "P", "f", "Pr", "q", r"\phi", r"\varphi", "pdf")
VARIANCES = ("Var", "var", "V", "D")
WEIGHTS = ("w", "W", "b", r"\theta", r"\beta")
LOSSES = ("L", "J", "l", r"\ell", "E", "C", "loss", "cost")
FUNCTIONS = ("f", "g", "h", "y", "a", "s", "S", r"\sigma", r"\phi", r"\varphi")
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
    # Where only the usual letters tell it from something else. Marks are parted by spaces, and alternatives by slashes.
    shows: str = ""  # the marks that it has in this order
    lacks: str = ""  # the marks that it does not have side by side
    looks: str = ""  # the marks by which, after one of its heads, it is known without its name
    is_lettered: bool = False  # one name in the place of another is a mistake, not a special case

    def is_named_by(self, words: str) -> bool:
        return bool(self.cue and re.search(self.cue, words, re.I))

    @property
    def minds_letters(self) -> bool:
        return bool(self.shows or self.lacks)

    def fits_letters_of(self, formula: s.Syntax) -> bool:
        marks = list(_marks(formula)) if self.minds_letters else []
        barred = _alternatives(self.lacks)
        runs = zip(*(marks[start:] for start in range(len(barred))), strict=False)
        has_barred = any(all(map(set.intersection, barred, run)) for run in runs)
        return not has_barred and _has_in_order(marks, self.shows)

    def looks_like(self, formula: s.Syntax) -> bool:
        return bool(self.looks) and _has_in_order(_marks(formula), self.looks)

    def is_denied_by(self, words: str) -> bool:
        return bool(self.unless and re.search(self.unless, words, re.I))


def _alternatives(marks: str) -> list[set[str]]:
    return [set(mark.split("/")) for mark in marks.split()]


def _has_in_order(marks: Iterable[set[str]], wanted: str) -> bool:
    rest = iter(marks)
    return all(any(one & mark for mark in rest) for one in _alternatives(wanted))


def _marks(node: s.Syntax) -> Iterator[set[str]]:
    """Its names, operators, bars, signs and powers in reading order, each with all that it may be called."""
    if name := name_of(node):
        texts = [getattr(x, "text", "") for x in s.descend(node)]
        label = "".join(texts).removeprefix(name.stem.text)
        yield {name.spelled, name.root, *name.stem.accents, *texts, label}
    elif isinstance(node, s.Terms):
        for sign, item in zip(node.signs, node.items, strict=True):
            yield from [{sign}] if sign else []
            yield from _marks(item)
    elif isinstance(node, s.Script) and node.upper and (power := constant(node.upper)) is not None:
        yield from _marks(replace(node, upper=None) if node.lower else node.base)
        yield {f"^{power}"}
    else:
        own = {getattr(node, field, "") for field in ("text", "name", "opener")} - {"", "(", "["}
        yield from [own] if own else []
        yield from (mark for part in s.parts(node) for mark in _marks(part))


def written(*forms: str) -> Callable[[], Iterator[Shadow]]:
    def shadows() -> Iterator[Shadow]:
        for form in forms:
            shadow = shadow_of(side_of(form).syntax, frozenset("xy"))
            assert shadow, form
            yield shadow

    return shadows


def scaled(form: str, *factors: str) -> list[str]:
    return [f"{factor} {form}" for factor in factors]
