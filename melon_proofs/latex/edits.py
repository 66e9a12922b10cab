"""Small edits of LaTeX, token by token: the mutants of a claim, and the fixes to try on a wrong step.

An edit keeps the author's spelling everywhere else. It may be unreadable, or mean the same as before.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, TypeAlias

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.tokens import Token, tokenize

Kind: TypeAlias = Literal["sign", "constant", "index", "exponent", "bound", "transpose", "factor", "letter"]
Place: TypeAlias = Literal["constant", "index", "exponent", "bound"]

_SCRIPTS = ("_", "^")
_TRANSPOSES = (["T"], [r"\top"])
_LOGARITHMS = ("log", "ln", "lg")
_WITH_BOUNDS = (r"\sum", r"\prod", r"\int", "max", "min", "lim")


@dataclass(frozen=True)
class Edit:
    kind: Kind
    latex: str


def small_edits(latex: str, nearby: str = "") -> Iterator[Edit]:
    """Each distinct edit of an expression or a relation, the commonest mistakes first. Raises Unread.

    A letter is swapped for another of `latex` or of `nearby`.
    """
    text = _Text(latex)
    seen = {_spelling(latex)}
    makers = (_signs, _numbers, _scripts, _transposes_and_squares, _factors)
    for edits in (*(make(text) for make in makers), _letters(text, _Text(nearby))):
        for edit in edits:
            if (spelling := _spelling(edit.latex)) not in seen:
                seen.add(spelling)
                yield edit


def _spelling(latex: str) -> str:
    return "".join(latex.split())


class _Text:
    """Tokens, and where the groups and scripts among them begin and end. A span is (first, past the last)."""

    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.tokens: list[Token] = []
        for token in tokenize(latex):
            self.tokens += self._digits_apart(token)
            self._join_font()
        self.closer = self._closers()
        self.places: list[Place] = ["constant"] * len(self.tokens)
        for at, token in enumerate(self.tokens):
            if token.text in _SCRIPTS:
                first, past = self.argument(at + 1)
                self.places[first:past] = [self._place(at)] * (past - first)

    def _digits_apart(self, token: Token) -> list[Token]:
        r"""As TeX reads them: \frac12 has two arguments."""
        source = self.latex[token.start : token.end]
        if self.text(len(self.tokens) - 1) not in v.TWO_ARGUMENTS or not (source.isdigit() and len(source) > 1):
            return [token]
        starts = range(token.start, token.end)
        return [Token("number", digit, start, start + 1) for digit, start in zip(source, starts, strict=True)]

    def _join_font(self) -> None:
        r"""Make one token of \mathbf{w}, whose font would otherwise stay behind when the letter is changed."""
        match self.tokens[-3:]:
            case [Token(text="{") as font, Token(kind="letter") as letter, Token(text="}") as closer]:
                if self.latex[font.start] == "\\":
                    self.tokens[-3:] = [replace(letter, start=font.start, end=closer.end)]

    def _closers(self) -> dict[int, int]:
        closers: dict[int, int] = {}
        opened: list[int] = []
        for at, token in enumerate(self.tokens):
            is_bar = token.text in ("|", r"\|")
            awaited = v.OPENERS.get(self.text(opened[-1]), self.text(opened[-1])) if opened else None
            if token.text == awaited and token.style != "left":
                closers[opened.pop()] = at
            elif token.text in v.OPENERS or is_bar:
                opened.append(at)
            elif partners := [first for first in opened if v.OPENERS.get(self.text(first)) == token.text]:
                closers[partners[-1]] = at  # past a bar that means "given"
                del opened[opened.index(partners[-1]) :]
        return closers

    def _place(self, script: int) -> Place:
        base = self.base_of(script)
        if base in _WITH_BOUNDS:
            return "bound"
        if self.text(script) == "_":
            return "constant" if base in _LOGARITHMS else "index"
        return "exponent"

    def text(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def base_of(self, script: int) -> str:
        """The token that a script stands on, past its other script."""
        other = next((at for at in range(script - 1, -1, -1) if self._script_end(at) == script), script)
        return self.text(other - 1)

    def _script_end(self, at: int) -> int | None:
        return self.argument(at + 1)[1] if self.text(at) in _SCRIPTS else None

    def argument(self, at: int) -> tuple[int, int]:
        if self.text(at) == "{" and at in self.closer:
            return at, self.closer[at] + 1
        return at, min(at + 1, len(self.tokens))

    def contents(self, first: int, past: int) -> list[str]:
        return [token.text for token in self.tokens[first:past] if token.text not in ("{", "}")]

    def source(self, first: int, past: int) -> str:
        return self.latex[self.tokens[first].start : self.tokens[past - 1].end]

    def is_bare_argument(self, at: int) -> bool:
        """Whether this token is a whole argument without braces, so that a longer replacement needs them."""
        before = self.text(at - 1)
        if before in (*_SCRIPTS, r"\sqrt") or before in v.TWO_ARGUMENTS or before in v.ACCENTS:
            return True
        return any(self.text(i) in v.TWO_ARGUMENTS and self.argument(i + 1)[1] == at for i in range(at))

    def replaced(self, first: int, past: int, new: str) -> str:
        before, after = self.latex[: self.tokens[first].start], self.latex[self.tokens[past - 1].end :]
        # A letter must not run into a command or a name beside it.
        gap_before = " " if before[-1:].isalpha() and (new or after)[:1].isalpha() else ""
        gap_after = " " if new[-1:].isalpha() and after[:1].isalpha() else ""
        return (before + gap_before + new + gap_after + after).strip()

    def swapped(self, at: int, new: str) -> str:
        return self.replaced(at, at + 1, f"{{{new}}}" if len(new) > 1 and self.is_bare_argument(at) else new)

    def sides(self) -> Iterator[tuple[int, int]]:
        first = at = 0
        while at <= len(self.tokens):
            if at == len(self.tokens) or self.text(at) in v.COMPARISONS:
                if first < at:
                    yield first, at
                first = at + 1
            at = self.closer.get(at, at) + 1

    def atoms(self) -> Iterator[tuple[int, int]]:
        """Letters and bracketed groups with their subscripts, which could take a power and have none."""
        for at, token in enumerate(self.tokens):
            is_group = token.text in ("(", "[", "|", r"\|") and at in self.closer
            if self.places[at] in ("index", "bound") or not (is_group or _is_name(token)):
                continue
            past = self.closer[at] + 1 if is_group else at + 1
            if self.is_bare_argument(at) and self.text(at - 1) not in v.ACCENTS:
                continue
            if self.text(past) == "}" and self.text(at - 2) in v.ACCENTS:
                past += 1
            if self.text(past) == "_":
                past = self.argument(past + 1)[1]
            if self.text(past) not in ("^", "'"):
                yield at, past


def _is_name(token: Token) -> bool:
    is_metric = token.kind == "word" and token.text in v.METRICS
    return is_metric or (token.kind == "letter" and token.style != "bb")


def _signs(text: _Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        if text.text(at - 1) in _SCRIPTS or (text.text(at - 2) in _SCRIPTS and text.text(at + 1) == "}"):
            continue  # part of a name, as in m^+
        before = text.text(at - 1)
        starts = not before or before in v.OPENERS or before in v.RELATIONS or before in (",", "&")
        if token.text == "-":
            yield Edit("sign", text.replaced(at, at + 1, "" if starts else "+"))
        elif token.text == "+":
            yield Edit("sign", text.replaced(at, at + 1, "-"))
    exponents = [at + 2 for at in range(len(text.tokens)) if text.text(at) == "^" and text.text(at + 1) == "{"]
    for first in [first for first, _ in text.sides()] + exponents:
        is_power = first not in exponents or (text.places[first - 1] == "exponent" and not _is_mark(text, first - 2))
        if is_power and text.text(first) not in ("-", "+", "}", ""):
            yield Edit("sign", text.replaced(first, first + 1, "-" + text.source(first, first + 1)))


def _numbers(text: _Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        if token.kind == "number" and len(token.text) < 30:
            value = Decimal(token.text)
            unit = Decimal(1).scaleb(-len(token.text.partition(".")[2]))
            for changed in (value + unit, value - unit):
                if changed >= 0:
                    yield Edit(text.places[at], text.swapped(at, f"{changed:f}"))


def _is_mark(text: _Text, script: int) -> bool:
    """Whether a superscript is a transpose or part of a name, and no power."""
    contents = text.contents(*text.argument(script + 1))
    return contents in (*_TRANSPOSES, ["+"], ["-"], ["*"], [r"\prime"], [])


def _scripts(text: _Text) -> Iterator[Edit]:
    """Powers and transposes are dropped; powers, indices and upper bounds are off by one; two indices trade places."""
    for at in range(len(text.tokens) - 1):
        if text.text(at) not in _SCRIPTS:
            continue
        first, past = text.argument(at + 1)
        place, contents = text.places[first], text.contents(first, past)
        inner = text.source(first + 1, past - 1) if past - first > 2 else text.source(first, past)
        if place == "exponent" and contents in _TRANSPOSES:
            yield Edit("transpose", text.replaced(at, past, ""))
        elif place == "exponent" and contents in (["2"], ["-", "1"]):
            yield Edit("exponent", text.replaced(at, past, ""))
        letters = [i for i in range(first, past) if text.tokens[i].kind == "letter"]
        if place == "index" and len(letters) == 2 and set(contents[1:-1]) <= {","} and len(contents) <= 3:
            one, other = (text.source(i, i + 1) for i in letters)
            yield Edit("index", text.replaced(first, past, f"{{{other}{',' if ',' in contents else ' '}{one}}}"))
        elif letters and not _is_mark(text, at) and (text.text(at) == "^" or (place == "index" and len(contents) == 1)):
            if contents[-2:] in (["-", "1"], ["+", "1"]):
                continue  # changing that number does the same
            for shift in ("-1", "+1"):
                yield Edit(place, text.replaced(first, past, f"{{{inner}{shift}}}"))


def _transposes_and_squares(text: _Text) -> Iterator[Edit]:
    added: tuple[tuple[Kind, str], ...] = (("exponent", "^2"), ("transpose", r"^{\top}"))
    for kind, script in added:
        for first, past in text.atoms():
            if kind == "exponent" or text.places[first] != "exponent":
                yield Edit(kind, text.replaced(past - 1, past, text.source(past - 1, past) + script))


def _factors(text: _Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        past = at + 1
        if token.text == r"\frac":
            past = text.argument(text.argument(at + 1)[1])[1]
        elif token.kind != "number" or text.is_bare_argument(at):
            continue
        follower = text.tokens[past] if past < len(text.tokens) else None
        if follower and follower.text in (r"\cdot", r"\times"):
            yield Edit("factor", text.replaced(at, past + 1, ""))
        elif follower and (follower.kind in ("letter", "word") or follower.text in ("(", r"\sum", r"\frac", r"\|")):
            yield Edit("factor", text.replaced(at, past, ""))
    for first, past in text.sides():
        at, is_sum = first, False
        while at < past:
            is_sum = is_sum or text.text(at) in ("+", "-")
            at = text.closer.get(at, at) + 1
        side = text.source(first, past)
        if text.tokens[first].kind != "number" or past - first > 1:
            needs_brackets = is_sum or text.tokens[first].kind == "number"
            for factor in (r"2 \cdot ", r"\frac{1}{2} \cdot "):
                scaled = factor + (rf"\left({side}\right)" if needs_brackets else side)
                yield Edit("factor", text.replaced(first, past, scaled))


def _letters(text: _Text, nearby: _Text) -> Iterator[Edit]:
    """An index is swapped for another index, and any other name for one that is no index."""

    def names(source: _Text) -> Iterator[tuple[int, bool]]:
        for at, token in enumerate(source.tokens):
            script = at - 1 if source.text(at - 1) == "^" else at - 2
            if _is_name(token) and not (source.text(script) == "^" and _is_mark(source, script)):
                yield at, source.places[at] == "index" or (source.places[at] == "bound" and source.text(at + 1) == "=")

    spellings = [
        (is_index, spelling)
        for source in (text, nearby)
        for at, is_index in names(source)
        if (spelling := source.source(at, at + 1)).count("{") == spelling.count("}")
    ]
    for at, is_index in names(text):
        kind: Kind = "index" if is_index else "letter"
        for spelling in dict.fromkeys(spelling for index, spelling in spellings if index == is_index):
            if spelling != text.source(at, at + 1):
                yield Edit(kind, text.swapped(at, spelling))
