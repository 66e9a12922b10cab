"""What comes out of judging a step."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from melon_proofs.reasons import Reason, WithReason
from melon_proofs.reasons.verdicts import Verdicts


class Verdict(StrEnum):
    """The verdicts from weakest to strongest, then the one for a step that claims nothing."""

    REFUTED = "refuted"
    UNREAD = "unread"
    UNDECIDED = "undecided"
    TESTED = "tested"
    PROVED = "proved"
    GIVEN = "given"

    @property
    def holds(self) -> bool:
        return self in (Verdict.PROVED, Verdict.TESTED)

    @property
    def word(self) -> Reason:
        """Its name, to stand inside a reason in either language."""
        return Verdicts[self.name]()


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict of a whole, from those of its parts."""
    return min(verdicts, key=list(Verdict).index, default=Verdict.GIVEN)


@dataclass(frozen=True)
class Counterexample:
    """Values at which a step fails. Every string is LaTeX."""

    at: dict[str, str]
    left: str
    right: str
    left_worked: str | None = None  # the side with the numbers put in, where that is short enough to follow
    right_worked: str | None = None


@dataclass(frozen=True)
class Suspect:
    """A concrete ground to doubt a step that is given or undecided."""

    why: Reason

    @property
    def code(self) -> str:
        return self.why.code.label

    @property
    def message(self) -> str:
        return self.why.text()


@dataclass(frozen=True)
class StepResult(WithReason):
    verdict: Verdict
    left: str | None = None
    relation: str | None = None
    right: str | None = None
    why: Reason | None = None
    counterexample: Counterexample | None = None
    assuming: tuple[str, ...] = ()
    cases: int | None = None
    lemmas: tuple[str, ...] = ()
    formula: str | None = None  # the text that was not read
    column: int | None = None  # where in `formula` reading stopped, from 1
    file: str | None = None
    line: int | None = None
    cell: int | None = None
    source_line: str | None = None
    edit: str | None = None  # the step in LaTeX, after one small edit that makes it hold
    remark: str | None = None
    suspect: Suspect | None = None
    provided: tuple[str, ...] = ()  # those of `assuming` that narrow what the user gave
    conventions: tuple[tuple[str, int], ...] = ()  # the option taken of each, such as the base of log
    rule: Reason | None = None  # in a derivation, what was done on this line
    region: int | None = None  # in check, the place of its formula among the regions of its note


@dataclass(frozen=True)
class ChainResult:
    """The steps of one relation or chain. It is true if they all hold, so `assert prove(...)` is a test."""

    steps: tuple[StepResult, ...]

    @property
    def verdict(self) -> Verdict:
        return weakest(step.verdict for step in self.steps)

    def __bool__(self) -> bool:
        return self.verdict.holds


@dataclass(frozen=True)
class Derivation(WithReason):
    """A closed form in LaTeX with the judged lines that lead to it, or the reason why there is none."""

    result: str | None
    steps: tuple[StepResult, ...] = ()
    why: Reason | None = None
    decimal: str | None = None  # the first digits of a result that is a number
    question: str | None = None  # the input as it was read
    unknown: str | None = None  # what was solved for
    solutions: tuple[str, ...] = ()  # each of its values
    language: str = "en"  # in which its rules are told

    def __bool__(self) -> bool:
        return self.result is not None
