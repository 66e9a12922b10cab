"""One reading before the evaluator and the prover."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.ranges import worth_saying
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import substitute, unknown_names, walk, without_notation
from melon_proofs.judge.options import DEFAULTS, Options
from melon_proofs.numeric.search.finding import Failed, Finding, Held, Inconclusive, search
from melon_proofs.reasons import Reason
from melon_proofs.reasons.judging import Judging
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import Stopped, call_limited

PROVER = "melon_proofs.symbolic.tasks:prove"
CLOSED_FORMS = "melon_proofs.symbolic.tasks:closed_forms"


def seems_to_hold(problem: Problem, options: Options = DEFAULTS) -> bool:
    """The evaluator's word alone, for trying out guesses. It is no verdict."""
    return isinstance(evaluated(problem, options), Held)


def evaluated(problem: Problem, options: Options) -> Finding:
    try:
        return search(problem, seed=options.seed, effort=options.effort)
    except Exception as error:  # one step's trouble must not end a run over a whole book
        return Inconclusive(Judging.EVALUATOR_FAILED(kind=type(error).__name__, error=str(error)))


def after_proving(problem: Problem, held: Held, options: Options) -> StepResult:
    if held.complete:
        return result_of(Verdict.PROVED, problem, cases=held.cases, why=Judging.COMPUTED_IN_FULL())
    if not options.prove:
        return as_tested(problem, held, Judging.NO_PROOF_SOUGHT())
    if problem.relation == "=" and without_notation(problem.left) == without_notation(problem.right):
        return result_of(Verdict.PROVED, problem, cases=held.cases)
    if proof := call_limited(PROVER, problem, seconds=options.proof_seconds):
        lemmas, assuming = proof
        return result_of(Verdict.PROVED, problem, assuming, cases=held.cases, lemmas=lemmas)
    if _rounds_an_analytic_value(problem):
        # As in lim (1 - 1/m)^m = 0.368: what is left after the closed forms is a comparison of numbers.
        closed = _in_closed_form(problem, options)
        if closed and isinstance(outcome := evaluated(closed, options), Held) and outcome.complete:
            return result_of(Verdict.PROVED, problem, cases=held.cases)
    return as_tested(problem, held, Judging.NO_PROOF_FOUND())


def as_tested(problem: Problem, held: Held, reason: Reason) -> StepResult:
    return result_of(Verdict.TESTED, problem, cases=held.cases, why=reason)


def analytic_doubt(problem: Problem, failure: Failed, options: Options) -> Reason | None:
    """Why a failure that rests on a numeric limit, series or integral does not count. None if SymPy confirms it."""
    pinned = _pinned(problem, failure)
    try:
        closed = _in_closed_form(pinned, options)
    except Stopped as stop:
        return Judging.FAILURE_UNCHECKED(why=stop.reason)
    if closed is None:
        return Judging.FAILURE_WITHOUT_CLOSED_FORM()
    for side, value in ((pinned.left, closed.left), (pinned.right, closed.right)):
        if side != value and not isinstance(evaluated(Problem(side, "=", value, pinned.setting), options), Held):
            return Judging.JUDGES_DISAGREE()
    return None if isinstance(evaluated(closed, options), Failed) else Judging.FAILURE_UNCONFIRMED()


def _pinned(problem: Problem, failure: Failed) -> Problem:
    """The problem with the counterexample's plain numbers put in. Sizes and families stay general."""
    nodes = list(walk(problem.left, problem.right, *problem.setting.conditions))
    sizes = [size for node in nodes if isinstance(node, t.Variable | t.Table) for size in node.shape]
    varied = [node.variable for node in nodes if isinstance(node, t.Derivative)]
    general = set(walk(*sizes, *varied))
    values = {
        variable: value
        for variable, value in failure.point.items()
        if isinstance(variable, t.Variable) and is_scalar(variable) and not variable.indices and variable not in general
    }
    conditions = tuple(substitute(condition, values) for condition in problem.setting.conditions)
    left, right = substitute(problem.left, values), substitute(problem.right, values)
    return Problem(left, problem.relation, right, replace(problem.setting, conditions=conditions))


def _in_closed_form(problem: Problem, options: Options) -> Problem | None:
    sides = call_limited(CLOSED_FORMS, (problem.left, problem.right), problem.setting, seconds=options.proof_seconds)
    return replace(problem, left=sides[0], right=sides[1]) if sides else None


def _rounds_an_analytic_value(problem: Problem) -> bool:
    nodes = list(walk(problem.left, problem.right))
    return (
        any(isinstance(node, t.Limit | t.Integral) or node == t.INFINITY for node in nodes)
        and (problem.relation == r"\approx" or any(isinstance(node, t.Number) and node.places for node in nodes))
        and not unknown_names(problem.left, problem.right)
    )


def result_of(verdict: Verdict, problem: Problem, also_assuming: Iterable[str] = (), **fields: Any) -> StepResult:
    # A counterexample is a point at which both sides are defined, so only a step that holds takes that for granted.
    sides = (problem.left, problem.right) if verdict.holds else ()
    needed = [condition for side in sides for condition in requirements(side, problem.setting)]
    facts = dict.fromkeys(
        [*problem.setting.assuming, *map(to_latex, worth_saying(needed, problem.setting)), *also_assuming]
    )
    implied = {fact.replace("> 0", weaker) for fact in facts if "> 0" in fact for weaker in (r"\ne 0", r"\ge 0")}
    assuming = tuple(fact for fact in facts if fact not in implied)
    return StepResult(verdict, assuming=assuming, **fields)
