"""What a sentence says of its symbols."""

import re
from collections.abc import Iterable, Iterator, Mapping

from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.language.frames import Distribution, Predication, Property
from melon_proofs.notes.language.patterns import (
    GRAMMARS,
    LONGEST_CLAUSE,
    formulas_in,
    pattern,
    phrase_in,
    value_of,
)
from melon_proofs.notes.outline import NAME, SIZE, Formula, Sentence
from melon_proofs.reading.calculus.wording import Wording
from melon_proofs.reading.spaces import Noun

_TEXT = re.compile(r"\\text\w*\s*\{([^{}]*)\}")
_HINTS = {
    hint: [table[hint] for grammar in GRAMMARS for table in (grammar.properties, grammar.allusions) if hint in table]
    for hint in Property
}


def _subjects(sentence: Sentence, start: int, end: int) -> tuple[Syntax, ...]:
    """In "x < 1, n is whole", a relation is a clause of its own, since the last subject is a bare name."""
    listed = formulas_in(sentence, start, end)
    kept = (formula for formula in listed if listed[-1].region.has_relation or not formula.region.has_relation)
    return tuple(name for formula in kept for name in formula.subjects)


def predications_of(sentence: Sentence) -> Iterator[Predication]:
    """As in "A is symmetric" and "a unit vector u"."""
    text = sentence.text
    for grammar in GRAMMARS if NAME in text else ():
        for property, words in grammar.properties.items():
            for word in pattern(words).finditer(text):
                subject = pattern(grammar.subject_after).match(text, word.end()) or pattern(
                    grammar.subject_before
                ).search(text, max(word.start() - LONGEST_CLAUSE, 0), word.start())
                if subject:
                    lead = text[: word.start()][-LONGEST_CLAUSE:]
                    is_vetoed = pattern(grammar.veto_before).search(lead) or pattern(grammar.veto_after).match(
                        text, word.end()
                    )
                    yield Predication(property, _subjects(sentence, *subject.span(1)), not is_vetoed)


def retracted_in(sentence: Sentence) -> Iterator[Syntax]:
    """The letters in "X and Y are correlated" and "A is not symmetric"."""
    yield from (name for name, _ in _said_of(sentence, (words for g in GRAMMARS for words in g.retractions)))
    yield from (name for said in predications_of(sentence) if not said.is_asserted for name in said.subjects)


def reintroduced_in(sentence: Sentence) -> Iterator[Syntax]:
    return (name for name, _ in _said_of(sentence, (grammar.reintroductions for grammar in GRAMMARS)))


def retracts_all(sentence: Sentence) -> bool:
    return bool(phrase_in(sentence.text, *(grammar.retraction_of_all for grammar in GRAMMARS)))


def leaves_the_case(sentence: Sentence) -> bool:
    return bool(phrase_in(sentence.text, *(grammar.other_case for grammar in GRAMMARS)))


def shapes_in(sentence: Sentence) -> Iterator[tuple[Syntax, Syntax]]:
    """Each name with its size, as in "A is an n×m matrix"."""
    frames = (shape for grammar in GRAMMARS for shape in grammar.shapes) if SIZE in sentence.text else ()
    for name, match in _said_of(sentence, frames):
        yield name, formulas_in(sentence, *match.span("size"))[0].chains[0].syntax


def _said_of(sentence: Sentence, frames: Iterable[str]) -> Iterator[tuple[Syntax, re.Match[str]]]:
    """Each name in the group `names` of each match."""
    for words in frames if NAME in sentence.text else ():
        for match in pattern(words).finditer(sentence.text):
            yield from ((name, match) for name in _subjects(sentence, *match.span("names")))


def nouns_in(sentence: Sentence) -> Iterator[tuple[Syntax, Noun]]:
    """As in "the vector x" and "A is invertible"."""
    for noun, frames in (entry for grammar in GRAMMARS for entry in grammar.nouns.items()):
        yield from ((name, noun) for name, _ in _said_of(sentence, frames))


def dependences_in(sentence: Sentence) -> Iterator[tuple[Syntax, Syntax]]:
    """As in "y is a function of x"."""
    for name, match in _said_of(sentence, (grammar.dependences for grammar in GRAMMARS)):
        yield from ((name, variable) for variable in _subjects(sentence, *match.span("variables")))


