"""Pass 2: what a sentence says of each of its formulas and symbols. Both languages are read in every sentence."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.language.chinese import CHINESE
from melon_proofs.notes.language.english import ENGLISH
from melon_proofs.notes.language.frames import Clause, Distribution, Law, Mood, Operation, Predication, Property
from melon_proofs.notes.outline import DISPLAY, FORMULA, NAME, SIZE, SLOTS, Formula, Sentence
from melon_proofs.notes.regions import Region
from melon_proofs.reading.spaces import Noun

__all__ = [
    "Clause",
    "Distribution",
    "Law",
    "Mood",
    "Operation",
    "Predication",
    "Property",
    "clauses_of",
    "convention_in",
    "dependences_in",
    "derivatives_in",
    "dimension_in",
    "distributions_in",
    "hints_in",
    "is_conditional",
    "nouns_in",
    "predications_of",
    "qualifiers_in",
    "shapes_in",
    "words_of",
]

_GRAMMARS = (ENGLISH, CHINESE)
_PLACEHOLDERS = {"⟨X⟩": NAME, "⟨S⟩": SIZE, "⟨I⟩": f"[{NAME}{FORMULA}]", "⟨F⟩": f"[{SLOTS}]", "⟨*⟩": SLOTS}
_SLOT = re.compile(f"[{SLOTS}]")
_BREAK = re.compile(r"[,，;]|[:：](?!\s*$)")
_LIST = re.compile(rf"[^,，;]*(?:[{SLOTS}](?:[\s,，、且和与及或]|and\b|or\b)*)+")
_LISTED = re.compile(rf"[{SLOTS}](?:[\s,，、且和与及或]|and\b|or\b)+[{SLOTS}]$")
_REST_OF_LIST = re.compile(rf"(?:[\s,，、且和与及或]|and\b|or\b|[{SLOTS}])*")
_QUESTION = re.compile(r"\s*[?？❌✗✘]")
_OPTION = re.compile(r"(?<![\w.-])[(（]?[A-E][.．、)）]\s*$|[❌✗✘]\s*$")
_LAST_REMARK = re.compile(r"\?\s*$|\\text\w*\s*\{[\s(（]*([^{}]*)\}[\s)]*$")
_LONGEST_DENIAL = 70  # characters from its first word to the formula
_WORD = re.compile(r"[a-zA-Z]+|[\u4e00-\u9fff]{1,2}")
_MOST_WORDS_BETWEEN = 3
_LONGEST_CLAUSE = 300  # characters on either side of a formula

_HINTS = {
    hint: [table[hint] for grammar in _GRAMMARS for table in (grammar.properties, grammar.allusions) if hint in table]
    for hint in Property
}


@cache
def _pattern(*alternatives: str) -> re.Pattern[str]:
    text = "|".join(f"(?:{alternative})" for alternative in alternatives)
    for placeholder, slots in _PLACEHOLDERS.items():
        text = text.replace(placeholder, slots)
    return re.compile(text, re.IGNORECASE)


def _found(text: str, *alternatives: str) -> str:
    match = _pattern(*alternatives).search(text)
    return " ".join(_SLOT.sub("", match[0]).split()) if match else ""


def words_of(sentence: Sentence) -> str:
    """The sentence with its formulas between dollar signs, but for the displayed ones."""
    formulas = iter(sentence.formulas)
    return _SLOT.sub(lambda _: "" if (f := next(formulas)).region.display else f"${f.region.latex}$", sentence.text)


def clauses_of(sentence: Sentence) -> Iterator[Clause]:
    """One for each formula."""
    text = sentence.text
    is_case, restricted = is_conditional(sentence), tuple(_restricted(sentence))
    quantifiers = tuple(_quantifiers(sentence))
    for at, slot in enumerate(_SLOT.finditer(text)):
        if not any(chain.relations for chain in sentence.formulas[at].chains):
            yield Clause()
            continue
        lead, trail = text[: slot.end()][-_LONGEST_CLAUSE:], text[slot.end() :][:_LONGEST_CLAUSE]
        lead = lead[lead.rfind(DISPLAY, 0, -1) + 1 :] if not _LIST.fullmatch(lead[lead.find(DISPLAY) :]) else lead
        operation = next((x for x in Operation if _found(lead, *(g.operations[x] for g in _GRAMMARS))), None)
        looseness = _found(lead + trail.split(DISPLAY)[0], *(g.looseness for g in _GRAMMARS))
        if not sentence.formulas[at].region.has_relation:  # an update or a declaration
            is_let = r"\sim" in sentence.formulas[at].chains[0].relations and _mood(lead, trail) is Mood.LAID_DOWN
            yield Clause(Mood.LAID_DOWN if is_let else Mood.PLAIN, looseness=looseness, operation=operation)
            continue
        mood = _mood(lead, trail)
        if mood is Mood.GOAL and _has_later_goal(text, slot.end()):
            mood = Mood.LAID_DOWN
        yield Clause(
            mood,
            _denial(lead, trail, sentence.formulas[at].region),
            looseness or _reason_in_words(sentence, lead, at),
            operation,
            mood.is_concluded and _is_direct(lead),
            bool(_LISTED.search(lead)),
            bool(_found(lead, *(g.contrast for g in _GRAMMARS))),
            is_case,
            bool(_found(lead, *(g.generality for g in _GRAMMARS))),
            bool(_found(lead, *(g.always for g in _GRAMMARS))),
            quantifiers,
            restricted,
        )


def _denial(lead: str, trail: str, region: Region) -> str:
    """The words or the marks that call it false, ask whether it is, or make it one of several answers to choose."""
    after = _pattern(*(grammar.denial_after for grammar in _GRAMMARS))
    remark = _LAST_REMARK.search(region.latex[-_LONGEST_DENIAL:])
    found = (
        after.match(trail.lstrip(" ,，(（"))
        or (remark and (_QUESTION.match(remark[0]) or _pattern(*(g.wrong for g in _GRAMMARS)).match(remark[1] or "")))
        or _QUESTION.match(region.after)
        or _OPTION.search(region.before[-8:])
    )
    return found[0].strip() if found else _found(lead[-_LONGEST_DENIAL:], *(g.denial_before for g in _GRAMMARS))


def _quantifiers(sentence: Sentence) -> Iterator[int]:
    """After "suppose that" or "such that", a "for all" is part of what is asked."""
    asking = [grammar.openers[mood] for grammar in _GRAMMARS for mood in (Mood.LAID_DOWN, Mood.REQUIRED)]
    for grammar in _GRAMMARS if NAME in sentence.text else ():
        for match in _pattern(grammar.quantifier).finditer(sentence.text):
            if not _found(sentence.text[: match.start()], *asking):
                yield from (formula.number for formula in _formulas_in(sentence, *match.span("names")))


def _restricted(sentence: Sentence) -> Iterator[Syntax]:
    for slot, formula in zip(_SLOT.finditer(sentence.text), sentence.formulas, strict=True):
        lead = sentence.text[: slot.start()][-_LONGEST_DENIAL:]
        yield from formula.subjects if slot[0] == NAME and _found(lead, *(g.restriction for g in _GRAMMARS)) else ()


def _reason_in_words(sentence: Sentence, lead: str, at: int) -> str:
    """A "since" that only says what we take as a premise anyway is no cause for doubt."""
    has_formula = any(formula.region.has_relation for formula in sentence.formulas[:at])
    words = "" if has_formula else _found(lead, *(grammar.reason for grammar in _GRAMMARS))
    if not words:
        return ""
    known = {subject for predication in predications_of(sentence) for subject in predication.subjects}
    named = {subject for formula in sentence.formulas[:at] for subject in formula.subjects}
    return "" if known and named <= known else words.rstrip(",，")


def _is_direct(lead: str) -> bool:
    concluding = [grammar.openers[mood] for grammar in _GRAMMARS for mood in (Mood.DERIVED, Mood.WORKED_OUT)]
    ends = [match.end() for match in _pattern(*concluding).finditer(lead)]
    return bool(ends) and len(_WORD.findall(lead, ends[-1])) <= _MOST_WORDS_BETWEEN


def is_conditional(sentence: Sentence) -> bool:
    return bool(_found(sentence.text, *(grammar.conditional for grammar in _GRAMMARS)))


def _has_later_goal(text: str, start: int) -> bool:
    """In "show that F is least at G", F is the setting and G the goal."""
    rest = _REST_OF_LIST.match(text, start)
    later = _SLOT.finditer(text, rest.end() if rest else start)
    return any(_mood(text[: slot.end()][-_LONGEST_CLAUSE:], "") is Mood.GOAL for slot in later)


def _mood(lead: str, trail: str) -> Mood:
    """`lead` ends in the formula's own slot."""
    rest = _REST_OF_LIST.match(trail)
    after_list = trail[rest.end() :] if rest else trail
    for grammar in _GRAMMARS:
        for mood, closer in grammar.closers.items():
            if _pattern(closer).match(after_list):
                return mood
    cues = [
        (match.end(), -match.start(), mood)
        for grammar in _GRAMMARS
        for mood, opener in grammar.openers.items()
        for match in _pattern(opener).finditer(lead)
    ]
    for end, _, mood in sorted(cues, key=lambda cue: cue[:2], reverse=True):
        if mood.is_concluded or _reaches(mood, lead[end:], after_list):
            return mood
        if mood is Mood.SUPPOSED and _SLOT.search(lead, end, len(lead) - 1):
            return Mood.DERIVED  # the main clause of "if F, G"
    return Mood.PLAIN


