"""The math of a .tex file and of the files that it inputs."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead, Unreadable
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.delimiters import Kind, Scanner
from melon_proofs.notes.sources.folders import real
from melon_proofs.notes.sources.macros import REFUSED, Inclusion, Macros, refusal_in
from melon_proofs.notes.sources.pages import Item, Lines, Page, Section

_UNTYPESET = re.compile(
    r"%(?P<comment>.*)"
    r"|\\begin\{(?P<verbatim>[Vv]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|tikzpicture)\}"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^\sA-Za-z*{\[]).{0,500}?(?P=mark)"
    r"|\\(?:url|href|lstinline)\{[^{}\n]*+\}"
    r"|^[ \t]*+(?P<false>\\iffalse)\b"
    r"|^[ \t]*+(?P<stop>\\end\{document\}|\\endinput\b)"
    r"|(?P<escape>\\[\\%])",
    re.MULTILINE,
)
_CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[A-Za-z]*|else\b|fi\b)")
_HEADING = re.compile(r"\\(?:part|chapter|(?:sub){0,2}section)\b")
_INPUT = re.compile(r"\\(?:input|include|subfile)\b\s?\{?([^{}\s]+)")
_REFUSAL = re.compile(f"{REFUSED}the macro (\\S+) [^{REFUSED}]*{REFUSED}")
_PACKAGE_SUFFIX = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}

_Comments = deque[tuple[int, str]]  # with their lines


def input_names(text: str) -> set[str]:
    """The stems of the files that a text inputs."""
    return {Path(name).stem for name in _INPUT.findall(_typeset(text)[0])}


class Document:
    """Reads a root file with its inputs. `checked` holds the real paths whose formulas some note already has."""

    def __init__(self, root: Path, may_read: Callable[[Path], bool], checked: set[Path]) -> None:
        self._root, self._may_read, self._checked = root, may_read, checked
        self._macros = Macros()
        self._seen: set[Path] = set()
        self._asked: set[tuple[Path, Inclusion]] = set()
        self.unreadable: list[Unreadable] = []

    def items(self) -> Iterator[Item]:
        return self._read(self._root, ())

    def _read(self, path: Path, callers: tuple[Path, ...], macros_only: bool = False) -> Iterator[Item]:
        callers = (*callers, real(path))
        macros_only = macros_only or callers[-1] in self._checked
        self._seen.add(callers[-1])
        self._checked.add(callers[-1])
        page = Page(text_of(path), str(path))
        text, comments = _typeset(page.text)
        line = 1
        for piece in self._macros.pieces(text):
            if isinstance(piece, Inclusion):
                yield from () if macros_only else _directives(page, comments, line)
                yield from self._included(piece, path, line, callers)
            else:
                yield from () if macros_only else _items(page, piece, line, comments)
                line += piece.count("\n")
        yield from () if macros_only else _directives(page, comments, line)

    def _included(self, asked: Inclusion, caller: Path, line: int, callers: tuple[Path, ...]) -> Iterator[Item]:
        if (caller, asked) in self._asked:
            return
        self._asked.add((caller, asked))
        package = _PACKAGE_SUFFIX.get(asked.command)
        names = [asked.name + package] if package else [asked.name + ".tex", asked.name]
        folders = (self._root.parent, caller.parent)
        candidates = [Path(os.path.normpath(folder / name)) for folder in folders for name in names]
        allowed = [path for path in candidates if REFUSED not in asked.name and self._may_read(path)]
        path = next(filter(os.path.isfile, allowed), None)
        try:
            if path is None:
                # Packages, and inputs without braces, are mostly TeX's own files.
                if asked.braced and not package:
                    outside = len(allowed) < len(candidates)
                    raise CannotRead("it is outside the tree being checked" if outside else "no such file")
            elif real(path) in callers and not package:
                raise CannotRead("the files input each other without end")
            elif len(callers) > limits.INPUT_DEPTH:
                raise CannotRead(f"inputs are nested more than {limits.INPUT_DEPTH} deep")
            elif real(path) not in self._seen:
                yield from self._read(path, callers, macros_only=package is not None)
        except CannotRead as error:
            request = f"{asked.command}{{{asked.name.replace(REFUSED, '')}}}"
            self.unreadable.append(Unreadable(str(caller), f"{request} on line {line} is not followed: {error}"))


def _items(page: Page, text: str, first_line: int, comments: _Comments) -> Iterator[Item]:
    lines, position = Lines(text, first_line), 0
    for span in Scanner(text, tex=True).spans(0, len(text)):
        yield from _prose(page, text, position, span.start, lines)
        yield from _directives(page, comments, lines.number(span.end))
        latex = text[span.inner_start : span.inner_end]
        refusal = span.refusal or refusal_in(latex)
        latex = _REFUSAL.sub(r"\1", latex).replace(REFUSED, "")
        yield page.region(latex, lines.number(span.inner_start), span.kind is Kind.DISPLAY, refusal)
        position = span.end
    yield from _prose(page, text, position, len(text), lines)


def _prose(page: Page, text: str, start: int, end: int, lines: Lines) -> Iterator[Item]:
    if _HEADING.search(text, start, end):
        yield Section()
    yield _REFUSAL.sub("", text[start:end])
    # A macro that was given up on may have held formulas.
    if found := _REFUSAL.search(text, start, end):
        yield page.region(found[1], lines.number(found.start()), refusal=refusal_in(found[0]))


def _directives(page: Page, comments: _Comments, up_to_line: int) -> Iterator[Item]:
    while comments and comments[0][0] <= up_to_line:
        line, comment = comments.popleft()
        if item := page.directive(comment, line):
            yield item


def _typeset(text: str) -> tuple[str, _Comments]:
    """The text without what TeX would not typeset but with all its line breaks, and the comments."""
    lines, position = Lines(text), 0
    kept: list[str] = []
    comments: _Comments = deque()
    while found := _UNTYPESET.search(text, position):
        end = found.end()
        if found["comment"] is not None:
            comments.append((lines.number(end), found["comment"].lstrip("%")))
        elif found["verbatim"]:
            close = text.find(rf"\end{{{found['verbatim']}}}", end)
            end = close if close >= 0 else len(text)
        elif found["false"]:
            end = _end_of_false_branch(text, end)
        elif found["stop"]:
            end = len(text)
        kept += [text[position : found.start()], found["escape"] or "\n" * text.count("\n", found.start(), end)]
        position = end
    return "".join(kept) + text[position:], comments


def _end_of_false_branch(text: str, start: int) -> int:
    depth = 0
    for found in _CONDITIONAL.finditer(text, start):
        if depth == 0 and found[1] in ("else", "fi"):
            return found.end()
        depth += found[1].startswith("if") - (found[1] == "fi")
    return len(text)
