"""Pass 5: what must be shown of a relation, with no more of its environment than bears on it."""

from dataclasses import dataclass, replace
from functools import cached_property

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, constant, name_of
from melon_proofs.notes.discharge import Attempt
from melon_proofs.notes.environment import Environment
from melon_proofs.notes.evidence.entailment import solved_names
from melon_proofs.notes.facts import Fact, Origin, Sort
from melon_proofs.notes.parameters import implied_by
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.sides import defines, families_of, is_chance, is_derivative, letters_of
from melon_proofs.notes.unfolding import unfolded
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import Definition, names_in

_SAME_ARGUMENT = 4  # sentences; a row further up is a premise only if the text refers to it
_INDICES = INDEX_LETTERS | {"l", "d"}
_CUSTOMARY = (r"\sigma", "H", "KL", "N")  # functions that have a value without a definition
_ANALYTIC = (s.Sign(r"\int"), s.Sign(r"\infty"), s.Word("lim"))  # no point can be found that meets such a row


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

    @property
    def imbalance(self) -> int:
        return len(self.letters[0] ^ self.letters[1])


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
class Obligations:
    link: Link
    step: Step
    environment: Environment
    identities: set[Link]  # the steps so far that hold without any row, and so tell nothing as premises

    @cached_property
    def declared(self) -> Plan:
        """With no more than the shapes and domains of its letters."""
        return self._plan(self.step, [], with_conditions=False)

    @cached_property
    def needed(self) -> Plan:
        """With the definitions of the names that stand on one side only."""
        return self._plan(self.step, unfolded(*self._sides, self._latest))

    @cached_property
    def lacks_conditions(self) -> bool:
        """Whether a limit has left out something that the note says of its letters."""
        letters = self.needed.letters[0] | self.needed.letters[1]
        definitions = [fact for fact in self.needed.facts if isinstance(fact.content, Definition)]
        stated = self._conditions([*self._sides[0], *self._sides[1]], definitions)[2]
        return len(stated) > limits.STATED_CONDITIONS or not self.environment.forgotten.isdisjoint(letters)

    @cached_property
    def plans(self) -> list[Plan]:
        """From the fewest facts to the most. Most steps have only one plan."""
        step, distant = self.step, self.environment.distant
        near = [fact for fact in self._latest if fact not in distant]
        found = [self.needed]
        if not self.needed.definitions or (
            self.link.role.act is not Act.NAMES and self.needed.imbalance >= self.declared.imbalance
        ):
            found.insert(0, self._plan(step, unfolded(*self._sides, near, on_one_side=False), with_conditions=False))
        if (earlier := self.same_head(Sort.ROW)) and earlier.row and step.relation == "=":
            ends = [earlier.row.right.syntax], [step.right.syntax]
            others = [fact for fact in self._latest if not _is_of_chain(fact, earlier)]
            found.append(
                replace(self._plan(replace(step, left=earlier.row.right), unfolded(*ends, others)), continued=earlier)
            )
        found.append(self._plan(step, unfolded(*self._sides, self._first)))
        whole = unfolded(
            *self._sides, self._latest, on_both_sides=lambda fact: fact not in distant or _is_function(fact)
        )
        found.append(self._plan(step, whole))
        if self.link.role.act is Act.CLAIMS or self.link.place:
            found.append(replace(self.needed, facts=(*self.needed.facts, *self._side_equations)))
        return list({plan.attempt: plan for plan in found}.values())

    @cached_property
    def with_parameters(self) -> Plan | None:
        """With what the laws in force say of their parameters, if that bears on the step."""
        implied = [own for fact in self.environment.facts for own in implied_by(fact, self.step)]
        plan = min(self.plans, key=lambda plan: plan.imbalance)
        return replace(plan, facts=(*plan.facts, *implied)) if implied else None

    @cached_property
    def _rows(self) -> list[Fact]:
        """Those that say something, and that no definition says as well."""
        defining = {id(fact.links[0].chain) for fact in self._latest if fact.links and fact.links[0].place == 0}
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
        ours = _roots(*formulas) | _INDICES
        rows = (fact for fact in self._rows if isinstance(fact.content, s.Related) and _roots(fact.content) <= ours)
        return [fact for fact in rows if fact.subjects - _INDICES and fact.content != self.link.statement][-2:]

    @cached_property
    def argument(self) -> Argument | None:
        link = self.link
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
        rows = dict(list(rows.items())[-limits.EARLIER_ROWS :])
        theirs = [side.syntax for row in rows.values() for side in (row.left, row.right)]
        solved = link.definition.name if link.definition and link.role.act is Act.NAMES else None
        if not rows or (solved and not {solved, *solved_names(solved)} & set(names_in(*theirs))):
            return None
        candidates = [
            fact
            for fact in self._latest
            if not any(_is_of_chain(fact, row) for row in rows)
            and not (
                isinstance(fact.content, Definition) and solved and fact.content.name in (solved, *solved_names(solved))
            )
        ]
        sides = [*self._sides[0], *self._sides[1]]
        plan = Plan(self.step, self._with_conditions([*sides, *theirs], unfolded(sides, theirs, candidates), True))
        known = set().union(*(letters_of(side, plan.definitions) for side in theirs))
        is_related = len((plan.letters[0] | plan.letters[1]) - known - _INDICES) <= 1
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
        if definition is None or self.same_head(Sort.ROW):
            return True
        name = definition.name
        if any(defines(known, name) for known in self.needed.definitions):
            return True
        if name.primes and any(isinstance(f.content, Definition) and defines(f.content, name) for f in self._latest):
            return True
        if definition.arguments is not None and is_chance(name):
            about = letters_of(definition.arguments)
            return any(fact.subjects & about and _fixes_chance(fact) for fact in self.needed.facts)
        bodies = (definition.body, *(known.body for known in self.needed.definitions))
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

    @cached_property
    def _latest(self) -> list[Fact]:
        """The definitions, latest first, but for those of comments, which beat all others."""
        facts = [fact for fact in reversed(self.environment.facts) if isinstance(fact.content, Definition)]
        return sorted(facts, key=lambda fact: fact.origin is not Origin.COMMENT)

    @cached_property
    def _first(self) -> list[Fact]:
        """The same, but with each name as it was first laid down."""
        first = {_head(fact): fact for fact in self._latest if fact.origin is not Origin.COMMENT}
        return list(dict.fromkeys(f if f.origin is Origin.COMMENT else first[_head(f)] for f in self._latest))

    def _plan(self, step: Step, definitions: list[Fact], with_conditions: bool = True) -> Plan:
        return Plan(step, self._with_conditions([step.left.syntax, step.right.syntax], definitions, with_conditions))

    def _with_conditions(self, sides: list[s.Syntax], definitions: list[Fact], stated_too: bool) -> tuple[Fact, ...]:
        """The definitions, with the declarations and conditions on the letters that are then left."""
        declared, assumed, stated = self._conditions(sides, definitions)
        return (*declared, *definitions[::-1], *assumed, *(stated[-limits.STATED_CONDITIONS :] if stated_too else ()))

    def _conditions(self, sides: list[s.Syntax], definitions: list[Fact]) -> tuple[list[Fact], list[Fact], list[Fact]]:
        """The declarations, the conditions of comments, and those of the text."""
        contents = [fact.content for fact in definitions if isinstance(fact.content, Definition)]
        formulas = [*sides, *(content.body for content in contents)]
        declared: list[Fact] = []
        for _ in range(2):  # the second time, also of the sizes and parameters in the first
            letters = {name.stem.text.lower() for name in names_in(*formulas, *map(_head, declared))}
            declared = [f for f in self.environment.facts if f.sort is Sort.DECLARATION and f.subjects & letters]
        conditions = [f for f in self.environment.facts if f.sort is Sort.CONDITION and f.subjects & letters]
        assumed = [fact for fact in conditions if fact.origin is Origin.COMMENT]
        roots, defined = _roots(*formulas, *map(_head, declared)), {content.head for content in contents}
        stated = [
            fact
            for fact in conditions
            if all(fact.subjects != other.subjects for other in assumed) and _limits(fact, roots, defined)
        ]
        declared.sort(key=lambda fact: fact.origin is Origin.COMMENT)
        return declared, assumed, stated


