"""Pass 5: what must be shown of a relation, with no more of its environment than bears on it."""

from dataclasses import dataclass, replace
from functools import cached_property

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, constant, name_of
from melon_proofs.notes.environment import Environment
from melon_proofs.notes.evidence.premises import solved_names
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.language import is_only_concluded
from melon_proofs.notes.laws import fixes_chance, with_measurements
from melon_proofs.notes.operations import Implied, implied_at
from melon_proofs.notes.plans import INDICES, Argument, Plan, Planner, is_of_chain, roots_of
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.sides import (
    defines,
    has_chance,
    has_information,
    is_chance,
    is_derivative,
    is_measurement,
    is_polynomial,
    letters_of,
)
from melon_proofs.notes.unfolding import unfolded
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import Definition, names_in

_SAME_ARGUMENT = 4  # sentences; a row further up is a premise only if the text refers to it
_CUSTOMARY = (r"\sigma", "H", "KL", "N")  # functions that have a value without a definition
_ANALYTIC = (s.Sign(r"\int"), s.Sign(r"\infty"), s.Word("lim"))  # no point can be found that meets such a row


@dataclass(frozen=True)
class Obligations:
    link: Link
    step: Step
    environment: Environment
    identities: set[Link]  # the steps so far that hold without any row, and so tell nothing as premises

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.environment)

    @cached_property
    def declared(self) -> Plan:
        """With no more than the shapes and domains of its letters."""
        return self.planner.plan(self.step, [], with_conditions=False)

    @cached_property
    def needed(self) -> Plan:
        """With the definitions of the names that stand on one side only."""
        return self.planner.plan(self.step, unfolded(*self._sides, self.planner.latest))

    @cached_property
    def whole(self) -> Plan:
        """With the definitions of the names that stand on both sides too."""
        distant = self.environment.distant
        put_in = unfolded(
            *self._sides, self.planner.latest, on_both_sides=lambda x: x not in distant or _is_function(x)
        )
        return self.planner.plan(self.step, put_in)

    @cached_property
    def lacks_conditions(self) -> bool:
        """Whether a limit has left out something that the note says of its letters."""
        letters = self.needed.letters[0] | self.needed.letters[1]
        definitions = [fact for fact in self.needed.facts if isinstance(fact.content, Definition)]
        stated = self.planner.conditions([*self._sides[0], *self._sides[1]], definitions)[2]
        return len(stated) > limits.STATED_CONDITIONS or not self.environment.forgotten.isdisjoint(letters)

    @cached_property
    def plans(self) -> list[Plan]:
        """From the fewest facts to the most. Most steps have only one plan."""
        step, distant = self.step, self.environment.distant
        near = [fact for fact in self.planner.latest if fact not in distant]
        if self.implied.values and not self.same_head(Sort.ROW):
            return [self.planner.continuing(step, row, self.implied.definitions) for row in self.implied.values]
        found = [self.needed]
        if not self.needed.definitions or (
            self.link.role.act is not Act.NAMES and self.needed.imbalance >= self.declared.imbalance
        ):
            found.insert(
                0, self.planner.plan(step, unfolded(*self._sides, near, on_one_side=False), with_conditions=False)
            )
        if (earlier := self.same_head(Sort.ROW)) and step.relation == "=":
            found.append(self.planner.continuing(step, earlier))
        found.append(self.planner.plan(step, unfolded(*self._sides, self.planner.first)))
        found.append(self.whole)
        if self.link.role.act is Act.CLAIMS or self.link.place:
            found.append(replace(self.needed, facts=(*self.needed.facts, *self._side_equations)))
        found += filter(None, [self._with_measurements])
        return list({plan.attempt: plan for plan in found}.values())

    @cached_property
    def implied(self) -> Implied:
        return implied_at(self.link, self.environment)

    @cached_property
    def optima(self) -> list[Plan]:
        return [self.planner.continuing(self.step, row) for row in self.implied.optima]

    @cached_property
    def _with_measurements(self) -> Plan | None:
        return with_measurements(self.planner, self.step)

    @cached_property
    def _rows(self) -> list[Fact]:
        """Those that say something, and that no definition says as well."""
        defining = {id(fact.links[0].chain) for fact in self.planner.latest if fact.links and fact.links[0].place == 0}
        return [
            fact
            for fact in self.environment.facts
            if fact.sort is Sort.ROW
            and isinstance(fact.content, s.Related)
            and (fact.content.signs[1] == "=" or self.step.relation != "=")
            and not set(fact.links) <= self.identities
            and not (fact.links[0].place == 0 and id(fact.links[0].chain) in defining)
            and not any(node in _ANALYTIC for node in s.descend(fact.content))
        ]

    @cached_property
    def _side_equations(self) -> list[Fact]:
        """Rows in no other names than the step's own, as the constraint that weights sum to 1 is."""
        formulas = (*self._sides[0], *self._sides[1], *(definition.body for definition in self.needed.definitions))
        ours = roots_of(*formulas) | INDICES
        rows = (fact for fact in self._rows if isinstance(fact.content, s.Related) and roots_of(fact.content) <= ours)
        return [fact for fact in rows if fact.subjects - INDICES and fact.content != self.link.statement][-2:]

    @cached_property
    def argument(self) -> Argument | None:
        link = self.link
        if self.implied.equations:
            return self._from({fact: fact.row for fact in self.implied.equations if fact.row})
        is_row = link.place == 0 and (link.is_lone or link.role.act is not Act.CLAIMS or link.clause.is_direct)
        if not is_row or (link.mood.is_imposed and not link.clause.sets_to_zero):
            return None
        if link.role.act is not Act.EQUATES and not (
            link.mood.is_concluded or link.chain.lead or link.clause.sets_to_zero or self.same_head(Sort.ROW)
        ):
            return None
        if link.clause.sets_to_zero and is_derivative(link.sides[0]) and constant(link.sides[1]) == 0:
            return None  # this is the setting itself
        ours = link.letters[0] | link.letters[1] | self.needed.letters[0] | self.needed.letters[1]
        rows = {fact: fact.row for fact in self._rows if fact.row and self._is_at_hand(fact) and _bears(fact, ours)}
        if (zeroed := self._zeroed) and zeroed.row:
            rows = {fact: row for fact, row in rows.items() if not _sets_to_zero(fact)}
            rows[zeroed] = Step(zeroed.row.right, "=", Side("0", s.Digits("0")))
        return self._from(dict(list(rows.items())[-limits.EARLIER_ROWS :]))

    @cached_property
    def at_root(self) -> Plan | None:
        """The equation of the same sentence or the last, at the number that this link gives its only letter."""
        link, row = self.link, next(reversed(self._rows), None)
        name, value = name_of(link.sides[0]), constant(link.sides[1])
        if not (name and row and row.row) or value is None or {link.relation, row.row.relation} != {"="}:
            return None
        letter = Name(name.stem) if name.is_numbered else name
        sides = row.row.left.syntax, row.row.right.syntax
        is_exact = all(x.text.isdigit() for x in s.descend(*sides, link.sides[1]) if isinstance(x, s.Digits))
        is_equation = set(names_in(*sides)) == {letter} and is_polynomial(*sides) and link.sides[0] not in sides
        if not (is_exact and is_equation and row.links[0].is_lone and link.sentence.number - row.span.sentence <= 1):
            return None
        since = (x for x in self.environment.passage if row.span.formula < x.number <= link.formula.number)
        if not all(map(is_only_concluded, since)):
            return None  # a vertex, or a step of Newton's method
        return Plan(row.row, (replace(row, content=Definition(letter, None, link.sides[1]), sort=Sort.VALUE),))

    def _from(self, rows: dict[Fact, Step]) -> Argument | None:
        link = self.link
        theirs = [side.syntax for row in rows.values() for side in (row.left, row.right)]
        solved = link.definition.name if link.definition and link.role.act is Act.NAMES else None
        if not rows or (solved and not {solved, *solved_names(solved)} & set(names_in(*theirs))):
            return None
        candidates = [
            fact
            for fact in self.planner.latest
            if not any(is_of_chain(fact, row) for row in rows)
            and not (
                isinstance(fact.content, Definition) and solved and fact.content.name in (solved, *solved_names(solved))
            )
        ]
        sides = [*self._sides[0], *self._sides[1]]
        plan = Plan(self.step, self.planner.facts_for([*sides, *theirs], unfolded(sides, theirs, candidates), True))
        known = set().union(*(letters_of(side, plan.definitions) for side in theirs))
        is_related = len((plan.letters[0] | plan.letters[1]) - known - INDICES) <= 1
        return Argument(tuple(rows), tuple(rows.values()), plan) if is_related else None

    def _is_at_hand(self, row: Fact) -> bool:
        sentence, formula = self.link.sentence, row.links[0].formula
        if self.link.clause.is_listed and formula.number == self.link.formula.number - 1:
            return False
        is_cited = bool(sentence.references & set(formula.region.labels))
        return is_cited or sentence.number - row.span.sentence <= _SAME_ARGUMENT

    @cached_property
    def _zeroed(self) -> Fact | None:
        """The derivative that "setting this to zero" speaks of."""
        rows = [fact for fact in self.environment.facts if fact.sort is Sort.ROW and fact.row]
        if rows and _sets_to_zero(rows[-1]):  # a row of its own, which may name the solution: dL(\hat w)/dw = 0
            return rows[-2] if rows[1:] and _is_same_derivative(*rows[-2:]) and not _sets_to_zero(rows[-2]) else None
        last = rows[-1] if rows and self.link.clause.sets_to_zero else None
        return last if last and last.row and is_derivative(last.row.left.syntax) else None

    @cached_property
    def is_determined(self) -> bool:
        """Whether the note has already fixed the value of the name that this relation gives one."""
        definition = self.link.definition
        if (
            definition is None
            or self.same_head(Sort.ROW)
            or (self.link.mood.is_concluded and self.at_root)
            or self.implied.values
        ):
            return True
        name = definition.name
        if any(defines(known, name) for known in self.needed.definitions):
            return True
        if name.primes and any(
            isinstance(f.content, Definition) and defines(f.content, name) for f in self.planner.latest
        ):
            return True
        if definition.arguments is not None and has_chance(definition.head):
            about = letters_of(definition.arguments)
            is_new = is_measurement(definition) and not self.needed.definitions and not _is_worked_event(self.link)
            if self._with_measurements is not None and not is_new:
                return True
            if is_chance(name):
                return any(fact.subjects & about and fixes_chance(fact) for fact in self.needed.facts)
        if has_information(*self.link.sides) and name.root == "I":
            return True
        bodies = (definition.body, *(known.body for known in self.needed.definitions))
        if (
            definition.arguments is None
            and name.upper
            and any(known.name == replace(name, upper=None) for known in self.needed.definitions)
        ):
            return True  # a power of it
        if is_derivative(definition.body) and name.root in s.stems(*bodies):
            return True
        return name in set(names_in(*bodies)) or (name.stem.text in _CUSTOMARY and definition.arguments is not None)

    def same_head(self, sort: Sort) -> Fact | None:
        """The latest earlier chain that starts as this one does."""
        if self.link.place or not s.stems(self.step.left.syntax):
            return None
        for fact in reversed(self.environment.facts):
            if fact.sort is sort and fact.row and (fact.row.left.syntax, fact.row.relation) == (self._sides[0][0], "="):
                return fact
        return None

    @property
    def _sides(self) -> tuple[list[s.Syntax], list[s.Syntax]]:
        return [self.step.left.syntax], [self.step.right.syntax]


def _is_worked_event(link: Link) -> bool:
    is_probability = link.definition is not None and link.definition.name.root in ("P", "Pr")
    return is_probability and link.mood.is_concluded and not link.clause.is_listed


def _bears(row: Fact, letters: set[str]) -> bool:
    theirs = row.subjects - INDICES or row.subjects
    return bool(theirs) and 2 * len(theirs & letters) >= min(len(theirs), len(letters - INDICES) + 1)


def _sets_to_zero(fact: Fact) -> bool:
    return fact.row is not None and is_derivative(fact.row.left.syntax) and constant(fact.row.right.syntax) == 0


def _is_same_derivative(one: Fact, other: Fact) -> bool:
    """But for the hats that mark a solution."""

    def unmarked(node: s.Syntax) -> s.Syntax:
        return replace(node, accents=()) if isinstance(node, s.Letter) and node.accents == (r"\hat",) else node

    return len({s.rewrite(fact.row.left.syntax, unmarked) for fact in (one, other) if fact.row}) == 1


def _is_function(fact: Fact) -> bool:
    return isinstance(fact.content, Definition) and fact.content.arguments is not None
