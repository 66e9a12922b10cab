"""The math of reStructuredText. Docutils parses it, and its nodes are found again in the text for their places.

Every directive is first disguised as a comment. So docutils runs none, and includes no file, and the content of those
that only Sphinx knows is kept.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from textwrap import dedent
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead, Heading
from melon_proofs.notes.sources.blocks import block_kind, kind_with_title, stressed
from melon_proofs.notes.sources.delimiters import Scanner, Syntax
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.markdown.rules import CODE
from melon_proofs.notes.sources.pages import Closing, Item, Opening, Page, Part, Range
from melon_proofs.notes.sources.running import Mark, RunningText
from melon_proofs.notes.sources.spans import Kind, Span

_DIRECTIVE = re.compile(r"\.\.[ \t]++(?:\|[^|\n]+\|[ \t]++)?[\w.+:-]+? ?::(?=\s|$)")
_DISGUISED = re.compile(r"\.\. (?:/[^|\n]+/ +)?([\w.+:-]+?) ?:;(?=\s|$)(.*)((?:\n *:[\w-]+:(?: .*)?$)*)", re.MULTILINE)
_ROLE = re.compile(r"(?::([\w:-]+):)?`(.*)`(?::([\w:-]+):)?", re.DOTALL)
_LABEL = re.compile(r":(?:label|name): *(\S+)")
_TEXT_ENVIRONMENT = re.compile(r"\\begin\{(?:algorithm|tabular|itemize|enumerate)")
_WORD = re.compile(r"\S+")
_EQUATION = re.compile(r"\S.*(?:\n.*\S.*)*")
_MARKUP = re.compile(
    r"^[ \t]*+(?:([^\w\s])\1{2,}+$|[-+=| ]{4,}+$|(?:[-*+]|(?:\d{1,3}|#)[.)])[ \t]+|\.\. .*|:[\w-]+:(?: .*)?$)?[ \t]*"
    r"|\*\*(?P<stressed>[^*\n]{1,40})\*\*|\*+|:[\w:-]+:(?=`)|\s*<[^<>\s]+>(?=`)|`+_{0,2}|\\ |(?<=:):$",
    re.MULTILINE,
)
_LISTINGS = ("code", "code-block", "sourcecode", "parsed-literal", "doctest", "ipython")
_UNTYPESET = {*CODE, "highlight", "autosummary", "meta", "role", "unicode"}


def read_rst(
    page: Page, macros: Macros, include: Callable[[str], Iterable[Item]], math_by_default: bool
) -> Iterator[Item]:
    walk = Walk(page.text, 0, len(page.text), math_by_default)
    return RunningText(page, macros, _prose_of, include).items(walk.spans(), walk.marks)


def _prose_of(text: str, start: int, end: int) -> str:
    pieces = []
    for found in _MARKUP.finditer(text, start, end):
        pieces += [text[start : found.start()], stressed(found["stressed"]) if found["stressed"] else ""]
        start = found.end()
    return "".join(pieces) + text[start:end]


def _disguised(found: re.Match[str]) -> str:
    """Of the same length, so that offsets stay."""
    return found[0].replace("|", "/")[:-1] + ";"


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = limits.FILE_BYTES
    return settings


class _Located:
    """A node's text, with the place in the file of each of its words."""

    def __init__(self, starts: list[int], places: list[int]) -> None:
        self._starts, self._places = starts or [0], places

    def range(self, start: int, end: int) -> Range:
        return self._place(start), self._place(end - 1) + 1

    def _place(self, offset: int) -> int:
        index = max(bisect_right(self._starts, offset) - 1, 0)
        return self._places[index] + offset - self._starts[index]


