"""The pages round the lessons: the front page, the index, the equation numbers, the mistakes and the glossary."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePosixPath

from melon_proofs.book.chapters import CHAPTERS, chapter_of
from melon_proofs.book.glossary import topics
from melon_proofs.book.loader import chapter
from melon_proofs.claims.authoring.sources import GRADES, equation_order
from melon_proofs.claims.authoring.words import Language
from melon_proofs.report.documents import study_notes, words
from melon_proofs.report.documents.lesson import page_name
from melon_proofs.report.documents.page import (
    INDEX,
    Aside,
    Block,
    Bullets,
    Code,
    Heading,
    Link,
    Page,
    Paragraph,
    Strong,
    Table,
    Text,
    joined,
    plain,
    prose,
)
from melon_proofs.report.documents.sources import correction, erratum_anchor
from melon_proofs.report.documents.statements import equation_anchor
from melon_proofs.report.documents.summary import Summary
from melon_proofs.report.documents.voice import Voice
from melon_proofs.results import Verdict

PAGES = {
    INDEX: words.INDEX,
    "study-notes": study_notes.TITLE,
    "equations": words.BY_EQUATION,
    "mistakes": words.MISTAKES,
    "glossary": words.GLOSSARY,
}
_STRONGEST_FIRST = [*reversed(list(Verdict)[:-1]), Verdict.GIVEN]


def overview(lessons: Sequence[Summary], language: Language) -> list[Page]:
    """The index, then those of the other pages that have something to say about these lessons."""
    voice, groups = Voice(language), _groups(lessons)
    ordered = [summary for group in groups.values() for summary in group]
    links: dict[str, Text] = {summary.id: (_link(summary),) for summary in ordered if not summary.origin}
    contents = {
        "study-notes": list(study_notes.listing(links, voice)),
        "equations": list(_equations(ordered, voice)),
        "mistakes": list(_mistakes(ordered, voice)),
        "glossary": list(_glossary({summary.id for summary in lessons}, voice)) if _of_book(lessons) else [],
    }
    others = [
        Page(name, language, voice.say(PAGES[name]), tuple(blocks)) for name, blocks in contents.items() if blocks
    ]
    blocks = [
        Paragraph(_about(lessons, voice)),
        Bullets(tuple((Link(voice.plain(PAGES[page.name]), page.name),) for page in others)),
        *_coverage(groups, voice),
        *(block for number, group in enumerate(groups.values(), 1) for block in _chapter(number, group, voice)),
    ]
    return [Page(INDEX, language, _title(lessons, voice), tuple(b for b in blocks if b != Bullets(()))), *others]


def front_page(lessons: Mapping[Language, Sequence[Summary]], pages: Mapping[Language, Sequence[Page]]) -> Page:
    """It stands above the folders of the languages, and leads into each."""
    blocks: list[Block] = []
    for language, summaries in lessons.items():
        voice = Voice(language)
        links = [(Link(voice.plain(PAGES[page.name]), f"{language}/{page.name}"),) for page in pages[language]]
        blocks += [Heading(2, voice.say(words.LANGUAGE_NAME)), Paragraph(_about(summaries, voice)), Bullets((*links,))]
    titles = joined((_title(summaries, Voice(language)) for language, summaries in lessons.items()), " · ")
    return Page(INDEX, next(iter(lessons)), titles, tuple(blocks))


def reading_order(lessons: Sequence[Summary], language: Language) -> list[Link]:
    groups = _groups([summary for summary in lessons if summary.language == language])
    return [_link(summary) for group in groups.values() for summary in group]


def _of_book(lessons: Sequence[Summary]) -> bool:
    return any(not summary.origin for summary in lessons)


def _title(lessons: Sequence[Summary], voice: Voice) -> Text:
    return voice.say(words.BOOK_TITLE if _of_book(lessons) else words.OTHER_TITLE)


def _about(lessons: Sequence[Summary], voice: Voice) -> Text:
    counts = Counter(summary.verdict for summary in lessons)
    tally = [(f"{counts[verdict]} {voice.badge(verdict).text}",) for verdict in _STRONGEST_FIRST if counts[verdict]]
    return voice.sentences(
        voice.say(words.ABOUT, command=Code("melon docs")),
        voice.say(words.TALLY, count=str(len(lessons)), verdicts=joined(tally, voice.plain(words.COMMA))),
    )


def _group_of(summary: Summary) -> str:
    return summary.origin or summary.id.partition(".")[0]


def _groups(lessons: Sequence[Summary]) -> dict[str, list[Summary]]:
    """The book's chapters, each in reading order, then the users' files."""
    groups: dict[str, list[Summary]] = {name: [] for name in CHAPTERS}
    for summary in lessons:
        groups.setdefault(_group_of(summary), []).append(summary)
    for name in CHAPTERS:
        places = {entry.claim.id: place for place, entry in enumerate(chapter(name) if groups[name] else ())}
        groups[name].sort(key=lambda summary: places.get(summary.id, len(places)))
    return {name: group for name, group in groups.items() if group}


def _group_title(name: str, voice: Voice) -> str:
    if name not in CHAPTERS:
        return PurePosixPath(name).name
    title, number = CHAPTERS[name].pick(voice.language), name.removeprefix("ch")
    return voice.plain(words.CHAPTER_TITLE, number=str(int(number)), title=title) if number.isdigit() else title


def _link(summary: Summary, anchor: str | None = None) -> Link:
    return Link(plain(prose(summary.title)), page_name(summary.id), anchor if summary.has_anchors else None)


def _entry(summary: Summary, voice: Voice) -> Text:
    keywords = voice.plain(words.LIST_COMMA).join(plain(prose(keyword)) for keyword in summary.keywords)
    return (_link(summary), Aside(keywords)) if keywords else (_link(summary),)


def _verdict(summary: Summary, voice: Voice) -> Text:
    badge = voice.badge(summary.verdict)
    return (badge, Aside(voice.plain(words.FOOTINGS[summary.footing]))) if summary.footing else (badge,)


def _coverage(groups: Mapping[str, Sequence[Summary]], voice: Voice) -> Iterator[Block]:
    everything = [summary for group in groups.values() for summary in group]
    verdicts = [verdict for verdict in _STRONGEST_FIRST if any(summary.verdict is verdict for summary in everything)]
    sizes = {name: len(chapter(name) if name in CHAPTERS else group) for name, group in groups.items()}

    def row(title: Text, group: Sequence[Summary], size: int) -> tuple[Text, ...]:
        some = str(len(group))
        cells = [voice.plain(words.SOME_OF, some=some, all=str(size)) if len(group) < size else some]
        cells += [str(sum(summary.verdict is verdict for summary in group)) for verdict in verdicts]
        cells.append(str(len({number for summary in group for number in summary.equation_numbers()})))
        return (title, *((cell,) for cell in cells))

    rows = [
        row((Link(_group_title(name, voice), INDEX, f"chapter-{number}"),), group, sizes[name])
        for number, (name, group) in enumerate(groups.items(), 1)
    ]
    if len(groups) > 1:
        rows.append(row((Strong(voice.plain(words.TOTAL)),), everything, sum(sizes.values())))
    header = [voice.say(words.CHAPTER), voice.say(words.CLAIMS), *((voice.badge(v).text,) for v in verdicts)]
    yield Heading(2, voice.say(words.COVERAGE))
    yield Table((*header, voice.say(words.EQUATIONS_COVERED)), tuple(rows))
    yield Bullets(tuple((voice.badge(verdict), " ", *voice.say(words.MEANINGS[verdict])) for verdict in verdicts))


def _chapter(number: int, group: Sequence[Summary], voice: Voice) -> Iterator[Block]:
    yield Heading(2, (_group_title(_group_of(group[0]), voice),), f"chapter-{number}")
    columns: dict[words.Phrase, list[Text]] = {
        words.SECTIONS: [(summary.section,) for summary in group],
        words.CLAIM: [_entry(summary, voice) for summary in group],
        words.EQUATION_NUMBERS: [(summary.equations,) for summary in group],
        words.VERDICT: [_verdict(summary, voice) for summary in group],
    }
    filled = {title: cells for title, cells in columns.items() if set(cells) != {("",)}}
    yield Table(tuple(map(voice.say, filled)), tuple(zip(*filled.values(), strict=True)))


def _equations(lessons: Sequence[Summary], voice: Voice) -> Iterator[Block]:
    covering: dict[str, list[Summary]] = {}
    for summary in lessons:
        for number in summary.equation_numbers() if not summary.origin else ():
            covering.setdefault(number, []).append(summary)
    numbers = sorted(covering, key=equation_order)
    if numbers:
        yield Paragraph(voice.say(words.ABOUT_EQUATIONS, command=Code(f"melon explain {numbers[0]}")))
    for name, of_chapter in groupby(numbers, key=chapter_of):
        rows = []
        for number in of_chapter:
            links = ((_link(summary, equation_anchor(number)),) for summary in covering[number])
            rows.append(((f"({number})",), joined(links, voice.plain(words.SEMICOLON))))
        yield Heading(2, (_group_title(name, voice),))
        yield Table((voice.say(words.EQUATION_NUMBERS), voice.say(words.CLAIM)), tuple(rows))


def _mistakes(lessons: Sequence[Summary], voice: Voice) -> Iterator[Block]:
    errata = [(summary, *placed) for summary in lessons for placed in enumerate(summary.graded_errata())]
    if errata:
        yield Paragraph(voice.say(words.ABOUT_MISTAKES, official=voice.prose(GRADES["official"])))
    for grade, label in GRADES.items():
        if graded := [(summary, place, erratum) for summary, place, erratum in errata if erratum.grade == grade]:
            yield Heading(2, voice.prose(label))
        for summary, place, erratum in graded:
            warning = () if summary.verdict.holds else (voice.badge(summary.verdict),)
            yield Paragraph(voice.sentences((_link(summary, erratum_anchor(place)),), warning))
            yield correction(erratum, voice)


def _glossary(written: set[str], voice: Voice) -> Iterator[Block]:
    other: Language = "zh" if voice.language == "en" else "en"
    for topic in topics():
        taught = {term.claim for term in topic.terms if term.claim}
        if taught and not taught & written:
            continue  # it is about lessons that are not here
        rows = []
        for term in topic.terms:
            link = (Link(voice.plain(words.SEE_LESSON), page_name(term.claim)),) if term.claim in written else ()
            meaning = voice.sentences(voice.prose(term.meaning), link)
            rows.append((voice.prose(term.name), prose(term.name.pick(other)), meaning))
        yield Heading(2, voice.prose(topic.title))
        yield Table((voice.say(words.TERM), voice.say(words.TRANSLATION), voice.say(words.MEANING)), tuple(rows))
