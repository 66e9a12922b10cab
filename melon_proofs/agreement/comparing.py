"""`agrees`: points that meet the conditions, at several sizes and at the edges, and the smallest disagreement."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from melon_proofs import limits
from melon_proofs.agreement.parameters import (
    Argument,
    arguments_for,
    over_positions,
    parameters_of,
    with_ends_as_indices,
)
from melon_proofs.agreement.trials import FunctionTrial
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.tree import Expr
from melon_proofs.judge import not_judged
from melon_proofs.latex.errors import Unread
from melon_proofs.numeric.display import value_latex
from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.numbers.scalars import Exact
from melon_proofs.numeric.sampling.draws import Sampler
from melon_proofs.numeric.sampling.points import Cell, Point, Space
from melon_proofs.numeric.sampling.repair import Repairer
from melon_proofs.numeric.sampling.survey import survey_of
from melon_proofs.numeric.search.counterexamples import counterexample_of
from melon_proofs.numeric.search.shrinking import Failure, shrunk
from melon_proofs.numeric.search.trials import Outcome
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Side, meanings, scope_of, side_of, steps_of
from melon_proofs.reasons.agreement import Agreement
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.results import ChainResult, Counterexample, StepResult, Verdict

ROUNDS = 30
FEWEST_CASES = 5
CASE_WORK = 30_000


def agrees(function: Callable[..., Any], latex: str, given: str | Sequence[str] = (), *, seed: int = 0) -> ChainResult:
    r"""Compare a function with a formula, or with the last side of an equation. It is true only if they agree.

    >>> agrees(lambda x: x * x, "x^2").verdict
    <Verdict.TESTED: 'tested'>
    """
    name = str(getattr(function, "__name__", "")).strip("<>")
    shown = rf"\text{{{name if name.isidentifier() else 'function'}}}".replace("_", r"\_")
    try:
        side, parameters = _last_side(latex), parameters_of(function)
        scope = scope_of([given] if isinstance(given, str) else given)
        (expr,), setting = meanings([side], scope.without_definitions([own.name for own in parameters]))
        arguments = arguments_for(parameters, expr, setting)
    except (Unread, NoMeaning) as error:
        unjudged = not_judged(error)
        return ChainResult((replace(unjudged, left=shown, relation="=", right=latex),))
    result = _compared(function, arguments, expr, setting, seed)
    if result.verdict is Verdict.REFUTED and (indexed := with_ends_as_indices(expr, setting)):
        try:
            result = _compared(function, arguments_for(parameters, expr, indexed), expr, indexed, seed)
        except NoMeaning as error:  # it does not take the index, so an array may hold an entry for each value of it
            if result.why and result.why.code is Agreement.RETURNED_SHAPE:
                result = not_judged(error)
    return ChainResult((replace(result, left=shown, relation="=", right=side.text, assuming=setting.assuming),))


def _last_side(latex: str) -> Side:
    try:
        return steps_of(latex)[-1].right
    except Unread:
        return side_of(latex)


def _compared(
    function: Callable[..., Any], arguments: list[Argument], expr: Expr, setting: Setting, seed: int
) -> StepResult:
    whole = over_positions(expr, setting, arguments)
    problem = Problem(whole, "=", whole, setting)
    space = Space(survey_of(problem))
    trial = FunctionTrial(function, arguments, problem, space)
    sampler, budget = Sampler(space.survey, seed), Budget(limits.EVALUATION_WORK)
    repairer = Repairer(trial.problem.setting.conditions, space, sampler.random)
    agreed: set[frozenset[tuple[Cell, Exact]]] = set()
    obstacle = Evaluation.CONDITIONS_NOT_MET()
    for draw in _draws(sampler):
        point = Point(space, draw)
        try:
            with budget.portion(budget.left // 4 if space.survey.analytic else CASE_WORK) as portion:
                if not repairer.meet(point, portion):
                    continue
                constrained, point.read = point.read, {}
                result = trial.at(point, portion)
        except (OutOfWork, Unsure):
            sampler.reach = max(2, sampler.reach * 2 // 3)
            continue
        if result.outcome is Outcome.FAILS:
            smallest = shrunk(Failure(point, result, dict(point.read), constrained), trial, repairer, sampler)
            return StepResult(Verdict.REFUTED, why=smallest.result.reason, counterexample=_shown(trial, smallest))
        agreed |= {frozenset(point.read.items())} if result.outcome is Outcome.CLOSE else set()
        obstacle = result.reason or Evaluation.TOO_FEW_POINTS()
    is_finite = all(space.survey.domain(name).values for name in space.survey.unknowns)
    if len(agreed) >= (1 if is_finite else FEWEST_CASES):
        return StepResult(Verdict.TESTED, cases=len(agreed))
    return StepResult(Verdict.UNDECIDED, why=obstacle)


def _draws(sampler: Sampler) -> Iterator[Callable[[Cell], Exact]]:
    for number in range(ROUNDS):
        yield sampler.case(number, number)
        yield sampler.edge_case(number)
        yield sampler.small_case(1 + number % 3) if number % 2 else sampler.coinciding_case(number)
        if number % 3 == 0:
            yield sampler.far_case(number, number)


def _shown(trial: FunctionTrial, failure: Failure) -> Counterexample:
    returned, exact = failure.result.left, failure.result.right
    of_formula = counterexample_of(trial.problem, replace(failure, result=replace(failure.result, left=exact)))
    # Digits enough to differ.
    digits = next((n for n in (6, 10) if returned is None or value_latex(returned, n) != value_latex(exact, n)), 15)
    found = "" if returned is None else value_latex(returned, digits)
    return replace(of_formula, left=found, left_worked=None, right=value_latex(exact, digits))
