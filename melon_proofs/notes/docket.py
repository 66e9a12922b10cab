"""What the cases of one note share: the options, the cache, and the verdicts so far."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from melon_proofs.judge import Options
from melon_proofs.notes.facts import Fact
from melon_proofs.notes.roles import Link
from melon_proofs.results import StepResult, Verdict

Input = TypeVar("Input")
Output = TypeVar("Output")


class Remember(Protocol):
    def __call__(self, function: Callable[[Input], Output], argument: Input, /) -> Output: ...


@dataclass
class Docket:
    options: Options
    remember: Remember
    results: dict[Link, StepResult] = field(default_factory=dict)
    identities: set[Link] = field(default_factory=set)  # the steps that hold without any earlier row
    premises: dict[Link, list[Fact]] = field(default_factory=dict)  # the assumptions that each proof needed

    def unsettled(self, grounds: tuple[Fact, ...]) -> Link | None:
        """A step behind these facts that was neither shown nor laid down."""
        links = (link for fact in grounds for link in fact.links if link in self.results)
        return next(
            (x for x in links if not self.results[x].verdict.holds and self.results[x].verdict is not Verdict.GIVEN),
            None,
        )

    def any_holds(self, rows: tuple[Fact, ...]) -> bool:
        """Whether one of these rows followed from those before it, so that they are a derivation and no system."""
        return any(link in self.results and self.results[link].verdict.holds for row in rows for link in row.links)

    def reported(self, grounds: tuple[Fact, ...]) -> Link | None:
        """A step behind these facts that is already reported."""
        return next((link for fact in grounds for link in fact.links if self.is_reported(link)), None)

    def is_reported(self, link: Link) -> bool:
        result = self.results.get(link)
        return result is not None and result.is_finding
