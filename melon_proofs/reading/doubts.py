"""Signs that the author means something that no reading covers. A step that shows one can hold, but is not refuted."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, is_label, name_of
from melon_proofs.latex.vocabulary import GREEK_VARIANTS, OPERATOR_WORDS
from melon_proofs.reading import habits
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.lookalikes import lookalikes
from melon_proofs.reading.names.relatives import sample_sum
from melon_proofs.reading.scope import bound_by, free_letters, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.reading import Reading


def note_doubts(cx: Context) -> None:
    reasons = chain(lookalikes(cx), _in_spelling(cx), _imaginary_units(cx), _in_unused_facts(cx))
    # Notes have their own ways to excuse a letter that nothing defines.
    if reason := next(reasons if cx.dialect.gathered_facts else chain(reasons, _in_undefined_names(cx)), None):
        cx.doubt(reason)


def _in_spelling(cx: Context) -> Iterator[Reason]:
    names = sorted((name for name in cx.survey.names if not _is_introduced(cx, name)), key=lambda name: name.spelled)
    everything = {name.spelled for name in cx.survey.names}
    letters = {name.stem.text for name in cx.survey.names if isinstance(name.stem, s.Letter)}
    words = {name.stem.text for name in cx.survey.bare if isinstance(name.stem, s.Word)}
    limits = (x for x in s.descend(*cx.survey.sides) if isinstance(x, s.Script) and x.base == s.Word("lim"))
    tending = {letter for limit in limits for letter in bound_by(limit)}
    for name in names:
        twin = _twin(name).spelled
        if twin != name.spelled and twin in everything:
            yield Reading.TWIN_LETTERS(name=name.spelled, twin=twin)
        if r"\Delta" in name.stem.accents and r"\Delta" in everything:
            yield Reading.CHANGE_OR_PRODUCT(name=name.spelled)
        if r"\Delta" in name.stem.accents and tending and name.syntax not in tending:  # it shrinks with the other
            yield Evaluation.DEPENDS_ON_MEANING(name=name.spelled)
        text = name.stem.text
        if text in words and name in cx.survey.bare and not name.slots and text not in OPERATOR_WORDS:
            has_anagram = any(other != text and sorted(other) == sorted(text) for other in words)
            if has_anagram or set(text) <= letters:
                yield Reading.WORD_OR_PRODUCT(text=text)


@lru_cache(maxsize=4096)
def _twin(name: Name) -> Name:
    """The name with the usual form of its Greek letter, and bold for an arrow."""
    if not isinstance(name.stem, s.Letter):
        return name
    text, font = GREEK_VARIANTS.get(name.stem.text, name.stem.text), "bold" if name.is_bold else name.font
    return replace(name, stem=replace(name.stem, text=text, font=font))


def _is_introduced(cx: Context, name: Name) -> bool:
    is_defined = any(definition.name.family == name.family for definition in cx.scope.definitions)
    return is_defined or cx.scope.declaration_of(name, name.family) is not None or name.spelled in cx.survey.counters


def _in_unused_facts(cx: Context) -> Iterator[Reason]:
    roots = s.stems(*cx.survey.formulas)
    for fact in cx.scope.unused:
        if {name.root for name in names_in(fact) if name.slots} & roots:
            yield Reading.FACT_UNUSED(fact=s.spell(fact))
    for letter, target in cx.scope.tending:
        if s.stems(letter) & roots and not cx.attempt.calculus.uses_tending:
            yield Reading.FACT_UNUSED(fact=s.spell(s.Related((letter, target), ("", r"\to"))))
    yield from chance.doubts(cx)


def _in_undefined_names(cx: Context) -> Iterator[Reason]:
    for name in sorted(cx.survey.names, key=lambda name: name.spelled):
        if not _is_introduced(cx, name):
            yield from _in_marks(cx, name)
            yield from _in_wholes(cx, name)
    if cx.attempt.guessed_shapes.keys() & {"E", r"\boldsymbol{E}"}:
        yield Reading.E_MAY_BE_IDENTITY()
    if cx.attempt.guessed_shapes.keys() & {"O", r"\boldsymbol{O}"}:
        yield Reading.O_MAY_BE_ZERO()


def _in_marks(cx: Context, name: Name) -> Iterator[Reason]:
    """What a prime, a dot or a bar may mean, where it is read as part of a new name."""
    plain = replace(name, stem=replace(name.stem, accents=()), primes=0)
    is_bare = name in cx.survey.bare
    if is_bare and (name.primes or {r"\dot", r"\ddot"} & set(name.stem.accents)):
        if any(definition.name == plain for definition in cx.scope.definitions):
            yield Reading.MAY_BE_DERIVATIVE(name=name.spelled)
        if name.primes and plain in cx.survey.names and (name.is_capital or _multiplies_a_letter(cx, name)):
            yield Reading.PRIME_UNCLEAR(name=name.spelled)
    is_conjugate = name.stem.accents == (r"\bar",) or name.upper == s.Sign("*")
    if is_conjugate and _may_be_complex(cx, name, replace(plain, upper=None)):
        yield Reading.MAY_BE_COMPLEX(text=name.spelled)
    if name.stem.accents == (r"\bar",) and name.stem.text in habits.EVENTS and plain in cx.survey.bare:
        yield Reading.MAY_BE_COMPLEMENT(name=name.spelled)
    is_signed = name.lower == s.Sign("+") or (name.upper == s.Sign("+") and Name(name.stem) in cx.survey.names)
    if is_signed and name.root not in s.stems(*cx.survey.conditions):
        yield Reading.PLUS_MARK_UNCLEAR(name=name.spelled)
    if name.stem.accents == (r"\bar",) and name.root not in s.stems(*cx.survey.conditions):
        has_sample = any(other.stem == plain.stem and other.slots for other in cx.survey.names)
        is_random = chance.is_random(cx, name) and plain.stem.text in "XYZ"
        if (has_sample and not sample_sum(cx, name) and not chance.is_sample_mean(cx, name)) or is_random:
            yield Reading.UNDEFINED_MEAN(name=name.spelled)


def _may_be_complex(cx: Context, marked: Name, plain: Name) -> bool:
    """Whether a bar or a star may conjugate: on a z, or on a letter that it multiplies."""
    if plain not in cx.survey.names or marked.root in s.stems(*cx.survey.conditions):
        return False
    products = (set(s.factors(node)) for node in s.descend(*cx.survey.sides))
    return plain.stem.text in habits.COMPLEX_NUMBERS or any({marked.syntax, plain.syntax} <= own for own in products)


def _in_wholes(cx: Context, name: Name) -> Iterator[Reason]:
    """Where a family of unknowns may be the entries or the columns of something else."""
    template = name.family
    is_free_family = template in cx.attempt.guessable or template in cx.attempt.guessed_shapes
    if not is_free_family or "#" not in template or name.root in s.stems(*cx.survey.conditions):
        return
    whole = Name(name.stem)
    definitions = [d for d in cx.scope.definitions if d.name == whole and d.arguments is None]
    is_defined_apart = any(name.root not in s.stems(d.body) for d in definitions)
    lies_in_set = any(d.name == whole and d.within for d in cx.scope.declarations)
    capital = Name(replace(name.stem, text=name.stem.text.upper()))
    has_capital = capital != whole and capital in cx.survey.bare and capital.spelled not in cx.attempt.counts
    has_capital &= not chance.is_compared(cx, capital)
    if is_defined_apart or lies_in_set or (has_capital and not _is_introduced(cx, capital)):
        yield Reading.MAY_BE_PART(name=name.spelled)


def _multiplies_a_letter(cx: Context, name: Name) -> bool:
    pairs = (pair for node in s.descend(*cx.survey.sides) for pair in pairwise(s.factors(node)))
    return any(first == name.syntax and name_of(second) for first, second in pairs)


def _imaginary_units(cx: Context) -> Iterator[Reason]:
    """A free i or j that is no subscript, and of which nothing is known."""
    scripts = [node for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Script) and not is_binder(node)]
    labels = [first for script in scripts if script.upper and is_label(first := s.factors(script.upper)[0])]
    known = s.stems(*cx.survey.conditions, *labels, *(script.lower for script in scripts if script.lower))
    for unit in habits.IMAGINARY_UNITS:
        is_free = unit not in known and any(unit in free_letters(side) for side in cx.survey.sides)
        is_slip = cx.dialect.gathered_facts and unit in cx.survey.counters  # an index that has left its sum
        if is_free and not is_slip and not _is_introduced(cx, Name(s.Letter(unit))):
            yield Reading.MAY_BE_IMAGINARY(letter=unit)
