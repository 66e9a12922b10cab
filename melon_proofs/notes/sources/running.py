"""The items of Markdown, reStructuredText or plain text, once its spans and its structure are known."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import assert_never

from melon_proofs.notes.regions import Heading, Region
from melon_proofs.notes.sources.escapes import from_address, unescaped, without_comments
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.macros.sites import definitions_in
from melon_proofs.notes.sources.pages import Closing, Item, Label, Opening, Page, Verbatim
from melon_proofs.notes.sources.spans import Kind, Span

_CONTAINERS = re.compile(r"(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){0,40}")
_ONLY_PUNCTUATION = re.compile(r"[ \t.,;:。，；：]*")
_BOOKDOWN_LABEL = re.compile(r"\(\\#([\w:/.-]+)\)")
_CDATA = re.compile(r"%? *<!\[CDATA\[|%? *\]\]>")


@dataclass(frozen=True)
class Mark:
    offset: int
    item: Heading | Opening | Closing | str
    opened_at: int | None = None  # of a closing: it is void if its opening was


@dataclass
class RunningText:
    page: Page
    macros: Macros
    prose: Callable[[str, int, int], str] = lambda text, start, end: text[start:end]
    include: Callable[[str], Iterable[Item]] = lambda name: ()
    _void: set[int] = field(default_factory=set)

    def items(self, spans: Iterable[Span], marks: list[Mark]) -> Iterator[Item]:
        text, position, after_math = self.page.text, 0, False
        waiting = deque(sorted(marks, key=lambda mark: mark.offset))
        for span in spans:
            yield from self._prose(position, span.start, waiting)
            trailing = after_math and _ONLY_PUNCTUATION.fullmatch(text, position, span.start) is not None
            yield from self._items_of(span, trailing)
            position, after_math = span.end, span.kind in (Kind.INLINE, Kind.DISPLAY)
        yield from self._prose(position, len(text), waiting)

    def _prose(self, start: int, end: int, marks: deque[Mark]) -> Iterator[Item]:
        """A row of a formula can look like a list or a heading, so what opens inside a span is void."""
        position = start
        while marks and marks[0].offset <= end:
            mark = marks.popleft()
            if mark.offset < start and not isinstance(mark.item, Closing) or mark.opened_at in self._void:
                self._void.add(mark.offset if mark.opened_at is None else mark.opened_at)
                continue
            if mark.offset > position:
                yield self.prose(self.page.text, position, mark.offset)
                position = mark.offset
            yield mark.item
        yield self.prose(self.page.text, position, end)

    def _items_of(self, span: Span, after_math: bool) -> Iterator[Item]:
        text = self.page.text
        inner = text[span.inner_start : span.inner_end]
        match span.kind:
            case Kind.INLINE | Kind.DISPLAY:
                yield self._region(from_address(inner) if span.is_address else inner, span)
            case Kind.COMMENT:
                trailing = after_math and not text[span.end : span.end + 80].partition("\n")[0].strip()
                if item := self.page.directive(inner, (span.start, span.end), trailing):
                    yield item
            case Kind.SETUP:
                for definition in definitions_in(inner):
                    self.macros.expand(definition)
            case Kind.INCLUDE:
                yield from self.include(inner)
            case Kind.LABEL:
                yield Label(inner)
            case Kind.REFERENCE:
                yield rf"\eqref{{{inner}}}"
            case Kind.CODE:
                margin = self.page.lines.position(span.inner_start).column if "\n" in inner else 0
                yield Verbatim(" " * margin + inner)
            case Kind.HIDDEN:
                pass
            case _:
                assert_never(span.kind)

    def _region(self, latex: str, span: Span) -> Region:
        page, lines = self.page, self.page.lines
        if "\n" in latex:
            # Only as many `>` are quote marks as the opening line has: a further one is a relation.
            containers = _CONTAINERS.match(page.text, lines.start(lines.number(span.start)), span.start + 200)
            depth = containers[0].count(">") if containers else 0
            latex = re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}[ \t]*", "\n", latex)
        labels = (*span.labels, *_BOOKDOWN_LABEL.findall(latex))
        latex = _CDATA.sub("", latex) if span.literal else unescaped(_BOOKDOWN_LABEL.sub("", latex))
        latex, doubt = without_comments(latex)
        refusal = span.refusal or doubt
        if not refusal and "\\" in latex:
            expansion = self.macros.expand(latex)
            refused = expansion.refusal()
            latex, refusal = (latex, refused[2]) if refused else (expansion.text, None)
        inner, outer = (span.inner_start, span.inner_end), (span.start, max(span.end, span.inner_end))
        return page.region(latex, inner, outer, span.kind is Kind.DISPLAY, refusal, labels)
