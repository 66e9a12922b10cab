"""A note's formulas with their verdicts: badges beside each, and under a wrong step what is wrong with it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from melon_proofs.latex.chains import chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.notes.regions import Note, Region
from melon_proofs.report.documents import words as common
from melon_proofs.report.documents.evidence import counterexample
from melon_proofs.report.documents.notes import words
from melon_proofs.report.documents.notes.rows import shown, shown_rows
from melon_proofs.report.documents.page import (
    Badge,
    Block,
    Formula,
    Inline,
    Item,
    Link,
    Math,
    Paragraph,
    Text,
    joined,
    plain,
    prose,
)
from melon_proofs.report.documents.voice import Voice
from melon_proofs.results import StepResult, Verdict

_SLOT = re.compile("\ue000(\\d+)\ue001")
_ORDER = (Verdict.REFUTED, Verdict.PROVED, Verdict.TESTED, Verdict.UNDECIDED, Verdict.UNREAD, Verdict.GIVEN)


def slot(number: int) -> str:
    """What stands in a text for a region, while the text is parsed for its markup."""
    return f"\ue000{number}\ue001"


def without_slots(text: str) -> str:
    """The author's own text, which must not pass for a slot."""
    return text.replace("\ue000", "\ufffd")


def has_slot(text: str) -> bool:
    return _SLOT.search(text) is not None


def tally(steps: Iterable[StepResult], voice: Voice) -> Text:
    """A badge for each verdict, with its count."""
    steps = list(steps)
    counts = Counter(step.verdict for step in steps)
    badges = [(voice.badge(verdict), counts[verdict]) for verdict in _ORDER]
    badges.insert(1, (_suspect(voice), sum(step.suspect is not None for step in steps)))
    counted = (
        (replace(badge, text=voice.plain(words.COUNTED, count=f"{count:,}", verdict=badge.text)),)
        for badge, count in badges
        if count
    )
    return joined(counted, " ")


def _suspect(voice: Voice) -> Badge:
    return Badge(Verdict.UNDECIDED, voice.plain(words.SUSPECT), is_suspect=True)


