"""What the sampler needs to know about a problem before it draws a point."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.functions import FUNCTIONS
from melon_proofs.formula.problem import Domain, Kind, Problem
from melon_proofs.formula.walk import children, walk


@dataclass(frozen=True)
class Survey:
    unknowns: dict[str, t.Variable | t.Call]  # one occurrence of each name, in reading order
    domains: dict[str, Domain]
    kinds: dict[str, Kind]
    dimensions: frozenset[str]  # unknowns that are the side of a matrix
    sizes: frozenset[str]  # those, and the ends of ranges: the work grows with them
    smooth: frozenset[str]  # unknown functions that need values between the points of a table
    constants: tuple[Fraction, ...]
    analytic: bool  # it has a limit, a series or an integral
    adds_up: bool  # it has a series or an integral
    has_decimals: bool
    has_arrays: bool  # a vector, a matrix, a family or a function
    endless: bool  # a condition speaks of infinitely many indices
    delicate: bool  # it may fail in a small region only

    def domain(self, name: str) -> Domain:
        return self.domains.get(name, _ANYTHING)


_ANYTHING = Domain()


def survey_of(problem: Problem) -> Survey:
    nodes = list(walk(problem.left, problem.right, *problem.setting.conditions))
    unknowns: dict[str, t.Variable | t.Call] = {}
    sides: list[t.Node] = []
    ends: list[t.Node] = []
    places: list[t.Node] = []
    for node in nodes:
        if isinstance(node, t.Variable | t.Call):
            unknowns.setdefault(node.name, node)
        if isinstance(node, t.Variable | t.Call | t.Table) and node.shape != t.SCALAR:
            sides += node.shape
        elif isinstance(node, t.Range):
            ends += (node.low, node.high)
        elif isinstance(node, t.Entry):
            places += (node.row, node.column)
    domains = {name: unknown.domain for name, unknown in problem.setting.unknowns.items() if name in unknowns}
    for node in (*sides, *ends, *places):
        if isinstance(node, t.Variable):
            domains[node.name] = replace(domains.get(node.name, _ANYTHING), whole=True)
    bounds = [end for domain in domains.values() for end in (domain.low, domain.high) if end is not None]
    numbers = [node.value for node in nodes if isinstance(node, t.Number)]
    analytic = [node for node in nodes if t.is_analytic(node)]
    return Survey(
        unknowns=unknowns,
        domains=domains,
        kinds={name: unknown.kind for name, unknown in problem.setting.unknowns.items()},
        dimensions=_names(sides),
        sizes=_names([*sides, *ends]),
        smooth=_smooth_functions(nodes),
        constants=tuple(dict.fromkeys(value for value in (*numbers, *bounds) if 0 < abs(value) < 10**30)),
        analytic=bool(analytic),
        adds_up=not all(isinstance(node, t.Limit) for node in analytic),
        has_decimals=any(isinstance(node, t.Number) and node.places is not None for node in nodes),
        has_arrays=any(map(_is_array, nodes)),
        endless=any(isinstance(node, t.ForAll) and t.is_endless(node.over) for node in nodes),
        delicate=problem.relation != "=" or any(map(_is_jumpy, nodes)),
    )


def _is_array(node: t.Node) -> bool:
    if isinstance(node, t.Variable):
        return bool(node.indices) or node.shape != t.SCALAR
    return isinstance(node, t.Call | t.Table | t.Matrix)


def _names(roots: Iterable[t.Node]) -> frozenset[str]:
    return frozenset(node.name for node in walk(*roots) if isinstance(node, t.Variable))


def _is_jumpy(node: t.Node) -> bool:
    match node:
        case t.Function(name):
            return FUNCTIONS[name].branches
        case t.Fold(operation, where=where):
            return operation in ("max", "min") or where is not None
        case t.Power(_, exponent):
            return isinstance(exponent, t.Divide)
        case _:
            return isinstance(node, t.Indicator | t.Piecewise)


def _may_be_irrational(node: t.Node) -> bool:
    match node:
        case t.Function(name):
            return not FUNCTIONS[name].rational
        case t.Power(_, t.Number(value) | t.Negate(t.Number(value))):
            return value.denominator != 1
        case _:
            return isinstance(node, t.Constant | t.Power) or t.is_analytic(node)


def _smooth_functions(nodes: list[t.Node]) -> frozenset[str]:
    calls = [node for node in nodes if isinstance(node, t.Call)]
    if not calls:
        return frozenset()
    varied = [node.body for node in nodes if isinstance(node, t.Derivative | t.Integral | t.Limit)]
    names = {node.name for node in walk(*varied) if isinstance(node, t.Call)}
    return frozenset(names | {call.name for call in calls if any(map(_may_be_irrational, walk(*children(call))))})
