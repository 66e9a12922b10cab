"""Points that may be an optimum. Nothing here is trusted: each is judged like one that the author gave."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from melon_proofs.formula import tree as t
from melon_proofs.formula.degrees import degree, degrees
from melon_proofs.formula.moving import filled, mentions, moved
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.statements import Optimum, Point
from melon_proofs.formula.terms import total
from melon_proofs.formula.tree import ONE, ZERO, Expr
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.judge.statements.best_points import comparison, feasibility, move_to
from melon_proofs.judge.statements.convexity import is_affine
from melon_proofs.judge.statements.monotone import parts, stages
from melon_proofs.judge.statements.obligations import Obligations, with_index
from melon_proofs.workers import Stopped, call_limited

STATIONARY_POINTS = "melon_proofs.symbolic.tasks:stationary_points"
_MOST_TRIED = 8


def seemingly_best(optimum: Optimum, setting: Setting, judge: Obligations) -> Iterator[Point]:
    tried: list[Point] = []
    for point in islice(_candidates(optimum, setting, judge), _MOST_TRIED) if not setting.doubt else ():
        problems = [problem for _, problem in feasibility(optimum, point, setting)]
        if point not in tried and all(map(judge.seems_so, [*problems, comparison(optimum, point, setting)])):
            yield point
        tried.append(point)


def variables_of(optimum: Optimum, setting: Setting) -> list[t.Variable]:
    nodes = (node for node in walk(optimum.objective, *setting.conditions) if isinstance(node, t.Variable))
    found = {node.name: node for node in reversed(list(nodes)) if node.name in optimum.variables}
    return [found[name] for name in optimum.variables] if len(found) == len(optimum.variables) else []


def _candidates(optimum: Optimum, setting: Setting, judge: Obligations) -> Iterator[Point]:
    variables = variables_of(optimum, setting)
    if not variables or any(isinstance(x, t.Call) and mentions(x, optimum.variables) for x in walk(optimum.objective)):
        return
    constraints = [x for x in setting.conditions if isinstance(x, t.Compare) and mentions(x, optimum.variables)]
    equations = tuple(constraint for constraint in constraints if constraint.relation == "=")
    # Without its constants, and with natural logarithms, it is easier to solve.
    last = parts(stages(optimum.objective, optimum.variables)[-1].value, optimum.variables)
    simplest = total(part.factor * part.core for part in last).tree
    yield from _on_edges(optimum, variables, constraints, setting)
    yield from _along_gradient(optimum, variables, constraints)
    # A bound that binds is one more equation.
    binding = [(*equations, t.Compare(x.left, "=", x.right)) for x in constraints if x.relation in (r"\le", r"\ge")]
    systems = [(optimum.objective, equations), (simplest, equations), *((optimum.objective, x) for x in binding)]
    members, inside = _with_free_indices(variables, optimum, setting)
    for objective, bound in dict.fromkeys(systems):
        with suppress(Stopped):
            points = call_limited(
                STATIONARY_POINTS, objective, members, bound, inside, seconds=judge.options.proof_seconds
            )
            yield from points
    if (
        len(variables) == 1
        and not variables[0].indices
        and max(degrees(optimum.objective, optimum.variables) or [0]) == 2
    ):
        yield _vertex(optimum, variables[0])


def _with_free_indices(
    variables: list[t.Variable], optimum: Optimum, setting: Setting
) -> tuple[tuple[t.Variable, ...], Setting]:
    """The solver finds one member of a family, at an index that may be any."""
    spans = {x.index: x.over for x in walk(optimum.objective, *setting.conditions) if isinstance(x, t.Fold | t.ForAll)}
    free: dict[Expr, Expr] = {}
    for index in (index for variable in variables for index in variable.indices):
        if isinstance(index, t.Bound) and isinstance(span := spans.get(index), t.Range) and index not in free:
            free[index], setting = with_index(index, span, setting)
    return tuple(substitute(variable, free) for variable in variables), setting


def _vertex(optimum: Optimum, variable: t.Variable) -> Point:
    """One step of Newton's method from 0, which solves any quadratic."""
    slope = t.Derivative(optimum.objective, variable)
    step = t.Negate(t.Multiply(t.Power(t.Derivative(slope, variable), t.Negate(ONE)), slope))
    return {
        variable: t.Notation(
            f"{{{variable.name}}}^{{*}}", (), moved(step, optimum.variables, lambda x: filled(x.shape, ZERO))
        )
    }


def _along_gradient(optimum: Optimum, variables: list[t.Variable], constraints: list[t.Compare]) -> Iterator[Point]:
    """A linear objective is best on a sphere where the radius lies along its gradient."""
    names = optimum.variables
    match variables, constraints:
        case [variable], [t.Compare(left, _, right)] if (
            is_affine(optimum.objective, names) and degree(left, names) == 2
        ):
            downhill = moved(t.Negate(t.Derivative(optimum.loss, variable)), names, lambda x: filled(x.shape, ZERO))
            if is_scalar(left) and not variable.indices:
                scale = t.Function("root", (t.Divide(right, moved(left, names, lambda _: downhill)), t.TWO))
                yield {variable: t.Multiply(scale, downhill)}


def _on_edges(
    optimum: Optimum, variables: list[t.Variable], constraints: list[t.Compare], setting: Setting
) -> Iterator[Point]:
    """Where all the numbers are equal, and that is at a bound, between two, at a kink, or on a linear constraint."""
    names = optimum.variables

    def all_at(value: Expr) -> Point:
        return {variable: filled(shape_of(variable), value) for variable in variables}

    domain = setting.unknowns[names[0]].domain
    ends = [end for end, is_open in ((domain.low, domain.low_open), (domain.high, domain.high_open)) if not is_open]
    gaps: list[Expr] = [t.subtract(constraint.left, constraint.right) for constraint in constraints]
    for node in walk(optimum.objective):
        if isinstance(node, t.Function) and node.name in ("abs", "max", "min") and len(variables) == 1:
            gaps.append(t.subtract(*node.arguments[:2]) if len(node.arguments) > 1 else node.arguments[0])
    for gap in gaps:
        indices = {node.index for node in walk(gap) if isinstance(node, t.Fold)}
        is_free = indices >= {node for node in walk(gap) if isinstance(node, t.Bound)}
        if is_scalar(gap) and is_free and mentions(gap, names) and is_affine(gap, names):
            at_zero, at_one = (moved(gap, names, move_to(all_at(value))) for value in (ZERO, ONE))
            yield all_at(t.Divide(at_zero, t.subtract(at_zero, at_one)))
    yield from (all_at(t.Number(end)) for end in domain.values or ends if end is not None)
    if domain.low is not None and domain.high is not None:
        yield all_at(t.Number((domain.low + domain.high) / 2))
    if not constraints and not is_scalar(variables[0]):
        yield all_at(ZERO)