def _reaches(mood: Mood, between: str, after_list: str) -> bool:
    """Whether the formula is in the clause that the cue opens, or in a list of formulas that starts there."""
    if not _BREAK.search(between[:-1].rstrip()):
        return not (mood is Mood.SUPPOSED and between.endswith(DISPLAY) and _SLOT.search(between[:-1]))
    if mood is Mood.SUPPOSED:
        concludes = _pattern(*(grammar.openers[Mood.DERIVED] for grammar in _GRAMMARS)).match(after_list)
        return bool(concludes and _LIST.fullmatch(between))
    return mood is Mood.EXPLAINING or bool(_LIST.fullmatch(between) and not between.endswith(DISPLAY))


def _formulas_in(sentence: Sentence, start: int, end: int) -> tuple[Formula, ...]:
    first = len(_SLOT.findall(sentence.text, 0, start))
    return sentence.formulas[first : first + len(_SLOT.findall(sentence.text, start, end))]


def _subjects(sentence: Sentence, start: int, end: int) -> tuple[Syntax, ...]:
    """In "x < 1, n is whole", a relation is a clause of its own, since the last subject is a bare name."""
    listed = _formulas_in(sentence, start, end)
    kept = (formula for formula in listed if listed[-1].region.has_relation or not formula.region.has_relation)
    return tuple(name for formula in kept for name in formula.subjects)


