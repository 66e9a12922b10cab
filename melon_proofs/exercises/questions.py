"""The questions that a claim makes, and the blank in each."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from melon_proofs.claims import Claim, Words
from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.authoring.statements import Fact
from melon_proofs.claims.checking.values import leaves, plain
from melon_proofs.claims.outcomes import ClaimResult, SlipResult, StatementResult
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.tokens import Token, tokenize
from melon_proofs.reading.readings import side_of

BLANK = "___"
_LARGEST_SHARE = 0.75  # of a line that may be left blank, where a smaller part will do


@dataclass(frozen=True)
class LineQuestion:
    statement: StatementResult
    place: int
    template: str  # the line with a blank
    hidden: str


@dataclass(frozen=True)
class ValueQuestion:
    statement: StatementResult
    fact: Fact
    text: Words  # with the answer left out


@dataclass(frozen=True)
class TruthQuestion:
    statement: StatementResult
    text: Words
    slip: SlipResult | None  # None if the text is true


Question: TypeAlias = LineQuestion | ValueQuestion | TruthQuestion


def questions(claim: Claim, result: ClaimResult) -> list[Question]:
    found: list[Question] = []
    for written, statement in zip(claim.statements, result.statements, strict=True):
        if not isinstance(written, Fact):
            for place, line in enumerate(statement.lines):
                if place or len(statement.lines) == 1:
                    before = statement.lines[place - 1].latex if place else ""
                    found.append(LineQuestion(statement, place, *_with_blank(line.latex, before)))
        elif statement.kind == "value":
            text = Words(*(_masked(text, plain(written.expected)) for text in (written.text.en, written.text.zh)))
            found.append(ValueQuestion(statement, written, text))
        else:
            slips = [slip for slip in statement.slips if slip.description and slip.counterexample]
            mixed = [TruthQuestion(statement, written.text or claim.title, None)]
            mixed += [TruthQuestion(statement, slip.description, slip) for slip in slips]
            found += sorted(mixed, key=lambda question: hashlib.sha256(repr(question.text).encode()).digest())
    return found


def _with_blank(latex: str, before: str) -> tuple[str, str]:
    """Leaves out the largest part that cannot be copied from the line before, or else the whole line."""
    tokens = tokenize(latex)
    known = "".join(before.split())
    spans = [
        (tokens[first].start, tokens[past - 1].end)
        for first, past in sorted(_parts(tokens), key=lambda span: span[0] - span[1])
        if 0 < past - first <= _LARGEST_SHARE * len(tokens)
    ]
    for start, end in spans:
        hidden = latex[start:end]
        if "".join(hidden.split()) not in known and _is_expression(hidden):
            return latex[:start] + BLANK + latex[end:], hidden
    return BLANK, latex


def _parts(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """The insides of brackets, and the terms of each sum."""
    opened = [(-1, [-1])]  # each open bracket, and the places of the signs directly inside it
    for at, token in enumerate([*tokens, None]):
        if token and token.text in v.OPENERS:
            opened.append((at, [at]))
        elif token and token.text in ("+", "-"):
            opened[-1][1].append(at)
        elif token is None or (token.text in v.OPENERS.values() and len(opened) > 1):
            first, signs = opened.pop()
            if first < 1 or tokens[first - 1].text not in ("_", *v.ACCENTS):
                yield first + 1, at
                yield from ((one + 1, other) for one, other in zip(signs, [*signs[1:], at], strict=True))


def _is_expression(latex: str) -> bool:
    try:
        side_of(latex)
    except Unread:
        return False
    return True


def _masked(text: str, expected: Any) -> str:
    """The statement without the numbers that are its answer."""
    spellings: set[str] = set()
    for leaf in leaves(expected):
        if isinstance(leaf, Printed):
            spellings |= {leaf.text.rstrip("%").lower().partition("e")[0]}
        elif isinstance(leaf, int | Fraction | float) and not isinstance(leaf, bool) and -1e30 < leaf < 1e30:
            spellings |= {str(leaf), f"{float(leaf):g}"}
            if isinstance(leaf, Fraction):
                top, bottom = leaf.as_integer_ratio()
                spellings |= {rf"\frac{{{top}}}{{{bottom}}}", rf"\frac{top}{bottom}"}
            elif isinstance(leaf, int):
                spellings.add(f"{leaf:,}")
    for spelling in sorted(spellings, key=lambda spelling: (-len(spelling), spelling)):
        text = re.sub(rf"(?<![0-9A-Za-z._^]){re.escape(spelling)}(?![0-9]|\.[0-9])", "?", text)
    return text
