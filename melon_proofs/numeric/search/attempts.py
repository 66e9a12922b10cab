"""Trying one problem at point after point, and keeping count of what happened."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from melon_proofs import limits
from melon_proofs.formula.problem import Problem
from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.scalars import Exact
from melon_proofs.numeric.sampling import draws
from melon_proofs.numeric.sampling.points import Cell, Point, Space
from melon_proofs.numeric.sampling.repair import Repairer
from melon_proofs.numeric.sampling.survey import survey_of
from melon_proofs.numeric.search.shrinking import Failure
from melon_proofs.numeric.search.trials import Outcome, Result, Trial
from melon_proofs.reasons import Reason

REPAIR_WORK = 20_000  # for one point to be brought inside the conditions
Prepare: TypeAlias = Callable[[Point, Budget], bool]  # makes a point ready to try, or turns it down


@dataclass
class Tally:
    good: set[frozenset[tuple[Cell, Exact]]] = field(default_factory=set)  # the different points at which it held
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    reasons: dict[Outcome, Reason] = field(default_factory=dict)  # the first given for each
    failure: Failure | None = None
    divergence: Failure | None = None
    divergent: int = 0  # at how many points one side was infinite. In `outcomes` they count as undefined
    roomy: int = 0  # how many of the good points have no size of 1 and no zero vector, at which too much is true
    non_zero: int = 0  # at how many the sides were not just 0, as a divergent integral is when a factor vanishes
    wasted: int = 0  # the work on points that missed the conditions, gave no value or came twice

    def held(self) -> int:
        return self.outcomes[Outcome.CERTAIN] + self.outcomes[Outcome.CLOSE]


class Attempts:
    def __init__(self, problem: Problem, seed: int, effort: float) -> None:
        self.problem, self.seed, self.effort, self.survey = problem, seed, effort, survey_of(problem)
        self.space, self.sampler = Space(self.survey), draws.Sampler(self.survey, seed)
        self.trial = Trial(problem, self.space)
        self.repairer = Repairer(problem.setting.conditions, self.space, self.sampler.random)
        self.budget, self.tally = Budget(int(limits.EVALUATION_WORK * max(effort, 0.1))), Tally()

    def attempt(self, point: Point, work: int, prepare: Prepare, most_bits: int) -> None:
        """Try one point, if `prepare` accepts it. Raises OutOfWork if that takes more than `work`."""
        left, good, useful = self.budget.left, len(self.tally.good), None
        try:
            with self.budget.portion(max(work, REPAIR_WORK)) as budget:
                budget.spend(20)
                useful = prepare(point, budget)
            if useful:
                constrained, point.read = point.read, {}
                with self.budget.portion(work) as budget:
                    self.record(point, self.trial.at(point, budget, most_bits), constrained)
                useful = len(self.tally.good) > good
        finally:
            self.tally.wasted += 0 if useful else left - self.budget.left

    def record(self, point: Point, result: Result, constrained: dict[Cell, Exact]) -> None:
        tally = self.tally
        if result.outcome is Outcome.DIVERGES:
            tally.divergence = tally.divergence or Failure(point, result, dict(point.read), constrained)
            tally.divergent += 1
            result = Result(Outcome.UNDEFINED, result.reason)
        tally.outcomes[result.outcome] += 1
        if result.reason:
            tally.reasons.setdefault(result.outcome, result.reason)
        if result.outcome in (Outcome.CERTAIN, Outcome.CLOSE):
            cells = constrained | point.read
            tally.good.add(frozenset(cells.items()))
            tally.non_zero += not (result.left == 0 or (type(result.left) is Ball and result.left.holds_zero()))
            is_cramped = any(self.sampler.is_cramped(cell, value) for cell, value in cells.items())
            tally.roomy += not is_cramped and (
                not self._has_zero_vector(constrained) or self.repairer.solves_equalities()
            )
        elif result.outcome is Outcome.FAILS:
            tally.failure = Failure(point, result, dict(point.read), constrained)

    def _has_zero_vector(self, cells: dict[Cell, Exact]) -> bool:
        non_zero = {cell.name for cell, value in cells.items() if value}
        return any(cell.row and cell.name not in non_zero for cell in cells)
