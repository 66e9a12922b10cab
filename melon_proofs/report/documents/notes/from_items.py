"""TeX and reStructuredText as blocks, from what their readers found: prose without its styles, and its structure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from textwrap import dedent

from melon_proofs.notes import regions
from melon_proofs.notes.regions import BlockKind, Region
from melon_proofs.notes.sources.pages import Closing, Item, Opening, Part, Verbatim, is_shown
from melon_proofs.report.documents.notes import words
from melon_proofs.report.documents.notes.from_markdown import level_of
from melon_proofs.report.documents.notes.marking import Marker, slot, without_slots
from melon_proofs.report.documents.page import (
    Block,
    Code,
    Heading,
    Inline,
    Listed,
    Listing,
    Quote,
    Strong,
    Table,
    Text,
)

_BLANK_LINE = re.compile(r"\n\s*\n")
_REFERENCE = re.compile(r"\\eqref\{([^{}]*)\}")
_DEEPEST = 20


@dataclass
class _Level:
    what: BlockKind | Part | None
    blocks: list[Block] = field(default_factory=list)


def blocks_of_items(items: tuple[Item, ...], marker: Marker) -> list[Block]:
    builder, numbers = _Builder(marker), count()
    top = min((item.level for item in items if isinstance(item, regions.Heading)), default=1)
    has_title = sum(isinstance(item, regions.Heading) and item.level == top for item in items) == 1
    for item in items:
        match item:
            case str():
                builder.prose(_REFERENCE.sub(r"(\1)", without_slots(item)))
            case Region() if is_shown(item):
                builder.text.append(slot(next(numbers)))
            case Verbatim(text) if "\n" in text:
                builder.add(Listing(dedent(text)))
            case Verbatim(text):
                builder.text.append(Code(without_slots(text)))
            case regions.Heading(level):
                builder.end_paragraph()
                builder.depth = level - top + 2 - has_title
            case Opening():
                builder.open(item)
            case Closing(what):
                builder.close(what)
    return builder.finished()


class _Builder:
    def __init__(self, marker: Marker) -> None:
        self._marker, self._levels = marker, [_Level(None)]
        self.text: list[Inline] = []
        self.depth: int | None = None  # of the heading whose words come next

    def prose(self, text: str) -> None:
        first, *others = [text] if self._levels[-1].what is Part.ROW else _BLANK_LINE.split(self._line_end() + text)
        self.text.append(first)
        for paragraph in others:
            self.end_paragraph()
            self.text.append(paragraph)

    def _line_end(self) -> str:
        """A blank line may start in the piece of prose before."""
        spaces = ""
        while self.text and isinstance(self.text[-1], str) and not self.text[-1].strip():
            spaces += str(self.text.pop())
        last = self.text[-1] if self.text else ""
        return "\n" * (isinstance(last, str) and last.rstrip(" ").endswith("\n")) + spaces

    def add(self, block: Block) -> None:
        self.end_paragraph()
        self._levels[-1].blocks.append(block)

    def end_paragraph(self) -> None:
        text, self.text, blocks = self.text, [], self._levels[-1].blocks
        if self.depth is None:
            blocks += self._marker.paragraphs(text)
        elif any(part.strip() if isinstance(part, str) else part for part in text):
            heading = Heading(level_of(self.depth if len(self._levels) == 1 else 4), self._marker.line(text))
            blocks += [heading, *self._marker.waiting()]
            self.depth = None

    def open(self, opening: Opening) -> None:
        self.end_paragraph()
        if len(self._levels) < _DEEPEST:
            self._levels.append(_Level(opening.what))
        if isinstance(opening.what, BlockKind):
            self.text += [Strong(self._marker.voice.label(self._marker.voice.plain(words.BLOCKS[opening.what]))), " "]

    def close(self, what: BlockKind | Part | None) -> None:
        if self._levels[-1].what is not what:
            return
        cells = tuple(self._cells()) if what is Part.ROW else ()
        self.end_paragraph()
        body, outer = tuple(self._levels.pop().blocks), self._levels[-1].blocks
        if what is Part.ROW:
            _add_row(outer, cells)
            outer += body
        elif what is Part.ITEM and outer and isinstance(outer[-1], Listed):
            outer[-1] = Listed((*outer[-1].items, body))
        else:
            outer.append(Listed((body,)) if what is Part.ITEM else Quote(body))

    def _cells(self) -> Iterator[Text]:
        cells: list[list[Inline]] = [[]]
        for part in self.text:
            first, *others = part.split("|") if isinstance(part, str) else [part]
            cells[-1].append(first)
            cells += ([other] for other in others)
        self.text = []
        return map(self._marker.line, cells)

    def finished(self) -> list[Block]:
        while len(self._levels) > 1:
            self.close(self._levels[-1].what)
        self.end_paragraph()
        return self._levels[0].blocks


def _add_row(blocks: list[Block], cells: tuple[Text, ...]) -> None:
    if not any(part.strip() if isinstance(part, str) else part for cell in cells for part in cell):
        return
    last = blocks[-1] if blocks else None
    if isinstance(last, Table) and len(last.header) == len(cells):
        blocks[-1] = Table(last.header, (*last.rows, cells))
    else:
        blocks.append(Table(((),) * len(cells), (cells,)))
