"""One pass over running text that finds delimited math, and the comments and code that must not be taken for it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache, cached_property

from melon_proofs import limits
from melon_proofs.notes.regions import RELATION, CannotRead
from melon_proofs.notes.sources.macros.definitions import DEFINERS
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.macros.stream import MATH_ENVIRONMENTS
from melon_proofs.notes.sources.spans import HTML, MARKDOWN, Enclosure, Kind, Span
from melon_proofs.reasons.sources import Sources


class Syntax(Enum):
    """Each with the enclosures that it has beside delimiters."""

    TEX = ()
    TEXT = HTML
    MARKDOWN = MARKDOWN


_MATH = rf"\$\$?|\\begin *\{{{MATH_ENVIRONMENTS}\}}|\\[(\[]"
_ENVIRONMENT_EDGE = re.compile(rf"\\(begin|end) *\{{({MATH_ENVIRONMENTS})\}}")
_RAW = r"\{=(?:la)?tex\}"  # after code, Pandoc's mark that it is to be typeset
_RAW_AFTER = re.compile(_RAW)
_LABEL_AFTER = re.compile(r" *(?:\{ *#([\w:.-]+)[^{}\n]*\}|\(([\w:.-]+)\) *$)", re.MULTILINE)  # Quarto's, MyST's
_OBSIDIAN_CLOSER = re.compile(r"%%(?:(?<![\n%]%%)|[ \t]*$)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t>]*+(?=\n)")
_INLINE_BODY = re.compile(r"(?:\\(?:text[a-z]*|[mh]box|tag)\s?\{[^{}\n]*+\}|\\[^\n]|[^$\n]|\n(?![ \t>]*+\n))*+")
_DISPLAY_BODY = re.compile(r"(?:[^$\\]++|\\.|\$(?!\$))*+", re.DOTALL)
_BRACKET_BODY = {
    "\\(": re.compile(r"(?:[^\\]++|\\[^()])*+"),
    "\\[": re.compile(r"(?:[^\\]++|\\[^\[\]])*+"),
    "\\\\(": re.compile(r"(?:[^\\]++|\\(?!\\[()]))*+"),
    "\\\\[": re.compile(r"(?:[^\\]++|\\(?!\\[\[\]]))*+"),
}
_TEX_SIGN = re.compile(r"\\[A-Za-z]|[\^_{]")
_SENTENCE = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2,}+(?:[,.]?\s[A-Za-z]{2,}+){2}|[一-鿿][，。；：]|[，。；：][一-鿿]")
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2}|[一-鿿]")
_PRICE_TALK = re.compile(r"\s[A-Za-z]{2,}+\s|[一-鿿]")
_HEADING = re.compile(r"\n#{1,6} ")


@cache
def _openers(syntax: Syntax) -> re.Pattern[str]:
    if syntax is Syntax.TEX:
        return re.compile(rf"{_MATH}|(?P<escape>\\[\\$])")
    enclosures = "|".join(f"(?P<e{number}>{each.opener})" for number, each in enumerate(syntax.value))
    own = r"|(?P<role>(?:\{math\}|:math:)`+)|(?P<percent>%%?)" if syntax is Syntax.MARKDOWN else ""
    return re.compile(
        rf"(?=[-!$\\`<{{%:~\[])(?:{_MATH}|\\\\[(\[]|\\\\begin\{{{MATH_ENVIRONMENTS}\}}"
        rf"|(?P<escape>\\[\\$`%]|`{_RAW})|`+|{enclosures}{own}"
        rf"|(?P<definer>\\(?:{DEFINERS})(?=\*?\s?\{{?\\[A-Za-z])))"
    )


class Scanner:
    """Finds the spans of a text. In TeX a delimiter is always one; elsewhere it may be a price or an escape."""

    def __init__(self, text: str, syntax: Syntax, macros: Macros | None = None) -> None:
        self._text, self._syntax, self._macros, self._tex = text, syntax, macros, syntax is Syntax.TEX
        self._openers = 0
        self._hopeless: dict[str, int] = {}  # an opener finds no closer before this offset, so is not tried again

    def spans(self, start: int, end: int, code_end: Callable[[int], int | None] = lambda _: None) -> Iterator[Span]:
        """The spans between two offsets; only a comment runs past the second.

        `code_end` gives the end of the indented code that holds an offset.
        """
        pattern = _openers(self._syntax)
        while found := pattern.search(self._text, start, end):
            start = found.end()
            if found.lastgroup == "escape":
                continue
            self._openers += 1
            if self._openers > limits.FILE_DELIMITERS:
                raise CannotRead(f"it has more than {limits.FILE_DELIMITERS:,} formulas, comments and pieces of code")
            if (past_code := code_end(found.start())) is not None:
                start = past_code
            elif span := self._span(found, end):
                yield span
                start = span.end

    def _span(self, found: re.Match[str], end: int) -> Span | None:
        opener, start, inner = found[0], found.start(), found.end()
        if start < self._hopeless.get(found.lastgroup or opener, 0):
            return None
        match found.lastgroup:
            case "definer":
                past = self._macros.learn(self._text, start) if self._macros else inner
                return Span(Kind.HIDDEN, start, min(past, end), inner, inner)
            case "role":
                code = self._code(opener[6:], start + 6, end)
                return code and Span(Kind.INLINE, start, code.end, code.inner_start, code.inner_end, literal=True)
            case "percent":
                return self._percent(start, inner)
            case str(group):
                return self._enclosed(group, self._syntax.value[int(group[1:])], start, inner, end)
        if opener == "$":
            return self._inline(start, end)
        if opener == "$$":
            return self._display(start, end)
        if opener in _BRACKET_BODY:
            return self._bracketed(opener, start, end)
        if opener.startswith("`"):
            return self._code(opener, start, end)
        past = self._environment_ends.get(start + opener.startswith("\\\\"), end + 1)
        return Span(Kind.DISPLAY, start, past, start, past) if past <= end else self._unclosed(opener, start, end)

    def _enclosed(self, group: str, enclosure: Enclosure, start: int, inner: int, end: int) -> Span | None:
        if enclosure.one_line:
            end = min(end, self._line_end(inner))
        elif enclosure.kind is Kind.COMMENT:
            end = len(self._text)
        if closer := enclosure.closer.search(self._text, inner, end):
            edges = start, closer.end(), inner, closer.start()
            return Span(enclosure.kind, *edges, literal=True, is_address=enclosure.is_address)
        self._hopeless[group] = end
        return None

    def _percent(self, start: int, inner: int) -> Span | None:
        """Obsidian's comment between double signs, or MyST's, which is a line that starts with one."""
        if inner - start == 2 and not self._text[start - 1 : start].isdigit():
            close = self._text.find("%%", inner)
            if close > inner and _OBSIDIAN_CLOSER.match(self._text, close):
                return Span(Kind.COMMENT, start, close + 2, inner, close)
        before = self._text[max(start - 40, 0) : start].rpartition("\n")[2]
        end = self._line_end(inner) if not before.strip(" \t>") else None
        return None if end is None else Span(Kind.COMMENT, start, end, inner, end)

    def _line_end(self, offset: int) -> int:
        return self._line_ends[bisect_left(self._line_ends, offset)]

    def _inline(self, start: int, end: int) -> Span | None:
        text = self._text
        close = _reach(_INLINE_BODY, text, start + 1, end)
        if not text.startswith("$", close, end):
            self._hopeless["$"] = close
            claims = self._tex or _TEX_SIGN.search(text, start, close) and not text[start + 1 : start + 2].isdigit()
            return self._unclosed("$", start, end) if claims else None
        body = text[start + 1 : close]
        if len(body) > 2 and body[0] == body[-1] == "`":  # GitHub's $`...`$
            return Span(Kind.INLINE, start, close + 1, start + 2, close - 1, literal=True)
        if self._tex or _is_inline_math(text[max(start - 1, 0) : start], body, text[close + 1 : close + 2]):
            return Span(Kind.INLINE, start, close + 1, start + 1, close)
        self._hopeless["$"] = close
        return None

    def _display(self, start: int, end: int) -> Span | None:
        close = _reach(_DISPLAY_BODY, self._text, start + 2, end)
        if self._text.startswith("$$", close, end) and not _runs_into_prose(self._text[start + 2 : close]):
            label = _LABEL_AFTER.match(self._text, close + 2, end) if self._syntax is Syntax.MARKDOWN else None
            past, labels = (label.end(), (label[1] or label[2],)) if label else (close + 2, ())
            return Span(Kind.DISPLAY, start, past, start + 2, close, labels=labels)
        return self._unclosed("$$", start, min(close, end))

    def _bracketed(self, opener: str, start: int, end: int) -> Span | None:
        inner = start + len(opener)
        closer = opener.replace("(", ")").replace("[", "]")
        kind = Kind.INLINE if opener.endswith("(") else Kind.DISPLAY
        close = _reach(_BRACKET_BODY[opener], self._text, inner, end)
        if not self._text.startswith(closer, close, end):
            claims = self._tex or len(opener) == 2 and self._text[inner : inner + 1].isspace()
            return self._unclosed(opener, start, close) if claims else None
        if self._tex or _is_bracketed_math(kind, self._text[inner:close]):
            return Span(kind, start, close + len(closer), inner, close)
        return None

    def _code(self, ticks: str, start: int, end: int) -> Span | None:
        runs = self._tick_runs[len(ticks)]
        index = bisect_left(runs, start + 1)
        if index == len(runs) or runs[index] >= min(end, self._paragraph_end(start)):
            return None
        if _RAW_AFTER.match(self._text, runs[index] + len(ticks)):
            return None
        return Span(Kind.HIDDEN, start, runs[index] + len(ticks), start + len(ticks), runs[index])

    def _unclosed(self, opener: str, start: int, end: int) -> Span | None:
        """A refusal, if what follows an opener without a closer looks like a claim."""
        inner = start + len(opener)
        reach = min(end, self._paragraph_end(inner + 1), inner + 200)
        if not RELATION.search(self._text, inner, reach):
            return None
        return Span(Kind.DISPLAY, start, inner, start, reach, refusal=Sources.DELIMITER_NEVER_CLOSED(opener=opener))

    def _paragraph_end(self, offset: int) -> int:
        return self._blank_lines[bisect_left(self._blank_lines, min(offset, len(self._text)))]

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self._text)] + [len(self._text)]

    @cached_property
    def _blank_lines(self) -> list[int]:
        return [found.start() for found in _BLANK_LINE.finditer(self._text)] + [len(self._text)]

    @cached_property
    def _tick_runs(self) -> dict[int, list[int]]:
        runs = defaultdict(list)
        for found in re.finditer("`+", self._text):
            runs[len(found[0])].append(found.start())
        return runs

    @cached_property
    def _environment_ends(self) -> dict[int, int]:
        opened: dict[str, list[int]] = defaultdict(list)
        ends = {}
        for found in _ENVIRONMENT_EDGE.finditer(self._text):
            if found[1] == "begin":
                opened[found[2]].append(found.start())
            elif opened[found[2]]:
                ends[opened[found[2]].pop()] = found.end()
        return ends


def _reach(body: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = body.match(text, start, end)
    return found.end() if found else start


def _is_prose(text: str) -> bool:
    return bool(_SENTENCE.search(text)) and not _TEX_SIGN.search(text)


def _runs_into_prose(body: str) -> bool:
    """Whether a display has lost its closer, so that the next display's opener was taken for it."""
    later_paragraphs = _BLANK_LINE.split(body)[1:]
    return bool(_HEADING.search(body)) or any(_is_prose(part.partition("$")[0]) for part in later_paragraphs)


def _is_inline_math(before: str, body: str, after: str) -> bool:
    """Whether two dollar signs enclose a formula, and are not prices, shell variables or strays."""
    if not body.strip() or _is_prose(body) and not (RELATION.search(body) and body == body.strip()):
        return False
    if re.search(r"\\[A-Za-z]", body):
        return True
    opens_another = body[-1].isspace() and not body[0].isspace() and after.isalnum() and after.isascii()
    if body[0].isdigit() or before.isdigit():
        wordy = bool(_PRICE_TALK.search(body)) and (body[-1].isspace() or not RELATION.search(body))
        priced = after.isdigit() if body[0].isdigit() else body[-1].isdigit() and body[0].isspace()
        return not (priced or opens_another or wordy and not _TEX_SIGN.search(body))
    return not opens_another


def _is_bracketed_math(kind: Kind, body: str) -> bool:
    """Whether backslashed brackets enclose a formula, and are not Markdown's escaped brackets."""
    if "$" in body and "\\text" not in body or "</" in body or _is_prose(body) or _runs_into_prose(body):
        return False
    if RELATION.search(body) or _TEX_SIGN.search(body):
        return True
    return body.startswith("\n") or kind is Kind.INLINE and not _WORD.search(body) and not body.isdigit()
