"""The blocks of a Markdown text: its fences, its indented code, and the marks of its headings, items and rows."""

import re
from bisect import bisect_right

from markdown_it.token import Token

from melon_proofs.notes.regions import BlockKind, Heading
from melon_proofs.notes.sources.blocks import block_kind, kind_with_title, titled_kind
from melon_proofs.notes.sources.markdown.prose import prose_of
from melon_proofs.notes.sources.markdown.rules import Fenced, block_parser, fenced, unindented
from melon_proofs.notes.sources.pages import Closing, Opening, Page, Part
from melon_proofs.notes.sources.running import Mark
from melon_proofs.notes.sources.spans import Kind, Span

_OPTIONS = re.compile(r"[ \t>]*---\n(?:.*\n){0,40}?[ \t>]*---\n|(?:[ \t>]*:[\w-]+:(?:[ \t].*)?\n)*")
_LABEL = re.compile(r"\b(?:label|name): *(\S+)")
_IS_NO_CODE = re.compile(r"\s*(?:\$\$|\\\[|\\begin\{|</?(?:t[dhr]|li|p|div|span|center|figcaption)\b)")
_CALLOUT = re.compile(r"[ \t>]*\[!([\w-]+)\][-+]? *(.*)")
_IS_HIDDEN = re.compile(r"(?:^|[{\s]\.)(?:hidden|content-hidden)(?![\w-])(?!.*(?:when|unless)-)")
_TITLE = re.compile(r"""(?:name|title)=["']([^"']*)|"(.*)"$|^[\w-]+[\[ ](.+?)\]?$""")
_TABLE = re.compile(r"^[^|\n]*+\|.*+\n[ \t>]*+(?=[^\n]*\|)[|: ]*+-[|: -]*+(?:\n[^|\n]*+\|.*+)*+$", re.MULTILINE)
_ROLE = re.compile(r"(?:\{[\w:-]+\})?`([^`<]*+)[^`]*+`")
_HTML_PART = re.compile(r"<(/?)(tr|li)\b[^<>]{0,200}>")
_EQUATION_GAP = re.compile(r"\n[ \t>]*(?=\n)")
_NAMES_A_FILE = ("figure", "image", "raw", "youtube", "contents", "only")
_GATED = ("-start", "-end")  # a pair of empty directives that encloses what is between them


