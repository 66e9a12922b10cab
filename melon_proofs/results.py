"""What comes out of judging a step."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pkgutil import resolve_name
from typing import Any

from melon_proofs.reasons import Reason, WithReason
from melon_proofs.reasons.verdicts import Verdicts

_LONGEST_REPR = 100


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
class Input:
    """What `prove` or `derive` was asked, in LaTeX."""

    latex: str = ""
    given: tuple[str, ...] = ()
    symbols: Mapping[str, Any] = field(default_factory=dict, compare=False)  # the user's own SymPy symbols, by name


class _Displayed:
    """A result in Jupyter and to SymPy. What does the work is slow to load, and so is named and not imported."""

    def to_sympy(self) -> Any:
        raise NotImplementedError

    def _sympy_(self) -> Any:
        return self.to_sympy()

    def _repr_html_(self) -> str:
        return str(resolve_name("melon_proofs.report.notebook:html")(self))


def _in_sympy(function: str, *arguments: object) -> Any:
    return resolve_name(f"melon_proofs.symbolic.objects.building:{function}")(*arguments)


def _cut_short(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    return shown if len(shown) <= _LONGEST_REPR else shown[:_LONGEST_REPR] + "..."


@dataclass(frozen=True)
class StepResult(WithReason, _Displayed):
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

    @property
    def is_finding(self) -> bool:
        """Whether `check` reports it."""
        return self.verdict is Verdict.REFUTED or self.suspect is not None

    def __repr__(self) -> str:
        return f"<StepResult {self._summary()}>"

    def _summary(self) -> str:
        statement = self.reason or "" if self.left is None else f"{self.left} {self.relation} {self.right}"
        values = (
            ", ".join(f"{name} = {value}" for name, value in self.counterexample.at.items())
            if self.counterexample
            else ""
        )
        return f"{self.verdict}: {_cut_short(statement)}" + (f" at {_cut_short(values)}" if values else "")

    def to_sympy(self) -> Any:
        """The relation. A step does not know what was given, as its chain does."""
        return _in_sympy("of_steps", (self,), Input())


@dataclass(frozen=True)
class ChainResult(_Displayed):
    """The steps of one relation or chain. It is true if they all hold, so `assert prove(...)` is a test."""

    steps: tuple[StepResult, ...]
    source: Input = field(default=Input(), compare=False)

    @property
    def verdict(self) -> Verdict:
        return weakest(step.verdict for step in self.steps)

    def __bool__(self) -> bool:
        return self.verdict.holds

    def __repr__(self) -> str:
        """With the first step that has its verdict."""
        deciding = next((step._summary() for step in self.steps if step.verdict is self.verdict), self.verdict)
        return f"<ChainResult {deciding}" + (f" (one of {len(self.steps)} steps)>" if len(self.steps) > 1 else ">")

    def to_sympy(self) -> Any:
        """The relation, or the `And` of those of a chain."""
        return _in_sympy("of_steps", self.steps, self.source)


@dataclass(frozen=True)
class Derivation(WithReason, _Displayed):
    """A closed form in LaTeX with the judged lines that lead to it, or the reason why there is none."""

    result: str | None
    steps: tuple[StepResult, ...] = ()
    why: Reason | None = None
    decimal: str | None = None  # the first digits of a result that is a number
    question: str | None = None  # the input as it was read
    unknown: str | None = None  # what was solved for
    solutions: tuple[str, ...] = ()  # each of its values
    language: str = "en"  # in which its rules are told
    source: Input = field(default=Input(), compare=False)

    def __bool__(self) -> bool:
        return self.result is not None

    def __repr__(self) -> str:
        if self.result is None:
            return f"<Derivation: {_cut_short(self.reason or '')}>"
        return f"<Derivation of {_cut_short(self.answer)} in {len(self.steps)} line{'s' * (len(self.steps) != 1)}>"

    def to_sympy(self) -> Any:
        """The result, or a `FiniteSet` of several solutions."""
        return _in_sympy("of_derivation", self)

    @property
    def assuming(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fact for step in self.steps for fact in step.assuming))

    @property
    def answer(self) -> str:
        """The result, with the name of the unknown before each solution."""
        named = (f"{self.unknown} = {solution}" for solution in self.solutions)
        return r", \quad ".join(named) if self.unknown else self.result or ""

    def calculation(self) -> Iterator[tuple[StepResult, str]]:
        """Each step in LaTeX. One that goes on from the line above starts at its relation."""
        above = self.question
        for step in self.steps:
            goes_on = step.left == above and step.relation == "=" and step.verdict is not Verdict.GIVEN
            yield step, f"{'' if goes_on else f'{step.left} '}{step.relation} {step.right}"
            above = step.right
