"""The prose of LaTeX without its commands, and the structure that they mark."""

import re
from collections.abc import Iterator

from melon_proofs.notes.regions import BlockKind, Heading
from melon_proofs.notes.sources.blocks import block_kind, stressed
from melon_proofs.notes.sources.pages import Closing, Item, Opening, Part, closing_brace

_LEVELS = ("part", "chapter", "section", "subsection", "subsubsection", "frametitle")
_LISTS = ("itemize", "enumerate", "description", "compactitem", "compactenum", "parts", "questions")
_TABLES = ("tabular", "tabularx", "tabulary", "longtable", "tblr")
_OPTION = r"(?:\[[^\[\]]{0,200}\])"
_GROUP = r"(?:\{(?:[^{}]|\{[^{}]*+\}){0,500}+\})"
_MARKUP = re.compile(
    rf"\\(?P<heading>{'|'.join(_LEVELS)})\*?{_OPTION}?\s*\{{"
    r"|\\begin *\{(?P<begin>[^{}]{1,40})\}(?:\[(?P<title>[^\[\]]{0,200})\])?|\\end *\{(?P<end>[^{}]{1,40})\}"
    rf"|\\(?:sp)?newtheorem\*?\{{(?P<environment>[^{{}}]+)\}}{_OPTION}?\{{(?P<printed>[^{{}}]+)\}}{_OPTION}?"
    r"|\\(?P<item>item|question)\b|(?P<row>\\\\)|\\(?P<par>par)\b"
    r"|\\(?:eq|c|C|auto)?ref\{(?P<reference>[^{}]*)\}"
    r"|\\(?:textbf|textit|emph|paragraph\*?)\{(?P<stressed>[^{}\\]{1,40})\}"
    rf"|\\(?:label|[a-z]*cite[a-z]*|index|includegraphics|[vh]space|(?:text)?color|setlength)\*?{_OPTION}*+{_GROUP}"
    r"|\\(?P<escaped>[%$&#_{} ])|(?P<space>~|\\[,;:])|(?P<cell>&)|\\[A-Za-z@]+\*?|\\.|[{}]|^[ \t]*+\0++\n|\0+",
    re.MULTILINE,
)
_COLUMNS = re.compile(rf"{_GROUP}{{1,2}}")


class Prose:
    """Reads the stretches between the formulas of one document, in order."""

    def __init__(self) -> None:
        self._kinds: dict[str, BlockKind | None] = {}  # of the environments that \newtheorem declares
        self._open: list[tuple[str, BlockKind | Part | None]] = []  # each environment, with what it has open
        self._title_end = -1
        self.in_preamble = False

    def items(self, text: str, start: int, end: int) -> Iterator[Item]:
        return (item for item in self._all_items(text, start, end) if not self.in_preamble)

    def _all_items(self, text: str, start: int, end: int) -> Iterator[Item]:
        while found := _MARKUP.search(text, start, end):
            yield text[start : found.start()]
            yield from self._meaning(found)
            start = found.end()
            if (found["begin"] or "").rstrip("*") in (*_TABLES, "minipage", "wrapfigure", "multicols") and (
                columns := _COLUMNS.match(text, start, end)
            ):
                start = columns.end()
        yield text[start:end]

    def _meaning(self, found: re.Match[str]) -> Iterator[Item]:
        match found.lastgroup:
            case "heading":
                text, start = found.string, found.end()
                self._title_end = closing_brace(text, start, start + 500)
                title = " ".join(_MARKUP.sub(_shown, text[start : self._title_end]).split())
                yield Heading(_LEVELS.index(found["heading"]) + 1, title)
            case "begin" | "title":
                yield from self._begin(found["begin"].rstrip("*"), found["title"] or "")
            case "end" if self._open and self._open[-1][0] == found["end"].rstrip("*"):
                if what := self._open.pop()[1]:
                    yield Closing(what)
            case "printed":
                self._kinds[found["environment"]] = block_kind(found["printed"])
            case "item" | "row" if self._open:
                yield from self._next(Part.ITEM if found["item"] else Part.ROW)
            case _ if found["par"] or found.start() == self._title_end:
                yield "\n\n"
            case _:
                yield _shown(found)

    def _begin(self, name: str, title: str) -> Iterator[Item]:
        what = Part.ROW if name in _TABLES else self._kinds.get(name) or block_kind(name)
        self._open.append((name, what))
        self.in_preamble &= name != "document"
        if what:
            yield Opening(what, title if isinstance(what, BlockKind) else "")

    def _next(self, part: Part) -> Iterator[Item]:
        name, last = self._open[-1]
        if name in (_LISTS if part is Part.ITEM else _TABLES):
            yield from [Closing(part)] if last else []
            yield Opening(part)
            self._open[-1] = (name, part)
        else:
            yield " "


def _shown(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "reference":
            return rf"\eqref{{{found['reference']}}}"
        case "stressed":
            return stressed(found["stressed"])
        case "escaped":
            return found["escaped"]
        case "space" | "row":
            return " "
    return "|" if found["cell"] else ""
