"""The math of a Markdown text: the parser marks the blocks, and one scan reads what is not code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from melon_proofs.notes.sources.delimiters import Scanner, Syntax
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.macros.sites import definitions_of_yaml
from melon_proofs.notes.sources.markdown.prose import prose_of
from melon_proofs.notes.sources.markdown.structure import Structure
from melon_proofs.notes.sources.pages import Item, Page
from melon_proofs.notes.sources.running import RunningText
from melon_proofs.notes.sources.spans import Kind, Span

FRONT_MATTER = re.compile(
    r"""---[ \t]*\n(?P<yaml>(?:\#.*\n){0,20}["']?[\w-]+["']?:(?:.*\n){1,500}?)(?:---|\.\.\.)[ \t]*$"""
    r"|\+\+\+[ \t]*\n[\w-]+ *=(?:.*\n){1,500}?\+\+\+[ \t]*$",
    re.MULTILINE,
)


class Neighbours(Protocol):
    """The other files that a page may ask for."""

    def lent_text(self, path: Path) -> str: ...

    def included(self, name: str, caller: Path, macros: Macros) -> Iterator[Item]: ...


def read_markdown(page: Page, macros: Macros, neighbours: Neighbours) -> Iterator[Item]:
    path, front = Path(page.file), FRONT_MATTER.match(page.text)
    for definition in definitions_of_yaml(front and front["yaml"] or "", path.parent, neighbours.lent_text):
        macros.expand(definition)
    start = front.end() if front else 0
    structure = Structure(page, path.suffix.lower(), start)
    running = RunningText(page, macros, prose_of, lambda name: neighbours.included(name, path, macros))
    return running.items(_spans(page.text, start, structure, macros), structure.marks)


def _spans(text: str, position: int, structure: Structure, macros: Macros) -> Iterator[Span]:
    scanner, end = Scanner(text, Syntax.MARKDOWN, macros), len(text)
    yield Span(Kind.HIDDEN, 0, position, 0, 0)
    for fence in [*structure.fences, Span(Kind.HIDDEN, end, end, end, end)]:
        for span in scanner.spans(position, fence.start, structure.code_end):
            yield span
            position = span.end
        if fence.start >= position:
            yield from _restructured(text, fence) if fence.start in structure.restructured else [fence]
            position = fence.end


def _restructured(text: str, fence: Span) -> Iterator[Span]:
    from melon_proofs.notes.sources.rst import Walk

    yield Span(Kind.HIDDEN, fence.start, fence.inner_start, 0, 0)
    yield from Walk(text, fence.inner_start, fence.inner_end).spans()
    yield Span(Kind.HIDDEN, fence.inner_end, fence.end, 0, 0)
