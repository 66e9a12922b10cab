"""The math of a .tex file and of the files that it inputs."""

import os
import re
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead, Region, Unreadable
from melon_proofs.notes.sources.delimiters import Scanner, Syntax
from melon_proofs.notes.sources.folders import real
from melon_proofs.notes.sources.macros.expansion import Expansion
from melon_proofs.notes.sources.macros.inclusions import Inclusion
from melon_proofs.notes.sources.pages import Item, Lines, Page, Range, Verbatim, intertexts
from melon_proofs.notes.sources.spans import Kind, Span
from melon_proofs.notes.sources.tex.prose import Prose
from melon_proofs.notes.sources.tex.typeset import Typeset, typeset
from melon_proofs.notes.sources.tree import Tree

# Inputs that come with TeX or that a run of it writes, so that no author has them.
_NOT_THE_AUTHORS = re.compile(
    r"(?:glyphtounicode[\w-]*|xy|xypic|epsf|amssym|pictex|pstricks|pst-\w+|tikz|insbox|binhex|random|miniltx|epsfx"
    r"|supp-pdf|colordvi|cyracc|ulem|eplain|diagxy|xstring|listofitems|pdfcolor|rotate)(?:\.tex)?"
    r"|.*\.(?:sty|def|cfg|fd|ldf|clo|mkii|code\.tex|aux|bbl|toc|ind)"
)
_BODY = r"\begin{document}"
_BLANK = re.compile(r"\0+")


@dataclass(frozen=True)
class _Visit:
    path: Path
    callers: tuple[Path, ...] = ()  # real paths
    folder: Path | None = None  # of the import that it is in
    is_wanted: bool = True  # else it only lends its macros


class Document:
    """Reads a root file with its inputs. If `only` names files, the others just lend their macros."""

    def __init__(self, root: Path, tree: Tree, only: Collection[Path] = (), with_inputs: bool = True) -> None:
        self._root, self._tree, self._only, self._with_inputs = root, tree, {real(p): p for p in only}, with_inputs
        self._macros, self._prose = tree.macros_for(root, is_tex=True), Prose()
        self._seen: set[Path] = set()

    def items(self) -> Iterator[Item]:
        return self._read(_Visit(self._root, is_wanted=not self._only))

    def appended(self, part: Path) -> Iterator[Item]:
        """A file that the document does not input, read with its macros."""
        return self._read(_Visit(part))

    def _read(self, visit: _Visit) -> Iterator[Item]:
        target = real(visit.path)
        path = self._only.get(target, visit.path)
        is_wanted = (visit.is_wanted or target in self._only) and self._tree.claim(path)
        visit = _Visit(visit.path, (*visit.callers, target), visit.folder, is_wanted)
        self._seen.add(target)
        page = Page(self._tree.text(path), str(path))
        blanked = typeset(page.text)
        line = 1
        for piece in self._macros.pieces(blanked.text):
            if isinstance(piece, Inclusion):
                self._prose.in_preamble |= piece.command == r"\documentclass" and _BODY in blanked.text
                yield from self._included(piece, visit, page)
            elif is_wanted:
                yield from _Piece(page, piece, line, blanked, self._prose).items()
                line += piece.text.count("\n")
            elif _BODY in piece.text:
                self._prose.in_preamble = False

    def _included(self, asked: Inclusion, caller: _Visit, page: Page) -> Iterator[Item]:
        name = self._macros.expand(asked.name).text.strip()
        package, bases = (
            asked.package_suffix,
            [caller.folder or self._root.parent, self._root.parent, caller.path.parent],
        )
        if asked.folder is not None:
            bases = [base / self._macros.expand(asked.folder).text for base in bases[not asked.is_relative :]]
        names = [name + package] if package else [name + ".tex", name]
        candidates = [(base, Path(os.path.normpath(base / each))) for base in bases for each in names]
        allowed = [(base, path) for base, path in candidates if self._tree.lends(path)]
        base, path = next((pair for pair in allowed if os.path.isfile(pair[1])), (None, None))
        try:
            if path is None:
                is_optional = not asked.required or rf"\IfFileExists{{{asked.name}" in page.text
                if not is_optional and not _NOT_THE_AUTHORS.fullmatch(name):
                    outside = len(allowed) < len(candidates)
                    raise CannotRead("it is outside the tree being checked" if outside else "no such file")
            elif real(path) in caller.callers and not package:
                raise CannotRead("the files input each other without end")
            elif len(caller.callers) > limits.INPUT_DEPTH:
                raise CannotRead(f"inputs are nested more than {limits.INPUT_DEPTH} deep")
            elif real(path) not in self._seen:
                is_wanted = caller.is_wanted and self._with_inputs and not package and not self._tree.is_excluded(path)
                folder = base if asked.folder is not None else path.parent if asked.is_relative else caller.folder
                yield from self._input(_Visit(path, caller.callers, folder, is_wanted))
        except CannotRead as error:
            if caller.is_wanted:
                request = f"{asked.command}{{{name}}} on line {page.lines.number(asked.offset)}"
                self._tree.report(Unreadable(page.file, f"{request} is not followed: {error}"))

    def _input(self, visit: _Visit) -> Iterator[Item]:
        """A file elsewhere in the repository lends its macros. That its claims go unchecked must be told."""
        if not visit.is_wanted or self._tree.holds(visit.path):
            yield from self._read(visit)
        elif [item for item in self._read(visit) if isinstance(item, Region) and item.has_relation]:
            raise CannotRead("it is outside the tree being checked")


