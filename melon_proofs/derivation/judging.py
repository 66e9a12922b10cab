"""The lines of a plan before the judge."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from melon_proofs.derivation.alike import refuted_when_alike
from melon_proofs.derivation.questions import Asked
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Compare, Expr
from melon_proofs.formula.walk import unknown_names
from melon_proofs.judge import Options, judge, judge_problem
from melon_proofs.numeric.display import value_tree
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.failures import NoValue
from melon_proofs.reading.readings import Step, scope_of, side_of
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.results import Derivation, StepResult, Verdict, weakest
from melon_proofs.symbolic.derive.display import displayed, printed
from melon_proofs.symbolic.derive.plans import Expression, Line, Plan
from melon_proofs.symbolic.derive.random_values import has_moments


def first_that_holds(plans: Sequence[Plan], question: Asked, options: Options) -> Derivation:
    """If none does, the lines of the first, as far as the one that failed."""
    judging, failures = _Judging(question, options), []
    for plan in plans:
        steps: list[StepResult] = []
        for line in plan.lines:
            steps.append(judging.step(line, plan, {fact for step in steps for fact in step.provided}))
            if not steps[-1].verdict.holds and line.claims:
                failures.append(Derivation(None, tuple(steps), Deriving.UNCONFIRMED_FORM()))
                break
        else:
            return _with_results(plan, tuple(steps), question)
    return failures[0]


@dataclass
class _Judging:
    question: Asked
    options: Options
    done: list[tuple[Compare, Setting, StepResult]] = field(default_factory=list)  # plans share most of their claims

    def step(self, line: Line, plan: Plan, provided_before: set[str]) -> StepResult:
        step = self.of_all(line.claims, line)
        if step.verdict is Verdict.UNDECIDED and isinstance(self.question.question, Expression):
            # Two integrals may be too hard to compare, where each can be compared with the result.
            (claim,), (result,) = line.claims, plan.results
            detour = self.of_all(
                [Compare(side, "=", result) for side in (claim.left, claim.right) if side != result], line
            )
            step = detour if detour.verdict.holds else step
        narrowing = dict.fromkeys((*step.provided, *map(to_latex, line.provided)))
        return replace(
            step,
            left=printed(line.shown.left, self.question.d),
            relation=line.shown.relation,
            right=printed(line.shown.right, self.question.d),
            rule=line.why,
            assuming=tuple(dict.fromkeys((*step.assuming, *narrowing))),
            provided=tuple(fact for fact in narrowing if fact not in provided_before),
        )

    def of_all(self, claims: Sequence[Compare], line: Line) -> StepResult:
        """The weakest result. Later claims only confirm the first, so what they leave out is no news."""
        results = []
        for claim in claims:
            results.append(self.of_one(claim, line))
            if not results[-1].verdict.holds:
                break
        verdict = weakest(result.verdict for result in results)
        deciding = next((result for result in results if result.verdict is verdict), None)
        return replace(deciding, assuming=results[0].assuming) if deciding else StepResult(Verdict.GIVEN)

    def of_one(self, claim: Compare, line: Line) -> StepResult:
        for earlier, setting, result in self.done:
            if (earlier, setting) == (claim, line.setting):
                return result
        if has_moments(claim):
            step = Step(side_of(printed(claim.left)), claim.relation, side_of(printed(claim.right)))
            result = judge(step, scope_of(list(map(to_latex, line.provided)), self.question.scope), self.options)
        else:
            problem = Problem(displayed(claim.left), claim.relation, displayed(claim.right), line.setting)
            result = judge_problem(problem, self.options)
            if result.verdict is Verdict.TESTED and claim.relation != "=":
                result = refuted_when_alike(problem, self.options) or result
        self.done.append((claim, line.setting, result))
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
