"""A relation between greatest and least values. Each is found at a point that is then shown to be best."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.copies import SecondPoint
from melon_proofs.formula.moving import mentions, moved, new_bounds
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.statements import BestValues, Optimum, Point
from melon_proofs.formula.terms import term
from melon_proofs.formula.tree import Expr, Relation
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.judge.statements.best_points import comparison, feasibility, is_best, move_to
from melon_proofs.judge.statements.candidates import seemingly_best, variables_of
from melon_proofs.judge.statements.obligations import Obligations, without
from melon_proofs.judge.statements.same_points import factors
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.results import StepResult, Verdict, weakest

_MOST_WITNESSES = 3


def values_hold(statement: BestValues, problem: Problem, judge: Obligations) -> StepResult:
    shortcut = _alone if len(statement.optima) == 1 else _related
    return shortcut(statement, problem, judge) or _by_solving(statement, problem, judge)


def _alone(statement: BestValues, problem: Problem, judge: Obligations) -> StepResult | None:
    """min f >= v says that no point gives less, and min f <= v that some point gives no more."""
    ((stand_in, optimum),) = statement.optima
    if problem.relation not in ("=", *t.MIRRORED) or stand_in not in (problem.left, problem.right):
        return None
    is_left = problem.left == stand_in
    value, relation = (
        (problem.right, problem.relation) if is_left else (problem.left, t.MIRRORED.get(problem.relation, "="))
    )
    if mentions(value, [stand_in.name]):
        return None
    beyond: Relation = r"\ge" if optimum.sense == "min" else r"\le"
    if relation == t.MIRRORED[beyond] and not problem.setting.doubt:
        return _witnessed(optimum, relation, value, problem.setting, judge)
    if relation not in ("=", beyond):
        return None
    other = SecondPoint(problem.setting, optimum.variables if mentions(value, optimum.variables) else ())
    bound = Problem(other.at(optimum.objective), beyond, value, other.setting)
    result = judge.in_full(bound) if relation == beyond else judge.tested(bound)
    if result.verdict is Verdict.REFUTED:
        return replace(result, why=result.why or Calculus.BETTER_POINT())
    if relation == beyond:
        return result
    for limit in (
        _at_ends(optimum, problem.setting)
        if result.verdict.holds and not (optimum.is_attained or problem.setting.doubt)
        else ()
    ):
        if judge.seems_so(approached := Problem(limit, "=", value, problem.setting)):
            return _together(judge.in_full(bound), judge.in_full(approached))
    return None


def _at_ends(optimum: Optimum, setting: Setting) -> Iterator[t.Limit]:
    """What the objective tends to at either end of an interval, where a sup or an inf need not be reached."""
    match variables_of(optimum, setting):
        case [variable] if (
            is_scalar(variable) and not variable.indices and without(setting, optimum.variables) == setting
        ):
            domain, bound = setting.unknowns[variable.name].domain, next(new_bounds(variable.name, optimum.objective))
            body = moved(optimum.objective, optimum.variables, lambda _: bound)
            if domain.high is None and domain.values is None:
                yield t.Limit(body, bound, t.INFINITY, whole=domain.whole)
            if not domain.whole and domain.values is None:
                yield (
                    t.Limit(body, bound, t.Negate(t.INFINITY))
                    if domain.low is None
                    else t.Limit(body, bound, t.Number(domain.low), "+")
                )
                yield from () if domain.high is None else [t.Limit(body, bound, t.Number(domain.high), "-")]


def _witnessed(
    optimum: Optimum, relation: Relation, value: Expr, setting: Setting, judge: Obligations
) -> StepResult | None:
    for point, _ in zip(_named_points(optimum, value, setting), range(_MOST_WITNESSES), strict=False):
        reached = Problem(moved(optimum.objective, optimum.variables, move_to(point)), relation, value, setting)
        is_itself = all(variable == at for variable, at in point.items())
        needed = [] if is_itself else [problem for _, problem in feasibility(optimum, point, setting)]
        if all(map(judge.seems_so, [reached, *needed])):
            return _together(judge.in_full(reached), *map(judge.in_full, needed))
    return None


def _named_points(optimum: Optimum, value: Expr, setting: Setting) -> Iterator[Point]:
    """The arguments and the letters of the other side, as in min f <= f(a)."""
    match variables_of(optimum, setting):
        case [variable] if not variable.indices:
            nodes = list(walk(value))
            named = [part for node in nodes if isinstance(node, t.Call | t.Notation) for part in node.arguments]
            named += [node for node in nodes if isinstance(node, t.Variable)]
            for part in dict.fromkeys(named):
                if shape_of(part) == shape_of(variable) and not any(isinstance(x, t.Bound) for x in walk(part)):
                    yield {variable: part}


def _related(statement: BestValues, problem: Problem, judge: Obligations) -> StepResult | None:
    """If one objective is a multiple of the other plus a constant, then so is its best value."""
    if len(statement.optima) != 2:
        return None
    (stand_in, first), (base, second) = statement.optima
    names = tuple(dict.fromkeys((*first.variables, *second.variables)))
    idle = set(first.variables) ^ set(second.variables)
    if any(mentions(part, idle) for part in (first.objective, second.objective, *problem.setting.conditions)):
        return None
    other = SecondPoint(problem.setting, names, first.objective, second.objective)
    for factor in factors(first.loss, second.loss, names):
        needed = [Problem(other.change(first.loss), "=", (factor * other.change(second.loss)).tree, other.setting)]
        needed += [] if factor.value == 1 else [Problem(factor.tree, ">", t.ZERO, problem.setting)]
        if not all(map(judge.seems_so, needed)):
            continue
        scale = factor if first.sense == second.sense else -factor
        value = scale * base + (term(first.objective) - scale * second.objective)
        sides = (substitute(side, {stand_in: value.tree}) for side in (problem.left, problem.right))
        related = Problem(next(sides), problem.relation, next(sides), problem.setting)
        if judge.seems_so(related):
            return _together(judge.in_full(related), *map(judge.in_full, needed))
    return None


def _by_solving(statement: BestValues, problem: Problem, judge: Obligations) -> StepResult:
    points = [next(seemingly_best(optimum, problem.setting, judge), None) for _, optimum in statement.optima]
    solved = [(*pair, point) for pair, point in zip(statement.optima, points, strict=True) if point is not None]
    if len(solved) < len(points):
        return StepResult(Verdict.UNDECIDED, why=problem.setting.doubt or Calculus.OPTIMUM_NOT_FOUND())
    values = {stand_in: comparison(optimum, point, problem.setting).left for stand_in, optimum, point in solved}
    left, right = substitute(problem.left, values), substitute(problem.right, values)
    names = [
        name for _, optimum, _ in solved for name in optimum.variables if not mentions(t.Add((left, right)), [name])
    ]
    result = judge.in_full(Problem(left, problem.relation, right, without(problem.setting, names)))
    if result.verdict is Verdict.UNDECIDED:
        return result
    if result.verdict is Verdict.REFUTED:
        judge = replace(judge, options=replace(judge.options, prove=True))
    best = [is_best(optimum, point, problem.setting, judge) for _, optimum, point in solved]
    if result.verdict is Verdict.REFUTED:
        is_certain = all(own.verdict is Verdict.PROVED for own in best)
        return result if is_certain else StepResult(Verdict.UNDECIDED, why=Calculus.OPTIMUM_UNPROVED())
    return _together(replace(result, why=best[0].why), *best)


def _together(result: StepResult, *needed: StepResult) -> StepResult:
    """The result, as far as what it rests on holds. That such a step fails shows nothing about the result."""
    verdict = weakest(own.verdict for own in (result, *needed))
    if not verdict.holds:
        return StepResult(Verdict.UNDECIDED, why=Calculus.OPTIMUM_NOT_FOUND())
    why = next(own.why for own in (result, *needed) if own.verdict is verdict)
    provided = tuple(dict.fromkeys(fact for own in (result, *needed) for fact in own.provided))
    assuming = tuple(dict.fromkeys((*result.assuming, *provided)))
    return replace(result, verdict=verdict, why=why, assuming=assuming, provided=provided)
