"""The points that a proof leaves out. If both sides have values at one of them and differ, the step fails."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.ranges import terms_of
from melon_proofs.formula.walk import rewrite, substitute, unknown_names, walk

_OTHERWISE: dict[t.Relation, tuple[t.Relation, ...]] = {
    "=": (r"\ne",), r"\ne": ("=",), "<": ("=", ">"), ">": ("=", "<"), r"\le": (">",), r"\ge": ("<",),
}  # fmt: skip
_MOST_REGIONS = 6  # for one condition


def outside(problem: Problem, condition: t.Condition, earlier: Sequence[t.Condition] = ()) -> Iterator[Problem]:
    """The problem in each region where the earlier conditions hold and this one does not, boundaries first."""
    defined = [need for side in (problem.left, problem.right) for need in requirements(side, problem.setting)]
    for region in _regions(condition)[:_MOST_REGIONS]:
        conditions = (*problem.setting.conditions, *earlier, *region, *defined)
        yield replace(problem, setting=replace(problem.setting, conditions=conditions))


def _regions(condition: t.Condition) -> list[tuple[t.Condition, ...]]:
    match condition:
        case t.Compare(t.Function("abs", (inner,)), "<" | r"\le" as relation, bound):
            return _regions(t.And((t.Compare(inner, relation, bound), t.Compare(t.Negate(bound), relation, inner))))
        case t.Compare(left, relation, right) if relation in _OTHERWISE:
            return [(t.Compare(left, other, right),) for other in _OTHERWISE[relation]]
        case t.And(parts):
            return [region for part in parts for region in _regions(part)]
        case t.Or(parts):
            return [tuple(chain(*regions)) for regions in product(*map(_regions, parts))]
        case t.Not(operand):
            return [(operand,)]
        case _:
            return [(t.Not(condition),)]


def with_empty_ranges(problem: Problem) -> Problem:
    """The problem in which a range that runs backwards has no members."""

    def emptied(node: t.Node) -> t.Node:
        if not isinstance(node, t.Range) or t.INFINITY in walk(node):
            return node
        return t.Range(node.low, t.Function("max", (node.high, t.subtract(node.low, t.ONE))))

    return replace(problem, left=rewrite(problem.left, emptied), right=rewrite(problem.right, emptied))


def with_difference_quotients(problem: Problem) -> Problem:
    """The problem with each derivative by a plain number as a limit, which may exist even where a branch changes."""
    step = t.Bound("h", -1)

    def as_limit(node: t.Node) -> t.Node:
        match node:
            case t.Derivative(body, t.Variable(_, (), t.SCALAR) as x, None) if step not in walk(body):
                rise = t.subtract(substitute(body, {x: t.Add((x, step))}), body)
                return t.Limit(t.Divide(rise, step), step, t.ZERO)
        return node

    return replace(problem, left=rewrite(problem.left, as_limit), right=rewrite(problem.right, as_limit))


def places_an_index(condition: t.Condition, problem: Problem) -> bool:
    """Whether it bounds a letter like the j of x_j, which is understood to lie in the range of the sums beside it."""
    members = (node for node in walk(problem.left, problem.right) if isinstance(node, t.Variable))
    indices = {index.name for member in members for index in member.indices if isinstance(index, t.Variable)}
    return not indices.isdisjoint(unknown_names(condition))


def placing_poles(problem: Problem) -> set[str]:
    """The unknowns that say where the ends of an integral lie, or the zeros of an x - c in it."""
    parts: list[t.Node] = []
    for integral in (node for node in walk(problem.left, problem.right) if isinstance(node, t.Integral)):
        sums = (node for node in walk(integral.body) if isinstance(node, t.Add))
        parts += [integral.low, integral.high, *(own for own in sums if integral.variable in terms_of(own))]
    return set(unknown_names(*parts))