class Walk:
    """The spans and the marks of a stretch of text."""

    def __init__(self, text: str, start: int, end: int, math_by_default: bool = False) -> None:
        self._text = "\n" * start + _DIRECTIVE.sub(_disguised, text[start:end])
        self._cursor, self._math_by_default = start, math_by_default
        self._spans: list[Span] = []
        self.marks: list[Mark] = []
        self._parse(self._text[start:], 0)

    def spans(self) -> Iterator[Span]:
        """The spans in order. The cells of a grid table can interleave, and then one starts where the last ended."""
        start = 0
        for span in sorted(self._spans, key=lambda span: span.start):
            first, start = max(span.start, start), max(span.end, start)
            yield replace(span, start=first, end=start, literal=True)

    def _parse(self, text: str, depth: int) -> None:
        document = utils.new_document("", _settings())
        try:
            Parser().parse(dedent(text), document)
            self._visit(document, 0, depth)
        except RecursionError as error:
            raise CannotRead("its blocks are nested too deep") from error

    def _visit(self, node: nodes.Element, level: int, depth: int) -> None:
        if isinstance(node, nodes.comment):
            self._explicit(".. " + node.astext(), depth)
        elif isinstance(node, nodes.literal_block | nodes.doctest_block):
            self._add(Kind.CODE, self._locate(node.rawsource), 0, len(node.rawsource))
        elif isinstance(node, nodes.TextElement):
            self._inline(node, level)
        else:
            part = Part.ROW if isinstance(node, nodes.row) else Part.ITEM if isinstance(node, nodes.list_item) else None
            start = furthest = self._cursor
            for child in node.children:
                if isinstance(child, nodes.Element) and not isinstance(child, nodes.system_message):
                    if part is Part.ROW and self._is_tall(start):
                        self._cursor = start
                    self._visit(child, level + isinstance(child, nodes.section), depth)
                    furthest = max(furthest, self._cursor)
            self._cursor = furthest
            if part:
                self.marks += [Mark(start, Opening(part)), Mark(furthest, Closing(part))]

    def _is_tall(self, start: int) -> bool:
        """Whether the cells of a row that were read so far take several lines, so that the next starts above."""
        return len(re.findall(r"\n.*\w", self._text[start : self._cursor])) > 1

    def _locate(self, raw: str) -> _Located:
        starts, places = [], []
        for word in _WORD.finditer(raw):
            place = self._text.find(word[0], self._cursor, self._cursor + limits.FORMULA_CHARACTERS + len(word[0]))
            starts.append(word.start())
            places.append(self._cursor if place < 0 else place)
            self._cursor = self._cursor if place < 0 else place + len(word[0])
        return _Located(starts, places or [self._cursor])

    def _add(
        self, kind: Kind, located: _Located, start: int, end: int, margins: Range = (0, 0), label: str = ""
    ) -> None:
        if start < end:
            outer, inner = located.range(start - margins[0], end + margins[1]), located.range(start, end)
            self._spans.append(Span(kind, *outer, *inner, labels=(label,) if label else ()))

    def _inline(self, node: nodes.TextElement, level: int) -> None:
        raw, position = node.rawsource, 0
        located = self._locate(raw)
        if isinstance(node, nodes.title):
            self.marks.append(Mark(located.range(0, 1)[0], Heading(level, node.astext())))
        for child in node.children:
            written = getattr(child, "rawsource", "")
            if not written or (start := raw.find(written, position)) < 0:
                continue
            position = start + len(written)
            role = _ROLE.fullmatch(written)
            name = role and (role[1] or role[3] or "math" * self._math_by_default)
            if isinstance(child, nodes.literal):
                self._add(Kind.CODE, located, start + 2, position - 2, (2, 2))
            elif role and name in ("math", "eq", "math:numref"):
                margins = role.start(2), len(written) - role.end(2)
                kind = Kind.INLINE if name == "math" else Kind.REFERENCE
                self._add(kind, located, start + role.start(2), start + role.end(2), margins)

    def _explicit(self, raw: str, depth: int) -> None:
        """A comment, or a directive in its disguise."""
        found = _DISGUISED.match(raw)
        name, argument = (found[1].lower(), found[2].strip()) if found else ("", "")
        if found and name in _LISTINGS and (content := raw[found.end() :].strip()):
            start = raw.index(content, found.end())
            self._add(Kind.CODE, self._locate(raw), start, start + len(content), (start, 0))
        elif not found or name in _UNTYPESET or depth > limits.NESTING:
            self._add(Kind.HIDDEN if found else Kind.COMMENT, self._locate(raw), 3, len(raw), (3, 0))
        elif name == "math":
            self._equations(raw, found)
        elif name in ("include", "default-role"):
            self._math_by_default = argument == "math" if name == "default-role" else self._math_by_default
            kind = Kind.INCLUDE if name == "include" else Kind.HIDDEN
            self._add(kind, self._locate(raw), found.start(2), found.end(2), (found.start(2), 0))
        else:
            start = self._locate(raw[: found.start(2)]).range(0, 1)[0]
            block = kind_with_title(block_kind(name), argument)
            self._parse(argument + "\n" * bool(found[3]) + raw[found.end() :], depth + 1)
            if block:
                self.marks += [Mark(start, Opening(block, argument)), Mark(self._cursor, Closing(block))]

    def _equations(self, raw: str, found: re.Match[str]) -> None:
        """A blank line parts the equations of one directive, unless they are in an environment."""
        located, label = self._locate(raw), _LABEL.search(found[3])
        text = " " * found.start(2) + found[2] + re.sub(".", " ", found[3]) + raw[found.end() :]
        if _TEXT_ENVIRONMENT.search(text):  # the directive is also used to typeset pseudo-code
            for span in Scanner(text, Syntax.TEX).spans(0, len(text)):
                margins = span.inner_start - span.start, span.end - span.inner_end
                self._add(span.kind, located, span.inner_start, span.inner_end, margins)
            return
        parts = [part.span() for part in _EQUATION.finditer(text)]
        if "\\begin" in text and not (found[2].strip() and found[3]):
            parts = [(parts[0][0], parts[-1][1])]
        for number, (start, end) in enumerate(parts):
            self._add(Kind.DISPLAY, located, start, end, (0 if number else start, 0), label[1] if label else "")