class Structure:
    def __init__(self, page: Page, suffix: str, start: int = 0) -> None:
        """The text before `start` is front matter."""
        self._text, self._lines = page.text, page.lines
        self.fences: list[Span] = []
        self.marks: list[Mark] = []
        self.restructured: set[int] = set()  # the starts of the fences that hold reStructuredText
        self._code: list[tuple[int, int]] = []
        self._divisions: list[tuple[int, BlockKind | None, bool]] = []  # each start, kind, and whether it is hidden
        self._title_at = -1  # where a heading would be the title of a division
        body = "\n" * page.text.count("\n", 0, start) + page.text[start:] + "\n"
        tokens = block_parser(suffix).parse(unindented(body, suffix))
        for token, following in zip(tokens, [*tokens[1:], *tokens[-1:]], strict=True):
            if token.map:
                self._read(token, following, *(self._lines.start(row + 1) for row in token.map))
        self._mark_rows()
        self.fences.sort(key=lambda span: (span.start, -span.end))

    def code_end(self, offset: int) -> int | None:
        index = bisect_right(self._code, offset, key=lambda block: block[0]) - 1
        return self._code[index][1] if index >= 0 and offset < self._code[index][1] else None

    def _read(self, token: Token, following: Token, start: int, end: int) -> None:
        match token.type:
            case "fence":
                self._fence(token, start, end)
            case "division_start":
                self._open_division(token, start, end)
            case "division_end":
                opened_at, kind, is_hidden = self._divisions.pop()
                self.fences.append(Span(Kind.SETUP, opened_at, end, opened_at, end) if is_hidden else _hide(start, end))
                self.marks.append(Mark(start, Closing(kind), opened_at) if kind else Mark(start, "\n\n"))
            case "code_block" if not _IS_NO_CODE.match(token.content):
                self._code.append((start, end))
            case "heading_open" if token.markup.startswith("#") or self._text.count("\n", start, end - 1) == 1:
                if start != self._title_at and not _IS_NO_CODE.match(self._text, start):
                    title = _ROLE.sub(r"\1", following.content)
                    title = prose_of(title, 0, len(title)).strip()
                    self.marks += [Mark(start, Heading(int(token.tag[1]), title)), Mark(end - 1, "\n\n")]
            case "list_item_open":
                self._enclose(start, end, Opening(Part.ITEM))
            case "admonition_open":
                title = token.info.partition('"')[2].strip('" ')
                if kind := titled_kind(title) or block_kind(token.info.partition('"')[0]):
                    self._enclose(start, end, Opening(kind, title))
            case "blockquote_open" if callout := _CALLOUT.match(self._text, start):
                if kind := titled_kind(callout[2]) or block_kind(callout[1]):
                    self._enclose(start, end, Opening(kind, callout[2]))

    def _enclose(self, start: int, end: int, opening: Opening) -> None:
        self.marks += [Mark(start, opening), Mark(end, Closing(opening.what), start)]

    def _options(self, start: int, end: int) -> re.Match[str]:
        found = _OPTIONS.match(self._text, start, max(start, end))
        assert found
        return found

    def _fence(self, token: Token, start: int, end: int) -> None:
        opened, first = fenced(token.info.strip()), self._lines.number(start) + 1
        inner_start, inner_end = self._lines.start(first), self._lines.start(first + token.content.count("\n"))
        argument = self._text.rfind(opened.argument, start, inner_start)
        if opened.is_math:
            options = self._options(inner_start, inner_end)
            labels = tuple(_LABEL.findall(options[0]))
            # From the line break before it, so that the first row loses its quote marks as the others do.
            edges = [options.end() - 1, inner_end]
            if "{math}" in token.info and self._text.find("\\begin", *edges) < 0:  # a blank line parts its equations
                edges[1:1] = [gap.start() for gap in _EQUATION_GAP.finditer(self._text, *edges)]
            parts = [(argument, argument + len(opened.argument))] * bool(opened.argument)
            parts += [part for part in zip(edges, edges[1:], strict=False) if self._text[slice(*part)].strip("\n\t >")]
            cuts = [start, *(part[0] for part in parts[1:]), end]
            for at, part in enumerate(parts):
                self.fences.append(Span(Kind.DISPLAY, cuts[at], cuts[at + 1], *part, literal=True, labels=labels))
            self.fences += [] if parts else [_hide(start, end)]
        elif opened.name == "include" and opened.argument:
            self.fences.append(Span(Kind.INCLUDE, start, end, argument, argument + len(opened.argument)))
        else:
            self.fences.append(Span(Kind.HIDDEN, start, end, inner_start, inner_end))
            if opened.name == "eval-rst":
                self.restructured.add(start)

    def _open_division(self, token: Token, start: int, end: int) -> None:
        opened = fenced(token.info)
        # The argument of a directive is prose, and may hold a formula.
        shown = "" if opened.name in _NAMES_A_FILE or opened.name.endswith(_GATED) else opened.argument
        cut = self._text.rfind(shown, start, end) if shown else end
        self.fences.append(_hide(start, cut))
        if (past := self._options(end, len(self._text)).end()) > end:
            self.fences.append(_hide(end, past))
        kind, title = _block_of(opened, shown)
        if kind:
            self.marks.append(Mark(start, Closing(kind) if opened.name.endswith("-end") else Opening(kind, title)))
        self.marks.append(Mark(end if shown else start, "\n\n"))
        self._title_at = end if kind else -1
        self._divisions.append(
            (start, None if opened.name.endswith(_GATED) else kind, bool(_IS_HIDDEN.search(token.info)))
        )

    def _mark_rows(self) -> None:
        for table in _TABLE.finditer(self._text) if "|" in self._text else ():
            for row in re.compile(".+").finditer(self._text, *table.span()):
                self._enclose(*row.span(), Opening(Part.ROW))
        for tag in _HTML_PART.finditer(self._text):
            part = Part.ROW if tag[2] == "tr" else Part.ITEM
            self.marks.append(Mark(tag.start(), Closing(part) if tag[1] else Opening(part)))


def _hide(start: int, end: int) -> Span:
    return Span(Kind.HIDDEN, start, end, start, start)


def _block_of(opened: Fenced, argument: str) -> tuple[BlockKind | None, str]:
    found = _TITLE.search(opened.attributes)
    title = argument or (found[found.lastindex or 0] if found else "")
    kind = block_kind(f"{opened.name} {opened.attributes.replace(title, '')}")
    return kind_with_title(kind, title), title
