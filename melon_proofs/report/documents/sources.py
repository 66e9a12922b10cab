"""Where a lesson comes from, and what its sources get wrong."""

import re
from collections.abc import Iterator, Sequence

from melon_proofs.claims.authoring.sources import EQUATION, GRADES, Erratum, Source
from melon_proofs.claims.authoring.words import Words
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Block, Bullets, Item, Strong, joined, plain
from melon_proofs.report.documents.vocabulary import Vocabulary
from melon_proofs.report.documents.voice import Voice

_IN_NOTES = re.compile(r"[AB] (?:exercise |(?![a-z])).*")  # as in Source.notes: "A 2.2.3"


def erratum_anchor(place: int) -> str:
    return f"mistake-{place + 1}"


def errata(found: Sequence[Erratum], voice: Voice) -> Iterator[Block]:
    for place, erratum in enumerate(found):
        grade = GRADES[erratum.grade].pick(voice.language)
        yield Item(grade, (), None, (correction(erratum, voice),), erratum_anchor(place))


def correction(erratum: Erratum, voice: Voice) -> Bullets:
    """A caveat corrects no printed words, and is not worded as if it did."""
    before, after = _whereabouts(erratum, voice), words.CORRECT
    if erratum.grade == "caveat":
        before, after = before if erratum.at else voice.plain(words.TRAP), words.CAVEAT
    printed = voice.say(words.LABELLED, label=Strong(before), text=voice.prose(erratum.printed))
    return Bullets((printed, voice.labelled(after, voice.prose(erratum.correct))))


def _whereabouts(erratum: Erratum, voice: Voice) -> str:
    """The grade says whether the source is the book. Notes are of many hands, so their place says whose."""
    place = plain(voice.prose(erratum.at))
    if _IN_NOTES.fullmatch(place):
        return voice.plain(words.IN_STUDY_NOTE, place=_in_notes(place, voice))
    if erratum.grade == "notes":
        return place[:1].upper() + place[1:] or voice.plain(words.SOME_NOTES)
    if (numbers := EQUATION.findall(place)) and not EQUATION.sub("", place).strip(" ,-–"):
        place = voice.plain(words.EQUATIONS if numbers[1:] else words.EQUATION, number=EQUATION.sub(r"(\g<0>)", place))
    work = voice.plain(words.A_TRANSCRIPTION if erratum.grade == "ours" else words.THE_BOOK)
    return voice.plain(words.COMMA).join(filter(None, (work, place)))


def credit(source: Source, vocabulary: Vocabulary, voice: Voice) -> Iterator[Block]:
    equations = words.EQUATIONS if len(source.equation_numbers()) > 1 else words.EQUATION
    places = [(words.SECTION, source.section), (equations, source.equations), (words.EXERCISE, source.exercise)]
    in_book = joined((voice.say(kind, number=number) for kind, number in places if number), voice.plain(words.COMMA))
    parts = (_in_notes(source.notes, voice), source.text)
    notes, text = (voice.prose(vocabulary.whole(Words(part, part))) for part in parts)
    items = (
        voice.say(words.BOOK, places=in_book) if in_book else (),
        voice.say(words.NOTES, places=notes) if notes else (),
        text,
    )
    if any(items):
        yield Bullets(tuple(filter(None, items)))


def _in_notes(places: str, voice: Voice) -> str:
    if voice.language == "en":
        return places
    return re.sub(r"\b(?:exercise|ex\.) ", "习题 ", places).replace("; ", voice.plain(words.SEMICOLON))
