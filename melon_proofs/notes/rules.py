"""A rule is data. The tests run both of its examples with and without it, and so does a benchmark over whole books."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

Case = TypeVar("Case")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Rule(Generic[Case, Answer]):
    apply: Callable[[Case], Answer | None]
    fires: str  # a note whose results change without the rule
    spares: str  # a like note whose results do not

    @property
    def code(self) -> str:
        return self.apply.__name__.strip("_").replace("_", "-")


def first_answer(rules: Iterable[Rule[Case, Answer]], case: Case) -> Answer | None:
    return next((answer for rule in rules if (answer := rule.apply(case)) is not None), None)
