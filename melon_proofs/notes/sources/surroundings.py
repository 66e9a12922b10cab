"""From a reader's items to regions that know their place, their prose and the comments that speak of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import assert_never

from melon_proofs import limits
from melon_proofs.notes.regions import Block, BlockKind, Heading, Place, Region
from melon_proofs.notes.sources.blocks import run_in, titled_kind
from melon_proofs.notes.sources.pages import Closing, Directive, Item, Label, Opening, Part, Verbatim, is_shown

_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)+[ \t]*+")
_GOES_ON = re.compile(r"[a-z,，;；(（]|Where\b|Here\b|其中|式中|上式中|这里|此处")
_END_OF_PROOF = re.compile(r"[∎□■]|\bQ\.?E\.?D\b|证毕")


@dataclass(frozen=True)
class _Open:
    what: BlockKind | Part
    number: int
    title: str = ""
    delimited: bool = True
    level: int | None = None  # of the heading that opened it


class _Outline:
    """The structure that is open at a point of the note."""

    def __init__(self) -> None:
        self._numbers, self._blocks = count(1), count(1)  # of items and rows, and of blocks
        self._is_just_opened = False  # nothing has come since the heading or the markup of a block
        self._headings: tuple[Heading, ...] = ()
        self._open: list[_Open] = []
        self._section = self._paragraph = 0
        self._after_blank, self._after_edge, self._after_display = True, False, False

    def heading(self, heading: Heading) -> None:
        self._headings = (*(outer for outer in self._headings if outer.level < heading.level), heading)
        self._section += 1
        self._open = [each for each in self._open if each.delimited or (each.level or heading.level) < heading.level]
        self._after_edge = True
        if kind := titled_kind(heading.title):
            self._open.append(_Open(kind, next(self._blocks), heading.title, False, heading.level))
        self._is_just_opened = kind is not None

    def open(self, opening: Opening) -> None:
        if opening.what not in (Part.ITEM, Part.ROW, BlockKind.REMARK):
            self._end_run_in()
        self._is_just_opened = isinstance(opening.what, BlockKind)
        number = next(self._blocks if self._is_just_opened else self._numbers)
        self._open = [*self._open[-limits.NESTING :], _Open(opening.what, number, opening.title)]
        self._after_edge = True

    def close(self, closing: Closing) -> None:
        found = [at for at, each in enumerate(self._open) if each.what is closing.what and each.delimited]
        if found:
            self._open[found[-1] :] = [each for each in self._open[found[-1] :] if each.level]
        self._after_edge = True

    def prose(self, text: str) -> None:
        for at, paragraph in enumerate(_BLANK_LINES.split(text)):
            self._after_blank |= at > 0
            if not (words := paragraph.lstrip()):
                continue
            if (self._after_blank or self._after_edge) and (found := run_in(words[:200])):
                self._start_run_in(*found)
            self._advance(goes_on=self._after_display and bool(_GOES_ON.match(words)))
            self._after_display = False
            if _END_OF_PROOF.search(words):
                self._end_run_in()

    def place_of(self, region: Region) -> Place:
        self._advance(goes_on=region.display)
        self._after_display = region.display
        parts = {each.what: each.number for each in self._open}
        blocks = tuple(
            Block(each.what, each.number, each.title) for each in self._open if isinstance(each.what, BlockKind)
        )
        return Place(self._headings, self._section, self._paragraph, parts.get(Part.ROW), parts.get(Part.ITEM), blocks)

    def _advance(self, goes_on: bool) -> None:
        self._paragraph += self._after_edge or self._after_blank and not goes_on
        self._after_blank = self._after_edge = self._is_just_opened = False

    def _start_run_in(self, kind: BlockKind, title: str) -> None:
        self._end_run_in()
        last = self._open[-1] if self._open else None
        # The words may only repeat the markup. Under a heading such as "Exercises", they start one of several.
        if not (last and last.what is kind and last.delimited and self._is_just_opened):
            self._open.append(_Open(kind, next(self._blocks), title, delimited=False))

    def _end_run_in(self) -> None:
        if self._open and not self._open[-1].delimited and self._open[-1].level is None:
            self._open.pop()


def linked(items: Iterable[Item]) -> tuple[Region, ...]:
    outline = _Outline()
    regions: list[Region] = []
    between: list[str] = []  # the prose before each region
    prose: list[str] = []
    waiting: list[Directive] = []
    for item in _with_prose_joined(items):
        match item:
            case str():
                outline.prose(item)
                prose.append(item)
            case Heading():
                outline.heading(item)
                prose.append("\n\n")
            case Opening():
                outline.open(item)
                prose.append("\n\n")
            case Closing():
                outline.close(item)
                prose.append("\n\n")
            case Verbatim():
                pass
            case Label():
                regions[-1:] = [replace(last, labels=(*last.labels, item.name)) for last in regions[-1:]]
            case Directive():
                if item.trailing and regions:
                    regions[-1] = _directed(regions[-1], [item])
                else:
                    waiting.append(item)
            case Region():
                regions.append(_directed(replace(item, place=outline.place_of(item)), waiting))
                between.append(_BLANK_LINES.sub("\n\n", "".join(prose)))
                # A lone symbol in the sentence that leads up to a formula does not use up a skip or a claim.
                is_lone = not (item.display or item.refusal or item.has_relation)
                prose, waiting = [], [each for each in waiting if is_lone and not each.assume]
            case _:
                assert_never(item)
    between.append(_BLANK_LINES.sub("\n\n", "".join(prose)))
    sections = [0, *(region.place.section for region in regions)]
    return tuple(
        replace(region, before=between[at], after=between[at + 1], heading=sections[at] != sections[at + 1])
        for at, region in enumerate(regions)
    )


def _with_prose_joined(items: Iterable[Item]) -> Iterable[Item]:
    kept = (item for item in items if not isinstance(item, Region) or is_shown(item))
    for is_prose, run in groupby(kept, lambda item: isinstance(item, str)):
        together = list(run)
        yield from ["".join(map(str, together))] if is_prose else together


def _directed(region: Region, directives: list[Directive]) -> Region:
    if not directives:
        return region
    return replace(
        region,
        assume=(*region.assume, *(each.assume for each in directives if each.assume)),
        skip=region.skip or any(each.skip for each in directives),
        claim=region.claim or any(each.claim for each in directives),
    )
