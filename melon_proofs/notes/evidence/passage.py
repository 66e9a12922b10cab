"""What stands round a step, as far as the evidence needs it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.outline import Formula, Sentence
from melon_proofs.reading.scope import names_in

_TOPIC = 320  # characters
_FEWEST_FORMULAS = 2  # a formula that stands alone accounts for none of its letters


@dataclass(frozen=True)
class Passage:
    near: Sequence[Formula]  # in the step's section, with its own
    own: Sentence

    @cached_property
    def formulas(self) -> list[Syntax]:
        return _sides(self.near)

    @cached_property
    def sentence(self) -> list[Syntax]:
        return _sides(self.own.formulas)

    @cached_property
    def topic(self) -> str:
        """The heading, and the last few sentences of the section up to the step's own."""
        first = self.own.formulas[0]
        title = "".join(heading.title for heading in first.region.place.headings[-1:])
        prose = ""
        for region in (formula.region for formula in self.near if formula.number <= first.number):
            prose += region.before.rpartition(title)[2] if region.heading and title else region.before
            if region is not first.region:
                prose = "" if region.display else f"{prose} ${region.latex}$ "  # a display uses its name up
        return f"{title} {' '.join(prose.split())[-_TOPIC:]}"

    @cached_property
    def letters(self) -> Counter[str]:
        """How often each is written, whatever its font. The sentence may name one without dollar signs."""
        found = Counter(node.text for node in s.descend(*self.formulas) if isinstance(node, s.Letter))
        for formula in self.near:
            if formula.error or any(side.error for chain in formula.chains for side in chain.sides):
                found.update(re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", formula.region.latex))
        return found + Counter(re.findall(r"(?<![a-zA-Z'.])[a-zA-Z](?![a-zA-Z])", self.own.text))

    @cached_property
    def names(self) -> Counter[Name]:
        return Counter(names_in(*self.formulas))

    def is_astray(self, letter: str) -> bool:
        return self.letters[letter] == 1 and len(self.near) >= _FEWEST_FORMULAS


def _sides(formulas: Sequence[Formula]) -> list[Syntax]:
    return [side.syntax for formula in formulas for chain in formula.chains for side in chain.sides]
