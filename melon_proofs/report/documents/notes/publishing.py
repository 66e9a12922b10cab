"""`melon docs NOTES`: a page for each note, under a summary of what was checked."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from melon_proofs.claims.authoring.words import Language
from melon_proofs.notes.regions import CannotRead
from melon_proofs.notes.sources.files import Source
from melon_proofs.report.documents import folder, html, markdown, pdf
from melon_proofs.report.documents.notes import words
from melon_proofs.report.documents.notes.from_items import blocks_of_items
from melon_proofs.report.documents.notes.from_markdown import blocks_of_file, level_of
from melon_proofs.report.documents.notes.marking import Marker, tally
from melon_proofs.report.documents.page import (
    INDEX,
    Block,
    Bullets,
    Code,
    DocumentError,
    Heading,
    Link,
    Navigation,
    Page,
    Paragraph,
    Quote,
    Text,
)
from melon_proofs.report.documents.publish import Format
from melon_proofs.report.documents.voice import Voice
from melon_proofs.report.findings import Findings
from melon_proofs.results import StepResult, Verdict

_CHINESE = re.compile("[\u3400-\u9fff]")
_ENGLISH = re.compile("[A-Za-z]{3,}")


def written_before(out: Path, to: Format) -> set[Path]:
    """The pages in the folder, which are no notes. It also refuses what need not wait for a long check."""
    if to == "pdf":
        pdf.require_extra()
    return {(out / name).resolve() for name in folder.read_manifest(out).files}


def publish_notes(
    sources: Sequence[Source], findings: Findings, out: Path, to: Format, asked: Language | None, paths: Sequence[str]
) -> Path:
    """Returns the file to open first."""
    by_file: dict[str | None, list[StepResult]] = defaultdict(list)
    for step in findings.steps:
        by_file[step.file].append(step)
    steps = [[step for file in _files(source) for step in by_file[file]] for source in sources]
    # The index of a site of claims in the same folder is left alone.
    index = f"notes-{INDEX}" if folder.read_manifest(out).lessons else INDEX
    has_index = len(sources) > 1 or bool(findings.unreadable)
    names = _page_names(sources, {index, INDEX, "readme"} if has_index else set())
    pages = [_page(*each, asked) for each in zip(sources, steps, names, strict=True)]
    if has_index:
        voice = Voice(asked or _language_of(sources))
        pages.insert(0, _index(index, sources, steps, names, findings, voice))
    files = _rendered(pages, to, _safe(Path(os.path.abspath(paths[0])).stem) if len(paths) == 1 else "notes")
    folder.write(out, files, {})
    return out / next(iter(files))


def _rendered(pages: Sequence[Page], to: Format, name: str) -> dict[str, bytes]:
    if to == "pdf":
        return {f"{name}.pdf": pdf.pdf(pages, {})}
    first, *others = pages
    back = {page.name: Navigation((Link(words.NOTES.plain(page.language), first.name),)) for page in others}
    back[first.name] = Navigation()
    if to == "md":
        texts = {markdown.file_of(page.name): markdown.markdown(page, back[page.name]) for page in pages}
    else:
        texts = {html.file_of(page.name): html.html(page, back[page.name], "", not others) for page in pages}
        texts |= {html.STYLE_SHEET: html.style_sheet()} if others else {}
    return {file: text.encode() for file, text in texts.items()}


def _files(source: Source) -> list[str]:
    return list(dict.fromkeys([source.note.file, *(region.file for region in source.note.regions)]))


def _safe(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")[-60:] or "notes"


def _short_paths(sources: Sequence[Source]) -> list[Path]:
    """Below the folder that all share."""
    paths = [Path(os.path.abspath(source.note.file)) for source in sources]
    top = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(top) for path in paths]


def _page_names(sources: Sequence[Source], taken: set[str]) -> list[str]:
    """Many file systems do not tell capitals from small letters."""
    names = []
    for path in _short_paths(sources):
        name = wanted = _safe(str(path.with_suffix("")))
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{wanted}-{number}"
        taken.add(name.casefold())
        names.append(name)
    return names


def _language_of(sources: Sequence[Source]) -> Language:
    text = " ".join(item for source in sources for item in source.items if isinstance(item, str))
    return "zh" if len(_CHINESE.findall(text)) > len(_ENGLISH.findall(text)) else "en"


def _page(source: Source, steps: list[StepResult], name: str, asked: Language | None) -> Page:
    voice, file = Voice(asked or _language_of([source])), source.note.file
    marker = Marker(source.note, steps, voice, name)
    if Path(file).suffix.lower() in (".tex", ".rst"):
        blocks = blocks_of_items(source.items, marker)
    else:
        try:
            blocks = [block for each in _files(source) for block in blocks_of_file(each, marker)]
        except CannotRead as error:
            raise DocumentError(f"{file} cannot be read again: {error}") from error
    blocks += marker.left_over()
    title: Text = (Path(file).name,)
    first = next((block for block in blocks if isinstance(block, Heading)), None)
    if first and first.level == 1:
        title = first.text
        blocks.remove(first)
    if any(isinstance(block, Heading) and block.level == 1 for block in blocks):
        blocks = [
            replace(each, level=level_of(each.level + 1)) if isinstance(each, Heading) else each for each in blocks
        ]
    summary = [Paragraph((Code(file), " ", *tally(steps, voice))), *_coverage(steps, voice)]
    summary += [Bullets(tuple(marker.findings))] if marker.findings else []
    return Page(name, voice.language, title, (Quote(tuple(summary), is_boxed=True), *blocks))


def _coverage(steps: Sequence[StepResult], voice: Voice) -> Iterator[Block]:
    claims = [step for step in steps if step.verdict is not Verdict.GIVEN]
    checked = sum(step.verdict.holds or step.verdict is Verdict.REFUTED for step in claims)
    phrase = words.ALL_CHECKED if checked == len(claims) else words.COVERAGE
    said = voice.sentences(
        voice.say(phrase, checked=f"{checked:,}", claims=f"{len(claims):,}") if claims else (),
        voice.say(words.ON_TRUST) if len(claims) < len(steps) else (),
    )
    yield Paragraph(said or voice.say(words.NO_MATH))


def _index(
    name: str,
    sources: Sequence[Source],
    steps: Sequence[list[StepResult]],
    names: Sequence[str],
    findings: Findings,
    voice: Voice,
) -> Page:
    blocks: list[Block] = [Paragraph(tally(findings.steps, voice)), *_coverage(findings.steps, voice)]
    if findings.unreadable:
        lost = (voice.say(words.UNREADABLE, file=Code(each.file), cause=each.cause) for each in findings.unreadable)
        blocks.append(Bullets(tuple(lost)))
    lines = (
        (Link(path.as_posix(), page), " ", *tally(own, voice))
        for path, own, page in zip(_short_paths(sources), steps, names, strict=True)
    )
    blocks += [Bullets(tuple(lines))]
    return Page(name, voice.language, voice.say(words.NOTES), tuple(blocks))
