"""All that can be found out about one relation. Nothing is judged until the policy asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, constant, name_of
from melon_proofs.notes import diagnosis, discharge
from melon_proofs.notes.diagnosis import Excuse, Unexcused
from melon_proofs.notes.discharge import Holds, Repair
from melon_proofs.notes.facts import Fact, Origin, Sort
from melon_proofs.notes.language import Property
from melon_proofs.notes.plans import INDICES, Plan
from melon_proofs.notes.proving import HOPELESS, Proving
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import has_information, is_constant, letters_of, size_of
from melon_proofs.notes.standing import EXACT
from melon_proofs.reading.readings import Step, side_of
from melon_proofs.reading.scope import Definition
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.judging import Judging
from melon_proofs.reasons.reading import Reading
from melon_proofs.results import StepResult

_PLANS_REPAIRED = 2
_SMALLEST_RESTATEMENT = 8  # in parts; a shorter second value of a name is another example
OF_FUNCTIONS = (Judging.UNKNOWN_FUNCTION, Evaluation.DEPENDS_ON_MEANING)


@dataclass(frozen=True)
class Typo:
    """An edit that makes the step hold, and what the same facts make of the step as it is written."""

    repair: Repair
    result: StepResult
    plan: Plan
    rows: tuple[Fact, ...] = ()

    @property
    def grounds(self) -> tuple[Fact, ...]:
        return (*self.plan.grounds, *self.rows)

    @property
    def mended(self) -> Step:
        return Step(side_of(self.repair.left), self.repair.relation, side_of(self.repair.right))

    @property
    def edited_side(self) -> tuple[s.Syntax, s.Syntax]:
        """Before the edit, and after it."""
        before, after = ((step.left if self.repair.on_left else step.right) for step in (self.plan.step, self.mended))
        return before.syntax, after.syntax


@dataclass(eq=False)
class Case(Proving):
    neighbours: list["Case"]  # its whole chain
    _excuses: dict[Plan, tuple[Excuse, ...]] = field(default_factory=dict, init=False)

    @property
    def before(self) -> "Case | None":
        return self.neighbours[self.link.place - 1] if self.link.place else None

    @property
    def after(self) -> "Case | None":
        return next(iter(self.neighbours[self.link.place + 1 :]), None)

    @property
    def has_sound_left(self) -> bool:
        """Whether the link before has shown the left side to be right."""
        return bool(self.before and self.before.is_open and self.before.support)

    @cached_property
    def closest(self) -> Plan:
        """The plan whose sides have the most alike names."""
        plans = [self.obligations.needed, *(plan for plan, _ in self._tried if plan.continued)]
        return min(plans, key=lambda plan: len(plan.names[0] ^ plan.names[1]))

    @cached_property
    def failure(self) -> StepResult:
        """What the judge says of a step that did not hold, on the closest plan."""
        needed = self.closest
        known = next((result for plan, result in self._tried if plan.attempt == needed.attempt and result), None)
        result = known or self._judged(needed, is_likely=True)
        assert result is not None
        calls = [set(applications(side.syntax)) for side in (needed.step.left, needed.step.right)]
        if result.is_because(*OF_FUNCTIONS) and calls[0] and calls[0] == calls[1] and not needed.definitions:
            # Both sides apply the same functions to the same things, so no property of them can matter.
            general = self.ask(diagnosis.for_any_function, needed)
            point = general.counterexample
            return general if point and (self.link.relation == "=" or point.left == point.right) else result
        return result

    @cached_property
    def other_reading(self) -> StepResult | None:
        """A result that says that the step holds on a less likely reading."""
        results = [*(result for _, result in self._tried), self.entailed.result if self.entailed else None]
        return next((result for result in results if result and result.is_because(Reading.HOLDS_IF_READ_AS)), None)

    def _may_be_one_edit_away(self, plan: Plan) -> bool:
        """One edit brings in or takes out one letter at most, though more may cancel in a calculation."""
        link, (left, right) = self.link, plan.letters
        left = left | plan.parameters
        is_derived = self.is_implied or (self.is_claim and (self.is_balanced or self.is_about_a_law))
        if has_information(*link.sides):
            return True
        if link.role.act is Act.CLAIMS or (link.role.act is Act.EQUATES and is_derived):
            return len(right - left) <= 2
        if link.role.act is Act.NAMES and link.definition:
            is_turned = self._turns_a_definition(plan)
            is_worked = (
                self.is_claim
                or self.is_implied
                or bool(plan.parameters & right)
                or is_turned
                or (not right and (link.definition.arguments is not None or bool(link.letters[1])))
            )
            is_long = size_of(link.definition.body) >= _SMALLEST_RESTATEMENT
            if right and any(
                f.sort is Sort.VALUE and f.content.head == link.definition.head
                for f in plan.facts
                if isinstance(f.content, Definition)
            ):
                return False  # a number in one case, and a formula in another
            has_basis = bool(plan.definitions or plan.continued) or link.definition.arguments is not None
            may_cancel = (self.is_claim or is_turned) and left <= right and bool(plan.definitions)
            return has_basis and (is_worked or is_long or not link.is_lone) and (len(right - left) <= 1 or may_cancel)
        if any(map(is_constant, link.sides)):
            is_unusual = all(constant(side) not in (0, 1) for side in link.sides if constant(side) is not None)
            return bool(link.place) or self.is_claim or not left | right or is_unusual
        is_plugged_in = bool(link.place and plan.definitions) and not link.letters[1]
        return len(left ^ right) <= 1 or is_plugged_in

    def _turns_a_definition(self, plan: Plan) -> bool:
        """As y = ax + e does, after e = y - ax."""
        own, others = self.link.letters
        is_plain = not any(node in TRANSPOSE_MARKS for node in s.descend(*self.link.sides)) and len(others) > 1
        return is_plain and own == plan.letters[0] <= plan.letters[1] and not own & others - INDICES

    @cached_property
    def repairs(self) -> list[tuple[Plan, Repair]]:
        """In the plans whose sides have the most alike letters, up to the first edit that says something."""
        if self.link.relation not in (*EXACT, r"\approx") or self.miscopy:
            return []
        unlike = {
            (plan.step, *plan.definitions, *(fact for fact in plan.facts if fact.sort is Sort.ROW)): plan
            for plan, result in self._tried
            if self._may_be_one_edit_away(plan)
            and not (result and (result.verdict.holds or result.is_because(*HOPELESS)))
        }
        ranked = sorted(unlike.values(), key=lambda plan: plan.imbalance)[:_PLANS_REPAIRED]
        is_named = self.link.definition is not None and self.link.definition.body == self.link.sides[1]
        found: list[tuple[Plan, Repair]] = []
        for plan in (plan for plan in ranked if plan.imbalance <= ranked[0].imbalance + 1):
            is_left_fixed = is_named or plan.continued or plan.is_measured
            repair = self.ask(diagnosis.repair_right if is_left_fixed else diagnosis.repair, plan)
            if repair and repair.on_left and self.has_sound_left:
                # A wrong letter that the right side has twice is still best shown by one edit on the left.
                repair = self.ask(diagnosis.repair_right, plan) or (repair if repair.kind == "letter" else None)
            if repair:
                found.append((plan, repair))
                if repair.says_something:
                    break
        return found

    @cached_property
    def typo(self) -> Typo | None:
        if self.support or not self.is_open or self.other_reading or self.is_parallel:
            return None
        if self.repairs and self.repairs[-1][1].says_something:
            plan, repair = self.repairs[-1]
            result = self.ask(diagnosis.for_any_function, plan)
            is_doubted = result.verdict.holds or result.is_because(Reading.HOLDS_IF_READ_AS)
            return None if is_doubted else Typo(repair, result, plan)
        entailed, argument = self.entailed, self.obligations.argument
        if self.obligations.optima and not self.link.letters[1]:
            return None  # an end of the range, or where a search starts
        if entailed and entailed.repair and entailed.repair.says_something and argument:
            return Typo(entailed.repair, entailed.result, argument.plan, argument.rows)
        return None

    @cached_property
    def bounded(self) -> set[str]:
        """Letters with the range of a "for all", or a lower bound from a comment, this sentence or the last."""
        here = (fact for fact in self.obligations.needed.facts if fact.span.sentence == self.link.sentence.number)
        return set[str]().union(*((fact.subjects for fact in here) if self.link.is_universal else ())) | {
            letter
            for fact in self.obligations.needed.facts
            if fact.sort is Sort.CONDITION and isinstance(fact.content, s.Related)
            if fact.origin is Origin.COMMENT or self.link.sentence.number - fact.span.sentence <= 1
            for side in _bounded_below(fact.content)
            for letter in letters_of(side) & fact.subjects
        }

    def edited(self, repair: Repair) -> str:
        """The step as mended, with its own left side where an earlier line stood in for it."""
        return f"{repair.left if repair.on_left else self.link.step.left.text} {repair.relation} {repair.right}"

    def excuse(self, plan: Plan, hints: Iterable[Property]) -> tuple[str, ...]:
        """Usual facts under which the step holds, if they go without saying or are among these hints."""
        if plan not in self._excuses:
            bounds = [fact for fact in self.obligations.needed.facts if fact.sort is Sort.CONDITION]
            attempt = self._attempt(replace(plan, facts=tuple(dict.fromkeys((*plan.facts, *bounds)))))
            letters = tuple(sorted(self.bounded)), tuple(sorted(self.link.arbitrary))
            self._excuses[plan] = self.docket.remember(
                diagnosis.excuses, Unexcused(attempt, self.docket.options, *letters)
            )
        return next((x.facts for x in self._excuses[plan] if not x.hints or set(x.hints) & set(hints)), ())

    @cached_property
    def skips_well(self) -> bool:
        """Whether A = C holds, where this link is A = B and the next, B = C, does not hold either."""
        after = self.after
        if not after or not after.is_open or {self.link.relation, after.link.relation} != {"="} or after.support:
            return False
        skipping = replace(self.obligations, step=Step(self.link.step.left, "=", after.link.step.right))
        options = replace(self.docket.options, prove=False)
        results = (self.docket.remember(discharge.holds, Holds(p.attempt, options, False)) for p in skipping.plans[:2])
        return any(result and result.verdict.holds for result in results)

    def would_hold(self, guess: Step) -> bool:
        """Whether another step would hold in the place of this one, with the same letters on both sides."""
        plan = replace(self.obligations, step=guess).needed
        return plan.letters[1] <= plan.letters[0] and self.ask(diagnosis.is_met, plan)


def _bounded_below(condition: s.Related) -> list[s.Syntax]:
    greater = condition.items[1] if condition.signs[1] in ("<", r"\le") else condition.items[0]
    return [item for item in s.listed(greater) if name_of(item, any_upper=True)] if condition.signs[1] != r"\ne" else []
