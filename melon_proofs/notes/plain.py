"""The math of plain text: what is delimited, bare LaTeX, and equalities between numbers.

Text copied from a web page holds each formula three times: spelt out sign by sign, as LaTeX, and as the glyphs in the
order of their layout (`1 2 \\frac{1}{2} 21`). Only the LaTeX means what the author wrote.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from melon_proofs import limits
from melon_proofs.notes.arithmetic import as_latex, equalities
from melon_proofs.notes.delimiters import Kind, Scanner, Span
from melon_proofs.notes.macros import Macros
from melon_proofs.notes.markdown import items_of
from melon_proofs.notes.pages import ASCII_FORMS, RELATION, Item, Lines, Page
from melon_proofs.notes.regions import CannotRead, Region

_TAKEN = "\0"  # stands for the characters of a span that is already found
_LATEX = re.compile(r"\\[A-Za-z]{2}|\\[{|]|[\^_]\{")
_FILE_PATH = re.compile(r"\\[\w.-]+\\[\w-]+\.[a-z]{2,4}\b|\b[A-Z]:\\")
_BULLET = re.compile(r"\s*(?:[-*•>]\s+|\d{1,3}[.)]\s+|\d{1,3}、|\(\d{1,3}\)\s+(?=[\w\\]))?")
_BREAK = re.compile(r"[\0:、。“”\u3040-\u9fff]")
_PROSE_WORD = re.compile(r"[(\"']?(?!(?:log|ln|exp|sin|cos|tan|max|min|det|tr|d[a-z])\b)[A-Za-z][a-z'-]+[)\"',.;!?]*")
_SPELT_OUT = re.compile(r"\d \d|(?<!\S)[A-Za-z\d] [A-Za-z\d] [A-Za-z\d](?!\S)|[\u200b\u2061]")
_OPERATOR = r"(?:[-+*/=<>^_&]|\\(?:times|cdot|approx|leq?|geq?|\\))"
_ENDS_OPEN = re.compile(rf"{_OPERATOR}\s*$")
_STARTS_OPEN = re.compile(rf"\s*(?![-*>] ){_OPERATOR}")
_NUMBERED_HEADING = re.compile(r"^(?:#{1,6} |\d+(?:\.\d+)+ +[^\W\d]|第.{1,3}章)", re.MULTILINE)
_REACH = 40  # words between a formula's LaTeX and its copies

_Range = tuple[int, int]


def read_plain(page: Page, macros: Macros) -> Iterator[Item]:
    text = page.text.translate(ASCII_FORMS)
    delimited = list(Scanner(page.text, macros).spans(0, len(text)))
    bare, numeric = _undelimited(_masked(text, delimited), text)
    spans = sorted(delimited + bare + numeric, key=lambda span: span.start)
    sums = {text[span.start : span.end] for span in numeric}
    headings = [found.start() for found in _NUMBERED_HEADING.finditer(text)]
    for item in items_of(page, Lines(text), spans, headings, macros):
        yield replace(item, latex=as_latex(item.latex)) if isinstance(item, Region) and item.latex in sums else item


def _masked(text: str, spans: list[Span]) -> str:
    pieces, position = [], 0
    for span in spans:
        end = max(span.end, span.inner_end)
        hidden = re.sub(".", _TAKEN, text[max(span.start, position) : end])
        pieces += [text[position : span.start], hidden]
        position = max(position, end)
    return "".join(pieces) + text[position:]


def _undelimited(masked: str, text: str) -> tuple[list[Span], list[Span]]:
    """The bare LaTeX, and the equalities between numbers."""
    bare: list[Span] = []
    numeric: list[Span] = []
    rows, originals, offset = masked.split("\n"), text.split("\n"), 0
    for index, row in enumerate(rows):
        above, below = originals[index - 1] if index else "", "".join(originals[index + 1 : index + 2])
        start = _BULLET.match(row).end()  # type: ignore[union-attr]  # it matches the empty string
        taken: list[Span] = []
        if len(row) > limits.FORMULA_CHARACTERS:
            if _LATEX.search(row) or "=" in row:
                refusal = f"the line is longer than {limits.FORMULA_CHARACTERS:,} characters"
                bare.append(Span(Kind.INLINE, offset, offset, offset, offset + 200, refusal))
            row = _TAKEN * len(row)
        if _LATEX.search(row) and not _FILE_PATH.search(row):
            taken = list(_latex_in(row, start))
        for found in (span for span in taken if span.kind is not Kind.HIDDEN):
            whole = found.start <= start and not row[found.end :].strip(" .,。")
            kind = Kind.DISPLAY if whole else Kind.INLINE
            span = _span(offset + found.inner_start, offset + found.inner_end, kind, found.refusal)
            if whole and bare and _continues(text, bare[-1], span):
                earlier = bare.pop()
                span = _span(earlier.start, span.end, kind, earlier.refusal or span.refusal)
            bare.append(span)
        if "=" in row and not _is_layout_of(row, above):
            for first, past in equalities(_masked(row, taken), start):
                cut_above = first == start and _ENDS_OPEN.search(above[-20:]) and not above.endswith(("--", "=="))
                cut_below = not row[past:].strip() and below.lstrip().startswith(("+", "×", "/"))
                if not cut_above and not cut_below:
                    numeric.append(_span(offset + first, offset + past))
        if len(bare) + len(numeric) > limits.FILE_DELIMITERS:
            raise CannotRead(f"it has more than {limits.FILE_DELIMITERS:,} formulas")
        offset += len(row) + 1
    return bare, numeric


def _span(start: int, end: int, kind: Kind = Kind.INLINE, refusal: str | None = None) -> Span:
    return Span(kind, start, end, start, end, refusal)


def _continues(text: str, earlier: Span, later: Span) -> bool:
    """Whether a line of LaTeX carries on the line above it."""
    if earlier.kind is not Kind.DISPLAY or text[earlier.end : later.start].strip(" \t") != "\n":
        return False
    ending = text[max(earlier.start, earlier.end - 20) : earlier.end]
    return bool(_ENDS_OPEN.search(ending) or _STARTS_OPEN.match(text, later.start))


def _is_layout_of(row: str, above: str) -> bool:
    """Whether a line is the glyphs of the LaTeX above it."""
    if not re.search(r"[\\^_]", above):
        return False
    return above.rstrip().endswith("}") and "\\end{" in above or _digits(row) == _digits(above)


def _digits(text: str) -> list[str]:
    return sorted(re.findall(r"\d", text))


def _latex_in(row: str, start: int) -> Iterator[Span]:
    """The LaTeX of a line. A span also covers the copies around its formula."""
    for words in _runs_of_words(row, start):
        done = 0
        for index, (first, past) in enumerate(words):
            if index >= done and _LATEX.search(row, first, past) and (copied := _copied(row, words, index, done)):
                span, done = copied
                yield span
        first, past = words[0][0], words[-1][1]
        if not done and _LATEX.search(row, first, past):
            if not _SPELT_OUT.search(re.sub(r"\{[^{}]*\}", "{}", row[first:past])):
                yield _span(first, past)
            elif RELATION.search(row, first, past):
                yield _span(first, past, refusal="the LaTeX cannot be told from the copied text around it")
            else:
                yield Span(Kind.HIDDEN, first, past, first, first)


def _runs_of_words(row: str, start: int) -> Iterator[list[_Range]]:
    """The stretches of a line that hold no prose, cut at the spaces outside braces."""
    words: list[_Range] = []
    depth, first = 0, start
    for at in range(start, len(row) + 1):
        sign = row[at : at + 1]
        if sign in ("{", "}") and row[at - 1 : at] != "\\":
            depth = max(depth + (1 if sign == "{" else -1), 0)
        breaks = not sign or sign == _TAKEN or not depth and bool(_BREAK.match(sign)) and row[at : at + 2] != ":="
        if not breaks and (depth or not sign.isspace()):
            continue
        prose = _PROSE_WORD.fullmatch(row, first, at) and not _is_operand(row, first, at)
        if first < at and not prose:
            words.append((first, at))
        if (breaks or prose) and words:
            yield words
            words = []
        first = at + 1


def _is_operand(row: str, first: int, past: int) -> bool:
    """Whether a word stands next to an operator, as `np` does in `np = \\mu`."""
    return bool(_ENDS_OPEN.search(row, max(first - 10, 0), first) or _STARTS_OPEN.match(row, past))


def _copied(row: str, words: list[_Range], index: int, done: int) -> tuple[Span, int] | None:
    """The formula around the word at `index`, if a spelt-out copy precedes it and a laid-out one follows."""
    for last in range(index + 1, min(index + _REACH, len(words))):
        layout = row[words[last][0] : words[last][1]].rstrip(",.;").replace("\u200b", "")
        if "\\" in layout or _ENDS_OPEN.search(row, words[last - 1][0], words[last - 1][1]) and len(layout) == 1:
            continue
        for first in range(index, max(index - _REACH // 4, done), -1):
            head, spelt = first, ""
            while head > done and len(spelt) < len(layout):
                head -= 1
                spelt += row[words[head][0] : words[head][1]].replace("\u2061", "")
            start, end = words[first][0], words[last - 1][1]
            if len(spelt) == len(layout) and sorted(spelt) == sorted(layout) and _renders_as(row[start:end], layout):
                return Span(Kind.INLINE, words[head][0], words[last][1], start, end), last + 1
    return None


def _renders_as(latex: str, layout: str) -> bool:
    signs = Counter(re.findall(r"[A-Za-z\d=<>+]", re.sub(r"\\[A-Za-z]+", " ", latex)))
    same_numbers = _digits(latex) == _digits(layout) and signs["="] == layout.count("=")
    return same_numbers and signs <= Counter(layout) and bool(signs or not layout.isascii())
