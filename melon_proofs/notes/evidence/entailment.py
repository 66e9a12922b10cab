"""Whether a row follows from earlier rows: it is judged at the points that meet them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from melon_proofs.judge import Options, judge, judge_problem
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.edits import Mend, described, holds, likeliest, mend, other_value
from melon_proofs.notes.evidence.elimination import eliminated
from melon_proofs.notes.evidence.premises import cancelled, granting, numbers_in, solved_names, statement_of, with_all
from melon_proofs.notes.evidence.screen import Screen
from melon_proofs.notes.evidence.substance import looks
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Entailing, Suspects
from melon_proofs.results import StepResult, Verdict

_ZERO = s.Digits("0")
_GLANCE = 0.1
_TRIED_ALONE = 3
_MOST_DIVISORS = 8


class Outcome(Enum):
    FOLLOWS = auto()
    FAILS = auto()  # at a point that meets every premise
    UNKNOWN = auto()


@dataclass(frozen=True)
class Entailment:
    outcome: Outcome
    result: StepResult
    used: tuple[int, ...] = ()  # the places of the premises that it rests on
    mend: Mend | None = None  # the edit after which it follows


def follows(row: Step, premises: Sequence[Step], scope: Scope, options: Options) -> Entailment:
    """The premises come oldest first, and are not in the scope.

    A row may divide by what the premises multiply by. If it needs a sign as well, the outcome is unknown.
    """
    every = tuple(range(len(premises)))
    try:
        whole = _Argument(row, premises, every, scope, options)
    except NoMeaning:
        return Entailment(Outcome.UNKNOWN, _undecided(row, Entailing.ROW_UNUSABLE()))
    if not whole.seems_false and len(premises) > 1:
        # One premise is enough as a rule, and several together may leave only points at which too much is true.
        for place in every[::-1][:_TRIED_ALONE]:
            if found := _Argument(row, premises, (place,), scope, options).confirmed():
                return found
    if not whole.has_point and len(premises) > 1:
        last = _Argument(row, premises, every[-1:], scope, options).diagnosed()
        return Entailment(Outcome.UNKNOWN, _undecided(row, Entailing.ROW_UNUSABLE()), last.used, last.mend)
    return whole.confirmed() or whole.diagnosed()


class _Argument:
    def __init__(
        self, row: Step, premises: Sequence[Step], used: tuple[int, ...], scope: Scope, options: Options
    ) -> None:
        self.row, self.used, self.options, self.base = row, used, options, scope
        self.premises = [premises[place] for place in used]
        self.scope = granting(self.premises, row, scope)
        problem = likeliest(row, self.scope)
        self.letters = numbers_in(row, self.premises, problem) if problem else []
        self.divisors = [*cancelled(row, self.premises), *self.letters][:_MOST_DIVISORS]
        self.generic = with_all(self.scope, self.divisors, r"\ne")
        self.positive = with_all(self.generic, self.letters, ">")
        problem = likeliest(row, self.generic) if problem and self.divisors else problem
        screen = problem and Screen(problem, options.seed)
        # Most rows that are asked about are new equations, or have premises that no point can be found for.
        self.has_point = bool(screen and screen.has_values)
        self.seems_false = bool(screen and screen.has_values and row.relation == "=" and not screen.is_balanced)

    def confirmed(self) -> Entailment | None:
        """The verdict in full, with no more divisors than it needs."""
        if not self.has_point or self.seems_false or not holds(self.row, self.generic, self.options):
            return None
        is_plain = not self.divisors or holds(self.row, self.scope, self.options)
        needed = [] if is_plain else self._needed(self.divisors, r"\ne")
        result = judge(self.row, with_all(self.scope, needed, r"\ne"), self.options)
        if not result.verdict.holds and needed != self.divisors:
            needed, result = self.divisors, judge(self.row, self.generic, self.options)
        if not result.verdict.holds:
            return None
        stated = [*map(statement_of, self.premises), *(s.Related((part, _ZERO), ("", r"\ne")) for part in needed)]
        facts = {"".join(fact.split()): fact for fact in (*map(s.spell, stated), *result.assuming)}
        return Entailment(Outcome.FOLLOWS, replace(result, assuming=tuple(facts.values())), self.used)

    def _needed(self, parts: list[Syntax], relation: str) -> list[Syntax]:
        for part in parts[::-1]:
            fewer = [other for other in parts if other != part]
            if holds(self.row, with_all(self.scope, fewer, relation), self.options):
                parts = fewer
        return parts

    def diagnosed(self) -> Entailment:
        if not self.has_point:
            return self._unknown(Entailing.ROW_UNUSABLE())
        scope = self.generic
        if self.letters and self._may_need_signs():
            if holds(self.row, self.positive, self.options):
                facts = ", ".join(f"${s.spell(letter)} > 0$" for letter in self._needed(self.letters, ">"))
                found = None if self.row.relation == "=" else self._mend(self.positive)
                return self._unknown(Entailing.FOLLOWS_IF_POSITIVE(facts=facts), found)
            problem = likeliest(self.row, self.positive)
            scope = self.positive if problem and Screen(problem, self.options.seed).has_values else scope
        if self._is_a_solution():
            return self._unknown(Entailing.ONE_SOLUTION())
        found = self._mend(scope)
        result = self._judged(scope, self.options.effort if found and found.says_something else _GLANCE)
        if result.verdict.holds:
            return self._unknown(Entailing.ROW_UNUSABLE())
        return Entailment(
            Outcome.FAILS if result.verdict is Verdict.REFUTED else Outcome.UNKNOWN, result, self.used, found
        )

    def _unknown(self, why: Reason, found: Mend | None = None) -> Entailment:
        return Entailment(Outcome.UNKNOWN, _undecided(self.row, why), self.used, found)

    def _may_need_signs(self) -> bool:
        """Whether the row is an inequality, or may have taken a root or a logarithm."""
        nodes = list(s.descend(statement_of(self.row)))
        has_power = any(isinstance(node, s.Script) and node.upper and s.parts(node.upper) for node in nodes)
        has_root = any(getattr(node, "name", "") == r"\sqrt" or isinstance(node, s.Word) for node in nodes)
        has_square = any(
            getattr(node, "upper", None) == s.Digits("2") for node in s.descend(*map(statement_of, self.premises))
        )
        return self.row.relation != "=" or has_power or has_root or has_square

    def _judged(self, scope: Scope, effort: float) -> StepResult:
        options = replace(self.options, prove=False, effort=effort)
        with suppress(NoMeaning):
            problem = readings(self.row, scope, most=1)[0]
            if (exact := eliminated(problem)) is not problem:
                return judge_problem(exact, options)
        return judge(self.row, scope, options)

    def _is_a_solution(self) -> bool:
        """Whether a solved form meets the last premise, as one root of a quadratic does."""
        name, last = name_of(self.row.left.syntax), self.premises[-1:]
        if name is None or not last or {self.row.relation, last[0].relation} != {"="}:
            return False
        stated = set(names_in(statement_of(last[0])))
        solved = next((plain for plain in (name, *solved_names(name)) if plain in stated), None)
        if solved is None or solved in names_in(self.row.right.syntax):
            return False
        return holds(last[0], self.base.defining(Definition(solved, None, self.row.right.syntax)), self.options)

    def _mend(self, scope: Scope) -> Mend | None:
        row, options = self.row, self.options
        is_new_value = name_of(row.left.syntax) and all(x.left.syntax != row.left.syntax for x in self.premises)
        found = (is_new_value and other_value(row, scope, options)) or mend(row, scope, options, is_row=True)
        if not (found and found.says_something) and row.relation != "=":
            found = self._mend_of_boundary(scope)
        if found is None:
            return None
        sides = {looks(found.step.left.syntax), looks(found.step.right.syntax)}
        # As with the two cases wx + b = 1 and wx + b = -1.
        only_repeats = any(sides == {looks(p.left.syntax), looks(p.right.syntax)} for p in self.premises)
        why = described(row, found.step, Suspects.ONE_EDIT_FROM_FOLLOWING)
        return replace(found, says_something=found.says_something and not only_repeats, why=why)

    def _mend_of_boundary(self, scope: Scope) -> Mend | None:
        """Too many edits make an inequality follow. The right one makes it tight where the premises are."""
        row = replace(self.row, relation="=")
        tight = granting([replace(premise, relation="=") for premise in self.premises], row, self.base)
        found = mend(row, with_all(tight, self.letters, ">"), self.options)
        if found is None or not holds(step := replace(found.step, relation=self.row.relation), scope, self.options):
            return None
        is_scaled = found.kind == "factor" and any(constant(side.syntax) for side in (row.left, row.right))
        return replace(found, step=step, says_something=found.says_something and not is_scaled)


def _undecided(row: Step, why: Reason) -> StepResult:
    return StepResult(Verdict.UNDECIDED, row.left.text, row.relation, row.right.text, why)
