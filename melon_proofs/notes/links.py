"""One relation sign in a note: its two sides, its place in its chain, and what is known there."""

from dataclasses import dataclass
from functools import cached_property

from melon_proofs.judge import Options
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Chain, Side
from melon_proofs.notes.memory import Memory
from melon_proofs.notes.passages import Passage, Passages
from melon_proofs.notes.unknowns import unknown_letters
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import Definition, Scope
from melon_proofs.results import StepResult


@dataclass(frozen=True)
class Link:
    passage: Passage
    chain: Chain
    place: int
    constrained: bool  # it stands after "s.t."
    memory: Memory
    explained: Memory  # the memory, with the conditions that come right after the step
    passages: Passages
    options: Options

    @property
    def left(self) -> Side:
        return self.chain.sides[self.place]

    @property
    def right(self) -> Side:
        return self.chain.sides[self.place + 1]

    @property
    def relation(self) -> str:
        return self.chain.relations[self.place]

    @property
    def sides(self) -> tuple[s.Syntax, s.Syntax]:
        return self.left.syntax, self.right.syntax

    @property
    def step(self) -> Step:
        return Step(self.left, self.relation, self.right)

    @property
    def statement(self) -> s.Related:
        return s.Related(self.sides, ("", self.relation))

    @property
    def is_lone(self) -> bool:
        return len(self.chain.relations) == 1

    @cached_property
    def scope(self) -> Scope:
        return self.memory.scope()

    @cached_property
    def unknowns(self) -> tuple[set[str], set[str]]:
        return unknown_letters(self.sides[0], self.scope), unknown_letters(self.sides[1], self.scope)

    def definitions_behind(self, result: StepResult) -> list[Definition]:
        """The note's definitions that a result for this step really used."""
        return [definition for definition in self.scope.reach(*self.sides) if definition.spelled in result.assuming]
