"""The lines of a plan before the judge."""

from collections.abc import Sequence
from dataclasses import replace

from melon_proofs.derivation.questions import Asked
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Compare, Expr
from melon_proofs.formula.walk import unknown_names
from melon_proofs.judge import Options, judge_problem
from melon_proofs.numeric.display import value_tree
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.failures import NoValue
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.results import Derivation, StepResult, Verdict, weakest
from melon_proofs.symbolic.derive.display import displayed, printed
from melon_proofs.symbolic.derive.plans import Line, Plan

_Judged = list[tuple[Compare, Setting, StepResult]]  # plans share most of their claims


def first_that_holds(plans: Sequence[Plan], question: Asked, options: Options) -> Derivation:
    """If none does, the lines of the first, as far as the one that failed."""
    judged: _Judged = []
    failures = []
    for plan in plans:
        steps: list[StepResult] = []
        for line in plan.lines:
            steps.append(_step(line, question, options, judged, {fact for step in steps for fact in step.provided}))
            if not steps[-1].verdict.holds and line.claims:
                failures.append(Derivation(None, tuple(steps), Deriving.UNCONFIRMED_FORM()))
                break
        else:
            return _with_results(plan, tuple(steps), question)
    return failures[0]


def _step(line: Line, question: Asked, options: Options, judged: _Judged, provided: set[str]) -> StepResult:
    results = []
    for claim in line.claims:
        results.append(_verdict(claim, line.setting, options, judged))
        if not results[-1].verdict.holds:
            break
    verdict = weakest(result.verdict for result in results)
    step = next((result for result in results if result.verdict is verdict), StepResult(Verdict.GIVEN))
    # Later claims only confirm the first, so what they leave out is no news.
    assuming = (*(results[0].assuming if results else ()), *map(to_latex, line.provided))
    narrowing = (*step.provided, *map(to_latex, line.provided))
    return replace(
        step,
        left=printed(line.shown.left, question.d),
        relation=line.shown.relation,
        right=printed(line.shown.right, question.d),
        rule=line.why,
        assuming=tuple(dict.fromkeys(assuming)),
        provided=tuple(fact for fact in dict.fromkeys(narrowing) if fact not in provided),
    )


def _verdict(claim: Compare, setting: Setting, options: Options, judged: _Judged) -> StepResult:
    for earlier, its_setting, result in judged:
        if (earlier, its_setting) == (claim, setting):
            return result
    result = judge_problem(Problem(displayed(claim.left), claim.relation, displayed(claim.right), setting), options)
    judged.append((claim, setting, result))
    return result


def _with_results(plan: Plan, steps: tuple[StepResult, ...], question: Asked) -> Derivation:
    if not plan.results:
        return Derivation(None, steps, plan.why_none)
    solutions = tuple(printed(result, question.d) for result in plan.results)
    decimal = _decimal(plan.results[0], question.setting) if len(solutions) == 1 else None
    return Derivation(r", \quad ".join(solutions), steps, decimal=decimal, solutions=solutions)


def _decimal(result: Expr, setting: Setting) -> str | None:
    """The first digits of a result that is a number, unless it shows them already."""
    if unknown_names(result) or not is_scalar(result):
        return None
    try:
        digits = to_latex(value_tree(value_at(result, setting, {}), as_decimal=True))
    except NoValue:
        return None
    return None if digits == to_latex(result) else digits
