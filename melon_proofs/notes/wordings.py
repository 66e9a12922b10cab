"""The facts that tell a reading what words have said: which layout, which variable, and what is large or small."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant
from melon_proofs.notes import language
from melon_proofs.notes.facts import Extent, Fact, Origin, Sort, span_of
from melon_proofs.notes.outline import Sentence
from melon_proofs.notes.roles import Link
from melon_proofs.notes.sides import is_derivative
from melon_proofs.reading.calculus.constants import CONSTANT_WORDS
from melon_proofs.reading.calculus.wording import Wording

_OF_SIGN = {r"\gg": Wording.LARGE, r"\ll": Wording.SMALL}


def wordings_at(link: Link, layout: Wording | None, lead_in: Sentence | None) -> tuple[Fact, ...]:
    """Only those that can matter to its chain. Its own sentence beats the one that leads in to it."""
    stated = [layout.of()] if layout and any(map(is_derivative, s.descend(link.chain.syntax))) else []
    relations, nodes = link.chain.relations, s.descend(link.chain.syntax)
    wanted = [Wording.LARGE, Wording.VERY_NEGATIVE, Wording.SMALL] if r"\approx" in relations else []
    if r"\propto" in relations or any(
        x == s.Letter("C") or getattr(x, "text", "").lower() in CONSTANT_WORDS for x in nodes
    ):
        wanted.append(Wording.VARIES)
    said = [*_said(link.sentence)] if wanted else []
    said = said or ([*_said(lead_in)] if wanted and lead_in else [])
    for wording in wanted:
        letters = [letter for own, letter in said if own is wording]
        stated += [wording.of(*dict.fromkeys(letters))] if letters else []
    span = span_of(link.sentence, link.formula)
    return tuple(Fact(statement, Sort.NOUN, span, Origin.PROSE, Extent.SENTENCE) for statement in stated)


def _said(sentence: Sentence) -> Iterator[tuple[Wording, s.Syntax]]:
    r"""In words, or as in x \gg 1."""
    yield from language.wordings_in(sentence)
    for chain in (chain for x in sentence.formulas for chain in x.chains):
        if len(chain.relations) == 1 and chain.relations[0] in _OF_SIGN:
            wording, bound = _OF_SIGN[chain.relations[0]], constant(chain.sides[1].syntax)
            if bound is not None:
                is_negative = wording is Wording.SMALL and bound <= 0
                yield Wording.VERY_NEGATIVE if is_negative else wording, chain.sides[0].syntax