def _provisos(facts: tuple[Fact, ...]) -> tuple[tuple[s.Syntax, s.Related], ...]:
    return tuple((side, test) for fact in facts for test in fact.provisos for side in s.listed(fact.first_side))


def _head(fact: Fact) -> s.Syntax:
    return fact.content.head if isinstance(fact.content, Definition) else fact.content


def _roots(*formulas: s.Syntax) -> set[str]:
    """Letters whatever their font, but with their case."""
    return {name.stem.text for name in names_in(*formulas)} - {"I"}


def _limits(condition: Fact, roots: set[str], defined: set[s.Syntax]) -> bool:
    r"""Whether a condition is on these letters. One more may come in as a plain bound, as m does in j \le m."""
    assert isinstance(condition.content, s.Related)
    sides = condition.content.items
    names: list[Name] = [name for side in sides for item in s.listed(side) if (name := name_of(item))]
    foreign = _roots(*sides) - roots - _INDICES
    is_plain = len(names) >= len(sides) - 1 and len(names) > 1
    return not defined & set(sides) and bool(_roots(*sides) & roots) and (not foreign or is_plain)


def _bears(row: Fact, letters: set[str]) -> bool:
    theirs = row.subjects - _INDICES or row.subjects
    return bool(theirs) and 2 * len(theirs & letters) >= min(len(theirs), len(letters - _INDICES) + 1)


def _sets_to_zero(fact: Fact) -> bool:
    return fact.row is not None and is_derivative(fact.row.left.syntax) and constant(fact.row.right.syntax) == 0


def _is_same_derivative(one: Fact, other: Fact) -> bool:
    """But for the hats that mark a solution."""

    def unmarked(node: s.Syntax) -> s.Syntax:
        return replace(node, accents=()) if isinstance(node, s.Letter) and node.accents == (r"\hat",) else node

    return len({s.rewrite(fact.row.left.syntax, unmarked) for fact in (one, other) if fact.row}) == 1


def _is_function(fact: Fact) -> bool:
    return isinstance(fact.content, Definition) and fact.content.arguments is not None


def _is_of_chain(fact: Fact, other: Fact) -> bool:
    return bool(fact.links) and fact.links[0].chain is other.links[0].chain


def _fixes_chance(fact: Fact) -> bool:
    return isinstance(fact.content, Definition) or fact.content.signs[1] == r"\sim"
