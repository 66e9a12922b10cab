"""Whether a point is an optimum: it meets the constraints, and no point that does is better."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.moving import Move, mentions, moved, new_bounds
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting, conditions_of
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.statements import Optimum, Point
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.judge.statements import convexity, monotone
from melon_proofs.judge.statements.obligations import Obligations, given, problems_of, without
from melon_proofs.reasons import Reason
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.results import StepResult, Verdict


def move_to(point: Point) -> Move:
    by_name = {variable.name: (variable, value) for variable, value in point.items()}

    def move(member: t.Variable) -> t.Expr:
        variable, value = by_name[member.name]
        return substitute(value, dict(zip(variable.indices, member.indices, strict=True)))

    return move


def comparison(optimum: Optimum, point: Point, setting: Setting) -> Problem:
    best = moved(optimum.objective, optimum.variables, move_to(point))
    return Problem(best, r"\le" if optimum.sense == "min" else r"\ge", optimum.objective, setting)


def feasibility(optimum: Optimum, point: Point, setting: Setting) -> Iterator[tuple[t.Condition, Problem]]:
    """Each constraint, with what it says of the point wherever the objective has a value there."""
    names, move = optimum.variables, move_to(point)
    defined = given(without(setting, names), *requirements(moved(optimum.objective, names, move), setting))
    stated = [condition for condition in setting.conditions if mentions(condition, names)]
    for constraint in (*stated, *(bound for variable in point for bound in _bounds(variable, optimum, setting))):
        yield from ((constraint, problem) for problem in problems_of(moved(constraint, names, move), defined))


def _bounds(variable: t.Variable, optimum: Optimum, setting: Setting) -> list[t.Condition]:
    """The variable's domain, as conditions on each of its members and entries."""
    nodes = list(walk(optimum.objective, *setting.conditions))
    member = next((x for x in nodes if isinstance(x, t.Variable) and x.name == variable.name), variable)
    spans = {x.index: x.over for x in nodes if isinstance(x, t.Fold | t.ForAll) and x.index in member.indices}
    value: t.Expr = member
    if not is_scalar(member):
        bounds = new_bounds("i", *nodes[:1])
        row, column = next(bounds), replace(next(bounds), name="j")
        spans |= {row: t.Range(t.ONE, shape_of(member)[0]), column: t.Range(t.ONE, shape_of(member)[1])}
        value = t.Entry(member, row, column)
    conditions = (
        conditions_of(value, setting.unknowns[variable.name].domain) if variable.name in setting.unknowns else []
    )
    for index, span in spans.items():
        conditions = [t.ForAll(index, span, condition) for condition in conditions]
    return conditions


def is_best(optimum: Optimum, point: Point, setting: Setting, judge: Obligations) -> StepResult:
    compared = comparison(optimum, point, setting)
    held = judge.tested(compared)
    if held.verdict is Verdict.REFUTED:
        return replace(held, why=held.why or Calculus.BETTER_POINT())
    constraints = list(feasibility(optimum, point, setting))
    unmet = _unmet(constraints, judge.tested)
    if unmet is not None and (held.verdict.holds or unmet.verdict is Verdict.REFUTED):
        return unmet
    if not held.verdict.holds:
        return held
    names, best = optimum.variables, move_to(point)
    standing = judge.standing(*(problem for _, problem in constraints)) if judge.options.prove else Verdict.TESTED
    if not standing.holds and (unmet := _unmet(constraints, judge.in_full)) is not None:
        return unmet
    is_feasible = standing is Verdict.PROVED
    if is_feasible and (argument := _argument(optimum, best, setting, judge)):
        return judge.concluded(held, argument)
    closer = judge.in_full(compared) if judge.options.prove else held
    if not closer.verdict.holds:
        return replace(closer, why=closer.why or Calculus.BETTER_POINT())
    if is_feasible and closer.verdict is Verdict.PROVED:
        return judge.concluded(closer, Calculus.BY_COMPARING())
    # A point that is nearly best may beat all that are drawn at random.
    if convexity.is_convex_set(names, setting) and not convexity.has_kinks(optimum.loss, names):
        slope = judge.tested(convexity.slope_out(optimum.loss, names, best, setting))
        if slope.verdict is Verdict.REFUTED:
            return replace(slope, why=Calculus.SLOPE_NOT_ZERO())
    return judge.concluded(held, None)


def _unmet(
    constraints: list[tuple[t.Condition, Problem]], judged: Callable[[Problem], StepResult]
) -> StepResult | None:
    """The result for a constraint that is refuted, else for the first that does not hold."""
    unsettled = None
    for constraint, problem in constraints:
        met = judged(problem)
        if met.verdict is Verdict.REFUTED:
            return replace(met, why=Calculus.POINT_INFEASIBLE(constraint=to_latex(constraint)))
        if unsettled is None and not met.verdict.holds:
            unsettled = met
    return unsettled


def _argument(optimum: Optimum, best: Move, setting: Setting, judge: Obligations) -> Reason | None:
    """The simplest form is tried first: a likelihood is seldom concave, but its logarithm often is."""
    defined = given(setting, *requirements(optimum.loss, setting))
    stages = monotone.stages(optimum.loss, optimum.variables)
    smooth = [stage for stage in stages if not convexity.has_kinks(stage.value, optimum.variables)]
    for stage in dict.fromkeys([*smooth[-1:], stages[0]]):
        needs = [problem for need in stage.needs for problem in problems_of(need, defined)]
        if judge.proves(*needs) and (found := convexity.argument(stage.value, optimum.variables, best, setting, judge)):
            return found
    return None
