"""A step that holds by its form: it puts in earlier equations, changes one part, or treats both sides alike.

What the two sides share need not be understood. This can only show a step, and never refutes one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeGuard

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence import differences
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.obligations import Obligations
from melon_proofs.notes.plans import Plan
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.rewriting.equations import (
    Cited,
    Gap,
    Rewritten,
    brought_together,
    closing,
    equations_of,
    pointwise,
)
from melon_proofs.notes.rewriting.moves import moves
from melon_proofs.notes.rewriting.naming import Named, named
from melon_proofs.notes.rewriting.peeling import Difference, innermost, peeled, under_one_operator
from melon_proofs.notes.sides import has_chance, letters_of
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import Definition, free_letters, names_in
from melon_proofs.reasons.evaluation import Evaluation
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
    entail: Callable[[Plan, Step], StepResult | None]  # None unless the plan's step follows from the other
    is_settled: Callable[[Fact], bool]
    remember: Callable[[Callable[[Gap], tuple[int, ...]], Gap], tuple[int, ...]]
    results: Sequence[StepResult | None]  # of the step as it stands
    _judged: set[tuple[Step, tuple[Fact, ...]]] = field(default_factory=set, init=False)

    def shown(self) -> Shown | None:
        if any(isinstance(side, s.Listing) for side in self._sides):
            return None
        ways = self._by_substitution, self._by_a_move, self._by_other_equations, self._from_a_named_row
        return next((x for way in ways for x in way()), None)

    def miscopy(self) -> tuple[differences.Change, Fact] | None:
        """The one edit by which its sides differ once earlier equations are put in, and the first of those."""
        for version in self._first_versions if self.obligations.step.relation == "=" else ():
            right, left = (forms.plain(side) for side in (version.difference.right, version.difference.left))
            change = differences.difference(right, left)
            if change and change.kind and not self._only_repeats(version):
                return change, version.cited[0].fact
        return None

    @property
    def _sides(self) -> tuple[Syntax, Syntax]:
        step = self.obligations.step
        return forms.bare(step.left.syntax), forms.bare(step.right.syntax)

    def _by_substitution(self) -> Iterator[Shown]:
        whole = Difference(*self._sides)
        has_old_shape = any(map(self._is_old_shape, self.obligations.declared.facts))
        is_worth_again = has_old_shape or self._may_need_a_convention(whole)
        return self._by_versions([*self._first_versions, Rewritten(whole)], is_worth_again)

    def _by_other_equations(self) -> Iterator[Shown]:
        """The likeliest equation may have been another case, and the right one may stand in an earlier section."""
        ours = set().union(*map(letters_of, self._sides))
        tried = {version.cited[0] for version in self._first_versions}
        rows = (x for x in self.obligations.environment.earlier_rows if 2 * len(x.subjects & ours) >= len(x.subjects))
        far = [cited for cited in self._equations(list(rows)) if cited.is_specific]
        others = [cited for cited in self._near_equations if cited not in tried]
        versions = self._versions([*others, *far], cores=1) if tried or far else []
        self._judged.clear()
        return self._by_versions([x for x in versions if x.is_close and x not in self._first_versions], False)

    @cached_property
    def _near_equations(self) -> list[Cited]:
        return self._equations(self.obligations.environment.facts)

    @cached_property
    def _first_versions(self) -> list[Rewritten]:
        return self._versions(self._near_equations)

    @cached_property
    def _letters(self) -> set[str]:
        """Those of the step, and of the definitions of these."""
        letters, contents = s.stems(*self._sides), (fact.content for fact in self.obligations.environment.facts)
        return letters | s.stems(*(x.body for x in contents if isinstance(x, Definition) and x.name.root in letters))

    def _equations(self, facts: Sequence[Fact]) -> list[Cited]:
        standing = [fact for fact in facts if fact not in self.obligations.environment.lapsed]
        settled = [cited for cited in equations_of(standing, self._letters) if self.is_settled(cited.fact)]
        return [*settled, *pointwise(settled, self._sides)]

    def _versions(self, equations: Sequence[Cited], cores: int = 2) -> list[Rewritten]:
        """The step with some of the equations put in, the most alike sides first."""
        whole = Difference(*self._sides)
        parts = dict.fromkeys([innermost(whole) if self.obligations.step.relation == "=" else whole, whole])
        gaps = [Gap(core, tuple(equations)) for core in list(parts)[:cores] if equations]
        versions = [x for gap in gaps for x in list(brought_together(gap, self.remember(closing, gap)))[::-1][:2]]
        return sorted(versions, key=lambda x: x.distance)

    def _by_versions(self, versions: Sequence[Rewritten], is_worth_again: bool) -> Iterator[Shown]:
        for version in versions:
            if self._only_repeats(version):
                return
            held = self._equal(version.difference, is_new=bool(version.cited) or is_worth_again)
            if held is None and not version.cited and any(map(_is_not_understood, self.results)):
                held = self._in_letters(self.obligations.step)
            if held is not None and (held or version.cited):
                yield _shown(held, [x.fact for x in version.cited], [x.spelled for x in version.cited])

    def _may_need_a_convention(self, difference: Difference) -> bool:
        """Whether the sides have the same letters under other names, as x_i and X, or x and its mean."""
        sides = difference.left, difference.right
        return letters_of(sides[0]) ^ letters_of(sides[1]) <= forms.INDICES and forms.names(sides[0]) != forms.names(
            sides[1]
        )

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
        return (self._held(difference, relation) if is_new else None) or self._by_linearity(difference)

    def _by_linearity(self, difference: Difference) -> Held | None:
        """A factor goes under a sum or an integral, unless an equation of the note ties it to what that moves."""
        inside, letters = under_one_operator(difference) or (None, frozenset())
        if inside is None or any(map(has_chance, (difference.left, difference.right))):
            return None
        stated = (cited.equation for cited in self._near_equations)
        ties = (x for x in stated if (name := name_of(x.source, any_upper=True)) and name.root in letters)
        return None if any(free_letters(x.target) & inside.bound for x in ties) else self._held(inside, "=")

    def _plans(self, difference: Difference, relation: str) -> list[Plan]:
        """Those whose sides have the most alike letters, if no more than one differs."""
        own = replace(self.obligations, step=_step(difference.left, relation, difference.right))
        planned = [own.declared, own.needed]
        plans = [replace(plan, facts=tuple(self._usable(plan.facts, difference.bound))) for plan in planned]
        least = min(plan.imbalance for plan in plans)
        is_counted = plans[0].imbalance == 1 and self._may_need_a_convention(difference)  # by a sum's limit
        return plans if is_counted else [plan for plan in plans if plan.imbalance == least <= 1]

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
        if result and result.verdict.holds:
            return [(plan, result)]
        return self._in_letters(plan.step) if _is_not_understood(result) else None

    def _named(self, *steps: Step) -> Named | None:
        sides = [side.syntax for step in steps for side in (step.left, step.right)]
        if not all(_is_exact(node) for node in s.descend(*sides)):
            return None
        facts = self.obligations.environment.facts
        letters = {node.text.lower() for node in s.descend(*sides) if isinstance(node, s.Letter)}
        arrays = {letter for fact in facts if fact.subjects & letters for letter in _arrays_in(fact)}
        return named(sides, letters.union(*(fact.subjects for fact in facts)), arrays)

    def _declared(self, step: Step) -> Plan:
        plan = replace(self.obligations, step=step).declared
        return replace(plan, facts=tuple(fact for fact in plan.facts if _is_domain(fact)))

    def _in_letters(self, step: Step) -> Held | None:
        if (found := self._named(step)) is None:
            return None
        plan = self._declared(_step(found.sides[0], step.relation, found.sides[1]))
        result = self.judge(plan, False)
        return [(plan, _explained(result, found))] if result and result.verdict.holds else None

    def _from_a_named_row(self) -> Iterator[Shown]:
        argument, step = self.obligations.argument, self.obligations.step
        rows = list(zip(argument.rows, argument.premises, strict=True)) if argument else []
        for fact, premise in rows[::-1][:_ROWS_TRIED]:
            if self.is_settled(fact) and (found := self._named(premise, step)):
                before = _step(found.sides[0], premise.relation, found.sides[1])
                plan = self._declared(_step(found.sides[2], step.relation, found.sides[3]))
                if s.stems(*found.sides[2:]) <= s.stems(*found.sides[:2]) and (result := self.entail(plan, before)):
                    yield _shown([(plan, _explained(result, found))], [fact], [])

    def _stands_alone(self, difference: Difference) -> bool:
        """Whether the parts mean by themselves what they mean in the step, and are equal only if exactly so."""
        nodes = list(s.descend(difference.left, difference.right))
        if any(isinstance(side, s.Listing | s.Related) for side in (difference.left, difference.right)):
            return False
        if len({(x.opener, x.closer) for x in (difference.left, difference.right) if _is_list(x)}) > 1:
            return False  # alone they would be one vector, and in the step they may be two intervals
        if not all(map(_is_exact, nodes)):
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
                plan = replace(self.obligations, step=_step(move.left, "=", move.right)).declared
                is_exact = not any(node in _NO_VALUES for node in s.descend(move.left, move.right))
                if is_exact and move.may_cancel and (held := self._judged_to_hold(plan)):
                    divisors = [rf"{s.spell(move.divisor)} \ne 0"] if move.divisor else []
                    yield _shown(held, [fact], [" = ".join(map(s.spell, theirs)), *divisors])


def _step(left: Syntax, relation: str, right: Syntax) -> Step:
    return Step(Side(s.spell(left), left), relation, Side(s.spell(right), right))


def _is_list(node: Syntax) -> TypeGuard[s.Group]:
    return isinstance(node, s.Group) and isinstance(node.body, s.Listing)


def _is_exact(node: Syntax) -> bool:
    return node not in _NO_VALUES and not (isinstance(node, s.Digits) and "." in node.text)


def _is_not_understood(result: StepResult | None) -> bool:
    """A step that fails for some choice of its functions fails with letters in their place too."""
    if result is None or result.verdict is not Verdict.UNDECIDED:
        return False
    return not result.is_because(Evaluation.DEPENDS_ON_MEANING)


def _is_domain(fact: Fact) -> bool:
    return isinstance(fact.content, s.Related) and fact.content.signs[1] == r"\in"


def _arrays_in(fact: Fact) -> set[str]:
    """The letters that it gives a shape, or a value that shows one."""
    content = fact.content
    if isinstance(content, Definition):
        is_array = isinstance(forms.bare(content.body), s.Group) or any(map(forms.is_array, s.descend(content.body)))
        return {content.name.stem.text} if is_array and content.arguments is None else set()
    has_shape = content.signs[1] in (r"\in", r"\to") and s.scripted(content.items[1]).upper is not None
    has_shape |= content.signs[1] == r"\sim" and s.Letter(r"\Sigma") in s.descend(content.items[1])
    return {name.stem.text for name in names_in(content.items[0])} if has_shape else set()


def _explained(result: StepResult, found: Named) -> StepResult:
    return replace(result, assuming=(*result.assuming, *found.meanings))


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