def qualifiers_in(sentence: Sentence) -> Iterator[tuple[Syntax, str]]:
    """As in "n is odd" and "a stochastic matrix P": words that narrow a letter, and that give no premise."""
    known = pattern(*(words for grammar in GRAMMARS for words in grammar.properties.values()))
    for name, match in _said_of(sentence, (words for grammar in GRAMMARS for words in grammar.qualifiers)):
        starts = range(match.start("words"), match.end("words"))
        if not any(word.end() > starts.start and word.start() < starts.stop for word in known.finditer(sentence.text)):
            yield name, match["words"]


def distributions_in(sentence: Sentence) -> Iterator[Distribution]:
    """As in "X has mean m and variance v" and "X is Poisson with rate r"."""
    frames = ((grammar, words) for grammar in GRAMMARS for words in grammar.distributions)
    for grammar, words in frames if NAME in sentence.text else ():
        for match in pattern(words).finditer(sentence.text):
            parts = (part for part, text in match.groupdict().items() if text and part not in ("names", "kind"))
            values = {part: value_of(formulas_in(sentence, *match.span(part))[0]) for part in parts}
            law = next((law for law, name in grammar.laws.items() if pattern(name).search(match["kind"] or "")), None)
            given = {part: value for part, value in values.items() if value}
            yield Distribution(_subjects(sentence, *match.span("names")), law, given)


def derivatives_in(sentence: Sentence) -> Iterator[tuple[Formula, Formula | None, Formula]]:
    """The function, the variable if it is named, and the result, as in "the derivative of F is G"."""
    for words in (words for grammar in GRAMMARS for words in grammar.derivatives) if sentence.formulas[1:] else ():
        for match in pattern(words).finditer(sentence.text):
            function, variable, result = (
                formulas_in(sentence, *match.span(x)) for x in ("function", "variable", "result")
            )
            yield function[0], next(iter(variable), None), result[0]


def dimension_in(sentence: Sentence) -> int | None:
    return next((n for g in GRAMMARS for n, words in g.dimensions.items() if phrase_in(sentence.text, words)), None)


def hints_in(sentence: Sentence) -> set[Property]:
    """The properties that it mentions, of whatever symbol. They excuse a step only if they make it hold."""
    text = " ".join([sentence.text, *(words for x in sentence.formulas for words in _TEXT.findall(x.region.latex))])
    return {hint for hint, phrases in _HINTS.items() if phrase_in(text, *phrases)}


def agreements_in(sentence: Sentence) -> dict[str, int]:
    return _chosen(sentence, (grammar.agreements for grammar in GRAMMARS))


def lines_in(sentence: Sentence) -> dict[str, int]:
    """As in "the rows of X are the samples"."""
    frames = ((option, words) for g in GRAMMARS for option, own in g.lines.items() for words in own)
    named = {
        (f"lines of {name.spelled}", option)
        for option, words in (frames if NAME in sentence.text else ())
        for match in pattern(words).finditer(sentence.text)
        for name in filter(None, map(name_of, _subjects(sentence, *match.span("matrix"))))
    }
    return _unless_torn(named)


def layout_in(sentence: Sentence, is_lasting: bool) -> Wording | None:
    """The one layout that it adopts, or only names."""
    named = {
        layout
        for grammar in GRAMMARS
        for layout, words in grammar.layouts.items()
        if phrase_in(sentence.text, (grammar.adopting if is_lasting else "") + words)
    }
    return named.pop() if len(named) == 1 else None


def wordings_in(sentence: Sentence) -> Iterator[tuple[Wording, Syntax]]:
    """As in "as a function of w" and "for large n"."""
    for wording, frames in (entry for grammar in GRAMMARS for entry in grammar.wordings.items()):
        yield from ((wording, name) for name, _ in _said_of(sentence, frames))


def units_in(sentence: Sentence) -> dict[str, int]:
    return _chosen(sentence, (grammar.units for grammar in GRAMMARS))


def _chosen(sentence: Sentence, tables: Iterable[Mapping[tuple[str, int], str]]) -> dict[str, int]:
    return _unless_torn({choice for x in tables for choice, words in x.items() if phrase_in(sentence.text, words)})


def _unless_torn(named: set[tuple[str, int]]) -> dict[str, int]:
    """A sentence that names two options settles nothing."""
    return dict(named) if len(dict(named)) == len(named) else {}


def convention_in(sentence: Sentence) -> str:
    return phrase_in(sentence.text, *(grammar.conventions for grammar in GRAMMARS))
