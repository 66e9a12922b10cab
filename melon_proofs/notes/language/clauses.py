"""What a sentence does with each of its formulas."""

import re
from collections.abc import Iterator, Sequence

from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.language.frames import Clause, Mood, Operation
from melon_proofs.notes.language.patterns import (
    GRAMMARS,
    LONGEST_CLAUSE,
    SLOT,
    formulas_in,
    pattern,
    phrase_in,
    value_of,
)
from melon_proofs.notes.language.symbols import hints_in, predications_of
from melon_proofs.notes.outline import DISPLAY, FORMULA, NAME, SLOTS, Formula, Sentence
from melon_proofs.notes.regions import Region

_BREAK = re.compile(r"[,，;]|[:：](?!\s*$)")
_LIST = re.compile(rf"[^,，;]*(?:[{SLOTS}](?:[\s,，、且和与及或]|and\b|or\b)*)+")
_LISTED = re.compile(rf"[{SLOTS}](?:[\s,，、且和与及或]|and\b|or\b)+[{SLOTS}]$")
_REST_OF_LIST = re.compile(rf"(?:[\s,，、且和与及或]|and\b|or\b|[{SLOTS}])*")
_QUESTION = re.compile(r"\s*[?？❌✗✘]")
_OPTION = re.compile(r"(?<![\w.-])[(（]?[A-E][.．、)）]\s*$|[❌✗✘]\s*$")
_LAST_REMARK = re.compile(r"\?\s*$|\\text\w*\s*\{[\s(（]*([^{}]*)\}[\s)]*$")
_NEXT_SENTENCE = re.compile(r"[\s.。]+(?=(?:But )?[tT]his\b|但?这)但?")
_LONGEST_DENIAL = 70  # characters from its first word to the formula
_WORD = re.compile(r"[a-zA-Z]+|[\u4e00-\u9fff]{1,2}")
_MOST_WORDS_BETWEEN = 3


def clauses_of(sentence: Sentence) -> Iterator[Clause]:
    """One for each formula."""
    text = sentence.text
    is_case, restricted = is_conditional(sentence), tuple(_restricted(sentence))
    quantifiers = tuple(_quantifiers(sentence))
    for at, slot in enumerate(SLOT.finditer(text)):
        if not any(chain.relations for chain in sentence.formulas[at].chains):
            yield Clause()
            continue
        lead, trail = text[: slot.end()][-LONGEST_CLAUSE:], text[slot.end() :][:LONGEST_CLAUSE]
        lead = lead[lead.rfind(DISPLAY, 0, -1) + 1 :] if not _LIST.fullmatch(lead[lead.find(DISPLAY) :]) else lead
        operation = next((x for x in Operation if phrase_in(lead, *(g.operations[x] for g in GRAMMARS))), None)
        looseness = phrase_in(lead + trail.split(DISPLAY)[0], *(g.looseness for g in GRAMMARS))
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
            bool(phrase_in(lead, *(g.contrast for g in GRAMMARS))),
            is_case,
            bool(phrase_in(lead, *(g.generality for g in GRAMMARS))),
            _setting(sentence, slot.start()),
            _domain(sentence, slot.start()),
            bool(phrase_in(_own_clause(lead, trail), *(g.otherwise for g in GRAMMARS))),
            bool(phrase_in(lead, *(g.always for g in GRAMMARS))),
            quantifiers,
            restricted,
            bool(phrase_in(lead + trail, *(g.exception for g in GRAMMARS))),
        )


def _denial(lead: str, trail: str, region: Region) -> str:
    """The words or the marks that call it false, ask whether it is, or make it one of several answers to choose."""
    after = pattern(*(grammar.denial_after for grammar in GRAMMARS))
    remark = _LAST_REMARK.search(region.latex[-_LONGEST_DENIAL:])
    found = (
        after.match(trail.lstrip(" ,，(（"))
        or ((stop := _NEXT_SENTENCE.match(region.after)) and after.match(region.after, stop.end()))
        or (remark and (_QUESTION.match(remark[0]) or pattern(*(g.wrong for g in GRAMMARS)).match(remark[1] or "")))
        or _QUESTION.match(region.after)
        or _OPTION.search(region.before[-8:])
    )
    return found[0].strip() if found else phrase_in(lead[-_LONGEST_DENIAL:], *(g.denial_before for g in GRAMMARS))


def _own_clause(lead: str, trail: str) -> str:
    """From the formula before it up to the next word."""
    return SLOT.split(lead)[-2] + " ".join(SLOT.split(_BREAK.split(trail)[0])[0].split()[:1])


def _setting(sentence: Sentence, end: int) -> str:
    """A phrase that holds a relation, or says a property of a symbol, gives a fact instead."""
    for grammar in GRAMMARS:
        for match in pattern(grammar.setting).finditer(sentence.text, 0, end + 1):
            formulas = formulas_in(sentence, *match.span())
            is_fact = any(x.region.has_relation for x in formulas) or (formulas and hints_in(sentence))
            if not is_fact and not pattern(grammar.connectives).fullmatch(match[0].lstrip(" ,，")):
                return " ".join(SLOT.sub("…", match[0]).strip(" ,，").split())
    return ""


def _domain(sentence: Sentence, place: int) -> Syntax | None:
    """The one interval that the sentence names, unless another relation stands between it and the formula."""
    found = [match.span("interval") for g in GRAMMARS for match in pattern(g.domain).finditer(sentence.text)]
    if len(found) != 1:
        return None
    start, end = found[0]
    between = formulas_in(sentence, min(end, place + 1), max(start, place))
    (interval,) = formulas_in(sentence, start, end)
    return None if any(x.region.has_relation for x in between) else value_of(interval)


