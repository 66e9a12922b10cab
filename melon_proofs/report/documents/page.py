"""What a page says, in no format. A `str` is always plain text: each renderer escapes it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from melon_proofs.claims.authoring.words import Language
from melon_proofs.report.math_text import math_text
from melon_proofs.results import Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LANGUAGES: tuple[Language, ...] = ("en", "zh")


class DocumentError(Exception):
    """The documents cannot be written. The message says why, and what to do."""


@dataclass(frozen=True)
class Math:
    latex: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Badge:
    verdict: Verdict
    text: str


@dataclass(frozen=True)
class Link:
    """To the page of that name, beside this one. GitHub renders no math inside a link, so `text` is plain."""

    text: str
    page: str
    anchor: str | None = None


Inline: TypeAlias = str | Math | Code | Strong | Badge | Link
Text: TypeAlias = tuple[Inline, ...]


@dataclass(frozen=True)
class Heading:
    level: Literal[2, 3]
    text: Text
    anchor: str | None = None


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Formula:
    latex: str


@dataclass(frozen=True)
class Bullets:
    items: tuple[Text, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]


@dataclass(frozen=True)
class Picture:
    """It is drawn only by the formats that show it."""

    name: str
    caption: Text
    draw: Callable[["Figure"], object]


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Item:
    """A numbered line of a derivation, or a slip: a few words and a verdict, then what they introduce."""

    label: str
    text: Text
    badge: Badge | None
    body: tuple["Block", ...]


Block: TypeAlias = Heading | Paragraph | Formula | Bullets | Table | Picture | Command | Item


@dataclass(frozen=True)
class Page:
    name: str
    language: Language
    title: Text
    blocks: tuple[Block, ...]


INDEX = "index"

_INLINE_MATH = re.compile(r"(?<!\\)\$(?=\S)((?:\\.|[^$\\])+?)(?<=\S)\$(?!\d)")


def prose(text: str) -> Text:
    """An author's sentence, in which `$...$` is mathematics and `\\$` is a dollar."""
    pieces = _INLINE_MATH.split(text)
    return tuple(Math(piece) if n % 2 else piece.replace(r"\$", "$") for n, piece in enumerate(pieces) if piece)


def joined(texts: Iterable[Text], separator: str) -> Text:
    return tuple(inline for text in texts for inline in (separator, *text))[1:]


def one_line(text: str) -> str:
    """The text without line breaks, terminal escapes or marks that reorder what follows them."""
    spaced = re.sub(r"\s+", " ", text)
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))


def plain(text: Text) -> str:
    """For places that hold no markup: a link, a window's title, a picture's description."""
    parts = (p if isinstance(p, str) else math_text(p.latex) if isinstance(p, Math) else p.text for p in text)
    return one_line("".join(parts))


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Item):
            yield from every_block(block.body)


def every_text(page: Page) -> Iterator[Text]:
    yield page.title
    for block in every_block(page.blocks):
        match block:
            case Heading(text=text) | Paragraph(text=text) | Picture(caption=text):
                yield text
            case Item(label, text):
                yield (label, " ", *text)
            case Bullets(items):
                yield from items
            case Table(header, rows):
                yield from (cell for row in (header, *rows) for cell in row)


def every_formula(page: Page) -> Iterator[Math | Formula]:
    yield from (block for block in every_block(page.blocks) if isinstance(block, Formula))
    yield from (inline for text in every_text(page) for inline in text if isinstance(inline, Math))


def with_formulas(block: Block, change: Callable[[str], str]) -> Block:
    """The block with the LaTeX of each of its formulas changed."""

    def changed(text: Text) -> Text:
        return tuple(Math(change(part.latex)) if isinstance(part, Math) else part for part in text)

    match block:
        case Formula(latex):
            return Formula(change(latex))
        case Heading(text=text) | Paragraph(text=text):
            return replace(block, text=changed(text))
        case Bullets(items):
            return Bullets(tuple(map(changed, items)))
        case Table(header, rows):
            return Table(tuple(map(changed, header)), tuple(tuple(map(changed, row)) for row in rows))
        case Picture(caption=caption):
            return replace(block, caption=changed(caption))
        case Item(label, text, badge, body):
            return Item(label, changed(text), badge, tuple(with_formulas(part, change) for part in body))
        case Command():
            return block