class _Piece:
    """A stretch of a file between two inputs, with its macros expanded."""

    def __init__(self, page: Page, expansion: Expansion, line: int, blanked: Typeset, prose: Prose) -> None:
        self._page, self._expansion, self._text, self._prose = page, expansion, expansion.text, prose
        self._lines, self._scanner = Lines(self._text, line), Scanner(self._text, Syntax.TEX)
        # Only the comments that are left in the expansion count: not those of a dead branch.
        blanks = [(found.start(), expansion.origin(found.start())[0]) for found in _BLANK.finditer(self._text)]
        self._comments = deque((at, blanked.comments.pop(at)) for _, at in blanks if at in blanked.comments)
        self._code = deque((offset, blanked.code.pop(at)) for offset, at in blanks if at in blanked.code)

    def items(self) -> Iterator[Item]:
        yield from self._between(0, len(self._text))
        yield from self._directives(self._lines.number(len(self._text)))

    def _between(self, position: int, end: int, is_intertext: bool = False) -> Iterator[Item]:
        for span in self._scanner.spans(position, end):
            yield from self._words(position, span.start)
            yield from self._directives(self._lines.number(span.end))
            yield self._region(span)
            for _, words in () if is_intertext else intertexts(self._text, span.start, span.end):
                yield " "
                yield from self._between(*words, is_intertext=True)
            position = span.end
        yield from self._words(position, end)

    def _region(self, span: Span) -> Region:
        refused = self._expansion.refusal(span.inner_start, span.inner_end)
        (start, end), outer = self._written(span.inner_start, span.inner_end), self._written(span.start, span.end)
        # A macro at either end of the formula may have made nothing, or only its argument.
        if span.start < span.inner_start:
            start = min(start, self._expansion.origin(span.inner_start - 1)[1])
        if span.inner_end < span.end:
            end = max(end, self._expansion.origin(span.inner_end)[0])
        return self._page.region(
            self._text[span.inner_start : span.inner_end],
            (start, end),
            (min(outer[0], start), max(outer[1], end)),
            span.kind is Kind.DISPLAY,
            span.refusal or (refused[2] if refused else None),
            line=self._lines.number(span.inner_start),
        )

    def _written(self, start: int, end: int) -> Range:
        first, last = self._expansion.origin(start), self._expansion.origin(max(end - 1, start))
        return min(first[0], last[0]), max(first[1], last[1])

    def _words(self, start: int, end: int) -> Iterator[Item]:
        position = start
        while self._code and self._code[0][0] < end:
            offset, code = self._code.popleft()
            yield from self._prose.items(self._text, position, max(offset, position))
            yield Verbatim(code)
            position = max(offset, position)
        yield from self._prose.items(self._text, position, end)
        if refused := self._expansion.refusal(start, end):  # the macro may have held formulas
            offset, name, reason = refused
            written = self._written(offset, offset + len(name))
            yield self._page.region(name, written, written, refusal=reason)

    def _directives(self, up_to_line: int) -> Iterator[Item]:
        while self._comments and self._page.lines.number(self._comments[0][0]) <= up_to_line:
            start, comment = self._comments.popleft()
            if item := self._page.directive(comment.lstrip("%"), (start, start + len(comment) + 1)):
                yield item
