"""One named test for each proof, witness and slip of a claim. The claim is verified once, by the first to run."""

import os
import re
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import pytest

from melon_proofs import book
from melon_proofs.book.loader import Entry, catalogue
from melon_proofs.book.running import with_replay
from melon_proofs.claims import Claim, Words
from melon_proofs.claims.authoring.statements import Formula, Link
from melon_proofs.claims.checking.chain import is_relation, leading_relation
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.claims.verification import verified
from melon_proofs.latex.errors import Unread
from melon_proofs.report.math_text import math_text, prose_text
from melon_proofs.report.terminal import step_text
from melon_proofs.report.terminal_claims import evidence_text, slip_text
from melon_proofs.results import Verdict

_NAME_WIDTH = 100


@dataclass(frozen=True)
class Part:
    name: str
    kind: Literal["proof", "witness", "slip", "claim"]
    statement: int = 0
    place: int = 0


class Book(pytest.Collector):
    def collect(self) -> list[pytest.Collector]:
        return [ClaimTests.from_parent(self, name=entry.claim.id, entry=entry) for entry in catalogue()]


class ClaimTests(pytest.Collector):
    def __init__(self, *, entry: Entry, **node: Any) -> None:
        super().__init__(**node)
        self.entry = entry
        self.parts = list(_parts(entry.claim)) or [Part("it is checked by something", "claim")]

    def collect(self) -> Iterator[pytest.Item]:
        seen: Counter[str] = Counter()
        for part in self.parts:
            name = textwrap.shorten(part.name.replace("::", ":"), _NAME_WIDTH, placeholder=" …").rstrip(".,: ")
            seen[name] += 1
            yield PartTest.from_parent(self, name=name if seen[name] == 1 else f"{name} ({seen[name]})", part=part)

    @cached_property
    def result(self) -> ClaimResult:
        return with_replay(verified(self.entry.claim), self.entry)

    @cached_property
    def lesson(self) -> str:
        from melon_proofs.report.documents.explain import lesson_text

        width = min(shutil.get_terminal_size().columns, 100)
        return lesson_text(self.entry.claim, self.result, self.config.getoption("melon_lang"), width=width)


class PartTest(pytest.Item):
    def __init__(self, *, part: Part, **node: Any) -> None:
        super().__init__(**node)
        self.part = part

    @property
    def claim(self) -> ClaimTests:
        assert isinstance(self.parent, ClaimTests)
        return self.parent

    def runtest(self) -> None:
        result = self.claim.result
        if self.config.getoption("melon_explain"):
            self.melon_lesson = result.id, self.claim.lesson
        failure = _failure(self.part, result)
        if not result.verdict.holds and not any(_failure(part, result) for part in self.claim.parts):
            failure = _why(result.reason)  # a fault that belongs to no one test fails them all
        if failure:
            pytest.fail(f"{failure}\n\nReplay with: {result.replay}", pytrace=False)

    def reportinfo(self) -> tuple[str, int, str]:
        claim = self.claim.entry.claim
        return claim.file, claim.line - 1, f"{claim.id}, {self.name}"


def collectors_for(found: object, parent: pytest.Collector) -> list[ClaimTests]:
    """A claim that a test file imports from the catalogue is there to be looked at, and is not run again."""
    entries = [item for item in found if isinstance(item, Entry)] if isinstance(found, list) else []
    if isinstance(found, Claim) and not Path(found.file).is_relative_to(Path(book.__file__).parent):
        entries = [Entry(found, _shortest(parent.path))]
    return [ClaimTests.from_parent(parent, name=entry.claim.id, entry=entry) for entry in entries]


def _shortest(path: Path) -> Path:
    return path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else path


def _parts(claim: Claim) -> Iterator[Part]:
    for at, statement in enumerate(claim.statements):
        about = _first_sentence(statement.text or claim.title)
        if isinstance(statement, Formula) and _has_steps(statement):
            yield Part(f"proof: {_ends(statement)}", "proof", at)
        for place, witness in enumerate(statement.witnesses):
            description = _first_sentence(witness.description) if isinstance(statement, Formula) else about
            yield Part(f"witness by {witness.kind}: {description}", "witness", at, place)
        for place, slip in enumerate(statement.slips):
            wrong = math_text(slip.wrong) if isinstance(statement, Formula) and isinstance(slip.wrong, str) else ""
            yield Part(f"slip is refuted: {_first_sentence(slip.description) or wrong}", "slip", at, place)


def _first_sentence(text: Words) -> str:
    return re.split(r"(?<=[.?。]) ", prose_text(text.pick("en")))[0]


def _ends(formula: Formula) -> str:
    """The first line and the last. A derived line is not known until the test runs."""
    ends = [*formula.chain[:1], *formula.chain[1:][-1:]]
    if len(formula.chain) > 2 and not all(
        str(link.latex or "=").lstrip().startswith("=") for link in formula.chain[1:-1]
    ):
        ends.insert(1, Link(r"\dots"))
    return " ".join("has a closed form" if link.latex is None else math_text(str(link.latex)) for link in ends)


def _has_steps(formula: Formula) -> bool:
    """A lone line with no relation is checked only by its witnesses."""
    try:
        lone = [link.latex for link in formula.chain]
        return len(lone) != 1 or lone[0] is None or is_relation(leading_relation(lone[0])[1])
    except (Unread, TypeError):
        return True


def _failure(part: Part, result: ClaimResult) -> str | None:
    if part.kind == "claim":
        return None
    statement = result.statements[part.statement]
    evidence = [found for found in statement.evidence if found.kind != "symbolic"]
    match part.kind:
        case "proof" if statement.lines:
            return "\n".join(str(step_text(step)) for step in statement.steps if not step.verdict.holds) or None
        case "witness" if part.place < len(evidence):
            return None if evidence[part.place].verdict.holds else str(evidence_text(evidence[part.place]))
        case "slip" if part.place < len(statement.slips):
            slip = statement.slips[part.place]
            return None if slip.verdict is Verdict.REFUTED else str(slip_text(slip))
        case _:
            return _why(statement.reason)


def _why(reason: str | None) -> str:
    return f"The claim does not hold: {prose_text(reason or '')}"
