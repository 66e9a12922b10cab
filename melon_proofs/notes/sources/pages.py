"""What every reader makes of its text, and how that becomes regions that know their surroundings."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead, Region
from melon_proofs.reasons import Reason
from melon_proofs.reasons.sources import Sources

ASCII_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20}
RELATION = re.compile(r"[=<>≈≤≥≠]|\\(?:[lg]eq?(?:slant)?|[lg]t|neq?|approx|equiv)(?![A-Za-z])")
SHOWN_CHARACTERS = 2_000  # of a source line: every formula on the line carries it into the report

_DIRECTIVE = re.compile(r"\s*melon\s*:(.*)", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Section:
    """A heading starts here."""


@dataclass(frozen=True)
class Directive:
    """A `melon:` comment. If it is `trailing`, it speaks of the formula that it directly follows."""

    assume: str | None = None
    skip: bool = False
    trailing: bool = False


Item = str | Section | Directive | Region  # a string is prose


class Page:
    """The text of one file or notebook cell."""

    def __init__(self, text: str, file: str, cell: int | None = None) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
        if self.text.count("\n") > limits.FILE_LINES:
            raise CannotRead(f"it has more than {limits.FILE_LINES:,} lines")
        self.file, self.cell = file, cell
        self._shown = [line[:SHOWN_CHARACTERS] for line in self.text.split("\n")]

    def region(self, latex: str, line: int, display: bool = False, refusal: Reason | None = None) -> Region:
        source = tuple(self._shown[line - 1 : line + latex.count("\n")])
        if len(latex) > limits.FORMULA_CHARACTERS:
            refusal = refusal or Sources.REGION_TOO_LONG(limit=limits.FORMULA_CHARACTERS)
            latex, source = latex[:200].partition("\n")[0], source[:1]
        return Region(latex.translate(ASCII_FORMS), self.file, line, source, self.cell, display, refusal=refusal)

    def directive(self, comment: str, line: int, trailing: bool = False) -> Directive | Region | None:
        """What a comment asks for. A misspelt request is reported as unread, where it would otherwise do nothing."""
        found = _DIRECTIVE.match(comment.translate(ASCII_FORMS))
        if not found:
            return None
        match found[1].split(maxsplit=1):
            case ["skip" | "skip:" | "skip,", *_]:
                return Directive(skip=True, trailing=trailing)
            case ["assume" | "assume:", condition]:
                return Directive(assume=" ".join(condition.replace("$", " ").split()), trailing=trailing)
        refusal = Sources.UNKNOWN_COMMENT()
        return self.region(" ".join(comment.split()), line, refusal=refusal)


class Lines:
    """Turns offsets in a text into line numbers."""

    def __init__(self, text: str, first: int = 1) -> None:
        self._breaks = [found.start() for found in re.finditer("\n", text)]
        self._first = first

    def number(self, offset: int) -> int:
        return self._first + bisect_left(self._breaks, offset)

    def start(self, number: int) -> int:
        return self._breaks[number - self._first - 1] + 1 if number > self._first else 0


def linked(items: Iterable[Item]) -> tuple[Region, ...]:
    """The regions among the items, each with the prose, the headings and the comments that concern it."""
    regions: list[Region] = []
    prose: list[str] = []
    assume: list[str] = []
    heading = skip = False
    for item in items:
        match item:
            case str():
                prose.append(item)
            case Section():
                heading = True
            case Directive(trailing=True) if regions:
                last = regions[-1]
                conditions = (*last.assume, item.assume) if item.assume else last.assume
                regions[-1] = replace(last, assume=conditions, skip=last.skip or item.skip)
            case Directive():
                assume += [item.assume] if item.assume else []
                skip |= item.skip
            case Region() if item.latex.strip() or item.refusal:
                before = "".join(prose)
                if regions:
                    regions[-1] = replace(regions[-1], after=before)
                regions.append(replace(item, before=before, heading=heading, assume=tuple(assume), skip=skip))
                # A lone symbol in the sentence that leads up to a formula does not use up the skip.
                skip = skip and not (item.display or item.refusal or RELATION.search(item.latex))
                prose, assume, heading = [], [], False
    if regions:
        regions[-1] = replace(regions[-1], after="".join(prose))
    return tuple(regions)
