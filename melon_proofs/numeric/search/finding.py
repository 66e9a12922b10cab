"""Looking for a counterexample. The same problem and seed give the same answer on any machine."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from typing import TypeAlias

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.sampling import draws, smooth
from melon_proofs.numeric.sampling.moves import NO_LUCK
from melon_proofs.numeric.sampling.points import Point
from melon_proofs.numeric.sampling.repair import Repairer
from melon_proofs.numeric.search.attempts import Attempts, Prepare
from melon_proofs.numeric.search.counterexamples import counterexample_of, values_of
from melon_proofs.numeric.search.exhaustive import try_every_point
from melon_proofs.numeric.search.nowhere import weighs_a_logarithm, why_nowhere
from melon_proofs.numeric.search.shrinking import Failure, shrunk
from melon_proofs.numeric.search.thorough import try_extremes
from melon_proofs.numeric.search.trials import CHEAP_BITS, Outcome
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.results import Counterexample

CASES = 30  # at effort 1
DELICATE = 3  # times the cases and the work, for a statement that may fail in a small region only
FEWEST_CASES = 4
GLANCE = 0.5  # below this effort the sweep of sizes is cut short, and a counterexample is not shrunk
COMFORTABLE_WORK = 6_000  # once the small sizes have been tried, sampling stops after about this much
CASE_WORK = 3_000  # sizes are kept small enough for one case to take about this much
DEAR_WORK = 25_000  # for one case: beyond it, sizes are kept to their two least values
FRUITLESS_WORK = 40_000
AIMED_CASES = 12
CORNER_CASES = 12


class Look(Enum):
    """How long to go on with a statement that keeps holding."""

    BRIEF = auto()  # the prover comes next, and a thorough look if that fails
    USUAL = auto()
    THOROUGH = auto()  # also at extreme points, and swept in NumPy


@dataclass(frozen=True)
class Held:
    cases: int
    complete: bool  # a finite statement, computed exactly or with rigorous rounding, in full
    unsure: Reason | None = None  # why some points could not be tried
    divergence: "Failed | None" = None  # a point at which one side is infinite and the other is not


class Failed:
    """The counterexample is shrunk and written out only when it is asked for: most failures are never shown."""

    def __init__(self, problem: Problem, failure: Failure, shrink: Callable[[Failure], Failure]) -> None:
        self._problem, self._failure, self._shrink = problem, failure, shrink
        self.analytic = failure.result.analytic  # it rests on the numeric estimate of a limit, series or integral

    def __repr__(self) -> str:
        return f"Failed({self.counterexample}, analytic={self.analytic})"

    @cached_property
    def _smallest(self) -> Failure:
        return self._shrink(self._failure)

    @cached_property
    def counterexample(self) -> Counterexample:
        return counterexample_of(self._problem, self._smallest)

    @cached_property
    def point(self) -> Mapping[t.Variable | t.Call, t.Expr]:
        return values_of(self._smallest.point.space, self._smallest.constrained | self._smallest.used)


class FailedAt(Failed):
    """A failure that was found in some other way than by sampling."""

    def __init__(self, point: Mapping[t.Variable | t.Call, t.Expr], counterexample: Counterexample) -> None:
        self.point, self.counterexample, self.analytic = point, counterexample, False


@dataclass(frozen=True)
class Inconclusive:
    reason: Reason
    divergence: Failed | None = None  # a point at which one side is infinite and the other is not
    cases: int = 0  # at which it held, if they are few or both sides diverge there. That is enough beside a proof
    seen_to_fail: bool = False  # it failed at some point, in a way that refutes nothing


@dataclass(frozen=True)
class Nowhere:
    """The conditions can be met, and a side certainly has no value anywhere."""

    reason: Reason


Finding: TypeAlias = Held | Failed | Inconclusive | Nowhere


def search(problem: Problem, seed: int = 0, effort: float = 1.0, look: Look = Look.USUAL) -> Finding:
    try:
        return _Search(problem, seed, effort, look).finding()
    except Unsure as error:
        return Inconclusive(error.reason)
    except RecursionError:
        return Inconclusive(Evaluation.TOO_DEEP_TO_EVALUATE())


class _Search(Attempts):
    def __init__(self, problem: Problem, seed: int, effort: float, look: Look) -> None:
        super().__init__(problem, seed, effort)
        self.look = Look.USUAL if look is Look.BRIEF and self.survey.analytic else look  # SymPy needs watching
        self.exhausted = False  # the work ran out before the sizes that matter were reached

    def finding(self) -> Finding:
        in_full = try_every_point(self)
        if not in_full and self.survey.unknowns and self.tally.failure is None:
            self.tally.wasted = 0
            self._sample()
            aims = self.problem.relation in (r"\ne", *t.MIRRORED) and self.look is not Look.BRIEF
            if self.tally.good and self.tally.failure is None and aims:
                self._aim_at_failure()
            if self.tally.good and self.tally.failure is None and self.survey.delicate:
                self._try_corners()
            if self.tally.good and self.tally.failure is None and self.look is Look.THOROUGH:
                try_extremes(self)
        tally = self.tally
        if tally.failure is not None:
            return self._failed(tally.failure)
        if Outcome.EXPLAINED in tally.reasons:
            return Inconclusive(tally.reasons[Outcome.EXPLAINED], seen_to_fail=True)
        if Outcome.TIED in tally.reasons:
            return Inconclusive(tally.reasons[Outcome.TIED])
        if self.exhausted or not (in_full or self.survey.unknowns):
            return Inconclusive(Evaluation.OUT_OF_WORK())
        if tally.outcomes[Outcome.VACUOUS] and (len(tally.good) < FEWEST_CASES or not tally.non_zero):
            return Inconclusive(tally.reasons[Outcome.VACUOUS], cases=tally.outcomes[Outcome.VACUOUS])
        if in_full and tally.good and not tally.outcomes[Outcome.UNSURE]:
            return Held(len(tally.good), complete=not tally.outcomes[Outcome.CLOSE])
        # A few points are enough if the conditions leave no more, but not if the sides have no value at the others.
        has_values = tally.outcomes[Outcome.UNDEFINED] <= tally.held()
        pinned_down = has_values and tally.held() >= 5 * FEWEST_CASES and self.repairer.solves_equalities()
        # A few good points among many with no value may be those at which a factor is 0, or an integral's ends meet.
        lost = tally.outcomes[Outcome.UNSURE] + tally.divergent
        is_trivial = self.survey.endless or (self.survey.analytic and not tally.outcomes[Outcome.CLOSE])
        only_at_zero = tally.divergent > tally.held() and not tally.non_zero
        if tally.good and (only_at_zero or (is_trivial and lost > 3 * tally.held())):
            why = tally.reasons.get(Outcome.UNSURE, Evaluation.DIVERGES())
            return Inconclusive(why, self._divergence(), len(tally.good))
        if tally.roomy and (len(tally.good) >= FEWEST_CASES or pinned_down):
            return Held(len(tally.good), False, tally.reasons.get(Outcome.UNSURE), self._divergence())
        if tally.good:
            is_finite = has_values and tally.roomy > 1 and not (self.survey.sizes or self.survey.smooth)
            why = tally.reasons.get(Outcome.UNSURE, Evaluation.TOO_FEW_POINTS())
            return Inconclusive(why, cases=len(tally.good) if is_finite else 0)
        return self._without_a_value(in_full)

    def _sample(self) -> None:
        survey, tally, sampler = self.survey, self.tally, self.sampler
        keenness = self.effort * (0.5 if self.look is Look.BRIEF else DELICATE if survey.delicate else 1)
        wanted, comfortable = int(CASES * keenness), self.budget.left - COMFORTABLE_WORK * keenness
        sweep = FEWEST_CASES + 1 if survey.analytic or self.effort < GLANCE else draws.SWEEP + 2
        work = self.budget.left // 4 if survey.analytic else CASE_WORK
        prepare: Prepare = self.repairer.meet
        fruitful: list[int] = []  # the styles of the good cases, to come back to if there are few
        for number in range(2 * max(wanted, int(CASES * self.effort)) + 40):
            enough = number >= sweep and tally.roomy >= 2 and len(tally.good) >= min(sweep - 1, 2 * FEWEST_CASES)
            # Then an exact counterexample is likeliest at simple values.
            suspect = Outcome.EXPLAINED in tally.reasons or Outcome.TIED in tally.reasons
            if tally.failure or (enough and (number >= wanted or (self.budget.left < comfortable and not suspect))):
                return
            if self.look is Look.BRIEF and tally.held() >= 5 * FEWEST_CASES > 5 * len(tally.good):
                return  # the conditions keep leading to the same points
            if self._is_fruitless(steered=number > sweep + FEWEST_CASES, tried=number):
                return
            if number == sweep and len(tally.good) < sweep // 2 and tally.outcomes[Outcome.UNDEFINED]:
                prepare = self._steered([*requirements(self.problem.left), *requirements(self.problem.right)][:12])
            if number == 2 and not tally.outcomes:
                sampler.reach = min(sampler.reach, draws.WIDEST)  # conditions are easier to meet at small sizes
            far = number >= draws.SWEEP and number % 3 == 2
            scarce = number >= sweep and number % 2 and 0 < 2 * len(fruitful) < number
            style_of = sampler.random.choice(fruitful) if scarce else number
            draw = (sampler.far_case if far else sampler.case)(number, style_of)
            if number % 2 == 0 and (suspect or 3 * tally.outcomes.total() < number - 2):  # or few meet the conditions
                draw = sampler.small_case((number // 2) % 3 if suspect else 2)
            elif survey.delicate and number >= draws.SWEEP and number % 3 == 0:  # the corner of the domain
                draw = sampler.small_case(number % 2)
            point = Point(self.space, draw)
            good = len(tally.good)
            try:
                self.attempt(point, work, prepare, CHEAP_BITS if good > FEWEST_CASES else limits.PRECISION_BITS)
                fruitful += [style_of] * (len(tally.good) - good)
            except OutOfWork:
                if far and good:
                    continue
                if work >= self.budget.left:
                    self.exhausted = good < FEWEST_CASES or not tally.roomy
                    return
                if survey.sizes and sampler.reach > (2 if work < DEAR_WORK else 1):
                    sampler.reach, work = max(1, sampler.reach * 2 // 3), work * 3 // 2
                else:
                    work *= 4

    def _is_fruitless(self, steered: bool, tried: int) -> bool:
        """Whether so much has gone on points that were no good, that more would only cost time."""
        tally = self.tally
        if tally.outcomes[Outcome.VACUOUS] > draws.SWEEP and not tally.good:
            return True
        if tried < FEWEST_CASES or (tally.outcomes[Outcome.UNDEFINED] and not steered):
            return False
        return tally.wasted > FRUITLESS_WORK * self.effort * min(1 + len(tally.good), 4)

    def _steered(self, aims: Sequence[t.Condition]) -> Prepare:
        """Bring points inside the conditions and, if it is not too hard, to where the aims hold as well."""
        steering = Repairer((*self.problem.setting.conditions, *aims), self.space, self.sampler.random)

        def prepare(point: Point, budget: Budget) -> bool:
            with suppress(OutOfWork), budget.portion(CASE_WORK) as portion:
                steering.meet(point, portion)
            return self.repairer.meet(point, budget)

        return prepare

    def _aim_at_failure(self) -> None:
        """An inequality may fail in a narrow region only, so follow its slope to where it would."""
        problem = self.problem
        prepare = self._steered([t.Compare(problem.left, t.OPPOSITE[problem.relation], problem.right)])
        for number in range(int(AIMED_CASES * self.effort)):
            draw = self.sampler.small_case(1) if number % 2 else self.sampler.narrow_case(number // 2)
            with suppress(OutOfWork):
                self.attempt(Point(self.space, draw), CASE_WORK, prepare, CHEAP_BITS)
            if self.tally.failure:
                return

    def _try_corners(self) -> None:
        """Points that chance seldom finds, and at which strictness and case distinctions are decided."""
        for number in range(int(CORNER_CASES * self.effort)):
            draw = self.sampler.edge_case(number) if number % 3 else self.sampler.coinciding_case(number // 3)
            with suppress(OutOfWork):
                self.attempt(Point(self.space, draw), CASE_WORK, self.repairer.meet, CHEAP_BITS)
            if self.tally.failure:
                return

    def _failed(self, failure: Failure) -> Finding:
        problem, unknowns = self.problem, self.problem.setting.unknowns
        if problem.relation == r"\approx" and self.survey.unknowns:
            return Inconclusive(Evaluation.APPROXIMATION_UNCLEAR(), seen_to_fail=True)
        read = {cell.name for cell in failure.used}
        for name, unknown in self.survey.unknowns.items():
            if name in unknowns and not unknowns[name].arbitrary and read & {name, smooth.coefficients_of(name)}:
                return Inconclusive(Evaluation.DEPENDS_ON_MEANING(name=to_latex(unknown)), seen_to_fail=True)
        if self.effort < GLANCE or not (failure.used or failure.constrained):
            return Failed(problem, failure, lambda unshrunk: unshrunk)
        return Failed(problem, failure, partial(shrunk, trial=self.trial, repairer=self.repairer, sampler=self.sampler))

    def _without_a_value(self, in_full: bool) -> Finding:
        reasons, sides = self.tally.reasons, (self.problem.left, self.problem.right)
        setting = self.problem.setting
        if Outcome.UNDEFINED not in reasons:
            return Inconclusive(reasons.get(Outcome.UNSURE, NO_LUCK))
        if not any(node == t.INFINITY for node in walk(*sides) if isinstance(node, t.Constant)):
            everywhere = in_full and Outcome.UNSURE not in reasons
            if reasons[Outcome.UNDEFINED].code is Evaluation.DIVISION_BY_ZERO and weighs_a_logarithm(*sides):
                everywhere = False  # 0 log(1/0) is 0 in an entropy
            proofs = [reasons[Outcome.UNDEFINED]] if everywhere else [why_nowhere(side, setting) for side in sides]
            if reason := next(filter(None, proofs), None):
                return Nowhere(Evaluation.SIDE_WITHOUT_VALUE(why=reason))
        return Inconclusive(Evaluation.NO_POINT_WITH_VALUES(why=reasons[Outcome.UNDEFINED]), self._divergence())

    def _divergence(self) -> Failed | None:
        failed = self._failed(self.tally.divergence) if self.tally.divergence else None
        return failed if isinstance(failed, Failed) else None
