"""A step that holds by its form: it puts in earlier equations, changes one part, or treats both sides alike.

What the two sides share need not be understood. This can only show a step, and never refutes one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.obligations import Obligations, Plan
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.rewriting.equations import Gap, Rewritten, brought_together, closing, equations_of
from melon_proofs.notes.rewriting.moves import moves
from melon_proofs.notes.rewriting.peeling import Difference, innermost, peeled
from melon_proofs.notes.sides import letters_of
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import StepResult, Verdict

_MOST_JUDGED = 6  # for one step
_ROWS_TRIED = 2
_NO_VALUES = (s.Word("const"), s.Word("constant"), s.Letter("O"), s.Letter("O", "cal"), s.Letter("o"))


@dataclass(frozen=True)
class Shown:
    result: StepResult
    facts: tuple[Fact, ...]  # that the judge was given
    rows: tuple[Fact, ...]  # that were put in


Held = list[tuple[Plan, StepResult]]


@dataclass
class Rewriter:
    obligations: Obligations
    judge: Callable[[Plan, bool], StepResult | None]  # on every reading if told so, and else on the likeliest
    is_settled: Callable[[Fact], bool]
    remember: Callable[[Callable[[Gap], tuple[int, ...]], Gap], tuple[int, ...]]
    _judged: set[tuple[Step, tuple[Fact, ...]]] = field(default_factory=set, init=False)

    def shown(self) -> Shown | None:
        if any(isinstance(side, s.Listing) for side in self._sides):
            return None
        return next((x for way in (self._by_substitution, self._by_a_move) for x in way()), None)

    @property
    def _sides(self) -> tuple[Syntax, Syntax]:
        step = self.obligations.step
        return forms.bare(step.left.syntax), forms.bare(step.right.syntax)

    def _by_substitution(self) -> Iterator[Shown]:
        facts = self.obligations.environment.facts
        letters = s.stems(*self._sides)
        letters |= s.stems(
            *(x.body for f in facts if isinstance(x := f.content, Definition) and x.name.root in letters)
        )
        equations = [cited for cited in equations_of(facts, letters) if self.is_settled(cited.fact)]
        whole = Difference(*self._sides)
        cores = dict.fromkeys([innermost(whole) if self.obligations.step.relation == "=" else whole, whole])
        gaps = [Gap(core, tuple(equations)) for core in cores if equations]
        versions = [x for gap in gaps for x in list(brought_together(gap, self.remember(closing, gap)))[::-1][:2]]
        has_old_shape = any(map(self._is_old_shape, self.obligations.declared.facts))
        is_worth_again = has_old_shape or self._may_need_a_convention(whole)
        for version in [*sorted(versions, key=lambda x: x.distance), Rewritten(whole)]:
            if self._only_repeats(version):
                return
            held = self._equal(version.difference, is_new=bool(version.cited) or is_worth_again)
            if held is not None and (held or version.cited):
                yield _shown(held, [x.fact for x in version.cited], [x.spelled for x in version.cited])

    def _may_need_a_convention(self, difference: Difference) -> bool:
        """Whether the sides have the same letters under other names, as x_i and X, or x and its mean."""
        sides = difference.left, difference.right
        return letters_of(sides[0]) == letters_of(sides[1]) and forms.names(sides[0]) != forms.names(sides[1])

    def _only_repeats(self, version: Rewritten) -> bool:
        """An equation that is stated again is not shown by its first statement."""
        if len(version.cited) != 1 or not version.is_literal:
            return False
        equation = version.cited[0].equation
        return {*map(forms.plain, self._sides)} == {equation.pattern, forms.plain(equation.target)}

    def _equal(self, difference: Difference, is_new: bool = True) -> Held | None:
        """What was judged to show it, from the inside out. None if it was not shown."""
        relation = self.obligations.step.relation
        if relation != "=":
            return self._held(difference, relation) if is_new else None
        if forms.are_same(difference.left, difference.right):
            return []
        parts = peeled(difference)
        if parts is not None and all(self._is_near(part) for part in parts):
            held: Held = []
            for part in parts:
                if (found := self._equal(part)) is None:
                    break
                held += found
            else:
                return held
            if len(parts) == 1 and isinstance(difference.left, s.Terms):
                return None  # the terms that they share cannot help
        return self._held(difference, relation) if is_new else None

    def _plans(self, difference: Difference, relation: str) -> list[Plan]:
        """Those whose sides have the most alike letters, if no more than one differs."""
        left, right = (Side(s.spell(side), side) for side in (difference.left, difference.right))
        own = replace(self.obligations, step=Step(left, relation, right))
        planned = [own.declared, own.needed]
        plans = [replace(plan, facts=tuple(self._usable(plan.facts, difference.bound))) for plan in planned]
        least = min(plan.imbalance for plan in plans)
        return [plan for plan in plans if plan.imbalance == least <= 1]

    def _usable(self, facts: Sequence[Fact], bound: frozenset[str]) -> Iterator[Fact]:
        """A value, a bound or a definition of x says nothing of the x of a sum or an integral."""
        moved = {letter.lower() for letter in bound}
        for fact in filter(self.is_settled, facts):
            about = fact.subjects
            if isinstance(fact.content, Definition) and fact.sort is Sort.VALUE:
                about |= letters_of(fact.content.head)
            if (fact.sort is Sort.DECLARATION or not about & moved) and not self._is_old_shape(fact):
                yield fact

    def _is_near(self, difference: Difference) -> bool:
        return bool(self._plans(difference, "="))

    def _held(self, difference: Difference, relation: str) -> Held | None:
        plans = self._plans(difference, relation) if self._stands_alone(difference) else []
        return next(filter(None, map(self._judged_to_hold, plans)), None)

    def _is_old_shape(self, fact: Fact) -> bool:
        """Whether it is a bold letter's shape from another section. Without it the letter is still no number."""
        if fact.sort is not Sort.DECLARATION or isinstance(fact.content, Definition):
            return False
        return fact in self.obligations.environment.distant and all(x.is_bold for x in names_in(fact.content.items[0]))

    def _judged_to_hold(self, plan: Plan) -> Held | None:
        if len(self._judged) >= _MOST_JUDGED or (plan.step, plan.facts) in self._judged:
            return None
        self._judged.add((plan.step, plan.facts))
        result = self.judge(
            plan, self._may_need_a_convention(Difference(plan.step.left.syntax, plan.step.right.syntax))
        )
        return [(plan, result)] if result and result.verdict.holds else None

    def _stands_alone(self, difference: Difference) -> bool:
        """Whether the parts mean by themselves what they mean in the step, and are equal only if exactly so."""
        nodes = list(s.descend(difference.left, difference.right))
        if any(isinstance(side, s.Listing | s.Related) for side in (difference.left, difference.right)):
            return False
        if any(node in _NO_VALUES or (isinstance(node, s.Digits) and "." in node.text) for node in nodes):
            return False
        has_capitals = any(isinstance(node, s.Letter) and Name(node).is_capital for node in nodes)
        return not has_capitals or any(map(forms.is_array, nodes)) or not self._shows_matrices

    @property
    def _shows_matrices(self) -> bool:
        return any(map(forms.is_array, s.descend(*self._sides)))

    def _by_a_move(self) -> Iterator[Shown]:
        argument = self.obligations.argument if self.obligations.step.relation == "=" else None
        rows = list(zip(argument.rows, argument.premises, strict=True)) if argument else []
        ours = set(names_in(*self._sides))
        for fact, premise in [row for row in rows[::-1] if row[1].relation == "="][:_ROWS_TRIED]:
            theirs = (premise.left.syntax, premise.right.syntax)
            if not self.is_settled(fact) or len(ours - set(names_in(*theirs))) > 1:
                continue
            shows_matrices = any(map(forms.is_array, s.descend(*theirs, *self._sides)))
            for move in moves(self._sides, theirs, shows_matrices):
                left, right = (Side(s.spell(side), side) for side in (move.left, move.right))
                plan = replace(self.obligations, step=Step(left, "=", right)).declared
                if held := self._judged_to_hold(plan):
                    divisors = [rf"{s.spell(move.divisor)} \ne 0"] if move.divisor else []
                    yield _shown(held, [fact], [" = ".join(map(s.spell, theirs)), *divisors])


def _shown(held: Held, rows: Sequence[Fact], stated: Sequence[str]) -> Shown:
    results = [result for _, result in held]
    weakest = next((x for x in results if x.verdict is Verdict.TESTED), None) or StepResult(
        Verdict.PROVED, why=None if results else Notes.ONLY_SUBSTITUTES()
    )
    result = replace(
        weakest,
        assuming=tuple(dict.fromkeys([*stated, *(fact for x in results for fact in x.assuming)])),
        provided=tuple(dict.fromkeys(fact for x in results for fact in x.provided)),
        lemmas=tuple(dict.fromkeys(lemma for x in results for lemma in x.lemmas)),
        conventions=tuple(dict.fromkeys(pair for x in results for pair in x.conventions)),
    )
    return Shown(result, tuple(dict.fromkeys(fact for plan, _ in held for fact in plan.facts)), tuple(rows))
