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
class Emphasis:
    text: str


@dataclass(frozen=True)
class Aside:
    """Lesser words, which stand under those before them where the format can."""

    text: str


@dataclass(frozen=True)
class Badge:
    verdict: Verdict
    text: str
    is_suspect: bool = False
    hint: str = ""  # shown on pointing at it, where the format can

    @property
    def tone(self) -> str:
        return "suspect" if self.is_suspect else self.verdict


@dataclass(frozen=True)
class Link:
    """To the page of that name, beside this one. GitHub renders no math inside a link, so `text` is plain."""

    text: str
    page: str
    anchor: str | None = None


Inline: TypeAlias = str | Math | Code | Strong | Emphasis | Aside | Badge | Link
Text: TypeAlias = tuple[Inline, ...]


@dataclass(frozen=True)
class Heading:
    level: Literal[1, 2, 3, 4]  # the first is that of a title, and no page holds one among its blocks
    text: Text
    anchor: str | None = None


@dataclass(frozen=True)
class Paragraph:
    text: Text
    is_faint: bool = False


@dataclass(frozen=True)
class Tag:
    """An equation's number, which stands in brackets at the right of its line."""

    text: str
    anchor: str | None = None


@dataclass(frozen=True)
class Formula:
    latex: str
    badges: tuple[Badge, ...] = ()
    tags: tuple[Tag, ...] = ()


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
    anchor: str | None = None


@dataclass(frozen=True)
class Listing:
    """Code, with its lines as they are."""

    text: str


@dataclass(frozen=True)
class Quote:
    body: tuple["Block", ...]
    is_boxed: bool = False  # our own words among an author's


@dataclass(frozen=True)
class Listed:
    """A list whose items may hold any blocks. It has bullets, or numbers from `start`."""

    items: tuple[tuple["Block", ...], ...]
    start: int | None = None


@dataclass(frozen=True)
class Fold:
    """A line that sums up its body. HTML shows the body on a click, and `in_print` says what a PDF keeps."""

    brief: Text
    body: tuple["Block", ...]
    in_print: Literal["nothing", "brief", "small"] = "brief"


Block: TypeAlias = (
    Heading | Paragraph | Formula | Bullets | Table | Picture | Command | Item | Listing | Quote | Listed | Fold
)


@dataclass(frozen=True)
class Page:
    name: str
    language: Language
    title: Text
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Navigation:
    top: tuple[Link, ...] = ()
    foot: tuple[Link, ...] = ()


INDEX = "index"
NO_LINKS = Navigation()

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
    if spaced.isprintable():
        return spaced
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))


def code_lines(text: str) -> str:
    """As `one_line`, but with its lines and their indentation."""
    return re.sub(r"[^ \n]+", lambda word: one_line(word[0]), text.strip("\n").expandtabs(4))


def plain(text: Text) -> str:
    """For places that hold no markup: a link, a window's title, a picture's description."""
    parts = (p if isinstance(p, str) else math_text(p.latex) if isinstance(p, Math) else p.text for p in text)
    return one_line("".join(parts))


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Item | Quote | Fold):
            yield from every_block(block.body)
        elif isinstance(block, Listed):
            yield from every_block(part for item in block.items for part in item)


def every_text(page: Page) -> Iterator[Text]:
    yield page.title
    for block in every_block(page.blocks):
        match block:
            case Heading(text=text) | Paragraph(text=text) | Picture(caption=text) | Fold(brief=text):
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

    def inside(body: tuple[Block, ...]) -> tuple[Block, ...]:
        return tuple(with_formulas(part, change) for part in body)

    match block:
        case Formula(latex):
            return replace(block, latex=change(latex))
        case Heading(text=text) | Paragraph(text=text):
            return replace(block, text=changed(text))
        case Bullets(items):
            return Bullets(tuple(map(changed, items)))
        case Table(header, rows):
            return Table(tuple(map(changed, header)), tuple(tuple(map(changed, row)) for row in rows))
        case Picture(caption=caption):
            return replace(block, caption=changed(caption))
        case Item(text=text, body=body):
            return replace(block, text=changed(text), body=inside(body))
        case Quote(body):
            return replace(block, body=inside(body))
        case Fold(brief, body):
            return replace(block, brief=changed(brief), body=inside(body))
        case Listed(items):
            return replace(block, items=tuple(map(inside, items)))
        case Command() | Listing():
            return block
