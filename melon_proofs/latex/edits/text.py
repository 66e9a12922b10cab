"""LaTeX as tokens that can be replaced."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field, replace
from functools import cached_property
from typing import Literal, TypeAlias

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.tokens import Token, tokenize
from melon_proofs.records import record

Kind: TypeAlias = Literal[
    "sign",
    "constant",
    "index",
    "exponent",
    "bound",
    "transpose",
    "factor",
    "letter",
    "order",
    "operator",
    "relation",
    "complement",
    "prime",
    "term",
]
Place: TypeAlias = Literal["constant", "index", "exponent", "bound"]

SCRIPTS = ("_", "^")
TRANSPOSES = (["T"], [r"\top"])
_BETWEEN_ARGUMENTS = (",", ";", "|", r"\mid", "=")
_LOGARITHMS = ("log", "ln", "lg")
_WITH_BOUNDS = (r"\sum", r"\prod", r"\int", "max", "min", "lim")


@record
class Edit:
    """`new` in the place of the tokens from `first` to just before `past`."""

    kind: Kind
    text: Text = field(repr=False)
    first: int
    past: int
    new: str

    @property
    def old(self) -> str:
        return self.text.source(self.first, self.past)

    @property
    def latex(self) -> str:
        latex, tokens, new = self.text.latex, self.text.tokens, self.new
        before, after = latex[: tokens[self.first].start], latex[tokens[self.past - 1].end :]
        # A letter must not run into a command or a name beside it.
        gap_before = " " if before[-1:].isalpha() and (new or after)[:1].isalpha() else ""
        gap_after = " " if new[-1:].isalpha() and after[:1].isalpha() else ""
        return (before + gap_before + new + gap_after + after).strip()


class Text:
    """Tokens, and where the groups and scripts among them begin and end. A span is (first, past the last)."""

    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.tokens: list[Token] = []
        for token in tokenize(latex):
            self.tokens += self._digits_apart(token)
            self._join_font()
        self.closer = self._closers()
        scripts = [at for at, token in enumerate(self.tokens) if token.text in SCRIPTS]
        self._script_before = {self.argument(at + 1)[1]: at for at in scripts}
        self.places: list[Place] = ["constant"] * len(self.tokens)
        for at in scripts:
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
        base = self.text(self._script_before.get(script, script) - 1)  # past its other script
        if base in _WITH_BOUNDS:
            return "bound"
        if self.text(script) == "_":
            return "constant" if base in _LOGARITHMS else "index"
        return "exponent"

    def text(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def argument(self, at: int) -> tuple[int, int]:
        if self.text(at) == "{" and at in self.closer:
            return at, self.closer[at] + 1
        return at, min(at + 1, len(self.tokens))

    def contents(self, first: int, past: int) -> list[str]:
        return [token.text for token in self.tokens[first:past] if token.text not in ("{", "}")]

    def source(self, first: int, past: int) -> str:
        return self.latex[self.tokens[first].start : self.tokens[past - 1].end]

    def unbraced(self, first: int, past: int) -> str:
        """The source of an argument."""
        return self.source(first + 1, past - 1) if past - first > 2 else self.source(first, past)

    @cached_property
    def _second_arguments(self) -> set[int]:
        return {self.argument(at + 1)[1] for at, token in enumerate(self.tokens) if token.text in v.TWO_ARGUMENTS}

    def is_bare_argument(self, at: int) -> bool:
        """Whether this token is a whole argument without braces, so that a longer replacement needs them."""
        before = self.text(at - 1)
        takes_argument = before in (*SCRIPTS, r"\sqrt") or before in v.TWO_ARGUMENTS or before in v.ACCENTS
        return takes_argument or at in self._second_arguments

    def is_mark(self, script: int) -> bool:
        """Whether a superscript is a transpose or part of a name, and no power."""
        contents = self.contents(*self.argument(script + 1))
        return contents in (*TRANSPOSES, ["+"], ["-"], ["*"], [r"\prime"], [])

    def is_name(self, at: int) -> bool:
        token = self.tokens[at]
        is_metric = token.kind == "word" and token.text in v.METRICS
        return is_metric or (token.kind == "letter" and token.style != "bb")

    def swapped(self, kind: Kind, at: int, new: str) -> Edit:
        return Edit(kind, self, at, at + 1, f"{{{new}}}" if len(new) > 1 and self.is_bare_argument(at) else new)

    def with_before(self, kind: Kind, at: int, new: str) -> Edit:
        return self.swapped(kind, at, new + self.source(at, at + 1))

    def with_after(self, kind: Kind, past: int, new: str) -> Edit:
        return Edit(kind, self, past - 1, past, self.source(past - 1, past) + new)

    def outermost(self, first: int, past: int) -> Iterator[int]:
        """The places in a span that lie in none of its brackets."""
        while first < past:
            yield first
            first = self.closer.get(first, first) + 1

    def sides(self) -> Iterator[tuple[int, int]]:
        first = at = 0
        while at <= len(self.tokens):
            if at == len(self.tokens) or self.text(at) in v.COMPARISONS:
                if first < at:
                    yield first, at
                first = at + 1
            at = self.closer.get(at, at) + 1

    @cached_property
    def operands(self) -> list[tuple[int, int]]:
        """Letters and bracketed groups, with their subscripts."""
        found = []
        for at, token in enumerate(self.tokens):
            is_group = token.text in ("(", "[", "|", r"\|") and at in self.closer
            if self.places[at] in ("index", "bound") or not (is_group or self.is_name(at)):
                continue
            past = self.closer[at] + 1 if is_group else at + 1
            if self.is_bare_argument(at) and self.text(at - 1) not in v.ACCENTS:
                continue
            first = at - (self.text(at - 1) in v.ACCENTS)
            if self.text(past) == "}" and self.text(at - 2) in v.ACCENTS:
                first, past = at - 2, past + 1
            if self.text(past) == "_":
                past = self.argument(past + 1)[1]
            found.append((first, past))
        return found

    @cached_property
    def atoms(self) -> list[tuple[int, int]]:
        """The operands that could take a power and have none."""
        return [(first, past) for first, past in self.operands if self.text(past) not in ("^", "'")]

    @cached_property
    def names(self) -> list[tuple[int, bool]]:
        """Where each letter stands, and whether it is an index."""
        found, has_integral = [], any(token.text == r"\int" for token in self.tokens)
        for at, place in enumerate(self.places):
            script = at - 1 if self.text(at - 1) == "^" else at - 2
            is_differential = (
                has_integral and self.text(at) == "d" and at + 1 < len(self.tokens) and self.is_name(at + 1)
            )
            if self.is_name(at) and not is_differential and not (self.text(script) == "^" and self.is_mark(script)):
                found.append((at, place == "index" or (place == "bound" and self.text(at + 1) == "=")))
        return found

    @cached_property
    def calls(self) -> list[int]:
        """Where a letter stands before a round bracket."""
        heads = (at for at, _ in self.names if self.text(at - 1) not in SCRIPTS)
        return [at for at in heads if self.text(at + 1) == "(" and at + 1 in self.closer]

    @cached_property
    def twice(self) -> set[int]:
        """Where a letter is applied to itself, or is two arguments of one function."""
        found: set[int] = set()
        for head, _ in self.names:
            bracket = self.argument(head + 2)[1] if self.text(head + 1) == "_" else head + 1
            if self.text(bracket) == "(" and self.text(head - 1) not in SCRIPTS:
                inside = [at for at in self.outermost(bracket + 1, self.closer.get(bracket, 0)) if self.is_name(at)]
                places = [head, *(at for at in inside if self.text(at - 1) not in SCRIPTS)]
                found |= {at for at in places if sum(self.text(at) == self.text(other) for other in places) > 1}
        return found

    @cached_property
    def arguments(self) -> set[int]:
        """Where a letter is a whole argument, like those of p(x|y) and of P(X = x)."""
        before, after = ("(", r"\{", *_BETWEEN_ARGUMENTS), (")", r"\}", "_", *_BETWEEN_ARGUMENTS)
        return {at for at, _ in self.names if self.text(at - 1) in before and self.text(at + 1) in after}

    def spellings(self, as_index: bool) -> list[str]:
        """The letters that are indices, or the others, as they are written."""
        written = (self.source(at, at + 1) for at, is_index in self.names if is_index == as_index)
        return [spelling for spelling in dict.fromkeys(written) if spelling.count("{") == spelling.count("}")]
