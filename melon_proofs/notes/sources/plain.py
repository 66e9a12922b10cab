"""The math of plain text: what is delimited, bare LaTeX, and equalities between numbers.

Text copied from a web page holds each formula three times: spelt out sign by sign, as LaTeX, and as the glyphs in the
order of their layout (`1 2 \\frac{1}{2} 21`). Only the LaTeX means what the author wrote.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from melon_proofs import limits
from melon_proofs.notes.regions import RELATION, CannotRead, Heading, Region
from melon_proofs.notes.sources.arithmetic import as_latex, equalities
from melon_proofs.notes.sources.delimiters import Scanner, Syntax
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.pages import ASCII_FORMS, Item, Page, Range
from melon_proofs.notes.sources.running import Mark, RunningText
from melon_proofs.notes.sources.spans import Kind, Span
from melon_proofs.reasons import Reason
from melon_proofs.reasons.sources import Sources

_TAKEN = "\0"  # stands for the characters of a span that is already found
_LATEX = re.compile(r"\\[A-Za-z]{2}|\\[{|]|[\^_]\{")
_FILE_PATH = re.compile(r"\\[\w.-]+\\[\w-]+\.[a-z]{2,4}\b|\b[A-Z]:\\")
_BULLET = re.compile(r"\s*(?:[-*•>]\s+|\d{1,3}[.)]\s+|\d{1,3}、|\(\d{1,3}\)\s+(?=[\w\\]))?")
_BREAK = re.compile(r"[\0:、。“”\u3040-\u9fff]")
_PROSE_WORD = re.compile(r"[(\"']?(?!(?:log|ln|exp|sin|cos|tan|max|min|det|tr|d[a-z])\b)[A-Za-z][a-z'-]+[)\"',.;!?]*")
_SPELT_OUT = re.compile(r"\d \d|(?<!\S)[A-Za-z\d] [A-Za-z\d] [A-Za-z\d](?!\S)|[\u200b\u2061]")
_OPERATOR = r"(?:[-+*/=<>^_&]|\\(?:times|cdot|approx|leq?|geq?|\\))"
_ENDS_OPEN = re.compile(rf"{_OPERATOR}\s*$")
_STARTS_OPEN = re.compile(rf"\s*+(?![-*>] ){_OPERATOR}")
_HEADING = re.compile(r"^(?:(#{1,6}) |\d+((?:\.\d+)+) +(?=[^\W\d])|第.{1,3}章)(.*)", re.MULTILINE)
_RULE = re.compile(r"[-=*_\s]{3,}")
_UNSEEN = re.compile("[\u200b\u2061]")
_REACH = 60  # words between a formula's LaTeX and its copies


def read_plain(page: Page, macros: Macros) -> Iterator[Item]:
    text = page.text.translate(ASCII_FORMS)
    delimited = list(Scanner(page.text, Syntax.TEXT, macros).spans(0, len(text)))
    bare, numeric = _undelimited(_masked(text, delimited), text)
    spans = sorted(delimited + bare + [replace(span, literal=True) for span in numeric], key=lambda span: span.start)
    sums = {text[span.start : span.end] for span in numeric}
    for item in RunningText(page, macros).items(spans, list(map(_heading, _HEADING.finditer(text)))):
        yield replace(item, latex=as_latex(item.latex)) if isinstance(item, Region) and item.latex in sums else item


def _heading(found: re.Match[str]) -> Mark:
    level = len(found[1]) if found[1] else (found[2] or "").count(".") + 1
    return Mark(found.start(), Heading(level, found[3].strip()))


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
    originals, offset = ["", *text.split("\n"), ""], 0
    for row, above, below in zip(masked.split("\n"), originals, originals[2:], strict=False):
        if len(row) > limits.FORMULA_CHARACTERS:
            if _LATEX.search(row) or "=" in row:
                refusal = Sources.LINE_TOO_LONG(limit=limits.FORMULA_CHARACTERS)
                bare.append(Span(Kind.INLINE, offset, offset, offset, offset + 200, refusal))
        elif bare and bare[-1].kind is Kind.DISPLAY and bare[-1].end >= offset - 3 and _carries_on(row, above):
            bare[-1] = replace(bare[-1], end=offset + len(row), inner_end=offset + len(row))
        else:
            start = bullet.end() if (bullet := _BULLET.match(row)) else 0
            latex = list(_latex_in(row, start)) if _LATEX.search(row) and not _FILE_PATH.search(row) else []
            for found in (span for span in latex if span.kind is not Kind.HIDDEN):
                whole = found.start <= start and not row[found.end :].strip(" .,。")
                kind = Kind.DISPLAY if whole else Kind.INLINE
                bare.append(_span(offset + found.inner_start, offset + found.inner_end, kind, found.refusal))
            sums = _sums_in(_masked(row, latex), start, above, below)
            numeric += [_span(offset + first, offset + past) for first, past in sums]
        if len(bare) + len(numeric) > limits.FILE_DELIMITERS:
            raise CannotRead(f"it has more than {limits.FILE_DELIMITERS:,} formulas")
        offset += len(row) + 1
    return bare, numeric


def _sums_in(row: str, start: int, above: str, below: str) -> Iterator[Range]:
    """The equalities of a line that are not debris, nor cut by a line break."""
    if "=" in row and not _is_layout_of(row, above):
        for first, past in equalities(row, start):
            cut_above = first == start and _ENDS_OPEN.search(above[-20:]) and not above.endswith(("--", "=="))
            cut_below = not row[past:].strip() and below.lstrip().startswith(("+", "×", "/"))
            if not cut_above and not cut_below:
                yield first, past


def _span(start: int, end: int, kind: Kind = Kind.INLINE, refusal: Reason | None = None) -> Span:
    return Span(kind, start, end, start, end, refusal)


def _carries_on(row: str, above: str) -> bool:
    """Whether a line continues the line of LaTeX above it."""
    if not row.strip() or _TAKEN in row or not (_ENDS_OPEN.search(above[-20:]) or _STARTS_OPEN.match(row)):
        return False
    if _LATEX.search(row):
        return [(span.start, span.end) for span in _latex_in(row, 0)] == [(row.index(row.strip()), len(row.rstrip()))]
    is_prose = any(_is_prose(row, *word.span()) for word in re.finditer(r"\S+", row))
    return row.isascii() and not is_prose and not _renders_as(above, row) and not _RULE.fullmatch(row)


def _is_layout_of(row: str, above: str) -> bool:
    """Whether a line is the glyphs of the LaTeX above it."""
    if not re.search(r"[\\^_]", above):
        return False
    return above.rstrip().endswith("}") and "\\end{" in above or _digits(row) == _digits(above)


def _digits(text: str) -> list[str]:
    return sorted(re.findall(r"\d", text))


def _latex_in(row: str, start: int) -> Iterator[Span]:
    """The LaTeX of a line. A span also covers the copies around its formula."""
    for words in _clauses(row, start):
        done = 0
        for index, word in enumerate(words):
            if index >= done and _LATEX.search(row, *word) and (span := _copied(row, words, index, done)):
                yield from _written(row, [other for other in words[done:index] if other[0] < span.start])
                yield span
                done = bisect_left(words, (span.end, 0))
        yield from _written(row, words[done:])


def _written(row: str, words: list[Range]) -> Iterator[Span]:
    """The LaTeX between the prose words of a clause."""
    for is_prose, group in groupby(words, lambda word: _is_prose(row, *word)):
        run = list(group)
        first, past = run[0][0], run[-1][1]
        if is_prose or not _LATEX.search(row, first, past):
            continue
        if not _SPELT_OUT.search(re.sub(r"\{[^{}]*\}", "{}", row[first:past])):
            yield _span(first, past)
        elif RELATION.search(row, first, past):
            yield _span(first, past, refusal=Sources.COPIED_TEXT())
        else:
            yield Span(Kind.HIDDEN, first, past, first, first)


def _clauses(row: str, start: int) -> Iterator[list[Range]]:
    """The stretches of a line between Chinese text and colons, cut into words at the spaces outside braces."""
    words: list[Range] = []
    depth, first = 0, start
    for at in range(start, len(row) + 1):
        sign = row[at : at + 1]
        if sign in ("{", "}") and row[at - 1 : at] != "\\":
            depth = max(depth + (1 if sign == "{" else -1), 0)
        breaks = not sign or sign == _TAKEN or not depth and bool(_BREAK.match(sign)) and row[at : at + 2] != ":="
        if breaks or not depth and sign.isspace():
            words += [(first, at)] if first < at else []
            first = at + 1
        if breaks and words:
            yield words
            words = []


def _is_prose(row: str, first: int, past: int) -> bool:
    """Whether a word is English, and does not stand next to an operator as `np` does in `np = \\mu`."""
    operand = _ENDS_OPEN.search(row, max(first - 10, 0), first) or _STARTS_OPEN.match(row, past)
    return bool(_PROSE_WORD.fullmatch(row, first, past)) and not operand


def _copied(row: str, words: list[Range], index: int, done: int) -> Span | None:
    """The formula around the word at `index`, if a spelt-out copy precedes it and a laid-out one follows."""
    if index == done:
        return None
    earliest = max(index - _REACH, done)
    texts = [_UNSEEN.sub("", row[first:past]) for first, past in words[earliest : index + _REACH]]
    for last in range(index + 1, earliest + len(texts)):
        layout = texts[last - earliest].rstrip(",.;")
        if "\\" in layout or not layout or layout[0] not in "".join(texts[: index - earliest]):
            continue
        for first in range(max(index - _REACH // 4, earliest + 1), index + 1):
            head, spelt = first, ""
            while head > earliest and len(spelt) < len(layout):
                head -= 1
                spelt += texts[head - earliest]
            start, end = words[first][0], words[last - 1][1]
            if len(spelt) == len(layout) and sorted(spelt) == sorted(layout) and _renders_as(row[start:end], layout):
                return Span(Kind.INLINE, words[head][0], words[last][1], start, end)
    return None


def _renders_as(latex: str, layout: str) -> bool:
    letters = Counter(re.findall("[A-Za-z]", re.sub(r"\\[A-Za-z]+", " ", latex)))
    shown = Counter(re.findall("[A-Za-z]", layout))
    same_numbers = _digits(latex) == _digits(layout) and latex.count("=") == layout.count("=")
    # The names of functions show as letters, and a lone symbol shows as a sign outside ASCII.
    same_letters = letters <= shown <= Counter(latex) and bool(letters or _digits(latex) or not layout.isascii())
    return same_numbers and same_letters
