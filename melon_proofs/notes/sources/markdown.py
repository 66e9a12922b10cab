"""The math of a Markdown text: the parser marks the blocks, and one scan reads what is not code."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from melon_proofs.notes.regions import Region
from melon_proofs.notes.sources.delimiters import Kind, Scanner, Span
from melon_proofs.notes.sources.macros import Macros, refusal_in
from melon_proofs.notes.sources.pages import Item, Lines, Page, Section

_BLOCK_PARSER = MarkdownIt("commonmark").disable(["inline", "text_join", "reference"])
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:(?:.*\n){1,200}?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_PROSE_FENCE = re.compile(r"\{(?:note|tip|hint|important|warning|caution|admonition|margin|dropdown|prf:\w+)\}")
_FENCE_OPTIONS = re.compile(r"(?:[ \t>]*:[\w-]+:.*\n)*")
_ADMONITION = re.compile(r"\s*(?:!!!|\?\?\?|===|:::)")
_STARTS_AS_MATH = re.compile(r"\s*(?:\$\$|\\\[|\\begin\{)")
_CONTAINERS = re.compile(r"(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){0,40}")
# After a digit, authors mean per cent; the formula reader decides.
_TEX_COMMENT = re.compile(r"(\\[\\%]|\d ?%)|%.*")
_ONLY_PUNCTUATION = re.compile(r"[ \t.,;:。，；：]*")


@dataclass
class _Blocks:
    fences: list[Span] = field(default_factory=list)
    indented: list[tuple[int, int]] = field(default_factory=list)
    headings: list[int] = field(default_factory=list)

    def code_end(self, offset: int) -> int | None:
        index = bisect_right(self.indented, offset, key=lambda block: block[0]) - 1
        return self.indented[index][1] if index >= 0 and offset < self.indented[index][1] else None


def read_markdown(page: Page, macros: Macros) -> Iterator[Item]:
    lines = Lines(page.text)
    blocks = _blocks(page.text, lines)
    return items_of(page, lines, _spans(page.text, blocks, macros), blocks.headings, macros)


def items_of(page: Page, lines: Lines, spans: Iterable[Span], headings: list[int], macros: Macros) -> Iterator[Item]:
    """The prose, headings, comments and formulas of a text whose spans and headings are known."""
    text, position, after_math = page.text, 0, False
    for span in spans:
        if bisect_right(headings, span.start) > bisect_right(headings, position - 1):
            yield Section()
        yield text[position : span.start]
        if span.kind is Kind.COMMENT:
            trailing = after_math and _ONLY_PUNCTUATION.fullmatch(text, position, span.start) is not None
            trailing = trailing and not text[span.end : span.end + 80].partition("\n")[0].strip()
            if item := page.directive(text[span.inner_start : span.inner_end], lines.number(span.start), trailing):
                yield item
        elif span.kind is not Kind.HIDDEN:
            yield _region(page, lines, span, macros)
        position, after_math = span.end, span.kind in (Kind.INLINE, Kind.DISPLAY)
    if headings and headings[-1] >= position:
        yield Section()
    yield text[position:]


def _region(page: Page, lines: Lines, span: Span, macros: Macros) -> Region:
    latex = page.text[span.inner_start : span.inner_end]
    if "\n" in latex:
        # Only as many `>` are quote marks as the opening line has: a further one is a relation.
        containers = _CONTAINERS.match(page.text, lines.start(lines.number(span.start)), span.start + 200)
        depth = containers[0].count(">") if containers else 0
        latex = re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}[ \t]*", "\n", latex)
    latex = _TEX_COMMENT.sub(lambda found: found[1] or "", latex)
    expanded = latex if span.refusal else macros.expand(latex)
    refusal = span.refusal or refusal_in(expanded)
    return page.region(
        latex if refusal else expanded, lines.number(span.inner_start), span.kind is Kind.DISPLAY, refusal
    )


def _spans(text: str, blocks: _Blocks, macros: Macros) -> Iterator[Span]:
    scanner, position = Scanner(text, macros), 0
    for fence in blocks.fences:
        if fence.start >= position:
            yield from scanner.spans(position, fence.start, blocks.code_end)
            yield fence
            position = fence.end
    yield from scanner.spans(position, len(text), blocks.code_end)


def _blocks(text: str, lines: Lines) -> _Blocks:
    blocks, count = _Blocks(), text.count("\n")

    def offset(row: int) -> int:
        return lines.start(row + 1) if row <= count else len(text)

    if front := _FRONT_MATTER.match(text):
        blocks.fences.append(Span(Kind.HIDDEN, 0, front.end(), 0, 0))
    last_paragraph = ""
    for token in _BLOCK_PARSER.parse(text + "\n"):
        if token.map is None:
            continue
        first, past = token.map
        start, end = offset(first), offset(past)
        inner_end = offset(first + 1 + token.content.count("\n"))
        language = token.info.strip().lower()
        if token.type == "fence" and language.partition(" ")[0] in ("math", "{math}", "katex"):
            options = _FENCE_OPTIONS.match(text, offset(first + 1), inner_end)
            # From the line break before it, so that the first row loses its quote marks as the others do.
            inner_start = options.end() - 1 if options else inner_end
            blocks.fences.append(Span(Kind.DISPLAY, start, end, inner_start, inner_end))
        elif token.type == "fence" and _PROSE_FENCE.match(language):
            for edge in ((start, offset(first + 1)), (inner_end, end)):
                blocks.fences.append(Span(Kind.HIDDEN, *edge, *edge))
        elif token.type == "fence":
            blocks.fences.append(Span(Kind.HIDDEN, start, end, start, start))
        elif token.type == "code_block":
            if not _STARTS_AS_MATH.match(token.content) and not _ADMONITION.match(last_paragraph):
                blocks.indented.append((start, end))
        elif token.type == "heading_open" and (token.markup.startswith("#") or past - first == 2):
            blocks.headings += [] if _STARTS_AS_MATH.match(text, start) else [start]
        elif token.type == "inline":
            last_paragraph = token.content
    return blocks
