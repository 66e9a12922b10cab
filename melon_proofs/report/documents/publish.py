"""`melon docs`: from verified claims to the files of a folder."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from melon_proofs.book.loader import Entry, catalogue, load_file
from melon_proofs.claims.authoring.words import Language
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.report.documents import folder, html, markdown, pdf, words
from melon_proofs.report.documents.figures import svg
from melon_proofs.report.documents.lesson import lesson, page_name
from melon_proofs.report.documents.overview import PAGES, front_page, overview, reading_order
from melon_proofs.report.documents.page import INDEX, LANGUAGES, DocumentError, Link, Navigation, Page, Picture
from melon_proofs.report.documents.summary import Summary, origin_of, restored, summarise
from melon_proofs.report.documents.vocabulary import vocabulary_of

Format: TypeAlias = Literal["md", "html", "pdf"]
Verified: TypeAlias = Sequence[tuple[Entry, ClaimResult]]
Tracker: TypeAlias = Callable[[Sequence[Page]], Iterable[Page]]

_LONGEST_HANDOUT = 6  # claims; a PDF of more is a booklet, with contents, an index and a new page for each
_FILE_OF = {"md": markdown.file_of, "html": html.file_of}


def check_can_publish(entries: Sequence[Entry], out: Path, to: Format) -> None:
    """The refusals that need not wait for a long verification."""
    if to == "pdf":
        pdf.require_extra()
    _stored_lessons(out)
    for entry in entries:
        vocabulary_of(entry.claim)
    # Many file systems do not tell capitals from small letters.
    for name, count in Counter(page_name(entry.claim.id).casefold() for entry in entries).items():
        if count > 1:
            raise DocumentError(f"{count} claims would share the page {name}: give them different ids.")


def languages_for(entries: Sequence[Entry], to: Format, asked: Language | None) -> list[Language]:
    """By default, each language that the claims are written in. HTML has them all, for its pages link to each other."""
    written = [lang for lang in LANGUAGES if any(getattr(entry.claim.title, lang) for entry in entries)]
    if asked is None:
        return written
    return list(dict.fromkeys([asked, *written])) if to == "html" else [asked]


def publish_pdf(verified: Verified, out: Path, languages: Sequence[Language], selectors: Sequence[str]) -> list[Path]:
    """One file for each language, named after the selection so that it does not replace another."""
    name = "+".join(re.sub(r"[^\w.-]+", "-", Path(selector).name).removesuffix(".py") for selector in selectors)
    name = f"{name[:60]}-{folder.digest(name.encode())[:8]}" if len(name) > 80 else name or "derivations"
    files, is_handout = {}, len(verified) <= _LONGEST_HANDOUT
    for language in languages:
        pages = [lesson(entry.claim, result, language) for entry, result in verified]
        if not is_handout:
            index, *others = overview([summarise(entry, result, language) for entry, result in verified], language)
            pages = [index, *pages, *others]
        figures = {picture.name: svg(picture) for page in pages for picture in _pictures(page)}
        files[f"{name}.{language}.pdf"] = pdf.pdf(pages, figures, run_on=is_handout)
    folder.write(out, files, {})
    return [out / name for name in files]


def publish_site(
    verified: Verified, out: Path, to: Format, languages: Sequence[Language], track: Tracker = iter
) -> list[Path]:
    """A page for each claim in a folder for each language. The lessons that are there already stay in the index."""
    stored = _stored_lessons(out)
    before = stored.get(to, [])
    fresh = [summarise(entry, result, language) for language in languages for entry, result in verified]
    lessons = _merged(before, fresh, _withdrawn(before, verified), out, to)
    pages = [lesson(entry.claim, result, language) for language in languages for entry, result in verified]

    files = overview_files(lessons, to, languages[0])
    present = {(summary.language, page_name(summary.id)) for summary in lessons}
    order = {language: reading_order(lessons, language) for language in languages}
    for page in track(pages):
        text = _rendered(page, to, present, order[page.language])
        files[f"{page.language}/{_FILE_OF[to](page.name)}"] = text
        files |= {f"{page.language}/figures/{picture.name}.svg": svg(picture) for picture in _pictures(page)}
    if to == "html":
        files[html.STYLE_SHEET] = html.style_sheet()

    after = {**stored, to: lessons}
    obsolete = _files_of(before, to).difference(*(_files_of(summaries, kind) for kind, summaries in after.items()))
    obsolete |= {f"{language}/{_FILE_OF[to](name)}" for language in LANGUAGES for name in PAGES}
    encoded = {name: text.encode() for name, text in files.items()}
    folder.write(out, encoded, {to: [summary.stored() for summary in lessons]}, obsolete)
    return [out / _FILE_OF[to](INDEX)]


def overview_files(lessons: Sequence[Summary], to: Format, first: Language = "en") -> dict[str, str]:
    languages = [lang for lang in dict.fromkeys([first, *LANGUAGES]) if any(s.language == lang for s in lessons)]
    by_language = {lang: [summary for summary in lessons if summary.language == lang] for lang in languages}
    pages = {lang: overview(summaries, lang) for lang, summaries in by_language.items()}
    present = {(lang, page.name) for lang in languages for page in pages[lang]}
    order = {lang: [Link(PAGES[page.name].plain(lang), page.name) for page in pages[lang]] for lang in pages}
    files = {
        f"{lang}/{_FILE_OF[to](page.name)}": _rendered(page, to, present, order[lang])
        for lang in pages
        for page in pages[lang]
    }
    front = front_page(by_language, pages)
    return files | {_FILE_OF[to](INDEX): html.html(front, root="") if to == "html" else markdown.markdown(front)}


def _stored_lessons(out: Path) -> dict[str, list[Summary]]:
    stored = folder.read_manifest(out).lessons
    try:
        return {to: [restored(summary) for summary in stored.get(to, ())] for to in _FILE_OF}
    except (KeyError, TypeError, ValueError) as error:
        raise folder.damaged(out) from error


def _withdrawn(before: Sequence[Summary], verified: Verified) -> set[str]:
    """The ids that a file of this run, or the catalogue, no longer holds."""
    withdrawn = set()
    for origin, path in {origin_of(entry): entry.path for entry, _ in verified}.items():
        earlier = {summary.id for summary in before if summary.origin == origin}
        held = {entry.claim.id for entry in (load_file(path) if path else catalogue())} if earlier else set()
        withdrawn |= earlier - held
    return withdrawn


def _merged(
    before: Sequence[Summary], fresh: Sequence[Summary], withdrawn: set[str], out: Path, to: Format
) -> list[Summary]:
    """A lesson keeps its place. One whose page the user has deleted leaves the index."""
    kept = [s for s in before if s.id not in withdrawn and (out / s.language / _FILE_OF[to](page_name(s.id))).exists()]
    return list({(summary.language, summary.id): summary for summary in (*kept, *fresh)}.values())


def _files_of(lessons: Iterable[Summary], to: str) -> set[str]:
    return {
        f"{summary.language}/{name}"
        for summary in lessons
        for name in (
            _FILE_OF[to](page_name(summary.id)),
            *(f"figures/{summary.id}-{number + 1}.svg" for number in range(summary.figures)),
        )
    }


def _pictures(page: Page) -> list[Picture]:
    return [block for block in page.blocks if isinstance(block, Picture)]


def _rendered(page: Page, to: Format, present: set[tuple[Language, str]], order: Sequence[Link]) -> str:
    """`order` leads to each page of this one's kind, as they are to be read."""
    index = () if page.name == INDEX else (Link(words.INDEX.plain(page.language), INDEX),)
    translations = tuple(
        Link(words.LANGUAGE_NAME.plain(language), f"../{language}/{page.name}")
        for language in LANGUAGES
        if language != page.language and (language, page.name) in present
    )
    place = [link.page for link in order].index(page.name)
    previous, following = (
        tuple(Link(phrase.plain(page.language, title=link.text), link.page) for link in links if link.page != INDEX)
        for phrase, links in ((words.PREVIOUS, order[:place][-1:]), (words.NEXT, order[place + 1 : place + 2]))
    )
    navigation = Navigation(index + translations + following, previous + index + following)
    return html.html(page, navigation) if to == "html" else markdown.markdown(page, navigation)
