"""A file of notes as a sequence of formulas, each with its place and the prose around it."""

from dataclasses import dataclass

from melon_proofs.reasons import Reason


@dataclass(frozen=True)
class Region:
    """One piece of mathematics, without its delimiters and with the author's macros expanded."""

    latex: str  # keeps its line breaks, so that an offset in it gives a line
    file: str
    line: int  # of its first character, from 1
    source: tuple[str, ...] = ()  # the file's own lines, from `line` on
    cell: int | None = None
    display: bool = False
    before: str = ""  # the prose since the formula before it
    after: str = ""  # the prose up to the formula after it
    heading: bool = False  # whether a section starts in `before`
    assume: tuple[str, ...] = ()  # conditions from `melon: assume` comments in `before`
    skip: bool = False
    refusal: Reason | None = None  # why it cannot be read, such as a macro that expands without end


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
