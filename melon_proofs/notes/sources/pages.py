"""What every reader makes of its text: a run of prose, formulas, comments and marks of structure."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from melon_proofs import limits
from melon_proofs.notes.regions import RELATION, BlockKind, CannotRead, Heading, Position, Region
from melon_proofs.notes.sources.macros.stream import BLANKED
from melon_proofs.reasons import Reason
from melon_proofs.reasons.sources import Sources

ASCII_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20}
SHOWN_CHARACTERS = 2_000  # of a source line: every formula on the line carries it into the report

_DIRECTIVE = re.compile(r"\s*melon\s*:(.*)", re.DOTALL | re.IGNORECASE)
_LABEL = re.compile(r"\\(?:label|tag\*?)\s*\{([^{}]*)\}")
_INTERTEXT = re.compile(r"\\(?:short)?intertext\s*\{")
_BOXED_MATH = re.compile(
    r"\\(?:text|[mhf]box|(?:frame|scale|resize|f?color|raise|adjust)box\*?(?:\{[^{}\n]*\})*?)"
    r" ?\{(\s*)\$([^$]*)\$(\s*)\}"
)
_BRACE = re.compile(r"\\.|[{}]")

Range = tuple[int, int]


class Part(Enum):
    ITEM = auto()
    ROW = auto()


@dataclass(frozen=True)
class Opening:
    what: BlockKind | Part
    title: str = ""


@dataclass(frozen=True)
class Closing:
    what: BlockKind | Part


@dataclass(frozen=True)
class Label:
    """A name for the formula before it."""

    name: str


@dataclass(frozen=True)
class Verbatim:
    """Code in TeX or reStructuredText. It is no prose, and is kept only to be shown."""

    text: str


@dataclass(frozen=True)
class Directive:
    """A `melon:` comment. If it is `trailing`, it speaks of the formula that it directly follows."""

    assume: str | None = None
    skip: bool = False
    claim: bool = False
    trailing: bool = False


Item = str | Heading | Opening | Closing | Label | Verbatim | Directive | Region  # a string is prose without markup


def is_shown(region: Region) -> bool:
    """One that only defines macros comes to nothing."""
    return bool(region.latex.strip() or region.refusal)


class Lines:
    """Turns offsets in a text into line numbers."""

    def __init__(self, text: str, first: int = 1) -> None:
        self._breaks = [found.start() for found in re.finditer("\n", text)]
        self._first, self._length = first, len(text)

    def number(self, offset: int) -> int:
        return self._first + bisect_left(self._breaks, offset)

    def start(self, number: int) -> int:
        """Where a line starts. Past the last one, that is the end of the text."""
        index = number - self._first - 1
        return 0 if index < 0 else self._breaks[index] + 1 if index < len(self._breaks) else self._length

    def position(self, offset: int) -> Position:
        number = self.number(offset)
        return Position(number, offset - self.start(number))


class Page:
    """The text of one file or notebook cell."""

    def __init__(self, text: str, file: str, cell: int | None = None) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n").replace(BLANKED, "\ufffd")
        if self.text.count("\n") > limits.FILE_LINES:
            raise CannotRead(f"it has more than {limits.FILE_LINES:,} lines")
        self.file, self.cell, self.lines = file, cell, Lines(self.text)
        self._shown = [line[:SHOWN_CHARACTERS] for line in self.text.split("\n")]

    def region(
        self,
        latex: str,
        inner: Range,
        outer: Range,
        display: bool = False,
        refusal: Reason | None = None,
        labels: tuple[str, ...] = (),
        line: int | None = None,
    ) -> Region:
        """A formula that is written at `inner`. Its `line` differs from that only if a macro moved it."""
        line, latex = line or self.lines.number(inner[0]), _unboxed(_without_intertext(latex).replace(BLANKED, ""))
        source = tuple(self._shown[line - 1 : line + latex.count("\n")])
        if len(latex) > limits.FORMULA_CHARACTERS and not RELATION.search(latex):  # a chain has the limit on each row
            refusal = refusal or Sources.REGION_TOO_LONG(limit=limits.FORMULA_CHARACTERS)
            latex, source = latex[:200].partition("\n")[0], source[:1]
        (start, end), (outer_start, outer_end) = self._trimmed(inner), self._trimmed(outer)
        return Region(
            latex if latex.isascii() else latex.translate(ASCII_FORMS),
            self.file,
            line,
            source,
            self.cell,
            display,
            refusal=refusal,
            labels=(*labels, *(name.strip() for name in _LABEL.findall(latex))),
            start=start,
            end=end,
            outer_start=outer_start,
            outer_end=outer_end,
        )

    def _trimmed(self, stretch: Range) -> tuple[Position, Position]:
        """Without the white space at its ends, and the quote marks that start its first and last lines."""
        written = self.text[stretch[0] : stretch[1]]
        head, _, tail = written.rpartition("\n")
        written = (head if head and not tail.strip(" \t>") else written).rstrip()
        lead = re.match(r"[ \t]*\n[\s>]*|\s*", written)
        start = stretch[0] + (lead.end() if lead else 0)
        return self.lines.position(start), self.lines.position(stretch[0] + len(written))

    def directive(self, comment: str, at: Range, trailing: bool = False) -> Directive | Region | None:
        """What a comment asks for. A misspelt request is reported as unread, where it would otherwise do nothing."""
        found = _DIRECTIVE.match(comment.translate(ASCII_FORMS))
        if not found:
            return None
        match found[1].split(maxsplit=1):
            case ["skip" | "skip:" | "skip,", *_]:
                return Directive(skip=True, trailing=trailing)
            case ["claim" | "claim:" | "claim,", *_]:
                return Directive(claim=True, trailing=trailing)
            case ["assume" | "assume:", condition]:
                return Directive(assume=" ".join(condition.replace("$", " ").split()), trailing=trailing)
        return self.region(" ".join(comment.split()), at, at, refusal=Sources.UNKNOWN_COMMENT())


def closing_brace(text: str, start: int, end: int) -> int:
    """Of the group whose content starts here, or `end` if it has none before that."""
    depth = 1
    for found in _BRACE.finditer(text, start, end):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.start()
    return end


def intertexts(text: str, start: int, end: int) -> Iterator[tuple[int, Range]]:
    """Where each command starts that puts words between the rows of a display, and where its words are."""
    while found := _INTERTEXT.search(text, start, end):
        start = closing_brace(text, found.end(), end)
        yield found.start(), (found.end(), start)


def _without_intertext(latex: str) -> str:
    pieces, position = [], 0
    for start, (_, end) in intertexts(latex, 0, len(latex)):
        pieces += [latex[position:start], "\\\\ " + "\n" * latex.count("\n", start, end)]
        position = end + 1
    return "".join(pieces) + latex[position:]


def _unboxed(latex: str) -> str:
    """A box of text that only holds a formula is that formula. A label's option is dropped too."""
    latex = _BOXED_MATH.sub(r"{\1\2\3}", latex) if "$" in latex else latex
    return re.sub(r"\\label\[\w*\]", r"\\label", latex) if "\\label[" in latex else latex