def predications_of(sentence: Sentence) -> Iterator[Predication]:
    """As in "A is symmetric" and "a unit vector u"."""
    text = sentence.text
    for grammar in _GRAMMARS if NAME in text else ():
        for property, words in grammar.properties.items():
            for word in _pattern(words).finditer(text):
                subject = _pattern(grammar.subject_after).match(text, word.end()) or _pattern(
                    grammar.subject_before
                ).search(text, max(word.start() - _LONGEST_CLAUSE, 0), word.start())
                if subject:
                    yield Predication(property, _subjects(sentence, *subject.span(1)))


def shapes_in(sentence: Sentence) -> Iterator[tuple[Syntax, Syntax]]:
    """Each name with its size, as in "A is an n×m matrix"."""
    frames = (shape for grammar in _GRAMMARS for shape in grammar.shapes) if SIZE in sentence.text else ()
    for name, match in _said_of(sentence, frames):
        yield name, _formulas_in(sentence, *match.span("size"))[0].chains[0].syntax


def _said_of(sentence: Sentence, frames: Iterable[str]) -> Iterator[tuple[Syntax, re.Match[str]]]:
    """Each name in the group `names` of each match."""
    for words in frames if NAME in sentence.text else ():
        for match in _pattern(words).finditer(sentence.text):
            yield from ((name, match) for name in _subjects(sentence, *match.span("names")))


