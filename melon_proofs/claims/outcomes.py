"""What comes out of verifying a claim: plain data that can be pickled, with all that a lesson shows."""

from dataclasses import dataclass, field
from typing import Literal

from melon_proofs.claims.authoring.sources import Erratum, Source
from melon_proofs.claims.authoring.statements import Conclusion, Passage
from melon_proofs.claims.authoring.witness import Kind
from melon_proofs.claims.authoring.words import Words
from melon_proofs.reasons import Reason, WithReason
from melon_proofs.results import Counterexample, StepResult, Verdict


@dataclass(frozen=True)
class Line:
    """A line of a chain. The first has no relation and no result."""

    relation: str | None
    latex: str
    reason: Words = Words()
    result: StepResult | None = None
    derived: bool = False
    tags: tuple[str, ...] = ()  # the equation numbers that stand on it


@dataclass(frozen=True)
class Point:
    """One case of a witness whose value is a number, for tables and plots."""

    at: dict[str, float]  # the inputs that are numbers, by keyword
    value: float
    formula: float
    margin: float = 0.0  # of a simulation
    cases: int = 1


@dataclass(frozen=True)
class Evidence(WithReason):
    """The finding of one witness, or of the prover.

    In a counterexample, `left` is what the witness found and `right` what the statement says. A witness that is
    broken is undecided, with the `reason`.
    """

    kind: Kind | Literal["symbolic"]
    name: str
    description: Words
    verdict: Verdict
    cases: int
    measures: str | None = None  # LaTeX: what the witness's value was compared with
    relation: str = "="
    why: Reason | None = None
    counterexample: Counterexample | None = None
    outside: int = 0  # cases that broke the conditions, which are left out of `cases`
    tolerance: float | None = None  # None if the comparison was exact or statistical
    bound: Reason | None = None  # the inequality that gave a simulation its margins
    false_alarm: float | None = None  # the chance at most that this simulation rejects a true statement
    points: tuple[Point, ...] = ()
    example: dict[str, str] | None = None  # the case that shows a property to hold sometimes, in LaTeX
    recomputes: bool = False  # it only works the formula out another way

    @property
    def method(self) -> str:
        """A run of the real procedure on chosen or seeded cases is reported as a property."""
        return "property" if self.kind == "running" else self.kind


@dataclass(frozen=True)
class SlipResult(WithReason):
    """A slip should be refuted. For a wrong property, the counterexample has only its `at`; the sides are empty."""

    statement: str  # LaTeX; for a wrong property, its description in \text
    description: Words
    verdict: Verdict
    counterexample: Counterexample | None = None
    refuted_by: str | None = None  # "evaluator", or the name of a witness
    why: Reason | None = None
    erratum: Erratum | None = None
    in_words: bool = False  # a wrong property: show the description alone
    left: str | None = None  # with `relation`, what a slip that is one expression was set against
    relation: str | None = None
    given: tuple[str, ...] | None = None  # its own conditions, in the place of the statement's
    where: tuple[str, ...] = ()  # its own definitions


@dataclass(frozen=True)
class Worked:
    """Numbers put through a statement. Every string is LaTeX."""

    at: dict[str, str]
    definitions: dict[str, str] = field(default_factory=dict)  # the value of each defined name that has one
    values: tuple[str | None, ...] = ()  # of each line; None where it has none here
    found: str | None = None  # what a witness found at these numbers


@dataclass(frozen=True)
class StatementResult(WithReason):
    kind: Literal["formula", "value", "always", "sometimes"]
    text: Words
    verdict: Verdict
    given: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    expected: str | None = None  # LaTeX, for a value
    evidence: tuple[Evidence, ...] = ()
    slips: tuple[SlipResult, ...] = ()
    worked: Worked | None = None
    why: Reason | None = None  # why it does not hold
    quantity: str = ""  # LaTeX for what the witnesses measure: the left side of the first line
    setting_tags: dict[str, tuple[str, ...]] = field(default_factory=dict)  # of lines in `given` and `where`
    opening: tuple[Passage, ...] = ()
    closing: tuple[Passage, ...] = ()

    @property
    def steps(self) -> tuple[StepResult, ...]:
        return tuple(line.result for line in self.lines if line.result)


@dataclass(frozen=True)
class TableResult:
    caption: Words
    columns: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]  # prose, with mathematics between dollar signs


@dataclass(frozen=True)
class Mutants:
    made: int = 0  # leaving out the equivalent and the unreadable
    killed: int = 0
    equivalent: int = 0
    survivors: tuple[str, ...] = ()  # LaTeX
    wrongly_proved: tuple[str, ...] = ()  # accepted by the prover though the evaluator refutes them


@dataclass(frozen=True)
class ClaimResult(WithReason):
    id: str
    title: Words
    verdict: Verdict
    question: Words = Words()
    source: Source = Source()
    errata: tuple[Erratum, ...] = ()
    statements: tuple[StatementResult, ...] = ()
    tables: tuple[TableResult, ...] = ()
    mutants: Mutants | None = None
    why: Reason | None = None  # why it does not hold
    replay: str = ""  # the command that checks it again
    seed: int = 0
    keywords: tuple[Words, ...] = ()
    conclusion: Conclusion | None = None

    @property
    def steps(self) -> tuple[StepResult, ...]:
        return tuple(step for statement in self.statements for step in statement.steps)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(found for statement in self.statements for found in statement.evidence)

    @property
    def slips(self) -> tuple[SlipResult, ...]:
        return tuple(slip for statement in self.statements for slip in statement.slips)


@dataclass(frozen=True)
class Trial:
    """A reader's numbers put through one statement, and through the witnesses that can run there."""

    statement: int  # its place in ClaimResult.statements
    worked: Worked | None = None
    evidence: tuple[Evidence, ...] = ()
    remarks: tuple[Words, ...] = ()  # why a line has no value, or a witness did not run
