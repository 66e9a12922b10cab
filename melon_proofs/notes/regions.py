"""A file of notes as a sequence of formulas, each with its place and the prose around it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from melon_proofs.reasons import Reason

RELATION = re.compile(
    r"[=<>≤≥≠≈⩽⩾]|\\(?:[lg]eq?(?:slant|q)?|[lg]t|neq?|approx|simeq|propto|equiv|triangleq|coloneqq)(?![A-Za-z])"
)


class Position(NamedTuple):
    line: int  # from 1; in a notebook, within the cell
    column: int  # from 0, in code points


@dataclass(frozen=True)
class Heading:
    level: int  # 1 is the outermost
    title: str


class BlockKind(Enum):
    DEFINITION = auto()
    THEOREM = auto()  # also a lemma, a proposition or a corollary
    PROOF = auto()
    EXAMPLE = auto()
    EXERCISE = auto()
    SOLUTION = auto()
    ALGORITHM = auto()
    REMARK = auto()  # also a note, a tip or a warning


@dataclass(frozen=True)
class Block:
    """An environment, a directive or a callout, or a stretch that a heading or a word such as "Proof." opens."""

    kind: BlockKind
    number: int
    title: str = ""


@dataclass(frozen=True)
class Place:
    """Where a formula stands in its note. The numbers only tell things apart, and grow along the note."""

    headings: tuple[Heading, ...] = ()  # of the sections around it, outermost first
    section: int = 0
    paragraph: int = 0  # a display shares it with the words that lead up to it, and with a "where ..." after it
    row: int | None = None  # of a table
    item: int | None = None  # of the innermost list
    blocks: tuple[Block, ...] = ()  # outermost first

    @property
    def block(self) -> Block | None:
        return self.blocks[-1] if self.blocks else None


@dataclass(frozen=True)
class Region:
    """One piece of mathematics, without its delimiters and with the author's macros expanded."""

    latex: str  # keeps its line breaks, so that an offset in it gives a line
    file: str
    line: int  # of its first character, from 1
    source: tuple[str, ...] = ()  # the file's own lines, from `line` on
    cell: int | None = None
    display: bool = False
    before: str = ""  # the prose since the formula before it, without markup; a reference reads \eqref{label}
    after: str = ""  # the prose up to the formula after it
    heading: bool = False  # whether a section starts in `before`
    assume: tuple[str, ...] = ()  # conditions from `melon: assume` comments in `before`
    skip: bool = False
    refusal: Reason | None = None  # why it cannot be read, such as a macro that expands without end
    claim: bool = False  # whether a `melon: claim` comment speaks of it
    labels: tuple[str, ...] = ()  # by which the note may refer to it: its labels and its tags
    place: Place = Place()
    start: Position = Position(1, 0)  # of the formula as it is written, without delimiters and outer white space
    end: Position = Position(1, 0)  # just past it
    outer_start: Position = Position(1, 0)  # the same with its delimiters, its fence or its role
    outer_end: Position = Position(1, 0)

    @property
    def has_relation(self) -> bool:
        return RELATION.search(self.latex) is not None


@dataclass(frozen=True)
class Note:
    """Formulas that share their definitions: one file, with the files that it inputs."""

    file: str
    regions: tuple[Region, ...]


@dataclass(frozen=True)
class Unreadable:
    file: str
    cause: str


class CannotRead(Exception):
    """Raised by a reader, with a cause that is fit to show to the user."""