def nouns_in(sentence: Sentence) -> Iterator[tuple[Syntax, Noun]]:
    """As in "the vector x" and "A is invertible"."""
    for noun, frames in (entry for grammar in _GRAMMARS for entry in grammar.nouns.items()):
        yield from ((name, noun) for name, _ in _said_of(sentence, frames))


def dependences_in(sentence: Sentence) -> Iterator[tuple[Syntax, Syntax]]:
    """As in "y is a function of x"."""
    for name, match in _said_of(sentence, (grammar.dependences for grammar in _GRAMMARS)):
        yield from ((name, variable) for variable in _subjects(sentence, *match.span("variables")))


def qualifiers_in(sentence: Sentence) -> Iterator[tuple[Syntax, str]]:
    """As in "n is odd" and "a stochastic matrix P": words that narrow a letter, and that give no premise."""
    known = _pattern(*(words for grammar in _GRAMMARS for words in grammar.properties.values()))
    for name, match in _said_of(sentence, (words for grammar in _GRAMMARS for words in grammar.qualifiers)):
        starts = range(match.start("words"), match.end("words"))
        if not any(word.end() > starts.start and word.start() < starts.stop for word in known.finditer(sentence.text)):
            yield name, match["words"]


def distributions_in(sentence: Sentence) -> Iterator[Distribution]:
    """As in "X has mean m and variance v" and "X is Poisson with rate r"."""
    frames = ((grammar, words) for grammar in _GRAMMARS for words in grammar.distributions)
    for grammar, words in frames if NAME in sentence.text else ():
        for match in _pattern(words).finditer(sentence.text):
            parts = (part for part, text in match.groupdict().items() if text and part not in ("names", "kind"))
            values = {part: _value_of(_formulas_in(sentence, *match.span(part))[0]) for part in parts}
            law = next((law for law, name in grammar.laws.items() if _pattern(name).search(match["kind"] or "")), None)
            given = {part: value for part, value in values.items() if value}
            yield Distribution(_subjects(sentence, *match.span("names")), law, given)


def _value_of(formula: Formula) -> Syntax | None:
    r"""Of \sigma^2 < \infty and of \mu = 3, the first side."""
    side = formula.chains[0].sides[0] if len(formula.chains) == 1 else None
    return None if side is None or side.error or side.is_empty else side.syntax


def derivatives_in(sentence: Sentence) -> Iterator[tuple[Formula, Formula | None, Formula]]:
    """The function, the variable if it is named, and the result, as in "the derivative of F is G"."""
    for words in (words for grammar in _GRAMMARS for words in grammar.derivatives) if sentence.formulas[1:] else ():
        for match in _pattern(words).finditer(sentence.text):
            function, variable, result = (
                _formulas_in(sentence, *match.span(x)) for x in ("function", "variable", "result")
            )
            yield function[0], next(iter(variable), None), result[0]


def dimension_in(sentence: Sentence) -> int | None:
    return next((n for g in _GRAMMARS for n, words in g.dimensions.items() if _found(sentence.text, words)), None)


def hints_in(sentence: Sentence) -> set[Property]:
    """The properties that it mentions, of whatever symbol. They excuse a step only if they make it hold."""
    return {hint for hint, phrases in _HINTS.items() if _found(sentence.text, *phrases)}


def convention_in(sentence: Sentence) -> str:
    return _found(sentence.text, *(grammar.conventions for grammar in _GRAMMARS))
