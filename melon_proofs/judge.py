"""One step in, one result out: the only place that chooses a step's verdict. docs/verdicts.md gives the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.ranges import worth_saying
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import substitute, unknown_names, walk, without_notation
from melon_proofs.latex.errors import Unread
from melon_proofs.numeric.search.finding import Failed, Held, Inconclusive, Nowhere, search
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings, scope_of, steps_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.judging import Judging
from melon_proofs.reasons.reading import Reading
from melon_proofs.results import ChainResult, StepResult, Verdict
from melon_proofs.workers import Stopped, call_limited, warm_up

PROVER = "melon_proofs.symbolic.tasks:prove"
CLOSED_FORMS = "melon_proofs.symbolic.tasks:closed_forms"
_SECOND_LOOK = 3  # times the effort, for a step that has only the evaluator to vouch for it
_PROOF_ATTEMPTS = 3  # among the readings that hold

_Outcome = Held | Failed | Inconclusive | Nowhere


@dataclass(frozen=True)
class Options:
    seed: int = 0
    prove: bool = True  # without it, a step that holds is `tested` unless it was computed in full
    effort: float = 1.0  # scales the evaluator's work
    proof_seconds: float = limits.PROOF_SECONDS


DEFAULTS = Options()


def prove(latex: str, given: str | Sequence[str] = (), *, seed: int = 0) -> ChainResult:
    r"""Judge a relation or a chain of them as a claim about all values that the `given` facts allow.

    >>> prove(r"\sqrt{x^2} = x", given=["x > 0"]).verdict
    <Verdict.PROVED: 'proved'>
    """
    warm_up(PROVER)
    try:
        scope = scope_of([given] if isinstance(given, str) else given)
        steps = steps_of(latex)
    except (Unread, NoMeaning) as error:
        return ChainResult((not_judged(error),))
    return ChainResult(
        tuple(_defined(step) if step.relation == ":=" else judge(step, scope, Options(seed=seed)) for step in steps)
    )


def judge(step: Step, scope: Scope, options: Options = DEFAULTS) -> StepResult:
    try:
        result = _best_of(readings(step, scope), options)
    except (Unread, NoMeaning) as error:
        result = not_judged(error)
    except RecursionError:
        result = StepResult(Verdict.UNDECIDED, why=Reading.DEFINITIONS_TOO_DEEP())
    return replace(result, left=step.left.text, relation=step.relation, right=step.right.text)


def judge_problem(problem: Problem, options: Options = DEFAULTS) -> StepResult:
    result = _best_of([problem], options)
    return replace(result, left=to_latex(problem.left), relation=problem.relation, right=to_latex(problem.right))


def seems_to_hold(problem: Problem, options: Options = DEFAULTS) -> bool:
    """The evaluator's word alone, for trying out guesses. It is no verdict."""
    return isinstance(_evaluate(problem, options), Held)


def not_judged(error: Unread | NoMeaning) -> StepResult:
    """The result for text that did not become a Problem."""
    if isinstance(error, Unread):
        return StepResult(Verdict.UNREAD, why=error.reason, formula=error.text, column=error.offset + 1)
    defined_nowhere = isinstance(error, IllShaped) and error.declared
    return StepResult(Verdict.REFUTED if defined_nowhere else Verdict.UNDECIDED, why=error.reason)


def _defined(step: Step) -> StepResult:
    return StepResult(
        Verdict.GIVEN, step.left.text, step.relation, step.right.text, Judging.DEFINITION_CLAIMS_NOTHING()
    )


def _best_of(problems: Sequence[Problem], options: Options) -> StepResult:
    if options.prove:
        warm_up(PROVER)
    tested: list[StepResult] = []
    others: list[tuple[Problem, Failed | Inconclusive | Nowhere]] = []
    for problem in problems:
        outcome = _evaluate(problem, options)
        if not isinstance(outcome, Held):
            others.append((problem, outcome))
            continue
        try:
            result, stopped = _held(problem, outcome, options), False
        except Stopped as stop:
            result, stopped = _tested(problem, outcome, Judging.PROVER_STOPPED(why=stop.reason)), True
        if result.verdict is Verdict.PROVED or not options.prove:
            return result
        closer = _evaluate(problem, replace(options, seed=options.seed + 1, effort=_SECOND_LOOK * options.effort))
        if isinstance(closer, Failed):
            others.append((problem, closer))
            continue
        tested.append(replace(result, cases=max(outcome.cases, closer.cases if isinstance(closer, Held) else 0)))
        if stopped or len(tested) == _PROOF_ATTEMPTS:  # another reading would only stop the prover again
            break
    return tested[0] if tested else _none_held(others, options)


