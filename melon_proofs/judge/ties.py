"""A strict relation may fail only at an irrational point, such as x = e, which no sample of fractions can hit."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem, Setting, conditions_of
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.failures import NoValue

_MOST_LANDMARKS = 24


def ties(problem: Problem) -> Iterator[tuple[dict[t.Variable | t.Call, t.Expr], Problem]]:
    """Points, made of the formula's constants, at which the sides seem equal; each with the claim that they are."""
    nodes = list(walk(problem.left, problem.right, *problem.setting.conditions))
    unknowns = list(dict.fromkeys(node for node in nodes if isinstance(node, t.Variable | t.Call)))
    is_plain = all(isinstance(node, t.Variable) and is_scalar(node) and not node.indices for node in unknowns)
    has_binder = any(isinstance(node, t.Bound | t.Derivative) for node in nodes)
    if problem.relation not in ("<", ">", r"\ne") or not is_plain or has_binder or len(unknowns) > 3:
        return
    symbols = problem.setting.unknowns
    domains = (conditions_of(node, symbols[node.name].domain) for node in unknowns if node.name in symbols)
    inside = t.And((*problem.setting.conditions, *(part for parts in domains for part in parts)))
    for landmark in islice(dict.fromkeys(_landmarks(nodes)), _MOST_LANDMARKS):
        for unknown in unknowns:
            point = dict.fromkeys(unknowns, t.ONE) | {unknown: landmark}
            left, right = substitute(problem.left, point), substitute(problem.right, point)
            with suppress(NoValue):
                gap = value_at(t.subtract(left, right), Setting(), {}, digits=15)
                if gap == 0 and value_at(substitute(inside, point), Setting(), {}):
                    yield point, Problem(left, "=", right)


def _landmarks(nodes: list[t.Node]) -> Iterator[t.Expr]:
    pi = t.Constant("pi")
    for node in nodes:
        match node:
            case t.Constant("e" | "pi") | t.Function("root" | "ln" | "exp", (t.Number(), *_)):
                yield from (node, t.Negate(node), t.Divide(t.ONE, node))
            case t.Function("ln" | "exp"):
                yield from (t.Constant("e"), t.Divide(t.ONE, t.Constant("e")))
            case t.Function("sin" | "cos" | "tan"):
                yield from (pi, t.Divide(pi, t.TWO), t.Negate(t.Divide(pi, t.TWO)), t.Divide(pi, t.number(4)))
    for node in nodes:
        if isinstance(node, t.Number) and node.value > 0 and node.value != 1:
            root = t.Function("root", (t.Number(node.value), t.TWO))
            yield from (root, t.Negate(root), t.Function("ln", (t.Number(node.value),)))
