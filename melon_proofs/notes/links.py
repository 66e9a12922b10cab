"""One relation sign in a note, with its two sides and its place in its chain."""

from dataclasses import dataclass

from melon_proofs.formula import syntax as s
from melon_proofs.formula.chains import Chain, Side
from melon_proofs.formula.reading import Step
from melon_proofs.notes.passages import Passage


@dataclass(frozen=True)
class Link:
    passage: Passage
    chain: Chain
    place: int
    constrained: bool  # it stands after "s.t."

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