def _evaluate(problem: Problem, options: Options) -> _Outcome:
    try:
        return search(problem, seed=options.seed, effort=options.effort)
    except Exception as error:  # one step's trouble must not end a run over a whole book
        return Inconclusive(Judging.EVALUATOR_FAILED(kind=type(error).__name__, error=str(error)))


def _held(problem: Problem, held: Held, options: Options) -> StepResult:
    if held.complete:
        return _result(Verdict.PROVED, problem, cases=held.cases, why=Judging.COMPUTED_IN_FULL())
    if not options.prove:
        return _tested(problem, held, Judging.NO_PROOF_SOUGHT())
    if problem.relation == "=" and without_notation(problem.left) == without_notation(problem.right):
        return _result(Verdict.PROVED, problem, cases=held.cases)
    if proof := call_limited(PROVER, problem, seconds=options.proof_seconds):
        lemmas, assuming = proof
        return _result(Verdict.PROVED, problem, assuming, cases=held.cases, lemmas=lemmas)
    if _rounds_an_analytic_value(problem):
        # As in lim (1 - 1/m)^m = 0.368: what is left after the closed forms is a comparison of numbers.
        closed = _in_closed_form(problem, options)
        if closed and isinstance(outcome := _evaluate(closed, options), Held) and outcome.complete:
            return _result(Verdict.PROVED, problem, cases=held.cases)
    return _tested(problem, held, Judging.NO_PROOF_FOUND())


def _tested(problem: Problem, held: Held, reason: Reason) -> StepResult:
    return _result(Verdict.TESTED, problem, cases=held.cases, why=reason)


def _none_held(outcomes: list[tuple[Problem, Failed | Inconclusive | Nowhere]], options: Options) -> StepResult:
    """Refuted only if every reading fails for certain. The cheap doubts come first."""
    for problem, outcome in outcomes:
        if isinstance(outcome, Inconclusive):
            return _result(Verdict.UNDECIDED, problem, why=outcome.reason)
        if problem.setting.doubt:
            return _result(Verdict.UNDECIDED, problem, why=problem.setting.doubt)
        if names := _intended_functions(problem):
            return _result(Verdict.UNDECIDED, problem, why=Judging.UNKNOWN_FUNCTION(name=names[0]))
    for problem, outcome in outcomes:
        if isinstance(outcome, Failed) and outcome.analytic and (doubt := _analytic_doubt(problem, outcome, options)):
            return _result(Verdict.UNDECIDED, problem, why=doubt)
    problem, outcome = outcomes[0]
    if isinstance(outcome, Failed):
        return _result(Verdict.REFUTED, problem, counterexample=outcome.counterexample)
    return StepResult(Verdict.REFUTED, why=outcome.reason, assuming=problem.setting.assuming)


def _intended_functions(problem: Problem) -> list[str]:
    unknowns = problem.setting.unknowns
    names = unknown_names(problem.left, problem.right)
    return [name.replace("#", r"\cdot") for name in names if name in unknowns and not unknowns[name].arbitrary]


def _analytic_doubt(problem: Problem, failure: Failed, options: Options) -> Reason | None:
    """Why a failure that rests on a numeric limit, series or integral does not count. None if SymPy confirms it."""
    pinned = _pinned(problem, failure)
    try:
        closed = _in_closed_form(pinned, options)
    except Stopped as stop:
        return Judging.FAILURE_UNCHECKED(why=stop.reason)
    if closed is None:
        return Judging.FAILURE_WITHOUT_CLOSED_FORM()
    for side, value in ((pinned.left, closed.left), (pinned.right, closed.right)):
        if side != value and not isinstance(_evaluate(Problem(side, "=", value, pinned.setting), options), Held):
            return Judging.JUDGES_DISAGREE()
    return None if isinstance(_evaluate(closed, options), Failed) else Judging.FAILURE_UNCONFIRMED()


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


def _result(verdict: Verdict, problem: Problem, also_assuming: Iterable[str] = (), **fields: Any) -> StepResult:
    # A counterexample is a point at which both sides are defined, so only a step that holds takes that for granted.
    sides = (problem.left, problem.right) if verdict.holds else ()
    needed = [condition for side in sides for condition in requirements(side, problem.setting)]
    facts = dict.fromkeys(
        [*problem.setting.assuming, *map(to_latex, worth_saying(needed, problem.setting)), *also_assuming]
    )
    implied = {fact.replace("> 0", weaker) for fact in facts if "> 0" in fact for weaker in (r"\ne 0", r"\ge 0")}
    assuming = tuple(fact for fact in facts if fact not in implied)
    return StepResult(verdict, assuming=assuming, **fields)
