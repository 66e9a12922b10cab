"""The questions that a claim makes. Each is plain data, and holds all that is needed to mark it."""

import hashlib
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from melon_proofs.claims import Claim, Words
from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.authoring.statements import Fact
from melon_proofs.claims.checking.facts import wrong_value
from melon_proofs.claims.checking.values import leaves, plain
from melon_proofs.claims.outcomes import ClaimResult, StatementResult
from melon_proofs.exercises.blanks import BLANK, Span, blank_in


@dataclass(frozen=True)
class Working:
    """A chain, with what it rests on."""

    text: Words
    given: tuple[str, ...]
    where: tuple[str, ...]
    lines: tuple[str, ...]
    relations: tuple[str, ...]  # one before each line
    slips: tuple[tuple[str, Words], ...]
    quantity: str = ""


@dataclass(frozen=True)
class LineQuestion:
    working: Working
    place: int
    reason: Words
    blanks: tuple[Span, ...]  # one, unless it is not known which the student was shown

    @property
    def line(self) -> str:
        return self.working.lines[self.place]

    @property
    def relation(self) -> str:
        return self.working.relations[self.place]

    @property
    def template(self) -> str:
        start, end = self.blanks[0]
        return self.line[:start] + BLANK + self.line[end:]

    @property
    def hidden(self) -> str:
        return self.line[slice(*self.blanks[0])]


@dataclass(frozen=True)
class ValueQuestion:
    text: Words  # with the answer left out
    expected: Any
    slips: tuple[tuple[Any, Words], ...]
    method: Words  # what the witness does, as a hint


@dataclass(frozen=True)
class TruthQuestion:
    text: Words
    is_true: bool
    method: Words
    cases: int  # that bear out a true text
    counterexample: dict[str, str]  # to a false one, in LaTeX


Question: TypeAlias = LineQuestion | ValueQuestion | TruthQuestion


class NoQuestions(ValueError):
    """An exercise's questions cannot be had."""

    def __init__(self, why: Words) -> None:
        super().__init__(why.en)
        self.why = why


def questions(claim: Claim, result: ClaimResult) -> list[Question]:
    """Files of version 1 count on this order: see `version_1.py`."""
    found: list[Question] = []
    for written, statement in zip(claim.statements, result.statements, strict=True):
        if not isinstance(written, Fact):
            found += _line_questions(statement)
        elif written.always or written.sometimes:
            found += _truth_questions(written, statement, claim.title)
        else:
            found.append(_value_question(written, statement))
    return found


def _line_questions(statement: StatementResult) -> list[LineQuestion]:
    lines = tuple(line.latex for line in statement.lines)
    relations = tuple(line.relation or "=" for line in statement.lines)
    slips = tuple((slip.statement, slip.description) for slip in statement.slips if slip.relation)
    working = Working(statement.text, statement.given, statement.where, lines, relations, slips, statement.quantity)
    return [
        LineQuestion(working, place, line.reason, (blank_in(line.latex, lines[place - 1] if place else ""),))
        for place, line in enumerate(statement.lines)
        if place or len(lines) == 1
    ]


def _value_question(fact: Fact, statement: StatementResult) -> ValueQuestion:
    expected = plain(fact.expected)
    described = [slip for slip in fact.slips if slip.description and not callable(slip.wrong)]
    slips = tuple((wrong_value(slip, expected), slip.description) for slip in described)
    text = Words(_masked(fact.text.en, expected), _masked(fact.text.zh, expected))
    return ValueQuestion(text, expected, slips, _method(statement))


def _truth_questions(fact: Fact, statement: StatementResult, title: Words) -> list[TruthQuestion]:
    """The property and its slips, in an order that gives nothing away."""
    method, cases = _method(statement), sum(evidence.cases for evidence in statement.evidence)
    mixed = [TruthQuestion(fact.text or title, True, method, cases, {})]
    mixed += [
        TruthQuestion(slip.description, False, method, 0, slip.counterexample.at if slip.counterexample else {})
        for slip in statement.slips
        if slip.description
    ]
    return sorted(mixed, key=lambda q: hashlib.sha256(f"Words(en={q.text.en!r}, zh={q.text.zh!r})".encode()).digest())


def _method(statement: StatementResult) -> Words:
    return next((evidence.description for evidence in statement.evidence), Words())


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