class Marker:
    """Fills the slots of one note. What is wrong with a formula in running text waits for the end of its paragraph."""

    def __init__(self, note: Note, steps: Sequence[StepResult], voice: Voice, page: str) -> None:
        self.note, self.voice, self._page = note, voice, page
        self.findings: list[Text] = []  # a line for each, with a link to it
        self._steps: dict[int | None, list[StepResult]] = defaultdict(list)
        for step in steps:
            self._steps[step.region].append(step)
        self._waiting: list[Block] = []
        self._regions: dict[tuple[str, int | None], list[int]] = defaultdict(list)
        for number, region in enumerate(note.regions):
            self._regions[region.file, region.cell].append(number)

    def regions_in(self, file: str, cell: int | None) -> list[int]:
        return self._regions[file, cell]

    def line(self, text: Iterable[Inline]) -> Text:
        """For a heading or a cell, in which even a display stays in the line."""
        return tuple(part for piece in _pieces(text) for part in self._inline(piece))

    def paragraphs(self, text: Iterable[Inline]) -> Iterator[Block]:
        line: list[Inline] = []
        for piece in [*_pieces(text), None]:
            if piece is not None and not (isinstance(piece, int) and self.note.regions[piece].display):
                line += self._inline(piece.lstrip() if isinstance(piece, str) and not any(line) else piece)
                continue
            if any(not isinstance(part, str) or part.strip(" \n.,;。，；") for part in line):
                yield Paragraph(tuple(line))
            yield from self.waiting()
            yield from self._display(piece) if isinstance(piece, int) else ()
            line = []

    def waiting(self) -> list[Block]:
        blocks, self._waiting = self._waiting, []
        return blocks

    def left_over(self) -> Iterator[Block]:
        """The steps that the markup had no room for, such as those in a table's surplus cell. None may go unshown."""
        unshown = [number for number, steps in self._steps.items() if steps and number is not None]
        yield from self.paragraphs(f"{slot(number)} " for number in unshown)

    def _inline(self, piece: Inline | int) -> Text:
        if not isinstance(piece, int):
            return (piece,)
        steps = self._steps.pop(piece, [])
        self._waiting += self._findings(steps)
        badges = (part for badge in self._badges(steps) for part in (" ", badge))
        return (Math(shown(self.note.regions[piece].latex)), *badges)

    def _display(self, number: int) -> Iterator[Block]:
        region, steps = self.note.regions[number], self._steps.pop(number, [])
        rows = shown_rows(region.latex)
        ends = [end for end, _ in rows[:-1]]
        by_row: dict[int, list[StepResult]] = defaultdict(list)
        for step, offset in zip(steps, _offsets(region, steps), strict=True):
            by_row[bisect_right(ends, offset)].append(step)
        for at, (_, latex) in enumerate(rows):
            yield Formula(latex, self._badges(by_row[at]))
            yield from self._findings(by_row[at])
        if remarks := self._remarks([step for step in steps if not step.is_finding]):
            yield Paragraph(remarks, is_faint=True)

    def _badges(self, steps: Sequence[StepResult]) -> tuple[Badge, ...]:
        """One for each step, or for each verdict if all are alike."""
        badges = [self._badge(step) for step in steps]
        is_uniform = len(badges) > 1 and len({badge.tone for badge in badges}) == 1
        return (replace(badges[0], text=f"{badges[0].text} ×{len(badges)}"),) if is_uniform else tuple(badges)

    def _badge(self, step: StepResult) -> Badge:
        badge = _suspect(self.voice) if step.suspect else self.voice.badge(step.verdict)
        if step.provided:
            conditions = plain(self.voice.formulas(step.provided))
            badge = replace(badge, text=self.voice.plain(words.PROVIDED, verdict=badge.text, conditions=conditions))
        return replace(badge, hint=plain(self._why(step) or self._remarks([step])))

    def _why(self, step: StepResult) -> Text:
        why = step.suspect.why if step.suspect else step.why
        return prose(why.text(self.voice.language)) if why else ()

    def _remarks(self, steps: Sequence[StepResult]) -> Text:
        """Why these steps were not checked, and what the others were checked under."""
        voice = self.voice
        remarks = [
            voice.say(common.LABELLED, label=voice.badge(step.verdict).text, text=self._why(step))
            for step in steps
            if step.verdict in (Verdict.UNDECIDED, Verdict.UNREAD) and step.why
        ]
        if assumed := dict.fromkeys(fact for step in steps if step.verdict.holds for fact in step.assuming):
            remarks.append(voice.say(common.ASSUMING, conditions=voice.formulas(map(shown, assumed))))
        return joined(dict.fromkeys(remarks), voice.plain(common.SEMICOLON))

    def _findings(self, steps: Sequence[StepResult]) -> Iterator[Item]:
        voice = self.voice
        for step in (step for step in steps if step.is_finding):
            body = counterexample(step.counterexample, common.LEFT_SIDE, common.RIGHT_SIDE, voice)
            if why := self._why(step):
                body.insert(0, Paragraph(why))
            if step.edit:
                body.append(Paragraph(voice.labelled(words.HOLDS_AS, Math(shown(step.edit)))))
            claim = (Math(shown(f"{step.left or ''} {step.relation or ''} {step.right or ''}")),)
            place, badge, anchor = self._place(step), self._badge(step), f"finding-{len(self.findings) + 1}"
            self.findings.append((badge, " ", Link(place, self._page, anchor), " ", *claim))
            yield Item(voice.label(place), claim, badge, tuple(body), anchor)

    def _place(self, step: StepResult) -> str:
        place = self.voice.plain(words.CELL_LINE if step.cell else words.LINE, cell=str(step.cell), line=str(step.line))
        is_own = step.file == self.note.file
        return place if is_own else self.voice.plain(words.IN_FILE, place=place, file=Path(step.file or "").name)


def _pieces(text: Iterable[Inline]) -> Iterator[Inline | int]:
    """The text, with the number of its region for each slot."""
    for part in text:
        if isinstance(part, Math | Badge | Link):
            yield part
            continue
        for at, piece in enumerate(_SLOT.split(part if isinstance(part, str) else part.text)):
            if at % 2:
                yield int(piece)
            elif piece:
                yield piece if isinstance(part, str) or piece.isspace() else replace(part, text=piece)


def _offsets(region: Region, steps: Sequence[StepResult]) -> list[int]:
    """Where each step stands in its formula: at its relation sign, or else at the end of its line."""
    with suppress(Unread):
        signs = [offset for chain in chains_of(region.latex) for offset in chain.offsets] if steps else []
        if len(signs) == len(steps):
            return signs
    ends = [found.start() for found in re.finditer(r"\\\\[ \t]*\n|\n|\Z", region.latex)]
    return [max(ends[min(max((step.line or 0) - region.line, 0), len(ends) - 1)] - 1, 0) for step in steps]