def is_only_concluded(formula: Formula) -> bool:
    """Whether nothing but "so", "or" and the like stands between this relation and the formula before it."""
    joining = [words for g in GRAMMARS for words in (g.openers[Mood.DERIVED], g.connectives)]
    return formula.region.has_relation and not _WORD.search(pattern(*joining).sub("", formula.region.before + FORMULA))


def _quantifiers(sentence: Sentence) -> Iterator[int]:
    """After "suppose that" or "such that", a "for all" is part of what is asked."""
    asking = [grammar.openers[mood] for grammar in GRAMMARS for mood in (Mood.LAID_DOWN, Mood.REQUIRED)]
    for grammar in GRAMMARS if NAME in sentence.text else ():
        for match in pattern(grammar.quantifier).finditer(sentence.text):
            if not phrase_in(sentence.text[: match.start()], *asking):
                yield from (formula.number for formula in formulas_in(sentence, *match.span("names")))


def _restricted(sentence: Sentence) -> Iterator[Syntax]:
    for slot, formula in zip(SLOT.finditer(sentence.text), sentence.formulas, strict=True):
        lead = sentence.text[: slot.start()][-_LONGEST_DENIAL:]
        yield from formula.subjects if slot[0] == NAME and phrase_in(lead, *(g.restriction for g in GRAMMARS)) else ()


def _reason_in_words(sentence: Sentence, lead: str, at: int) -> str:
    """A "since" that only says what we take as a premise anyway is no cause for doubt."""
    has_formula = any(formula.region.has_relation for formula in sentence.formulas[:at])
    words = "" if has_formula else phrase_in(lead, *(grammar.reason for grammar in GRAMMARS))
    if not words:
        return ""
    known = {subject for predication in predications_of(sentence) for subject in predication.subjects}
    named = {subject for formula in sentence.formulas[:at] for subject in formula.subjects}
    return "" if known and named <= known else words.rstrip(",，")


def _is_direct(lead: str) -> bool:
    concluding = [grammar.openers[mood] for grammar in GRAMMARS for mood in (Mood.DERIVED, Mood.WORKED_OUT)]
    ends = [match.end() for match in pattern(*concluding).finditer(lead)]
    return bool(ends) and len(_WORD.findall(lead, ends[-1])) <= _MOST_WORDS_BETWEEN


def is_implicit(sentence: Sentence) -> bool:
    return bool(phrase_in(sentence.text, *(grammar.implicitness for grammar in GRAMMARS)))


def is_conditional(sentence: Sentence) -> bool:
    return bool(phrase_in(sentence.text, *(grammar.conditional for grammar in GRAMMARS)))


def _has_later_goal(text: str, start: int) -> bool:
    """In "show that F is least at G", F is the setting and G the goal."""
    rest = _REST_OF_LIST.match(text, start)
    later = SLOT.finditer(text, rest.end() if rest else start)
    return any(_mood(text[: slot.end()][-LONGEST_CLAUSE:], "") is Mood.GOAL for slot in later)


def _mood(lead: str, trail: str) -> Mood:
    """`lead` ends in the formula's own slot."""
    rest = _REST_OF_LIST.match(trail)
    after_list = trail[rest.end() :] if rest else trail
    for grammar in GRAMMARS:
        for mood, closer in grammar.closers.items():
            if pattern(closer).match(after_list):
                return mood
    cues = [
        (match.end(), -match.start(), mood)
        for grammar in GRAMMARS
        for mood, opener in grammar.openers.items()
        for match in pattern(opener).finditer(lead)
    ]
    for end, _, mood in sorted(cues, key=lambda cue: cue[:2], reverse=True):
        if mood.is_concluded or _reaches(mood, lead[end:], after_list):
            return mood
        if mood is Mood.SUPPOSED and SLOT.search(lead, end, len(lead) - 1):
            return Mood.DERIVED  # the main clause of "if F, G"
    return Mood.PLAIN


def _reaches(mood: Mood, between: str, after_list: str) -> bool:
    """Whether the formula is in the clause that the cue opens, or in a list of formulas that starts there."""
    if not _BREAK.search(between[:-1].rstrip()):
        return not (mood is Mood.SUPPOSED and between.endswith(DISPLAY) and SLOT.search(between[:-1]))
    if mood is Mood.SUPPOSED:
        concludes = pattern(*(grammar.openers[Mood.DERIVED] for grammar in GRAMMARS)).match(after_list)
        return bool(concludes and _LIST.fullmatch(between))
    return mood is Mood.EXPLAINING or bool(_LIST.fullmatch(between) and not between.endswith(DISPLAY))


def opens_next_topic(sentence: Sentence) -> bool:
    return is_conditional(sentence) or bool(phrase_in(sentence.text, *(grammar.next_topic for grammar in GRAMMARS)))


def is_self_contained(sentences: Sequence[Sentence]) -> bool:
    """Whether they lay something down, and go on to ask or conclude something themselves."""
    text = ", ".join(sentence.text for sentence in sentences)
    laid = pattern(*(grammar.openers[Mood.LAID_DOWN] for grammar in GRAMMARS)).search(text)
    uses = [words for grammar in GRAMMARS for words in (grammar.task, grammar.openers[Mood.DERIVED])]
    return bool(laid and pattern(*uses).search(text, laid.end()))


def goes_on(sentence: Sentence) -> bool:
    """Whether it opens with a word such as "then"."""
    return bool(pattern(*(grammar.openers[Mood.DERIVED] for grammar in GRAMMARS)).match(sentence.text))
