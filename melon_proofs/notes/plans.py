"""A step with the facts under which it is judged."""

from dataclasses import dataclass, replace
from functools import cached_property

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, name_of
from melon_proofs.notes.discharge import Attempt
from melon_proofs.notes.environment import Environment
from melon_proofs.notes.facts import Fact, Origin, Sort
from melon_proofs.notes.sides import (
    families_of,
    has_chance,
    letters_of,
)
from melon_proofs.notes.unfolding import unfolded
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import Definition, names_in

INDICES = INDEX_LETTERS | {"l", "d"}
_DECLARING = (Sort.DECLARATION, Sort.NOUN)


@dataclass(frozen=True)
class Plan:
    """One way to show a step."""

    step: Step
    facts: tuple[Fact, ...]
    continued: Fact | None = None  # the earlier chain whose last side stands in for the left side

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.step, tuple(fact.content for fact in self.facts), provisos=_provisos(self.facts))

    @property
    def grounds(self) -> tuple[Fact, ...]:
        return (*self.facts, self.continued) if self.continued else self.facts

    @property
    def definitions(self) -> list[Definition]:
        return [fact.content for fact in self.facts if isinstance(fact.content, Definition)]

    @cached_property
    def letters(self) -> tuple[set[str], set[str]]:
        return letters_of(self.step.left.syntax, self.definitions), letters_of(self.step.right.syntax, self.definitions)

    @cached_property
    def names(self) -> tuple[set[Name], set[Name]]:
        """Finer than `letters`: x, its mean, x_1 and x_i all differ."""
        return families_of(self.step.left.syntax, self.definitions), families_of(
            self.step.right.syntax, self.definitions
        )

    @cached_property
    def parameters(self) -> set[str]:
        """The letters in which the laws and the moments of its random variables are given."""
        stated = (x.content for x in self.facts if isinstance(x.content, s.Related))
        laws = (x.items[1] for x in stated if x.signs[1] == r"\sim" or (x.signs[1] == "=" and has_chance(x.items[0])))
        return set().union(*map(letters_of, laws))

    @property
    def is_measured(self) -> bool:
        """Whether it has the value of a moment or a probability as a condition."""
        return any(fact.sort is Sort.CONDITION and has_chance(fact.first_side) for fact in self.facts)

    @property
    def imbalance(self) -> int:
        left, right = self.letters
        return len(right - left - self.parameters if self.parameters & right else left ^ right)


@dataclass(frozen=True)
class Argument:
    """The earlier rows from which a row may follow, and what else they need."""

    rows: tuple[Fact, ...]
    premises: tuple[Step, ...]  # one for each row
    plan: Plan

    @property
    def attempt(self) -> Attempt:
        return replace(self.plan.attempt, provisos=_provisos((*self.plan.facts, *self.rows)))


@dataclass(frozen=True)
class Planner:
    """Picks from an environment the facts that bear on some sides."""

    environment: Environment

    @cached_property
    def latest(self) -> list[Fact]:
        """The definitions, latest first, but for those of comments, which beat all others."""
        facts = [fact for fact in reversed(self.environment.facts) if isinstance(fact.content, Definition)]
        return sorted(facts, key=lambda fact: fact.origin is not Origin.COMMENT)

    @cached_property
    def first(self) -> list[Fact]:
        """The same, but with each name as it was first laid down."""
        first = {_head(fact): fact for fact in self.latest if fact.origin is not Origin.COMMENT}
        return list(dict.fromkeys(f if f.origin is Origin.COMMENT else first[_head(f)] for f in self.latest))

    def plan(self, step: Step, definitions: list[Fact], with_conditions: bool = True) -> Plan:
        return Plan(step, self.facts_for([step.left.syntax, step.right.syntax], definitions, with_conditions))

    def facts_for(self, sides: list[s.Syntax], definitions: list[Fact], stated_too: bool) -> tuple[Fact, ...]:
        """The definitions, with the declarations and conditions on the letters that are then left."""
        declared, assumed, stated = self.conditions(sides, definitions)
        stated = stated[-limits.STATED_CONDITIONS :] if stated_too else []
        return (*self.environment.wordings, *declared, *definitions[::-1], *assumed, *stated)

    def conditions(self, sides: list[s.Syntax], definitions: list[Fact]) -> tuple[list[Fact], list[Fact], list[Fact]]:
        """The declarations, the conditions of comments, and those of the text."""
        contents = [fact.content for fact in definitions if isinstance(fact.content, Definition)]
        formulas = [*sides, *(content.body for content in contents)]
        declared: list[Fact] = []
        for _ in range(2):  # the second time, also of the sizes and parameters in the first
            letters = {name.stem.text.lower() for name in names_in(*formulas, *map(_head, declared))}
            declared = [f for f in self.environment.facts if f.sort in _DECLARING and f.subjects & letters]
        conditions = [f for f in self.environment.facts if f.sort is Sort.CONDITION and f.subjects & letters]
        assumed = [fact for fact in conditions if fact.origin is Origin.COMMENT]
        roots, defined = roots_of(*formulas, *map(_head, declared)), {content.head for content in contents}
        stated = [
            fact
            for fact in conditions
            if all(fact.subjects != other.subjects for other in assumed) and _limits(fact, roots, defined)
        ]
        declared.sort(key=lambda fact: fact.origin is Origin.COMMENT)
        return declared, assumed, stated

    def continuing(self, step: Step, earlier: Fact, own_definitions: tuple[Fact, ...] = ()) -> Plan:
        """With the last side of an earlier row in the place of the left side."""
        assert earlier.row
        own = step.left.syntax if earlier.origin is Origin.PROSE else None
        others = [x for x in self.latest if not is_of_chain(x, earlier) and x.first_side != own]
        definitions = unfolded([earlier.row.right.syntax], [step.right.syntax], [*own_definitions, *others])
        return replace(self.plan(Step(earlier.row.right, "=", step.right), definitions), continued=earlier)


def _provisos(facts: tuple[Fact, ...]) -> tuple[tuple[s.Syntax, s.Related], ...]:
    return tuple((side, test) for fact in facts for test in fact.provisos for side in s.listed(fact.first_side))


def _head(fact: Fact) -> s.Syntax:
    return fact.content.head if isinstance(fact.content, Definition) else fact.content


def roots_of(*formulas: s.Syntax) -> set[str]:
    """Letters whatever their font, but with their case."""
    return {name.stem.text for name in names_in(*formulas)} - {"I"}


def _limits(condition: Fact, roots: set[str], defined: set[s.Syntax]) -> bool:
    r"""Whether a condition is on these letters. One more may come in as a plain bound, as m does in j \le m."""
    assert isinstance(condition.content, s.Related)
    sides = condition.content.items
    names: list[Name] = [name for side in sides for item in s.listed(side) if (name := name_of(item))]
    foreign = roots_of(*sides) - roots - INDICES
    is_plain = len(names) >= len(sides) - 1 and len(names) > 1
    return not defined & set(sides) and bool(roots_of(*sides) & roots) and (not foreign or is_plain)


def is_of_chain(fact: Fact, other: Fact) -> bool:
    return bool(fact.links and other.links) and fact.links[0].chain is other.links[0].chain
