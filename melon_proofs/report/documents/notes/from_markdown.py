"""Markdown, notebooks and plain text as blocks. Each formula gives way to a slot, and the rest is parsed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from melon_proofs.notes.regions import Position
from melon_proofs.notes.sources.blocks import block_kind
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.markdown.notebook import cells_of
from melon_proofs.notes.sources.markdown.reader import FRONT_MATTER
from melon_proofs.notes.sources.markdown.rules import fenced, parser, unindented
from melon_proofs.notes.sources.pages import Page
from melon_proofs.report.documents.notes import words
from melon_proofs.report.documents.notes.marking import Marker, has_slot, slot, without_slots
from melon_proofs.report.documents.page import (
    Block,
    Code,
    Emphasis,
    Heading,
    Inline,
    Listed,
    Listing,
    Paragraph,
    Quote,
    Strong,
    Table,
    Text,
    plain,
)

_TITLE = re.compile(r"""^title *[:=] *["']?(.*?)["']? *$""", re.MULTILINE)
_OPTIONS = re.compile(r"\A(?::[\w-]+:.*\n?)+")
_CHINESE = re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")


def level_of(depth: int) -> Literal[1, 2, 3, 4]:
    return 1 if depth <= 1 else 2 if depth == 2 else 3 if depth == 3 else 4


def blocks_of_file(file: str, marker: Marker) -> Iterator[Block]:
    text, suffix = text_of(Path(file)), Path(file).suffix.lower()
    cells = list(cells_of(text)) if suffix == ".ipynb" else [(0, "markdown", text)]
    for cell, kind, source in cells:
        if kind != "markdown":
            yield from [Listing(source)] if source.strip() else []
        elif suffix in (".txt", ""):
            for line in _with_slots(Page(source, file), marker).split("\n"):
                yield from marker.paragraphs([line])
        else:
            yield from _Markdown(marker).blocks(_with_slots(Page(source, file, cell or None), marker), suffix)


def _with_slots(page: Page, marker: Marker) -> str:
    def offset(position: Position) -> int:
        return page.lines.start(position.line) + position.column

    text, pieces, position = without_slots(page.text), [], 0
    for number in marker.regions_in(page.file, page.cell):
        region = marker.note.regions[number]
        start, end = max(offset(region.outer_start), position), offset(region.outer_end)
        # A fence starts with the marks of its quote or its item, and they stay.
        marks = re.match(r"(?:>\s*|[-*+]\s+|\d+[.)]\s+)*(?=[`~:]{3})|", text[start:end])
        pieces += [text[position : start + (marks.end() if marks else 0)], slot(number)]
        position = max(end, start)
    return "".join(pieces) + text[position:]


class _Markdown:
    def __init__(self, marker: Marker) -> None:
        self._marker = marker

    def blocks(self, text: str, suffix: str) -> Iterator[Block]:
        if front := FRONT_MATTER.match(text):
            text = text[front.end() :]
            if title := _TITLE.search(front[0]):
                yield Heading(1, (title[1],))
        # Raw HTML is not parsed, and so stays text.
        markdown = parser(suffix).enable("table").disable(["html_block", "html_inline"])
        tokens = markdown.parse(unindented(text, suffix))
        yield from self._all(SyntaxTreeNode(tokens).children)

    def _all(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
        """What stands between the two lines of a division is set off as a quote."""
        levels: list[list[Block]] = [[]]
        for before, node in zip([None, *nodes], nodes, strict=False):
            if node.type == "division_start":
                levels.append(list(self._label(node.info)))
            elif node.type == "division_end" and len(levels) > 1:
                inner = levels.pop()
                inner = [replace(block, level=4) if isinstance(block, Heading) else block for block in inner]
                levels[-1] += [Quote(tuple(inner))] if inner else []
            elif before and before.type == "division_start" and node.type == "paragraph":
                first = node.children[0]
                has_more = _OPTIONS.sub("", first.content) or has_slot(first.content)
                levels[-1] += self._block(node) if has_more else ()
            else:
                levels[-1] += self._block(node)
        yield from (block for level in levels for block in level)

    def _label(self, info: str) -> Iterator[Block]:
        opened = fenced(info)
        kind = block_kind(f"{opened.name} {opened.attributes}")
        label = self._marker.voice.plain(words.BLOCKS[kind]) if kind else opened.name.strip("{}.#=")
        if not opened.name.endswith("-end"):
            yield from self._marker.paragraphs([Strong(label), " ", opened.argument])

    def _block(self, node: SyntaxTreeNode) -> Iterator[Block]:
        marker = self._marker
        match node.type:
            case "paragraph":
                yield from marker.paragraphs(self._text(node))
            case "heading":
                depth = int(node.tag[1]) if node.parent and node.parent.is_root else 4
                yield Heading(level_of(depth), marker.line(self._text(node)))
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Listed(tuple(tuple(self._all(item.children)) for item in node.children), start)
            case "list_item":  # one of Pandoc's, which keeps its letter
                label = node.info.split()[0]
                body = list(self._all(node.children))
                if body and isinstance(body[0], Paragraph):
                    body[0] = Paragraph((label, " ", *body[0].text))
                yield Listed((tuple(body),))
            case "blockquote":
                yield Quote(tuple(self._all(node.children)))
            case "admonition":
                yield Quote((*marker.paragraphs([Strong(node.info.lstrip("!?=+ "))]), *self._all(node.children)))
            case "table":
                header, *rows = (
                    tuple(marker.line(self._text(cell)) for cell in row.children)
                    for part in node.children
                    for row in part.children
                )
                yield Table(header, tuple(rows))
            case "fence" | "code_block" if has_slot(node.content):
                yield from marker.paragraphs([node.content])
            case "fence" | "code_block":
                yield Listing(node.content if node.content.strip() else node.info)
        yield from marker.waiting()

    def _text(self, node: SyntaxTreeNode, style: type[Strong] | type[Emphasis] | None = None) -> Text:
        parts: list[Inline] = []
        for child in node.children:
            match child.type:
                case "text":
                    parts.append(style(child.content) if style else child.content)
                case "code_inline":
                    parts.append(Code(child.content))
                case "softbreak" | "hardbreak":  # in Chinese, the end of a line is no space
                    parts += [] if _CHINESE.match(plain(tuple(parts[-1:]))[-1:]) else [" "]
                case "image":
                    parts += self._marker.voice.say(
                        words.IMAGE, text=self._text(child) or str(child.attrs["src"])[:100]
                    )
                case _:
                    parts += self._text(child, {"strong": Strong, "em": style or Emphasis}.get(child.type, style))
        return tuple(parts)
