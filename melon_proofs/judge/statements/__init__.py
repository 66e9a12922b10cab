"""Optima and orders. Each comes down to plain relations, which the evaluator and the prover judge as any other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from melon_proofs.formula.problem import Problem
from melon_proofs.formula.statements import BestPoint, BestValues, Growth, SameBestPoints
from melon_proofs.judge.options import Options
from melon_proofs.judge.statements.best_points import is_best
from melon_proofs.judge.statements.best_values import values_hold
from melon_proofs.judge.statements.convexity import with_norms_squared
from melon_proofs.judge.statements.growth import grows_so
from melon_proofs.judge.statements.obligations import Obligations, PlainJudge
from melon_proofs.judge.statements.same_points import are_alike
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.results import StepResult, Verdict


def best_statement(problems: Sequence[Problem], options: Options, plain: PlainJudge) -> StepResult:
    """As for plain readings, the likeliest decide, and the step is refuted only if all of them fail."""
    results: list[StepResult] = []
    for problem in problems:
        if not problem.setting.less_likely:
            results.append(_judged(problem, Obligations(plain, options)))
            if results[-1].verdict.holds:
                return replace(results[-1], conventions=problem.setting.conventions)
        elif all(result.verdict is Verdict.REFUTED for result in results):
            other = _judged(problem, Obligations(plain, replace(options, prove=False)))
            if other.verdict.holds or not results:
                added = [fact for fact in problem.setting.assuming if fact not in problems[0].setting.assuming]
                why = Calculus.HOLDS_WITH(reading=", ".join(added)) if added else Calculus.HOLDS_READ_OTHERWISE()
                return StepResult(Verdict.UNDECIDED, why=why if other.verdict.holds else problem.setting.doubt)
            results.append(other)
    return next((result for result in results if result.verdict is not Verdict.REFUTED), results[0])


def _judged(problem: Problem, judge: Obligations) -> StepResult:
    statement, setting = problem.statement, replace(problem.setting, less_likely=False)
    setting = with_norms_squared(setting) if statement else setting
    problem = replace(problem, setting=setting, statement=None)
    match statement:
        case None:
            return judge.in_full(problem)
        case BestPoint() if setting.doubt:  # a constraint that was not read would leave even a proof worthless
            return StepResult(Verdict.UNDECIDED, why=setting.doubt)
        case BestPoint(optimum, point):
            result = is_best(optimum, dict(point), setting, judge)
        case SameBestPoints():
            result = are_alike(statement, problem, judge)
        case BestValues():
            result = values_hold(statement, problem, judge)
        case Growth():
            result = grows_so(statement, setting, judge)
        case _:
            assert_never(statement)
    if result.verdict is Verdict.REFUTED and setting.doubt:
        return StepResult(Verdict.UNDECIDED, why=setting.doubt, assuming=result.assuming)
    return result
