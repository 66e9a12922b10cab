"""From the readings of a step to its verdict."""

from collections.abc import Sequence
from dataclasses import replace

from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import unknown_names
from melon_proofs.judge.conventions import in_one_convention
from melon_proofs.judge.inputs import Formula, source_of
from melon_proofs.judge.options import DEFAULTS, Options
from melon_proofs.judge.problems import PROVER, analytic_doubt, evaluated, examined, result_of
from melon_proofs.judge.statements import best_statement
from melon_proofs.latex.errors import Unread
from melon_proofs.numeric.search.finding import Failed, Held, Inconclusive, Nowhere
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Step, question_of, readings, steps_in
from melon_proofs.reasons.judging import Judging
from melon_proofs.reasons.reading import Reading
from melon_proofs.results import ChainResult, StepResult, Verdict
from melon_proofs.workers import warm_up

_PROOF_ATTEMPTS = 3  # among the readings that hold


def prove(latex: Formula, given: Formula | Sequence[Formula] = (), *, seed: int = 0) -> ChainResult:
    r"""Judge a relation or a chain of them as a claim about all values that the `given` facts allow.

    >>> prove(r"\sqrt{x^2} = x", given=["x > 0"]).verdict
    <Verdict.PROVED: 'proved'>
    """
    warm_up(PROVER)
    source = source_of(latex, given)
    try:
        chain, scope = question_of(source.latex, source.given)
        steps = steps_in(chain, source.latex)
    except (Unread, NoMeaning) as error:
        return ChainResult((not_judged(error),), source)
    claims = iter(
        judge_chain([step for step in steps if step.relation != ":="], scope, Options(seed=seed, literal=True))
    )
    return ChainResult(tuple(_defined(step) if step.relation == ":=" else next(claims) for step in steps), source)


def judge_chain(steps: Sequence[Step], scope: Scope, options: Options = DEFAULTS) -> list[StepResult]:
    return in_one_convention(
        [judge(step, scope, options) for step in steps],
        lambda at, conventions: judge(steps[at], replace(scope, conventions=conventions), options),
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


def not_judged(error: Unread | NoMeaning) -> StepResult:
    """The result for text that did not become a Problem."""
    if isinstance(error, Unread):
        return StepResult(Verdict.UNREAD, why=error.reason, formula=error.text, column=error.offset + 1)
    defined_nowhere = isinstance(error, IllShaped) and error.declared
    result = StepResult(Verdict.REFUTED if defined_nowhere else Verdict.UNDECIDED, why=error.reason)
    return replace(result, formula=error.span.latex, column=error.span.start + 1) if error.span else result


def _defined(step: Step) -> StepResult:
    return StepResult(
        Verdict.GIVEN, step.left.text, step.relation, step.right.text, Judging.DEFINITION_CLAIMS_NOTHING()
    )


def _best_of(problems: Sequence[Problem], options: Options) -> StepResult:
    if options.prove:
        warm_up(PROVER)
    if any(problem.statement for problem in problems):
        return best_statement(problems, options, lambda plain, own: _best_of([plain], own))
    tested: list[StepResult] = []
    others: list[tuple[Problem, Failed | Inconclusive | Nowhere]] = []
    for problem in (problem for problem in problems if not problem.setting.less_likely):
        outcome = examined(problem, options)
        if not isinstance(outcome, StepResult):
            others.append((problem, outcome))
            continue
        result = replace(outcome, conventions=problem.setting.conventions)
        if result.verdict is Verdict.PROVED or not options.prove:
            return result
        tested.append(result)
        if result.is_because(Judging.PROVER_STOPPED) or len(tested) == _PROOF_ATTEMPTS:  # it would only stop again
            break
    if tested:
        return tested[0]
    for problem in (problem for problem in problems if problem.setting.less_likely):
        finding = evaluated(problem, options)
        if isinstance(finding, Held):
            return _held_back(problem, others[0][0].setting.assuming if others else ())
        others.append((problem, finding))
    return _none_held(others, options)


def _held_back(problem: Problem, assuming: tuple[str, ...]) -> StepResult:
    """The step holds only on this less likely reading. `assuming` is what the likeliest took for granted."""
    relation = f"{to_latex(problem.left)} {problem.relation} {to_latex(problem.right)}"
    reading = r", \quad ".join([relation, *(fact for fact in problem.setting.assuming if fact not in assuming)])
    return StepResult(Verdict.UNDECIDED, why=Reading.HOLDS_IF_READ_AS(reading=reading), assuming=assuming)


def _none_held(outcomes: list[tuple[Problem, Failed | Inconclusive | Nowhere]], options: Options) -> StepResult:
    """Refuted only if every reading fails for certain. The cheap doubts come first."""
    for problem, outcome in outcomes:
        if isinstance(outcome, Inconclusive):
            return result_of(Verdict.UNDECIDED, problem, why=outcome.reason)
        if problem.setting.doubt:
            return result_of(Verdict.UNDECIDED, problem, why=problem.setting.doubt)
        if names := _intended_functions(problem):
            return result_of(Verdict.UNDECIDED, problem, why=Judging.UNKNOWN_FUNCTION(name=names[0]))
    for problem, outcome in outcomes:
        if isinstance(outcome, Failed) and outcome.analytic and (doubt := analytic_doubt(problem, outcome, options)):
            return result_of(Verdict.UNDECIDED, problem, why=doubt)
    problem, outcome = outcomes[0]
    if isinstance(outcome, Failed):
        return result_of(Verdict.REFUTED, problem, counterexample=outcome.counterexample)
    return StepResult(Verdict.REFUTED, why=outcome.reason, assuming=problem.setting.assuming)


def _intended_functions(problem: Problem) -> list[str]:
    unknowns = problem.setting.unknowns
    names = unknown_names(problem.left, problem.right)
    return [name.replace("#", r"\cdot") for name in names if name in unknowns and not unknowns[name].arbitrary]
