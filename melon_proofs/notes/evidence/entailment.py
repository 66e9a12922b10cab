"""Whether a row follows from earlier rows: it is judged at the points that meet them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from melon_proofs.judge import Options, judge, judge_problem
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.edits import Mend, described, holds, mend
from melon_proofs.notes.evidence.elimination import eliminated
from melon_proofs.notes.evidence.premises import cancelled, granting, numbers_in, solved_names, statement_of, with_all
from melon_proofs.notes.evidence.substance import looks
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Entailing, Suspects
from melon_proofs.results import StepResult, Verdict

__all__ = ["Entailment", "Outcome", "follows", "solved_names"]

_ZERO = s.Digits("0")
_GLANCE = 0.2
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
    glance = whole.glance()
    if glance.verdict is not Verdict.REFUTED and len(premises) > 1:
        # One premise is enough as a rule, and several together may leave only points at which too much is true.
        for place in reversed(every):
            single = _Argument(row, premises, (place,), scope, options)
            if single.glance().verdict.holds and (found := single.confirmed()):
                return found
    if glance.verdict.holds and (found := whole.confirmed()):
        return found
    return whole.diagnosed(glance)


class _Argument:
    def __init__(
        self, row: Step, premises: Sequence[Step], used: tuple[int, ...], scope: Scope, options: Options
    ) -> None:
        self.row, self.used, self.options, self.base = row, used, options, scope
        self.premises = [premises[place] for place in used]
        self.scope = granting(self.premises, row, scope)
        self.letters = numbers_in(row, self.premises, self.scope)
        self.divisors = [*cancelled(row, self.premises), *self.letters][:_MOST_DIVISORS]
        self.generic = with_all(self.scope, self.divisors, r"\ne")

    def glance(self, scope: Scope | None = None) -> StepResult:
        return self._tried(scope or self.generic, _GLANCE)

    def _tried(self, scope: Scope, effort: float) -> StepResult:
        options = replace(self.options, prove=False, effort=effort)
        with suppress(NoMeaning):
            problem = readings(self.row, scope, most=1)[0]
            if (exact := eliminated(problem)) is not problem:
                return judge_problem(exact, options)
        return judge(self.row, scope, options)

    def confirmed(self) -> Entailment | None:
        """The verdict in full, with no more divisors than it needs."""
        needed = [] if holds(self.row, self.scope, self.options) else self._needed(self.divisors, r"\ne")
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

    def diagnosed(self, glance: StepResult) -> Entailment:
        positive = with_all(self.generic, self.letters, ">")
        result, scope = glance, self.generic
        if glance.verdict.holds or glance.verdict is Verdict.REFUTED:
            with_signs = self.glance(positive) if self.letters else glance
            if with_signs.verdict.holds and holds(self.row, positive, self.options):
                facts = ", ".join(f"${s.spell(letter)} > 0$" for letter in self._needed(self.letters, ">"))
                result = _undecided(self.row, Entailing.FOLLOWS_IF_POSITIVE(facts=facts))
                return Entailment(Outcome.UNKNOWN, result, self.used, self._mend(positive, positive))
            scope = positive if with_signs.verdict is Verdict.REFUTED else self.generic
            result = self._tried(scope, self.options.effort)
        if result.verdict.holds:
            result = _undecided(self.row, Entailing.ROW_UNUSABLE())
        if self._is_a_solution():
            return Entailment(Outcome.UNKNOWN, _undecided(self.row, Entailing.ONE_SOLUTION()), self.used)
        outcome = Outcome.FAILS if result.verdict is Verdict.REFUTED else Outcome.UNKNOWN
        return Entailment(outcome, result, self.used, self._mend(scope, positive))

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

    def _mend(self, scope: Scope, positive: Scope) -> Mend | None:
        row, options = self.row, self.options
        found = mend(row, scope if row.relation == "=" else positive, options)
        if not (found and found.says_something) and row.relation != "=":
            found = self._mend_of_boundary(positive)
        if found is None:
            return None
        sides = {looks(found.step.left.syntax), looks(found.step.right.syntax)}
        # As with the two cases wx + b = 1 and wx + b = -1.
        only_repeats = any(sides == {looks(p.left.syntax), looks(p.right.syntax)} for p in self.premises)
        why = described(row, found.step, Suspects.ONE_EDIT_FROM_FOLLOWING)
        return replace(found, says_something=found.says_something and not only_repeats, why=why)

    def _mend_of_boundary(self, positive: Scope) -> Mend | None:
        """Too many edits make an inequality follow. The right one makes it tight where the premises are."""
        row = replace(self.row, relation="=")
        tight = granting([replace(premise, relation="=") for premise in self.premises], row, self.base)
        found = mend(row, with_all(tight, self.letters, ">"), self.options)
        mended = found and replace(found, step=replace(found.step, relation=self.row.relation))
        return mended if mended and holds(mended.step, positive, self.options) else None


def _undecided(row: Step, why: Reason) -> StepResult:
    return StepResult(Verdict.UNDECIDED, row.left.text, row.relation, row.right.text, why)
